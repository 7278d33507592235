"""Picks checkers out of a scan, and says which point each belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision import calibration
from vision.channels import BackgammonMap
from vision.evidence import Cube, Die, Flags, Floats
from vision.geometry import mapped
from vision.lean import Lean
from vision.network import STRIDE, peaks, sampled
from vision.points import PointsOutline
from vision.scan import Scan

BAR, OFF = 24, 25
WIDTH = 1 / 12.5  # a checker's usual share of the board's height
SOLID = 0.42  # a mark this strong is more likely a checker than not
PLAIN = 0.75  # and this one is hardly ever false
ODDEST = 0.6  # in the logarithms of a colour
SAME_SPOT = 0.5  # checkers apart
RULED_OUT = 0.02  # a place that is less likely gets no entry
LOOSE = 1.7, 2.3  # checkers from one middle to the next in a line: the most as a rule, and too many
ROOMY = 3.3  # checkers from a point's base: a line whose last middle is nearer has room for more
ON_POINT = 0.25  # the chance that a checker past such a gap counts: borne-off ones are heaped on the field
Places = NDArray[np.int64]


@dataclass(frozen=True)
class CheckerMarks:
    """Everything that may be a checker on the board, an entry each."""

    place: Places  # a point from 0 to 23, or BAR
    top: Floats  # in the view
    clues: Floats  # [clue, checker] to whether it is one
    lightness: Floats  # the network's logit that it is of the lighter set
    colour: Floats
    reach: Floats  # from its point's base, as a share of the board's height
    spot: Floats  # x and y from 0 to 1
    placed: Floats  # the chance that it lies there: one at the bar's edge has two entries
    learnt: Floats | float = 0.0  # log odds that this table has taught

    @cached_property
    def chance(self) -> Floats:
        """That each is one, and in that place."""
        return self.placed * calibration.chance("checker", *self.clues, learnt=self.learnt)

    def held(self, pieces: Sequence[int]) -> Places:
        """How many checkers lie in each one's place. `pieces` are as in `Confirmed`."""
        return np.asarray(np.append(np.abs(pieces[:BAR]), np.abs(pieces[BAR:]).sum())[self.place])

    def likeliest(self, pieces: Sequence[int]) -> Flags:
        """The ones that are real, if the board holds these pieces."""
        likelier = (self.place[:, None] == self.place) & (self.chance[:, None] < self.chance)
        return np.asarray(likelier.sum(axis=1) < self.held(pieces))


def find_checkers(
    scan: Scan, points: PointsOutline, lean: Lean, dice: Sequence[Die], cube: Cube | None
) -> CheckerMarks:
    tops, strength, piled = found_tops(scan)
    raised = calibration.chance("on bar", *bar_clues(scan, points, lean, tops, piled))
    ways = np.column_stack([1 - raised, raised])
    mark, way = np.nonzero(ways > RULED_OUT)
    tops, strength, piled, placed, on_bar = tops[mark], strength[mark], piled[mark], ways[mark, way], way == 1
    facts = sampled(scan.maps, tops)
    x, y = points.to_board(mapped(scan.to_image, tops + facts[:, BackgammonMap.FOOT_X :] * STRIDE)).T

    def clear_of(blocks: Sequence[Die | Cube]) -> Floats:
        """The chance that none of these lies where each mark is."""
        there = [
            each.chance * (np.hypot(x - each.x * points.width, (y - each.y) / WIDTH) < SAME_SPOT)
            for each in blocks
        ]
        return np.asarray(1 - np.max([np.zeros(len(tops)), *there], axis=0))

    strength = strength * clear_of([cube] if cube else [])  # a rounded cube passes for a checker
    column = np.where(x < points.width / 2, np.clip(x, 0, 5), np.clip(x - points.bar, 6, 11)).astype(int)
    place = np.where(on_bar, BAR, column)
    place[(x < -0.1) | (x > points.width + 0.1) | (y < -0.01) | (y > 1.01)] = OFF
    lightness = facts[:, BackgammonMap.LIGHT] * clear_of(dice)  # a die on a checker hides its colour
    in_line = np.zeros((5, len(tops)))
    for each in np.unique(place[place < 12]):
        line = np.flatnonzero(place == each)
        line = line[np.argsort(y[line])]
        split = _split(y[line], lightness[line], strength[line])
        place[line[split:]] += 12
        for stack, reach in ((line[:split], y), (line[split:][::-1], 1 - y)):
            in_line[:, stack] = _in_line(reach[stack], strength[stack], piled[stack])
            placed[stack] *= _attached(reach[stack]) * ~_echoes(reach[stack], strength[stack], piled[stack])
    kept = place != OFF
    aside = np.abs(x - column - 0.5 - points.bar * (column >= 6)) * ~on_bar
    # Inlaid checkers may differ only towards the rim.
    colour = (scan.body_colours(tops[kept], 7) + scan.rim_colours(tops[kept], 8.7)) / 2
    along_bar = np.abs(y - 0.5) * on_bar  # checkers are put near its middle, and hinges near its ends
    clues = np.array([strength.clip(max=1), aside, along_bar, *in_line])[:, kept]
    reach = np.where(place < 12, y, 1 - y)
    return CheckerMarks(
        place[kept],
        tops[kept],
        np.vstack([clues, _oddness(colour, strength[kept] > PLAIN)]),
        lightness[kept],
        colour,
        reach[kept],
        np.column_stack([x / points.width, y])[kept],
        placed[kept],
    )


def bar_clues(scan: Scan, points: PointsOutline, lean: Lean, tops: Floats, piled: Floats) -> Floats:
    """To whether each checker is on the bar, [clue, checker].

    They are the network's opinion, and how far its foot is from the bar: by that opinion of its height,
    and if it leans as those on the field do.
    """
    facts = sampled(scan.maps, tops)
    steps = facts[:, BackgammonMap.FOOT_X :] * STRIDE, lean.at(tops) * (1 + piled[:, None])
    x = points.to_board(mapped(scan.to_image, tops + np.array(steps)))[..., 0]
    return np.vstack([facts[:, BackgammonMap.ON_BAR], np.abs(x - points.width / 2) - points.bar / 2])


def found_tops(scan: Scan) -> tuple[Floats, Floats, Floats]:
    """The top faces of checkers, with their strengths and levels."""
    layers = [peaks(scan.maps[channel], 0.1) for channel in range(BackgammonMap.BLOCK)]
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
    kept = strength > 0.12
    return tops[kept], strength[kept], level[kept]


def _oddness(colours: Floats, plain: Flags) -> Floats:
    """How far each colour is from that of any other plain checker. A set has only two."""
    logs = np.log(colours + 12)
    apart = np.linalg.norm(logs[:, None] - logs, axis=2)
    return np.asarray(apart.min(axis=1, initial=ODDEST, where=plain & ~np.eye(len(logs), dtype=bool)))


def _split(y: Floats, lightness: Floats, strength: Floats) -> int:
    """How many of a column's checkers belong to its top point. Long lines run past the middle."""
    solid = np.flatnonzero(strength > SOLID)
    gaps = np.diff([-WIDTH / 2, *y[solid], 1 + WIDTH / 2]) / WIDTH
    shade = np.tanh(lightness[solid] / 3)
    gaps[1:-1] += np.abs(np.diff(shade)) * 0.4
    edges = np.array([0, *y[solid], 1])
    middles = (edges[:-1] + edges[1:]) / 2
    outside = np.maximum(edges[:-1] - 0.5, 0.5 - edges[1:]).clip(0)  # how far the gap is from the middle
    best = np.argmax(gaps - 6 * outside)
    return int((y < (middles[best] if outside[best] else 0.5)).sum())


def _attached(reach: Floats) -> Floats:
    """The chance that each of a point's checkers, from its base outwards, belongs to it."""
    gaps = np.maximum.accumulate(np.diff(reach, prepend=-WIDTH / 2) / WIDTH)
    return np.asarray(np.interp(gaps, LOOSE, (1, ON_POINT)))


def _echoes(reach: Floats, strength: Floats, level: Floats) -> Flags:
    """The marks that only repeat one beneath them.

    A checker that lies exactly on another can't be seen, only guessed at, and that takes a full point.
    """
    if not level.any() or reach.max(initial=0, where=strength > SOLID) > ROOMY * WIDTH:
        return np.zeros(len(level), bool)
    beneath = (level[:, None] > level) & (strength[:, None] < strength)
    return np.asarray((beneath & (np.abs(reach[:, None] - reach) < SAME_SPOT / 2 * WIDTH)).any(axis=1))


def _in_line(reach: Floats, strength: Floats, level: Floats) -> Floats:
    """Clues from the line that a point's checkers lie in, [clue, checker]."""
    ahead = (reach[:, None] - reach) / WIDTH  # of each other one, in checkers
    solid = (strength > SOLID) & ~np.eye(len(reach), dtype=bool)
    floor = solid & (level == 0)
    behind = np.where(floor & (ahead > 0), ahead, np.inf).min(axis=1, initial=np.inf)
    behind = np.minimum(behind, reach / WIDTH + 0.5)
    crowded = (solid & (level[:, None] == level) & (np.abs(ahead) < 0.6)).any(axis=1)
    return np.array(
        [
            behind > 1.75,  # adrift: left loose, a piece of inlay, or the one before it was missed
            (level == 0) & ~crowded & (floor & (np.abs(ahead + 1) < 0.4)).any(axis=1),  # it fills a gap
            crowded,
            (level > 0) & (floor.sum(axis=1) < 4),  # few people pile a point that has room
            (solid & (level[:, None] > level) & (np.abs(ahead) < 0.15)).any(axis=1),  # or one seen twice
        ],
        float,
    )
