"""Fits a Reversi board's lattice to the centres of its squares."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.channels import ReversiMap
from vision.evidence import Floats
from vision.geometry import UNIT_SQUARE, fitted, mapped, plausible
from vision.network import peaks
from vision.order import median
from vision.scan import Scan

SIZES = {6: 0, 8: 0, 10: 5}  # each with a handicap in squares: 10 is rare, and a wooden margin looks like it
SEEN = 0.6  # less support than this is a guess that the lattice runs on
REACH = 10  # squares either way from the middle that the lattice may run
OFF_CENTRE = 0.25  # in squares: how far a centre may lie from its place in the lattice


@dataclass(frozen=True)
class GridOutline:
    corners: Floats  # in the picture
    support: Floats  # [row, column]: how strongly each square was seen
    fit: float  # the share of the squares in sight that were seen

    @property
    def size(self) -> int:
        return len(self.support)


def squares(size: int) -> Floats:
    """The centres of the squares as [row, column, (x, y)], in squares."""
    return np.indices((size, size))[::-1].transpose(1, 2, 0) + 0.5


def fit_grid(scan: Scan) -> GridOutline | None:
    centres, strength = peaks(scan.maps[ReversiMap.CENTRE], 0.15)
    lattice = _grow(centres, scan.view.corners.mean(axis=0)) if len(centres) >= 12 else None
    if lattice is None:
        return None
    places = mapped(np.linalg.inv(lattice), centres)
    index = np.rint(places).astype(int)
    fits = (np.abs(places - index).max(axis=1) < OFF_CENTRE) & (np.abs(index).max(axis=1) <= REACH)
    support = np.zeros((2 * REACH + 1,) * 2)
    support[index[fits, 1] + REACH, index[fits, 0] + REACH] = np.minimum(strength[fits] * 1.6, 1)
    with np.errstate(all="ignore"):
        spots = np.nan_to_num(mapped(lattice, squares(len(support)) - 0.5 - REACH))
    visible = scan.visible(spots)
    # A missing square counts against a board. One out of sight only tips it towards where it was expected.
    expected = ((spots > scan.view.corners[0]) & (spots < scan.view.corners[2])).all(axis=2)
    worth = support - np.where(visible, SEEN, np.where(expected, -0.05, 0.05))
    summed = cv2.integral(worth, sdepth=cv2.CV_64F)
    windows = [
        (sums.max() - handicap, size, *np.unravel_index(sums.argmax(), sums.shape))
        for size, handicap in SIZES.items()
        for sums in [
            summed[size:, size:] - summed[size:, :-size] - summed[:-size, size:] + summed[:-size, :-size]
        ]
    ]
    _, size, row, column = max(windows)
    window = np.s_[row : row + size, column : column + size]
    corners = mapped(scan.to_image @ lattice, UNIT_SQUARE * size + (column, row) - REACH - 0.5)
    plain = (support - SEEN).clip(0) / (1 - SEEN)
    beyond = plain.sum() - plain[window].sum()  # the lattice of a Go board or a tiled floor runs on
    fit = support[window].sum() / max(visible[window].sum() + beyond, size * size / 2)
    return GridOutline(corners, support[window], float(min(fit, 1))) if plausible(corners) else None


def _grow(centres: Floats, middle: Floats) -> Floats | None:
    """The homography from whole numbers to centres, grown from the most regular one near the middle."""
    apart = centres[None] - centres[:, None]
    distance = np.hypot(apart[..., 0], apart[..., 1])
    steps = []
    for axis in (0, 1):
        ahead = np.where(apart[..., axis] > 1.5 * np.abs(apart[..., 1 - axis]) + 4, distance, np.inf)
        has = np.isfinite(ahead.min(axis=1))
        if not has.any():
            return None
        steps.append(median(apart[has, ahead.argmin(axis=1)[has]]))
    basis = np.column_stack(steps)
    if abs(np.linalg.det(basis)) < 50:
        return None
    steps_out = np.linalg.inv(basis) @ centres.T
    relative = steps_out[:, None] - steps_out[..., None]
    regular = ((np.abs(relative - np.rint(relative)) < 0.2) & (np.abs(relative) < 2.3)).all(axis=0)
    seed = centres[np.argmax(regular.sum(axis=1) - np.linalg.norm(centres - middle, axis=1) / 20)]
    lattice: Floats | None = np.vstack([np.column_stack([basis, seed]), [0, 0, 1]])
    for reach in (2, 3, 5, REACH):
        if lattice is None or abs(np.linalg.det(lattice)) < 1:
            return None
        places = mapped(np.linalg.inv(lattice), centres)
        index = np.rint(places)
        near = (np.abs(places - index).max(axis=1) < OFF_CENTRE) & (np.abs(index).max(axis=1) <= reach)
        lattice = fitted(index[near], centres[near]) if near.sum() >= 7 else None
        if near.all():
            break
    return lattice if lattice is not None and abs(np.linalg.det(lattice)) >= 1 else None
