"""Fit the calibration to rendered boards: python -m tools.training.calibrate FIRST_SEED COUNT.

Every constant is fitted by maximum likelihood, to single readings such as a followed board gets.
Half of the tables are wild, so that what is called certain is so on hard tables too. The allowance for
miscounts is for games, and so is fitted to the tame half, where the camera stands as the manual asks.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tools.training import boards
from tools.training.boards import BackgammonBoard
from vision.backgammon import BackgammonReader
from vision.calibration import FITTED, PATH, likelihoods
from vision.channels import CUBE_FACES, DIE_FACES, CloseUp
from vision.checkers import BAR, Checkers, bar_clues, find_checkers, found_tops
from vision.close_ups import Sighting
from vision.dice import ROOM, dice_and_cube, sightings
from vision.evidence import MOST_CHECKERS
from vision.geometry import mapped
from vision.lean import Lean
from vision.points import Points
from vision.scan import Scan
from vision.sides import shades
from vision.tally import Known, fallible, tally, two_colours

SAME_CHECKER = 8  # view pixels
Case = tuple[str, tuple[float, ...]]  # what is fitted, and a row of clues that ends with the truth


class Reading(NamedTuple):
    board: BackgammonBoard
    scan: Scan
    points: Points
    lean: Lean
    seen: list[Sighting]

    def checkers(self) -> Checkers:
        _, scan, points, lean, seen = self
        return find_checkers(scan, points, lean, *dice_and_cube(seen, scan, points, lean))


def logistic(cases: np.ndarray) -> list[float]:
    """Weights and a bias for rows of clues that end with the truth, by Newton's method."""
    clues, truth = np.column_stack([cases[:, :-1], np.ones(len(cases))]), cases[:, -1]
    weights, ridge = np.zeros(clues.shape[1]), 0.02 * np.eye(clues.shape[1])
    for _ in range(50):
        chance = 1 / (1 + np.exp(-np.clip(clues @ weights, -30, 30)))
        curvature = clues.T * (chance * (1 - chance)) @ clues + ridge
        weights += np.linalg.solve(curvature, clues.T @ (truth - chance) - ridge @ weights) / 2
    return weights.tolist()


def tempered(name: str, cases: np.ndarray) -> list[float]:
    """The sharpness and floor for rows of logits that end with the true class.

    The floor is no lower than so many cases can vouch for.
    """

    def fit(constants: list[float]) -> float:
        FITTED[name] = constants
        return np.log(likelihoods(name, cases[:, :-1])[np.arange(len(cases)), cases[:, -1].astype(int)]).sum()

    floors = np.geomspace(0.2 / len(cases), 0.02, 20)
    return max(([sharpness, floor] for sharpness in np.arange(0.3, 2, 0.05) for floor in floors), key=fit)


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
        (CloseUp.DIE, board.dice, DIE_FACES),
        (CloseUp.CUBE, board.cubes, CUBE_FACES),
    ):
        name = kind.name.lower()
        for seen in found:
            there = blocks[np.linalg.norm(mapped(to_view, blocks[:, :2]) - seen.top, axis=1) < ROOM]
            yield name, (*seen.clues(kind), len(there) > 0)
            for *_, face, tilted, lifted, _ in there[:1]:
                if not tilted:
                    yield f"{name} face", (*seen.faces(kind), faces.index(face))
                if kind is CloseUp.DIE:
                    yield "cocked", (seen.logits[CloseUp.COCKED], tilted or lifted)


def _colour_cases(reading: Reading) -> Iterator[Case]:
    checkers = reading.checkers()
    shade, sides = (
        shades(checkers.colour, checkers.lightness),
        tally(checkers, Known(), np.zeros(BAR, bool)).sides,
    )
    for place in range(BAR):
        if split := two_colours(checkers, np.flatnonzero(checkers.place == place), shade, sides):
            yield "two colours", (*split.clues, place in reading.board.intruders)


def _fit_counts(counted: list[tuple[BackgammonBoard, Checkers]]) -> tuple[float, float]:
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


def _either_side(checkers: Checkers, counts: np.ndarray) -> np.ndarray:
    """Which side is the lighter is one doubt for the whole board, and a game soon settles it."""
    seen = tally(checkers, Known(), np.zeros(BAR, bool)).points
    return max(seen, seen[:, ::-1], key=lambda each: each[np.arange(BAR), counts].sum())


def _fit(cases: Iterable[Case]) -> None:
    rows = defaultdict(list)
    for name, row in cases:
        rows[name].append(row)
    for name, table in ((name, np.array(each, float)) for name, each in rows.items()):
        FITTED[name] = tempered(name, table) if name.endswith("face") else logistic(table)
        print(f"{name}: {len(table)} cases")


def _readings(samples: Iterable[BackgammonBoard]) -> Iterator[Reading]:
    for board in samples:
        if found := BackgammonReader().locate(board.picture, board.corners):
            lean = Lean(found[0])
            yield Reading(board, *found, lean, sightings(found[0], lean, thorough=False))


def calibrate_colours(seeds: range) -> None:
    """These need boards of their own, since a point with both colours would upset the counts."""
    mixed = (boards.backgammon(seed, wild=seed % 2 == 1, mixed=True) for seed in seeds)
    _fit(case for reading in _readings(mixed) for case in _colour_cases(reading))


def calibrate(seeds: range) -> None:
    """In the order in which a board is read, since each stage rests on the constants of the last."""
    readings = list(_readings(boards.backgammon(seed, wild=seed % 2 == 1) for seed in seeds))
    for cases in (_block_cases, _bar_cases, _checker_cases):
        _fit(case for reading in readings for case in cases(reading))
    counted = [(reading.board, reading.checkers()) for reading in readings]
    concealed, _ = _fit_counts(counted)
    _, slip = _fit_counts([(board, checkers) for board, checkers in counted if not board.wild])
    FITTED.update(concealed=[concealed], miscounted=[slip])


def save() -> None:
    lines = (f'  "{name}": {json.dumps([float(f"{x:.3g}") for x in row])}' for name, row in FITTED.items())
    PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(PATH.read_text(encoding="utf-8"))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    first, count = map(int, sys.argv[1:])
    calibrate(range(first, first + count))
    calibrate_colours(range(first, first + count // 2))
    save()
