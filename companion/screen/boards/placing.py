"""Gives a picture of a board its place on the canvas."""

from collections.abc import Sequence

from companion.presenter.colours import Colours
from companion.presenter.pictures import Picture, ReversiPicture, ShownDie
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.boards.pieces import draw_die
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.theme import EDGE, PAPER

DrawnBoard = ReversiBoard | BackgammonBoard
SHAPES = {
    "reversi": (1, 340),
    "backgammon": (1.3, 288),
}  # a board's width to its height, and the least beside it


def cut_board(area: Box, game: str) -> tuple[Box, Box]:
    """The board's share of a page, and the panel beside it."""
    ratio, panel = SHAPES[game]
    return area.cut_left(min(area.w - panel, area.h * ratio), 10)


def board_in(box: Box, picture: Picture, colours: Colours) -> DrawnBoard:
    if isinstance(picture, ReversiPicture):
        return ReversiBoard(box, picture, colours)
    return BackgammonBoard(box, picture, colours)


def draw_still_dice(canvas: Canvas, board: DrawnBoard, dice: Sequence[ShownDie]) -> None:
    """On a backgammon board's outer half. A die that is played is small and dim."""
    if dice and isinstance(board, BackgammonBoard):
        row = Box.around(board.ground.halves[0].centre, 48 * len(dice), 44)
        for (face, spent, _dark), cell in zip(dice, row.columns(len(dice)), strict=True):
            draw_die(canvas, cell.centre, 30 if spent else 44, face, EDGE if spent else PAPER)
