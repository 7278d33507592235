"""Adds single checkers up to the likelihood of each count on each point."""

from dataclasses import dataclass, replace

import numpy as np

from vision.checkers import BAR, Checkers, Places
from vision.evidence import MOST_CHECKERS, Flags, Floats
from vision.sides import deal, shades

CONCEALED = 0.03 ** np.array([0, 1, 1.5, 2])  # the odds of a full point holding so many more than are seen
SLIP = 1e-4  # the chance that any count is one out, or of the wrong side


@dataclass(frozen=True)
class Tally:
    points: Floats  # as in a BackgammonLook
    bar: Floats
    mixed: Flags
    light: Floats  # the chance that each checker is of the lighter side
    sides: Floats | None

    def agreeing_with(self, other: "Tally") -> "Tally":
        """The same, with the sides named as the other names them."""
        swapped = (self.points[:, ::-1] * other.points).sum() > (self.points * other.points).sum()
        return replace(self, points=self.points[:, ::-1], bar=self.bar[::-1]) if swapped else self


def tally(checkers: Checkers, known_sides: Floats | None) -> Tally:
    shade, chance = shades(checkers.colour, checkers.lightness), checkers.chance
    # On the bar each checker is a stack of its own.
    stack = np.where(checkers.place == BAR, BAR + np.arange(len(chance)), checkers.place)
    members = (np.unique(stack[chance > 0.5])[:, None] == stack) * chance
    counts = members.sum(axis=1)
    sides = deal(
        members @ shade / counts[:, None], members @ checkers.spot / counts[:, None], counts, known_sides
    )
    light = np.where(members.any(axis=0), sides.light @ (members > 0), checkers.lightness > 0).clip(
        SLIP, 1 - SLIP
    )
    points, mixed = np.zeros((BAR, 2 * MOST_CHECKERS + 1)), np.zeros(BAR, bool)
    points[:, MOST_CHECKERS - 1 : MOST_CHECKERS + 2] = SLIP, 1, SLIP
    for place in np.unique(checkers.place[checkers.place < BAR]):
        here = np.flatnonzero(checkers.place == place)
        if sides.shades is not None and (blot := _blot(checkers, here, shade, sides.shades)) is not None:
            light[here], mixed[place] = SLIP if checkers.lightness[blot] > 0 else 1 - SLIP, True
            here = here[here != blot]
        count = _how_many(chance[here])
        points[place] = 0
        points[place, MOST_CHECKERS:] += light[here[0]] * count
        points[place, MOST_CHECKERS::-1] += (1 - light[here[0]]) * count
    points += SLIP**2
    bar = [_how_many((chance * side)[checkers.place == BAR]) for side in (light, 1 - light)]
    return Tally(points / points.sum(axis=1, keepdims=True), np.array(bar), mixed, light, sides.shades)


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


def _how_many(chances: Floats) -> Floats:
    """The likelihood of each count from 0 to 15."""
    count = np.ones(1)
    for chance in np.sort(chances)[::-1][:MOST_CHECKERS]:
        count = np.convolve(count, (1 - chance, chance))
    count = np.concatenate([count, np.zeros(MOST_CHECKERS + 1 - len(count))])
    count[5:] = np.convolve(count[5:], CONCEALED)[: len(count) - 5]
    count = np.convolve(count, (SLIP, 1, SLIP), "same") + SLIP**2
    return np.asarray(count / count.sum())
