"""Reads a backgammon board: how many checkers are on each point and the bar, whose they are, and the dice."""

from copy import copy
from dataclasses import replace

import cv2
import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.channels import BackgammonMap
from vision.checkers import BAR, WIDTH, CheckerMarks, find_checkers
from vision.count_prior import all_seen, counted, missing, overlooked, overruled, paired
from vision.dice import dice_and_cube, sightings
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, Confirmed, Die, Flags, Floats, Look, Palette
from vision.geometry import BACKGAMMON_VIEW, Image, mapped
from vision.lean import Lean
from vision.learning import LearntCheckers
from vision.network import Network, sigmoid
from vision.points import PointsOutline, ends, fit_points
from vision.scan import Scan
from vision.surroundings import Surroundings
from vision.tally import CheckerCounts, ConfirmedStacks, fallible, tally

SURE_FIT = 0.8
IN_SIGHT = 0.3  # of the board's height: a line seen this far is worth counting, though a cup hides its end
ON_TOP = 0.35  # checkers from a checker's middle, within which a die lies on it
REPAINT = 8  # readings between two samplings of the set's colours


class BackgammonReader(BoardReader[PointsOutline]):
    view = BACKGAMMON_VIEW
    network = Network("backgammon", sideways=[BackgammonMap.FOOT_X])
    hand_channel = BackgammonMap.HAND
    turns = 2

    def __init__(self) -> None:
        super().__init__()
        self._points: PointsOutline | None = None  # at the last reading
        self._palette: Palette | None = None
        self._reads = 0
        self._known = ConfirmedStacks()
        self._counted: tuple[CheckerMarks, CheckerCounts] | None = None
        self._checkers = LearntCheckers()

    def fit(self, scan: Scan) -> PointsOutline | None:
        return fit_points(scan, self._points)

    def forget(self) -> None:
        self._points = None

    def learn(self, confirmed: Confirmed) -> None:
        assert isinstance(confirmed.look, BackgammonLook)
        super().learn(confirmed)
        self._known = ConfirmedStacks(self.known_sides, confirmed.pieces[:BAR])
        self._checkers.learn(confirmed.pieces)

    def widened(self, look: Look, scan: Scan, outline: PointsOutline) -> Look:
        assert isinstance(look, BackgammonLook)
        return replace(look, dice=look.dice + Surroundings(scan, outline).dice)

    def read(self, scan: Scan, outline: PointsOutline, thorough: bool) -> BackgammonLook:
        scan = _pooled(scan, scan.picture, scan.maps) if thorough else scan
        lean = Lean(scan)
        dice, cube = dice_and_cube(sightings(scan, lean, thorough), scan, outline, lean)
        dice = tuple(die for die in dice if die.on_field)
        alone = self._points is None and self.known_sides is None  # a photo, or the first look of a game
        cover = Cover(scan, outline)

        def count(scan: Scan) -> tuple[CheckerMarks, CheckerCounts]:
            checkers = self._checkers.corrected(find_checkers(scan, outline, lean, dice, cube))
            return checkers, tally(checkers, self._known, cover.open_ended(checkers), in_game=not alone)

        checkers, seen = self._counted if self._counted and not scan.recount else count(scan)
        as_seen = not (alone and seen.sides_overruled)  # no prior on the totals has gone against the picture
        if alone and thorough and missing(*counted(seen.points, seen.bar)).any():
            raised = faint_edges_raised(scan.picture)
            again = count(_pooled(scan, raised, self.network(raised)[0]))
            if all_seen(*counted(again[1].points, again[1].bar)):
                (checkers, seen), as_seen = again, False
        hidden = cover.hidden(checkers)
        in_sight = not (hidden.any() or cover.open_ended(checkers).any())
        points, bar, self._counted = seen.points, seen.bar, (checkers, seen)
        if alone:
            settled = counted(points, bar)
            # With the whole set in sight, none is under a cup, behind the rim or beyond the picture's edge.
            if not hidden.any() or (not hidden[BAR] and all_seen(*settled)):
                as_seen = as_seen and not overruled((points, bar), settled)
                (points, bar), hidden = settled, np.zeros_like(hidden)
                in_sight = in_sight or (
                    all_seen(*settled) and not (cover.ground.any() and scan.reached_into())
                )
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
            covered=bool(cover.ground.sum() > 1),
            cover=cover.ground,
            dice=dice,
            cube=cube,
            corners=as_corners(outline.corners),
            palette=self._palette,
        )
        self._points, self.latest_sides = outline, self.known_sides if seen.sides is None else seen.sides
        if alone and not hidden.any():
            spots = checkers.spot[checkers.likeliest(Confirmed.as_read(look).pieces)]
            thrown = (_lifted(die, spots, outline) for die in dice if look.on_floor(die))
            look = replace(look, dice=paired(tuple(thrown)))
        fitted = outline.fit > SURE_FIT and outline.numbered
        sure = fitted and in_sight and as_seen and _clear(look)
        # In a game, missing checkers and cocked dice are for the referee.
        return replace(look, sure=sure and not (alone and (_cocked_roll(look) or overlooked(look))))


def _pooled(scan: Scan, picture: Image, unmirrored: Image) -> Scan:
    """The scan with second opinions from mirrorings of a picture, since the network's slips are lopsided."""
    opinions = [unmirrored]
    for across, down in ((-1, 1), (1, -1), (-1, -1)):
        maps = BackgammonReader.network(np.ascontiguousarray(picture[::down, ::across]))[
            0, :, ::down, ::across
        ]
        maps[BackgammonMap.FOOT_X :] *= np.array([across, down])[:, None, None]
        opinions.append(maps)
    merged, pieces, facts = copy(scan), np.s_[: BackgammonMap.TOP_BASE], np.s_[BackgammonMap.HAND :]
    merged.maps = scan.maps.copy()
    heat = np.mean([sigmoid(maps[pieces]) for maps in opinions], axis=0)
    merged.maps[pieces] = np.log(heat / (1 + 1e-6 - heat))
    merged.maps[facts] = np.mean([maps[facts] for maps in opinions], axis=0)
    merged.find_hands()
    return merged


def faint_edges_raised(picture: Image) -> Image:
    """On a point of its own colour, a checker shows only by an outline a few grey levels deep."""
    fine, coarse = (cv2.GaussianBlur(picture.astype(np.float32), (0, 0), reach) for reach in (0.7, 3))
    return np.asarray(np.clip(picture + 3 * (fine - coarse).clip(-6, 6), 0, 255).astype(np.uint8))


def _clear(look: BackgammonLook) -> bool:
    """Whether every place is clear, and neither side has too many checkers."""
    counts, bar = ([count for count in each if count is not None] for each in (look.counts, look.on_bar))
    if len(counts) + len(bar) < BAR + 2 or look.mixed:
        return False
    totals = (sum(max(side * count, 0) for count in counts) + bar[side < 0] for side in (1, -1))
    return max(totals) <= MOST_CHECKERS


def _lifted(die: Die, checkers: Floats, points: PointsOutline) -> Die:
    """A die that lies where one of these checkers does is cocked, however flat it looks."""
    apart = np.hypot(*((checkers - (die.x, die.y)) * (points.width, 1 / WIDTH)).T)
    return replace(die, cocked=1.0) if (apart < ON_TOP).any() else die


def _cocked_roll(look: BackgammonLook) -> bool:
    """More than two dice are no roll, but spare ones or ornaments."""
    dice = [die for die in look.dice if die.chance >= CLEAR]
    return len(dice) <= 2 and any(die.cocked > 0.5 for die in dice)


def _in_view(scan: Scan, points: PointsOutline, places: Floats) -> Floats:
    return mapped(np.linalg.inv(scan.to_image), points.to_image(places))


class Cover:
    """What hands, cups and the picture's edge keep out of sight."""

    def __init__(self, scan: Scan, points: PointsOutline) -> None:
        steps = np.linspace(0.03, 0.97, 28)
        columns = np.insert(ends(points.bar, 0)[0, :, 0], 6, points.width / 2)
        spots = _in_view(scan, points, np.dstack(np.meshgrid(columns, steps)))
        self.ground = scan.covered(spots)  # on a grid over the field
        unseen = self.ground | ~scan.in_picture(spots)
        self._bar, lines = unseen[2:-2, 6].any(), np.delete(unseen, 6, axis=1)
        self._open_to = np.where(np.hstack([lines, lines[::-1]]), steps[:, None], np.inf).min(axis=0)

    def hidden(self, checkers: CheckerMarks) -> Flags:
        """The places that can't be counted."""
        return np.append(self._open_to < np.minimum(_needed(checkers), IN_SIGHT), self._bar)

    def open_ended(self, checkers: CheckerMarks) -> Flags:
        """The points whose line may run on unseen."""
        return np.asarray((self._open_to >= IN_SIGHT) & (self._open_to < _needed(checkers)))


def _needed(checkers: CheckerMarks) -> Floats:
    """How far from its base each point must be in sight: to open ground beyond its last checker."""
    reach, solid = np.zeros(BAR + 1), checkers.chance > 0.5
    np.maximum.at(reach, checkers.place[solid], checkers.reach[solid])
    return reach[:BAR] + 0.14


def _palette(scan: Scan, points: PointsOutline, checkers: CheckerMarks, light: Floats) -> Palette:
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
