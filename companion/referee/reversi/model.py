"""Reversi for the follower: setting up, how the board is turned, and the steps of a game."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from companion.referee import events as e
from companion.referee.account import Account
from companion.referee.follower import Model, Worthwhile
from companion.referee.history import History
from companion.referee.places import picked
from companion.referee.reversi import costs, moves, slips
from companion.referee.reversi.board import occupied, patched, pieces_of
from companion.referee.reversi.lines import MOST_MOVES, Reading
from companion.referee.reversi.observation import Seen, observe
from companion.referee.reversi.state import GAME, ReversiState, start_position
from companion.referee.reversi.table import GameAccount, Table, reading_of
from companion.referee.view import Phase
from companion.rules.reversi import SIZES, Position
from vision.evidence import EMPTY, Confirmed

MOST_MISREAD = 6.0  # nats: vision learns nothing from a look that disagrees more


def begin(history: History[ReversiState], like: GameAccount | None) -> Iterator[GameAccount]:
    turns = like.table.turns if like else 0
    pieces = pieces_of(history.state.position, turns)
    yield Account(history, Table(turns), pieces, np.zeros(len(pieces)))


def steps(account: GameAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[GameAccount]:
    if len(account.pieces) != len(seen.places.read):
        account = account._replace(pieces=seen.places.read, paid=np.zeros(len(seen.places.read)), wrong=None)
    account = account.facing(seen.places)
    state = account.state
    if state.phase is Phase.SETUP or state.position.size != seen.size:
        yield from _first_sight(account, seen) or [account]
        return
    yield from _steps_as_it_lies(account, seen, worthwhile)
    reading = reading_of(account, seen)
    if reading.wrong(state.position):
        cleared = not state.playing or account.blameless
        fewer = occupied(reading.discs).bit_count() < occupied(state.position).bit_count()
        if fewer and worthwhile(account.cost + costs.NEW_GAME * (not cleared)):
            yield from _new_games(account.costing(costs.NEW_GAME * (not cleared)), seen)
    if worthwhile(account.cost + costs.TURNED) and _is_lost(reading, account, seen):
        for turns in _other_ways(state.position, account.table.turns):
            table = account.table._replace(turns=turns, askew=0)
            turned = account._replace(table=table, pieces=seen.places.read, paid=np.zeros(len(account.paid)))
            yield from _steps_as_it_lies(turned.costing(costs.TURNED), seen, worthwhile)


def _other_ways(position: Position, turns: int) -> list[int]:
    """In which the board may lie. Two that look alike, as at the start, could never be told apart."""
    ways = {pieces_of(position, way).tobytes(): way for way in (3, 2, 1, 0, turns)}
    return [way for way in ways.values() if way != turns]


def _steps_as_it_lies(account: GameAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[GameAccount]:
    yield from moves.onward(account, seen, worthwhile)
    if account.wrong and account.state.playing:
        yield from moves.played_past(account, seen, worthwhile)
    if seen.places.changed.any():
        yield from moves.taken_back(account, seen, worthwhile)
        if account.state.edited and account.state.playing:
            yield from moves.onward(
                moves.other_mover(account._replace(wrong=None), seen.t), seen, worthwhile, moving=True
            )


def _is_lost(reading: Reading, account: GameAccount, seen: Seen) -> bool:
    """Whether the board may have been turned, or the camera moved."""
    most = 0 if seen.look.refound else 3
    changed = seen.places.changed.sum() > most
    return bool(changed) and all(
        line.wrong.bit_count() > most for line in reading.lines(account.state.position)
    )


def _start(seen: Seen) -> tuple[e.Start, Position]:
    options = replace(seen.options, size=seen.size)
    return e.Start(GAME, options), start_position(options)


def _new_games(account: GameAccount, seen: Seen) -> Iterator[GameAccount]:
    """The start position, on either diagonal, and perhaps with the first moves made."""
    if (
        seen.size not in SIZES
        or (seen.places.read != EMPTY).sum() > 4 + sum(seen.options.corners) + MOST_MOVES
    ):
        return
    start, position = _start(seen)
    for turns in range(4 if any(seen.options.corners) else 2):
        laid = account._replace(table=Table(turns), wrong=None)
        if any(not line.wrong or line.unfinished for line in reading_of(laid, seen).lines(position)):
            yield from moves.onward(laid.then(seen.t, start), seen, lambda cost: True)
            return


def _first_sight(account: GameAccount, seen: Seen) -> list[GameAccount]:
    """With no game of this size behind it, a board is set up, or shows a game to be joined."""
    if seen.places.hidden.any():
        return []
    joined = _joined(account, seen) if seen.look.sure and (seen.places.read != EMPTY).sum() > 5 else None
    return list(_new_games(account, seen)) or ([joined] if joined else [])


def as_seen(account: GameAccount, seen: Seen) -> Position:
    """A board with no game behind it, whose turn is guessed from the number of discs."""
    _, start = _start(seen)
    board = patched(start, reading_of(account, seen).discs, -1)
    return board.with_turn(start.turn.opponent) if board.empties % 2 else board


def _joined(account: GameAccount, seen: Seen) -> GameAccount | None:
    if seen.size not in SIZES:
        return None
    (start, position), board = _start(seen), as_seen(account, seen)
    if occupied(position) & ~occupied(board) or board.is_over:
        return None
    account = account.then(seen.t, start)
    return account.then(seen.t, *account.state.editing(board)).excused(
        pieces_of(board, account.table.turns), seen.places.costs
    )


def key(account: GameAccount) -> Hashable:
    return (
        account.state.position,
        account.state.phase,
        account.table.turns,
        account.wrong and account.wrong.fault[:2],
    )


def accepted(account: GameAccount, seen: Seen) -> GameAccount | None:
    state = account.state
    if len(account.pieces) != len(seen.places.read):
        return None
    if state.phase is Phase.SETUP:
        return _joined(account, seen)
    if not state.playing or state.position.size != seen.size:
        return None
    if not account.wrong:  # after an undo, the follower has not looked
        account = min(moves.onward(account, seen, lambda cost: True), key=lambda each: each.cost)
        if not account.wrong:
            return None if account.state == state else account
    return moves.standing(account, seen.t)


def confirmed(account: GameAccount, seen: Seen) -> Confirmed | None:
    followed = account.state.playing and account.state.position.size == seen.size and not seen.astray.any()
    if followed and picked(seen.places.costs, account.pieces).max() <= MOST_MISREAD:
        return Confirmed(seen.look, tuple(account.pieces.tolist()))
    return None


REVERSI = Model(observe, begin, steps, key, accepted, slips.worded, confirmed)
