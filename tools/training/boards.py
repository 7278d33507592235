"""Rendered boards as they might stand in a game, with their truth, for judging and calibrating a reader."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.dice import Block
from tools.simulator.stage import Stage
from tools.simulator.table import BackgammonTable, Cube, Die, ReversiTable
from tools.training.scenes import described
from vision.channels import CUBE_FACES

RESOLUTIONS = ((800, 600), (1024, 768), (1280, 720), (1280, 960))


@dataclass(frozen=True)
class ReversiBoard:
    picture: np.ndarray
    corners: np.ndarray
    marks: np.ndarray


@dataclass(frozen=True)
class BackgammonBoard:
    picture: np.ndarray
    corners: np.ndarray
    counts: list[int]
    bar: list[int]
    checkers: np.ndarray  # their top faces in the picture
    dice: np.ndarray  # as `described`
    cubes: np.ndarray
    wild: bool
    intruders: dict[int, int]


def reversi(seed: int, wild: bool) -> ReversiBoard:
    rng = np.random.default_rng(seed)
    size, filled = int(rng.choice([6, 8, 8, 8, 10])), rng.uniform(0.05, 1.1)
    marks = np.where(rng.random((size, size)) < filled, rng.choice(["B", "W"], (size, size)), ".")
    table = ReversiTable(seed, size, RESOLUTIONS[0], wild)
    table.lay(["".join(row) for row in marks])
    return ReversiBoard(_filmed(rng, table), table.corners, marks)


def backgammon(seed: int, wild: bool, mixed: bool = False) -> BackgammonBoard:
    """A `mixed` board has a point with both colours on it."""
    rng, counts = np.random.default_rng(seed), np.zeros(24, int)
    table = BackgammonTable(seed, RESOLUTIONS[rng.integers(len(RESOLUTIONS))], wild)
    bar = [int(each) * (table.layout.bar > 0) for each in rng.choice(3, 2, p=[0.75, 0.2, 0.05])]
    for side, places, on_bar in zip((1, -1), rng.permutation(24)[:14].reshape(2, 7), bar, strict=True):
        left = 15 if rng.random() < 0.7 else rng.integers(3, 15)
        np.add.at(counts, rng.choice(places, left - on_bar), side)
    table.lay(counts[:12], counts[12:], bar)
    where = table.free_spot(rng, 0) if rng.random() < 0.2 else table.cube_spot([None, 0, 1][rng.integers(3)])
    cube = Cube(*where, int(rng.choice([2, 4, 64, *CUBE_FACES]))) if rng.random() < 0.75 else None
    dice: list[Die] = []
    for half in rng.integers(2, size=2 * (rng.random() < 0.85)):
        table.lay(counts[:12], counts[12:], bar, dice, cube)
        astray = rng.random() < 0.4  # most come to rest between the rows of points
        spot = (rng.random() < 0.03 and table.checker_spot(rng, half)) or table.free_spot(rng, half, astray)
        dice.append(Die(*spot, int(rng.integers(1, 7)), rng.random() < 0.5, cocked=rng.random() < 0.02))
    short = np.flatnonzero((counts != 0) & (np.abs(counts) < 5))
    intruders = (
        {int(place): -int(np.sign(counts[place])) for place in rng.permutation(short)[:1]} if mixed else {}
    )
    table.lay(counts[:12], counts[12:], bar, dice, cube, intruders=intruders)
    tops = [table.camera.project((each.x, each.y), each.top) for stack in table.stacks for each in stack]
    blocks = described(table, [piece for piece in table.pieces if isinstance(piece, Block)])
    picture = _filmed(rng, table)
    return BackgammonBoard(
        picture,
        table.corners,
        counts.tolist(),
        bar,
        np.array(tops),
        *np.split(blocks, [len(dice)]),
        wild,
        intruders,
    )


def _filmed(rng: Generator, table: Stage) -> np.ndarray:
    """Through a cheap lens, sensor and encoder, and sometimes under a hard shadow."""
    table.cast_shadow(rng.random() < 0.25)
    picture = cv2.GaussianBlur(table.picture(), (0, 0), rng.uniform(0.3, 0.8))
    grain = rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(0, 3))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 95))]
    return cv2.imdecode(
        cv2.imencode(".jpg", cv2.convertScaleAbs(picture + grain), quality)[1], cv2.IMREAD_COLOR
    )
