"""The frames of one board, steadied and compared, with what the camera and the lamp do taken out."""

from math import inf

import cv2
import numpy as np

from vision.changes import ChangeDetector, grown
from vision.evidence import Floats
from vision.geometry import Image, mapped, side_lengths
from vision.scan import HAND, Scan
from vision.steadying import BLURRED, Steadier, sharpness

SHAKEN = 2.0  # seconds for which a camera that has moved is expected to move again
PATIENCE = 2.0  # seconds after which a blur is taken to have come to stay
SOFT = 0.25  # a sharpness that is weak evidence on any board
SOFTER = 0.7  # the share of a board's own sharpness below which a frame is passed over
RELIT = 1.5  # a gain or loss of light that calls for a fresh start
STRAYED = 0.08  # the same for the share of its side by which the board has moved


class BoardLost(Exception):  # noqa: N818
    """The board must be found afresh, unless a later frame shows it as it was."""


class SteadiedFrames:
    def __init__(self, scan: Scan, t: float) -> None:
        self._scan, self.steadier = scan, Steadier(scan)
        self.outside = np.zeros(scan.maps.shape[1:], bool)  # the cells that have slipped out of the picture
        sharp = sharpness(self.steadier.known())
        self.soft = sharp < SOFT  # the scan itself is blurred
        # A sharper frame is waited for: a little, or for ever if this one can't be read.
        self._legible_at = inf if sharp <= BLURRED else t + PATIENCE * self.soft
        self._corners = mapped(scan.to_image, scan.view.corners)
        self._shaken_at, self._blurred_at = -inf, inf
        self._restart(self.steadier.sample(scan.image), t)

    def advance(self, frame: Image, t: float) -> bool:
        """Bring `changes` up to this frame. False, with nothing changed, if it is blurred."""
        steadier = self.steadier
        self._samples = steadier.sample(frame)
        if (self.soft or self._blurred_at < inf) and not self.in_focus(t):
            return False
        if steadier.rigid and self.changes.idle(cells := cv2.pyrDown(self._samples)):
            return True
        if not steadier.rigid or self.changes.show(cells):
            if not self.in_focus(t):
                return False
            self._track(frame, t)
        if not 1 / RELIT < self.changes.gain[1] < RELIT:
            raise BoardLost
        self.changes.compare(t, self._scan.hand > HAND)
        if not steadier.rigid and t - self._shaken_at > SHAKEN and not self.changes.changed.any():
            steadier.hold()
            self._restart(steadier.sample(frame), -inf, self.changes.gain)
        return True

    def in_focus(self, t: float) -> bool:
        """Whether the latest frame is as sharp as can be hoped for."""
        share = sharpness(self._samples) / self._sharpness
        if share * SOFTER > 1:
            raise BoardLost  # a better scan can be had
        if share > SOFTER:
            self._blurred_at = inf
            return t >= self._legible_at
        self._blurred_at = min(self._blurred_at, t)
        if t - self._blurred_at > PATIENCE:
            raise BoardLost
        return False

    def _track(self, frame: Image, t: float) -> None:
        steadier = self.steadier
        before, was_rigid = steadier.motion, steadier.rigid
        samples = steadier.track(frame, steadier.smooth(frame) if was_rigid else self._samples)
        if was_rigid and not steadier.rigid:
            self._restart(steadier.known(), -inf)
        if steadier.motion is not before:
            # The picture's edge is smeared into the cells beside it.
            self._shaken_at, self.outside = t, grown(steadier.lost_from_view(frame), 1)
        strayed = np.abs(steadier.moved(self._corners) - self._corners).max()
        if samples is None or strayed > STRAYED * side_lengths(self._corners).mean():
            raise BoardLost
        if not steadier.rigid:
            self._samples = samples
            self.changes.show(cv2.pyrDown(samples))

    def _restart(self, samples: Image, t: float, gain: Floats | None = None) -> None:
        """Compare frames with these samples from now on: single pixels and smooth ones are not alike."""
        self._samples, self._sharpness = samples, sharpness(samples)
        self.changes = ChangeDetector(cv2.pyrDown(samples), t, gain, shaken=not self.steadier.rigid)
