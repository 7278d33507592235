"""A board on a page, with the squares or points that can be chosen on it."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.presenter.choices import Spot
from companion.presenter.colours import Colours
from companion.presenter.pictures import Picture
from companion.screen.boards.placing import DrawnBoard, board_in, cut_board
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box
from companion.screen.ui import Target, Ui
from companion.screen.widgets import draw_spot


def draw_board(
    ui: Ui, area: Box, picture: Picture, colours: Colours, flips: str = ""
) -> tuple[DrawnBoard, Box]:
    """Returns it, and the panel beside it. Discs turn over between two pictures with the same `flips`."""
    place, panel = cut_board(area, picture.game)
    board = board_in(place, picture, colours)
    if flips and isinstance(board, ReversiBoard):
        board.draw(ui.canvas, *ui.animate(flips, board.picture.rows, 0.3))
    else:
        board.draw(ui.canvas)
    return board, panel


def offer_spots(ui: Ui, board: DrawnBoard, spots: Sequence[Spot], choose: Callable[[Spot], object]) -> None:
    for spot in spots:
        if spot.offered:
            draw_spot(ui, board.area(spot.place), spot.label, partial(choose, spot))
        else:
            ui.shortcuts.append(Target(board.area(spot.place), spot.label, partial(choose, spot)))
