"""The table's latest pictures, so that a move or a doubt can be stored with its own."""

from collections import deque

import numpy as np

from hardware.frame import Image
from vision.evidence import Corners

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


class Album:
    """One thread adds, and any may look up."""

    def __init__(self) -> None:
        self._latest: tuple[float, Image] | None = None
        self._earlier: deque[tuple[float, bytes]] = deque(maxlen=MOST_PICTURES)

    def add(self, image: Image, t: float) -> None:
        """Call for each frame that gave a look."""
        if self._latest and t - self._latest[0] >= STILL_SECONDS:
            self._earlier.append((self._latest[0], jpeg_of(self._latest[1])))
        self._latest = t, image.copy()

    def at(self, t: float) -> Image | bytes | None:
        """The table as it lay then: the image itself if it is the latest, and else its JPEG."""
        if (latest := self._latest) and latest[0] <= t:
            return latest[1]
        return next((jpeg for taken, jpeg in reversed(self._earlier.copy()) if taken <= t), None)
