"""A tiny check, run on every frame, of whether anything on the board has changed."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.evidence import Floats
from vision.geometry import Image

CELLS = 72  # along each side of a thumbnail: enough for a die to fill one
SAMPLES = 3  # along each side of a cell
MOST_NOISE = 3  # grey levels in a cell; more than that is the whole board moving
LEAST_CHANGE = 0.055  # of the board's brightness


class Thumbnail(NamedTuple):
    """In units of the board's mean brightness, so that flicker and drifting exposure cancel."""

    cells: Image
    ceiling: float  # where the sensor's white falls


class Motion:
    """Compares thumbnails of the board, or of the whole picture where no board is known."""

    def __init__(self, shape: tuple[int, ...], corners: Floats | None = None) -> None:
        self.shape, size = shape, np.array(shape[1::-1])
        self._mask = np.full((CELLS, CELLS), 255, np.uint8)
        low, high = np.zeros(2, int), size
        if corners is not None:
            corners = corners + 0.04 * (corners - corners.mean(axis=0))
            low = np.clip(corners.min(axis=0), 0, size - 8).astype(int)
            high = np.clip(corners.max(axis=0), low + 8, size).astype(int)
            self._mask[:] = 0  # a hand beside the board is nothing
            cv2.fillConvexPoly(self._mask, ((corners - low) / (high - low) * CELLS).astype(np.int32), (255,))
        self._window = np.s_[low[1] : high[1], low[0] : high[0]]

    def thumbnail(self, frame: Image) -> Thumbnail:
        sparse = cv2.resize(frame[self._window], (CELLS * SAMPLES,) * 2, interpolation=cv2.INTER_NEAREST)
        small = cv2.blur(sparse, (SAMPLES, SAMPLES))[1::SAMPLES, 1::SAMPLES].astype(np.float32)
        scale = 1 / (sum(cv2.mean(small, self._mask)) / 3 + 12)
        return Thumbnail(small * np.float32(scale), 255 * scale)

    def changed(self, before: Thumbnail, after: Thumbnail, levels: float = 0) -> float:
        """The share of the board that differs. Soft shadows and the sensor's noise don't count.

        Nor do differences of fewer grey `levels` than given.
        """
        # White pieces burn out in one frame and not the next, and magnify whatever flicker is left.
        ceiling = min(before.ceiling, after.ceiling)
        first, second = np.minimum(before.cells, ceiling), np.minimum(after.cells, ceiling)
        difference = (second - first) / np.maximum(cv2.max(first, second), 1)
        blue, green, red = cv2.split(cv2.absdiff(difference, cv2.blur(difference, (9, 9))))
        sharp = cv2.max(cv2.max(blue, green), red)
        noise = float(np.partition(sharp[::3, ::3].ravel(), 200)[200])
        level = ceiling / 255
        least = max(LEAST_CHANGE, levels * level) + 4 * min(noise, MOST_NOISE * level)
        marks = cv2.compare(sharp, np.full(1, least), cv2.CMP_GT)
        return cv2.countNonZero(cv2.bitwise_and(marks, self._mask)) / CELLS**2
