import json
import re
from dataclasses import replace

import pytest
from companion.records.backgammon import Call, Edit, Turn

from companion.formats.files import read, read_file, write
from companion.rules.backgammon import Reason, Result, Rules, Win
from companion.rules.ending import Ending
from companion.rules.player import Player
from tests.formats.random_records import backgammon_record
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


def one(text):
    (record,) = read(text)
    return record


def test_real_files_are_read_as_gnu_backgammon_reads_them(shared):
    folder = shared / "conformance/matches"
    expected = json.loads((folder / "expected.json").read_text())
    assert len(expected) == 14
    for name, want in expected.items():
        (record,) = read_file(folder / name)
        assert record.rules.length == want["match_length"]
        assert list(record.score) == want.get("written_score", want["final_score"])
        winners = [1 if game.result.winner is Player.WHITE else 2 for game in record.games]
        assert winners == [winner for winner, _ in want["game_results"]]
        illegal = [play["game"] for play in want.get("illegal_plays", [])]
        assert [game for game, _ in record.illegal_plays()] == illegal
        assert not record.doubts
        assert one(write(record)) == record


def test_real_files_read_the_same_with_tabs_for_spaces(shared):
    for path in (shared / "conformance/matches").glob("*t"):
        text = path.read_text(encoding="utf-8-sig")
        tabbed = re.sub(r".{8}", lambda cell: re.sub(r"  +$", "\t", cell[0]), text)
        assert one(tabbed) == one(re.sub(r" {4,}", "\t", text)) == one(text), path.name


@pytest.mark.parametrize("spaces", [r"(?m)^ +", r"(?m)^ +|(?<= ) +"], ids=["unindented", "collapsed"])
def test_real_files_read_the_same_with_their_spacing_lost(shared, spaces):
    for path in (shared / "conformance/matches").glob("*t"):
        text = path.read_text(encoding="utf-8-sig")
        whole, record = one(text), one(re.sub(spaces, "", text))
        if path.name == "server-money.mat":  # only its column tells who won the last game
            assert "the game has no result" in record.doubts[0].message
            whole = replace(whole, games=(*whole.games[:-1], replace(whole.games[-1], result=None)))
        assert record == whole, path.name


def test_a_small_match_is_the_same_in_both_formats():
    record = one(MATCH)
    assert record.names == ("Anne Lise 2", "Bjørn")
    assert record.games[0].result == Result(Player.BLACK, 4, Win.GAMMON, Ending.RESIGNED)
    assert one(SGF) == record


def test_an_illegal_play_is_reported_and_followed():
    record = one(MATCH.replace("24/13", "24/14"))
    ((game, turn),) = record.illegal_plays()
    assert (game, turn.line, turn.fault) == (1, 6, Reason.WRONG_DISTANCE)
    assert record.games[0].actions[-1].play.result.opponent[14] == 1


def test_a_roll_left_unplayed_before_resigning_is_no_illegal_play():
    assert one(MATCH.replace("8/4 6/4", "")).summary["illegal_plays"] == 0


def test_a_beaver_may_be_followed_by_a_take():
    text = MATCH.replace("5 point", "0 point").replace(" Takes   ", " Beavers => 4         Takes\n  4) ")
    game = one(text).games[0]
    assert [action.call for action in game.actions[2:4]] == [Call.DOUBLE, Call.BEAVER]
    assert (len(game.actions), game.result.win) == (5, Win.SINGLE)


def test_an_sgf_game_may_begin_from_a_position():
    (edit, turn) = one("(;GM[6];AE[a:y]AW[a][y]AB[x][x];B[21xzxz])").games[0].actions
    assert isinstance(edit, Edit) and edit.position.pips == (2, 26)
    assert turn.play.result.win is Win.SINGLE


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
    assert str(one(text)).startswith(error)


@pytest.mark.parametrize(
    ("text", "doubt", "plays"),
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
def test_a_damaged_game_keeps_its_result_and_says_what_is_lost(text, doubt, plays):
    record = one(text)
    assert record.doubts[0].message.startswith(doubt)
    assert record.score == (0, 4)
    assert sum(isinstance(turn, Turn) and bool(turn.play) for turn in record.games[0].actions) == plays
    assert not list(record.illegal_plays())


def test_an_impossible_play_costs_nothing_of_the_next_game():
    second = MATCH[MATCH.index(" Game 1") :].replace("Bjørn : 0", "Bjørn : 4")
    record = one(MATCH.replace("24/13", "23/12") + second)
    assert record.games[1].actions == one(MATCH).games[0].actions
    assert (record.score, len(record.doubts)) == ((0, 8), 1)


def test_a_file_may_hold_several_matches():
    first, second = read(MATCH + '; [Player 1 "Per"]\n' + MATCH.replace("5 point", "7 point"))
    assert (first, second.rules.length, second.names) == (one(MATCH), 7, ("Per", "Bjørn"))


@pytest.mark.parametrize("watched", [True, False])
def test_export_then_import_is_the_identity(watched):
    for seed in range(12):
        record = backgammon_record(seed, watched=watched)
        assert one(write(record)) == record, seed


@pytest.mark.parametrize("names", AWKWARD_NAMES, ids=range(len(AWKWARD_NAMES)))
def test_a_name_cannot_break_an_export(names):
    record = replace(one(MATCH), names=names)
    again = one(write(record))
    assert again.games == record.games
    assert again.names == tuple(" ".join(name.replace("\0", "").split())[:100] for name in names)


@needs_gnubg
@pytest.mark.parametrize("watched", [True, False])
def test_gnu_backgammon_imports_our_exports_and_agrees_on_every_score(tmp_path, watched):
    records = [backgammon_record(seed, watched=watched, names=AWKWARD_NAMES[seed % 6]) for seed in range(12)]
    records.append(backgammon_record(0, Rules(7), watched))
    # It takes each game's opening score from the file, so each game has to be the last one once.
    records = [replace(r, games=r.games[:count]) for r in records for count in range(1, len(r.games) + 1)]
    commands = ["set confirm new off", "set jacoby off", "set display off"]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.mat").write_text(write(record), encoding="utf-8")
        commands += [f'import mat "{number}.mat"', "set player 0 name W", "set player 1 name B", "show score"]
    output = gnubg(tmp_path, *commands)
    assert not re.search("Invalid|Unrecognised|garbage|doesn't follow|Illegal", output)
    scores = re.findall(r"The score \(after \d+ games?\) is: W (\d+), B (\d+)", output)
    assert [(int(white), int(black)) for white, black in scores] == [record.score for record in records]
