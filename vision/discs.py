"""Tells black discs from white ones where the network alone cannot.

Glare turns black grey, and so does a shadow white. Each disc is therefore also compared with the set's other
discs, and with itself at the last look. Evidence here is the log odds of white, one figure a square.
"""

from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

import cv2
import numpy as np

from vision.calibration import FITTED
from vision.evidence import Flags, Floats
from vision.network import sigmoid
from vision.order import median, quantile
from vision.scan import DISC, Scan

# In squares from the middle of one: the middle of its disc, and the bits of board that show in its corners.
MIDDLE = DISC * 0.24
CORNERS = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])[:, None] * np.array(
    [(0.44, 0.44), (0.44, 0.36), (0.36, 0.44), (0.39, 0.39)]
)
BRIGHTNESS = np.array([1.0, 0.0, 0.0])
MOST_OPINION = 12.0  # log odds
OBVIOUS = 3.0  # log odds from which a square is an example to compare others with
ALIKE = 0.05  # shades that are no further apart differ only by noise

# Priors about play, and limits on what is claimed, which pictures of boards can't fit.
FLIP = 0.08  # the chance that a disc has been flipped since the last look
MOST = 9.0  # the log odds that are remembered
DISPUTED = 3.9  # the most against a plain opinion of the network's, so that the square is read again


class DiscModel(NamedTuple):
    """How a disc's colour shows in one picture."""

    face: float  # its radius, in squares
    dull: float  # gloss only adds light, so the colour shows in the dullest part of a face: this share
    glossy: float  # a highlight stands out only on black, so it counts this much against an opinion of white
    hue: float  # counts so much against brightness, as shadows leave it alone
    lit: float  # how much of the brightness of unusually bright ground is light, and not glare
    plain: float  # an opinion of the network's this strong is seldom the work of glare
    least_contrast: float  # between the sides' shades
    # Log odds for a shade that is all the way to one side, and for each unit of the network's opinion.
    # Both grow with the set's contrast, up to a limit.
    by_shade: float
    by_opinion: float
    most_contrast: float


class FlipModel(NamedTuple):
    """What makes up the spread of a disc's change between two looks."""

    noise: float
    by_contrast: float
    by_flicker: float
    by_lamp: float
    by_flip: float  # a flipped disc lies anew, so this share of the contrast is added


def disc_model() -> DiscModel:
    return DiscModel(*FITTED["disc"])


@dataclass(frozen=True)
class SquareShades:
    """Each square's light, as logarithms."""

    face: Floats  # [square, brightness | redness | yellowness]
    dullest: Floats  # the same of the face's dullest part
    highlight: Floats  # by how much its brightest part outshines that
    ground: Floats  # [square, corner]

    @classmethod
    def of(cls, scan: Scan, middles: Floats, across: Floats, down: Floats) -> "SquareShades":
        def seen(offsets: Floats) -> Floats:
            return scan.pixels(middles[:, None] + offsets @ np.stack([across, down], axis=1))

        around, on_face = seen(CORNERS.reshape(-1, 2)), seen(DISC * disc_model().face)
        corners = around.mean(axis=2).reshape(-1, *CORNERS.shape[:2])
        board, usual = median(around, axis=1)[:, None], median(seen(MIDDLE), axis=1)[:, None]
        # The board shows beside a disc that lies off centre, and would pass for its dullest part.
        beside = np.abs(on_face - board).sum(axis=2) < np.abs(on_face - usual).sum(axis=2) / 4
        on_disc, dull = np.where(beside[..., None], usual, on_face), disc_model().dull
        dullest, brightest = (_shade(quantile(on_disc, share, axis=1)) for share in (dull, 1 - dull))
        ground = np.log(median(corners, axis=2) + 4)
        return cls(_shade(usual[:, 0]), dullest, (brightest - dullest)[:, 0], ground)


def _shade(colours: Floats) -> Floats:
    blue, green, red = colours.T
    hue = disc_model().hue * np.log([(red + 25) / (green + 25), (green + 25) / (blue + 25)])
    return np.column_stack([np.log((blue + green + red) / 3 + 8), *hue])


def presence_clues(patches: SquareShades, odds: Floats) -> Floats:
    """To whether each square holds a disc, [clue, square].

    They are the network's log `odds`, and how much more the square looks like another that plainly holds
    one than like another that is plainly empty.
    """
    shade = patches.face - median(patches.ground, axis=1)[:, None] * BRIGHTNESS
    apart = np.linalg.norm(shade[:, None] - shade, axis=2) + ALIKE + np.diag(np.full(len(shade), np.inf))
    to_empty, to_disc = (apart.min(axis=1, initial=np.inf, where=side * odds > OBVIOUS) for side in (-1, 1))
    compared = np.isfinite(to_empty + to_disc)
    return np.array([odds, np.log(np.where(compared, to_empty, 1) / np.where(compared, to_disc, 1))])


def judged(
    patches: SquareShades, opinion: Floats, discs: Flags, known: Floats | None
) -> tuple[Floats, Floats | None]:
    """The evidence of this look alone, and how the two sides appear in it. `known` is how they did."""
    model, light = disc_model(), median(patches.ground, axis=1)
    around = cv2.medianBlur(light.reshape(isqrt(len(light)), -1).astype(np.float32), 3).ravel()
    light = (light + around) / 2
    usual = quantile(light, 0.6)
    # Darker ground is a shadow, but brighter may be glare.
    lit = np.minimum(light, usual + model.lit * (light - usual))[:, None] * BRIGHTNESS
    # The dullest part of a plainly white disc is its side or its shadow, where it lies off centre.
    in_doubt = sigmoid(2 * (model.plain - opinion))
    shade = patches.face + (patches.dullest - patches.face) * in_doubt[:, None] - lit
    opinion = np.maximum(opinion - model.glossy * patches.highlight * in_doubt, -MOST_OPINION)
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
    distinct = np.linalg.norm(_contrast(sides)) >= disc_model().least_contrast
    return sides if distinct and black.any() and white.any() else None


def _contrast(sides: Floats | None) -> Floats:
    return BRIGHTNESS if sides is None else np.asarray(sides[1, :3] - sides[0, :3])


def _compared(shade: Floats, opinion: Floats, sides: Floats | None, glare: bool = True) -> Floats:
    """The network's opinion and the comparison together. A set of little contrast leaves more doubt."""
    if sides is None:
        return opinion
    model = disc_model()
    trust, neutral = min(float(np.linalg.norm(_contrast(sides))), model.most_contrast), sides[:, 3].mean()
    shades = np.vstack([sides[:, :3], shade])
    if glare:  # it adds to the light, where a shadow adds to its logarithm
        shades[:, 0] = np.exp(shades[:, 0] - sides[:, 0].mean())
    contrast = _contrast(shades)
    towards_white = 2 * (shades[2:] - shades[:2].mean(axis=0)) @ contrast / (contrast @ contrast + 1e-6)
    return np.asarray(
        trust * (model.by_shade * towards_white.clip(-1, 1) + model.by_opinion * (opinion - neutral))
    )


class DiscChange(NamedTuple):
    """How each disc has changed between two looks, with the light taken out."""

    whitening: Floats
    flicker: Floats  # how far the ground round it has changed, unlike the rest
    lamp: float  # and how far the whole board has
    contrast: float

    @classmethod
    def between(cls, before: SquareShades, now: SquareShades, sides: Floats | None) -> "DiscChange":
        relit, flip = now.ground - before.ground, _contrast(sides)
        contrast, lamp = float(np.linalg.norm(flip)), median(relit.ravel())
        whitening = (now.face - before.face - median(relit, axis=1)[:, None] * BRIGHTNESS) @ flip / contrast
        return cls(whitening, np.abs(relit - lamp).mean(axis=1), abs(float(lamp)), contrast)

    def likelihood(self, flip: int) -> Floats:
        """If the discs were flipped to white (1), to black (-1) or not at all (0): Student's t."""
        model = FlipModel(*FITTED["flip"])
        spread = model.noise + (model.by_contrast + model.by_flip * abs(flip)) * self.contrast
        spread += model.by_lamp * self.lamp
        spreads = spread + model.by_flicker * self.flicker
        return np.asarray((1 + ((self.whitening - flip * self.contrast) / spreads) ** 2 / 3) ** -2 / spreads)


class DiscMemory:
    """The disc on each square, as it last looked."""

    def __init__(self, squares: int) -> None:
        self.squares = squares
        face, dullest = np.zeros((2, squares, 3))
        self._patches = SquareShades(face, dullest, np.zeros(squares), np.zeros((squares, 4)))
        self._whiteness = np.full(squares, np.nan)  # where there was no disc

    def weigh(
        self, whiteness: Floats, patches: SquareShades, discs: Flags, hidden: Flags, sides: Floats | None
    ) -> Floats:
        """Add what has changed since: under steady light a flip is plain, even where the colour is not."""
        weighed = whiteness if np.isnan(self._whiteness).all() else self._weighed(whiteness, patches, sides)
        self._patches.face[~hidden], self._patches.ground[~hidden] = (
            patches.face[~hidden],
            patches.ground[~hidden],
        )
        self._whiteness[~hidden] = np.where(discs, weighed.clip(-MOST, MOST), np.nan)[~hidden]
        return weighed

    def _weighed(self, whiteness: Floats, patches: SquareShades, sides: Floats | None) -> Floats:
        change, was_white = DiscChange.between(self._patches, patches, sides), sigmoid(self._whiteness)
        kept = (1 - FLIP) * change.likelihood(0)
        white = was_white * kept + (1 - was_white) * FLIP * change.likelihood(1) * (change.whitening > 0)
        black = (1 - was_white) * kept + was_white * FLIP * change.likelihood(-1) * (change.whitening < 0)
        # Where nothing has changed, this look only repeats what the last one said.
        news = np.clip((change.flicker + change.lamp / 2 + np.abs(change.whitening)) * 4, 0.1, 1)
        weighed = np.log(white / black).clip(-MOST, MOST) + news * whiteness.clip(-MOST, MOST)
        return np.where(np.isnan(weighed), whiteness, weighed)
