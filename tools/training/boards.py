"""Rendered boards as they might stand in a game, with their truth, for judging and calibrating a reader."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.dice import Block
from tools.simulator.materials import noise
from tools.simulator.stage import Stage
from tools.simulator.table import BackgammonTable, Cube, Die, ReversiTable
from tools.training.scenes import described
from vision.channels import CUBE_FACES

RESOLUTIONS = ((800, 600), (1024, 768), (1280, 720), (1280, 960))


@dataclass(frozen=True)
class Board:
    jpeg: bytes
    corners: np.ndarray

    @property
    def picture(self) -> np.ndarray:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)


@dataclass(frozen=True)
class ReversiBoard(Board):
    marks: np.ndarray
    wild: bool


@dataclass(frozen=True)
class BackgammonBoard(Board):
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
    return ReversiBoard(_filmed(rng, table), table.corners, marks, wild)


def reversi_flips(seed: int, wild: bool) -> tuple[ReversiBoard, ReversiBoard]:
    """One board before and after some of its discs are flipped. It may hold one colour alone."""
    rng, table = np.random.default_rng(seed), ReversiTable(seed, 8, RESOLUTIONS[0], wild)
    if rng.random() < 0.5:  # more than the network was trained on, as a real set may have
        table.mould = replace(table.mould, spun=rng.uniform(0.5, 1.2), dazzle=rng.uniform(0, 1))
    filled, white = rng.random((8, 8)) < rng.uniform(0.1, 1.1), rng.random((8, 8)) < rng.uniform(-0.05, 1.05)

    def filmed(white: np.ndarray) -> ReversiBoard:
        marks = np.where(filled, np.where(white, "W", "B"), ".")
        table.lay(["".join(row) for row in marks])
        return ReversiBoard(_filmed(rng, table, shaded=0.5), table.corners, marks, wild)

    return filmed(white), filmed(white ^ (rng.random((8, 8)) < 0.15))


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


def in_mixed_light(board: Board) -> np.ndarray:
    """The picture as if a lamp and a window of different colours shared the table, as they do in a room."""
    rng, picture = np.random.default_rng(len(board.jpeg)), board.picture
    warmth, green = (noise(rng, (12, 16), 8, 8)[..., None] * rng.uniform(0, most) for most in (0.12, 0.03))
    gain = np.exp(warmth * (-1, 0, 0.7) + green * (0, 1, 0))
    glare = noise(rng, (12, 16), 5, 5).clip(0)[..., None] * rng.uniform(0.6, 1, 3) * rng.uniform(0, 20)
    gain, glare = (
        cv2.resize(each.astype(np.uint8), picture.shape[1::-1]) for each in (gain.clip(max=1.9) * 128, glare)
    )
    return cv2.add(cv2.multiply(picture, gain, scale=1 / 128), glare)


def _filmed(rng: Generator, table: Stage, shaded: float = 0.25) -> bytes:
    """Through a cheap lens, sensor and encoder, and with a chance of being `shaded` by a hard shadow."""
    table.cast_shadow(rng.random() < shaded)
    picture = cv2.GaussianBlur(table.picture(), (0, 0), rng.uniform(0.3, 0.8))
    grain = rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(0, 3))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 95))]
    return cv2.imencode(".jpg", cv2.convertScaleAbs(picture + grain), quality)[1].tobytes()
