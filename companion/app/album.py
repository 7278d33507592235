"""The table's latest pictures, so that a move or a doubt can be stored with its own."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from companion.app.cropping import cropped, outlines_of
from hardware.frame import Image
from vision.evidence import Corners, Look

LONGEST_SIDE = 960  # pixels: enough to read the dice
QUALITY = 70
GOLD = (98, 205, 255)
STILL_SECONDS = 0.5  # a look that the next one follows sooner is not worth keeping
MOST_PICTURES = 120


def jpeg_of(image: Image, outline: Corners | None = None) -> bytes:
    import cv2

    scale = min(1.0, LONGEST_SIDE / max(image.shape[:2]))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if outline:
        cv2.polylines(small, [(np.array(outline) * scale).astype(np.int32)], True, GOLD, 3, cv2.LINE_AA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


@dataclass(frozen=True, eq=False)
class Shot:
    """A frame that gave a look."""

    t: float
    image: Image
    look: Look

    @property
    def jpeg(self) -> bytes:
        return jpeg_of(cropped(self.image, outlines_of(self.look)))


class Album:
    """One thread adds, and any may look up."""

    def __init__(self) -> None:
        self._latest: Shot | None = None
        self._earlier: deque[tuple[float, bytes]] = deque(maxlen=MOST_PICTURES)

    def add(self, image: Image, look: Look, t: float) -> None:
        if self._latest and t - self._latest.t >= STILL_SECONDS:
            self._earlier.append((self._latest.t, self._latest.jpeg))
        self._latest = Shot(t, image.copy(), look)

    def since(self, t: float) -> list[tuple[float, bytes]]:
        latest = [(shot.t, shot.jpeg)] if (shot := self._latest) else []
        return [pair for pair in self._earlier.copy() if pair[0] >= t] + latest

    def at(self, t: float) -> Shot | bytes | None:
        """The table as it lay then: the shot itself if it is the latest, and else its JPEG."""
        if (latest := self._latest) and latest.t <= t:
            return latest
        return next((jpeg for taken, jpeg in reversed(self._earlier.copy()) if taken <= t), None)
