"""A look at a Reversi board, turned to the rules' own squares and ready to weigh positions against."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from companion.referee.weighing import cost_of, denied_by
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, squares_in
from vision.evidence import BLACK, EMPTY, WHITE, Flags, ReversiLook

STATES = {None: EMPTY, Player.BLACK: BLACK, Player.WHITE: WHITE}

# A square's misreadings: what the camera reads there, and what it then really holds, if that is known.
Misreadings = Mapping[Square, tuple[int, int | None]]


def occupied(position: Position) -> int:
    return position.black | position.white


def difference(one: Position, other: Position) -> int:
    return (one.black ^ other.black) | (one.white ^ other.white)


def patched(position: Position, source: Position, squares: int) -> Position:
    """The position with these squares as they are in `source`."""
    return replace(
        position,
        black=position.black & ~squares | source.black & squares,
        white=position.white & ~squares | source.white & squares,
    )


def _mask(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class Reading:
    """Sets of squares are bit masks, as in a position."""

    def __init__(self, look: ReversiLook, turns: int, misreadings: Misreadings) -> None:
        likelihoods = np.rot90(look.squares, turns).reshape(-1, 3).copy()
        hidden, astray = (np.rot90(flags, turns).ravel() for flags in (look.hidden, look.astray))
        raw = likelihoods.argmax(axis=1)
        self.raw: list[int] = raw.tolist()
        self.unmended = Position(_mask(raw == BLACK), _mask(raw == WHITE))
        self.misread = 0  # squares that show a known misreading
        likelihoods[hidden | astray] = 1 / 3
        for square, (misread, truth) in misreadings.items():
            if self.raw[square] == misread and not hidden[square]:
                likelihoods[square] = 1 / 3 if truth is None else np.eye(3)[truth]
                self.misread |= (truth is None) << square
        best = likelihoods.argmax(axis=1)  # empty, where nothing is known
        self.hidden, self.astray = _mask(hidden), _mask(astray & ~hidden)
        self.likeliest = Position(_mask(best == BLACK), _mask(best == WHITE))
        self._denied = [_mask(column) for column in denied_by(likelihoods).T]
        self._costs: list[list[float]] = cost_of(likelihoods).tolist()

    def wrong(self, position: Position) -> int:
        """The squares where the look clearly shows something else."""
        empty, black, white = self._denied
        return empty & ~occupied(position) | black & position.black | white & position.white

    def cost(self, position: Position) -> float:
        squares = squares_in(difference(position, self.likeliest))
        return sum(self._costs[square][STATES[position.at(square)]] for square in squares)

    def table(self, position: Position) -> Position:
        """What lies on the board, with `position` settling the squares that are not clear."""
        return patched(position, self.likeliest, self.wrong(position))

    @property
    def may_hold_disc(self) -> int:
        return ~(self._denied[BLACK] & self._denied[WHITE])
