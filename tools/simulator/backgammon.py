"""A backgammon set in play: checkers in line or piled, dice, the cube and a cup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tools.simulator.backgammon_board import Layout, build
from tools.simulator.camera import rectangle, turned
from tools.simulator.clutter import Cup, Slab, counter, on_edge
from tools.simulator.dice import Block, BlockStyle
from tools.simulator.discs import Disc, Mould
from tools.simulator.hands import Arm
from tools.simulator.materials import colour, lightness, pick
from tools.simulator.stage import Piece, Stage

BAR = 24
ROOM_BESIDE = 5.2  # points from the field to the far side of the ground that dice are thrown on
TOWER = 5  # borne-off checkers that are put on top of each other


@dataclass(frozen=True)
class Die:
    """One whose middle is over a checker lies on it."""

    x: float
    y: float
    face: int
    light: bool = True  # which of the table's two kinds; a pair that both players share may be one of each
    cocked: bool = False


@dataclass(frozen=True)
class Cube:
    """It rests on whatever is there: the field, the bar, a tray, the rim or the table."""

    x: float
    y: float
    value: int = 64


class BackgammonTable(Stage):
    def __init__(
        self, seed: int, resolution: tuple[int, int] = (1280, 960), wild: bool = False, beside: bool = False
    ) -> None:
        """With `beside`, the picture has room for dice on the table at one side, perhaps in a tray."""
        self.layout = layout = Layout.random(np.random.default_rng([seed, 0]), wild)
        self._dice_side, margin = seed // 2 % 2, 0.5 if wild and seed % 5 < 2 else 2.0
        left, right = (ROOM_BESIDE if beside and side == self._dice_side else margin for side in (0, 1))
        self.surround = (left, 0.5, right, 0.5)
        super().__init__(seed, (layout.width, layout.height), resolution, wild, steepest=58 if wild else 35)
        rng = self.rng
        self.mould = Mould.random(
            rng, layout.radius, layout.radius * rng.uniform(0.3, 0.8 if wild else 0.62), fancy=1, wild=wild
        )
        while True:
            light = colour(rng, white=5, cream=4, tan=0.8, any=0.7, red=0.3)
            dark = colour(rng, black=3, brown=3, red=2.5, blue=1, green=0.5, any=1, tan=0.6, grey=0.4)
            if wild and rng.random() < 0.15:  # one wood or one marble, in two tones
                dark = light * rng.uniform(0.5, 0.78) * (rng.uniform(0.8, 1), 1, rng.uniform(1, 1.1))
            if lightness(light) - lightness(dark) > (35 if wild else 60):
                break
        self.paints = [light, dark]
        scale = float(np.clip(self.camera.scale, 24, 70))
        self.box = build(rng, layout, scale, self.paints, self._rim(), wild)
        self.arms = [Arm.random(rng, 5.2, self.paints) for _ in range(2)]
        self.sloppiness = rng.uniform(0.005, 0.09)
        self.piling = pick(rng, line=1, between=1.3, atop=0.3 * wild)
        self.pile_from = int(
            rng.choice([0, 0, 3])
        )  # the first pile sits at the base, or by the fifth checker
        size = rng.uniform(0.3 if wild else 0.4, 0.68)
        precision = rng.random() < 0.3
        self.dice_styles = [BlockStyle.die(rng, size, light, precision) for light in (False, True)]
        self.cube_style = BlockStyle.cube(rng, rng.uniform(0.65, 1.0), wild)
        trays = [well[:, 0].mean() for well in self.box.wells[2:]]
        beside = [self.box.bounds[0] - 0.6, self.box.bounds[2] + 0.6]
        # The cube keeps to one side, or to a wide bar, and borne-off checkers to the other side.
        sides = [*rng.permutation(trays), *(x for x in rng.permutation(beside) if _far(x, trays))]
        on_bar = not trays and layout.bar > 0.9 and rng.random() < 0.4
        self._cube_x, self._off_x = layout.width / 2 if on_bar else sides[0], sides[1]
        self.spares = [self._counter(side) for side in (0, 1) if rng.random() < 0.45]
        if beside:
            far = self._beyond(ROOM_BESIDE)
            self.kept_in_view = np.vstack([self.kept_in_view, [(far, y * layout.height) for y in (0.2, 0.8)]])
            self.spares = [each for each in self.spares if (each.x > 0) != self._dice_side]
            self.spares += [self._dice_tray()] if rng.random() < 0.4 else []
        self.intruders: dict[int, list[Disc]] = {}  # by place
        self.heaps: tuple[list[Disc], list[Disc]] = [], []  # of light and of dark checkers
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

    def cube_spot(self, owner: int | None = None) -> tuple[float, float]:
        """Where this table's cube rests: centred, or at the end of player 0 (y near 0) or player 1."""
        return self._cube_x / self.size[0], 0.5 if owner is None else (0.07, 0.93)[owner]

    def spare_spots(self) -> list[tuple[float, float]]:
        """For two dice that are not in use, between the two sides' borne-off checkers."""
        return [(self._off_x / self.size[0], y) for y in (0.46, 0.54)]

    def checker_spot(self, rng: Generator, half: int) -> tuple[float, float] | None:
        """Somewhere on top of a checker in one half, for a die to land on."""
        ends = [
            stack[-1] for place, stack in enumerate(self.stacks[:BAR]) if stack and place % 12 // 6 == half
        ]
        if not ends:
            return None
        checker = ends[rng.integers(len(ends))]
        return tuple((rng.uniform(-0.17, 0.17, 2) + (checker.x, checker.y)) / self.size)

    def resting_height(self, x: float, y: float) -> float:
        """The height, at this place in point widths, of the board or of the checkers on it."""
        checkers = (checker for stack in self.stacks for checker in stack)
        beneath = [each.top for each in checkers if np.hypot(each.x - x, each.y - y) < self.layout.radius]
        return max([self.box.floor(x, y), *beneath])

    def free_spot(self, rng: Generator, half: int, among_checkers: bool = False) -> tuple[float, float]:
        """Somewhere in one half for a die to come to rest. In a full half it is not free."""
        taken = np.array([(piece.x, piece.y) for piece in self.pieces] or [(-9, -9)])
        reach = 0.45 if among_checkers else 0.12
        for _ in range(5000):
            reach = min(reach + 0.002, 0.46)  # the middle may be full
            x = rng.uniform(0.5, 5.5) + half * (6 + self.layout.bar)
            y = (0.5 + rng.uniform(-reach, reach)) * self.layout.height
            if np.hypot(*(taken - (x, y)).T).min() > self.layout.radius + self.dice_styles[0].size * 0.65:
                break
        return x / self.size[0], y / self.size[1]

    def spot_beside(self, rng: Generator) -> tuple[float, float]:
        """Somewhere on the table for a die to come to rest, clear of the cube and the borne-off checkers."""
        for _ in range(200):  # the table may be full
            x = self._beyond(rng.uniform(self._clear_from() + 0.5, ROOM_BESIDE - 0.6))
            y = rng.uniform(0.2, 0.8) * self.layout.height
            room = ((np.hypot(each.x - x, each.y - y), isinstance(each, Cup)) for each in self.pieces)
            if all(apart > self.dice_styles[0].size * 1.5 + 1.5 * cup for apart, cup in room):
                break
        return x / self.size[0], y / self.size[1]

    def lay(
        self,
        top: Sequence[int],
        bottom: Sequence[int],
        bar: tuple[int, int] = (0, 0),
        dice: Sequence[Die] = (),
        cube: Cube | None = None,
        cup: tuple[float, float] | None = None,
        off: tuple[int, int] = (0, 0),
        intruders: Mapping[int, int] | None = None,
        heaped: tuple[int, int] | None = None,
        spare_dice: Sequence[Die] = (),
    ) -> None:
        """Light checkers count positive and dark negative. Those that were there stay as they lay.

        `intruders` share a point with the other colour. Borne-off checkers are `heaped` on the field if that
        names the half, and the row of the light ones.
        """
        for place, count in enumerate([*top, *bottom, bar[0], -bar[1]]):
            paint, stack = self.paints[int(count < 0)], self.stacks[place]
            del stack[abs(count) if stack and stack[0].paint is paint else 0 :]
            while len(stack) < abs(count):
                spot = self._on_bar(place, len(stack)) if place >= BAR else self._on_point(place, stack)
                stack.append(Disc(self.mould, paint, *spot, seed=int(self.rng.integers(2**31))))
        pieces: list[Piece] = [checker for stack in self.stacks for checker in stack]
        self.intruders = {
            place: self.intruders.get(place) or self._intruding(place, count)
            for place, count in (intruders or {}).items()
        }
        for side, (heap, count) in enumerate(zip(self.heaps, off, strict=True)):
            del heap[count if heaped else 0 :]
            while heaped and len(heap) < count:
                heap.append(self._on_heap(side, len(heap), *heaped))
        pieces += self.loose
        for die in (*dice, *spare_dice):
            pieces.append(self._block(self.dice_styles[die.light], die.face, die.x, die.y, tilted=die.cocked))
        if cube:
            pieces.append(self._block(self.cube_style, cube.value, cube.x, cube.y, squared=True))
        pieces += [self._borne_off(side, count) for side, count in enumerate(off) if count and not heaped]
        if cup:
            pieces.append(Cup(self.box.paint, *self.size * cup))
        self._set(pieces)

    @property
    def loose(self) -> list[Disc]:
        """The checkers on the field that are in no stack."""
        return [checker for group in (*self.intruders.values(), *self.heaps) for checker in group]

    def _intruding(self, place: int, count: int) -> list[Disc]:
        """At the end of the line, or half on its last checker."""
        line, piled = list(self.stacks[place]), self.rng.random() < 0.3
        for _ in range(abs(count)):
            x, y, z = self._on_point(place, line)
            if piled and not z:
                x, y, z = (x + line[-1].x) / 2, (y + line[-1].y) / 2, line[-1].top
            line.append(
                Disc(self.mould, self.paints[int(count < 0)], x, y, z, seed=int(self.rng.integers(2**31)))
            )
        return line[-abs(count) :]

    def _on_heap(self, side: int, nth: int, half: int, light_row: int) -> Disc:
        layout, (tower, level) = self.layout, divmod(nth, TOWER)
        out = layout.bar / 2 + 1.1 + self.seed % 7 / 7 + 1.25 * tower
        reach = layout.height * (0.33 + self.seed % 11 / 110)
        spot = layout.width / 2 + (2 * half - 1) * out, layout.height - reach if light_row != side else reach
        x, y = self.rng.normal(spot, 0.04)
        seed = int(self.rng.integers(2**31))
        return Disc(self.mould, self.paints[side], x, y, level * self.mould.height, seed=seed)

    def _beyond(self, out: float) -> float:
        """The x that lies so far from the field, on the side where dice are thrown."""
        return self.size[0] + out if self._dice_side else -out

    def _clear_from(self) -> float:
        taken = (
            *self.box.bounds[::2],
            *(x + way for x in (self._cube_x, self._off_x) for way in (-0.55, 0.55)),
        )
        return max(x - self.size[0] if self._dice_side else -x for x in taken)

    def _dice_tray(self) -> Slab:
        left, right = sorted(map(self._beyond, (self._clear_from() + 0.05, ROOM_BESIDE)))
        rim, z = colour(self.rng, brown=2, black=1, tan=1), -self.box.thickness
        face = np.full((200, 50, 3), rim, np.uint8)
        face[4:-4, 3:-3] = colour(self.rng, green=2, red=1, blue=1, black=1)
        return Slab(face, rim, rectangle(left, 0.13 * self.size[1], right, 0.87 * self.size[1]), z, z + 0.01)

    def _rim(self) -> float:
        """A wild case may be so deep that its near wall hides most of a checker."""
        rng, (x, y, z) = self.rng, self.camera.eye
        if not self.layout.bar or rng.random() < 0.08:
            return 0.0
        if not self.wild or rng.random() < 0.55:
            return rng.uniform(0.15, 0.7)
        slope = max(abs(x - self.size[0] / 2) / 0.5, max(y - self.size[1], -y) / 0.9, 1e-6) / z
        return min(0.2 + 1 / slope, 2.2) * rng.uniform(0.7, 1)

    def _block(self, style: BlockStyle, face: int, x: float, y: float, **pose: bool) -> Block:
        x, y = self.size * (x, y)
        return Block(
            style, face, x, y, self.resting_height(x, y), int(abs(x) * 7919 + abs(y) * 104729), **pose
        )

    def _borne_off(self, side: int, count: int) -> Slab:
        radius, length = self.layout.radius, count * min(self.mould.height, 0.33)
        y = self.size[1] - 0.1 - length if side else 0.1
        outline = rectangle(self._off_x - radius, y, self._off_x + radius, y + length)
        z = self.box.floor(self._off_x, y)
        return Slab(on_edge(self.paints[side], count), self.paints[side], outline, z, z + radius * 1.7)

    def _counter(self, side: int) -> Slab:
        """A clock on the left or a score card on the right, or the other way round, clear of the cube."""
        rng, bounds = self.rng, self.box.bounds
        clock, (long, wide) = (self.seed + side) % 2 == 0, rng.uniform((1.8, 0.6), (2.8, 1.1))
        gap = wide + rng.uniform(0.2, 0.8)
        x = max(bounds[2], self._cube_x + 0.6) + gap if side else min(bounds[0], self._cube_x - 0.6) - gap
        outline = turned(rectangle(-long, -wide, long, wide), np.pi / 2 + rng.normal(0, 0.06))
        outline += (x, self.size[1] / 2 + rng.normal(0, 0.6))
        z = -self.box.thickness
        return Slab(*counter(rng, clock, self.wild), outline, z, z + rng.uniform(0.05, 1.3 if clock else 0.6))

    def _on_bar(self, place: int, nth: int) -> tuple[float, float, float]:
        radius, side = self.layout.radius, 1 if (place + self.seed) % 2 else -1
        first = radius * (1.05 + self.seed // 2 % 4 * 0.9)
        if abs(self._cube_x - self.layout.width / 2) < 0.1:
            first = max(first, radius + 0.7)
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
                gap += rng.uniform(0, 0.5) if rng.random() < 0.7 else rng.uniform(0.5, 1.6)  # or left loose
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


def _far(x: float, others: Sequence[float]) -> bool:
    return all(abs(x - other) > 6 for other in others)
