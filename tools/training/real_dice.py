"""Photographs of real dice, tinted and laid on rendered tables.

They are cut from Rune55, version 3 (https://universe.roboflow.com/rune-zkmvl/rune55, CC BY 4.0).
"""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.materials import colour, lightness

FOLDER = Path(__file__).parents[3] / "shared" / "training" / "dice"
TILE, TILES_A_ROW = 72, 32  # a tile is centred on one die, and is twice as wide
LEGIBLE = 40  # pixels across a die in its original photo
_OUT = np.hypot(*np.indices((TILE, TILE), np.float32) - (TILE - 1) / 2) / (TILE / 2)  # in widths of the die


@dataclass(frozen=True)
class RealDie:
    tile: np.ndarray
    face: int
    legible: bool


@cache
def real_dice(part: str) -> list[RealDie]:
    """The `train` part or the `test` part."""
    with (FOLDER / "labels.csv").open(encoding="utf-8") as labels:
        rows = [row for row in csv.DictReader(labels) if row["sheet"].startswith(part)]
    sheets = {name: cv2.imread(str(FOLDER / name)) for name in {row["sheet"] for row in rows}}
    corners = (np.multiply(divmod(int(row["tile"]), TILES_A_ROW), TILE) for row in rows)
    return [
        RealDie(
            sheets[row["sheet"]][y : y + TILE, x : x + TILE], int(row["face"]), int(row["pixels"]) >= LEGIBLE
        )
        for row, (y, x) in zip(rows, corners, strict=True)
    ]


def laid_on(rng: Generator, die: RealDie, table: np.ndarray, width: float) -> np.ndarray:
    """A square picture of the table with the die in its middle, `width` pixels wide and turned at random."""
    tile = _tinted(rng, die.tile) if rng.random() < 0.75 else die.tile
    # Some keep their own ground, and with it their real shadows and neighbours.
    mask = _outline(die.tile) if rng.random() < 0.75 else np.clip((1.05 - _OUT) * 5, 0, 1)
    warp = cv2.getRotationMatrix2D(((TILE - 1) / 2,) * 2, rng.uniform(0, 360), width / (TILE / 2))
    warp[:, 2] += (len(table) - TILE) / 2 + rng.normal(0, 0.5 + 0.04 * width, 2)
    if (shrink := TILE / 2 / width * rng.uniform(1, 1.7)) > 1.5:  # as a coarser camera would show it
        tile = cv2.GaussianBlur(tile, (0, 0), 0.35 * shrink)
    layer, alpha = (cv2.warpAffine(each, warp, table.shape[:2]) for each in (tile, mask))
    return cv2.blendLinear(layer, table, alpha, 1 - alpha)


def _outline(tile: np.ndarray) -> np.ndarray:
    """The labels have no outlines, so near its edge the die is whatever differs from the ground."""
    ground = np.median(tile[(_OUT > 0.65) & (_OUT < 0.75)], axis=0).astype(np.float32)
    differs = cv2.blur(np.abs(tile - ground).max(axis=2), (3, 3))
    return np.clip((0.42 + 0.2 * np.minimum(differs / 35, 1) - _OUT) * 14, 0, 1)


def _tinted(rng: Generator, tile: np.ndarray) -> np.ndarray:
    """Most of the photos are grey. Their dark and light tones become two colours of a die."""
    grey = cv2.cvtColor(tile, cv2.COLOR_BGR2GRAY)
    low, high, *_ = cv2.minMaxLoc(cv2.blur(grey, (2, 2)), (_OUT < 0.4).view(np.uint8))
    while True:
        dark = colour(rng, black=4, red=2, brown=1.5, green=1, blue=1, any=1)
        light = colour(rng, white=5, cream=2, tan=0.7)
        if lightness(light) - lightness(dark) > 55:
            break
    share = (np.arange(256)[:, None, None] - low) / max(high - low, 50)
    table = np.clip(dark + (light - dark) * share.clip(-0.2, 1.15), 0, 255).astype(np.uint8)
    return cv2.LUT(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), table)
