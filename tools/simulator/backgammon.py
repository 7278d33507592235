"""A backgammon set in play: checkers in line or piled, dice, the cube and a cup."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tools.simulator.backgammon_board import Layout, build
from tools.simulator.clutter import Cup
from tools.simulator.dice import Cube, DieStyle
from tools.simulator.discs import Disc, Mould
from tools.simulator.hands import Arm
from tools.simulator.materials import colour, lightness, pick
from tools.simulator.stage import Piece, Stage

BAR = 24


@dataclass(frozen=True)
class Die:
    x: float
    y: float
    face: int
    light: bool = True
    cocked: bool = False


class BackgammonTable(Stage):
    def __init__(self, seed: int, resolution: tuple[int, int] = (1280, 960), wild: bool = False) -> None:
        self.layout = layout = Layout.random(np.random.default_rng([seed, 0]), wild)
        super().__init__(seed, (layout.width, layout.height), resolution, wild, steepest=48 if wild else 35)
        rng = self.rng
        self.mould = Mould.random(rng, layout.radius, layout.radius * rng.uniform(0.3, 0.62), fancy=1)
        while True:
            light = colour(rng, white=5, cream=4, tan=0.8, any=0.7, red=0.3)
            dark = colour(rng, black=3, brown=3, red=2.5, blue=1, green=0.5, any=1, tan=0.6, grey=0.4)
            if wild and rng.random() < 0.15:  # one wood or one marble, in two tones
                dark = light * rng.uniform(0.5, 0.78) * (rng.uniform(0.8, 1), 1, rng.uniform(1, 1.1))
            if lightness(light) - lightness(dark) > (35 if wild else 60):
                break
        self.paints = [light, dark]
        self.box = build(rng, layout, float(np.clip(self.camera.scale, 24, 70)), self.paints, wild)
        self.arms = [Arm.random(rng, 5.2, self.paints) for _ in range(2)]
        self.sloppiness = rng.uniform(0.005, 0.09)
        self.piling = pick(rng, line=1, between=1.3, atop=0.3 * wild)
        self.pile_from = int(
            rng.choice([0, 0, 3])
        )  # the first pile sits at the base, or by the fifth checker
        size = rng.uniform(0.3 if wild else 0.4, 0.68)
        self.dice_styles = [DieStyle.random(rng, size, light) for light in (False, True)]
        self.cube_style = DieStyle.random(rng, rng.uniform(0.6, 1.0), rng.random() < 0.7)
        self.stacks: list[list[Disc]] = [
            [] for _ in range(BAR + 2)
        ]  # the points, then the bar's light and dark

    def place(self, place: int, nth: int = 0) -> tuple[float, float]:
        spot = (
            self.size / 2
            if place == BAR
            else self.layout.along(place, self.layout.radius * (2 * min(nth, 5) + 1))
        )
        return tuple(spot / self.size)

    def free_spot(self, rng: Generator, half: int, among_checkers: bool = False) -> tuple[float, float]:
        """Somewhere in one half for a die to come to rest."""
        taken = np.array([(piece.x, piece.y) for piece in self.pieces] or [(-9, -9)])
        reach = 0.45 if among_checkers else 0.12
        while True:
            reach = min(reach + 0.002, 0.46)  # the middle may be full
            x = rng.uniform(0.5, 5.5) + half * (6 + self.layout.bar)
            y = (0.5 + rng.uniform(-reach, reach)) * self.layout.height
            if np.hypot(*(taken - (x, y)).T).min() > self.layout.radius + self.dice_styles[0].size * 0.65:
                return x / self.size[0], y / self.size[1]

    def lay(
        self,
        top: Sequence[int],
        bottom: Sequence[int],
        bar: tuple[int, int] = (0, 0),
        dice: Sequence[Die] = (),
        cube: tuple[int, float] | None = None,
        cup: tuple[float, float] | None = None,
    ) -> None:
        """Light checkers count positive and dark negative. Those that were there stay as they lay."""
        for place, count in enumerate([*top, *bottom, bar[0], -bar[1]]):
            paint, stack = self.paints[int(count < 0)], self.stacks[place]
            del stack[abs(count) if stack and stack[0].paint is paint else 0 :]
            while len(stack) < abs(count):
                spot = self._on_bar(place, len(stack)) if place >= BAR else self._on_point(place, stack)
                stack.append(Disc(self.mould, paint, *spot, seed=int(self.rng.integers(2**31))))
        pieces: list[Piece] = [checker for stack in self.stacks for checker in stack]
        for die in dice:
            x, y = self.size * (die.x, die.y)
            seed = int(abs(x) * 7919 + abs(y) * 104729)
            pieces.append(Cube(self.dice_styles[die.light], die.face, x, y, 0, seed, die.cocked))
        if cube:
            x = self.box.bounds[0] + 0.4 - self.cube_style.size / 2
            pieces.append(
                Cube(self.cube_style, cube[0], x, cube[1] * self.size[1], self.box.rim, numbered=True)
            )
        if cup:
            pieces.append(Cup(self.box.paint, *self.size * cup))
        self._set(pieces)

    def _on_bar(self, place: int, nth: int) -> tuple[float, float, float]:
        radius, side = self.layout.radius, 1 if (place + self.seed) % 2 else -1
        first = radius * (1.05 + self.seed // 2 % 4 * 0.9)
        y = self.layout.height / 2 + side * (first + nth % 4 * radius * 2.1)
        x = self.layout.width / 2 + self.rng.normal(0, self.sloppiness + 0.02)
        return x, y + nth // 4 * radius * 0.8, self.box.rim + nth // 4 * self.mould.height + 1e-3

    def _on_point(self, place: int, stack: list[Disc]) -> tuple[float, float, float]:
        layout, rng, radius = self.layout, self.rng, self.layout.radius
        in_line = max(5, min(8, int(layout.height / 4 / radius))) if self.piling == "line" else 5
        sideways = np.clip(rng.normal(0, self.sloppiness), radius - 0.6, 0.6 - radius)
        if len(stack) < in_line:
            last = (
                abs(stack[-1].y - layout.along(place, 0)[1])
                if stack
                else -radius - layout.margin * (self.seed % 2)
            )
            gap = abs(rng.normal(0, self.sloppiness * (0.5 if stack else 1)))
            if self.wild and len(stack) < 2 and rng.random() < 0.05:
                gap += rng.uniform(0, 0.5)
            x, y = layout.along(place, last + 2 * radius + gap)
            return x + sideways, y, 0.0
        nth = len(stack) - in_line
        if self.piling == "atop":
            below = stack[nth % 5]
            return (
                below.x + rng.normal(0, 0.03),
                below.y + rng.normal(0, 0.03),
                (nth // 5 + 1) * self.mould.height,
            )
        # Each layer rests on the gaps of the one beneath, so it holds one fewer.
        start, width, level = 0, in_line, 1
        while nth >= width - 1:
            nth, start, width, level = nth - (width - 1), start + width, width - 1, level + 1
        beneath = sorted(
            stack[start : start + width], key=lambda checker: abs(checker.y - layout.along(place, 0)[1])
        )
        first, second = (beneath[:: -1 if self.pile_from else 1])[nth : nth + 2]
        share = rng.uniform(0.42, 0.58)
        return (
            (first.x + second.x) / 2 + sideways / 2,
            first.y * share + second.y * (1 - share),
            level * self.mould.height,
        )
