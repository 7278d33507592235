"""Homographies, and the upright views of a board that the networks read."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.evidence import Flags, Floats

Image = NDArray[Any]  # OpenCV's own annotations don't keep a dtype

UNIT_SQUARE: Floats = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
NEXT = [1, 2, 3, 0]  # of four corners or sides


def mapped(homography: Floats, places: ArrayLike) -> Floats:
    seen: Floats = np.asarray(places, float) @ homography[:, :2].T + homography[:, 2]
    return seen[..., :2] / seen[..., 2:]


def shifted(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def between(source: ArrayLike, target: ArrayLike) -> Floats:
    """The homography that takes four corners to four others."""
    return np.asarray(cv2.getPerspectiveTransform(np.asarray(source, "f"), np.asarray(target, "f")), float)


def fitted(source: Floats, target: Floats) -> Floats | None:
    """The least-squares homography, if the places fix one."""
    homography = cv2.findHomography(source, target)[0] if len(source) >= 4 else None
    return None if homography is None else np.asarray(homography, float)


def side_lengths(corners: Floats) -> Floats:
    """Top, right, bottom, left."""
    return np.asarray(np.hypot(*(corners[NEXT] - corners).T))


def plausible(corners: Floats) -> bool:
    """Whether four corners could be a board seen from above: clockwise, convex and not a sliver."""
    if not np.isfinite(corners).all() or np.abs(corners).max() > 1e5:
        return False
    sides, lengths = corners[NEXT] - corners, side_lengths(corners)
    following = sides[NEXT]
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    return bool(lengths.min() > max(16, lengths.max() / 7) and (turns > 0.25 * lengths * lengths[NEXT]).all())


def upright(corners: Floats, step: int = 1) -> Floats:
    """The corners, turned by `step` quarters at a time until the top edge runs most nearly rightwards."""
    turns = [corners[np.arange(turn, turn + 4) % 4] for turn in range(0, 4, step)]

    def rightwards(quad: Floats) -> float:
        across = quad[1] - quad[0] + quad[2] - quad[3]
        return float(across[0] / np.linalg.norm(across))

    return max(turns, key=rightwards)


def inside(image: Image, pixels: Floats) -> Flags:
    return np.asarray(((pixels >= 0) & (pixels < image.shape[1::-1])).all(axis=-1))


def warped(image: Image, to_image: Floats, size: tuple[int, int]) -> Image:
    """Resample through a homography, averaging first where that shrinks the picture."""
    outline = mapped(to_image, UNIT_SQUARE * size)
    shrink = int((side_lengths(outline) / np.tile(size, 2)).reshape(2, 2).mean(axis=0).min() + 0.5)
    if shrink > 1:
        shrink = 1 << (shrink.bit_length() - 1)  # halving is by far OpenCV's quickest reduction
        low = np.clip(outline.min(axis=0) - shrink, 0, np.subtract(image.shape[1::-1], shrink)).astype(int)
        high = np.clip(outline.max(axis=0) + shrink, low + shrink, image.shape[1::-1]).astype(int)
        high -= (high - low) % shrink
        image = image[low[1] : high[1], low[0] : high[0]]
        for _ in range(shrink.bit_length() - 1):
            image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        x, y = (0.5 - low) / shrink - 0.5
        to_image = np.array([[1 / shrink, 0, x], [0, 1 / shrink, y], [0, 0, 1]]) @ to_image
    return cv2.warpPerspective(image, to_image, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


@dataclass(frozen=True)
class UprightView:
    """A field drawn upright at a fixed size, with a margin round it."""

    field: tuple[int, int]
    margin: tuple[int, int]

    @property
    def size(self) -> tuple[int, int]:
        return self.field[0] + 2 * self.margin[0], self.field[1] + 2 * self.margin[1]

    @property
    def corners(self) -> Floats:
        return UNIT_SQUARE * self.field + self.margin

    def to_image(self, corners: Floats) -> Floats:
        return between(self.corners, corners)


REVERSI_VIEW = UprightView((176, 176), (24, 24))
BACKGAMMON_VIEW = UprightView(
    (312, 328), (52, 28)
)  # a point is about 24 pixels wide; the margin holds the trays
FINDER_SIZE = 288  # the long side of a whole picture
CLOSE_UP_SIZE = 64
CLOSE_UP_SPAN = 36  # pixels of the backgammon view across a close-up


def close_up(centre: Floats, zoom: float, lean: float, tall: float) -> Floats:
    """The homography from a close-up to the backgammon view, which is `tall` times as tall as it should be.

    `lean` is the angle in the view from the top of an upright thing to its foot. The close-up is turned so
    that this runs downwards, since from the side only that tells a die's top face from its front.
    """
    cos, sin = np.cos(lean), np.sin(lean)
    linear = np.array([[sin, cos], [-cos * tall, sin * tall]]) * zoom * CLOSE_UP_SPAN / CLOSE_UP_SIZE
    origin = centre - linear.sum(axis=1) * (CLOSE_UP_SIZE - 1) / 2
    return np.vstack([np.column_stack([linear, origin]), [0, 0, 1]])
