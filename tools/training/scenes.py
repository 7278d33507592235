"""Render labelled training scenes: python -m tools.training.scenes FOLDER GAME FIRST_SHARD LAST_SHARD."""

import pickle
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import rectangle, turned
from tools.simulator.clutter import Cup
from tools.simulator.dice import Cube, DieStyle
from tools.simulator.discs import Disc, Mould
from tools.simulator.materials import colour, fill
from tools.simulator.stage import Stage
from tools.simulator.table import BackgammonTable, Hand, ReversiTable

Scene = dict[str, Any]
COCKED = 7  # in place of a face, since such a die has none on top
TABLES_A_SHARD = 100
START = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]


def photograph(rng: Generator, table: Stage, game: str | None, **labels: object) -> Scene:
    """The picture, with perhaps a hand and a shadow in it, and what they cover."""
    cover = np.zeros(table.camera.resolution[::-1], np.uint8)
    hands = [
        Hand(*rng.uniform(-0.1, 1.1, 2), player, rng.uniform(0, 2))
        for player in range(2)
        if rng.random() < 0.17
    ]
    table.cast_shadow(rng.random() < 0.25)
    picture = table.picture(hands, cover)
    for cup in (piece for piece in table.pieces if isinstance(piece, Cup)):
        outline = np.vstack([table.camera.project(cup.solid[0], z) for z in (0, cup.top)])
        fill(cover, cv2.convexHull(outline.astype("f"))[:, 0], 255)
    return {
        "game": game,
        "picture": cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes(),
        "cover": cv2.imencode(".png", cover[::4, ::4])[1].tobytes(),
        "corners": table.corners,
        **labels,
    }


def reversi(seed: int) -> Iterator[Scene]:
    rng = np.random.default_rng([seed, 9])
    other_game = rng.random() < 0.08
    n = int(rng.choice([8, 8, 15, 19] if other_game else [8, 8, 8, 8, 6, 10]))
    table = ReversiTable(seed, n, (640, 480), wild=True)
    if other_game and n == 8:
        paints = colour(rng, white=1, cream=2, red=0.4), colour(rng, black=2, brown=2, green=0.5)
        for y, x in np.ndindex(n, n):
            fill(table.box.face, table.box.pixels(rectangle(x, y, x + 1, y + 1)), paints[(x + y) % 2])
    for _ in range(1 if other_game else 2):
        filled = (
            rng.uniform(0, 0.4)
            if other_game
            else rng.choice([rng.uniform(0.03, 0.2), rng.random(), 1], p=[0.25, 0.6, 0.15])
        )
        distance = np.hypot(*(np.indices((n, n)) - n / 2 + 0.5)) + rng.normal(0, rng.uniform(0.3, 4), (n, n))
        lean = cv2.resize(rng.normal(0, 1, (3, 3)), (n, n)) * rng.uniform(0, 2) + rng.normal(0, 0.6)
        marks = np.where(distance <= np.quantile(distance, filled), 1 + (rng.normal(lean) > 0), 0)
        astray = {}
        for square in rng.integers(n, size=(rng.integers(1, 4) * (rng.random() < 0.3), 2)):
            offset = rng.permutation([rng.uniform(0.15, 0.5) * rng.choice([-1, 1]), rng.normal(0, 0.15)])
            beside = np.clip(square + np.rint(offset[::-1] * 2.5).astype(int), 0, n - 1)
            marks[tuple(beside)], marks[tuple(square)] = 0, rng.integers(1, 3)
            astray[tuple(square)] = tuple(offset)
        table.lay(["".join(".BW"[mark] for mark in row) for row in marks], astray)
        discs = np.array([(disc.x, disc.y) for disc in table.discs.values()]).reshape(-1, 2)
        yield photograph(rng, table, None if other_game else "reversi", marks=marks, discs=discs)
        table.mould = Mould.random(rng, rng.uniform(0.34, 0.47), rng.uniform(0.08, 0.3), fancy=0.12)
        table.lay(["." * n] * n)


def checkers(rng: Generator) -> np.ndarray:
    if rng.random() < 0.08:
        return np.array(START) * rng.choice([1, -1])
    counts = rng.choice(12, 24, p=np.array([0, 20, 24, 16, 10, 12, 8, 5, 2, 1.4, 1, 0.6]) / 100)
    signs = np.where(rng.random(24) < 0.7, np.repeat(rng.choice([1, -1], 4), 6), rng.choice([1, -1], 24))
    return counts * signs * (rng.random(24) < rng.uniform(0.15, 0.7))


def backgammon(seed: int) -> Iterator[Scene]:
    rng = np.random.default_rng([seed, 9])
    table = BackgammonTable(seed, (1024, 768) if seed % 3 == 0 else (800, 600), wild=True)
    layout, project = table.layout, table.camera.project
    for _ in range(2):
        counts = checkers(rng)
        bar = tuple(rng.choice(5, 2, p=[0.5, 0.25, 0.15, 0.06, 0.04]) * (layout.bar > 0))
        cup = tuple(rng.uniform(0, 1, 2)) if rng.random() < 0.06 else None
        table.lay(counts[:12], counts[12:], bar, cup=cup)
        for _ in range(rng.integers(10)):
            x, y = table.size * table.free_spot(rng, rng.integers(2), rng.random() < 0.6)
            numbered, z = rng.random() < 0.17, 0.0
            if rng.random() < (0.65 if numbered else 0.05):
                x, z = layout.width / 2, table.box.rim + 1e-3
            size = rng.uniform(0.55, 1) if numbered else rng.uniform(0.3, 0.72)
            if z and any(np.hypot(piece.x - x, piece.y - y) < 0.9 for piece in table.pieces):
                continue
            face = int(rng.choice([2, 4, 8, 16, 32, 64, 64]) if numbered else rng.integers(1, 7))
            style = DieStyle.random(rng, size, rng.random() < 0.45)
            last = table.pieces[-1] if table.pieces else None
            if isinstance(last, Cube) and not (numbered or last.numbered) and rng.random() < 0.2:
                style, z = last.style, last.z  # a pair that has come to rest side by side
                x, y = np.add(
                    (last.x, last.y), turned((style.size * rng.uniform(1.05, 1.4), 0), rng.uniform(0, 7))
                )
            elif not z and rng.random() < 0.12:  # against a wall
                x = rng.choice([size * 0.6, 6 - size * 0.6]) + (x > 6) * (6 + layout.bar)
                if any(np.hypot(piece.x - x, piece.y - y) < 0.8 for piece in table.pieces):
                    continue
            table.pieces.append(
                Cube(style, face, x, y, z, int(rng.integers(2**31)), rng.random() < 0.03, numbered)
            )
        discs = [(place, disc) for place, stack in enumerate(table.stacks) for disc in stack]
        cubes = [piece for piece in table.pieces if isinstance(piece, Cube)]

        def top(piece: Disc | Cube) -> np.ndarray:
            return project((piece.x, piece.y), piece.top)

        yield photograph(
            rng,
            table,
            "backgammon",
            bar=layout.bar,
            bases=project([layout.along(place, 0) for place in range(24)]),
            tips=project([layout.along(place, layout.point) for place in range(24)]),
            # Rows: top x, y, foot x, y, level, light, on the bar.
            checkers=np.array(
                [
                    (
                        *top(disc),
                        *project((disc.x, disc.y)),
                        round((disc.z - table.box.rim * (place >= 24)) / disc.mould.height),
                        disc.paint is table.paints[0],
                        place >= 24,
                    )
                    for place, disc in discs
                ]
            ).reshape(-1, 7),
            # Rows: top x, y, and the face, which is 0 for a doubling cube.
            dice=np.array(
                [(*top(cube), 0 if cube.numbered else COCKED if cube.cocked else cube.face) for cube in cubes]
            ).reshape(-1, 3),
        )
        table.lay([0] * 12, [0] * 12)
        table.mould = replace(
            Mould.random(rng, layout.radius, 0, fancy=rng.choice([0, 1])),
            height=layout.radius * rng.uniform(0.03, 0.62),
        )


def main(folder: str, game: str, first: str, last: str) -> None:
    cv2.setNumThreads(1)
    render, offset = {"reversi": (reversi, 0), "backgammon": (backgammon, 50_000)}[game]
    for shard in range(int(first), int(last) + 1):
        seeds = range(offset + shard * TABLES_A_SHARD, offset + (shard + 1) * TABLES_A_SHARD)
        scenes = [scene for seed in seeds for scene in render(seed)]
        Path(folder, f"{game}-{shard:03}.pickle").write_bytes(pickle.dumps(scenes))


if __name__ == "__main__":
    main(*sys.argv[1:])
