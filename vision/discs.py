"""Tells black discs from white ones where the network alone cannot.

Glare turns black grey, and so does a shadow white. Each disc is therefore also compared with the set's other
discs, and with itself at the last look. Evidence here is the log odds of white, one figure a square.
"""

from dataclasses import dataclass
from math import isqrt

import cv2
import numpy as np

from vision.evidence import Flags, Floats
from vision.network import sigmoid
from vision.order import median, quantile
from vision.scan import DISC, Scan

# In squares from the middle of one: the face of its disc, and the bits of board that show in its corners.
FACE = DISC * 0.24
CORNERS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])[:, None] * np.array(
    [(0.44, 0.44), (0.44, 0.36), (0.36, 0.44), (0.39, 0.39)]
)
DULL = 0.18  # gloss only adds light, so a disc's own colour shows in the dullest share of its face
BRIGHTNESS = np.array([1.0, 0.0, 0.0])
HUE = 1.5  # counts for more than brightness, as shadows leave it alone

LIT = 0.6  # how much of the brightness of unusually bright ground is light, and not glare
PLAINLY = 5.0  # an opinion of the network's this strong is seldom the work of glare
DISPUTED = 3.9  # the most log odds that a disc is given against such an opinion
LEAST_CONTRAST = 0.2  # between the sides' shades
MOST = 9.0  # the log odds that are remembered
FLIP = 0.08  # the chance that a disc has been flipped since the last look


@dataclass(frozen=True)
class Patches:
    """Each square's light, as logarithms."""

    face: Floats  # [square, brightness | redness | yellowness]
    dullest: Floats  # the same of the face's dullest part
    ground: Floats  # [square, corner]

    @classmethod
    def of(cls, scan: Scan, middles: Floats, across: Floats, down: Floats) -> "Patches":
        def seen(offsets: Floats) -> Floats:
            return scan.pixels(middles[:, None] + offsets @ np.stack([across, down], axis=1))

        around, on_face = seen(CORNERS.reshape(-1, 2)), seen(FACE)
        corners = around.mean(axis=2).reshape(-1, *CORNERS.shape[:2])
        board, usual = median(around, axis=1)[:, None], median(on_face, axis=1)[:, None]
        # The board shows beside a disc that lies off centre, and would pass for its dullest part.
        beside = np.abs(on_face - board).sum(axis=2) < np.abs(on_face - usual).sum(axis=2) / 4
        dullest = quantile(np.where(beside[..., None], usual, on_face), DULL, axis=1)
        return cls(_shade(usual[:, 0]), _shade(dullest), np.log(median(corners, axis=2) + 4))


def _shade(colours: Floats) -> Floats:
    blue, green, red = colours.T
    hue = HUE * np.log([(red + 25) / (green + 25), (green + 25) / (blue + 25)])
    return np.column_stack([np.log((blue + green + red) / 3 + 8), *hue])


def judged(
    patches: Patches, opinion: Floats, discs: Flags, known: Floats | None
) -> tuple[Floats, Floats | None]:
    """The evidence of this look alone, and how the two sides appear in it. `known` is how they did."""
    light = median(patches.ground, axis=1)
    around = cv2.medianBlur(light.reshape(isqrt(len(light)), -1).astype(np.float32), 3).ravel()
    light = (light + around) / 2
    usual = quantile(light, 0.6)
    # Darker ground is a shadow, but brighter may be glare.
    lit = np.minimum(light, usual + LIT * (light - usual))[:, None] * BRIGHTNESS
    # The dullest part of a plainly white disc is its side or its shadow, where it lies off centre.
    shade = (
        patches.dullest + (patches.face - patches.dullest) * sigmoid(2 * (opinion - PLAINLY))[:, None] - lit
    )
    sides = _sides(shade[discs], opinion[discs], known)
    reference = known if sides is None else sides
    whiteness = _compared(shade, opinion, reference)
    if known is not None:
        # In a game the rules can settle a doubt, so claim no more than also holds if shadow is to blame.
        whole = _compared(patches.face - lit, opinion, reference, glare=False)
        agreed = whiteness.clip(np.minimum(whole, 0), np.maximum(whole, 0))
        whiteness = np.where(whiteness * whole > 0, agreed, (whiteness + whole) / 2)
    return whiteness, sides


def _sides(shade: Floats, opinion: Floats, known: Floats | None) -> Floats | None:
    """The usual black disc and the usual white one, if both are among these: a shade, then an opinion."""
    discs, whiteness = np.column_stack([shade, opinion]), _compared(shade, opinion, known)
    # The clearest of each side come first, as the network may be in two minds about a whole side.
    black, white = whiteness < whiteness.min(initial=-2) / 2, whiteness > whiteness.max(initial=2) / 2
    for _ in range(2):
        if not (black.any() and white.any()):
            return None
        sides = np.array([median(discs[black], axis=0), median(discs[white], axis=0)])
        white = _compared(shade, opinion, sides) > 0
        black = ~white
    return (
        sides if np.linalg.norm(_contrast(sides)) >= LEAST_CONTRAST and black.any() and white.any() else None
    )


def _contrast(sides: Floats | None) -> Floats:
    return BRIGHTNESS if sides is None else np.asarray(sides[1, :3] - sides[0, :3])


def _compared(shade: Floats, opinion: Floats, sides: Floats | None, glare: bool = True) -> Floats:
    """The network's opinion and the comparison together. A set of little contrast leaves more doubt.

    The weights were fitted to 780 rendered boards, two thirds of them under hard shadows.
    """
    if sides is None:
        return opinion
    trust, neutral = min(float(np.linalg.norm(_contrast(sides))), 1.2), sides[:, 3].mean()
    shades = np.vstack([sides[:, :3], shade])
    if glare:  # it adds to the light, where a shadow adds to its logarithm
        shades[:, 0] = np.exp(shades[:, 0] - sides[:, 0].mean())
    contrast = _contrast(shades)
    lean = np.clip(
        (shades[2:] - shades[:2].mean(axis=0)) @ contrast / (contrast @ contrast + 1e-6), -0.6, 0.6
    )
    return np.asarray(16 * lean * trust**1.3 + 0.8 * (opinion - neutral) * trust**0.5)


class Memory:
    """The disc on each square, as it last looked."""

    def __init__(self, squares: int) -> None:
        self.squares = squares
        self._patches = Patches(np.zeros((squares, 3)), np.zeros((squares, 3)), np.zeros((squares, 4)))
        self._whiteness = np.full(squares, np.nan)  # where there was no disc

    def weigh(
        self, whiteness: Floats, patches: Patches, discs: Flags, hidden: Flags, sides: Floats | None
    ) -> Floats:
        """Add what has changed since: under steady light a flip is plain, even where the colour is not."""
        weighed = whiteness if np.isnan(self._whiteness).all() else self._weighed(whiteness, patches, sides)
        self._patches.face[~hidden], self._patches.ground[~hidden] = (
            patches.face[~hidden],
            patches.ground[~hidden],
        )
        self._whiteness[~hidden] = np.where(discs, weighed.clip(-MOST, MOST), np.nan)[~hidden]
        return weighed

    def _weighed(self, whiteness: Floats, patches: Patches, sides: Floats | None) -> Floats:
        relit = patches.ground - self._patches.ground
        flip = _contrast(sides)
        contrast = float(np.linalg.norm(flip))
        change = (
            (patches.face - self._patches.face - median(relit, axis=1)[:, None] * BRIGHTNESS)
            @ flip
            / contrast
        )
        unsteady = np.abs(relit - median(relit.ravel())).mean(axis=1) + 0.5 * np.abs(median(relit.ravel()))
        spread = 0.05 + 0.08 * contrast + unsteady

        def fit(expected: float, spread: Floats) -> Floats:
            return np.asarray((1 + ((change - expected) / spread) ** 2 / 3) ** -2 / spread)

        was_white = sigmoid(self._whiteness)
        kept, loose = (1 - FLIP) * fit(0, spread), spread + 0.25 * contrast
        white = was_white * kept + (1 - was_white) * FLIP * fit(contrast, loose) * (change > 0)
        black = (1 - was_white) * kept + was_white * FLIP * fit(-contrast, loose) * (change < 0)
        # Where nothing has changed, this look only repeats what the last one said.
        news = np.clip((unsteady + np.abs(change)) * 4, 0.1, 1)
        weighed = np.log(white / black).clip(-MOST, MOST) + news * whiteness.clip(-MOST, MOST)
        return np.where(np.isnan(weighed), whiteness, weighed)
