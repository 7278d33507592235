"""Backgammon for the follower: each observation takes an account through turns, cube, dice and board."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from math import inf

import numpy as np

from companion.game import events as e
from companion.game.backgammon.state import MatchState
from companion.game.state import Phase
from companion.referee.account import Account, Signal
from companion.referee.backgammon import bad_plays, costs, joining, slips, take_backs, turns
from companion.referee.backgammon import between_turns as between
from companion.referee.backgammon.board import EMPTY, INTRUDERS, PLACES, displaced, position_of
from companion.referee.backgammon.corrections import accepted, corrected
from companion.referee.backgammon.cube import cube_steps
from companion.referee.backgammon.observation import MEDDLED, Seen, observe
from companion.referee.backgammon.plays import FITS, with_roll
from companion.referee.backgammon.slips import BadPlay
from companion.referee.backgammon.table import (
    DICE_UNSEEN,
    MatchAccount,
    Stage,
    Table,
    Turn,
    lawful_pieces,
    with_turn,
)
from companion.referee.backgammon.throws import Throw
from companion.referee.follower import Model, Worthwhile
from companion.referee.history import History
from companion.referee.layout import LAYOUTS
from companion.referee.places import picked
from companion.rules.backgammon import BAR, OFF, ROLLS
from companion.rules.player import Player
from vision.evidence import Confirmed

MOST_IN_PLAY = 8  # checkers that a turn can displace, hits included
MOST_UNSEEN = 2  # turns between two looks
LOST_BOARD = 40.0  # nats of misfit, from which the board may lie another way
MOST_MISREAD = 6.0  # nats: vision learns nothing from a look that disagrees more


def begin(history: History[MatchState], like: MatchAccount | None) -> Iterator[MatchAccount]:
    """After a restart the board may lie in any way."""
    state, pieces = history.state, like.pieces if like else np.full(PLACES, EMPTY)
    whole = not any(isinstance(event, e.Edit) and not event.chosen for event in history.events)
    tables = [Table(layout, whole=whole) for layout in (LAYOUTS if state.playing else LAYOUTS[:1])]
    for table in [like.table] if like else tables:
        turn, lying = None, table.turn
        if state.mover and state.dice and state.position:
            turn = Turn(
                state.mover, Throw.of(state.dice), Stage.MOVING if state.electronic else Stage.OPEN_ENDED
            )
            index = ROLLS.index((max(state.dice), min(state.dice)))
            if lying and lying.throw.dice and not lying.throw.gone and lying.rolls[index] < FITS:
                turn = lying._replace(mover=state.mover, stage=Stage.MOVING)
        account = Account(history, table._replace(turn=turn), pieces, np.zeros(PLACES))
        yield account._replace(pieces=lawful_pieces(account)) if state.playing and state.position else account


def steps(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    account = _with_entered_roll(account.facing(seen), seen)
    for laid in _revisions(account, seen):
        for played in _turns(laid, seen, worthwhile, MOST_UNSEEN) if worthwhile(laid.cost) else ():
            for cubed in cube_steps(played, seen) if worthwhile(played.cost) else ():
                for thrown in _throws(cubed, seen) if worthwhile(cubed.cost) else ():
                    if worthwhile(thrown.cost):
                        for shown in _boards(thrown, seen, thrown.history is account.history):
                            yield _signalled(shown, seen)


def _signalled(account: MatchAccount, seen: Seen) -> MatchAccount:
    if seen.signal is Signal.END:
        return between.concluded(account, seen)
    unready = account.table.turn is not None or between.is_disturbed(account)
    return account.taking(costs.UNREADY, seen.signal is Signal.PLAYED_ON and unready)


def _with_entered_roll(account: MatchAccount, seen: Seen) -> MatchAccount:
    """A button gives an electronic roll, or ends a turn, in every account at once."""
    state, turn = account.state, account.table.turn
    if state.playing and state.position and state.mover and state.dice and not turn:
        # Real opening dice, whose winner has pressed a button, still lie there to be lifted.
        lying = state.opening and not state.electronic and seen.lying.throw.dice and not seen.lying.throw.gone
        rolled = with_turn(account, Turn(state.mover, seen.lying.throw if lying else Throw.of(state.dice)))
        return rolled if account.lost else rolled._replace(wrong=None)
    if turn and not (state.playing and state.position and state.mover in (None, turn.mover)):
        return with_turn(account._replace(wrong=None), None)
    return account


def _revisions(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The account as it is, with a slip mended, having lost track, or with the board turned round."""
    yield account
    if not (account.state.playing and account.state.position):
        return
    changed, misfit = seen.places.changed.any(), between.misfit(account, seen)
    if changed and not (account.wrong and account.table.turn):
        yield from take_backs.mended_late(account, seen)
    if misfit > FITS and not account.blameless and (changed or account.table.turn):
        yield joining.lost(account, seen)
    if seen.refound and misfit > LOST_BOARD:
        turned = account._replace(
            table=account.table._replace(layout=account.table.layout.turned), wrong=None
        )
        yield turned._replace(pieces=lawful_pieces(turned), paid=np.zeros(PLACES)).taking(costs.TURNED)


def _turns(account: MatchAccount, seen: Seen, worthwhile: Worthwhile, unseen: int) -> Iterator[MatchAccount]:
    """Everything up to the cube and the dice that lie there now. `unseen` more turns may have gone by."""
    state = account.state
    if not state.playing or not state.position:
        yield account
        yield from _no_game(account, seen)
    elif account.lost:
        yield from _while_lost(account, seen, worthwhile, unseen)
    elif account.table.turn:
        for outcome in turns.steps_of_turn(account, seen, worthwhile):
            if worthwhile(outcome.cost):
                yield outcome
                if outcome.state.playing and not outcome.table.turn:
                    yield from _unseen_turns(outcome, seen, worthwhile, unseen)
        if seen.places.changed.any() and between.misfit(account, seen) > LOST_BOARD:
            yield from between.set_up(account, seen)
    else:
        yield from _between_turns(account, seen, worthwhile)
        if not account.wrong or between.is_disturbed(account):
            yield from _unseen_turns(account._replace(wrong=None), seen, worthwhile, unseen)


def _no_game(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    state = account.state
    if state.playing:  # turns were ended by button while the camera was blind
        in_view = seen.look.sure and (seen.gap or seen.places.changed.any())
        board = position_of(
            between.handled(account, seen).pieces, state.mover or Player.WHITE, account.table.layout
        )
        if state.mover and state.phase is Phase.ROLL and in_view and between.is_game(board):
            yield account.then(seen.t, e.Edit(board.id, state.mover))
        return
    yield from between.set_up(account, seen)
    if seen.thrown and len(seen.lying.throw.dice) == 2:
        step = costs.JOINED if state.phase is Phase.SETUP or seen.gap else costs.LOST_TRACK
        yield from joining.joined(account.taking(step), seen)


def _while_lost(
    account: MatchAccount, seen: Seen, worthwhile: Worthwhile, unseen: int
) -> Iterator[MatchAccount]:
    """We wait for the next roll, for a new game, or for a board that the rules lead to after all."""
    yield account
    turn, table = account.table.turn, account.table
    if seen.thrown or seen.signal is Signal.PLAYED_ON:
        yield from joining.rejoined(between.still_lost(account, seen), seen)
    elif seen.places.changed.any() and table.unseen >= DICE_UNSEEN:  # no roll will show, but a play has begun
        for rejoined in joining.rejoined(account, seen):
            yield from _unseen_turns(rejoined, seen, worthwhile, min(unseen, 1))
    if seen.places.changed.any() and account.wrong and account.wrong.since < seen.t:
        found = with_turn(account._replace(wrong=None), turn and turn._replace(stage=Stage.OPEN_ENDED))
        yield from (each for each in _turns(found, seen, worthwhile, 0) if not each.table.turn)
    yield from between.set_up(account, seen)


def _between_turns(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    if between.is_disturbed(account):
        yield from between.cleared_away(account, seen)
        if seen.thrown or seen.signal is Signal.PLAYED_ON:
            if between.is_a_few(account):
                yield from between.played_from(account, seen)
            else:
                yield from joining.rejoined(account.taking(costs.LOST_TRACK), seen)
    else:
        yield account
    if between.misfit(account, seen) > FITS:
        yield from between.set_up(account, seen)
        if seen.places.changed.any() and not seen.thrown:
            yield from take_backs.taken_back(account, seen, worthwhile)


def _unseen_turns(
    account: MatchAccount, seen: Seen, worthwhile: Worthwhile, unseen: int
) -> Iterator[MatchAccount]:
    state, last = account.state, account.table.last
    assert state.position
    moved = between.misfit(account, seen) > FITS and (seen.places.changed.any() or seen.played_on)
    if state.mover and state.closed_out:
        if moved or seen.played_on and seen.signal is not Signal.END:
            skipped = account.then(seen.t, e.TurnEnded(state.mover, closed_out=True)).taking(costs.NO_ROLL)
            yield skipped
            if not skipped.state.closed_out:
                yield from _unseen_turns(skipped, seen, worthwhile, unseen)
        return
    blocked = seen.thrown and state.position.mover[BAR]
    again = seen.gap or (not last.known if last else not seen.lying.throw.dice)
    account = account.taking(costs.UNSEEN_AGAIN if again else costs.UNSEEN)
    if unseen and (moved or blocked) and not seen.options.electronic_dice and worthwhile(account.cost):
        for begun in turns.begun(account, Throw(), seen, strict=unseen == 1):
            if worthwhile(begun.cost):
                yield from _turns(begun, seen, worthwhile, unseen - 1)


def _throws(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    if not seen.thrown:
        yield account
        return
    throw, state = seen.lying.throw, account.state
    followed = state.playing and state.position and not between.is_disturbed(account)
    if followed and account.table.turn:
        yield turns.pushed(account, throw)
    elif followed:
        yield from turns.begun(account, throw, seen)
    no_roll = account.costing(throw.belief(account.table.strictness))
    lone = account.table.turn is not None and len(account.table.turn.throw.dice) == 1
    no_roll = no_roll.taking(costs.LONE_DIE, lone and throw.kept > 0)  # its other die is still out of sight
    idle = not state.playing or account.blameless
    yield min(no_roll, account.taking(costs.TOSSED), key=lambda each: each.cost) if idle else no_roll


def _boards(account: MatchAccount, seen: Seen, unchanged: bool) -> Iterator[MatchAccount]:
    """Charge the account for the checkers. It is `unchanged` if this look added nothing to its record."""
    state, turn, wrong, places = account.state, account.table.turn, account.wrong, seen.places
    if not state.playing or not state.position:
        account = between.handled(account, seen)
        yield account.taking(costs.UNSETTLED, between.is_start(account.pieces) or state.playing)
        return
    lawful = lawful_pieces(account)
    if account.lost:
        account = between.still_lost(account, seen)
        yield account.taking(costs.UNSETTLED, between.is_start(account.pieces))
    elif wrong and isinstance(wrong.fault, BadPlay):
        yield from bad_plays.being_mended(account, seen)
    elif turn:
        # A turn that is only guessed at is no excuse for the opponent's checkers.
        tried = seen.during_turn if turn.throw.known else seen.as_turn_begins
        table = (
            tried[turn.mover] if _may_be_a_play(account, turn, seen) else np.minimum(places.costs, MEDDLED)
        )
        yield with_roll(account, seen.t).showing(lawful, table)
    else:
        disturbed = between.is_disturbed(account)
        in_order = (account._replace(wrong=None) if disturbed else account).showing(lawful, places.costs)
        yield in_order
        if disturbed or (unchanged and not wrong and in_order.cost > account.cost + FITS):
            yield from between.disturbed(account, seen)


def _may_be_a_play(account: MatchAccount, turn: Turn, seen: Seen) -> bool:
    """Where dice are seen as a rule, checkers that go back or vanish without any are being set up."""
    read, layout, position = seen.places.read, account.table.layout, account.state.position_of(turn.mover)
    assert position
    if displaced(read, lawful_pieces(account)) > MOST_IN_PLAY:
        return False
    if turn.throw.known or account.table.unseen >= DICE_UNSEEN:
        return True
    board = position_of(read, turn.mover, layout)
    in_hand = 0 if board.all_home else board.mover[OFF] - position.mover[OFF]
    return board.pips[0] <= position.pips[0] and in_hand <= 1


def wait(account: MatchAccount, seen: Seen) -> float:
    return turns.wait(account.table.turn) if account.table.turn and not account.lost else inf


def key(account: MatchAccount) -> Hashable:
    """Without the score: nothing later could tell two results apart, so a close one is a doubt at once."""
    state, table, wrong, turn = account.state, account.table, account.wrong, account.table.turn
    return (
        replace(state.match, white=0, black=0),
        state.stage,
        state.mover,
        state.position,
        table.layout,
        turn and (turn.mover, turn.throw.number, turn.throw.told, turn.stage),
        wrong and (wrong.fault, wrong.blame),
    )


def confirmed(account: MatchAccount, seen: Seen) -> Confirmed | None:
    between_turns = account.state.playing and account.state.position and not account.table.turn
    if not between_turns or picked(seen.places.costs, account.pieces).max() > MOST_MISREAD:
        return None
    *points, light, dark = (account.pieces[:INTRUDERS] - EMPTY).tolist()
    return Confirmed(seen.look, (*points, light, -dark))


BACKGAMMON = Model(observe, begin, steps, wait, key, accepted, corrected, slips.worded, confirmed)
