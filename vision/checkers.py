"""Picks checkers out of a scan, and says which point each belongs to."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.channels import Backgammon
from vision.evidence import Die, Floats
from vision.geometry import mapped
from vision.network import STRIDE, peaks, sampled, sigmoid
from vision.points import Points
from vision.scan import Scan

BAR, OFF = 24, 25
WIDTH = 1 / 12.5  # a checker's usual share of the board's height
Places = NDArray[np.int64]


@dataclass(frozen=True)
class Checkers:
    """Everything that may be a checker on the board, an entry each."""

    place: Places  # a point from 0 to 23, or BAR
    chance: Floats  # that it is one
    lightness: Floats  # the network's logit that it is of the lighter set
    colour: Floats
    reach: Floats  # from its point's base, as a share of the board's height
    spot: Floats  # x and y from 0 to 1


def find_checkers(scan: Scan, points: Points, dice: tuple[Die, ...]) -> Checkers:
    tops, strength, piled = _tops(scan)
    facts = sampled(scan.maps, tops)
    feet = tops + facts[:, Backgammon.FOOT_X :] * STRIDE
    x, y = points.to_board(mapped(scan.to_image, feet)).T
    chance = sigmoid((strength - 0.42) * 16).astype(float)
    for die in dice:
        across, down = (points.to_board(mapped(scan.to_image, tops)) - (die.x * points.width, die.y)).T
        chance[(np.hypot(across, down / WIDTH) < 0.45) & (strength < 0.8)] = 0  # a die's own faint echo
    from_bar = np.abs(x - points.width / 2) - points.bar / 2  # negative on it
    on_bar = facts[:, Backgammon.ON_BAR].clip(max=3) > 20 * (from_bar - 0.15)
    column = np.where(x < points.width / 2, np.clip(x, 0, 5), np.clip(x - points.bar, 6, 11)).astype(int)
    place = np.where(on_bar, BAR, column)
    place[(x < -0.1) | (x > points.width + 0.1) | (y < -0.01) | (y > 1.01)] = OFF
    lightness = facts[:, Backgammon.LIGHT]
    for each in np.unique(place[place < 12]):
        line = np.flatnonzero(place == each)
        line = line[np.argsort(y[line])]
        split = _split(y[line], lightness[line], chance[line])
        place[line[split:]] += 12
        for stack, reach in ((line[:split], y), (line[split:][::-1], 1 - y)):
            chance[stack] = _in_line(reach[stack], chance[stack], piled[stack])
    kept = place != OFF
    reach = np.where(place < 12, y, 1 - y)
    return Checkers(
        place[kept],
        chance[kept],
        lightness[kept],
        # Inlaid checkers may differ only towards the rim.
        (scan.body_colours(tops[kept], 7) + scan.rim_colours(tops[kept], 8.7)) / 2,
        reach[kept],
        np.column_stack([x / points.width, y])[kept],
    )


def _tops(scan: Scan) -> tuple[Floats, Floats, Floats]:
    """The top faces of checkers, with their strengths and levels."""
    layers = [peaks(scan.maps[channel], 0.1) for channel in range(Backgammon.DIE)]
    tops, strength = (np.concatenate(column) for column in zip(*layers, strict=True))
    level = np.repeat(np.arange(len(layers), dtype=float), [len(found) for found, _ in layers])
    apart = np.linalg.norm(tops[:, None] - tops, axis=2)
    crowded = np.flatnonzero((apart < 11).sum(axis=1) > 1)
    for weak in crowded[np.argsort(strength[crowded])]:
        # A checker whose level is in doubt shows in two layers, its strength shared between them.
        twins = (apart[weak] < np.where(level == level[weak], 11, 5)) & (strength > strength[weak])
        twins &= (level == level[weak]) | (strength + strength[weak] < 1.2)
        if twins.any():
            strength[twins.argmax()] += strength[weak] * (level[twins.argmax()] != level[weak])
            strength[weak] = 0
    kept = strength > 0.15
    return tops[kept], strength[kept], level[kept]


def _split(y: Floats, lightness: Floats, chance: Floats) -> int:
    """How many of a column's checkers belong to its top point. Long lines run past the middle."""
    solid = np.flatnonzero(chance > 0.5)
    gaps = np.diff([-WIDTH / 2, *y[solid], 1 + WIDTH / 2]) / WIDTH
    shade = np.tanh(lightness[solid] / 3)
    gaps[1:-1] += np.abs(np.diff(shade)) * 0.4
    edges = np.array([0, *y[solid], 1])
    middles = (edges[:-1] + edges[1:]) / 2
    outside = np.maximum(edges[:-1] - 0.5, 0.5 - edges[1:]).clip(0)  # how far the gap is from the middle
    best = np.argmax(gaps - 6 * outside)
    return int((y < (middles[best] if outside[best] else 0.5)).sum())


def _in_line(reach: Floats, chance: Floats, level: Floats) -> Floats:
    """The chances of a point's checkers, from its base outwards, given that they lie in a line."""
    chance, last = chance.copy(), -WIDTH / 2
    for i, at in enumerate(reach):
        if at - last > 1.75 * WIDTH:  # adrift: a stray, a piece of inlay, or the one before it was missed
            chance[i] = min(chance[i] ** 2, 0.8)
        if level[i] and chance[level == 0].sum() < 3.5:  # few people pile a point that has room
            chance[i] = min(chance[i] ** 3, 0.7)
        if level[i] and (np.abs(reach - at)[level < level[i]] < 0.15 * WIDTH).any():
            chance[i] = min(chance[i], 0.6)  # right on top of another, or that one seen twice
        if chance[i] > 0.3:
            last = at
    return chance
