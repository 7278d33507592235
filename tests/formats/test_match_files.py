import json
import re

import pytest

from companion.formats.files import read, read_file, write
from companion.game import events as e
from companion.game.backgammon.plays import play_in
from companion.game.lines import Kind
from companion.game.record import Record
from companion.rules.backgammon import Reason, Rules, Win
from companion.rules.ending import Ending
from companion.rules.player import Player
from tests.formats.random_records import backgammon_record
from tests.formats.reading import doubts, games, headed, illegal_plays, names, one, outline, plays
from tests.gnubg import gnubg, needs_gnubg

MATCH = """\
 5 point match

 Game 1
 Anne Lise 2 : 0                Bjørn : 0
  1)                            31: 8/5 6/5
  2) 65: 24/13                   Doubles => 2
  3)  Takes                     42: 8/4 6/4
                                 Wins 4 points
"""
SGF = """(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PW[Anne Lise 2]PB[Bjørn]RU[Crawford]RE[B+4R]
;B[31qtst]C[a \\] and a ) in a comment]
;W[65xrrm]
(;B[double];W[take];B[42qusu])(;B[11]))"""
AWKWARD_NAMES = [
    ("Game 2", "7 point match"),
    ("a: 3 b", "; #c"),
    ('"]\\', "two\nlines\0"),
    ("", ""),
    ("å" * 300, "Per,1500"),
    ("31: 8/5", "Wins 2 points"),
]


def test_real_files_are_read_as_gnu_backgammon_reads_them(shared):
    folder = shared / "conformance/matches"
    expected = json.loads((folder / "expected.json").read_text())
    assert len(expected) == 14
    for name, want in expected.items():
        (record,) = read_file(folder / name)
        assert record.options.length == want["match_length"]
        assert list(record.score) == want.get("written_score", want["final_score"])
        winners = [1 if result.winner is Player.WHITE else 2 for result in record.results]
        assert winners == [winner for winner, _ in want["game_results"]]
        illegal = [play["game"] for play in want.get("illegal_plays", [])]
        assert illegal_plays(record) == illegal
        assert not record.doubts
        assert outline(one(write(record))) == outline(record), name


def test_real_files_read_the_same_with_tabs_for_spaces(shared):
    for path in (shared / "conformance/matches").glob("*t"):
        text = path.read_text(encoding="utf-8-sig")
        tabbed = re.sub(r".{8}", lambda cell: re.sub(r"  +$", "\t", cell[0]), text)
        assert outline(one(tabbed)) == outline(one(re.sub(r" {4,}", "\t", text))) == outline(one(text)), (
            path.name
        )


@pytest.mark.parametrize("spaces", [r"(?m)^ +", r"(?m)^ +|(?<= ) +"], ids=["unindented", "collapsed"])
def test_real_files_read_the_same_with_their_spacing_lost(shared, spaces):
    for path in (shared / "conformance/matches").glob("*t"):
        text = path.read_text(encoding="utf-8-sig")
        whole, record = one(text), one(re.sub(spaces, "", text))
        if path.name == "server-money.mat":  # only its column tells who won the last game
            assert "the game has no result" in doubts(record)[0]
            whole = Record(whole.events[:-1])
        assert outline(record) == outline(whole), path.name


def test_a_small_match_is_the_same_in_both_formats():
    record = one(MATCH)
    assert names(record) == ("Anne Lise 2", "Bjørn")
    assert record.results == [
        e.GameOver(Player.BLACK, Ending.RESIGNED, False, points=4, times=2, score=(0, 4))
    ]
    assert one(SGF).events == record.events


def test_an_illegal_play_is_reported_and_followed():
    record = one(MATCH.replace("24/13", "24/14"))
    (line,) = (line for line in record.lines if line.stood)
    assert (line.entry.move, play_in(line).fault) == ("24/14", Reason.WRONG_DISTANCE)
    assert record.state.position_of(Player.WHITE).mover[14] == 1


def test_a_roll_left_unplayed_before_resigning_is_no_illegal_play():
    assert not illegal_plays(one(MATCH.replace("8/4 6/4", "")))


def test_a_beaver_may_be_followed_by_a_take():
    text = MATCH.replace("5 point", "0 point").replace(" Takes   ", " Beavers => 4         Takes\n  4) ")
    record = one(text)
    assert [line.entry.kind for line in record.lines[3:]] == ["double", "take", "beaver", "turn", "result"]
    assert record.results[0].times == Win.SINGLE


def test_an_sgf_game_may_begin_from_a_position():
    _game, edit, turn, _result = one("(;GM[6];AE[a:y]AW[a][y]AB[x][x];B[21xzxz])").lines
    assert edit.entry.kind is Kind.POSITION and edit.after.position.pips == (2, 26)
    assert play_in(turn).play.result.win is Win.SINGLE


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (MATCH.replace(" 5 point match", ""), "line 5: moves come before a line such as '7 point match'"),
        ('; [Variation "HyperGammon (3)"]\n' + MATCH, "line 2: only standard backgammon"),
        (" 5 point match\n", "the match has no games"),
        (SGF[:-1], "line 4: the game is cut off"),
        (SGF.replace(";W[65", "?W[65"), "line 3: cannot read"),
        (SGF.replace("GM[6]", "GM[1]"), "line 1: this is SGF or GGF of another game, 'go'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_cannot_be_read_names_its_line(text, error):
    assert str(*read(text)).startswith(error)


@pytest.mark.parametrize(
    ("text", "doubt", "checked"),
    [
        (MATCH.replace("24/13", "24/1x"), "line 6: '24/1x' is not a move", 1),
        (MATCH.replace("24/13", "23/12"), "line 6: there is no checker to move from 23", 1),
        (MATCH.replace("24/13", "24/19 24/18"), "line 6: both players have checkers on point 19", 1),
        (MATCH.replace("24/13", "????"), "line 7: the play before this one is not given", 1),
        (MATCH.replace("65:", "75:"), "line 6: '75' is not a roll", 1),
        (MATCH.replace("Takes", "Tkaes"), "line 7: 'Tkaes' cannot be read", 2),
        (MATCH.replace("Takes", "     "), "line 7: the double has no answer", 3),
        (MATCH.replace("65: 24/13", " " * 9), "line 6: a turn is missing", 1),
        (MATCH.replace("=> 2", "=> 8"), "line 6: the cube goes to 2, not to 8", 3),
        (SGF.replace("65xrrm", "65xrr"), "line 3: '65xrr' is not a move", 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_game_keeps_its_result_and_says_what_is_lost(text, doubt, checked):
    record = one(text)
    assert doubts(record)[0].startswith(doubt)
    assert record.score == (0, 4)
    assert len(plays(record)) == checked
    assert not illegal_plays(record)


def test_an_impossible_play_costs_nothing_of_the_next_game():
    second = MATCH[MATCH.index(" Game 1") :].replace("Bjørn : 0", "Bjørn : 4")
    record = one(MATCH.replace("24/13", "23/12") + second)
    assert [line.events for line in record.games[1][1:-1]] == [line.events for line in one(MATCH).lines[1:-1]]
    assert (record.score, len(record.doubts)) == ((0, 8), 1)


def test_a_file_may_hold_several_matches():
    first, second = read(MATCH + '; [Player 1 "Per"]\n' + MATCH.replace("5 point", "7 point"))
    assert (first.events, second.options.length, names(second)) == (one(MATCH).events, 7, ("Per", "Bjørn"))


@pytest.mark.parametrize("watched", [True, False])
def test_export_then_import_is_the_identity(watched):
    for seed in range(12):
        record = backgammon_record(seed, watched=watched)
        assert outline(one(write(record))) == outline(record), seed


@pytest.mark.parametrize("pair", AWKWARD_NAMES, ids=range(len(AWKWARD_NAMES)))
def test_a_name_cannot_break_an_export(pair):
    record = headed(one(MATCH), pair)
    again = one(write(record))
    assert games(again) == games(record)
    assert names(again) == tuple(" ".join(name.replace("\0", "").split())[:100] for name in pair)


@needs_gnubg
@pytest.mark.parametrize("watched", [True, False])
def test_gnu_backgammon_imports_our_exports_and_agrees_on_every_score(tmp_path, watched):
    records = [backgammon_record(seed, watched=watched, names=AWKWARD_NAMES[seed % 6]) for seed in range(12)]
    records.append(backgammon_record(0, Rules(7), watched))
    # It takes each game's opening score from the file, so each game has to be the last one once.
    records = [Record(r.events[: r.events.index(result) + 1]) for r in records for result in r.results]
    commands = ["set confirm new off", "set jacoby off", "set display off"]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.mat").write_text(write(record), encoding="utf-8")
        commands += [f'import mat "{number}.mat"', "set player 0 name W", "set player 1 name B", "show score"]
    output = gnubg(tmp_path, *commands)
    assert not re.search("Invalid|Unrecognised|garbage|doesn't follow|Illegal", output)
    scores = re.findall(r"The score \(after \d+ games?\) is: W (\d+), B (\d+)", output)
    assert [(int(white), int(black)) for white, black in scores] == [record.score for record in records]
