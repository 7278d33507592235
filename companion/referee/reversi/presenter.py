"""What the camera adds to a view of Reversi: the board as it lies, its repair, and the discs to flip."""

from dataclasses import replace

from companion.game.options import Mode
from companion.game.reversi.state import start_position
from companion.game.state import Phase
from companion.language import N_
from companion.referee.doubts import LOST_PROMPT
from companion.referee.reversi.board import difference, patched, places_of
from companion.referee.reversi.controls import GameWatch
from companion.referee.reversi.model import as_seen
from companion.referee.reversi.slips import BadBoard, listed
from companion.referee.reversi.table import expected_in, reading_of
from companion.referee.view import ReversiView
from companion.rules.reversi import SIZES, Position, squares_in
from companion.text import Text, phrase


def present(view: ReversiView, watch: GameWatch) -> ReversiView:
    state, best, seen = watch.game.state, watch.best, watch.seen
    board = position = state.position
    in_view = seen is not None and seen.size in SIZES and len(best.pieces) == seen.size**2
    if (square := expected_in(best, position)) is not None:
        view = replace(view, expected=position.name(square))
    if state.phase is Phase.SETUP:
        board = as_seen(best, seen) if seen and in_view else position
        start = start_position(replace(view.options, size=board.size))
        asked = (
            N_("Set out the discs as shown.")
            if any(view.options.corners)
            else N_("Set out four discs as shown.")
        )
        view = _with_repair(replace(view, position=start, prompt=Text(asked)), board, start)
    elif seen and in_view and state.playing and seen.size == position.size:
        reading = reading_of(best, seen)
        board = patched(position, reading.discs, reading.wrong(position))
        if best.undone:
            view = _with_repair(view, board, position)
        elif best.lost:
            view = replace(view, prompt=LOST_PROMPT)
        elif best.blameless:
            view = replace(view, prompt=phrase("Set up the next game, put the board back, or accept it."))
        elif best.wrong and view.options.mode is not Mode.RECORD:
            view = _with_fault(view, best.wrong.fault, warned=watch.warning is not None)
        elif best.stood and watch.warning:
            fault = best.stood.wrong.fault
            view = _with_repair(view, board, patched(board, fault.finding.target, fault.finding.squares))
    return _turned(view, board, best.table.turns)


def _with_fault(view: ReversiView, fault: BadBoard, warned: bool) -> ReversiView:
    position, unflipped = view.position, fault.finding.squares
    if fault.line.unfinished:
        view = replace(
            view,
            placed=position.name(fault.line.steps[-1].square),
            to_flip=tuple(position.names(squares_in(unflipped))),
            prompt=phrase("Flip {flip}.", flip=listed(position, unflipped)),
        )
    return _with_repair(view, fault.board, fault.finding.target) if warned else view


def _with_repair(view: ReversiView, board: Position, target: Position) -> ReversiView:
    wrong = squares_in(difference(board, target))
    return replace(view, repair={board.name(square): target.at(square) for square in wrong})


def _turned(view: ReversiView, board: Position, turns: int) -> ReversiView:
    grid, marks = places_of(board.size, -turns).reshape(board.size, -1).tolist(), "".join(board.rows)
    return replace(
        view,
        squares=tuple(tuple(board.names(row)) for row in grid),
        rows=tuple("".join(marks[square] for square in row) for row in grid),
    )
