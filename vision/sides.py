"""Tells a backgammon set's light checkers from its dark ones, whatever their colours.

Glare can make a dark checker here brighter than a light one there, so no threshold will do. Instead a stack's
shade is taken to be the set's mean, plus or minus half the contrast between the sides, plus lighting that
varies smoothly over the board. Ways of dealing the stacks to the sides are weighed by how well they fit that.

A shade has four figures: brightness, redness, yellowness and the network's opinion.
"""

from dataclasses import dataclass
from math import lgamma

import numpy as np

from vision.calibration import FITTED, chance
from vision.evidence import MOST_CHECKERS, TOSS_UP, Floats

# Priors about play, which pictures of single boards can't fit.
ONE_SIDED = 7.0  # the log odds against a board of one colour, until the set is known
SURPLUS = 10.0  # the log odds against each checker over a side's fifteen: one is false, and one is missed
UNMOVED = 8.0  # the log odds that a stack which lies as it did is still the same side's
SWAPPED = 10.0  # and against a whole board of them having changed sides, as when players swap colours
RELIT = np.array([0.7, 0.4, 0.4, 0.8])  # how far a known set's mean shade may move, against how sets differ
DRIFT = 0.2, 0.04  # and its contrast: a share of itself, and a little more


@dataclass(frozen=True)
class StackSides:
    light: Floats  # the chance that each stack is of the lighter side
    shades: Floats | None  # of the light side and the dark, if both are on the board
    overruled: bool = False  # the colours alone would have dealt some stack otherwise


def shades(colours: Floats, lightness: Floats) -> Floats:
    blue, green, red = (colours + 12).T
    grey, total = 0.114 * blue + 0.587 * green + 0.299 * red, blue + green + red
    hue = np.array([red - green, green - blue]) * 2.2 / total
    hue /= np.sqrt(np.hypot(*hue) + 0.05) * 1.6  # glare pales a colour long before it hides its hue
    return np.column_stack([0.6 * np.log(grey), *hue, 0.4 * np.tanh(lightness / 4)])


def deal(shade: Floats, spots: Floats, counts: Floats, known: Floats | None, was: Floats) -> StackSides:
    """Deal stacks to the sides.

    `known` are the sides' shades as learnt earlier. `was` is 1 or -1 for a stack that is known to have been
    light or dark, and else 0. That holds when the lamp changes, and their shades do not.
    """
    if not len(shade):
        return StackSides(np.zeros(0), None)
    deals, fit = likely_deals(SetModel(shade, spots, counts, known, was))
    best, weights = deals[fit.argmax()], np.exp(fit - fit.max())
    if best.min() == best.max():
        return StackSides(np.average(deals > 0, axis=0, weights=weights), None)
    # Red against green is clear enough, even if it is a toss-up which of them to call light.
    agreed = deals * np.where((deals @ best < 0) & (len(shade) > 2), -1, 1)[:, None]
    sides = np.array([shade[best == side].mean(axis=0) for side in (1, -1)])
    light = np.average(agreed > 0, axis=0, weights=weights)
    # A contrast little greater than the lighting's own may be only the light, however well it fits.
    wrong = min(float(chance("misdealt", *likeness(sides))), 0.25)
    by_colour = fit + _surplus(deals, counts)
    overruled = by_colour.max() - by_colour[(agreed == best).all(axis=1)].max() > np.log(TOSS_UP)
    return StackSides(light + wrong * (1 - 2 * light), sides, bool(overruled))


def likeness(sides: Floats) -> tuple[float]:
    """The clue to whether a stack that fits its side well is nevertheless of the other."""
    return (float(-np.log(np.linalg.norm(sides[0] - sides[1]) + 0.01)),)


def likely_deals(model: "SetModel") -> tuple[Floats, Floats]:
    """Rows of +1 and -1, with their log likelihoods. The search climbs from every split at a threshold."""
    stacks = len(model.counts)
    flips = 1 - 2 * np.eye(stacks)
    deals = np.vstack([np.where(column > column[:, None], 1.0, -1.0) for column in model.shade])
    deals = np.vstack([deals, -deals])
    fit = model(deals)
    for _ in range(4):
        best, tried = deals[np.argsort(-fit)[:4]], len(deals)
        deals = _distinct(np.vstack([deals, -best, (best[:, None] * flips).reshape(-1, stacks)]))
        fit = model(deals)
        if len(deals) == tried:
            break
    return deals, fit


def _surplus(deals: Floats, counts: Floats) -> Floats:
    most = (np.abs(deals @ counts) + counts.sum()) / 2
    return np.asarray(SURPLUS * np.clip(most - MOST_CHECKERS, 0, 3))


def _distinct(deals: Floats) -> Floats:
    return deals[np.unique(deals @ 2.0 ** np.arange(deals.shape[1]), return_index=True)[1]]


class SetModel:
    """The log likelihood of deals (rows of +1 and -1), with mean, contrast and lighting integrated out."""

    def __init__(
        self, shade: Floats, spots: Floats, counts: Floats, known: Floats | None, was: Floats
    ) -> None:
        mean, mean_spread = np.reshape(FITTED["set shade"], (2, -1))
        self.contrast, self.spread = np.reshape(FITTED["set contrast"], (2, -1))
        *lighting, reach = FITTED["lighting"]  # its spread, and the share of the board that a patch covers
        *scatter, self.tails = FITTED["scatter"]  # of single stacks, and its degrees of freedom
        if known is not None:
            mean, mean_spread = known.mean(axis=0), mean_spread * RELIT
            self.contrast = known[0] - known[1]
            self.spread = DRIFT[0] * np.abs(self.contrast) + DRIFT[1]
        self.one_sided, self.was = ONE_SIDED * (known is None), was
        near = np.exp(-((spots[:, None] - spots) ** 2).sum(axis=2) / (2 * reach**2))
        alone = np.diag(1 + 1 / np.maximum(counts, 0.5))  # half of a lone checker's scatter is its own
        covariance = [
            m**2 + light**2 * near + s**2 * alone
            for m, light, s in zip(mean_spread, lighting, scatter, strict=True)
        ]
        self.precision, self.shade, self.counts = np.linalg.inv(covariance), (shade - mean).T, counts

    def log_scale(self) -> float:
        """The part of the log likelihood that all deals share, which only fitting the constants needs."""
        stacks, tails = len(self.counts), self.tails
        student = lgamma((tails + stacks) / 2) - lgamma(tails / 2) - stacks / 2 * np.log(tails)
        return float((student + np.linalg.slogdet(self.precision)[1] / 2 - np.log(self.spread)).sum())

    def __call__(self, deals: Floats) -> Floats:
        pull = deals / 2 @ self.precision  # [feature, deal, stack]
        prior = (1 / self.spread**2)[:, None]
        firmness = (pull * deals / 2).sum(axis=2) + prior
        agreement = (pull * self.shade[:, None]).sum(axis=2) + prior * self.contrast[:, None]
        total = (
            np.einsum("fi,fij,fj->f", self.shade, self.precision, self.shade)
            + (self.contrast / self.spread) ** 2
        )
        misfit = total[:, None] - agreement**2 / firmness
        fit = -(len(self.counts) + self.tails) / 2 * np.log1p(misfit / self.tails) - np.log(firmness) / 2
        odd = _surplus(deals, self.counts) + self.one_sided * (np.ptp(deals, axis=1) == 0)
        unmoved = deals @ self.was
        # A stack or two lie as they did by mere chance, once the board has been set up again.
        swapped = SWAPPED * np.average(np.abs(self.was), weights=self.counts) * (unmoved < 0)
        return np.asarray(fit.sum(axis=0) - odd + UNMOVED / 2 * np.abs(unmoved) - swapped)
