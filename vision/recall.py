"""Carries a backgammon point's reading over from the last look, as long as nothing has touched the point.

A checker that is hard to see would otherwise get a fresh chance to be missed at every look.
"""

import cv2
import numpy as np

from vision.evidence import Flags, Floats
from vision.geometry import Image

TOUCHED = (
    0.04,
    0.1,
)  # the change of texture, in log levels over a checker's area, that shows a touch: by the noise
RELIT = 18  # places; a play disturbs fewer, even counting their neighbours
KEPT, KEPT_IF_RELIT = 0.6, 0.25  # the old reading's share in the new


def _texture(picture: Image) -> Image:
    """At half size, and with the light taken out."""
    levels = cv2.log(cv2.pyrDown(picture).astype(np.float32) + 20)
    return np.asarray(levels - cv2.blur(levels, (15, 15)))


class Recall:
    def __init__(self) -> None:
        self._texture: Image | None = None
        self._points: Floats = np.zeros(0)
        self._bar: Floats = np.zeros(0)

    def steadied(
        self, picture: Image, spots: Floats, points: Floats, bar: Floats, hidden: Flags
    ) -> tuple[Floats, Floats]:
        """`spots` are pixels along each point and the bar, [place, spot, (x, y)]."""
        texture = _texture(picture)
        if self._texture is not None:
            blue, green, red = cv2.split(cv2.absdiff(texture, self._texture))
            change = cv2.blur(cv2.max(cv2.max(blue, green), red), (7, 7))
            at = (spots / 2).astype(np.float32)
            most = cv2.remap(change, at[..., 0], at[..., 1], cv2.INTER_LINEAR).max(axis=1)
            touched = most > np.clip(1.8 * np.median(most), *TOUCHED)
            relit = (most > TOUCHED[1]).sum() >= RELIT and not hidden.any()
            kept = np.where(touched, KEPT_IF_RELIT * relit, KEPT)[:, None] * ~hidden[:, None]
            points = points + kept[:-1] * (self._points - points)
            bar = bar + kept[-1] * (self._bar - bar)
        if not hidden.any():
            self._texture, self._points, self._bar = texture, points, bar
        return points, bar
