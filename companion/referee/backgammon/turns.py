"""The steps of a turn: its dice are thrown, checkers are tried, and a signal ends it in a play or a slip."""

from collections.abc import Iterator
from enum import Enum, auto
from math import exp, inf, log

import numpy as np

from companion.game import events as e
from companion.referee.account import Signal
from companion.referee.backgammon import bad_plays, costs
from companion.referee.backgammon.board import outcomes
from companion.referee.backgammon.cube import taken_by_rolling
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.plays import DOUBLES, FITS, Option, in_hand, options_for, played
from companion.referee.backgammon.table import MatchAccount, Stage, Turn, lawful_pieces, with_turn
from companion.referee.backgammon.throws import Throw
from companion.referee.follower import Worthwhile
from companion.referee.places import picked
from companion.referee.step import AccountStep
from companion.rules.backgammon import ROLLS
from companion.rules.player import Player

MOST_PLAYS = 6  # followed from one account
NEARLY = 5.0  # nats behind its best play, within which an account's others are followed
OTHER_FACES = 14.0  # nats: the most that is held against pushed dice for showing other faces
WAITS = {Stage.FINISHING: 0.0, Stage.OPEN_ENDED: 4.0}  # still seconds that make a pause


class Cue(Enum):
    """What an observation says of a turn's end."""

    NONE = auto()
    SIGNAL = auto()  # the dice are lifted, or the button is pressed
    SIGNAL_UNDER_HAND = auto()
    PAUSE = auto()
    THROW = auto()  # the next player's, unless it is the same dice again
    PLAYED_ON = auto()  # the opponent doubles or rolls by button, or the recording ends


# How a turn goes on after a cue, and at what cost. After any other it stays as it is.
GOING_ON: dict[tuple[Stage, Cue], tuple[Stage, AccountStep | None]] = {
    (Stage.MOVING, Cue.SIGNAL): (Stage.OPEN_ENDED, costs.LIFTED_FIRST),
    (Stage.MOVING, Cue.SIGNAL_UNDER_HAND): (Stage.FINISHING, costs.LINGERING),
    (Stage.FINISHING, Cue.SIGNAL): (Stage.OPEN_ENDED, costs.LIFTED_FIRST),
    (Stage.FINISHING, Cue.PAUSE): (Stage.FINISHING, costs.PAUSED),
    (Stage.OPEN_ENDED, Cue.PAUSE): (Stage.OPEN_ENDED, costs.PAUSED),
    (Stage.OPEN_ENDED, Cue.SIGNAL): (Stage.OPEN_ENDED, costs.PAUSED),
    **{(stage, Cue.PLAYED_ON): (stage, costs.LINGERING) for stage in Stage},
}


def begun(account: MatchAccount, throw: Throw, seen: Seen, strict: bool = True) -> Iterator[MatchAccount]:
    """The turn of this throw. Whose the opening one is shows only as checkers move.

    If `strict`, it is the last turn that the look shows, so the opponent's checkers are as they were.
    """
    account = taken_by_rolling(account, seen)
    account = account.taking(costs.LONE_DIE, len(throw.dice) == 1).taking(costs.SAME_SPOT, throw.kept)
    state, stage = account.state, Stage.MOVING if throw.dice else Stage.OPEN_ENDED
    for mover in [state.mover] if state.mover else Player:
        table, habit = account.table.thrown_by(mover, throw) if state.mover else (account.table, 0.0)
        turn = Turn(mover, throw, stage, in_gap=seen.gap and not throw.dice)
        rolled = account._replace(table=table._replace(turn=turn)).costing(habit)
        yield rolled.showing(lawful_pieces(account), seen.as_turn_begins[mover]) if strict else rolled


def pushed(account: MatchAccount, throw: Throw) -> MatchAccount:
    """The throw is this turn's dice again: moved aside, or seen at last."""
    _, turn = in_hand(account)
    # A die that has not moved is in both throws, and must count once.
    earlier = turn.rolls / (1 + throw.kept)
    unlike = min(float((earlier + throw.rolls).min()), OTHER_FACES)
    again = Turn(turn.mover, throw, Stage.MOVING, earlier if unlike < OTHER_FACES else None, turn.wanted)
    account = with_turn(account._replace(wrong=None), again).costing(unlike)
    return account.taking(costs.PUSHED, len(turn.throw.dice) > throw.kept)


def steps_of_turn(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    """The turn goes on, or has ended: in a play, a re-roll or a slip."""
    turn, cue = _cued(in_hand(account)[1], seen)
    account, ended = with_turn(account, turn), cue is not Cue.NONE or turn.stage is not Stage.MOVING
    if not ended and not seen.places.changed.any():
        yield from _going_on(account, cue, seen)
        return
    if turn.stage is Stage.MOVING and not (seen.thrown or seen.gap):  # however it ends, it came to this first
        account = account.showing(lawful_pieces(account), seen.during_turn[turn.mover])
    lenient = account.owed(seen.as_turn_begins[turn.mover.opponent])  # the opponent may be moving already
    exact = account.owed(seen.places.costs)
    options = options_for(account, lenient, NEARLY if ended else FITS, worthwhile)
    whole = [option for option in options if option.misfit(exact) < FITS]
    final = any(_needs_no_signal(account, option) for option in whole)
    # With its dice unknown, half of one roll's play is often the whole of another's.
    done = bool(whole) and (final or ended and turn.throw.known) and cue is not Cue.THROW
    for going in _going_on(account, cue, seen):
        yield going.taking(costs.LINGERING, done and not account.wrong and going.cost == account.cost)
    lawful = [option for option in options if turn.wanted in (None, option.play.result)]
    mended = account._replace(wrong=None) if turn.stage is Stage.SLIPPED else account
    for option in lawful[:MOST_PLAYS]:
        if ended or final or any(option is each for each in whole[:2]):
            ending = mended.taking(costs.UNSIGNALLED, not (ended or final))
            if worthwhile(ending.cost + option.cost):
                yield played(ending, option, seen).showing(
                    option.pieces, seen.as_turn_begins[turn.mover.opponent]
                )
    may_stand = not account.history.is_suspect  # or else we have lost track, unless it is mended
    if turn.stage is Stage.SLIPPED and account.wrong:
        if may_stand and (seen.played_on or seen.places.changed.any()):
            yield bad_plays.standing(account.taking(costs.UNSIGNALLED, not seen.played_on), seen)
    elif cue is not Cue.NONE or final:
        if turn.throw.known and not account.state.electronic and (turn.throw.gone or seen.played_on):
            yield _thrown_again(account, seen.t)
        owed = lenient if seen.thrown else exact
        if all(option.misfit(owed) > FITS for option in lawful):
            for slip in bad_plays.slipped(account, owed, seen, worthwhile):
                yield slip
                if may_stand and seen.played_on:
                    yield bad_plays.standing(slip, seen)


def wait(turn: Turn) -> float:
    return WAITS.get(turn.stage, inf)


def _cued(turn: Turn, seen: Seen) -> tuple[Turn, Cue]:
    """With what has become of its dice."""
    throw = turn.throw.after(seen.look)
    turn = turn._replace(throw=throw, in_gap=turn.in_gap or seen.gap)
    if seen.thrown:
        return turn, Cue.THROW
    if seen.played_on:
        return turn, Cue.PLAYED_ON
    if seen.lull.reaches(wait(turn)) and (seen.lull.hand or turn.stage is not Stage.FINISHING):
        return turn, Cue.PAUSE
    lifted = throw.gone and turn.stage is Stage.MOVING
    if lifted or seen.signal is Signal.DONE or turn.stage is Stage.FINISHING:
        covered = seen.lull.busy or (seen.lull.hand and turn.stage is Stage.FINISHING)
        return turn, Cue.SIGNAL_UNDER_HAND if covered else Cue.SIGNAL
    return turn, Cue.NONE


def _going_on(account: MatchAccount, cue: Cue, seen: Seen) -> Iterator[MatchAccount]:
    _, turn = in_hand(account)
    stage, step = GOING_ON.get((turn.stage, cue), (turn.stage, None))
    going = with_turn(account, turn._replace(stage=stage))
    if step not in (costs.LIFTED_FIRST, costs.PAUSED):
        yield going.taking(step) if step else going
        return
    untouched = picked(seen.places.costs, lawful_pieces(account)).sum() < FITS
    if step is costs.PAUSED:
        yield going.taking(step, not untouched)
    elif untouched:
        yield going.taking(step)
    if step is costs.LIFTED_FIRST and turn.throw.gone:  # or dice that were hard to see still lie there
        yield going.taking(costs.LINGERING).costing(turn.throw.belief())


def _needs_no_signal(account: MatchAccount, option: Option) -> bool:
    """The last play, the companion's, and a forced one: shared dice may lie until the opponent wants them."""
    position, turn = in_hand(account)
    forced = len(outcomes(position, option.dice, turn.mover, account.table.layout).plays) == 1
    return bool(option.play.result.win or turn.wanted or (forced and option.play.steps and turn.throw.dice))


def _thrown_again(account: MatchAccount, t: float) -> MatchAccount:
    state, (_, turn) = account.state, in_hand(account)
    void, lifted = account.table.void(turn.throw), with_turn(account, None)
    again = lifted.costing(-log(void)) if void > exp(-costs.REROLL.cost) else lifted.taking(costs.REROLL)
    if not state.opening:
        return again.then(t, *[e.Reroll(turn.mover)] * bool(state.dice))
    length = account.history.length
    while account.history.states[length].mover:  # nobody has won the opening roll after all
        length -= 1
    if not state.match.rules.variant.plays_opening_roll:
        return lifted.back_to(length)
    tie = int(np.where(DOUBLES, turn.rolls, inf).argmin())
    if len(turn.throw.dice) == 2 and turn.rolls[tie] < again.cost - account.cost:
        tied = lifted.back_to(length)
        return tied.then(t, tied.state.tying(ROLLS[tie][0])).costing(float(turn.rolls[tie]))
    return again.back_to(length)
