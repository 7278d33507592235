"""Tells a cut in a film from play: pieces do not come or go unless a hand has been at them."""

import cv2
import numpy as np

from vision.changes import grown
from vision.evidence import Flags

NEAR = 4  # cells from a place, within which motion may be a hand at it
LATELY = 2.0  # seconds for which that explains a change there
PLACES = 2  # that must change so, since a hit checker or a disc can be flicked from a little way off


class Jumps:
    """A hand stirs a place in many frames, as it comes and as it goes. A cut does so in just one."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._stirred_at = np.full(shape, -np.inf)
        self._startled = np.zeros(shape, bool)  # stirred in the last frame, out of a long stillness
        self._sudden = np.zeros(shape, bool)  # and not in the next, nor read since
        self._counted, self._counted_at = 0, -np.inf

    def see(self, moving: Flags, changed: Flags, t: float) -> None:
        stirred = grown(moving, NEAR) if moving.any() else moving
        self._sudden = changed & (self._sudden | self._startled & ~stirred)
        self._startled = moving & (self._stirred_at < t - LATELY)
        if self._startled.any():
            self._startled &= ~grown(_arms(changed), NEAR)
        self._stirred_at[stirred] = t

    def take(self, read: Flags) -> Flags:
        """Those of the cells just read that changed suddenly."""
        sudden, self._sudden = self._sudden & read, self._sudden & ~read
        return np.asarray(sudden)

    def add(self, places: int, t: float) -> bool:
        """Whether it is a cut, now that pieces have come or gone at so many more sudden places."""
        if places:
            self._counted, self._counted_at = places + self._counted * (t - self._counted_at < LATELY), t
        return bool(places) and self._counted >= PLACES


def _arms(changed: Flags) -> Flags:
    """The patches that come in from the edge of the view."""
    count, patches = cv2.connectedComponents(grown(changed, 1).view(np.uint8))
    reaching = np.zeros(count, bool)
    reaching[patches[[0, -1]]] = reaching[patches[:, [0, -1]]] = True
    return np.asarray(changed & reaching[patches.astype(np.intp)])
