"""Reversi's view, as the coach sees it."""

from companion.analysis.decision import Decision
from companion.analysis.diagram import Marks
from companion.analysis.reversi.decision import DiscMove
from companion.game.options import Board
from companion.game.state import Phase
from companion.referee.view import ReversiView
from companion.text import Text, phrase

ON_SCREEN = phrase("Choose an empty square with a dot.")
ON_BOARD = phrase("Put your disc on an empty square with a dot.")


def decision(view: ReversiView) -> Decision | None:
    choosing = view.phase is Phase.MOVE and view.options.board is not Board.UNSEEN
    return DiscMove(view.position) if choosing and view.position.legal_moves else None


def guide(view: ReversiView) -> tuple[Marks, Text | None]:
    position = view.position
    if view.phase is not Phase.MOVE:
        return Marks(), None
    if view.placed is None:
        return Marks(
            legal=position.legal_moves
        ), ON_SCREEN if view.options.board is Board.SCREEN else ON_BOARD
    square = position.square(view.placed)
    return Marks(square=square, lines=position.lines(square)), None


def rest_of(view: ReversiView, shown: Marks) -> Marks:
    return shown if view.placed is None or view.position.square(view.placed) == shown.square else Marks()


def still_open(view: ReversiView, decision: Decision) -> tuple[str, ...]:
    return tuple(move for move in decision.moves if view.placed in (None, move))


def move_made(view: ReversiView, decision: Decision) -> str | None:
    last = view.last
    lawful = last and not last.stood and last.player is decision.player and last.move in decision.moves
    return last.move if last and lawful else None
