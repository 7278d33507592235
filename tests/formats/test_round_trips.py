"""Any game, exported and imported in any format, is the same game, and has the same doubts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.formats.files import write
from companion.game import events as e
from companion.game.lines import Entry, Kind
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.rules.backgammon import Rules, Variant
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import verbatim
from tests.formats.random_records import backgammon_record, reversi_record
from tests.formats.reading import doubts, from_first_move, games, headed, names, one, outline
from tests.formats.test_match_files import MATCH

REVERSI_FORMATS, BACKGAMMON_FORMATS = ("transcript", "ggf", "pgn"), ("mat", "sgf")
ENDINGS = [(None, Ending.PLAYED_OUT)] + [
    (winner, ending) for winner in Player for ending in (Ending.PLAYED_OUT, Ending.RESIGNED, Ending.TIME)
]
quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 10**6)
dates = st.dates().filter(lambda day: day.year > 1900).map(str)
words = st.text("Åaø7 .'-", max_size=12).map(lambda text: " ".join(text.split()))
rules = st.builds(
    Rules, st.integers(0, 3), variant=st.sampled_from([Variant.STANDARD, Variant.NACKGAMMON])
) | st.just(Rules(3, crawford=False, cube=False, variant=Variant.TAVLA))
short_matches = st.builds(backgammon_record, seeds, st.just(Rules(2)))


@st.composite
def stopped(draw, records):
    """Whole, or broken off after any line."""
    lines = draw(records).lines
    lines = lines[: max(len(lines) - draw(st.integers(0, len(lines))), 2)]
    record = Record(event for line in lines for event in line.events)
    return draw(records) if record.state.decided and not record.state.result else record


@st.composite
def reversi_games(draw):
    record = draw(stopped(seeds.map(reversi_record)))
    if not record.state.result and (ending := draw(st.none() | st.sampled_from(ENDINGS))):
        record.add(record.state.ending(*ending))
    return record


def matches():
    return stopped(st.builds(backgammon_record, seeds, rules, st.booleans()))


@st.composite
def with_doubts(draw, records):
    lines, events = draw(records).lines, []
    doubted = draw(st.lists(st.integers(0, len(lines) - 1), min_size=1, max_size=5))
    for index, line in enumerate(lines):
        events += [*line.events, *[e.Doubt(verbatim(f"unsure of {index}"), index)] * doubted.count(index)]
    return Record(events)


def doubted_lines(record):
    return [(line.entry, doubt) for line in record.lines for doubt in line.doubts]


@quick
@given(reversi_games(), st.tuples(words, words), dates)
def test_any_game_of_reversi_comes_back_from_any_format(record, pair, date):
    assert outline(one(write(record))) == outline(record)
    for format in ("ggf", "pgn"):
        again = one(write(headed(record, pair, date), format))
        assert (from_first_move(again), names(again), again.start.date) == (
            from_first_move(record),
            pair,
            date,
        )


@quick
@given(matches(), st.tuples(words, words), dates)
def test_any_match_comes_back_from_any_format(record, pair, date):
    record = headed(record, pair, date)
    for format in BACKGAMMON_FORMATS:
        again = one(write(record, format))
        assert games(again) == games(record)
        assert (names(again), again.start.date) == (pair, date)


@quick
@given(with_doubts(reversi_games()) | with_doubts(short_matches))
def test_doubts_are_read_back_on_their_lines_and_do_not_multiply(record):
    for format in ("transcript", "pgn") if record.game == "reversi" else BACKGAMMON_FORMATS:
        again = one(write(record, format))
        # Reading adds a doubt of its own where a random player resigned more than could be lost.
        assert [
            each for each in doubted_lines(again) if "worth" not in str(each[1].message)
        ] == doubted_lines(record)
        assert len(one(write(again, format)).doubts) == len(again.doubts)


@pytest.mark.parametrize("format", BACKGAMMON_FORMATS)
@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ("24/13", "23/12"),
        ("24/13", "24/1x"),
        ("24/13", "????"),
        ("65:", "75:"),
        ("=> 2", "=> 8"),
        ("4 p", "9 p"),
    ],
)
def test_a_doubt_that_reading_raised_is_not_raised_again_beside_its_comment(format, sound, damaged):
    record = again = one(MATCH.replace(sound, damaged))
    for _trip in range(2):
        again = one(write(again, format))
        assert len(again.doubts) == len(record.doubts) > 0, doubts(again)


def test_an_imported_doubt_is_on_its_own_line():
    record = one(MATCH.replace("=> 2", "=> 8"))
    assert [line.entry.kind for line in record.lines if line.doubts] == [Kind.DOUBLE]
    record = one("(;GM[2];B[f5];B[d6];B[c3];W[d3])")
    assert [line.entry.move for line in record.lines if line.doubts] == ["d6"]


def test_a_doubt_may_be_all_that_a_game_has():
    record = one(MATCH + " Game 2\n; Doubt, after move 0 (the board was cleared)\n")
    assert (record.moves, doubted_lines(record)) == (
        3,
        [(Entry(Kind.GAME), e.Doubt(verbatim("the board was cleared")))],
    )


def test_a_doubt_from_an_earlier_release_goes_with_the_play_above_it():
    record = one(MATCH.replace("  2) 65", "; Doubt at 1:05 (31 or 41)\n  2) 65"))
    assert doubted_lines(record) == [(record.lines[1].entry, e.Doubt(verbatim("31 or 41"), 65))]


@pytest.mark.parametrize("format", REVERSI_FORMATS)
@pytest.mark.parametrize(("winner", "ending"), ENDINGS)
@pytest.mark.parametrize("moves", ["f5d6c3", ""])
def test_a_reversi_result_entered_by_hand_is_in_every_export(format, winner, ending, moves):
    record = one(moves) if moves else Record([e.Start("reversi", Options(board=Board.UNSEEN))])
    record.add(record.state.ending(winner, ending, seen=bool(moves)))
    again = one(write(record, format))
    assert (again.finished, again.winner, again.state.result.ending, again.doubts) == (
        True,
        winner,
        ending,
        [],
    )
