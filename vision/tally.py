"""Adds single checkers up to the likelihood of each count on each point."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision import calibration
from vision.calibration import FITTED
from vision.checkers import BAR, CheckerMarks, Places
from vision.evidence import MOST_CHECKERS, Flags, Floats
from vision.sides import deal, shades

FULL = 5  # from so many checkers on a point, people pile them
OUT_OF_SIGHT = 0.3  # the odds that a line whose end is covered conceals one more
FURTHER = 0.25  # and that, for each one concealed, there is yet another
SELDOM_MIXED = -6.0  # log odds: photos have far fewer two-coloured points than the calibration's boards
MISCOLOURED = 0.95  # or else one checker is imagined, and another overlooked
RULED_OUT = 0.02  # a second colour on a point that is less likely is left out
BARE = np.eye(2 * MOST_CHECKERS + 1)[MOST_CHECKERS]  # the likelihoods of an empty point


@dataclass(frozen=True)
class CheckerCounts:
    points: Floats  # as in a BackgammonLook
    bar: Floats
    intruders: Floats | None
    light: Floats  # the chance that each checker is of the lighter side
    sides: Floats | None
    sides_overruled: bool  # some stack was dealt against its colour, to keep a side to fifteen


class ConfirmedStacks(NamedTuple):
    """What the referee last confirmed."""

    sides: Floats | None = None  # their shades
    counts: tuple[int, ...] = (0,) * BAR  # on each point, signed


class ColourSplit(NamedTuple):
    rarer: Places  # the checkers of the rarer colour; in a tie, those nearer the base
    light: bool  # they are the lighter ones
    clues: tuple[float, ...]  # to whether they really are of the other side


def tally(
    checkers: CheckerMarks, known: ConfirmedStacks, open_ended: Flags, in_game: bool = True
) -> CheckerCounts:
    """`open_ended` are the points whose line of checkers may run on unseen.

    `in_game` the referee weighs what is unusual, so room is left for concealed checkers and for two colours.
    """
    in_a_pile = FITTED["concealed"][0] * in_game
    prior = 0.0 if in_game else SELDOM_MIXED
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
    # A faint mark has no say in the deal, and goes by the sides that the others show.
    alike = checkers.lightness > 0 if sides.shades is None else 0.5 + 2 * _towards_light(shade, sides.shades)
    light = np.where(members.any(axis=0), sides.light @ (members > 0), np.clip(alike, 0, 1))
    points, intruders = np.tile(BARE, (2, BAR, 1))
    bar = np.array(
        [_how_many((chance * side)[checkers.place == BAR], 1, in_a_pile) for side in (light, 1 - light)]
    )
    swollen = _swollen(checkers, light, known) if in_game else {}
    for place in np.unique(checkers.place[checkers.place < BAR]):
        here = np.flatnonzero(checkers.place == place)
        concealing = (1, OUT_OF_SIGHT) if open_ended[place] else (FULL, in_a_pile)
        points[place] = _signed(_how_many(chance[here], *concealing), light[here[0]])
        split = two_colours(checkers, here, shade, sides.shades)
        mixed = float(calibration.chance("two colours", *split.clues, learnt=prior)) if split else 0.0
        if place in swollen:
            split = ColourSplit(here[[chance[here].argmax()]], bool(light[here[0]] < 0.5), ())
            mixed += (1 - mixed) * swollen[place]
        if split and mixed > RULED_OUT:
            rest = _signed(_how_many(chance[np.setdiff1d(here, split.rarer)], *concealing), not split.light)
            points[place] += mixed * (rest - points[place])
            intruders[place] += mixed * (
                _signed(np.eye(MOST_CHECKERS + 1)[len(split.rarer)], split.light) - BARE
            )
    mixed_points = intruders if (intruders != BARE).any() else None
    return CheckerCounts(points, bar, mixed_points, light, sides.shades, sides.overruled)


def _swollen(checkers: CheckerMarks, light: Floats, known: ConfirmedStacks) -> dict[int, float]:
    """If one side has a checker too many and the other too few, one was taken for its neighbours' colour.

    These are the points that have grown by it, each with its chance.
    """
    solid, signs = checkers.chance > 0.5, np.where(light > 0.5, 1, -1)
    for side in (1, -1):
        own = solid & (signs == side)
        if own.sum() == MOST_CHECKERS + 1 and (solid & ~own).sum() < MOST_CHECKERS:
            counts, before = (
                np.bincount(checkers.place[own], minlength=BAR)[:BAR],
                np.multiply(known.counts, side),
            )
            grown = np.flatnonzero((counts > 1) & (counts > before))
            hit = grown[before[grown] < 0]
            places = (hit if len(hit) else grown).tolist()
            return {place: MISCOLOURED / len(places) for place in places}
    return {}


def fallible(points: Floats, bar: Floats) -> tuple[Floats, Floats]:
    """Likelihoods that allow for a checker missed or imagined outright, or a stack of the wrong side."""
    (slip,) = FITTED["miscounted"]
    return _miscounted(points + slip * points[:, ::-1], slip), _miscounted(bar, slip)


def _miscounted(counts: Floats, slip: float) -> Floats:
    steps = np.arange(counts.shape[-1])
    apart = np.abs(steps[:, None] - steps)
    spread = counts @ np.where(apart, slip * 0.1 ** np.minimum(apart - 1.0, 3), 1)
    return np.asarray(spread / spread.sum(axis=-1, keepdims=True))


def two_colours(
    checkers: CheckerMarks, here: Places, shade: Floats, sides: Floats | None
) -> ColourSplit | None:
    """A point's checkers, parted where their colours differ most.

    The network takes a checker's side from its neighbours too, so the colours are clues of their own.
    """
    solid = here[checkers.chance[here] > 0.5]
    if len(solid) < 2 or sides is None:
        return None
    lean = _towards_light(shade[solid], sides)
    solid, lean = solid[np.argsort(lean)], np.sort(lean)
    first = int(np.diff(lean).argmax()) + 1
    dark, light = solid[:first], solid[first:]
    rarer = min(dark, light, key=lambda side: (len(side), checkers.reach[side].min()))
    clues = (
        min(lean[first] - lean[first - 1], 1),
        np.clip(min(lean[first], -lean[first - 1]), -0.5, 0.5),
        shade[light, 3].mean() - shade[dark, 3].mean(),
        min(float(np.linalg.norm((sides[0] - sides[1])[:3])), 1),
        checkers.chance[rarer].min(),
        checkers.reach[light].min() > checkers.reach[dark].max()
        or checkers.reach[dark].min() > checkers.reach[light].max(),
    )
    return ColourSplit(rarer, rarer is light, tuple(map(float, clues)))


def _towards_light(shade: Floats, sides: Floats) -> Floats:
    """By colour alone: -0.5 for the dark side's own, and 0.5 for the light side's."""
    contrast = (sides[0] - sides[1])[:3]
    return np.asarray((shade - sides.mean(axis=0))[:, :3] @ contrast / (contrast @ contrast + 1e-6))


def _signed(count: Floats, light: float) -> Floats:
    """The likelihoods of a point, from those of its count and the chance that its checkers are light."""
    point = np.zeros(len(BARE))
    point[MOST_CHECKERS:] += light * count
    point[MOST_CHECKERS::-1] += (1 - light) * count
    return point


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
