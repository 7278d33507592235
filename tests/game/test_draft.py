import random
from dataclasses import replace

import pytest
from companion.records.convert import events_of, record_of

from companion.errors import CompanionError
from companion.formats import files
from companion.game import events as e
from companion.game.draft import Change, Draft, Verb, rewriting
from companion.game.lines import Entry, Kind
from companion.game.options import Board, Options
from companion.referee.commands import Button, Press
from companion.referee.games import resume
from companion.rules.backgammon import Variant
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text
from tests.game.records import BLACK, WHITE, match, turn

DOUBT = e.Doubt(Text("The roll was hidden."), at=3.0)
OPENING = [turn(WHITE, 3, 1, "8/5 6/5"), turn(BLACK, 6, 5, "24/13"), turn(WHITE, 4, 1, "13/8")]
TAKEN = [*OPENING, Entry(Kind.DOUBLE, BLACK), Entry(Kind.TAKE, WHITE), turn(BLACK, 4, 2, "8/4 6/4")]
RESIGNED = Entry(Kind.RESULT, BLACK, ending=Ending.RESIGNED)
TWO_GAMES = [*TAKEN, RESIGNED, Entry(Kind.GAME), *OPENING, RESIGNED]


def mended(log, *changes):
    draft = Draft(log, changes)
    assert draft.misfit is None, draft.steps[draft.misfit].misfit
    return [*log, *draft.appendix()]


def misfit(log, *changes):
    draft = Draft(log, changes)
    return draft.misfit, str(draft.steps[draft.misfit].misfit)


def standing(log, kind):
    return [event for event in e.standing(log) if isinstance(event, kind)]


def test_a_doubted_roll_offers_the_others_that_make_the_same_play_and_one_is_appended():
    log = match(*TAKEN)
    log.insert(7, DOUBT)
    likely = Draft(log).likely(3)
    assert [change.entry.dice for change in likely] == [(3, 2)]
    after = mended(log, likely[0])
    assert after[: len(log)] == log and after[len(log)] == e.Takeback(2, 5)
    assert [play.dice for play in standing(after, e.PlayMade)] == [(3, 1), (6, 5), (3, 2), (4, 2)]
    assert standing(after, e.Doubt) == []
    assert resume(after).view.position == resume(log).view.position


def test_a_doubted_take_offers_that_there_was_no_double():
    log = match(*TAKEN)
    after = mended(log, Draft(log).likely(5)[-1])
    assert standing(after, e.Double | e.Take) == [] and standing(after, e.PlayMade) == standing(
        log, e.PlayMade
    )


def test_confirming_settles_one_doubt_and_keeps_the_rest():
    log = match(*OPENING)
    log[3:3], log[len(log) :] = [DOUBT], [DOUBT]
    assert e.standing(mended(log, Change(Verb.CONFIRM, 1))) == log[:3] + log[4:]


def test_a_later_play_is_worked_out_again_to_reach_the_position_that_was_seen():
    log = match(
        turn(WHITE, 2, 1, "13/11 24/23"), OPENING[1], turn(WHITE, 2, 1, "6/4 6/5"), turn(BLACK, 3, 1, "8/4")
    )
    draft = Draft(log, [Change(Verb.REPLACE, 1, turn(WHITE, 2, 1, "6/4 6/5"))])
    assert [step.changed for step in draft.steps] == [False, True, False, True, False]
    after = [*log, *draft.appendix()]
    assert [play.move for play in standing(after, e.PlayMade)][2] == "24/23 13/11"
    assert resume(after).view.position == resume(log).view.position


def test_the_first_turn_that_no_longer_fits_is_named_and_can_be_left_standing():
    log = match(OPENING[0], OPENING[1], turn(WHITE, 2, 1, "5/3 5/4"), turn(BLACK, 3, 1, "8/4"))
    change = Change(Verb.REPLACE, 1, turn(WHITE, 3, 1, "24/20"))
    assert misfit(log, change) == (3, "5/4 5/3 is not a legal play of 2-1 here.")
    after = mended(log, change, Change(Verb.STAND, 3))
    assert [play.stood for play in standing(after, e.PlayMade)] == [False, False, True, False]
    assert resume(after).view.position == resume(log).view.position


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
    assert record_of(after) != record_of(log)
    assert e.standing([*after, *rewriting(after, e.standing(log))]) == log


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
    log = events_of(next(files.read("f5d6c3d3c4")))
    assert misfit(log, Change(Verb.REPLACE, 2, Entry(Kind.MOVE, WHITE, move="f6")))[0] == 3
    after = mended(log, Change(Verb.REPLACE, 4, Entry(Kind.MOVE, WHITE, move="g5")), Change(Verb.CUT, 5))
    assert record_of(after).actions == next(files.read("f5d6c3g5")).actions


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
        Draft(match(*OPENING), [change])


def any_change(rng, draft):
    index, player = rng.randrange(1, len(draft.steps) + 1), rng.choice(list(Player))
    kinds = [kind for kind in Kind if kind is not Kind.POSITION] + [Kind.TURN, Kind.MOVE] * 3
    dice, ending = (rng.randint(1, 6), rng.randint(1, 6)), rng.choice(list(Ending))
    entry = Entry(rng.choice(kinds), player, dice, times=rng.randint(1, 3), ending=ending)
    entry = replace(entry, move=rng.choice(draft.moves(index, entry) or [None]))
    return Change(Verb.INSERT if index == len(draft.steps) else rng.choice(list(Verb)), index, entry)


@pytest.mark.parametrize("game", ["backgammon", "reversi"])
def test_whatever_fits_is_a_record_that_resumes_and_reads_back_from_its_file(game):
    rng, saved = random.Random(game), 0
    first = (
        match(*TWO_GAMES, length=7) if game == "backgammon" else events_of(next(files.read("f5d6c3d3c4f4f6")))
    )
    for _trial in range(80):
        changes = [any_change(rng, Draft(first))]
        while (draft := Draft(first, changes)).misfit and len(changes) < 4:
            changes.append(rng.choice([*draft.likely(draft.misfit), Change(Verb.CUT, draft.misfit)]))
        if draft.misfit is None:
            log = [*first, *draft.appendix()]
            saved += log != first
            assert resume(log).view.moves == e.count_moves(e.standing(log))
            assert Draft(log).appendix() == []
            if e.count_moves(e.standing(log)):
                assert not isinstance(next(files.read(files.write(record_of(log)))), Exception)
    assert saved > 20


def test_tavla_may_open_with_a_double_and_has_no_cube_or_triple_win():
    log = match(turn(WHITE, 6, 6, "24/18(2) 13/7(2)"), variant=Variant.TAVLA)
    assert [roll.opening for roll in standing(log, e.Roll)] == [False]
    double, triple = Entry(Kind.DOUBLE, BLACK), replace(RESIGNED, times=3)
    assert misfit(log, Change(Verb.INSERT, 2, double)) == (2, "This game is played without the cube.")
    assert misfit(log, Change(Verb.INSERT, 2, triple)) == (2, "In tavla a backgammon counts as a gammon.")
    ended = mended(log, Change(Verb.INSERT, 2, RESIGNED))
    assert {change.entry.times for change in Draft(ended).likely(2)} == {1, 2}


def test_the_roll_that_chose_who_starts_tavla_is_no_line_and_outlasts_mending():
    log = match(*OPENING, variant=Variant.TAVLA)
    log.insert(1, toss := e.Roll(WHITE, (5, 2), electronic=True, opening=True))
    assert [step.line.entry for step in Draft(log).steps[1:]] == OPENING
    after = mended(log, Change(Verb.REPLACE, 1, turn(WHITE, 2, 2, "6/4(2) 24/22(2)")))
    assert [roll.dice for roll in standing(after, e.Roll)] == [toss.dice, (2, 2), (6, 5), (4, 1)]


def test_nackgammon_is_mended_from_its_own_start():
    log = match(turn(WHITE, 3, 1, "23/20 23/22"), variant=Variant.NACKGAMMON)
    assert not list(record_of(log).illegal_plays())
    assert "23/18" in Draft(log).moves(2, Entry(Kind.TURN, BLACK, (4, 1)))
