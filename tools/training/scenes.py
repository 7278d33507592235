"""Renders labelled training scenes, two pictures of each table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import rectangle, turned
from tools.simulator.clutter import Cup
from tools.simulator.dice import Block, BlockStyle
from tools.simulator.discs import Mould
from tools.simulator.materials import colour, fill, pick
from tools.simulator.stage import Stage
from tools.simulator.table import BackgammonTable, Hand, ReversiTable
from tools.training import store
from vision.channels import CUBE_FACES

Scene = dict[str, Any]
RESOLUTIONS = ((640, 480), (800, 600), (1024, 768), (1440, 1080))  # only a close-up gains by the last
START = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]


def photograph(rng: Generator, table: Stage, game: str | None, **labels: object) -> Scene:
    """The picture, with perhaps a hand and a shadow in it, and what they cover."""
    cover = np.zeros(table.camera.resolution[::-1], np.uint8)
    hands = [
        Hand(*rng.uniform(-0.1, 1.1, 2), player, rng.uniform(0, 2), rng.normal(0, 0.5))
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
        if not table.wooden and rng.random() < 0.2:  # polished hollows, as the commonest shop set has
            shine = {"spun": rng.uniform(0.3, 0.7), "dazzle": rng.uniform(0.1, 0.5), "gloss": rng.random()}
            table.mould = replace(table.mould, material="plain", glints=0, **shine)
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
        fancy = 1 if table.wooden else 0.12
        table.mould = Mould.random(rng, rng.uniform(0.32, 0.47), rng.uniform(0.08, 0.3), fancy, wild=True)
        table.lay(["." * n] * n)


def checkers(rng: Generator) -> np.ndarray:
    if rng.random() < 0.08:
        return np.array(START) * rng.choice([1, -1])
    counts = rng.choice(12, 24, p=np.array([0, 20, 24, 16, 10, 12, 8, 5, 2, 1.4, 1, 0.6]) / 100)
    signs = np.where(rng.random(24) < 0.7, np.repeat(rng.choice([1, -1], 4), 6), rng.choice([1, -1], 24))
    return counts * signs * (rng.random(24) < rng.uniform(0.15, 0.7))


def _spot(rng: Generator, table: BackgammonTable, where: str, size: float) -> np.ndarray:
    layout, half = table.layout, rng.integers(2)
    match where:
        case "bar":
            return np.array([layout.width / 2, rng.uniform(0.1, 0.9) * layout.height])
        case "side":
            trays = [well[:, 0].mean() for well in table.box.wells[2:] if (well[0, 0] > 0) == half]
            x = trays[0] if trays else half * layout.width + (2 * half - 1) * rng.uniform(0.6, 1.7)
            return np.array([x + rng.normal(0, 0.05), rng.uniform(size * 0.6, layout.height - size * 0.6)])
        case "table":
            return table.size * table.spot_beside(rng)
        case "middle":  # where ornaments are, or else the network learns to ignore whatever lies there
            return rng.normal((3 + half * (6 + layout.bar), layout.height / 2), 0.25)
        case "checker" if spot := table.checker_spot(rng, half):
            return table.size * spot + rng.normal(0, 0.06, 2)
    x, y = table.size * table.free_spot(rng, half, rng.random() < 0.7)
    if where == "wall":
        x = rng.choice([size * 0.6, 6 - size * 0.6]) + half * (6 + layout.bar)
    return np.array([x, y])


def strew(rng: Generator, table: BackgammonTable, count: int, cubes: bool) -> list[Block]:
    """Add up to so many dice or doubling cubes, each of its own make."""
    blocks: list[Block] = []
    for _ in range(count):
        if cubes:
            size = rng.uniform(0.42, 0.7) if rng.random() < 0.4 else rng.uniform(0.65, 1.25)
            style, face = BlockStyle.cube(rng, size, True), rng.choice([2, 4, 64, *CUBE_FACES])
            where = pick(rng, side=6, bar=2.5, field=1.5 + count / 6)
        else:
            size = rng.uniform(0.28, 0.55) if rng.random() < 0.65 else rng.uniform(0.5, 0.8)
            style, face = (
                BlockStyle.die(rng, size, rng.random() < 0.45, rng.random() < 0.3),
                rng.integers(1, 7),
            )
            where = pick(rng, field=8, middle=3, wall=1.3, checker=1.3, bar=0.8, side=0.8, table=3, pair=4)
        x, y = _spot(rng, table, where, style.size)
        if where == "pair" and blocks:  # come to rest side by side
            style, last = blocks[-1].style, blocks[-1]
            x, y = turned((style.size * rng.uniform(1.05, 1.4), 0), rng.uniform(0, 7)) + (last.x, last.y)
        z = table.box.floor(x, y) if cubes else table.resting_height(x, y)
        in_the_way = [piece for piece in table.pieces if isinstance(piece, Block) or piece.top > z + 1e-3]
        reach = [
            piece.style.size if isinstance(piece, Block) else 2 * table.layout.radius for piece in in_the_way
        ]
        apart = np.array([np.hypot(piece.x - x, piece.y - y) for piece in in_the_way])
        if (apart < np.add(reach, style.size) * (0.65 if cubes else 0.5)).any():
            continue
        if where == "side" and z == 0:  # a deep tray has a seat for it
            z = max(table.box.rim - style.size * rng.uniform(0.3, 1.1), 0)
        # A die needs something to lean on.
        tilted = not cubes and rng.random() < (0.4 if where in ("wall", "checker") else 0.07)
        squared = cubes and rng.random() < 0.65
        blocks.append(Block(style, int(face), x, y, z, int(rng.integers(2**31)), tilted, squared))
        table.pieces.append(blocks[-1])
    return blocks


def described(table: BackgammonTable, blocks: list[Block]) -> np.ndarray:
    """Rows: the top face's x and y in the picture, the size, the face, tilted, on a checker, in sight."""
    rows, eye, box = [], table.camera.eye, table.box
    for block in blocks:
        at = np.array([block.x, block.y])
        at_rim = at + (eye[:2] - at) * (box.rim - block.top) / (eye[2] - block.top)
        in_sight = block.top >= box.rim or box.floor(*at_rim) <= 0
        lifted = table.resting_height(*at) > box.floor(*at)
        top = table.camera.project(at, block.top)
        rows.append((*top, block.style.size, block.face, block.tilted, lifted, in_sight))
    return np.array(rows).reshape(-1, 7)


def backgammon(seed: int, crowd: str | None = None) -> Iterator[Scene]:
    """A table with a `crowd` of dice or cubes gives many of them for one rendering."""
    rng = np.random.default_rng([seed, 9])
    table = BackgammonTable(
        seed, RESOLUTIONS[seed // 4 % (4 if crowd else 3)], wild=True, beside=seed % 7 < 2
    )
    layout, project = table.layout, table.camera.project
    for _ in range(2):
        counts = checkers(rng) * (rng.random(24) < (0.4 if crowd else 1))
        bar = tuple(rng.choice(5, 2, p=[0.35, 0.3, 0.2, 0.1, 0.05]) * (layout.bar > 0))
        cup = tuple(rng.uniform(0, 1, 2)) if rng.random() < 0.06 else None
        held = np.flatnonzero((counts != 0) & (np.abs(counts) < 5))
        intruders = {int(place): -np.sign(counts[place]) for place in held if rng.random() < 0.03}
        heaped = tuple(rng.integers(2, size=2)) if rng.random() < 0.3 else None
        off = rng.integers(14, size=2) * (rng.random(2) < 0.3)
        if heaped and off.any():  # on a half that play has left
            counts = np.where(np.arange(24) % 12 // 6 == heaped[0], counts.clip(-2, 2), counts)
        table.lay(counts[:12], counts[12:], bar, cup=cup, off=off, intruders=intruders, heaped=heaped)
        cubes = strew(rng, table, rng.integers(*(25, 55) if crowd == "cubes" else (0, 3)), True)
        dice = strew(
            rng, table, rng.integers(*{"cubes": (10, 35), "dice": (50, 90), None: (0, 9)}[crowd]), False
        )
        discs = [(place, disc) for place, stack in enumerate(table.stacks) for disc in stack]
        discs += [(0, disc) for disc in table.loose]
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
                        *project((disc.x, disc.y), disc.top),
                        *project((disc.x, disc.y)),
                        round((disc.z - table.box.rim * (place >= 24)) / disc.mould.height),
                        disc.paint is table.paints[0],
                        place >= 24,
                    )
                    for place, disc in discs
                ]
            ).reshape(-1, 7),
            dice=described(table, dice),
            cubes=described(table, cubes),
            eye=table.camera.eye / (*table.size, layout.width),
        )
        table.lay([0] * 12, [0] * 12)
        table.mould = replace(
            Mould.random(rng, layout.radius, 0, fancy=rng.choice([0, 1]), wild=True),
            height=layout.radius * rng.uniform(0.03, 0.8),
        )


KINDS = {  # how each is rendered, and its first seed
    "reversi": (reversi, 0),
    "backgammon": (backgammon, 50_000),
    "cubes": (partial(backgammon, crowd="cubes"), 100_000),
    "dice": (partial(backgammon, crowd="dice"), 150_000),
}


def load(folder: Path, shards: dict[str, int]) -> list[Scene]:
    """So many shards of each kind, rendered if they are not in the folder yet."""
    return [scene for kind, n in shards.items() for scene in store.rendered(folder / kind, *KINDS[kind], n)]
