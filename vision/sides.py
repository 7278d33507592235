"""Tells a backgammon set's light checkers from its dark ones, whatever their colours.

Glare can make a dark checker here brighter than a light one there, so no threshold will do. Instead a stack's
shade is taken to be the set's mean, plus or minus half the contrast between the sides, plus lighting that
varies smoothly over the board. Ways of dealing the stacks to the sides are weighed by how well they fit that.
"""

from dataclasses import dataclass

import numpy as np

from vision.evidence import MOST_CHECKERS, Floats

# Each has a figure for brightness, redness, yellowness and the network's opinion.
MEAN, MEAN_SPREAD = np.array([2.85, 0.1, 0.08, 0.0]), np.array([0.4, 0.3, 0.25, 0.1])
CONTRAST, CONTRAST_SPREAD = np.array([0.45, 0.0, 0.0, 0.45]), np.array([0.22, 0.35, 0.25, 0.18])
LIGHTING = np.array([0.1, 0.06, 0.05, 0.07])
SCATTER = np.array([0.035, 0.025, 0.02, 0.06])
REACH = 0.35  # of a patch of light, as a share of the board
TAILS = 5  # degrees of freedom: sets differ in how much they scatter
ONE_SIDED = 7.0  # the log odds against a board of one colour, until the set is known
EVEN_BY_CHANCE = 0.3  # that the light alone would deal the checkers into equal sides
SURPLUS = 10.0  # the log odds against each checker over a side's fifteen: one is false, and one is missed
UNMOVED = 4.0  # the log odds that a stack which lies as it did is still the same side's
SWAPPED = 10.0  # and against a whole board of them having changed sides, as when players swap colours


@dataclass(frozen=True)
class Sides:
    light: Floats  # the chance that each stack is of the lighter side
    shades: Floats | None  # of the light side and the dark, if both are on the board


def shades(colours: Floats, lightness: Floats) -> Floats:
    blue, green, red = (colours + 12).T
    grey, total = 0.114 * blue + 0.587 * green + 0.299 * red, blue + green + red
    hue = np.array([red - green, green - blue]) * 2.2 / total
    hue /= np.sqrt(np.hypot(*hue) + 0.05) * 1.6  # glare pales a colour long before it hides its hue
    return np.column_stack([0.6 * np.log(grey), *hue, 0.4 * np.tanh(lightness / 4)])


def deal(shade: Floats, spots: Floats, counts: Floats, known: Floats | None, was: Floats) -> Sides:
    """Deal stacks to the sides.

    `known` are the sides' shades as learnt earlier. `was` is 1 or -1 for a stack that is known to have been
    light or dark, and else 0. That holds when the lamp changes, and their shades do not.
    """
    if not len(shade):
        return Sides(np.zeros(0), None)
    weigh = _Weigher(shade, spots, counts, known, was)
    flips = 1 - 2 * np.eye(len(shade))
    deals = np.vstack([np.where(column > column[:, None], 1.0, -1.0) for column in shade.T])
    deals = np.vstack([deals, -deals])
    fit = weigh(deals)
    for _ in range(4):
        best, tried = deals[np.argsort(-fit)[:4]], len(deals)
        deals = _distinct(np.vstack([deals, -best, (best[:, None] * flips).reshape(-1, len(shade))]))
        fit = weigh(deals)
        if len(deals) == tried:
            break
    best = deals[fit.argmax()]
    if best.min() == best.max():
        return Sides(np.average(deals > 0, axis=0, weights=np.exp(fit - fit.max())), None)
    # Red against green is clear enough, even if it is a toss-up which of them to call light.
    agreed = deals * np.where((deals @ best < 0) & (len(shade) > 2), -1, 1)[:, None]
    sides = np.array([shade[best == side].mean(axis=0) for side in (1, -1)])
    light = np.average(agreed > 0, axis=0, weights=np.exp(fit - fit.max()))
    # A contrast little greater than the lighting's own may be only the light, however well it fits.
    doubt = np.clip(1.6 - np.linalg.norm(sides[0] - sides[1]) / np.linalg.norm(LIGHTING), 0, 0.5)
    if abs(best @ counts) < 0.5:
        doubt *= EVEN_BY_CHANCE
    return Sides(light + doubt * (0.5 - light), sides)


def _distinct(deals: Floats) -> Floats:
    return deals[np.unique(deals @ 2.0 ** np.arange(deals.shape[1]), return_index=True)[1]]


class _Weigher:
    """The log likelihood of deals (rows of +1 and -1), with mean, contrast and lighting integrated out."""

    def __init__(
        self, shade: Floats, spots: Floats, counts: Floats, known: Floats | None, was: Floats
    ) -> None:
        mean, mean_spread, self.contrast, self.spread = MEAN, MEAN_SPREAD, CONTRAST, CONTRAST_SPREAD
        if known is not None:
            mean, mean_spread = known.mean(axis=0), MEAN_SPREAD * (0.7, 0.4, 0.4, 0.8)
            self.contrast = known[0] - known[1]
            self.spread = 0.2 * np.abs(self.contrast) + 0.04
        self.one_sided, self.was = ONE_SIDED * (known is None), was
        near = np.exp(-((spots[:, None] - spots) ** 2).sum(axis=2) / (2 * REACH**2))
        alone = np.diag(0.6 + 0.8 / np.maximum(counts, 0.5))
        covariance = [
            m**2 + light**2 * near + s**2 * alone
            for m, light, s in zip(mean_spread, LIGHTING, SCATTER, strict=True)
        ]
        self.precision, self.shade, self.counts = np.linalg.inv(covariance), (shade - mean).T, counts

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
        fit = -(len(self.counts) + TAILS) / 2 * np.log1p(misfit / TAILS) - np.log(firmness) / 2
        most = (np.abs(deals @ self.counts) + self.counts.sum()) / 2
        odd = SURPLUS * np.clip(most - MOST_CHECKERS, 0, 3) + self.one_sided * (np.ptp(deals, axis=1) == 0)
        unmoved = deals @ self.was
        # A stack or two lie as they did by mere chance, once the board has been set up again.
        swapped = SWAPPED * np.average(np.abs(self.was), weights=self.counts) * (unmoved < 0)
        return np.asarray(fit.sum(axis=0) - odd + UNMOVED / 2 * np.abs(unmoved) - swapped)
