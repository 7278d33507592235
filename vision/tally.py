"""Adds single checkers up to the likelihood of each count on each point."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.calibration import FITTED
from vision.checkers import BAR, Checkers, Places
from vision.evidence import MOST_CHECKERS, Flags, Floats
from vision.sides import deal, shades

FULL = 5  # from so many checkers on a point, people pile them
OUT_OF_SIGHT = 0.3  # the odds that a line whose end is covered conceals one more
FURTHER = 0.25  # and that, for each one concealed, there is yet another


@dataclass(frozen=True)
class Tally:
    points: Floats  # as in a BackgammonLook
    bar: Floats
    mixed: Flags
    light: Floats  # the chance that each checker is of the lighter side
    sides: Floats | None


class Known(NamedTuple):
    """What the referee last confirmed."""

    sides: Floats | None = None  # their shades
    counts: tuple[int, ...] = (0,) * BAR  # on each point, signed


def tally(checkers: Checkers, known: Known, open_ended: Flags, piles: bool = True) -> Tally:
    """`open_ended` are the points whose line of checkers may run on unseen. `piles` may conceal some too."""
    in_a_pile = FITTED["concealed"][0] * piles
    shade, chance = shades(checkers.colour, checkers.lightness), checkers.chance
    # On the bar each checker is a stack of its own.
    stack = np.where(checkers.place == BAR, BAR + np.arange(len(chance)), checkers.place)
    stacks = np.unique(stack[chance > 0.5])
    members = (stacks[:, None] == stack) * chance
    counts = members.sum(axis=1)
    before = np.append(known.counts, 0)[stacks.clip(max=BAR)]
    # A blot may have been hit, and so have changed sides with no change in number.
    was = np.sign(before) * ((np.abs(before) == counts.round()) & (np.abs(before) > 1))
    means = members / counts[:, None]
    sides = deal(means @ shade, means @ checkers.spot, counts, known.sides, was)
    light = np.where(members.any(axis=0), sides.light @ (members > 0), checkers.lightness > 0)
    points, mixed = np.zeros((BAR, 2 * MOST_CHECKERS + 1)), np.zeros(BAR, bool)
    points[:, MOST_CHECKERS] = 1
    for place in np.unique(checkers.place[checkers.place < BAR]):
        here = np.flatnonzero(checkers.place == place)
        if sides.shades is not None and (blot := _blot(checkers, here, shade, sides.shades)) is not None:
            light[here], mixed[place] = checkers.lightness[blot] <= 0, True
            here = here[here != blot]
        count = _how_many(chance[here], *((1, OUT_OF_SIGHT) if open_ended[place] else (FULL, in_a_pile)))
        points[place] = 0
        points[place, MOST_CHECKERS:] += light[here[0]] * count
        points[place, MOST_CHECKERS::-1] += (1 - light[here[0]]) * count
    bar = np.array(
        [_how_many((chance * side)[checkers.place == BAR], 1, in_a_pile) for side in (light, 1 - light)]
    )
    return Tally(points, bar, mixed, light, sides.shades)


def fallible(points: Floats, bar: Floats) -> tuple[Floats, Floats]:
    """Likelihoods that allow for a checker missed or imagined outright, or a stack of the wrong side."""
    (slip,) = FITTED["miscounted"]
    return _miscounted(points + slip * points[:, ::-1], slip), _miscounted(bar, slip)


def _miscounted(counts: Floats, slip: float) -> Floats:
    steps = np.arange(counts.shape[-1])
    apart = np.abs(steps[:, None] - steps)
    spread = counts @ np.where(apart, slip * 0.1 ** np.minimum(apart - 1.0, 3), 1)
    return np.asarray(spread / spread.sum(axis=-1, keepdims=True))


def _blot(checkers: Checkers, here: Places, shade: Floats, sides: Floats) -> int | None:
    """The one checker on a point that is plainly of the other colour; of two, the one there first."""
    solid = here[checkers.chance[here] > 0.9]
    if len(solid) < 2 or checkers.lightness[solid].min() * checkers.lightness[solid].max() > 0:
        return None
    contrast = sides[0] - sides[1]
    lean = (shade[solid] - sides.mean(axis=0)) @ contrast / (contrast @ contrast)
    if np.abs(lean).min() < 0.3 or (lean * checkers.lightness[solid]).min() < 0.4:
        return None
    odd = [i for i, each in zip(solid, lean, strict=True) if (lean * each > 0).sum() == 1]
    return int(min(odd, key=lambda i: checkers.reach[i])) if odd else None


def _how_many(chances: Floats, concealing: int, odds: float) -> Floats:
    """The likelihood of each count from 0 to 15. From `concealing` up, there may be more than are seen."""
    count = np.ones(1)
    for chance in np.sort(chances)[::-1][:MOST_CHECKERS]:
        count = np.convolve(count, (1 - chance, chance))
    count = np.concatenate([count, np.zeros(MOST_CHECKERS + 1 - len(count))])
    concealed = np.append(1, odds * FURTHER ** np.arange(MOST_CHECKERS))
    count[concealing:] = np.convolve(count[concealing:], concealed / concealed.sum())[
        : len(count) - concealing
    ]
    return np.asarray(count / count.sum())
