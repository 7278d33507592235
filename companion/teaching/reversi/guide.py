"""Reversi's view, as the coach sees it."""

from companion.analysis.decision import Decision
from companion.analysis.diagram import Marks
from companion.analysis.reversi.decision import DiscMove
from companion.game.options import Board
from companion.game.state import Phase
from companion.referee.view import ReversiView
from companion.text import Text, phrase


def decision(view: ReversiView) -> Decision | None:
    choosing = view.phase is Phase.MOVE and view.options.board is not Board.UNSEEN
    return DiscMove(view.position) if choosing and view.position.legal_moves else None


def guide(view: ReversiView) -> tuple[Marks, Text | None]:
    position = view.position
    if view.phase is not Phase.MOVE:
        return Marks(), None
    if view.placed is None:
        return Marks(legal=position.legal_moves), phrase("The dots show where you can play.")
    square = position.square(view.placed)
    lines = position.lines(square)
    return Marks(square=square, lines=lines), phrase("Flip the discs along the lines.") if lines else None


def rest_of(view: ReversiView, shown: Marks) -> Marks:
    return shown if view.placed is None or view.position.square(view.placed) == shown.square else Marks()


def move_made(view: ReversiView, decision: Decision) -> str | None:
    last = view.last
    lawful = last and not last.stood and last.player is decision.player and last.move in decision.moves
    return last.move if last and lawful else None
