import re

import pytest

from companion.formats.files import read, write
from companion.game import events as e
from companion.game.record import Record
from companion.rules.backgammon import Rules, Variant, Win
from tests.formats.random_records import backgammon_record
from tests.formats.reading import doubts, games, headed, illegal_plays, names, one, outline
from tests.formats.test_match_files import AWKWARD_NAMES
from tests.gnubg import gnubg, needs_gnubg

NACKGAMMON = Rules(3, variant=Variant.NACKGAMMON)
TAVLA = Rules(3, crawford=False, cube=False, variant=Variant.TAVLA)
RULES = {"standard": Rules(5), "no cube": Rules(3, cube=False), "nackgammon": NACKGAMMON, "tavla": TAVLA}
TRIPLE = """; [Variation "{}"]
 5 point match
 Game 1
 A : 0                          B : 0
; Set Pos=-A-o----------------------/0
  1) 66: 1/0
      Wins {} points
"""


@pytest.mark.parametrize("format", ["mat", "sgf"])
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("watched", [True, False])
def test_a_match_is_read_back_with_its_rules(rules, format, watched):
    for seed in range(4):
        record = headed(backgammon_record(seed, RULES[rules], watched), date="2025-03-04", event="Cup [B]")
        assert outline(one(write(record, format))) == outline(record), seed


def test_sgf_keeps_beavers_automatic_doubles_and_any_name():
    for seed in range(12):
        record = backgammon_record(
            seed, Rules(beavers=True, automatic_doubles=2), names=AWKWARD_NAMES[seed % 6]
        )
        again = one(write(record, "sgf"))
        assert games(again) == games(headed(record, beavers=False, automatic_doubles=0))
        assert names(again) == tuple(" ".join(name.replace("\0", "").split()) for name in names(record))


@pytest.mark.parametrize(("variation", "win"), [("Backgammon", Win.BACKGAMMON), ("Tavla", Win.GAMMON)])
def test_a_backgammon_is_a_gammon_in_tavla(variation, win):
    record = one(TRIPLE.format(variation, int(win)))
    assert (record.score, record.results[0].times, record.doubts) == ((win, 0), win, [])


def test_a_triple_win_written_in_tavla_is_doubted():
    record = one(TRIPLE.format("Tavla", 3))
    assert record.score == (2, 0) and "counts as 2" in doubts(record)[0]


def test_no_roll_of_a_stored_tavla_game_is_an_opening_roll():
    rolls = [event for event in backgammon_record(1, TAVLA).events if isinstance(event, e.Roll)]
    assert rolls and not any(roll.opening for roll in rolls)


@needs_gnubg
@pytest.mark.parametrize(("format", "load"), [("mat", "import mat"), ("sgf", "load match")])
@pytest.mark.parametrize("rules", RULES)
def test_gnu_backgammon_follows_our_exports_to_the_same_board(tmp_path, rules, format, load):
    commands, boards, doubles = ["set confirm new off", "set display off", "set gotofirstgame off"], [], 0
    for seed in range(10):
        lines = backgammon_record(seed, RULES[rules]).games[0][:15]
        end = max(n for n, line in enumerate(lines) if line.entry.dice and not line.stood)
        record = Record(event for line in lines[: end + 1] for event in line.events)
        if not record.state.decided:
            after = record.state.position
            (tmp_path / f"{seed}.{format}").write_text(write(record, format), "utf-8")
            commands += [f'{load} "{seed}.{format}"', "show board", "show variation", "show cube"]
            boards.append({after.id, after.swapped().id})
            doubles += len(set(lines[1].entry.dice or ())) == 1
    output = gnubg(tmp_path, *commands)
    assert not re.search("Invalid|Unrecognised|garbage|doesn't follow|Illegal|rror", output)
    *shown, _ = output.split("You are playing: ")
    assert len(shown) == len(boards) > 5 and doubles
    for said, ids in zip(shown, boards, strict=True):
        assert re.findall(r"Position ID: (\S+)", said)[-1] in ids
    assert ("You are playing: Nackgammon" in output) == (rules == "nackgammon")
    assert ("cube is disabled" in output) == (format == "sgf" and not RULES[rules].cube)  # it drops CubeLimit


@needs_gnubg
@pytest.mark.parametrize("rules", RULES)
def test_gnu_backgammon_agrees_on_the_score_of_our_sgf(tmp_path, rules):
    records = [backgammon_record(seed, RULES[rules]) for seed in range(4)]
    commands = ["set confirm new off", "set display off"]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.sgf").write_text(write(record, "sgf"), encoding="utf-8")
        commands += [f'load match "{number}.sgf"', "set player 0 name W", "set player 1 name B", "show score"]
    scores = re.findall(r"The score \(after \d+ games?\) is: W (\d+), B (\d+)", gnubg(tmp_path, *commands))
    assert [(int(white), int(black)) for white, black in scores] == [record.score for record in records]


@needs_gnubg
def test_gnu_backgammons_own_nackgammon_files_are_read(tmp_path):
    players = [f"set player {n} {how}" for n in (0, 1) for how in ("gnubg", "chequer evaluation plies 0")]
    rules = ["set variation nackgammon", "set cube use off", "set seed 1", "set display off"]
    gnubg(tmp_path, *players, *rules, "new match 1", "export match mat a.mat", "save match a.sgf")
    (mat,), (sgf,) = (read((tmp_path / name).read_text()) for name in ("a.mat", "a.sgf"))
    assert mat.options.variant is sgf.options.variant is Variant.NACKGAMMON and not sgf.options.cube
    assert mat.finished and mat.score == sgf.score
    assert not (mat.doubts or sgf.doubts or illegal_plays(mat) or illegal_plays(sgf))
