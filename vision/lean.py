"""How upright things lean in a view of a backgammon board."""

import numpy as np

from vision.channels import BackgammonMap
from vision.evidence import Floats
from vision.network import STRIDE, peaks, sampled
from vision.scan import Scan


class Lean:
    """The step from a checker's top face to its foot, at any place."""

    def __init__(self, scan: Scan, origin: Floats | float = 0.0) -> None:
        """Places are measured from `origin` in the scan's view."""
        tops = peaks(scan.maps[BackgammonMap.CHECKER], 0.5)[0]
        facts = sampled(scan.maps, tops)
        on_field = facts[:, BackgammonMap.ON_BAR] < 0
        tops, steps = tops[on_field] - origin, facts[on_field, BackgammonMap.FOOT_X :] * STRIDE
        self._middle, self._step, self._growth = np.zeros(2), np.zeros(2), 0.0
        if len(tops):
            # Feet lie towards the spot beneath the camera, and further the further off that is.
            self._middle, self._step = tops.mean(axis=0), steps.mean(axis=0)
            apart = tops - self._middle
            self._growth = float((apart * steps).sum() / ((apart**2).sum() + 100**2))

    def at(self, place: Floats) -> Floats:
        return np.asarray(self._step + self._growth * (place - self._middle))
