"""Reads a backgammon board: how many checkers are on each point and the bar, whose they are, and the dice."""

from dataclasses import replace

import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.channels import Backgammon
from vision.checkers import BAR, Checkers, find_checkers
from vision.dice import find_dice
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, Flags, Floats, Palette
from vision.geometry import BACKGAMMON_VIEW, mapped
from vision.network import Network, sigmoid
from vision.points import Points, ends, fit_points
from vision.scan import Scan
from vision.sides import light_odds, shades, two_sides

SURE_FIT = 0.8
CONCEALED = 0.03  # the chance that a full point holds a checker more than can be seen
SLIP = 1e-4  # the chance that any count is one out


class BackgammonReader(BoardReader[Points]):
    view = BACKGAMMON_VIEW
    network = Network("backgammon")
    hand_channel = Backgammon.HAND
    turns = 2

    def fit(self, scan: Scan) -> Points | None:
        return fit_points(scan)

    def read(self, scan: Scan, outline: Points, thorough: bool) -> BackgammonLook:
        checkers = find_checkers(scan, outline)
        sides = self._sides(checkers)
        hidden, covered = _hidden(scan, outline, checkers)
        opinions = [self._count(checkers, sides)]
        # Mirrored views are second opinions, since the network's slips are not symmetrical.
        mirrors = ([1, 0, 3, 2], [3, 2, 1, 0], [2, 3, 0, 1])
        doubtful = not covered and opinions[0][0].max(axis=1).min() < CLEAR
        for order in mirrors[: 3 if thorough else int(doubtful)]:
            opinions.append(
                self._count(find_checkers(self.scan(scan.image, outline.corners[order]), outline), sides)
            )
        points, bar, mixed = (np.mean(column, axis=0) for column in zip(*opinions, strict=True))
        points[hidden[:BAR]] = 1 / points.shape[1]
        look = BackgammonLook(
            points=points,
            bar=bar,
            mixed=(mixed > 0.5) & ~hidden[:BAR],
            bar_width=outline.bar,
            hidden=hidden,
            covered=covered,
            dice=find_dice(scan, outline, thorough),
            corners=as_corners(outline.corners),
            palette=_palette(scan, outline, checkers, self._odds(checkers, sides)),
        )
        self.latest_sides = sides
        return replace(look, sure=outline.fit > SURE_FIT and _possible(look))

    def _sides(self, checkers: Checkers) -> Floats | None:
        solid = checkers.chance > 0.5
        shade = shades(checkers.colour, checkers.lightness)[solid]
        sides = two_sides(shade, checkers.chance[solid], self.known_sides)
        return self.known_sides if sides is None else sides

    @staticmethod
    def _odds(checkers: Checkers, sides: Floats | None) -> Floats:
        return (
            checkers.lightness
            if sides is None
            else light_odds(shades(checkers.colour, checkers.lightness), sides)
        )

    def _count(self, checkers: Checkers, sides: Floats | None) -> tuple[Floats, Floats, Flags]:
        odds = np.clip(self._odds(checkers, sides), -10, 10)
        points, mixed = np.zeros((BAR, 2 * MOST_CHECKERS + 1)), np.zeros(BAR, bool)
        for place in range(BAR):
            here = np.flatnonzero(checkers.place == place)
            solid = here[checkers.chance[here] > 0.9]
            if len(solid) > 1 and odds[solid].max() > 7 and odds[solid].min() < -7:
                # Both colours on one point: the odd one out, or of two the first there, is a blot left lying.
                owner = np.sign(odds[solid]).sum() or odds[solid[checkers.reach[solid].argmax()]]
                here, mixed[place] = here[odds[here] * owner > 0], True
            count = _how_many(checkers.chance[here])
            light = sigmoid(
                odds[here] @ checkers.chance[here] / max(checkers.chance[here].max(initial=0), 1e-6)
            )
            points[place, MOST_CHECKERS:] += light * count
            points[place, MOST_CHECKERS::-1] += (1 - light) * count
        here = checkers.place == BAR
        bar = [_how_many(checkers.chance[here] * sigmoid(side * odds[here])) for side in (1, -1)]
        return points, np.array(bar), mixed


def _how_many(chances: Floats) -> Floats:
    """The likelihood of each count from 0 to 15."""
    count = np.zeros(MOST_CHECKERS + 1)
    count[0] = 1
    for chance in np.sort(chances)[::-1][:MOST_CHECKERS]:
        count[1:], count[0] = count[1:] * (1 - chance) + count[:-1] * chance, count[0] * (1 - chance)
    if count[5:].sum() > 1e-3:
        count[5:] = np.convolve(count[5:], (1 - CONCEALED) * CONCEALED ** np.array([0, 1, 1.5, 2]))[
            : len(count) - 5
        ]
    count = np.convolve(count, (SLIP, 1, SLIP), "same") + SLIP**2
    return np.asarray(count / count.sum())


def _possible(look: BackgammonLook) -> bool:
    """Whether every place is clear, and the checkers are no more than a set has."""
    counts = [count for count in look.counts if count is not None]
    if len(counts) < BAR or None in look.on_bar or (look.mixed is not None and look.mixed.any()):
        return False
    totals = [
        sum(max(side * count, 0) for count in counts) + (bar or 0)
        for side, bar in zip((1, -1), look.on_bar, strict=True)
    ]
    return max(totals) <= MOST_CHECKERS


def _in_view(scan: Scan, points: Points, places: Floats) -> Floats:
    return mapped(np.linalg.inv(scan.to_image), points.to_image(places))


def _hidden(scan: Scan, points: Points, checkers: Checkers) -> tuple[Flags, bool]:
    """Which places can't be counted, and whether any of the field is covered."""
    steps = np.linspace(0.03, 0.97, 28)
    columns = np.append(ends(points.bar, 0)[0, :, 0], points.width / 2)
    spots = _in_view(scan, points, np.dstack(np.meshgrid(columns, steps)))
    covered = scan.covered(spots)
    unseen = covered | ~scan.in_picture(spots)
    hidden = np.zeros(BAR + 1, bool)
    for place in range(BAR):
        # A point can be counted if there is open ground beyond its last checker.
        reach = checkers.reach[(checkers.place == place) & (checkers.chance > 0.5)].max(initial=0) + 0.14
        hidden[place] = unseen[:, place % 12][(steps if place < 12 else 1 - steps) < reach].any()
    hidden[BAR] = unseen[2:-2, 12].any()
    return hidden, bool(covered.sum() > 1)


def _palette(scan: Scan, points: Points, checkers: Checkers, odds: Floats) -> Palette:
    model = ends(points.bar, points.length)
    on_points = scan.colours(_in_view(scan, points, (model[::3] * 0.7 + model[1:3] * 0.3).reshape(-1, 2)), 2)
    between_tips = _in_view(scan, points, model[1:3, [0, 1, 3, 4, 6, 7, 9, 10]].reshape(-1, 2) + (0.5, 0))
    places = np.arange(BAR)
    bare, odd = ~np.isin(places, checkers.place), (places + places // 12) % 2 == 1
    return Palette(
        board=typical(scan.colours(between_tips, 2), (40, 90, 60)),
        light=typical(checkers.colour[odds > 0], (240, 235, 220)),
        dark=typical(checkers.colour[odds < 0], (50, 35, 30)),
        points=(
            typical(on_points[bare & ~odd], (200, 180, 140)),
            typical(on_points[bare & odd], (140, 50, 40)),
        ),
    )
