"""Reads a backgammon board: how many checkers are on each point and the bar, whose they are, and the dice."""

from copy import copy
from dataclasses import replace

import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.channels import Backgammon
from vision.checkers import BAR, Checkers, find_checkers
from vision.count_prior import all_seen, counted, paired, some_missing
from vision.dice import dice_and_cube, sightings
from vision.evidence import MOST_CHECKERS, BackgammonLook, Confirmed, Flags, Floats, Look, Palette
from vision.geometry import BACKGAMMON_VIEW, mapped
from vision.lean import Lean
from vision.learning import LearntCheckers
from vision.network import Network, sigmoid
from vision.points import Points, ends, fit_points
from vision.scan import Scan
from vision.surroundings import Surroundings
from vision.tally import BARE, Known, Tally, fallible, tally

SURE_FIT = 0.8
IN_SIGHT = 0.3  # of the board's height: a line seen this far is worth counting, though a cup hides its end
REPAINT = 8  # readings between two samplings of the set's colours


class BackgammonReader(BoardReader[Points]):
    view = BACKGAMMON_VIEW
    network = Network("backgammon", sideways=[Backgammon.FOOT_X])
    hand_channel = Backgammon.HAND
    turns = 2

    def __init__(self) -> None:
        super().__init__()
        self._points: Points | None = None  # at the last reading
        self._palette: Palette | None = None
        self._reads = 0
        self._known = Known()
        self._counted: tuple[Checkers, Tally] | None = None
        self._checkers = LearntCheckers()

    def fit(self, scan: Scan) -> Points | None:
        return fit_points(scan, self._points)

    def forget(self) -> None:
        self._points = None

    def learn(self, confirmed: Confirmed) -> None:
        assert isinstance(confirmed.look, BackgammonLook)
        super().learn(confirmed)
        self._known = Known(self.known_sides, confirmed.pieces[:BAR])
        self._checkers.learn(confirmed.pieces)

    def widened(self, look: Look, scan: Scan, outline: Points) -> Look:
        assert isinstance(look, BackgammonLook)
        return replace(look, dice=look.dice + Surroundings(scan, outline).dice)

    def read(self, scan: Scan, outline: Points, thorough: bool) -> BackgammonLook:
        scan = _pooled(scan) if thorough else scan
        lean = Lean(scan)
        dice, cube = dice_and_cube(sightings(scan, lean, thorough), scan, outline, lean)
        dice = tuple(die for die in dice if die.on_field)
        kept = None if scan.recount else self._counted
        checkers = (
            kept[0] if kept else self._checkers.corrected(find_checkers(scan, outline, lean, dice, cube))
        )
        hidden, open_ended, cover = _hidden(scan, outline, checkers)
        in_sight = not (hidden.any() or open_ended.any())
        alone = self._points is None and self.known_sides is None  # a photo, or the first look of a game
        # A lone photo is read for what it shows. If a side is then short, the reading is not sure.
        seen = kept[1] if kept else tally(checkers, self._known, open_ended, in_game=not alone)
        points, bar, self._counted = seen.points, seen.bar, (checkers, seen)
        if alone:
            weighed = counted(np.where(hidden[:BAR, None], BARE + 1e-6, points), bar)
            if not hidden.any() or (not hidden[BAR] and all_seen(*weighed)):  # so none is under a cup
                (points, bar), hidden = weighed, np.zeros_like(hidden)
                in_sight = in_sight or (all_seen(*weighed) and not scan.reached_into())
        points, bar = fallible(points, bar)
        points[hidden[:BAR]] = 1 / points.shape[1]
        if thorough or self._palette is None or self._reads % REPAINT == 0:
            self._palette = _palette(scan, outline, checkers, seen.light)
        self._reads += 1
        look = BackgammonLook(
            points=points,
            bar=bar,
            intruders=seen.intruders,
            bar_width=outline.bar,
            hidden=hidden,
            covered=bool(cover.sum() > 1),
            cover=cover,
            dice=dice,
            cube=cube,
            corners=as_corners(outline.corners),
            palette=self._palette,
        )
        self._points, self.latest_sides = outline, self.known_sides if seen.sides is None else seen.sides
        if alone and not hidden.any():
            look = replace(look, dice=paired(tuple(filter(look.on_floor, dice))))
        fitted = outline.fit > SURE_FIT and outline.numbered
        return replace(look, sure=fitted and in_sight and _possible(look, alone))


def _pooled(scan: Scan) -> Scan:
    """The scan with second opinions from mirrored views, since the network's slips are lopsided."""
    opinions = [scan.maps]
    for across, down in ((-1, 1), (1, -1), (-1, -1)):
        maps = BackgammonReader.network(np.ascontiguousarray(scan.picture[::down, ::across]))[
            0, :, ::down, ::across
        ]
        maps[Backgammon.FOOT_X :] *= np.array([across, down])[:, None, None]
        opinions.append(maps)
    merged, pieces, facts = copy(scan), np.s_[: Backgammon.TOP_BASE], np.s_[Backgammon.HAND :]
    merged.maps = scan.maps.copy()
    heat = np.mean([sigmoid(maps[pieces]) for maps in opinions], axis=0)
    merged.maps[pieces] = np.log(heat / (1 + 1e-6 - heat))
    merged.maps[facts] = np.mean([maps[facts] for maps in opinions], axis=0)
    merged.find_hands()
    return merged


def _possible(look: BackgammonLook, alone: bool) -> bool:
    """Whether every place is clear and the checkers add up. In a game, missing ones are for the referee."""
    counts, bar = ([count for count in each if count is not None] for each in (look.counts, look.on_bar))
    if len(counts) + len(bar) < BAR + 2 or look.mixed:
        return False
    totals = (sum(max(side * count, 0) for count in counts) + bar[side < 0] for side in (1, -1))
    return max(totals) <= MOST_CHECKERS and not (alone and some_missing(counts, bar))


def _in_view(scan: Scan, points: Points, places: Floats) -> Floats:
    return mapped(np.linalg.inv(scan.to_image), points.to_image(places))


def _hidden(scan: Scan, points: Points, checkers: Checkers) -> tuple[Flags, Flags, Flags]:
    """The places that can't be counted, the points whose line may run on unseen, and the covered ground."""
    steps = np.linspace(0.03, 0.97, 28)
    columns = np.insert(ends(points.bar, 0)[0, :, 0], 6, points.width / 2)
    spots = _in_view(scan, points, np.dstack(np.meshgrid(columns, steps)))
    cover = scan.covered(spots)
    unseen = cover | ~scan.in_picture(spots)
    # A point can be counted if there is open ground beyond its last checker.
    reach, solid = np.zeros(BAR + 1), checkers.chance > 0.5
    np.maximum.at(reach, checkers.place[solid], checkers.reach[solid])
    reach, ground = reach[:BAR] + 0.14, np.delete(unseen, 6, axis=1)
    nearest = np.where(np.hstack([ground, ground[::-1]]), steps[:, None], np.inf).min(axis=0)
    hidden = np.append(nearest < np.minimum(reach, IN_SIGHT), unseen[2:-2, 6].any())
    return hidden, (nearest >= IN_SIGHT) & (nearest < reach), cover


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
