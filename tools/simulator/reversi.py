"""A Reversi set: printed, moulded or carved squares in any colour."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tools.simulator.camera import circle, rectangle, turned
from tools.simulator.clutter import rack
from tools.simulator.discs import Disc, Mould
from tools.simulator.hands import Arm
from tools.simulator.materials import colour, fill, lightness, pick, stroke, texture, write
from tools.simulator.stage import Box, Stage


class ReversiTable(Stage):
    def __init__(
        self, seed: int, squares: int = 8, resolution: tuple[int, int] = (1280, 960), wild: bool = False
    ) -> None:
        super().__init__(seed, (squares, squares), resolution, wild, steepest=68 if wild else 50)
        rng, self.squares = self.rng, squares
        self.mould = Mould.random(rng, rng.uniform(0.34, 0.47), rng.uniform(0.08, 0.3), fancy=0.12, wild=wild)
        self.wooden = wild and rng.random() < 0.2  # a slab with engraved lines, and discs of two woods
        self.paints = {
            "W": colour(rng, white=8, cream=1),
            "B": colour(rng, black=14, brown=0.6, red=0.5, blue=0.3),
        }
        if self.wooden:
            self.paints["W"] = colour(rng, cream=1)
            self.mould = replace(self.mould, material="wood", gloss=self.mould.gloss / 3)
        self.paints["B"] *= min(1, 75 / lightness(self.paints["B"]))
        self.sloppiness = rng.uniform(0.01, 0.09)
        self.two_tone = rng.random() < 0.55  # whether a disc's edge shows its other colour
        self.box = self._build()
        self.arms = [Arm.random(rng, squares * 0.6, list(self.paints.values())) for _ in range(2)]
        self.discs: dict[tuple[int, int], Disc] = {}
        self._lying: dict[tuple[int, int], tuple[object, Disc]] = {}
        for _ in range(rng.integers(14) * (rng.random() < 0.6)):
            away = max(-self.box.bounds[0], -self.box.bounds[1]) + rng.uniform(0.6, 2)
            at = turned([squares / 2 + away, rng.uniform(-0.5, 0.5) * squares], rng.integers(4) * np.pi / 2)
            self.spares.append(
                self.disc(str(rng.choice(["B", "W"])), *(at + squares / 2), -self.box.thickness)
            )

    def place(self, row: int, column: int) -> tuple[float, float]:
        return (column + 0.5) / self.squares, (row + 0.5) / self.squares

    def disc(self, mark: str, x: float, y: float, z: float = 0.0) -> Disc:
        other = self.paints["B" if mark == "W" else "W"] if self.two_tone else None
        return Disc(self.mould, self.paints[mark], x, y, z, other, int(self.rng.integers(2**31)))

    def lay(
        self, rows: Sequence[str], astray: dict[tuple[int, int], tuple[float, float]] | None = None
    ) -> None:
        """Put discs on the board. One that was there already stays exactly where it lay."""
        lying = {}
        for (row, column), mark in np.ndenumerate(np.array([list(row) for row in rows])):
            if mark == ".":
                continue
            state = (mark, offset := (astray or {}).get((row, column)))
            if self._lying.get((row, column), (None,))[0] == state:
                lying[row, column] = self._lying[row, column]
                continue
            room = 0.56 - self.mould.radius
            x, y = offset or np.clip(self.rng.normal(0, self.sloppiness, 2), -room, room)
            lying[row, column] = state, self.disc(mark, column + 0.5 + x, row + 0.5 + y)
        self._lying = lying
        self.discs = {square: disc for square, (_, disc) in lying.items()}
        self._set(list(self.discs.values()))

    def _build(self) -> Box:
        rng, n, between = self.rng, self.squares, self.rng.uniform
        scale, margin = float(np.clip(self.camera.scale, 24, 90)), between(0, 0.5) * (rng.random() < 0.5)
        edge, trays = margin + between(0.08, 0.7), between(1.2, 2) * (rng.random() < 0.35)
        if self.wooden:
            margin, edge, trays = (margin := between(0.3, 2)), margin + 0.1, 0
        bounds = (-edge - trays, -edge, n + edge + trays, n + edge)
        shape = (round((n + 2 * edge) * scale), round((n + 2 * (edge + trays)) * scale))
        kind = "wood" if self.wooden else pick(rng, felt=3, plain=4, wood=2, marble=0.2)
        ground = self._ground_colour(kind)
        frame = (
            ground
            if self.wooden or rng.random() < 0.15
            else colour(rng, black=5, brown=2, tan=1, any=1, white=0.4)
        )
        face = texture(rng, shape, frame, scale, pick(rng, plain=2, wood=1))
        well = rectangle(-margin, -margin, n + margin, n + margin)
        box = Box(bounds, scale, face, [well], between(0, 0.3), frame, between(0.05, 0.7))
        (left, top), (right, bottom) = np.rint(box.pixels(well[::2]) + 0.5).astype(int)
        grain = between(1, 2.2) if self.wooden else 1
        face[top:bottom, left:right] = texture(rng, (bottom - top, right - left), ground, scale, kind, grain)
        self._rule(box, ground)
        for x in (-edge - trays + 0.3, n + edge + 0.1) if trays else ():
            area = box.pixels([(x, between(0.3, 2)), (x + 0.85, between(2, n))])
            rack(face, area, [self.paints["W"], self.paints["B"]], scale * between(0.07, 0.14))
        if rng.random() < 0.25 and edge > 0.35:
            ink = colour(rng, white=2, black=1, cream=1)
            for at in [place for i in range(n) for place in ((i + 0.4, -0.1), (-0.32, i + 0.6))]:
                write(rng, face, box.pixels(at), scale * 0.22, ink, 1)
        return box

    def _ground_colour(self, kind: str) -> np.ndarray:
        if kind == "wood":
            return colour(self.rng, tan=3, cream=1.5, brown=2.5 if self.wooden else 1)
        while True:
            ground = colour(
                self.rng, green=8, blue=1.5, red=0.7, any=2, grey=0.7, cream=0.6, black=0.2, white=0.2
            )
            if self.wild or min(np.abs(ground - paint).max() for paint in self.paints.values()) > 30:
                return ground

    def _rule(self, box: Box, ground: np.ndarray) -> None:
        """Mark out the squares."""
        rng, n, between = self.rng, self.squares, self.rng.uniform
        style = "engraved" if self.wooden else pick(rng, printed=6, moulded=2, tiles=2, hollows=0.6)
        ink = colour(rng, black=6, white=1, cream=0.6, brown=0.5)
        if abs(lightness(ink) - lightness(ground)) < 25:
            ink = ground * 0.35 if lightness(ground) > 60 else ground + 90
        relief = between(0.1, 0.45)
        lit, dim, half = ground * (1 + relief) + 40 * relief, ground * (1 - relief), between(0.008, 0.045)
        away = self.lamp.towards(n / 2, n / 2)[:2]
        away = np.sign(away) * between(0.012, 0.03)
        lines = {
            "printed": [(ink, 0)],
            "moulded": [(dim, -away), (lit, away), (ground * between(0.8, 1.15), 0)],
            "engraved": [(dim, -away / 2), (lit, away / 2)][:: rng.choice([1, -1])],
        }
        if style in lines:
            half *= 0.45 if style == "engraved" else 1
            for paint, shift in lines[style]:
                for i in range(n + 1):
                    line = rectangle(i - half, -half, i + half, n + half)
                    for outline in (line, line[:, ::-1]):
                        fill(box.face, box.pixels(outline + shift), paint)
        else:
            corner = between(0.36, 0.46) if style == "hollows" else between(0.04, 0.2)
            inner = 0 if style == "hollows" else 0.5 - corner - between(0.02, 0.08)
            ring = circle((0, 0), corner, 16)
            tile = turned(ring, np.pi / 16) + np.sign(turned(ring, np.pi / 16)) * inner
            tile = np.vstack([tile, tile[:1]])
            for square in np.ndindex(n, n):
                for paint, shift in ((lit, away * 0.6), (dim, -away * 0.6)):
                    stroke(box.face, box.pixels(tile + square + 0.5 + shift), paint, half * box.scale * 0.8)
        if style == "printed" and rng.random() < 0.6:
            size = between(0.04, 0.1)
            for dot in ((2, 2), (2, n - 2), (n - 2, 2), (n - 2, n - 2)):
                fill(box.face, box.pixels(circle(dot, size)), ink)
        if rng.random() < 0.25:  # the fold of a travel set
            fold = between(0.02, 0.07)
            fill(box.face, box.pixels(rectangle(0, n / 2 - fold, n, n / 2 + fold)), ground * 0.2)
