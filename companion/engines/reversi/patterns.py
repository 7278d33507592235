"""Estimates for standard 8x8 Reversi: learnt worths of patterns of discs, under a full-width search.

Everything works on arrays of bit masks, `own` being the discs of the player to move.
tools/tutor/train_patterns.py learns the worths.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.rules.reversi import Position, Square, parse_square

Masks = NDArray[np.uint64]
Margins = NDArray[np.float32]
Indexes = NDArray[np.intp]

WEIGHTS = Path(__file__).with_name("patterns.npz")
STORED_UNIT = 1 / 32  # of a disc
PATTERNS = (
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
)
COUNTS = 3  # each player's legal moves, and the empty squares
STAGES, STAGE_LENGTH = 6, 10  # a pattern is worth something else every ten moves
STAGE_SIZE = sum(3 ** len(pattern.split()) for pattern in PATTERNS) + 64 * COUNTS
AT_ONCE = 2048  # positions; more would not stay in the processor's cache

_INNER = np.uint64(0x7E7E7E7E7E7E7E7E)  # a run of discs that reaches a side column would wrap round
_STEPS = [(np.uint64(step), ~np.uint64(0) if step == 8 else _INNER) for step in (1, 7, 8, 9)]


def estimates(position: Position, effort: int) -> tuple[dict[Square, float], bool]:
    """Each legal move's final margin, searched a ply deeper until over `effort` positions are reached.

    Also whether every line was followed to its end, so that the margins are exact.
    """
    own, other = (
        np.array([position.discs(player)], np.uint64) for player in (position.turn, position.turn.opponent)
    )
    own, other, _ = children(own, other)
    families = []
    while (going_on := (moves(own, other) | moves(other, own)).any()) and len(own) <= effort:
        own, other, firsts = children(own, other)
        families.append(firsts)
    margins = judged(own, other, trained())
    for firsts in reversed(families):
        margins = np.maximum.reduceat(-margins, firsts)
    return dict(zip(position.legal_moves, (0 - margins).tolist(), strict=True)), not going_on


def children(own: Masks, other: Masks) -> tuple[Masks, Masks, Indexes]:
    """The positions after every move, or after a pass, and where each position's first child is."""
    legal = _bits(moves(own, other))
    parents, squares = np.nonzero(np.column_stack([legal, ~legal.any(axis=1)]))
    disc = np.where(squares < 64, np.uint64(1) << (squares % 64).astype(np.uint64), np.uint64(0))
    own, other = own[parents], other[parents]
    flips = np.zeros_like(own)
    for step, inside in _STEPS:
        for shift in (np.left_shift, np.right_shift):
            run = _run(disc, other & inside, shift, step)
            flips |= run * (shift(run, step) & own != 0)
    return other ^ flips, own | flips | disc, np.flatnonzero(np.diff(parents, prepend=-1))


def moves(own: Masks, other: Masks) -> Masks:
    found = np.zeros_like(own)
    for step, inside in _STEPS:
        for shift in (np.left_shift, np.right_shift):
            found |= shift(_run(own, other & inside, shift, step), step)
    return found & ~(own | other)


def judged(own: Masks, other: Masks, weights: Margins) -> Margins:
    """The final margin to expect for the player to move. It is exact where the game is over."""
    margins = np.empty(len(own), np.float32)
    for start in range(0, len(own), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        found, over = features(own[part], other[part])
        expected = np.clip(weights.take(found).sum(axis=1), -64, 64)
        ours, theirs = _count(own[part][over]), _count(other[part][over])
        expected[over] = np.sign(ours - theirs) * (64 - 2 * np.minimum(ours, theirs))
        margins[part] = expected
    return margins


def features(own: Masks, other: Masks) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """For each position, the indexes of its weights, and whether the game is over."""
    powers, starts = _layout()
    ours, theirs, empties = _count(moves(own, other)), _count(moves(other, own)), 64 - _count(own | other)
    stage = np.minimum(empties // STAGE_LENGTH, STAGES - 1) * STAGE_SIZE
    squares = (_bits(own) + 2 * _bits(other)).astype(np.float32)
    found = np.column_stack([(squares @ powers).astype(np.int32), ours, theirs, empties])
    found += starts
    found += stage[:, None]
    return found, ours + theirs == 0


@cache
def trained() -> Margins:
    with np.load(WEIGHTS) as stored:
        return np.asarray(stored["weights"] * STORED_UNIT, np.float32)


@cache
def _layout() -> tuple[Margins, NDArray[np.int32]]:
    """What each square adds to each pattern's index in its eight places, and where their weights start."""
    board = np.arange(64).reshape(8, 8)
    turns = [np.rot90(side, quarters).ravel() for side in (board, board.T) for quarters in range(4)]
    powers, starts, start = [], [], 0
    for pattern in PATTERNS:
        squares = [parse_square(name) for name in pattern.split()]
        for turn in turns:
            powers.append(np.bincount(turn[squares], 3.0 ** np.arange(len(squares)), 64))
            starts.append(start)
        start += 3 ** len(squares)
    starts += [start + 64 * count for count in range(COUNTS)]
    return np.array(powers, np.float32).T.copy(), np.array(starts, np.int32)


def _run(start: Masks, through: Masks, shift: np.ufunc, step: np.uint64) -> Masks:
    run: Masks = shift(start, step) & through
    for _ in range(5):
        run |= shift(run, step) & through
    return run


def _bits(masks: Masks) -> NDArray[np.uint8]:
    return np.unpackbits(masks.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, 64)


def _count(masks: Masks) -> NDArray[np.int32]:
    """numpy 1 cannot count bits, so they are added in pairs, fours and bytes."""
    for width, low in ((1, 0x5555555555555555), (2, 0x3333333333333333), (4, 0x0F0F0F0F0F0F0F0F)):
        masks = (masks & np.uint64(low)) + (masks >> np.uint64(width) & np.uint64(low))
    return (masks * np.uint64(0x0101010101010101) >> np.uint64(56)).astype(np.int32)
