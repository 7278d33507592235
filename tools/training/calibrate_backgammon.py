"""Fits the constants that turn a backgammon reading into chances, to rendered boards.

Every constant is fitted by maximum likelihood, to single readings such as a followed board gets.
Half of the tables are wild, so that what is called certain is so on hard tables too. The allowance for
miscounts is for games, and so is fitted to the tame half, where the camera stands as the manual asks.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.training import boards, store
from tools.training.boards import BackgammonBoard
from tools.training.fitting import Case, climb, fit_cases
from vision.backgammon import BackgammonReader
from vision.calibration import FITTED
from vision.channels import CUBE_FACES, DIE_FACES, CloseUpOutput
from vision.checkers import BAR, CheckerMarks, bar_clues, find_checkers, found_tops
from vision.close_ups import CloseUp
from vision.dice import ROOM, dice_and_cube, sightings
from vision.evidence import CLEAR, MOST_CHECKERS
from vision.geometry import mapped
from vision.lean import Lean
from vision.points import PointsOutline
from vision.scan import Scan
from vision.sides import SetModel, likely_deals, likeness, shades
from vision.tally import ConfirmedStacks, fallible, tally, two_colours

FIRST_SEED, SHARDS = 900_000, 16
SAME_CHECKER = 8  # view pixels


class Reading(NamedTuple):
    board: BackgammonBoard
    scan: Scan
    points: PointsOutline
    lean: Lean
    seen: list[CloseUp]

    def checkers(self) -> CheckerMarks:
        _, scan, points, lean, seen = self
        return find_checkers(scan, points, lean, *dice_and_cube(seen, scan, points, lean))


class Stacks(NamedTuple):
    """Those on a board's points."""

    shade: np.ndarray
    spots: np.ndarray
    counts: np.ndarray
    sides: np.ndarray  # 1 for light and -1 for dark

    def model(self) -> SetModel:
        return SetModel(self.shade, self.spots, self.counts, None, np.zeros(len(self.counts)))

    def shades(self, deal: np.ndarray) -> np.ndarray:
        return np.array([self.shade[deal == side].mean(axis=0) for side in (1, -1)])


def calibrate_backgammon(folder: Path, shards: int = SHARDS) -> None:
    """In the order in which a board is read, since each stage rests on the constants of the last."""

    def read(name: str, count: int) -> list[Reading]:
        def render(seed: int) -> list[BackgammonBoard]:
            return [boards.backgammon(seed, wild=seed % 2 == 1, mixed=name == "mixed")]

        return list(_readings(store.rendered(folder / name, render, FIRST_SEED, count)))

    readings = read("plain", shards)
    for cases in (_block_cases, _bar_cases, _checker_cases):
        fit_cases(case for reading in readings for case in cases(reading))
    counted = [(reading.board, reading.checkers()) for reading in readings]
    _fit_sides([stacks for each in counted if np.ptp(np.append((stacks := _stacks(*each)).sides, 0)) == 2])
    concealed, _ = _fit_counts(counted)
    _, slip = _fit_counts([(board, checkers) for board, checkers in counted if not board.wild])
    FITTED.update(concealed=[concealed], miscounted=[slip])
    # These need boards of their own, since a point with both colours would upset the counts.
    fit_cases(case for reading in read("mixed", shards // 2) for case in _colour_cases(reading))


def _checker_cases(reading: Reading) -> Iterator[Case]:
    board, scan, checkers = reading.board, reading.scan, reading.checkers()
    unclaimed = mapped(np.linalg.inv(scan.to_image), board.checkers)
    for i in (i for i in np.argsort(-checkers.clues[0]) if checkers.placed[i] > 0.5):
        apart = np.linalg.norm(unclaimed - checkers.top[i], axis=1)
        if real := apart.min(initial=np.inf) < SAME_CHECKER:
            unclaimed = np.delete(unclaimed, apart.argmin(), axis=0)
        yield "checker", (*checkers.clues[:, i], real)


def _bar_cases(reading: Reading) -> Iterator[Case]:
    board, scan, points, lean, _ = reading
    (tops, _, piled), true = found_tops(scan), mapped(np.linalg.inv(scan.to_image), board.checkers)
    for top, clues in zip(tops, bar_clues(scan, points, lean, tops, piled).T, strict=True):
        apart = np.linalg.norm(true - top, axis=1)
        if apart.min() < SAME_CHECKER:  # those on the bar come last
            yield "on bar", (*clues, apart.argmin() >= np.abs(board.counts).sum())


def _block_cases(reading: Reading) -> Iterator[Case]:
    board, scan, *_, found = reading
    to_view = np.linalg.inv(scan.to_image)
    for kind, blocks, faces in (
        (CloseUpOutput.DIE, board.dice, DIE_FACES),
        (CloseUpOutput.CUBE, board.cubes, CUBE_FACES),
    ):
        name = kind.name.lower()
        for seen in found:
            there = blocks[np.linalg.norm(mapped(to_view, blocks[:, :2]) - seen.top, axis=1) < ROOM]
            yield name, (*seen.clues(kind), len(there) > 0)
            for *_, face, tilted, lifted, _ in there[:1]:
                if not tilted:
                    yield f"{name} face", (*seen.faces(kind), faces.index(face))
                if kind is CloseUpOutput.DIE:
                    yield "cocked", (seen.logits[CloseUpOutput.COCKED], tilted or lifted)


def _colour_cases(reading: Reading) -> Iterator[Case]:
    checkers = reading.checkers()
    shade, sides = (
        shades(checkers.colour, checkers.lightness),
        tally(checkers, ConfirmedStacks(), np.zeros(BAR, bool)).sides,
    )
    for place in range(BAR):
        if split := two_colours(checkers, np.flatnonzero(checkers.place == place), shade, sides):
            yield "two colours", (*split.clues, place in reading.board.intruders)


def _stacks(board: BackgammonBoard, checkers: CheckerMarks) -> Stacks:
    places = np.intersect1d(checkers.place[checkers.chance > 0.5], np.flatnonzero(board.counts))
    members = (places[:, None] == checkers.place) * checkers.chance
    counts = members.sum(axis=1)
    means, shade = members / counts[:, None], shades(checkers.colour, checkers.lightness)
    return Stacks(means @ shade, means @ checkers.spot, counts, np.sign(board.counts)[places])


def _fit_sides(sets: list[Stacks]) -> None:
    light, dark = np.array([each.shades(each.sides) for each in sets]).transpose(1, 0, 2)
    for name, values in (("set shade", (light + dark) / 2), ("set contrast", light - dark)):
        FITTED[name] = [*values.mean(axis=0), *values.std(axis=0)]

    def log_likelihood() -> float:
        return sum((model := each.model())(each.sides[None])[0] + model.log_scale() for each in sets)

    climb(log_likelihood, lighting=[0.06] * 4 + [0.35], scatter=[0.02] * 4 + [5])
    fit_cases(case for each in sets for case in _misdealt_cases(each))


def _misdealt_cases(stacks: Stacks) -> Iterator[Case]:
    """Only the stacks that the model takes to be clear, since it allows for the others itself."""
    deals, fit = likely_deals(stacks.model())
    if np.ptp(best := deals[fit.argmax()]):
        agreed = deals * np.where(deals @ best < 0, -1, 1)[:, None] == best
        clear = np.average(agreed, axis=0, weights=np.exp(fit - fit.max())) > CLEAR
        for wrong in (best != stacks.sides * (-1 if best @ stacks.sides < 0 else 1))[clear]:
            yield "misdealt", (*likeness(stacks.shades(best)), wrong)


def _fit_counts(counted: list[tuple[BackgammonBoard, CheckerMarks]]) -> tuple[float, float]:
    """How often a pile conceals a checker, and how often a count is out for no reason that shows."""
    found = [(np.add(board.counts, MOST_CHECKERS), checkers) for board, checkers in counted]
    truth, fits = np.concatenate([counts for counts, _ in found]), []
    for concealed in np.geomspace(0.005, 0.16, 6):
        FITTED["concealed"] = [concealed]
        points = np.vstack([_either_side(checkers, counts) for counts, checkers in found])
        for slip in np.geomspace(1 / len(truth), 0.02, 30):
            FITTED["miscounted"] = [slip]
            likely = fallible(points, np.ones((2, 1)))[0][np.arange(len(truth)), truth]
            fits.append((np.log(likely).sum(), concealed, slip))
    return max(fits)[1:]


def _either_side(checkers: CheckerMarks, counts: np.ndarray) -> np.ndarray:
    """Which side is the lighter is one doubt for the whole board, and a game soon settles it."""
    seen = tally(checkers, ConfirmedStacks(), np.zeros(BAR, bool)).points
    return max(seen, seen[:, ::-1], key=lambda each: each[np.arange(BAR), counts].sum())


def _readings(samples: Iterable[BackgammonBoard]) -> Iterator[Reading]:
    for board in samples:
        if found := BackgammonReader().locate(boards.in_mixed_light(board), board.corners):
            lean = Lean(found[0])
            yield Reading(board, *found, lean, sightings(found[0], lean, thorough=False))
