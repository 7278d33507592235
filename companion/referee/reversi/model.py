"""Reversi for the follower: setting up, how the board is turned, and the steps of a game."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from math import inf

import numpy as np

from companion.game import events as e
from companion.game.reversi.state import GAME, ReversiState, start_position
from companion.game.state import Phase
from companion.referee import commands as c
from companion.referee.account import Account, Blame
from companion.referee.doubts import ABANDONED, JOINED
from companion.referee.follower import Beliefs, Model, Said, Worthwhile
from companion.referee.history import History
from companion.referee.places import picked
from companion.referee.reversi import costs, moves, slips
from companion.referee.reversi.board import STATES, occupied, patched, pieces_of, places_of
from companion.referee.reversi.lines import MOST_MOVES, Reading
from companion.referee.reversi.observation import Seen, observe
from companion.referee.reversi.table import GameAccount, Table, reading_of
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
    account = account.facing(seen)
    state = account.state
    if state.phase is Phase.SETUP or state.position.size != seen.size:
        yield from _first_sight(account, seen) or [account]
        return
    yield from _steps_as_it_lies(account, seen, worthwhile)
    reading = reading_of(account, seen)
    if reading.wrong(state.position):
        cleared = not state.playing or account.blameless
        fewer = occupied(reading.discs).bit_count() < occupied(state.position).bit_count()
        afresh = account.taking(costs.NEW_GAME, not (cleared or seen.gap))
        if fewer and worthwhile(afresh.cost):
            unseen = state.playing and state.last and (seen.gap or account.lost)
            yield from _new_games(afresh.then(seen.t, e.Doubt(ABANDONED, seen.t)) if unseen else afresh, seen)
    if worthwhile(account.cost + costs.TURNED.cost) and _is_lost(reading, account, seen):
        for turns in _other_ways(state.position, account.table.turns):
            table = account.table._replace(turns=turns, askew=0)
            turned = account._replace(table=table, pieces=seen.places.read, paid=np.zeros(len(account.paid)))
            # Once we have lost track the board fits every way round, but for discs that would be gone.
            likelier = _vanished(turned, seen) < _vanished(account, seen)
            later = _steps_as_it_lies(turned.taking(costs.TURNED), seen, worthwhile)
            yield from (each for each in later if likelier or not each.blameless)


def _vanished(account: GameAccount, seen: Seen) -> int:
    return (occupied(account.state.position) & ~occupied(reading_of(account, seen).discs)).bit_count()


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
    most = 0 if seen.refound else 3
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
    return list(_new_games(account, seen)) or (
        [joined.then(seen.t, e.Doubt(JOINED, seen.t))] if joined else []
    )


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
        account.wrong and (account.wrong.fault[:2], account.wrong.blame),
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
    assert account.wrong
    return moves.standing(account._replace(wrong=account.wrong._replace(blame=Blame.SLIP)), seen.t)


def wait(account: GameAccount, seen: Seen) -> float:
    return 0.0 if seen.withheld else inf


def corrected(
    beliefs: Beliefs[ReversiState, Table], seen: Seen | None, said: Said[ReversiState]
) -> tuple[Beliefs[ReversiState, Table], Seen | None]:
    position = said.told.state.position
    match said.command:
        case c.Expect(move):
            expected = position, position.square(move)
            beliefs = tuple(each._replace(table=each.table._replace(expected=expected)) for each in beliefs)
        case c.CorrectSquare(name, disc):
            best, square = beliefs[0], position.square(name)
            if seen and seen.size == position.size:
                place = int(places_of(position.size, best.table.turns)[square])
                seen = replace(seen, places=seen.places.corrected(place, STATES[disc]))
            if not best.wrong and position.at(square) is not disc:  # the camera has led the record astray
                edited = best._replace(history=said.told, undone=frozenset())
                edit = said.told.state.editing(position.with_disc(square, disc))
                beliefs = (edited.then(said.t, *edit),)
    return beliefs, seen


def confirmed(account: GameAccount, seen: Seen) -> Confirmed | None:
    followed = account.state.playing and account.state.position.size == seen.size and not seen.astray.any()
    if followed and picked(seen.places.costs, account.pieces).max() <= MOST_MISREAD:
        return Confirmed(seen.look, tuple(account.pieces.tolist()))
    return None


REVERSI = Model(observe, begin, steps, wait, key, accepted, corrected, slips.worded, confirmed)
