"""The steps of a turn: its dice are thrown, checkers are tried, and a signal ends it in a play or a slip."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf, log
from typing import NamedTuple

import numpy as np

from companion.language import N_
from companion.referee import events as e
from companion.referee.account import Signal, WrongBoard
from companion.referee.backgammon import costs, slips
from companion.referee.backgammon.board import (
    accounted_for,
    as_seen,
    displaced,
    outcomes,
    position_of,
)
from companion.referee.backgammon.cube import taken_by_rolling
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.slips import BadPlay
from companion.referee.backgammon.table import MatchAccount, Turn, lawful_pieces, with_turn
from companion.referee.backgammon.throws import Throw, clear_roll
from companion.referee.follower import Worthwhile
from companion.referee.places import Pieces, picked
from companion.referee.text import Text
from companion.rules.backgammon import ROLLS, Dice, Play, Position
from companion.rules.player import Player
from vision.evidence import Floats

MOST_PLAYS = 6  # followed from one account
NEARLY = 5.0  # nats behind its best play, within which an account's others are followed
FITS = 2.0  # nats: a board that costs less than this is the one that is there
NEAR_MISS = 2  # checkers away from a legal play
DOUBLES = np.array([high == low for high, low in ROLLS])


class Option(NamedTuple):
    cost: float  # of its dice and its board
    dice_cost: float
    dice: Dice
    play: Play
    pieces: Pieces


def begun(account: MatchAccount, throw: Throw, seen: Seen, strict: bool = True) -> Iterator[MatchAccount]:
    """The turn of this throw. Whose the opening one is shows only as checkers move.

    If `strict`, it is the last turn that the look shows, so the opponent's checkers are as they were.
    """
    account = taken_by_rolling(account, seen)
    state = account.state
    lone = costs.LONE_DIE / (1 + seen.look.covered) * (len(throw.dice) == 1)
    for mover in [state.mover] if state.mover else Player:
        table, habit = account.table.thrown_by(mover, throw) if state.mover else (account.table, 0.0)
        rolled = account._replace(table=table._replace(turn=Turn(mover, throw)))
        rolled = rolled.costing(habit + lone + costs.SAME_SPOT * throw.kept)
        yield rolled.showing(lawful_pieces(account), seen.as_turn_begins[mover]) if strict else rolled


def pushed(account: MatchAccount, throw: Throw) -> MatchAccount:
    """The throw is this turn's dice again: moved aside, or seen at last."""
    turn = account.table.turn
    assert turn
    cost = 0.0 if len(turn.throw.dice) <= throw.kept else costs.NUDGED if throw.kept else costs.PUSHED
    # A die that has not moved is in both throws, and must count once.
    earlier = turn.rolls / (1 + throw.kept)
    unlike = min(float((earlier + throw.rolls).min()), costs.OTHER_DICE)
    again = Turn(turn.mover, throw, earlier if unlike < costs.OTHER_DICE else None, wanted=turn.wanted)
    return with_turn(account, again).costing(cost + unlike)


def noticed(account: MatchAccount, seen: Seen) -> MatchAccount:
    """With what has become of the turn's dice, and with any signal."""
    turn, latest = account.table.turn, seen.floor.throw
    if turn and turn.throw.dice and turn.throw.number == latest.number:
        turn = turn._replace(
            throw=replace(latest, told=turn.throw.told),
            ended=latest.gone or (turn.ended and not turn.throw.gone),
        )
    if turn and seen.signal is Signal.DONE:
        turn = turn._replace(ended=True)
    return with_turn(account, turn) if turn else account


def with_roll(account: MatchAccount, t: float, dice: Dice | None = None) -> MatchAccount:
    """With its roll in the record, once that is clear. A second roll corrects the first."""
    state, turn = account.state, account.table.turn
    assert turn
    dice = dice or (clear_roll(turn.rolls) if turn.throw.cocked < 0.5 else None)
    if not dice or sorted(state.dice or ()) == sorted(dice) or (state.opening and dice[0] == dice[1]):
        return account
    return account.then(t, e.Roll(turn.mover, dice, opening=state.opening))


def outcomes_of_turn(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    """The turn goes on, or has ended: in a play, a re-roll or a slip."""
    turn, places = account.table.turn, seen.places
    assert turn
    slipped = account.wrong is not None and isinstance(account.wrong.fault, BadPlay)
    signalled = turn.ended or seen.played_on or slipped
    if not signalled and not places.changed.any():
        yield account
        return
    # The opponent may be moving already.
    lenient = account.owed(seen.as_turn_begins[turn.mover.opponent])
    exact = account.owed(places.costs)
    options = _options(account, lenient, NEARLY if signalled else FITS, worthwhile)
    complete = [option for option in options if option.dice_cost + picked(exact, option.pieces).sum() < FITS]
    final = any(_needs_no_signal(account, option) for option in complete)
    lawful = [option for option in options if turn.wanted in (None, option.play.result)]
    owed, over = lenient if seen.thrown else exact, signalled or final
    unlawful = all(option.dice_cost + picked(owed, option.pieces).sum() > FITS for option in lawful)
    if slipped:
        yield account.costing(costs.LINGERING * seen.handed_over)
    else:
        moved = bool((places.read != lawful_pieces(account)).any())
        yield _going_on(account, seen, lingering=bool(complete) and over, amiss=unlawful and moved)
    early = 0.0 if over or not (turn.throw.dice or any(turn.throw.told)) else costs.UNSIGNALLED
    for option in lawful[:MOST_PLAYS]:
        if (not early or any(option is each for each in complete[:2])) and worthwhile(
            account.cost + option.cost + early
        ):
            played = _played(account._replace(wrong=None), option, seen.t).costing(early)
            yield played.showing(option.pieces, seen.as_turn_begins[turn.mover.opponent])
    if slipped:
        yield from _left_standing(account, seen)
    elif over:
        if turn.throw.dice and (turn.throw.gone or seen.played_on):
            yield _thrown_again(account, seen.t)
        if unlawful:
            for slip in _slipped(account, owed, seen, worthwhile):
                yield slip
                if seen.played_on:
                    yield from _left_standing(slip, seen)


def _position(account: MatchAccount) -> tuple[Position, Turn]:
    turn = account.table.turn
    assert turn
    position = account.state.position_of(turn.mover)
    assert position
    return position, turn


def _needs_no_signal(account: MatchAccount, option: Option) -> bool:
    """The last play, the companion's, and a forced one: shared dice may lie until the opponent wants them."""
    position, turn = _position(account)
    forced = len(outcomes(position, option.dice, turn.mover, account.table.layout).plays) == 1
    return bool(option.play.result.win or turn.wanted or (forced and option.play.steps and turn.throw.dice))


def _options(account: MatchAccount, owed: Floats, reach: float, worthwhile: Worthwhile) -> list[Option]:
    """The legal turns that fit best, best first. Rolls are tried for as long as they could be among them."""
    position, turn = _position(account)
    rolls = np.where(DOUBLES & account.state.opening, inf, turn.rolls)
    options: list[Option] = []
    best = inf if reach > FITS else 0.0
    for index in np.argsort(rolls).tolist():
        dice_cost = float(rolls[index])
        if dice_cost >= best + reach or not worthwhile(account.cost + dice_cost):
            break
        plays, pieces = outcomes(position, ROLLS[index], turn.mover, account.table.layout)
        totals = picked(owed, pieces).sum(axis=1) + dice_cost
        best = min(best, float(totals.min()))
        for n in np.flatnonzero(totals < best + reach).tolist():
            options.append(Option(float(totals[n]), dice_cost, ROLLS[index], plays[n], pieces[n]))
    return sorted(
        (option for option in options if option.cost < best + reach), key=lambda option: option.cost
    )


def _going_on(account: MatchAccount, seen: Seen, lingering: bool, amiss: bool) -> MatchAccount:
    """The board is `amiss` if it would be a slip, were the turn over."""
    _, turn = _position(account)
    due = 0.0
    if turn.ended:
        overlooked = turn.throw.belief + costs.OVERLOOKED if turn.throw.gone else inf
        due = min(costs.LINGERING if seen.hand_at_work else costs.HELD, overlooked)
    if seen.handed_over:
        due = max(due, costs.LINGERING)
    # Once the play is whole, to go on is to take it back, and what was paid before does not cover that.
    cost = max(due, costs.LINGERING) if lingering and not seen.thrown else max(due - turn.waived, 0)
    pledged = turn.pledged + max(due - max(turn.waived, costs.LINGERING), 0) if amiss else 0.0
    return with_turn(account, turn._replace(waived=max(due, turn.waived), pledged=pledged)).costing(cost)


def _played(account: MatchAccount, option: Option, t: float, stood: bool = False) -> MatchAccount:
    _, turn = _position(account)
    account = with_roll(account, t, option.dice)
    dice = account.state.dice or option.dice
    events = account.state.making(turn.mover, dice, option.play, stood)
    if option.dice_cost > costs.SLIP_OF_THE_EYE:
        roll, looked = ("{}-{}".format(*each) for each in (dice, ROLLS[int(turn.rolls.argmin())]))
        message = N_("The dice looked like {looked}, but the play fits {roll}, so I recorded that.")
        events.insert(1, e.Doubt(Text.of(message, looked=looked, roll=roll), t))
    cocked = min(-log(max(1 - turn.throw.cocked, 1e-9)), costs.PLAYED_COCKED)
    table = account.table._replace(turn=None, last=(turn.throw, dice))
    return account.then(t, *events)._replace(table=table).costing(option.dice_cost + cocked)


def _thrown_again(account: MatchAccount, t: float) -> MatchAccount:
    state, (_, turn) = account.state, _position(account)
    cost = -log(min(turn.throw.cocked + np.exp(-costs.REROLL), 1))
    if not state.opening:
        return with_turn(account, None).then(t, *[e.Reroll(turn.mover)] * bool(state.dice)).costing(cost)
    while account.state.mover:  # nobody has won the opening roll after all
        account = account.back_to(account.history.length - 1)
    tie = int(np.where(DOUBLES, turn.rolls, inf).argmin())
    if len(turn.throw.dice) == 2 and turn.rolls[tie] < cost:
        account, cost = account.then(t, account.state.tying(ROLLS[tie][0])), float(turn.rolls[tie])
    return with_turn(account, None).costing(cost)


def _slipped(
    account: MatchAccount, owed: Floats, seen: Seen, worthwhile: Worthwhile
) -> Iterator[MatchAccount]:
    """The board as it is seen, as a wrong try at each of the nearest legal plays."""
    (_, turn), before = _position(account), lawful_pieces(account)
    # A turn in hand pays little for a point that flickers, and would otherwise outlast every slip.
    redeemed = turn._replace(waived=turn.waived - turn.pledged, pledged=0.0)
    account = with_turn(account, redeemed).costing(-turn.pledged)
    for option in _options(account, np.minimum(owed, costs.MISPLAYED), FITS + 0.1, worthwhile)[:2]:
        pieces = as_seen(option.pieces, owed, seen.places)
        pieces, unaccounted = accounted_for(pieces, option.pieces, before, owed)
        wrong = pieces != option.pieces
        unasked = turn.wanted not in (None, option.play.result)
        # Out of sight, any number of turns may have gone by.
        unproven = seen.blind and (turn.throw == Throw() or displaced(pieces, option.pieces) > NEAR_MISS)
        # Dice that are lifted with nothing moved are only thrown again.
        if (wrong.any() or unasked) and (pieces != before).any() and not unproven:
            price = max(min(costs.MISPLAYED * wrong.sum() + unaccounted, costs.WILDEST), unaccounted)
            # What was paid during the turn for meddling with those places is part of the slip.
            meddled = (account.paid[wrong & (pieces != before)] - costs.IN_PLAY).clip(0).sum()
            cost = option.dice_cost + costs.SLIP * wrong.any() + price - min(meddled, price / 2)
            slip = with_roll(account, seen.t, option.dice).costing(float(cost))
            yield misplayed(slip.showing(pieces, seen.as_turn_begins[turn.mover.opponent]), option.dice, seen)


def is_lawful(account: MatchAccount, dice: Dice) -> bool:
    """Whether its pieces show a play of these dice, and the one that was asked for."""
    position, turn = _position(account)
    plays, pieces = outcomes(position, dice, turn.mover, account.table.layout)
    fits = np.flatnonzero((pieces == account.pieces).all(axis=1))
    return any(turn.wanted in (None, plays[n].result) for n in fits)


def misplayed(account: MatchAccount, dice: Dice, seen: Seen) -> MatchAccount:
    """With its pieces as a wrong play of these dice."""
    (position, turn), layout = _position(account), account.table.layout
    board = position_of(account.pieces, turn.mover, layout)
    mixed = [] if seen.look.mixed is None else np.flatnonzero(seen.look.mixed).tolist()
    points = tuple(layout.point(turn.mover, place) for place in mixed)
    fault = BadPlay(turn.mover, position, dice, board, turn.wanted, points)
    # One place alone is as often miscounted as wrong, and the next look may show which.
    miscount = board.opponent[0] > position.opponent[0] or (
        board.mover[0] > position.mover[0] and not board.all_home
    )
    wait = 0.5 * bool(miscount and not mixed or turn.wanted)
    return account._replace(wrong=WrongBoard((account.state.number, position), fault, seen.t, wait))


def _left_standing(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    if seen.played_on or seen.places.changed.any():
        yield standing(account.costing(costs.UNSIGNALLED * (not seen.played_on)), seen.t)


def standing(account: MatchAccount, t: float) -> MatchAccount:
    """Go on from a wrong board: as a play where the mover made one, and else as an edit."""
    assert account.wrong
    fault: BadPlay = account.wrong.fault
    finding = slips.named(fault)
    if finding.reason in (slips.BOARD_CHANGED, slips.OUT_OF_TURN):
        return with_turn(account, None).left_standing(t, e.Edit(fault.board.id, fault.mover))
    option = Option(0, 0, fault.dice, slips.as_played(fault.position, fault.board), account.pieces)
    return _played(account, option, t, stood=finding.reason != slips.NOT_COMPANIONS_MOVE).left_standing(t)
