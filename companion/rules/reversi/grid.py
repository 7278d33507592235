"""Squares, and sets of them as bit masks. Square 0 is a1, at the top left; rows follow each other."""

import re
from collections.abc import Iterable
from functools import cache

from companion.rules.errors import Invalid
from companion.text import phrase

Square = int  # row * size + column

SIZES = (6, 8, 10)
COLUMNS = "abcdefghij"
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def square_name(square: Square, size: int = 8) -> str:
    row, column = divmod(square, size)
    return f"{COLUMNS[column]}{row + 1}"


def parse_square(name: str, size: int = 8) -> Square:
    found = re.fullmatch(r"([a-j])(10|[1-9])", name.lower())
    if not found or COLUMNS.index(found[1]) >= size or int(found[2]) > size:
        raise Invalid(phrase("{name} is not a square of the {size}x{size} board", name=repr(name), size=size))
    return (int(found[2]) - 1) * size + COLUMNS.index(found[1])


def squares_in(mask: int) -> tuple[Square, ...]:
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(squares)


def mask_of(squares: Iterable[Square]) -> int:
    return sum(1 << square for square in set(squares))


@cache
def rays(size: int) -> tuple[tuple[tuple[Square, ...], ...], ...]:
    """For each square, the squares from it to the edge in each direction, nearest first."""

    def ray(square: Square, down: int, right: int) -> tuple[Square, ...]:
        row, column = divmod(square, size)
        places = ((row + down * n, column + right * n) for n in range(1, size))
        return tuple(r * size + c for r, c in places if 0 <= r < size and 0 <= c < size)

    return tuple(
        tuple(squares for direction in DIRECTIONS if (squares := ray(square, *direction)))
        for square in range(size * size)
    )


@cache
def _inner_columns(size: int) -> int:
    return mask_of(square for square in range(size * size) if 0 < square % size < size - 1)


def moves_mask(own: int, other: int, size: int = 8) -> int:
    """The empty squares on which `own` would capture some of `other`."""
    # A disc in an edge column cannot be captured sideways, so leaving those out stops runs from wrapping.
    inner = other & _inner_columns(size)
    moves = 0
    for step, capturable in ((1, inner), (size - 1, inner), (size, other), (size + 1, inner)):
        run = own << step & capturable
        while run:
            run <<= step
            moves |= run
            run &= capturable
        run = own >> step & capturable
        while run:
            run >>= step
            moves |= run
            run &= capturable
    return moves & ~(own | other) & (1 << size * size) - 1


def flips_mask(own: int, other: int, square: Square, size: int = 8) -> int:
    """The discs of `other` that a disc of `own` on this square captures."""
    flips = 0
    for ray in rays(size)[square]:
        run = 0
        for passed in ray:
            disc = 1 << passed
            if not disc & other:
                if disc & own:
                    flips |= run
                break
            run |= disc
    return flips
