"""How a game in a match file ends, in the many ways that programs write it."""

from pathlib import Path

import pytest

from companion.formats.files import read, read_file, write
from companion.rules.ending import Ending
from companion.rules.player import Player
from tests.formats.reading import doubts, illegal_plays, names, one

CASES = Path(__file__).with_name("cases")
OPENING = "  1) 31: 8/5 6/5                 42: 8/4 6/4\n"
# White has two checkers on the ace point, and Black three on the six point, or all fifteen.
RACE = "; Set Pos=-B-----------------c------/0\n"
GAMMON = RACE.replace("c", "o")
LAST_CHECKERS = "  1) 21: 1/0 1/0\n"
LEFT, RIGHT = " " * 6, " " * 34


def score_of(record):
    return record.state.match.white, record.state.match.black


def match(*games, length=7):
    """Each game is its lines, after its score where that is not 0-0."""
    text = f" {length} point match\n"
    for number, game in enumerate(games, 1):
        white, black, lines = game if isinstance(game, tuple) else (0, 0, game)
        text += f"\n Game {number}\n Ann : {white}                         Bo : {black}\n{lines}\n"
    (record,) = read(text)
    return record


@pytest.mark.parametrize(
    ("name", "score", "count"),
    [
        ("bare-resign", (1, 0), 0),
        ("broken-off-after-roll", (0, 0), 0),
        ("echoed-last-play", (0, 1), 1),
        ("left-wins-after-losses", (3, 0), 0),
        ("row-number-twice", (0, 1), 0),
        ("wins-match-length", (5, 0), 1),
    ],
)
def test_the_quirks_of_servers_blame_no_play(name, score, count):
    (record,) = read_file(CASES / f"{name}.mat")
    assert (score_of(record), len(record.doubts), illegal_plays(record)) == (score, count, [])


@pytest.mark.parametrize(
    ("ending", "score"),
    [
        (f"{RIGHT}Wins 1 point", (0, 1)),
        (f"  2) Resign normal{RIGHT}Wins 1 point", (0, 1)),
        ("  2) Resigns", (0, 1)),
        ("  2) 61: 13/7 8/7                Losses 2 point", (2, 0)),
        (" Losses 1 point\n\n      Wins 1 point", (1, 0)),
        (f" Losses 1 point\n{RIGHT}Wins 1 point", None),
        ("Losses 1 point\nWins 1 point", (1, 0)),
        (f"  2) 61:{RIGHT}Wins 2 points", (0, 2)),
        (f"  2) 61: Illegal play{RIGHT}Wins 1 point", (0, 1)),
        ("  2) Doubles ==> 2    Drops    Wins 1 point", (1, 0)),
        ("  2) Double                      Pass", (1, 0)),
        (f"  2) Doubles => 2\n{LEFT}Wins 1 point", (1, 0)),
        (f"  2) Resigns{RIGHT}Rejects\n  3) 61: 13/7 8/7", (0, 0)),
        ("Bo wins 2 points", (0, 2)),
        (f"{OPENING}{LEFT}Wins 1 point\nThanks for the game!", (1, 0)),
    ],
)
def test_an_ending_is_read_however_it_is_worded(ending, score):
    record = match(OPENING + ending)
    assert score_of(record) == (score or (0, 1))
    assert not illegal_plays(record)
    assert bool(record.doubts) == (score is None)  # None: the two lines contradict each other


@pytest.mark.parametrize(
    ("games", "score", "doubt"),
    [
        ([f"{RACE}{LAST_CHECKERS}{RIGHT}Wins 1 point"], (1, 0), "White wins by the game itself"),
        ([f"{GAMMON}{LAST_CHECKERS}{LEFT}Wins 1 point"], (2, 0), "written as worth 1, and counts as 2"),
        (
            [f"{RACE}{LAST_CHECKERS}{LEFT}Wins 2 points", (2, 0, "")],
            (2, 0),
            "by the board and the cube it is worth 1",
        ),
        ([f"{OPENING}{LEFT}Wins 1 point", (0, 1, "")], (0, 1), "Black wins by the next score"),
        ([f"{OPENING}{LEFT}Wins 1 point", (2, 0, "")], (2, 0), "written as worth 1, and counts as 2"),
        (
            [f"{OPENING}{LEFT}Wins 1 point", (3, 2, "")],
            (3, 2),
            "leaves the score at 1-0, but the next has 3-2",
        ),
        ([f"{OPENING}{LEFT}Wins 4 points"], (3, 0), "written as worth 4, and counts as 3"),
        ([(5, 0, f"{OPENING}{LEFT}Wins 2008 point")], (7, 0), "written as worth 2008, and counts as 2"),
        ([f"{OPENING}{LEFT}Wins 7 points and the match"], (7, 0), "it is worth 1 or 2 or 3"),
        ([f"{OPENING}  2) Doubles => 2{RIGHT}Drops\n{LEFT}Wins 2 points"], (1, 0), "counts as 1"),
        ([f"{GAMMON}  1) 21: ????{RIGHT}Wins 1 point"], (0, 1), None),
        ([f"{GAMMON}  1){RIGHT}21: 6/4 6/5\n{RIGHT}Wins 1 point"], (0, 1), "with the race lost"),
        ([f"{OPENING}Wins 1 point"], (0, 0), "the game has no result"),
        ([(6, 0, f"{GAMMON}{LAST_CHECKERS}{LEFT}Wins 1 point")], (7, 0), None),
        ([(6, 0, f"{OPENING}Wins 1 point and the match")], (7, 0), None),
    ],
)
def test_a_result_is_checked_against_the_board_the_cube_and_the_next_score(games, score, doubt):
    record = match(*games)
    assert score_of(record) == score
    assert doubt in doubts(record)[0] if doubt else not record.doubts


def test_a_die_with_no_checker_left_may_be_written():
    record = match(RACE.replace("-B", "-A") + "  1) 21: 1/0 0/0")
    assert (score_of(record), record.doubts, illegal_plays(record)) == ((1, 0), [], [])


def test_a_first_double_to_four_tells_of_an_automatic_double():
    record = match(f"{OPENING}  2) Doubles => 4{RIGHT}Drops\n{LEFT}Wins 2 points", length=0)
    assert (record.lines[1].after.match.cube.value, record.score, record.doubts) == (2, (2, 0), [])


def test_players_keep_their_scores_when_they_change_columns():
    game = f"{OPENING}{LEFT}Wins 1 point\n"
    (record,) = read(f"3 point match\nGame 1\nAnn : 0    Bo : 0\n{game}Game 2\nBo : 0    Ann : 1\n{game}")
    assert (score_of(record), record.games[1][1].entry.player, record.doubts) == ((1, 1), Player.BLACK, [])


def test_names_follow_the_columns_and_lose_their_ratings():
    tags = '; [Player 1 "Bo Berg"]\n; [Player 2 "Ann"]\n; [EventDate "2025.03.04"]\n'
    (record,) = read(f"{tags}3 point match\nGame 1\nAnn,1650 : 0    Bo B : 0\n{OPENING}")
    assert (names(record), record.start.date) == (("Ann", "Bo Berg"), "2025-03-04")


def test_a_loss_on_time_is_written_and_read_as_such():
    record = match(f"{OPENING}  2) Loses on time{RIGHT}Wins 7 points and the match")
    text = write(record)
    assert (record.results[0].ending, score_of(record), record.doubts) == (Ending.TIME, (0, 7), [])
    assert "White lost on time" in text and "Resigns" not in text
    assert one(text).events == record.events
