"""What the network is told about a board: the checkers, and the things that players count.

Boards are integer arrays [board, side, place]. Side 0 is on roll. Each side's places are its own
points 1 to 24, then the bar. Sets of places are bit masks, so that all rolls are tried at once.
"""

import numpy as np
from numpy.typing import NDArray

Boards = NDArray[np.int8]
Masks = NDArray[np.int64]
Floats = NDArray[np.float32]

BAR = 24
PIPS = np.arange(1, 26)
BITS = 1 << np.arange(25, dtype=np.int64)
ALL_POINTS = (1 << 24) - 1
HIGH, LOW = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)]).T
DOUBLES = HIGH == LOW
CHANCES = np.where(DOUBLES, 1, 2) / 36


def _escape_table() -> Floats:
    """For each pattern of blocks on the 12 points ahead (nearest in the top bit), the chance to leap it."""
    blocks = np.arange(1 << 12)[:, None]
    free_high, free_low, free_sum = (blocks >> (12 - pips) & 1 == 0 for pips in (HIGH, LOW, HIGH + LOW))
    return np.asarray((free_sum & (free_high | free_low)) @ CHANCES, dtype=np.float32)


ESCAPES = _escape_table()


def inputs(boards: Boards) -> Floats:
    """One row of inputs for each board."""
    mover, other = boards[:, 0].astype(np.int64), boards[:, 1].astype(np.int64)
    lead = (other - mover) @ PIPS + 4
    spread = np.sqrt((mover + other) @ PIPS + 8)
    race = np.tanh(np.stack([lead / spread / 2, lead / spread / 6], axis=1))
    return np.concatenate([*_side(mover, other), *_side(other, mover), race], axis=1, dtype=np.float32)


def in_contact(boards: Boards) -> NDArray[np.bool_]:
    """Whether a checker has still to pass an opposing one."""
    return np.asarray(((boards > 0) * PIPS).max(axis=2).sum(axis=1) > 25)


def race_length(sides: NDArray[np.integer]) -> Masks:
    """Pips, plus those that will be wasted by stacks on low points and gaps on high ones."""
    stacks = 2 * np.maximum(sides[:, 0] - 1, 0) + np.maximum(sides[:, 1] - 1, 0)
    stacks += np.maximum(sides[:, 2] - 3, 0)
    return np.asarray(sides @ PIPS + stacks + (sides[:, 3:6] == 0).sum(axis=1))


def _side(own: Masks, other: Masks) -> list[NDArray[np.generic]]:
    facing = other[:, 23::-1]  # the opponent's checkers, by this side's points
    blocks, blots = (facing >= 2) @ BITS[:24], (facing == 1) @ BITS[:24]
    rear, other_rear = ((own > 0) * PIPS).max(axis=1), ((other > 0) * PIPS).max(axis=1)
    made = own[:, :24] >= 2
    to_pass = np.maximum(PIPS - (24 - other_rear)[:, None], 0)
    escapes = ESCAPES[(blocks[:, None] << 12) >> np.arange(25) & 0xFFF]
    shut_out = ((facing[:, 18:] >= 2).sum(axis=1) / 6) ** 2
    hits = _hits(own, ~blocks & ALL_POINTS) & blots[:, None]
    pips_lost = np.where(hits > 0, 25 - np.frexp(hits & -hits)[1], 0)
    off = 15 - own.sum(axis=1)
    counts = [
        off / 15,
        off > 0,
        np.maximum(off - 5, 0) / 5,
        np.maximum(off - 10, 0) / 3,
        off % 2,
        own @ PIPS / 100,
        np.log1p(race_length(own)) / 2,
        own @ np.maximum(PIPS - 6, 0) / 60,
        own @ ((PIPS - 1) // 6) / 10,
        own @ np.maximum(PIPS - 18, 0) / 15,
        rear + other_rear > 25,
        (own * to_pass).sum(axis=1) / 80,
        rear / 12,
        (made * PIPS[:24]).max(axis=1) / 12,
        (made[:, 17:] * np.arange(7, 0, -1)).max(axis=1) / 4,
        made[:, 18:].sum(axis=1) / 2,
        (hits > 0) @ CHANCES * 2,
        (hits & (hits - 1) > 0) @ CHANCES * 3,
        pips_lost @ CHANCES / 6,
        escapes[np.arange(len(own)), np.maximum(rear - 1, 0)] * 2,
        escapes[:, 15:].min(axis=1) * 2,
        (own[:, 6:] * escapes[:, 6:]) @ PIPS[:19] / 50,
        shut_out * 2,
        shut_out * np.minimum(own[:, BAR], 3) * 2,
        shut_out * ((own == 1) & (to_pass > 0)).sum(axis=1),
        _longest_run(made @ BITS[:24]) / 3,
        ((own - 2 * (own >= 2))[:, 6:18] @ PIPS[:12]) / 30,
    ]
    return [own >= 1, own >= 2, own >= 3, np.maximum(own - 3, 0) / 2, np.stack(counts, axis=1)]


def _hits(own: Masks, free: Masks) -> Masks:
    """For each of the 21 rolls, the points that some checker can land on."""
    free, waiting = free[:, None], own[:, BAR, None]
    on_board = ((own[:, :24] > 0) @ BITS[:24])[:, None]
    reached = np.zeros((len(own), len(HIGH)), dtype=np.int64)
    for dice in ((HIGH, LOW, HIGH * DOUBLES, HIGH * DOUBLES), (LOW, HIGH)):
        barred, landed = waiting + 0 * HIGH, np.zeros_like(reached)
        for die in dice:
            step = (np.where(barred > 0, 1 << BAR, on_board | landed) >> die) & free * (die > 0)
            barred -= step > 0
            landed |= step
        reached |= landed
    return reached


def _longest_run(points: Masks) -> Masks:
    length = np.zeros_like(points)
    for _ in range(6):
        length += points > 0
        points = points & points >> 1
    return length
