"""Moving one checker by one die, and the search for whole plays."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.rules.errors import Invalid
from companion.text import phrase

OFF, HOME, BAR = 0, 6, 25  # HOME is the highest point of the home board
CHECKERS = 15

Dice = tuple[int, int]
Side = tuple[int, ...]  # one player's checkers: borne off, on their points 1 to 24, on the bar

ROLLS: tuple[Dice, ...] = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))


class Step(NamedTuple):
    start: int
    end: int
    hit: bool = False


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """The larger die first, and a double four times."""
    if len(dice) != 2 or not (1 <= dice[0] <= 6 and 1 <= dice[1] <= 6):
        raise Invalid(phrase("a roll is two dice from 1 to 6, not {dice}", dice=str(dice)))
    return (dice[0],) * 4 if dice[0] == dice[1] else (max(dice), min(dice))


# The search packs a board into one integer, so that a step is an addition and a board is a cheap key:
# a byte for each of the mover's places, and above those a bit for each of the opponent's blots.
_PLACES = BAR + 1
_BLOTS = 8 * _PLACES
_MOVER = (1 << _BLOTS) - 1
_Route = tuple[int, tuple[Step, ...], int]  # the board, the steps to it, the highest point to move from next


def _effect(start: int, end: int, hit: bool) -> tuple[int, tuple[Step]]:
    return (1 << 8 * end) - (1 << 8 * start) - (hit << _BLOTS + end), (Step(start, end, hit),)


_EFFECTS = {
    (start, end): (_effect(start, end, False), _effect(start, end, True))
    for start in range(1, _PLACES)
    for end in range(max(start - 6, OFF), start)
}


def _pack(mover: Side, opponent: Side) -> tuple[int, list[bool]]:
    """The board, and which places the mover may land on."""
    facing = (0, *opponent[24:0:-1])
    blots = sum([1 << point for point, count in enumerate(facing) if count == 1])
    return int.from_bytes(bytes(mover), "little") | blots << _BLOTS, [count < 2 for count in facing]


def _extend(routes: list[_Route], die: int, free: list[bool], descending: bool) -> list[_Route]:
    longer = []
    for board, steps, limit in routes:
        left = board & _MOVER
        back = (left.bit_length() - 1) >> 3
        blots = board >> _BLOTS
        left &= (256 << 8 * limit) - 1
        while left > 255:
            start = (left.bit_length() - 1) >> 3
            left &= (1 << 8 * start) - 1
            end = start - die
            if end <= OFF:
                if back > HOME or (end < OFF and start < back):
                    break
                end = OFF
            if free[end]:
                change, step = _EFFECTS[start, end][blots >> end & 1]
                longer.append((board + change, steps + step, start if descending else BAR))
            if start == BAR:
                break
    return longer


def _unpack(
    board: int, routes: dict[int, tuple[Step, ...]], opponent: Side
) -> Iterator[tuple[tuple[Step, ...], Side, Side]]:
    for result, steps in routes.items():
        other = opponent
        if (result ^ board) >> _BLOTS:
            sent = list(opponent)
            for _, end, hit in steps:
                sent[BAR - end] -= hit
                sent[BAR] += hit
            other = tuple(sent)
        yield steps, tuple((result & _MOVER).to_bytes(_PLACES, "little")), other


def single_steps(mover: Side, opponent: Side, die: int) -> Iterator[tuple[tuple[Step, ...], Side, Side]]:
    """Each way to move by one die, whatever it leaves for the other."""
    board, free = _pack(mover, opponent)
    routes = _extend([(board, (), BAR)], die, free, descending=False)
    return _unpack(board, {result: steps for result, steps, _ in routes}, opponent)


def whole_plays(mover: Side, opponent: Side, dice: Dice) -> Iterator[tuple[tuple[Step, ...], Side, Side]]:
    """The steps and the two resulting sides of each distinct legal play."""
    high, low, *more = dice_to_play(dice)
    board, free = _pack(mover, opponent)
    unmoved: list[_Route] = [(board, (), BAR)]
    # Steps made from the back forwards reach every result of a double, and each only once.
    routes = _extend(unmoved, high, free, descending=bool(more))
    if more:
        for _ in range(3):
            routes = _extend(routes, high, free, descending=True) or routes
    else:
        low_first = _extend(unmoved, low, free, descending=False)
        both = _extend(routes, low, free, descending=True) + _extend(low_first, high, free, descending=True)
        routes = both or routes or low_first
    distinct: dict[int, tuple[Step, ...]] = {}
    for result, steps, _ in routes:
        distinct.setdefault(result, steps)
    return _unpack(board, distinct, opponent)
