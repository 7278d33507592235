"""Backgammon for the follower: each observation takes an account through turns, cube, dice and board."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from companion.referee import events as e
from companion.referee.account import Account, Signal
from companion.referee.backgammon import between_turns as between
from companion.referee.backgammon import costs, slips, take_backs, turns
from companion.referee.backgammon.board import EMPTY, displaced, on_board, position_of
from companion.referee.backgammon.cube import cube_steps
from companion.referee.backgammon.observation import Seen, observe
from companion.referee.backgammon.slips import BadPlay
from companion.referee.backgammon.state import MatchState
from companion.referee.backgammon.table import MatchAccount, Table, Turn, lawful_pieces, with_turn
from companion.referee.backgammon.throws import Throw
from companion.referee.backgammon.turns import FITS
from companion.referee.follower import Model, Worthwhile
from companion.referee.history import History
from companion.referee.layout import LAYOUTS
from companion.referee.places import picked
from companion.referee.view import Phase
from companion.rules.backgammon import BAR, ROLLS
from companion.rules.player import Player
from vision.evidence import Confirmed, Die

MOST_IN_PLAY = 8  # checkers that a turn can displace, hits included
MOST_UNSEEN = 2  # turns between two looks
LOST_BOARD = 40.0  # nats of misfit, from which the board may lie another way
MOST_MISREAD = 6.0  # nats: vision learns nothing from a look that disagrees more


def begin(history: History[MatchState], like: MatchAccount | None) -> Iterator[MatchAccount]:
    """After a restart the board may lie in any way."""
    state, nothing = history.state, np.full(26, EMPTY)
    for table in (
        [like.table] if like else [Table(layout) for layout in LAYOUTS if state.playing] or [Table()]
    ):
        turn = None
        if state.mover and state.dice and state.position:
            index = ROLLS.index((max(state.dice), min(state.dice)))
            lying = table.turn and table.turn.throw.dice and table.turn.rolls[index] < FITS
            known = Turn(state.mover, Throw.of(state.dice), ended=not state.electronic, waived=costs.HELD)
            turn = table.turn._replace(mover=state.mover) if table.turn and lying else known
        account = Account(history, table._replace(turn=turn), like.pieces if like else nothing, np.zeros(26))
        yield account._replace(pieces=lawful_pieces(account)) if state.playing and state.position else account


def steps(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    account = turns.noticed(_with_entered_roll(account.facing(seen.places)), seen)
    for laid in _revisions(account, seen):
        for played in _turns(laid, seen, worthwhile, MOST_UNSEEN):
            for cubed in cube_steps(played, seen) if worthwhile(played.cost) else ():
                for thrown in _throws(cubed, seen) if worthwhile(cubed.cost) else ():
                    if worthwhile(thrown.cost):
                        for shown in _boards(thrown, seen, thrown.history is account.history):
                            yield between.concluded(shown, seen) if seen.signal is Signal.END else shown


def _with_entered_roll(account: MatchAccount) -> MatchAccount:
    """A button gives an electronic roll, or ends a turn, in every account at once."""
    state, turn = account.state, account.table.turn
    if state.playing and state.position and state.mover and state.dice and not turn:
        return with_turn(account._replace(wrong=None), Turn(state.mover, Throw.of(state.dice)))
    if turn and not (state.playing and state.position and state.mover in (None, turn.mover)):
        return with_turn(account._replace(wrong=None), None)
    return account


def _revisions(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The account as it is, with a slip mended, with the thread lost, or with the board turned round."""
    yield account
    followed = account.state.playing and account.state.position
    if followed and seen.places.changed.any() and not (account.wrong and account.table.turn):
        yield from take_backs.mended_late(account, seen)
    rolled_for_them = account.state.dice and account.state.electronic
    if seen.blind and followed and not rolled_for_them and between.misfit(account, seen) > FITS:
        yield from between.disturbed(_before_the_roll(account), seen)
    if seen.look.refound and followed and between.misfit(account, seen) > LOST_BOARD:
        half_turn = account.table.layout.turned
        turned = account._replace(table=account.table._replace(layout=half_turn), wrong=None)
        yield turned._replace(pieces=lawful_pieces(turned), paid=np.zeros(26)).costing(costs.TURNED)


def _before_the_roll(account: MatchAccount) -> MatchAccount:
    while account.state.dice:
        account = account.back_to(account.history.length - 1)
    return with_turn(account, None)


def _turns(account: MatchAccount, seen: Seen, worthwhile: Worthwhile, unseen: int) -> Iterator[MatchAccount]:
    """Everything up to the cube and the dice that lie there now. `unseen` more turns may have gone by."""
    state = account.state
    if not state.playing or not state.position:
        yield account
        yield from _no_game(account, seen)
    elif account.table.turn:
        for outcome in turns.outcomes_of_turn(account, seen, worthwhile):
            if outcome.table.turn or not outcome.state.playing:
                yield outcome
            elif worthwhile(outcome.cost):
                yield outcome
                hasty = outcome.costing(costs.HASTY * (not seen.blind and not outcome.state.closed_out))
                yield from _unseen_turns(hasty, seen, worthwhile, unseen)
        if seen.places.changed.any() and between.misfit(account, seen) > LOST_BOARD:
            yield from between.set_up(account, seen)
    else:
        yield from _between_turns(account, seen, worthwhile)
        if not account.wrong or between.is_disturbed(account):
            yield from _unseen_turns(account._replace(wrong=None), seen, worthwhile, unseen)


def _no_game(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    state = account.state
    if state.playing:  # turns were ended by button while the camera was blind
        in_view = seen.look.sure and (seen.blind or seen.places.changed.any())
        board = position_of(
            between.handled(account, seen).pieces, state.mover or Player.WHITE, account.table.layout
        )
        if state.mover and state.phase is Phase.ROLL and in_view and between.is_game(board):
            yield account.then(seen.t, e.Edit(board.id, state.mover))
        return
    yield from between.set_up(account, seen)
    if seen.thrown and len(seen.floor.throw.dice) == 2 and (joined := between.joined(account, seen)):
        joined = joined.costing(costs.RESTARTED * (state.phase is Phase.OVER))
        yield joined
        yield between.other_mover(joined, seen.t)


def _between_turns(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    state, disturbed = account.state, between.is_disturbed(account)
    if disturbed:
        yield from between.cleared_away(account, seen)
        if seen.thrown or seen.signal is Signal.PLAYED_ON:
            for edited in between.rebuilt(account, seen):
                yield edited
                if edited.state.edited and edited.state.mover:
                    yield between.other_mover(edited, seen.t)
    else:
        yield account
        if state.edited and state.mover and seen.thrown and not state.closed_out:
            yield between.other_mover(account, seen.t)
    if between.misfit(account, seen) > FITS:
        yield from between.set_up(account, seen)
        if seen.places.changed.any() and not seen.thrown:
            yield from take_backs.taken_back(account, seen, worthwhile)


def _unseen_turns(
    account: MatchAccount, seen: Seen, worthwhile: Worthwhile, unseen: int
) -> Iterator[MatchAccount]:
    state = account.state
    assert state.position
    moved = between.misfit(account, seen) > FITS and (seen.places.changed.any() or seen.played_on)
    if state.mover and state.closed_out:
        if moved or seen.played_on and seen.signal is not Signal.END:
            skipped = account.then(seen.t, e.TurnEnded(state.mover, closed_out=True)).costing(costs.NO_ROLL)
            yield skipped
            if not skipped.state.closed_out:
                yield from _unseen_turns(skipped, seen, worthwhile, unseen)
        return
    blocked = seen.thrown and state.position.mover[BAR]
    habitual = seen.blind or (account.table.last is not None and not account.table.last[0].dice)
    account = account.costing(costs.UNSEEN_AGAIN if habitual else costs.UNSEEN)
    if unseen and (moved or blocked) and not seen.options.electronic_dice and worthwhile(account.cost):
        for begun in turns.begun(account, Throw(), seen, strict=unseen == 1):
            if worthwhile(begun.cost):
                yield from _turns(begun, seen, worthwhile, unseen - 1)


def _throws(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    if not seen.thrown:
        yield account
        return
    throw, state = seen.floor.throw, account.state
    cleared = not state.playing or (account.blameless and not account.unseen)
    if account.table.turn:
        yield turns.pushed(account, throw)
    elif state.playing and state.position and not between.is_disturbed(account):
        yield from turns.begun(account, throw, seen)
    yield account.costing(min(throw.belief, costs.TOSSED * len(throw.dice)) if cleared else throw.belief)


def _boards(account: MatchAccount, seen: Seen, unchanged: bool) -> Iterator[MatchAccount]:
    """Charge the account for the checkers. It is `unchanged` if this look added nothing to its record."""
    state, turn, wrong, places = account.state, account.table.turn, account.wrong, seen.places
    if not state.playing or not state.position:
        account = between.handled(account, seen)
        yield account.costing(costs.UNSETTLED * (between.is_start(account.pieces) or state.playing))
        return
    lawful = lawful_pieces(account)
    if wrong and isinstance(wrong.fault, BadPlay):
        yield account.showing(account.pieces, places.costs)
        later = between.handled(account, seen)
        if (later.pieces != account.pieces).any():
            if not turns.is_lawful(later, wrong.fault.dice):
                lost = max(min(on_board(account.pieces), on_board(lawful)) - on_board(later.pieces), 0)
                yield turns.misplayed(later, wrong.fault.dice, seen).costing(costs.LOST * lost)
            yield account._replace(wrong=None).showing(lawful, places.costs)
    elif turn:
        # A turn that is only guessed at is no excuse for the opponent's checkers.
        tried = seen.as_turn_begins if turn.throw == Throw() else seen.during_turn
        a_play = displaced(places.read, lawful) <= MOST_IN_PLAY
        table = tried[turn.mover] if a_play else np.minimum(places.costs, costs.MEDDLED)
        yield turns.with_roll(account, seen.t).showing(lawful, table)
    else:
        disturbed = between.is_disturbed(account)
        in_order = (account._replace(wrong=None) if disturbed else account).showing(lawful, places.costs)
        yield in_order
        if disturbed or (unchanged and not wrong and in_order.cost > account.cost + FITS):
            yield from between.disturbed(account, seen)


def key(account: MatchAccount) -> Hashable:
    """Without the score: nothing later could tell two results apart, so a close one is a doubt at once."""
    state, table, wrong = account.state, account.table, account.wrong
    turn = table.turn and (table.turn.mover, table.turn.throw.number, table.turn.throw.told)
    return (
        replace(state.match, white=0, black=0),
        state.stage,
        state.mover,
        state.position,
        table.layout,
        turn,
        wrong and wrong.fault,
    )


def accepted(account: MatchAccount, seen: Seen) -> MatchAccount | None:
    state, wrong = account.state, account.wrong
    if wrong and isinstance(wrong.fault, BadPlay):
        return turns.standing(account, seen.t)
    if state.phase is Phase.SETUP:
        return between.joined(account, seen)
    if state.phase not in (Phase.OPENING, Phase.ROLL, Phase.MOVE):
        return None
    mover, laid = state.mover or Player.WHITE, between.handled(account, seen)
    board = position_of(laid.pieces, mover, account.table.layout)
    if board == state.position or not between.is_game(board):
        return account.left_standing(seen.t) if wrong else None
    if between.is_start(laid.pieces):
        return next(between.set_up(laid, seen), None)
    turn = account.table.turn
    if turn and turn.throw != Throw() and state.position and board.mover != state.position.mover:
        ended = turns.noticed(account, seen.again(seen.t, seen.options, Signal.DONE))
        outcomes = turns.outcomes_of_turn(ended, seen, lambda cost: True)
        whole = [each for each in outcomes if each.wrong or each.state.last is not state.last]
        best = min(
            (next(_boards(each, seen, False)) for each in whole), key=lambda each: each.cost, default=None
        )
        return turns.standing(best, seen.t) if best and best.wrong else best
    edited = laid._replace(wrong=None, table=account.table._replace(turn=None))
    if state.dice and state.electronic:  # the same roll is given again, so an edit can't win a new one
        roll = next(event for event in reversed(account.history.events) if isinstance(event, e.Roll))
        return _with_entered_roll(_before_the_roll(edited).then(seen.t, e.Edit(board.id, mover), roll))
    return edited.then(seen.t, e.Edit(board.id, mover))


def confirmed(account: MatchAccount, seen: Seen) -> Confirmed | None:
    state, table = account.state, account.table
    if (
        not (state.playing and state.position)
        or table.turn
        or picked(seen.places.costs, account.pieces).max() > MOST_MISREAD
    ):
        return None
    *points, light, dark = (account.pieces - EMPTY).tolist()
    dice: tuple[tuple[Die, int], ...] = ()
    if table.last and len(table.last[0].dice) == 2:
        throw, (one, other) = table.last
        faces = max(
            (one, other),
            (other, one),
            key=lambda pair: throw.faces[0, pair[0] - 1] * throw.faces[1, pair[1] - 1],
        )
        dice = tuple(zip(throw.dice, faces, strict=True))
    return Confirmed(seen.look, (*points, light, -dark), dice)


BACKGAMMON = Model(observe, begin, steps, key, accepted, slips.worded, confirmed)
