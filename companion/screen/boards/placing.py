"""Gives a view's or a diagram's board its place on the canvas."""

from companion.presenter.boards import (
    NO_MARKS,
    Picture,
    ReversiPicture,
    colours_of,
    picture_of_diagram,
    picture_of_view,
)
from companion.referee.view import ReversiView, View
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.boards.pieces import draw_die
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.theme import EDGE, PAPER
from companion.tutor.views import Diagram, Marks
from vision.evidence import Palette

Board = ReversiBoard | BackgammonBoard


def cut_board(area: Box, game: str) -> tuple[Box, Box]:
    """The board's share of a page, and the panel beside it."""
    widest = area.w - (340 if game == ReversiView.game else 288)
    return area.cut_left(min(widest, area.h * (1 if game == ReversiView.game else 1.3)), 10)


def board_of_view(box: Box, view: View, marks: Marks = NO_MARKS) -> Board:
    return _board(box, picture_of_view(view, marks), view.palette)


def board_of_diagram(box: Box, diagram: Diagram, palette: Palette | None = None) -> Board:
    return _board(box, picture_of_diagram(diagram), palette)


def draw_diagram_dice(canvas: Canvas, board: Board, diagram: Diagram) -> None:
    """On a backgammon board's outer half. A die that is played is small and dim."""
    if isinstance(board, ReversiBoard) or not diagram.dice:
        return
    dice = diagram.dice * (2 if diagram.dice[0] == diagram.dice[-1] else 1)
    left = dice if diagram.dice_left is None else diagram.dice_left
    row = Box.around(board.ground.halves[0].centre, 48 * len(dice), 44)
    for nth, (face, cell) in enumerate(zip(dice, row.columns(len(dice)), strict=True)):
        spent = dice[nth:].count(face) > left.count(face)
        draw_die(canvas, cell.centre, 30 if spent else 44, face, EDGE if spent else PAPER)


def area_of(board: Board, place: int) -> Box:
    """Where the tutor's numbering of a diagram puts a square or point."""
    if isinstance(board, ReversiBoard):
        return board.area(divmod(place, board.shape[1]))
    return board.area(board.picture.layout.place(board.picture.player, place))


def _board(box: Box, picture: Picture, palette: Palette | None) -> Board:
    if isinstance(picture, ReversiPicture):
        return ReversiBoard(box, picture, colours_of(picture, palette))
    return BackgammonBoard(box, picture, colours_of(picture, palette))
