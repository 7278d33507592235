"""Keeps hold of a board while the camera trembles or drifts, and tells when the picture is blurred."""

import cv2
import numpy as np

from vision.evidence import Flags, Floats
from vision.geometry import Image, inside, mapped, warped
from vision.scan import Scan

STEP = 2  # pixels of the view between two samples
LANDMARKS = 80
AGREEING = 0.3  # the share of the landmarks that must tell of one movement
NEAR = 0.5  # samples by which such a landmark may be out
UNMOVED = 0.07  # samples: a smaller shift is noise
FAR = 1.0  # samples: a larger shift is measured again from where it leads
BLURRED = 0.2  # the least sharpness that is measured: below it, pieces begin to be missed
COARSE_NOISE = 0.18  # white noise's power in coarse detail, over that in fine


class Steadier:
    """Samples each frame at the same spots of the board as the scan's picture, wherever they have gone."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._size = scan.view.size[0] // STEP, scan.view.size[1] // STEP
        self._to_scan = scan.to_image @ np.array([[STEP, 0, 0.5], [0, STEP, 0.5], [0, 0, 1]])
        self._spots = mapped(self._to_scan, np.indices(self._size).T)
        self.motion: Floats | None = None  # from the scan's picture to the latest frame, once they differ
        self._landmarks: tuple[Image, Image] | None = None
        self.hold()

    @property
    def rigid(self) -> bool:
        return self._pixels is not None

    def hold(self) -> None:
        """Take the camera to be at rest, so that single pixels will do for samples. That is far quicker."""
        self._pixels: Image | None = np.rint(self.moved(self._spots)).clip(-1e4, 1e4).astype(np.int16)

    def sample(self, frame: Image) -> Image:
        """The board, upright and small."""
        if self._pixels is None:
            return self.smooth(frame)
        return cv2.remap(frame, self._pixels, np.empty(0), cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE)

    def smooth(self, frame: Image) -> Image:
        """Samples that stay the same when a thin line moves by part of a pixel."""
        return warped(
            frame, self._to_scan if self.motion is None else self.motion @ self._to_scan, self._size
        )

    def known(self) -> Image:
        """Smooth samples of the board as it was scanned."""
        return warped(self._scan.image, self._to_scan, self._size)

    def moved(self, pixels: Floats) -> Floats:
        """Where pixels of the scan's picture are now."""
        return pixels if self.motion is None else mapped(self.motion, pixels)

    def lost_from_view(self, frame: Image) -> Flags:
        """The cells that the scan's picture shows and this frame does not."""
        cells = self._spots[::2, ::2]
        return inside(frame, cells) & ~inside(frame, cv2.perspectiveTransform(cells, self.motion))  # type: ignore[arg-type]

    def track(self, frame: Image, samples: Image) -> Image | None:
        """Catch up with the camera from smooth samples, and take them again. None if there is no telling."""
        corners = np.array([(1, 1), (3, 1), (3, 3), (1, 3)]) * self._size / 4
        for _ in range(3):
            if (shift := self._shift(samples)) is None:
                return None
            far = np.linalg.norm(mapped(shift, corners) - corners, axis=1).mean()
            if far < UNMOVED:
                break
            step = self._to_scan @ shift @ np.linalg.inv(self._to_scan)
            self.motion, self._pixels = step if self.motion is None else self.motion @ step, None
            samples = self.smooth(frame)
            if far < FAR:
                break
        return samples

    def forget_landmarks(self) -> None:
        """The scan has changed."""
        self._landmarks = None

    def _shift(self, samples: Image) -> Floats | None:
        """The homography that most landmarks agree on. Those under a hand are outvoted."""
        if self._landmarks is None:
            known = _texture(self.known())
            self._landmarks = known, cv2.goodFeaturesToTrack(known, LANDMARKS, 0.005, len(known) / 14)
        known, before = self._landmarks
        if before is None or len(before) < 8:
            return None
        after, found, _ = cv2.calcOpticalFlowPyrLK(
            known,
            _texture(samples),
            before,
            before.copy(),
            winSize=(11, 11),
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02),
        )
        kept, least = found.ravel() > 0, max(AGREEING * len(before), 8)
        if kept.sum() < least:
            return None
        if (np.linalg.norm(after - before, axis=2)[kept] < UNMOVED).sum() >= least:
            return np.eye(3)
        shift, agreeing = cv2.findHomography(before[kept], after[kept], cv2.RANSAC, NEAR, maxIters=200)
        return None if shift is None or agreeing.sum() < least else np.asarray(shift, float)


def sharpness(samples: Image) -> float:
    """The contrast of the finest detail over that of coarser detail. Blur lowers it, and light does not."""
    grey = cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY).astype(np.float32)
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    fine = cv2.absdiff(grey, smooth)
    # A sensor's noise is fine detail that no blur removes. It is measured where the board is plain.
    noise = (np.quantile(fine[::2, ::2], 0.4) / 0.524) ** 2 * grey.size  # 40% of a normal's draws lie so near
    coarse = cv2.norm(smooth, cv2.blur(smooth, (7, 7)), cv2.NORM_L2SQR) - COARSE_NOISE * noise
    return float(np.sqrt(max((cv2.norm(fine, cv2.NORM_L2SQR) - noise) / max(coarse, 1), BLURRED**2)))


def _texture(samples: Image) -> Image:
    """In grey, with the light taken out."""
    grey = cv2.GaussianBlur(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    return cv2.divide(grey, cv2.blur(grey, (21, 21)), scale=100)
