"""A look at a Reversi board, turned to the rules' own squares and ready to weigh positions against."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from companion.referee.weighing import Quirks, cost_of, denied_by
from companion.rules.player import Player
from companion.rules.reversi import Position, squares_in
from vision.evidence import BLACK, CLEAR, EMPTY, WHITE, Flags, ReversiLook

BEYOND_DOUBT = 0.995
STATES = {None: EMPTY, Player.BLACK: BLACK, Player.WHITE: WHITE}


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


def _discs(states: NDArray[np.intp]) -> Position:
    return Position(_mask(states == BLACK), _mask(states == WHITE))


def states_of(position: Position) -> list[int]:
    return [STATES[position.at(square)] for square in range(position.size**2)]


class Reading:
    """Sets of squares are bit masks, as in a position."""

    def __init__(self, look: ReversiLook, turns: int, quirks: Quirks) -> None:
        likelihoods = np.rot90(look.squares, turns).reshape(-1, 3).copy()
        hidden, astray = (np.rot90(flags, turns).ravel() for flags in (look.hidden, look.astray))
        likelihoods[hidden | astray] = 1 / 3
        self._raw = likelihoods.copy()
        self.hidden, self.astray = _mask(hidden), _mask(astray & ~hidden)
        self.raw: list[int] = likelihoods.argmax(axis=1).tolist()  # empty, where nothing is known
        self.misread = 0  # the squares that show a known misreading
        for square, quirk in quirks.known.items():
            if self.raw[square] == quirk.misread and not hidden[square]:
                if quirk.told:
                    likelihoods[square] = np.eye(3)[quirk.truth]
                elif not quirk.nearly or likelihoods[square].max() < BEYOND_DOUBT:
                    likelihoods[square, [quirk.truth, quirk.misread]] = likelihoods[square].max()
                    self.misread |= 1 << square
        self.likeliest = _discs(likelihoods.argmax(axis=1))
        self._denied = [_mask(column) for column in denied_by(likelihoods, look.sure).T]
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

    def as_misread(self, position: Position) -> Position:
        """The position, were the camera right about the squares that it is thought to misread."""
        return patched(position, _discs(self._raw.argmax(axis=1)), self.misread)

    def leanings(self, position: Position) -> list[int]:
        """What each square of a confirmed position was read as, or nearly read as."""
        truths = np.array(states_of(position))
        others = np.where(np.eye(3, dtype=bool)[truths], 0.0, self._raw)
        odd = (others.max(axis=1) > 1 - CLEAR) & (others.max(axis=1) != 1 / 3)
        leanings: list[int] = np.where(odd, others.argmax(axis=1), truths).tolist()
        return leanings

    @property
    def may_hold_disc(self) -> int:
        return ~(self._denied[BLACK] & self._denied[WHITE])
