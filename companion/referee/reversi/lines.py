"""The lines of legal moves that could have led to what the camera sees."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.referee.places import Places
from companion.referee.reversi.board import STATES, difference, mask, occupied, places_of
from companion.rules.reversi import Position, Square, mask_of, squares_in
from vision.evidence import BLACK, EMPTY, WHITE, Floats

MOST_MOVES = 5  # between two looks
PLAIN = 2.0  # nats: a square that fits worse than this holds what it is read as
FAINT = 5.0  # one that is read as empty no more surely than this may hold a disc that is hard to see


class Ply(NamedTuple):
    before: Position
    square: Square
    after: Position

    @property
    def flips(self) -> int:
        return difference(self.before, self.after) & ~(1 << self.square)


class LineToFlip(NamedTuple):
    base: Position
    steps: tuple[Ply, ...]
    wrong: int  # the squares that plainly show something else than its result

    @property
    def result(self) -> Position:
        return self.steps[-1].after if self.steps else self.base

    @property
    def unfinished(self) -> bool:
        """All that is amiss is discs of the last move, still to be flipped or in the hand."""
        return bool(self.steps and self.wrong and not self.wrong & ~self.steps[-1].flips)


class Reading:
    """The squares' costs, turned to the rules' own squares and ready to weigh positions against."""

    def __init__(self, owed: Floats, places: Places, size: int, turns: int) -> None:
        order = places_of(size, turns)
        costs, read = owed[order], places.read[order]
        self.discs = Position(mask(read == BLACK), mask(read == WHITE))  # as last seen
        self.hidden = mask(places.hidden[order])
        self._costs: list[list[float]] = costs.tolist()
        self._denied = [mask(column > PLAIN) for column in costs.T]
        self.bare = self._denied[BLACK] & self._denied[WHITE]
        self._open = mask(costs[:, [BLACK, WHITE]].min(axis=1) <= FAINT)
        # The squares that plainly hold a disc, or held one when last seen.
        self.filled = self._denied[EMPTY] | self.hidden & occupied(self.discs)

    def wrong(self, position: Position) -> int:
        empty, black, white = self._denied
        return empty & ~occupied(position) | black & position.black | white & position.white

    def cost(self, position: Position) -> float:
        squares = squares_in(difference(position, self.discs))
        return sum(self._costs[square][STATES[position.at(square)]] for square in squares)

    def lines(self, base: Position) -> Iterator[LineToFlip]:
        new = occupied(self.discs) & ~occupied(base)

        def onward(position: Position, steps: tuple[Ply, ...], guessed: bool) -> Iterator[LineToFlip]:
            yield LineToFlip(base, steps, wrong := self.wrong(position))
            if new.bit_count() > MOST_MOVES or not (wrong or new & ~occupied(position)):
                return
            for square in position.legal_moves:
                seen = new >> square & 1
                if seen or (self._open >> square & 1 and not guessed):
                    after = position.after(square)
                    # A disc that cannot be made out is believed in only for its flips, or for the reply.
                    if seen or wrong & (difference(position, after) | new & mask_of(after.legal_moves)):
                        yield from onward(after, (*steps, Ply(position, square, after)), guessed or not seen)

        return onward(base, (), False)
