"""The built-in Reversi engine's search: alpha-beta on bit masks, for every size and for Reverse Reversi."""

from dataclasses import dataclass
from functools import cache

from companion.rules.reversi import Position, Square, flips_mask, mask_of, moves_mask, squares_in

DISC = 100  # scores are in hundredths of a disc of final margin
WON = 1_000_000  # added to a finished game's margin, so that a sure win beats any estimate
INFINITY = 2 * WON


@dataclass(frozen=True)
class Corner:
    """Bit masks of a corner and the squares that open the way to it."""

    square: int
    diagonal: int
    beside: int
    edges: tuple[tuple[int, ...], ...]  # the squares along each of its edges, nearest first


@cache
def corners(size: int) -> tuple[Corner, ...]:
    def corner(row: int, column: int) -> Corner:
        square, down, right = row * size + column, -size if row else size, -1 if column else 1
        edges = tuple(tuple(1 << square + n * step for n in range(size)) for step in (down, right))
        return Corner(1 << square, 1 << square + down + right, edges[0][1] | edges[1][1], edges)

    return tuple(corner(row, column) for row in (0, size - 1) for column in (0, size - 1))


def anchored(discs: int, size: int) -> int:
    """The discs in unbroken rows along an edge from a corner. They can never be flipped."""
    safe = 0
    for corner in corners(size):
        if discs & corner.square:
            for edge in corner.edges:
                for square in edge:
                    if not discs & square:
                        break
                    safe |= square
    return safe


class OutOfEffort(Exception):
    pass


class Search:
    """Effort is counted in positions, not seconds, so that every machine gives the same answer."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._size = size = position.size
        self._sign = -1 if position.variant.reverse else 1
        self._board = (1 << size * size) - 1
        self._not_left = self._board & ~mask_of(range(0, size * size, size))
        self._not_right = self._not_left >> 1
        self._corners = corners(size)
        self._all_corners = sum(corner.square for corner in self._corners)
        self._risky = sum(corner.diagonal | corner.beside for corner in self._corners)
        self._best: dict[tuple[int, int], Square] = {}
        self._effort = 0.0
        self.exact = False  # the last scores were searched to the end

    def scores(self, effort: int, deepest: int = 99) -> dict[Square, float]:
        """Each legal move's expected final margin in discs, searching deeper until the effort is spent."""
        position, empties = self._position, self._position.empties
        own, other = position.discs(position.turn), position.discs(position.turn.opponent)
        self._effort = INFINITY  # one ply is always finished
        scores: dict[Square, int] = {}
        # Near the end, going straight to the last move is cheaper than the depths in between.
        for depth in [1, 2, empties] if empties <= min(deepest, 9) else range(1, min(deepest, empties) + 1):
            try:
                scores = {
                    square: -self._after(own, other, square, depth - 1, -INFINITY, INFINITY)
                    for square in position.legal_moves
                }
            except OutOfEffort:
                break
            self.exact = depth == empties
            if depth == 1:
                self._effort = effort * (4 if empties <= 9 else 1)
            elif self._effort < effort * 0.65 and empties > 9:
                break  # the next depth would not be finished
        return {square: _in_discs(score) for square, score in scores.items()}

    def _after(self, own: int, other: int, square: Square, depth: int, low: int, high: int) -> int:
        flips = flips_mask(own, other, square, self._size)
        return self._value(other ^ flips, own | flips | 1 << square, depth, low, high)

    def _value(self, own: int, other: int, depth: int, low: int, high: int) -> int:
        self._effort -= 1
        if self._effort < 0:
            raise OutOfEffort
        moves = moves_mask(own, other, self._size)
        if not moves:
            if moves_mask(other, own, self._size):
                return -self._value(other, own, depth, -high, -low)
            return self._final(own, other)
        if depth <= 0:
            return self._estimate(own, other, moves)
        best, known = -INFINITY, self._best.get((own, other))
        likely = 0 if known is None else 1 << known
        for group in (likely, self._all_corners, ~self._risky, self._risky):
            for square in squares_in(moves & group):
                value = -self._after(own, other, square, depth - 1, -high, -max(low, best))
                if value > best:
                    best, self._best[own, other] = value, square
                    if best >= high:
                        return best
            moves &= ~group
        return best

    def _final(self, own: int, other: int) -> int:
        margin = self._sign * (own.bit_count() - other.bit_count())
        empties = (self._board ^ own ^ other).bit_count()
        return ((margin > 0) - (margin < 0)) * (WON + (abs(margin) + empties) * DISC)

    def _estimate(self, own: int, other: int, moves: int) -> int:
        """Moves to choose from are good in either game; discs that stay are good only if most discs win."""
        size = self._size
        empty = self._board ^ own ^ other
        beside = empty | empty << 1 & self._not_left | empty >> 1 & self._not_right
        frontier = beside | beside << size | beside >> size
        mine, theirs = moves.bit_count(), moves_mask(other, own, size).bit_count()
        freedom = 1400 * (mine - theirs) // (mine + theirs + 4)
        freedom += 45 * ((other & frontier).bit_count() - (own & frontier).bit_count())
        ground = 0
        for corner in self._corners:
            if corner.square & empty:
                ground += 500 * (bool(other & corner.diagonal) - bool(own & corner.diagonal))
                ground += 130 * ((other & corner.beside).bit_count() - (own & corner.beside).bit_count())
            else:
                ground += 700 if own & corner.square else -700
        if self._all_corners & ~empty:
            ground += 110 * (anchored(own, size).bit_count() - anchored(other, size).bit_count())
        if self._sign > 0:
            return freedom + ground + 400 * bool(moves & self._all_corners)
        return freedom - ground // 2 + 20 * (other.bit_count() - own.bit_count())


def _in_discs(score: int) -> float:
    return (score - WON * round(score / WON)) / DISC
