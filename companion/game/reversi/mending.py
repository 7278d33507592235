"""Which lines of Reversi may follow which, and the events that they stand for."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import events as e
from companion.game.lines import Entry, Kind
from companion.game.mending import Misfit, Wanted
from companion.game.options import Board, Options
from companion.game.reversi.state import ReversiState
from companion.rules.ending import Ending
from companion.rules.errors import RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position, Square


def footing(state: ReversiState, entry: Entry) -> object:
    return state.position, state.phase, entry.kind is Kind.RESULT and state.flagged


def outcome(state: ReversiState) -> Entry | None:
    settled = [] if state.result else state.outcome_of(state.position)
    return next((Entry(Kind.RESULT, over.winner, ending=over.ending) for over in settled), None)


def write(state: ReversiState, wanted: Wanted, options: Options) -> list[e.Event]:
    entry, position = wanted.entry, state.position
    if entry.kind is Kind.RESULT:
        entered = state.ending(
            entry.player,
            entry.ending if entry.player else Ending.PLAYED_OUT,
            options.board is not Board.UNSEEN,
        )
        return [*state.outcome_of(position)] or [entered]
    if entry.kind is not Kind.MOVE or not entry.player or not entry.move:
        raise Misfit("That cannot be done just now.")
    # A move that stood keeps the discs that it was seen to flip.
    stored = wanted.find(e.Move)
    seen = stored if stored and not wanted.typed and (stored.stood or wanted.stands) else None
    if entry.player is not position.turn and not (wanted.stands or seen):
        raise Misfit("It is {name} who is to play here.", name=options.name(position.turn))
    try:
        square, before = position.square(entry.move), position.with_turn(entry.player)
        if (seen or wanted.stands) and not before.at(square):
            after = _placed(
                before, square, tuple(map(before.square, seen.flips)) if seen else before.flips(square)
            )
        else:
            after = before.play(square)
    except RulesError:
        raise Misfit("{move} is not a legal move here.", move=entry.move) from None
    return [event for event in state.moving(entry.player, square, after) if not isinstance(event, e.GameOver)]


def moves(state: ReversiState, entry: Entry) -> list[str]:
    position = state.position.with_turn(entry.player or state.position.turn)
    return sorted(position.names(position.legal_moves))


def alternatives(state: ReversiState, wanted: Wanted) -> Iterator[Entry]:
    entry = wanted.entry
    if entry.kind is Kind.RESULT:
        yield from (replace(entry, player=player) for player in (*Player, None))
    elif entry.kind is Kind.MOVE:
        yield from (replace(entry, move=move) for move in moves(state, entry))


def _placed(position: Position, square: Square, flips: tuple[Square, ...]) -> Position:
    for each in (square, *filter(position.at, flips)):
        position = position.with_disc(each, position.turn)
    return position
