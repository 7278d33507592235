"""What the camera adds to a view of Reversi."""

from dataclasses import replace

import numpy as np

from companion.language import N_
from companion.referee.reversi.reading import difference
from companion.referee.reversi.slips import listed
from companion.referee.text import Text
from companion.referee.view import ReversiView
from companion.rules.reversi import Position, Square, squares_in


def as_seen(view: ReversiView, table: Position, turns: int) -> ReversiView:
    grid = np.rot90(np.arange(table.size**2).reshape(table.size, -1), -turns).tolist()
    marks = "".join(table.rows)
    return replace(
        view,
        squares=tuple(tuple(table.names(row)) for row in grid),
        rows=tuple("".join(marks[square] for square in row) for row in grid),
    )


def with_repair(view: ReversiView, table: Position, target: Position) -> ReversiView:
    wrong = squares_in(difference(table, target))
    return replace(view, repair={table.name(square): target.at(square) for square in wrong})


def setting_up(view: ReversiView, table: Position) -> ReversiView:
    start = Position.start(table.variant)
    return with_repair(
        replace(view, position=start, prompt=Text(N_("Set out four discs as shown."))), table, start
    )


def flipping(view: ReversiView, placed: Square, unflipped: int) -> ReversiView:
    position = view.position
    return replace(
        view,
        placed=position.name(placed),
        to_flip=tuple(position.names(squares_in(unflipped))),
        prompt=Text.of(N_("Flip {flip}."), flip=listed(position, unflipped)),
    )
