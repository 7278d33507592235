"""Finds the dice that lie beside a backgammon board's field: in a tray, or anywhere on the table.

That ground is far larger than the board and mostly bare. It is sampled coarsely and seldom, and the networks
read only the patches that have changed and come to rest.
"""

from dataclasses import replace
from math import dist, inf
from typing import NamedTuple

import cv2
import numpy as np

from vision.changes import grown
from vision.dice import dice_and_cube, sightings
from vision.evidence import Die, Flags, Floats
from vision.geometry import UNIT_SQUARE, Image, UprightView, inside, mapped, shifted
from vision.lean import Lean
from vision.mosaic import COARSE, Box, windows
from vision.network import STRIDE
from vision.points import PointsOutline
from vision.scan import HAND, Scan
from vision.stream import SteadiedFrames

REACH = 400  # view pixels beyond the view: a little more than a board's width
CONTEXT = 4  # cells round a patch that the network needs
BAND = 32  # rows of cells that it reads at once
EVERY, SELDOM = 0.24, 1.2  # seconds between two samplings, and the same where dice are thrown on the field
HABIT = 30.0  # seconds for which a throw tells where the next will be
LINGER = 1.2  # seconds of stillness before a patch too large for dice is read
PAIR = 130  # cells that two dice and their shadows can change
NOISE = 9  # grey levels that are no change
LIGHT_SLACK = 0.05  # nor is this share of a cell's brightness
EDGE_SLACK = 0.3  # or of an edge's contrast
SAME_SPOT = 0.02  # of the field


class Spot(NamedTuple):
    """Where a die lies."""

    cell: tuple[int, int]
    ground: Image  # all the cells, when it was found


class Surroundings:
    """Cells are those of the board's scan, continued in the board's plane as far as the picture goes."""

    def __init__(self, scan: Scan, points: PointsOutline) -> None:
        self._scan, self._points = scan, points
        self._origin, size = _extent(scan)
        to_samples = scan.to_image @ shifted(*self._origin) @ np.diag([STRIDE / 2, STRIDE / 2, 1])
        self._to_scan, self._size = to_samples @ shifted(0.5, 0.5), tuple((size // (STRIDE // 2)).tolist())
        centres = np.indices((size // STRIDE).tolist()).T * STRIDE + (STRIDE - 1) / 2 + self._origin
        on_field = (np.abs(centres - np.divide(scan.view.size, 2)) < np.divide(scan.view.field, 2)).all(
            axis=2
        )
        self._open = _in_picture(scan, centres) & ~on_field
        self._last = self._sample(scan.image, None, np.ones(3))
        self._read, self._least = self._last.copy(), _least_change(self._last)
        self._sampled_at, self._moved_at = -inf, np.full(self._open.shape, -inf)
        self._pair_at = (
            self._beside_at
        ) = -inf  # when a pair last lay on the field, and dice last changed here
        self._lying: dict[Die, Spot] = {}
        self._look_at(scan.image, None, self._open)

    @property
    def dice(self) -> tuple[Die, ...]:
        """As last seen, so one stays while a hand covers it."""
        return tuple(self._lying)

    def see(self, frame: Image, t: float, stream: SteadiedFrames, on_field: int, lapse: bool) -> bool:
        """Whether the dice have changed. So many lie `on_field` just now."""
        self._pair_at = t if on_field > 1 else self._pair_at
        elsewhere = on_field != 1 and self._pair_at > t - HABIT > self._beside_at
        if t - self._sampled_at < (SELDOM if elsewhere else EVERY):
            return False
        motion, gain = stream.steadier.motion, stream.changes.gain
        now = self._sample(frame, motion, gain)
        moving, changed = self._changed(now, self._last), self._changed(now, self._read)
        self._last, self._sampled_at = now, t
        self._moved_at[moving] = t
        due = changed if lapse or not changed.any() else self._settled(changed, t)
        if not due.any():
            return False
        due, before = grown(due, 2) & self._open, self.dice
        self._look_at(frame, motion, due)
        self._read[due] = now[due]
        self._least = _least_change(self._read)
        self._beside_at = t if self.dice != before else self._beside_at
        return self.dice != before

    def _changed(self, now: Image, before: Image) -> Flags:
        return np.asarray((_difference(now, before) > self._least) & self._open)

    def _settled(self, changed: Flags, t: float) -> Flags:
        """A patch that dice could make is read as soon as it is still. An arm has to lie there a while."""
        area = _areas(changed)
        still_for = np.where(
            area > PAIR, ~grown(self._moved_at > t - LINGER, 3), ~grown(self._moved_at == t, 1)
        )
        return np.asarray(still_for & (area > 1))

    def _sample(self, frame: Image, motion: Floats | None, gain: Floats) -> Image:
        """`motion` and `gain` lead from the scan's picture to this frame."""
        to_frame = self._to_scan if motion is None else motion @ self._to_scan
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        samples = cv2.warpPerspective(frame, to_frame, self._size, None, flags, cv2.BORDER_REPLICATE)
        return cv2.transform(cv2.pyrDown(samples), np.diag(1 / gain))

    def _look_at(self, frame: Image, motion: Floats | None, cells: Flags) -> None:
        before, found, hand = self._lying, dict[Die, Spot](), np.zeros_like(cells)
        for box in _windows(cells):
            window = np.s_[box[1] : box[3], box[0] : box[2]]
            scan, dice = self._dice_in(frame, np.eye(3) if motion is None else motion, box, cells[window])
            hand[window] |= scan.hand > HAND
            found |= {die: Spot(self._cell(die), self._last) for die in dice if not die.on_field}
        self._lying = {die: at for die, at in before.items() if not cells[at.cell] or self._covered(at, hand)}
        for die, spot in found.items():
            known = before | self._lying  # windows overlap, so it may have been found just now
            twin = next((old for old in known if dist((old.x, old.y), (die.x, die.y)) < SAME_SPOT), None)
            if twin and np.argmax(twin.faces) == np.argmax(die.faces):  # a shadow has not moved it
                self._lying[twin] = known[twin]
            else:
                self._lying = {old: at for old, at in self._lying.items() if old != twin} | {die: spot}

    def _covered(self, spot: Spot, hand: Flags) -> bool:
        """Bare wood can pass for skin, so more must have changed there than lifting the dice explains."""
        return bool(hand[spot.cell] and _areas(self._changed(self._last, spot.ground))[spot.cell] > PAIR)

    def _dice_in(self, frame: Image, motion: Floats, box: Box, cells: Flags) -> tuple[Scan, tuple[Die, ...]]:
        origin, size = self._origin + np.multiply(box[:2], STRIDE), np.subtract(box[2:], box[:2]) * STRIDE
        corners = mapped(motion @ self._scan.to_image, UNIT_SQUARE * size + origin)
        scan = self._scan.elsewhere(frame, corners, UprightView((int(size[0]), int(size[1])), (0, 0)))
        scan.fresh = grown(cells, 1)
        lean, (left, right) = Lean(self._scan, origin), self._points.halves
        points = replace(self._points, halves=(motion @ left, motion @ right))
        return scan, dice_and_cube(sightings(scan, lean, thorough=False), scan, points, lean)[0]

    def _cell(self, die: Die) -> tuple[int, int]:
        pixel = self._points.to_image(np.array([die.x * self._points.width, die.y]))
        place = (mapped(np.linalg.inv(self._scan.to_image), pixel) - self._origin) // STRIDE
        row, column = np.clip(place[::-1], 0, np.subtract(self._open.shape, 1))
        return int(row), int(column)


def _areas(cells: Flags) -> Floats:
    """For each of these cells, the size of its patch."""
    _, patches, facts, _ = cv2.connectedComponentsWithStats(cells.view(np.uint8))
    return np.asarray(cells * facts[:, cv2.CC_STAT_AREA].take(patches.astype(np.intp)))


def _windows(cells: Flags) -> list[Box]:
    """Cut into bands, as one pass over all the ground would take 30 MB."""
    return [
        (left, start, right, min(start + BAND + 2 * CONTEXT, bottom))
        for left, top, right, bottom in windows(cells, CONTEXT)
        for start in range(top, max(bottom - 2 * CONTEXT, top + 1), BAND)
    ]


def _in_picture(scan: Scan, places: Floats) -> Flags:
    """The board's plane also runs on behind the camera, and that part is mirrored into the picture."""
    depth = places @ scan.to_image[2, :2] + scan.to_image[2, 2]
    return np.asarray((depth * scan.to_image[2, 2] > 0) & inside(scan.image, mapped(scan.to_image, places)))


def _extent(scan: Scan) -> tuple[Floats, np.ndarray[tuple[int], np.dtype[np.int64]]]:
    """The corner and the size, in view pixels, of a box round the view and the ground in the picture."""
    step = STRIDE * COARSE
    across, down = (np.arange(-REACH, side + REACH, step) for side in scan.view.size)
    places = np.dstack(np.meshgrid(across, down)).astype(float)
    seen = np.vstack([places[_in_picture(scan, places + step / 2)], [(0, 0)]])
    return seen.min(axis=0), (np.ptp(seen, axis=0) + step).astype(np.int64)


def _difference(one: Image, other: Image) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def _least_change(cells: Image) -> Image:
    green = cv2.extractChannel(cells, 1)
    contrast = cv2.morphologyEx(green, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return cv2.addWeighted(contrast, EDGE_SLACK, green, LIGHT_SLACK, NOISE)
