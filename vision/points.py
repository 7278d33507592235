"""Fits a backgammon board to the bases and tips of its 24 points.

Board coordinates run across in point widths, from 0 to 12 plus the bar, and down from 0 to 1.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.channels import BackgammonMap
from vision.evidence import Flags, Floats
from vision.geometry import UNIT_SQUARE, Image, between, fitted, mapped, plausible
from vision.network import peaks
from vision.scan import Scan

ROWS = (BackgammonMap.TOP_BASE, BackgammonMap.TOP_TIP, BackgammonMap.BOTTOM_TIP, BackgammonMap.BOTTOM_BASE)
COLUMNS = np.arange(12)
RIGHT = COLUMNS >= 6
NEAR = 7.0  # view pixels within which a peak belongs to a point
STILL_THERE = 0.96  # a fit that no neighbouring numbering of the points could reach
# A row may be numbered one out, so a poor fit is tried again from only some of the rows.
TRUSTED = ((1, 1, 1, 1), (0, 1, 1, 0), (1, 0, 1, 0), (0, 1, 0, 1), (1, 0, 0, 1))
Row = tuple[Floats, Floats]  # peaks and their strengths


@dataclass(frozen=True)
class PointsOutline:
    halves: tuple[Floats, Floats]  # from board coordinates to the picture; a hinge lets each lie its own way
    bar: float
    length: float  # of a point
    fit: float  # the share of the points' ends in sight that were seen
    numbered: bool  # no column lacks both its tips, as one does if a half has been fitted a point out

    @property
    def width(self) -> float:
        return 12 + self.bar

    @property
    def corners(self) -> Floats:
        return self.to_image(UNIT_SQUARE * (self.width, 1))

    def to_image(self, places: Floats) -> Floats:
        left, right = (mapped(half, places) for half in self.halves)
        return np.where(places[..., :1] < self.width / 2, left, right)

    def to_board(self, pixels: Floats) -> Floats:
        left, right = (mapped(np.linalg.inv(half), pixels) for half in self.halves)
        return np.where(left[..., :1] + right[..., :1] < self.width, left, right)


def ends(bar: float, length: float) -> Floats:
    """The points' bases and tips, [row, column, (x, y)]."""
    places = np.empty((4, 12, 2))
    places[..., 0] = COLUMNS + 0.5 + bar * RIGHT
    places[..., 1] = np.array([0, length, 1 - length, 1])[:, None]
    return places


def fit_points(scan: Scan, before: PointsOutline | None = None) -> PointsOutline | None:
    """`before` is the last fit, which spares the search if the board is still there."""
    rows = [peaks(scan.maps[channel], 0.1) for channel in ROWS]
    if not all(len(found) for found, _ in rows):
        return None
    if before is not None:
        whole = between(UNIT_SQUARE * (before.width, 1), scan.view.corners)
        points = _settle(scan, rows, whole, before.bar, before.length, rounds=1)
        if points is not None and points.fit > STILL_THERE:
            return points
    heights = [np.median(found[:, 1]) for found, _ in rows]
    if heights[3] - heights[0] < 100:
        return None
    length = float(np.clip((heights[1] - heights[2]) / (heights[3] - heights[0]) / 2 + 0.5, 0.2, 0.5))
    checkers = peaks(scan.maps[BackgammonMap.CHECKER], 0.5)[0]
    outermost = [checkers[np.abs(checkers[:, 1] - heights[end]) < 30, 0] for end in (0, 0, 3, 3)]
    counted = [_count_along(row, x) for row, x in zip(rows, outermost, strict=True)]
    bar = float(np.median([bar for bar, _ in counted]))
    seen = np.array([places for _, places in counted])
    known = np.isfinite(seen[..., 0])
    if known.sum() < 12:
        return None
    best = None
    for trusted in TRUSTED:
        used = known & np.array(trusted, bool)[:, None]
        if used.sum() >= 12:
            rough = cv2.findHomography(ends(bar, length)[used], seen[used], cv2.RANSAC, NEAR)[0]
            points = _settle(scan, rows, rough, bar, length, rounds=3)
            if points and (best is None or points.fit > best.fit):
                best = points
        if best and best.fit > STILL_THERE:
            break
    return best


def _settle(
    scan: Scan, rows: list[Row], whole: Image | None, bar: float, length: float, rounds: int
) -> PointsOutline | None:
    """Match peaks to a rough fit of the whole board, and fit again to the matches."""
    for _ in range(rounds):
        if whole is None or not plausible(mapped(whole, UNIT_SQUARE * (12 + bar, 1))):
            return None
        seen, strength = _nearest(rows, mapped(whole, ends(bar, length)))
        known = strength > 0
        if min(known[:, RIGHT].sum(), known[:, ~RIGHT].sum(), known[1:3].sum(), known[::3].sum()) < 4:
            return None
        bar, length = _measure(mapped(np.linalg.inv(whole), seen), known)
        whole = fitted(ends(bar, length)[known], seen[known])
    if whole is None:
        return None
    model, halves = ends(bar, length), []
    for side in (~RIGHT, RIGHT):
        # The whole board's corners steady a half that is mostly hidden.
        anchors = model[::3, side][:, ::5].reshape(-1, 2)
        half = fitted(
            np.vstack([model[known & side], anchors]), np.vstack([seen[known & side], mapped(whole, anchors)])
        )
        if half is None:
            return None
        halves.append(scan.to_image @ half)
    in_sight = scan.visible(mapped(whole, model)) | known
    fit = np.minimum(strength * 2.5, 1).sum() / max(in_sight.sum(), 24)
    numbered = not (in_sight & ~known)[1:3].all(axis=0).any()
    points = PointsOutline((halves[0], halves[1]), bar, length, float(fit), bool(numbered))
    return points if plausible(points.corners) else None


def _count_along(row: Row, checkers: Floats) -> tuple[float, Floats]:
    """Number one row's peaks as six, a bar, and six more: the bar's width, and each point's peak or NaN.

    A wide bar or a frame can pass for one more point, but no `checkers` stand at its base.
    """
    found, strength = row
    strongest = np.argsort(-strength)[:16]
    x = np.sort(found[strongest, 0])
    pairs = [(left, right) for left in x[:4] for right in x[-4:] if right - left > 100]
    if not pairs:
        return 1.0, np.full((12, 2), np.nan)
    # Try outer peaks as outer points, allowing for some that were missed, with every width of bar.
    left, right = np.array(pairs).T[:, :, None, None, None]
    first, last = np.array([(0, 11), (1, 11), (0, 10), (1, 10), (2, 11), (0, 9)]).T[:, :, None, None]
    bars = np.arange(0, 2.7, 0.15)[:, None]
    expected = left + (right - left) / (last - first + bars) * (COLUMNS + bars * RIGHT - first)
    across = np.arange(-200, 600)[:, None]
    profile = (strength * np.exp(-(((across - found[:, 0]) / 5) ** 2))).max(axis=1)
    profile += 0.6 * (np.abs(across - checkers) < 11).any(axis=1)
    scores = (
        profile[np.clip(expected + 200.5, 0, 799).astype(int)].sum(axis=-1)
        - 0.02 * (first + 11 - last)[..., 0]
    )
    best = np.unravel_index(scores.argmax(), scores.shape)
    off = np.abs(expected[best][:, None] - found[:, 0])
    chosen = np.where(off < NEAR, strength, 0).argmax(axis=1)
    return float(bars[best[2], 0]), np.where((off.min(axis=1) < NEAR)[:, None], found[chosen], np.nan)


def _nearest(rows: list[Row], expected: Floats) -> Row:
    seen, strengths = np.zeros((4, 12, 2)), np.zeros((4, 12))
    for i, (found, strength) in enumerate(rows):
        # A point's end is less well defined along it than across it.
        off = np.linalg.norm((expected[i, :, None] - found) / (1, 1.4), axis=2)
        nearest = off.argmin(axis=1)
        seen[i], strengths[i] = found[nearest], strength[nearest] * (off.min(axis=1) < NEAR)
    return seen, strengths


def _measure(places: Floats, known: Flags) -> tuple[float, float]:
    """The bar's width and the points' length, from the ends seen."""
    row, column = np.nonzero(known)
    x, y = places[known].T
    ones = np.ones(len(x))
    _, pitch, bar = np.linalg.lstsq(np.column_stack([ones, column, column >= 6]), x, rcond=None)[0]
    _, height, length = np.linalg.lstsq(
        np.column_stack([ones, row >= 2, np.array([0, 1, -1, 0])[row]]), y, rcond=None
    )[0]
    return float(np.clip(bar / max(pitch, 0.1), 0, 3)), float(np.clip(length / max(height, 0.1), 0.2, 0.5))
