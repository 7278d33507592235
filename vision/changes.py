"""Tells, cell by cell, what is moving on a steadied board and what has changed since it was read.

A cell is one of the network's: about a sixth of a square or of a point's width.
"""

import cv2
import numpy as np

from vision.evidence import Flags, Floats
from vision.geometry import Image

# Thumbnails hold logarithms, so a difference of 0.05 is a twentieth of a cell's brightness.
LEAST_CHANGE = 0.05
SOFT_SHADOW = 0.25  # the deepest that is cancelled
FLOOR = 16  # grey levels added to each cell, so that black has a logarithm
SHIMMER = 3.0  # grey levels by which an encoder stirs a still picture
MOST_NOISE = 3.0  # grey levels in a cell; more than that is the whole board moving
RIGID, SHAKEN = 0.05, 0.13  # the share of an edge's contrast that is no change, under each kind of camera
SHIFTED = 0.035  # the share by which most edges differ when the camera has moved
MOST_HABIT = 0.15  # the flicker that a small, restless spot is forgiven
PALER = 0.7 * np.eye(3) + 0.1  # a strong colour's darkest channel is mostly noise
REVIEW = 5  # frames between two measurements of the noise


def grown(cells: Flags, by: int) -> Flags:
    return cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)).view(bool)


class ChangeDetector:
    """Thumbnails are all brought to the first one's light, so that flicker and drifting exposure cancel."""

    def __init__(self, cells: Image, t: float, gain: Floats | None = None, shaken: bool = False) -> None:
        """`cells` are the board as read, and were last seen to move at `t`."""
        self.gain = np.ones(3) if gain is None else gain  # of the latest frame's blue, green and red
        self._slack = SHAKEN if shaken else RIGID
        self._shown = self._compared = cells
        self._first = (cells[3::7, 3::7] + np.float32(1)).reshape(-1, 3) / self.gain
        self._ceiling = max(
            min(255 / self.gain.max(), 255), 160
        )  # where the sensor's white has fallen at its lowest
        self._noise, self._frames = 0.0, 0
        self._now = self._thumbnail(cells)
        self._read = self._now.copy()  # each cell as last read
        self._bare = self._now.copy()  # as last read with no hand over it
        self._off = self._was_off = np.zeros_like(self._now)  # from what was read: this frame, and the last
        self._most_off, self._habit, self._restless = np.zeros((3, *cells.shape[:2]), np.float32)
        self.moved_at = np.full(cells.shape[:2], t)
        self.moving = self.changed = np.zeros(cells.shape[:2], bool)
        self._measure_edges()

    def idle(self, cells: Image) -> bool:
        """Whether this frame is so like the last one that comparing it would be a waste."""
        if cv2.norm(cells, self._compared, cv2.NORM_INF) > SHIMMER:
            return False
        self.moving = np.zeros_like(self.moving)
        return True

    def show(self, cells: Image) -> bool:
        """Take a frame in. True if edges differ all over, as when the camera has moved or lost its focus."""
        self._shown = cells
        ratios = (cells[3::7, 3::7] + np.float32(1)).reshape(-1, 3) / self._first
        self.gain = np.sort(ratios, axis=0)[len(ratios) // 2].astype(float)
        self._now = self._thumbnail(cells)
        self._off = _difference(self._now, self._read)
        self._most_off = _greatest(self._off)
        return bool((self._most_off.take(self._edges) > self._shifted).mean() > 0.6)

    def compare(self, t: float, hands: Flags) -> None:
        """Bring `moving` and `changed` up to the frame last shown. `hands` are in the board as read."""
        stir, self._was_off = _greatest(self._off - self._was_off), self._off
        self._compared = self._shown
        self._frames += 1
        if self._frames < REVIEW or self._frames % REVIEW == 0:
            self._review(stir)
        changed = self._marked(self._most_off)
        if hands.any():  # part of one may look just like the ground that it leaves
            changed |= hands & (self.changed | grown(changed, 3))
        # What has come to a cell brings its own edges and noise, so a share of its contrast is allowed.
        stirred = stir > cv2.scaleAdd(self._most_off, 0.2, self._least)
        self.changed, self.moving = changed, changed & (stirred | ~grown(self.changed, 1))
        self.moved_at[self.moving] = t

    def mark_read(self, cells: Flags, covered: Flags) -> Flags:
        """Returns those that were touched: a cell that a hand hid, and then left as it was, is not."""
        bare = cells & ~covered
        np.copyto(self._read, self._now, where=cells)
        touched = self._marked(_greatest(_difference(self._now, self._bare))) & bare
        np.copyto(self._bare, self._now, where=bare)
        self._was_off = _difference(self._now, self._read)
        self.changed = self.changed & ~cells
        self._measure_edges()
        return np.asarray(touched)

    def _marked(self, difference: Image) -> Flags:
        """A faint, wide change counts, such as a black checker on a black point. A speck does not."""
        return np.asarray(cv2.blur(np.minimum(difference / self._least, 1.7), (3, 3)) > 0.6)

    def _review(self, stir: Image) -> None:
        levels = np.sort((stir[::5, ::5] / self._level[::5, ::5]).ravel())
        self._noise += (min(float(levels[len(levels) // 3]), MOST_NOISE) - self._noise) / min(self._frames, 3)
        # A glint that never rests must not hide its place for ever.
        glints = self.moving & (np.count_nonzero(self.moving) < 0.01 * self.moving.size)
        self._restless = 0.7 * self._restless + glints
        self._habit[(self._restless > 2) & (self._habit < MOST_HABIT)] += 0.05
        self._set_least()

    def _set_least(self) -> None:
        levels = SHIMMER / self.gain[1] + 3 * self._noise
        self._least = (
            cv2.addWeighted(self._level, levels, self._contrast, self._slack, LEAST_CHANGE) + self._habit
        )

    def _thumbnail(self, cells: Image) -> Image:
        """[colour, row, column]"""
        # White pieces burn out in one frame and not the next, and would magnify any flicker.
        ceiling = max(255 / self.gain.max(), 160)
        top = np.float32(np.log(min(ceiling, self._ceiling) + FLOOR))
        if ceiling < self._ceiling:
            self._ceiling = ceiling
            for kept in (self._read, self._bare):
                np.minimum(kept, top, out=kept)
        levels = (PALER / self.gain).astype(np.float32) @ cells.reshape(-1, 3).astype(np.float32).T
        levels += FLOOR
        return np.asarray(np.minimum(cv2.log(levels), top).reshape(3, *cells.shape[:2]))

    def _measure_edges(self) -> None:
        grey, square = self._read[1], np.ones((3, 3), np.uint8)
        self._contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square)
        self._level = cv2.exp(-self._read.min(axis=0))  # what one grey level amounts to
        # The strongest edge of each block, so that they lie all over the board.
        height, width = np.array(grey.shape) // 8
        blocks = np.arange(grey.size).reshape(grey.shape)[: height * 8, : width * 8]
        blocks = blocks.reshape(height, 8, width, 8).swapaxes(1, 2).reshape(-1, 64)
        edges = blocks[np.arange(len(blocks)), self._contrast.take(blocks).argmax(axis=1)]
        self._edges = edges[np.argsort(self._contrast.take(edges))[len(edges) // 3 :]]
        self._shifted = (SHIFTED * self._contrast + (1 + self._noise) * self._level).take(self._edges)
        self._set_least()


def _difference(after: Image, before: Image) -> Image:
    """With soft shadows cancelled."""
    difference = after - before
    difference -= cv2.blur(difference[1].clip(-SOFT_SHADOW, SOFT_SHADOW), (9, 9))
    return np.asarray(difference)


def _greatest(difference: Image) -> Image:
    return np.asarray(np.abs(difference).max(axis=0))
