"""Tells a cut in a film from play: pieces do not come or go unless a hand has been at them."""

from collections import Counter
from collections.abc import Callable

import cv2
import numpy as np

from vision.changes import grown
from vision.evidence import Flags

NEAR = 4  # cells from a place, within which motion may be a hand at it
LATELY = 2.0  # seconds for which that explains a change there
# A quick hand can move a piece between two frames, so a cut needs more signs than that would give.
# Each place that changes in the one frame is a sign, and so is a still table just before.
SIGNS = 3


class CutDetector:
    """A hand stirs a place in many frames, as it comes and as it goes. A cut does so in just one."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._stirred_at = np.full(shape, -np.inf)
        self._startled = np.zeros(shape, bool)  # stirred in the last frame, out of a long stillness
        self._sudden_at = np.full(shape, np.nan)  # when such a cell was still again, until it is read
        self._signs = Counter[float]()  # of a cut, by that time
        self._still = (True, True)  # the frame before the last, and the last

    def see(self, moving: Flags, changed: Flags, t: float) -> None:
        stirred = grown(moving, NEAR) if moving.any() else moving
        if (sudden := self._startled & ~stirred).any():
            self._sudden_at[sudden] = t
            self._signs = Counter({at: n for at, n in self._signs.items() if at > t - LATELY * 2})
            self._signs[t] = self._still[0]
        self._still = self._still[1], not moving.any()
        self._sudden_at[~changed] = np.nan
        self._startled = moving & (self._stirred_at < t - LATELY)
        if self._startled.any():
            self._startled &= ~grown(_arms(changed), NEAR)
        self._stirred_at[stirred] = t

    def found(self, read: Flags, changed_places: Callable[[Flags], int]) -> bool:
        """Whether the cells just read show a cut. `changed_places` counts those that some cells touch."""
        times = np.unique(self._sudden_at[read & ~np.isnan(self._sudden_at)]).tolist()
        more = Counter({t: changed_places(read & (self._sudden_at == t)) for t in times})
        self._sudden_at[read] = np.nan
        self._signs.update(more)
        return any(more[t] and self._signs[t] >= SIGNS for t in times)


def _arms(changed: Flags) -> Flags:
    """The patches that come in from the edge of the view."""
    count, labels = cv2.connectedComponents(grown(changed, 1).view(np.uint8))
    patches, reaching = labels.astype(np.intp), np.zeros(count, bool)
    reaching[patches[[0, -1]]] = reaching[patches[:, [0, -1]]] = True
    return np.asarray(changed & reaching[patches])
