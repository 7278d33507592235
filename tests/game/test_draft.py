import random
from dataclasses import replace

import pytest

from companion.errors import CompanionError
from companion.formats import files
from companion.game import events as e
from companion.game.draft import Change, Draft, Verb, rewriting
from companion.game.lines import GIVEN, Entry, Kind
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.referee.commands import Button, Press
from companion.referee.games import resume
from companion.rules.backgammon import Variant
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text
from tests.formats.reading import illegal_plays, one, plays
from tests.game.records import BLACK, WHITE, match, turn

DOUBT = e.Doubt(Text("The roll was hidden."), at=3.0)
OPENING = [turn(WHITE, 3, 1, "8/5 6/5"), turn(BLACK, 6, 5, "24/13"), turn(WHITE, 4, 1, "13/8")]
TAKEN = [*OPENING, Entry(Kind.DOUBLE, BLACK), Entry(Kind.TAKE, WHITE), turn(BLACK, 4, 2, "8/4 6/4")]
RESIGNED = Entry(Kind.RESULT, BLACK, ending=Ending.RESIGNED)
TWO_GAMES = [*TAKEN, RESIGNED, Entry(Kind.GAME), *OPENING, RESIGNED]


def mended(log, *changes):
    draft = Draft(Record(log), changes)
    assert draft.misfit is None, draft.rows[draft.misfit].misfit
    return [*log, *draft.appendix()]


def misfit(log, *changes):
    draft = Draft(Record(log), changes)
    return draft.misfit, str(draft.rows[draft.misfit].misfit)


def standing(log, kind):
    return [event for event in Record(log).standing if isinstance(event, kind)]


def test_a_doubted_roll_offers_the_others_that_make_the_same_play_and_one_is_appended():
    log = match(*TAKEN)
    log.insert(7, DOUBT)
    likely = Draft(Record(log)).likely(3)
    assert [change.entry.dice for change in likely] == [(3, 2)]
    after = mended(log, likely[0])
    assert after[: len(log)] == log and after[len(log)] == e.Takeback(2, 5)
    assert [play.dice for play in standing(after, e.PlayMade)] == [(3, 1), (6, 5), (3, 2), (4, 2)]
    assert standing(after, e.Doubt) == []
    assert resume(after).view.position == resume(log).view.position


def test_a_doubted_take_offers_that_there_was_no_double():
    log = match(*TAKEN)
    after = mended(log, Draft(Record(log)).likely(5)[-1])
    assert standing(after, e.Double | e.Take) == [] and standing(after, e.PlayMade) == standing(
        log, e.PlayMade
    )


def test_confirming_settles_one_doubt_and_keeps_the_rest():
    log = match(*OPENING)
    log[3:3], log[len(log) :] = [DOUBT], [DOUBT]
    assert Record(mended(log, Change(Verb.CONFIRM, 1))).standing == log[:3] + log[4:]


def test_a_later_play_is_worked_out_again_to_reach_the_position_that_was_seen():
    log = match(
        turn(WHITE, 2, 1, "13/11 24/23"), OPENING[1], turn(WHITE, 2, 1, "6/4 6/5"), turn(BLACK, 3, 1, "8/4")
    )
    draft = Draft(Record(log), [Change(Verb.REPLACE, 1, turn(WHITE, 2, 1, "6/4 6/5"))])
    assert [row.changed for row in draft.rows] == [False, True, False, True, False]
    after = [*log, *draft.appendix()]
    assert [play.move for play in standing(after, e.PlayMade)][2] == "24/23 13/11"
    assert resume(after).view.position == resume(log).view.position


def test_a_turn_that_no_longer_fits_is_named_and_stands_as_written_on_the_mended_board():
    log = match(OPENING[0], OPENING[1], turn(WHITE, 2, 1, "13/11 6/5"), turn(BLACK, 3, 1, "8/4"))
    changes = [
        Change(Verb.REPLACE, 1, turn(WHITE, 3, 1, "24/20")),
        Change(Verb.REPLACE, 3, turn(WHITE, 2, 1, "13/9")),
    ]
    assert misfit(log, *changes) == (3, "13/9 is not a legal play of 2-1 here.")
    after = Record(mended(log, *changes, Change(Verb.STAND, 3)))
    assert [(play.move, play.stood) for play in plays(after)] == [
        ("24/20", False),
        ("24/13", False),
        ("13/9", True),
        ("8/4", False),
    ]
    board = after.state.position_of(WHITE)
    assert [board.mover[point] for point in (24, 20, 13, 11, 9, 5)] == [1, 1, 4, 0, 1, 0]


def test_a_stored_play_that_stands_after_a_mend_does_not_bring_back_the_old_board():
    log = match(
        turn(WHITE, 3, 1, "24/20"),
        turn(BLACK, 6, 5, "24/13"),
        turn(WHITE, 6, 2, "24/16"),
        turn(BLACK, 2, 1, "6/5* 6/4"),
    )
    log = mended(log, Change(Verb.REPLACE, 4, turn(BLACK, 2, 1, "6/5* 6/2")), Change(Verb.STAND, 4))
    change = Change(Verb.REPLACE, 1, turn(WHITE, 3, 1, "13/9"))
    assert misfit(log, change)[0] == 4
    after = Record(mended(log, change, Change(Verb.STAND, 4)))
    assert (plays(after)[-1].move, plays(after)[-1].stood) == ("6/5 6/2", True)  # there is no blot to hit now
    board = after.state.position_of(WHITE)
    assert [board.mover[point] for point in (25, 24, 9)] == [0, 1, 1]


def test_a_play_with_no_checker_to_move_cannot_stand():
    log = match(OPENING[0], OPENING[1], turn(WHITE, 2, 1, "5/3 5/4"), turn(BLACK, 3, 1, "8/4"))
    change = Change(Verb.REPLACE, 1, turn(WHITE, 3, 1, "24/20"))
    assert misfit(log, change) == (3, "5/4 5/3 is not a legal play of 2-1 here.")
    assert misfit(log, change, Change(Verb.STAND, 3)) == misfit(log, change)
    assert Verb.STAND not in [each.verb for each in Draft(Record(log), [change]).likely(3)]


def test_a_reversi_move_that_stands_after_a_mend_is_laid_on_the_mended_board():
    log, change = one("f5d6c3").events, Change(Verb.REPLACE, 2, Entry(Kind.MOVE, WHITE, move="f6"))
    after = Record(mended(log, change, Change(Verb.STAND, 3)))
    assert files.write(after) == "f5f6[B:c3 d4=B]\n"


def test_a_typed_reversi_move_stands_in_place_of_the_stored_one():
    change = Change(Verb.REPLACE, 3, Entry(Kind.MOVE, BLACK, move="a1"))
    assert misfit(one("f5d6c3").events, change) == (3, "a1 is not a legal move here.")
    assert files.write(Record(mended(one("f5d6c3").events, change, Change(Verb.STAND, 3)))) == "f5d6[B:a1]\n"


IMPOSSIBLE = """ 5 point match
 Game 1
 Ann : 0                        Bo : 0
  1) 31: 8/5 6/5                65: 23/12
  2) 41: 13/8                   42: 8/4 6/4
  3) 61: 13/7 8/7
"""


def test_the_plays_after_an_impossible_one_are_kept_as_written_and_checked_once_it_is_mended():
    record = one(IMPOSSIBLE)
    written = ["8/5 6/5", "23/12", "13/8", "8/4 6/4", "13/7 8/7"]
    for each in (record, one(files.write(record)), one(files.write(record, "sgf"))):
        assert [line.entry.move for line in each.lines[1:]] == written and each.moves == 1
        assert [len(line.doubts) for line in each.lines] == [0, 0, 1, 0, 0, 0]
    change = Change(Verb.REPLACE, 2, turn(BLACK, 6, 5, "24/13"))
    assert Record(mended(record.events, change)).standing == one(IMPOSSIBLE.replace("23/12", "24/13")).events
    assert misfit(one(IMPOSSIBLE.replace("13/8", "13/6")).events, change)[0] == 3


def test_the_likely_mends_of_an_impossible_play_are_those_that_the_later_plays_allow():
    record = one(
        IMPOSSIBLE.replace("42: 8/4 6/4", "42: 18/14 18/16").replace("65: 23/12", "66: 23/17(2) 13/7(2)")
    )
    likely = Draft(record).likely(2)
    assert likely and all("24/18(2)" in change.entry.move for change in likely)
    assert "24/18(2) 13/7(2)" in [change.entry.move for change in likely]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (Change(Verb.DELETE, 2), (2, "It is Black who is to play here.")),
        (Change(Verb.DELETE, 5), (5, "The double before this has no answer.")),
        (Change(Verb.INSERT, 4, Entry(Kind.TAKE, WHITE)), (4, "There is no double for White to answer.")),
        (Change(Verb.DELETE, 7), (7, "The game before this one has no result.")),
        (Change(Verb.INSERT, 7, Entry(Kind.DOUBLE, BLACK)), (7, "It is White who is to play here.")),
        (
            Change(Verb.INSERT, 1, Entry(Kind.DOUBLE, WHITE)),
            (1, "Nobody may double before the opening roll."),
        ),
        (Change(Verb.REPLACE, 1, turn(WHITE, 1, 1, "6/5(4)")), (1, "The opening roll cannot be a double.")),
        (Change(Verb.REPLACE, 2, turn(BLACK, 6, 5, "")), (2, "6-5 can be played here.")),
        (Change(Verb.REPLACE, 2, turn(BLACK, 6, 5, "<b>")), (2, "<b> is not a legal play of 6-5 here.")),
        (Change(Verb.REPLACE, 5, Entry(Kind.DROP, WHITE)), (7, "The game is over before this.")),
        (Change(Verb.REPLACE, 7, replace(RESIGNED, times=3)), (8, "The match is already over.")),
    ],
)
def test_what_the_rules_forbid_is_a_misfit(change, found):
    assert misfit(match(*TWO_GAMES, length=5), change) == found


def test_a_changed_result_or_cube_carries_through_every_later_score():
    log = match(*TWO_GAMES, length=7)
    scores = lambda log: [over.score for over in standing(log, e.GameOver)]  # noqa: E731
    assert scores(log) == [(0, 2), (0, 3)]
    assert scores(mended(log, Change(Verb.REPLACE, 7, replace(RESIGNED, player=WHITE, times=2)))) == [
        (4, 0),
        (4, 1),
    ]
    assert scores(mended(log, Change(Verb.DELETE, 4))) == [(0, 1), (0, 2)]
    dropped = mended(log, Change(Verb.REPLACE, 5, Entry(Kind.DROP, WHITE)), Change(Verb.CUT, 7))
    assert scores(dropped) == [(0, 1), (0, 2)]
    assert standing(dropped, e.GameOver)[0].ending is Ending.DROPPED


def test_a_mending_is_undone_by_appending_too():
    log = match(*TWO_GAMES)
    after = mended(log, Change(Verb.CUT, 8))
    assert Record(after).standing != log
    assert Record([*after, *rewriting(Record(after), Record(log))]).standing == log


def test_the_clocks_and_the_next_electronic_roll_are_left_as_they_were():
    start = e.Start("backgammon", Options(board=Board.UNSEEN, electronic_dice=True, clock=60, delay=0))
    log = [start, e.Roll(WHITE, (3, 1), True, True, clock=(60, 60, 0)), e.TurnEnded(WHITE, clock=(50, 60, 0))]
    log += [e.Roll(BLACK, (6, 5), True, clock=(50, 55, 0)), e.TurnEnded(BLACK), e.ClockMark(clock=(9, 40, 0))]
    referee = resume(mended(log, Change(Verb.REPLACE, 2, turn(BLACK, 2, 2, None))), lambda: 4)
    assert (referee.view.clocks.white, referee.view.clocks.black) == (9, 40)
    for button in (Button.WHITE, Button.WHITE, Button.BLACK):
        referee.do(Press(button), 0)
    assert referee.view.dice == (4, 4)


def test_a_reversi_move_is_changed_and_the_later_flips_follow():
    log = one("f5d6c3d3c4").events
    assert misfit(log, Change(Verb.REPLACE, 2, Entry(Kind.MOVE, WHITE, move="f6")))[0] == 3
    after = mended(log, Change(Verb.REPLACE, 4, Entry(Kind.MOVE, WHITE, move="g5")), Change(Verb.CUT, 5))
    assert Record(after).standing == one("f5d6c3g5").events


@pytest.mark.parametrize(
    "change",
    [
        Change(Verb.DELETE, 0),
        Change(Verb.DELETE, 4),
        Change(Verb.CONFIRM, -1),
        Change(Verb.INSERT, 1),
        Change(Verb.INSERT, 1, turn(WHITE, 7, 1, "")),
        Change(Verb.INSERT, 4, replace(RESIGNED, times=4)),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(change):
    with pytest.raises(CompanionError):
        Draft(Record(match(*OPENING)), [change])


def any_change(rng, draft):
    index, player = rng.randrange(1, len(draft.rows) + 1), rng.choice(list(Player))
    kinds = [kind for kind in Kind if kind not in GIVEN] + [Kind.TURN, Kind.MOVE] * 3
    dice, ending = (rng.randint(1, 6), rng.randint(1, 6)), rng.choice(list(Ending))
    entry = Entry(rng.choice(kinds), player, dice, times=rng.randint(1, 3), ending=ending)
    entry = replace(entry, move=rng.choice(draft.moves(index, entry) or [None]))
    return Change(Verb.INSERT if index == len(draft.rows) else rng.choice(list(Verb)), index, entry)


@pytest.mark.parametrize("game", ["backgammon", "reversi"])
def test_whatever_fits_is_a_record_that_resumes_and_reads_back_from_its_file(game):
    rng, saved = random.Random(game), 0
    first = match(*TWO_GAMES, length=7) if game == "backgammon" else one("f5d6c3d3c4f4f6").events
    for _trial in range(80):
        changes = [any_change(rng, Draft(Record(first)))]
        while (draft := Draft(Record(first), changes)).misfit and len(changes) < 4:
            changes.append(rng.choice([*draft.likely(draft.misfit), Change(Verb.CUT, draft.misfit)]))
        if draft.misfit is None:
            log = [*first, *draft.appendix()]
            saved += log != first
            assert resume(log).view.moves == Record(log).moves
            assert Draft(Record(log)).appendix() == []
            if Record(log).moves:
                assert not isinstance(next(files.read(files.write(Record(log)))), Exception)
    assert saved > 20


def test_tavla_may_open_with_a_double_and_has_no_cube_or_triple_win():
    log = match(turn(WHITE, 6, 6, "24/18(2) 13/7(2)"), variant=Variant.TAVLA)
    assert [roll.opening for roll in standing(log, e.Roll)] == [False]
    double, triple = Entry(Kind.DOUBLE, BLACK), replace(RESIGNED, times=3)
    assert misfit(log, Change(Verb.INSERT, 2, double)) == (2, "This game is played without the cube.")
    assert misfit(log, Change(Verb.INSERT, 2, triple)) == (2, "In tavla a backgammon counts as a gammon.")
    ended = mended(log, Change(Verb.INSERT, 2, RESIGNED))
    assert {change.entry.times for change in Draft(Record(ended)).likely(2)} == {1, 2}


def test_the_roll_that_chose_who_starts_tavla_is_no_line_and_outlasts_mending():
    log = match(*OPENING, variant=Variant.TAVLA)
    log.insert(1, toss := e.Roll(WHITE, (5, 2), electronic=True, opening=True))
    assert [row.entry for row in Draft(Record(log)).rows[1:]] == OPENING
    after = mended(log, Change(Verb.REPLACE, 1, turn(WHITE, 2, 2, "6/4(2) 24/22(2)")))
    assert [roll.dice for roll in standing(after, e.Roll)] == [toss.dice, (2, 2), (6, 5), (4, 1)]


def test_nackgammon_is_mended_from_its_own_start():
    log = match(turn(WHITE, 3, 1, "23/20 23/22"), variant=Variant.NACKGAMMON)
    assert not illegal_plays(Record(log))
    assert "23/18" in Draft(Record(log)).moves(2, Entry(Kind.TURN, BLACK, (4, 1)))
