"""Reads a backgammon board: how many checkers are on each point and the bar, whose they are, and the dice."""

from dataclasses import replace

import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.census import counted, some_missing
from vision.channels import Backgammon
from vision.checkers import BAR, Checkers, find_checkers
from vision.dice import find_dice
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, Flags, Floats, Palette
from vision.geometry import BACKGAMMON_VIEW, mapped
from vision.network import Network
from vision.points import Points, ends, fit_points
from vision.recall import Recall
from vision.scan import Scan
from vision.tally import tally

SURE_FIT = 0.8
MIRRORS = ([1, 0, 3, 2], [3, 2, 1, 0], [2, 3, 0, 1])


class BackgammonReader(BoardReader[Points]):
    view = BACKGAMMON_VIEW
    network = Network("backgammon")
    hand_channel = Backgammon.HAND
    turns = 2

    def __init__(self) -> None:
        super().__init__()
        self._points: Points | None = None  # at the last reading
        self._recall = Recall()

    def fit(self, scan: Scan) -> Points | None:
        return fit_points(scan, self._points)

    def forget(self) -> None:
        self._points, self._recall = None, Recall()

    def read(self, scan: Scan, outline: Points, thorough: bool) -> BackgammonLook:
        dice = find_dice(scan, outline, thorough)
        checkers = find_checkers(scan, outline, dice)
        hidden, covered = _hidden(scan, outline, checkers)
        first = tally(checkers, self.known_sides)
        tallies, sides = [first], self.known_sides if first.sides is None else first.sides
        # Mirrored views are second opinions, since the network's slips are not symmetrical.
        doubtful = not covered and min(first.points.max(axis=1).min(), first.bar.max(axis=1).min()) < CLEAR
        for order in MIRRORS[: 3 if thorough else int(doubtful)]:
            again = tally(
                find_checkers(self.scan(scan.image, outline.corners[order]), outline, dice), self.known_sides
            )
            tallies.append(again.agreeing_with(first))
        points = _pooled([each.points for each in tallies])
        points[hidden[:BAR]] = 1 / points.shape[1]
        bar = _pooled([each.bar for each in tallies])
        alone = self._points is None and self.known_sides is None  # a photo, or the first look of a game
        if alone and not hidden.any():
            points, bar = counted(points, bar)
        points, bar = self._recall.steadied(scan.picture, _along(scan, outline), points, bar, hidden)
        look = BackgammonLook(
            points=points,
            bar=bar,
            mixed=(np.mean([each.mixed for each in tallies], axis=0) > 0.5) & ~hidden[:BAR],
            bar_width=outline.bar,
            hidden=hidden,
            covered=covered,
            dice=dice,
            corners=as_corners(outline.corners),
            palette=_palette(scan, outline, checkers, first.light),
        )
        self._points, self.latest_sides = outline, sides
        return replace(look, sure=outline.fit > SURE_FIT and _possible(look, alone))


def _pooled(opinions: list[Floats]) -> Floats:
    """Between the opinions' mean, which keeps any doubt, and their product, which would count each as new."""
    pooled = np.mean(opinions, axis=0) ** (1 + (len(opinions) - 1) / 6)
    return np.asarray(pooled / pooled.sum(axis=-1, keepdims=True))


def _possible(look: BackgammonLook, alone: bool) -> bool:
    """Whether every place is clear and the checkers add up. In a game, missing ones are for the referee."""
    counts, bar = ([count for count in each if count is not None] for each in (look.counts, look.on_bar))
    if len(counts) + len(bar) < BAR + 2 or (look.mixed is not None and look.mixed.any()):
        return False
    totals = (sum(max(side * count, 0) for count in counts) + bar[side < 0] for side in (1, -1))
    return max(totals) <= MOST_CHECKERS and not (alone and some_missing(counts, bar))


def _in_view(scan: Scan, points: Points, places: Floats) -> Floats:
    return mapped(np.linalg.inv(scan.to_image), points.to_image(places))


def _along(scan: Scan, points: Points) -> Floats:
    """Pixels along each point as far as the middle, and along the bar."""
    steps, columns = np.linspace(0.02, 0.5, 16), ends(points.bar, 0)[0, :, 0]
    x = np.concatenate([columns, columns, [points.width / 2]])
    y = np.array([*[steps] * 12, *[1 - steps] * 12, np.linspace(0.05, 0.95, len(steps))])
    return _in_view(scan, points, np.dstack(np.broadcast_arrays(x[:, None], y)))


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


def _palette(scan: Scan, points: Points, checkers: Checkers, light: Floats) -> Palette:
    model = ends(points.bar, points.length)
    on_points = scan.colours(_in_view(scan, points, (model[::3] * 0.7 + model[1:3] * 0.3).reshape(-1, 2)), 2)
    between_tips = _in_view(scan, points, model[1:3, [0, 1, 3, 4, 6, 7, 9, 10]].reshape(-1, 2) + (0.5, 0))
    places = np.arange(BAR)
    bare, odd = ~np.isin(places, checkers.place), (places + places // 12) % 2 == 1
    return Palette(
        board=typical(scan.colours(between_tips, 2), (40, 90, 60)),
        light=typical(checkers.colour[light > 0.5], (240, 235, 220)),
        dark=typical(checkers.colour[light < 0.5], (50, 35, 30)),
        points=(
            typical(on_points[bare & ~odd], (200, 180, 140)),
            typical(on_points[bare & odd], (140, 50, 40)),
        ),
    )
