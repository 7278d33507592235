"""Fits the constants of vision/discs.py to rendered boards, each seen before and after some flips."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.training import boards, store
from tools.training.boards import ReversiBoard
from tools.training.fitting import Case, climb, fit_cases
from vision.discs import DiscChange, DiscModel, FlipModel, SquareShades, judged, presence_clues
from vision.network import sigmoid
from vision.reversi import (
    ReversiReader,
    disc_opinion,
    square_logits,
    square_shades,
    square_spots,
    white_opinion,
)
from vision.scan import Scan

FIRST_SEED, SHARDS = 950_000, 16
HOPELESS = 1e-4  # the least that a board's likelihood counts for, as its discs go wrong together


class Reading(NamedTuple):
    scan: Scan
    spots: np.ndarray
    logits: np.ndarray
    colours: np.ndarray  # 1 for white, -1 for black and 0 for an empty square
    wild: bool

    def judged(self) -> tuple[SquareShades, np.ndarray, np.ndarray | None]:
        shades = square_shades(self.scan, self.spots)
        return shades, *judged(shades, white_opinion(self.logits), self.colours != 0, None)


def calibrate_reversi(folder: Path, shards: int = SHARDS) -> None:
    rendered = store.rendered(folder / "flips", _pair, FIRST_SEED, shards)
    pairs = [pair for both in rendered if all(pair := tuple(map(_read, both)))]
    # Colours are fitted to the tame tables, where the camera stands as the manual asks.
    tame = [reading for pair in pairs for reading in pair if not reading.wild]
    climb(
        lambda: sum(map(_colour_fit, tame)),
        disc=DiscModel(0.25, 0.15, 5, 1.5, 0.5, 5, 0.3, 8, 0.5, 1),
    )
    fit_cases(case for pair in pairs for reading in pair for case in _presence_cases(reading))
    changes = []
    for before, after in pairs:
        (old, *_), (new, _, sides) = before.judged(), after.judged()
        changes.append((old, new, sides, before.colours, after.colours))
    climb(lambda: sum(_flip_fit(*change) for change in changes), flip=FlipModel(0.05, 0.1, 1, 0.5, 0.25))


def _pair(seed: int) -> Iterator[tuple[ReversiBoard, ReversiBoard]]:
    yield boards.reversi_flips(seed, wild=seed % 2 == 1)


def _read(board: ReversiBoard) -> Reading | None:
    found = ReversiReader().locate(boards.in_mixed_light(board), board.corners)
    if not found or found[1].size != len(board.marks):
        return None
    scan, grid = found
    if np.abs(grid.corners - board.corners).max() > np.ptp(board.corners) / grid.size / 3:
        return None  # a row out
    spots, marks = square_spots(scan, grid), board.marks.ravel()
    colours = 1 * (marks == "W") - (marks == "B")
    return Reading(scan, spots, square_logits(scan, spots), colours, board.wild)


def _colour_fit(reading: Reading) -> float:
    log_odds = (reading.judged()[1] * reading.colours)[reading.colours != 0]
    return float(np.log(HOPELESS + sigmoid(log_odds).prod()))


def _presence_cases(reading: Reading) -> Iterator[Case]:
    clues = presence_clues(square_shades(reading.scan, reading.spots), disc_opinion(reading.logits))
    for row, colour in zip(clues.T, reading.colours, strict=True):
        yield "disc present", (*row, colour != 0)


def _flip_fit(
    old: SquareShades, new: SquareShades, sides: np.ndarray | None, before: np.ndarray, after: np.ndarray
) -> float:
    change, flips = DiscChange.between(old, new, sides), (after - before) // 2
    return sum(np.log(change.likelihood(flip)[(flips == flip) & (before != 0)]).sum() for flip in (-1, 0, 1))
