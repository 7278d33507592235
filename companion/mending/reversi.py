"""Which lines of Reversi may follow which, and the events that they stand for."""

from collections.abc import Iterator
from dataclasses import replace

from companion.language import N_
from companion.mending.lines import Entry, Kind, Line, Misfit
from companion.referee import events as e
from companion.referee.options import Board, Options
from companion.referee.reversi.state import ReversiState, start_position
from companion.rules.errors import RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position, squares_in


def blank(options: Options) -> ReversiState:
    return ReversiState(start_position(options))


def footing(state: ReversiState, entry: Entry) -> object:
    """All that a line depends on."""
    return state.position, state.phase


def outcome(state: ReversiState) -> Entry | None:
    """The result that the board has settled."""
    settled = None if state.result else state.position.outcome
    return Entry(Kind.RESULT, settled.winner) if settled else None


def write(state: ReversiState, line: Line, options: Options) -> list[e.Event]:
    """Raises Misfit."""
    entry, position = line.entry, state.position
    if entry.kind is Kind.RESULT:
        over = e.GameOver(entry.player, entry.ending)
        if options.board is not Board.UNSEEN:
            over = replace(over, black=position.count(Player.BLACK), white=position.count(Player.WHITE))
        black, white = position.outcome.tournament if position.outcome else (None, None)
        return [over if black is None or white is None else replace(over, score=(white, black))]
    if entry.kind is not Kind.MOVE or not entry.player or not entry.move:
        raise Misfit(N_("That cannot be done just now."))
    if entry.player is not position.turn and not line.stands:
        raise Misfit(N_("It is {name} who is to play here."), name=options.name(position.turn))
    stored = line.find(e.Move)
    try:
        square = position.square(entry.move)
        if line.stands and stored and stored.move == entry.move:
            after = Position.from_rows(stored.position, entry.player.opponent, position.variant)
        else:
            after = position.with_turn(entry.player).play(square)
    except RulesError:
        raise Misfit(N_("{move} is not a legal move here."), move=entry.move) from None
    player, after = entry.player, after.with_turn(entry.player.opponent)
    legal = player is position.turn and position.flips(square) and position.play(square).rows == after.rows
    flips = tuple(position.names(squares_in(after.discs(player) & position.discs(player.opponent))))
    move = e.Move(player, position.name(square), flips, "".join(after.rows), stood=not legal)
    return [move, e.Pass(player.opponent)] if after.must_pass else [move]


def moves(state: ReversiState, entry: Entry) -> list[str]:
    position = state.position.with_turn(entry.player or state.position.turn)
    return sorted(position.names(position.legal_moves))


def alternatives(state: ReversiState, line: Line) -> Iterator[Entry]:
    """What else may have happened. They are not yet checked."""
    if line.entry.kind is Kind.RESULT:
        yield from (replace(line.entry, player=player) for player in (*Player, None))
    elif line.entry.kind is Kind.MOVE:
        yield from (replace(line.entry, move=move) for move in moves(state, line.entry))
