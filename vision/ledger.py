"""Keeps what was last read at each place, and takes a new reading only where the table was touched.

A checker that is hard to see would otherwise get a fresh chance to be missed at every look.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Generic, TypeVar

import numpy as np

from vision.changes import grown
from vision.evidence import (
    CLEAR,
    EMPTY,
    BackgammonLook,
    Cube,
    Die,
    Flags,
    Floats,
    Look,
    ReversiLook,
)
from vision.geometry import UNIT_SQUARE, Image, between, mapped
from vision.grid import GridOutline
from vision.network import STRIDE, cells
from vision.points import PointsOutline
from vision.scan import Scan
from vision.stream import SteadiedFrames
from vision.surroundings import Surroundings
from vision.tally import BARE

L = TypeVar("L", bound=Look)
CHECKER = 0.08  # a checker's share of a backgammon board's height
BAR = 24
TAKEN = 0.7  # the most that the cube is trusted to be under a hand still
PLAIN = 0.99  # a square that is read so surely needs no second look
SAME_SPOT = 2.0  # cells between two readings of one die


class Ledger(ABC, Generic[L]):
    """Places are numbered as in a look's flattened `hidden`."""

    def __init__(self, look: L, field: Flags, places: np.ndarray[Any, Any], middles: Flags) -> None:
        """`places` gives each cell's place, or -1. Something over one of the `middles` hides the place."""
        self.look, self.field, self.places, self.middles = look, field, places, middles
        self._owed = look.hidden.ravel().copy()  # touched, and not yet seen since

    def at(self, cells: Flags) -> Flags:
        """The places that have any of these cells."""
        return np.bincount(self.places[cells] + 1, minlength=self.look.hidden.size + 1)[1:] > 0

    def cells_of(self, places: Flags) -> Flags:
        return np.asarray(np.append(places, False)[self.places])

    def awaits(self, touched: Flags) -> bool:
        """Whether a new reading would be taken at any place."""
        return bool((self._owed | self.at(touched)).any())

    def enter(self, reading: L, touched: Flags, recent: Flags, passing: Flags) -> None:
        """`recent` cells were touched a moment ago, and `passing` ones may not have come to rest."""
        self._owed |= self.at(touched)
        taken = self._owed & ~reading.hidden.ravel()
        self._owed &= ~taken
        self.look = self._merged(reading, taken, touched, recent, passing)

    def hidden(self, unseen: Flags) -> Flags:
        return self.at(unseen & self.middles) | self.look.hidden.ravel()

    @property
    def totals(self) -> tuple[int, ...]:
        """What moves do not alter, as a rule. If it alters, a piece may have come or gone unnoticed."""
        return ()

    def look_round(self, frame: Image, t: float, stream: SteadiedFrames, lapse: bool) -> bool:
        """Whether anything that counts has changed beside the board."""
        return False

    @property
    @abstractmethod
    def pieces(self) -> np.ndarray[Any, Any]:
        """How many lie on each place, by the likeliest reading."""

    @abstractmethod
    def shown(self, unseen: Flags) -> L:
        """The look, less what lies in these cells."""

    @abstractmethod
    def unclear(self) -> Flags:
        """The cells that a second look might make more of."""

    @abstractmethod
    def _merged(self, reading: L, taken: Flags, touched: Flags, recent: Flags, passing: Flags) -> L: ...


def _centres(scan: Scan) -> Floats:
    """Of the cells, in the picture."""
    grid = np.indices(scan.maps.shape[1:])[::-1].transpose(1, 2, 0)
    return mapped(scan.to_image, grid * STRIDE + (STRIDE - 1) / 2)


class ReversiLedger(Ledger[ReversiLook]):
    def __init__(self, look: ReversiLook, scan: Scan, grid: GridOutline) -> None:
        spots = mapped(between(grid.corners, UNIT_SQUARE * grid.size), _centres(scan))
        column, row = np.floor(spots).astype(int).transpose(2, 0, 1)
        off_centre = np.abs(spots % 1 - 0.5).max(axis=2)
        on_board = np.abs(spots - grid.size / 2).max(axis=2) < grid.size / 2
        places = np.where(on_board & (off_centre < 0.4), row * grid.size + column, -1)
        super().__init__(look, on_board, places, off_centre < 0.3)

    @property
    def pieces(self) -> np.ndarray[Any, Any]:
        return np.asarray(self.look.squares.argmax(axis=2).ravel() != EMPTY)

    def shown(self, unseen: Flags) -> ReversiLook:
        look = self.look
        hidden = self.hidden(unseen).reshape(look.hidden.shape)
        clear = look.squares.max(axis=2).min() >= CLEAR and not (hidden | look.astray).any()
        squares = np.where(hidden[..., None], 1 / 3, look.squares)
        return replace(
            look, squares=squares, astray=look.astray & ~hidden, hidden=hidden, sure=look.sure and bool(clear)
        )

    def unclear(self) -> Flags:
        return self.cells_of(((self.look.squares.max(axis=2) < PLAIN) | self.look.astray).ravel())

    def _merged(
        self, reading: ReversiLook, taken: Flags, touched: Flags, recent: Flags, passing: Flags
    ) -> ReversiLook:
        # Glare can pass for a hand, so that nothing under it counts as touched, and yet leave a flip plain.
        differs = reading.squares.argmax(axis=2) != self.look.squares.argmax(axis=2)
        taken = taken.reshape(differs.shape) | differs & (reading.squares.max(axis=2) >= PLAIN)
        squares = np.where(taken[..., None], reading.squares, self.look.squares)
        return replace(reading, squares=squares, astray=np.where(taken, reading.astray, self.look.astray))


class BackgammonLedger(Ledger[BackgammonLook]):
    def __init__(self, look: BackgammonLook, scan: Scan, points: PointsOutline) -> None:
        self._scan, self._points, self._surroundings = scan, points, Surroundings(scan, points)
        x, y = points.to_board(_centres(scan)).transpose(2, 0, 1)
        from_bar = np.abs(x - points.width / 2) - points.bar / 2  # negative on it
        across = np.where(x < points.width / 2, x, x - points.bar)
        on_bar = from_bar < max(-0.15, 0.3 - points.bar / 2)
        self._off_centre = np.where(on_bar, np.abs(x - points.width / 2), np.abs(across % 1 - 0.5))
        self._column, self._y = np.where(on_bar, BAR, np.floor(across).astype(int)), y
        self._on_line = on_bar | (from_bar > 0) & (across > 0) & (across < 12) & (self._off_centre < 0.4)
        self._on_line &= (y > 0) & (y < 1)
        floor = np.dstack(np.meshgrid((np.arange(39) + 0.5) / 39, (np.arange(41) + 0.5) / 41))
        self._floor = self._cell(floor)
        self._cells: dict[Die | Cube, tuple[int, int]] = {}
        self._passing: list[Die] = []  # seen in one frame only
        self._cubes = [look.cube] if look.cube else []  # all that may be the cube, the latest first
        super().__init__(look, (x > 0) & (x < points.width) & (y > 0) & (y < 1), *self._lines(look))

    @property
    def totals(self) -> tuple[int, ...]:
        counts, bar = _counts(self.look), self.look.bar.argmax(axis=1)
        return int(counts.clip(0).sum() + bar[0]), int(bar[1] - counts.clip(max=0).sum())

    @property
    def pieces(self) -> np.ndarray[Any, Any]:
        return np.append(_counts(self.look), self.look.bar.argmax(axis=1).sum())

    def look_round(self, frame: Image, t: float, stream: SteadiedFrames, lapse: bool) -> bool:
        return self._surroundings.see(frame, t, stream, len(self.look.dice), lapse)

    def shown(self, unseen: Flags) -> BackgammonLook:
        look, hidden = self.look, self.hidden(unseen)
        cover = self._cover(unseen)
        clear = min(look.points.max(axis=1).min(), look.bar.max(axis=1).min()) >= CLEAR
        return replace(
            look,
            points=np.where(hidden[:BAR, None], 1 / look.points.shape[1], look.points),
            bar=np.full_like(look.bar, 1 / look.bar.shape[1]) if hidden[BAR] else look.bar,
            hidden=hidden,
            dice=tuple(
                replace(die, chance=die.chance / 2) if die in self._passing else die
                for die in look.dice
                if not cover[self._where(die)]
            )
            + self._surroundings.dice,
            cube=self._cube(cover),
            cover=cover[self._floor],
            covered=bool(cover[self._floor].any()),
            sure=look.sure and bool(clear) and not hidden.any(),
        )

    def unclear(self) -> Flags:
        look = self.look
        if len(look.dice) not in (0, 2):
            return np.ones_like(self.middles)  # a die is missing or false, and could be anywhere
        unclear = self.cells_of(np.append(look.points.max(axis=1), look.bar.max(axis=1).min()) < CLEAR)
        for die in look.dice:
            unclear[self._round(die)] |= die.face is None or die.chance < CLEAR
        if look.cube:
            unclear[self._round(look.cube)] |= look.cube.chance < CLEAR
        return unclear

    def _merged(
        self, reading: BackgammonLook, taken: Flags, touched: Flags, recent: Flags, passing: Flags
    ) -> BackgammonLook:
        old = self.look
        self._cells.clear()
        now, then = (BARE if each.intruders is None else each.intruders for each in (reading, old))
        intruders = np.where(taken[:BAR, None], now, then)
        dice = self._dice(reading.dice, touched, recent)
        self._passing = [die for die in dice if die not in old.dice and passing[self._where(die)]]
        self._cubes = self._cubes_after(reading.cube, touched, recent)
        look = replace(
            reading,
            points=np.where(taken[:BAR, None], reading.points, old.points),
            bar=reading.bar if taken[BAR] else old.bar,
            intruders=intruders if (intruders != BARE).any() else None,
            dice=dice,
            cube=max(self._cubes, key=lambda cube: cube.chance, default=None),
        )
        self.places, self.middles = self._lines(look)
        return look

    def _dice(self, read: tuple[Die, ...], touched: Flags, recent: Flags) -> tuple[Die, ...]:
        dice = [die for die in self.look.dice if not touched[self._round(die)].any()]
        for die in read:
            twin = next((old for old in self.look.dice if self._apart(old, die) < SAME_SPOT), None)
            if twin in dice or not recent[self._round(die)].any():
                continue
            # A shadow that falls on a die has not moved it.
            same = twin and np.argmax(twin.faces) == np.argmax(die.faces)
            dice.append(replace(die, x=twin.x, y=twin.y) if twin and same else die)
        return tuple(sorted(dice, key=lambda die: die.x))

    def _cubes_after(self, read: Cube | None, touched: Flags, recent: Flags) -> list[Cube]:
        cubes = [cube for cube in self._cubes if not touched[self._round(cube)].any()]
        known = read and any(self._apart(read, cube) < SAME_SPOT for cube in cubes)
        return [read, *cubes] if read and not known and recent[self._round(read)].any() else cubes

    def _cube(self, cover: Flags) -> Cube | None:
        """There is only one, and it can have gone unseen only from under a hand."""

        def likelihood(cube: Cube) -> float:
            return min(cube.chance, TAKEN if cover[self._where(cube)] else CLEAR)

        # Of two that are both clear, the one that came last is the cube: a score card stays where it is.
        return max(self._cubes, key=likelihood, default=None)

    def _lines(self, look: BackgammonLook) -> tuple[np.ndarray[Any, Any], Flags]:
        """Each cell's place, and the cells where its checkers stand or the next one would."""
        length = (np.minimum(np.abs(_counts(look)), 6) + 0.8) * CHECKER
        # A long line runs past the middle, as far as the one opposite leaves room.
        border = np.clip(0.5, length[:12] + CHECKER, 1 - length[12:] - CHECKER)
        border = np.where(
            length[:12] + length[12:] > 1 - 2 * CHECKER, (length[:12] + 1 - length[12:]) / 2, border
        )
        column, on_bar = self._column.clip(0, 11), self._column == BAR
        lower = self._y > border[column]
        places = column + 12 * lower
        reach = np.where(lower, 1 - self._y, self._y)
        middles = (reach > 0.025) & (on_bar | (reach < length[places])) & (self._off_centre < 0.3)
        near = on_bar | (reach < length[places] + 1.5 * CHECKER)
        return np.where(self._on_line & near, np.where(on_bar, BAR, places), -1), middles

    def _cover(self, unseen: Flags) -> Flags:
        return grown(unseen | (self._scan.hand > 0), 1)

    def _cell(self, spots: Floats) -> tuple[Any, Any]:
        """The rows and columns of the cells at x and y from 0 to 1."""
        pixels = mapped(
            np.linalg.inv(self._scan.to_image), self._points.to_image(spots * (self._points.width, 1))
        )
        index = np.rint(cells(pixels)).clip(0, np.subtract(self._scan.hand.shape[::-1], 1)).astype(int)
        return index[..., 1], index[..., 0]

    def _where(self, thing: Die | Cube) -> tuple[int, int]:
        if thing not in self._cells:
            self._cells[thing] = self._cell(np.array([thing.x, thing.y]))
        return self._cells[thing]

    def _round(self, thing: Die | Cube) -> tuple[slice, slice]:
        row, column = self._where(thing)
        return np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]

    def _apart(self, first: Die | Cube, second: Die | Cube) -> float:
        return float(np.hypot(*np.subtract(self._where(first), self._where(second))))


def _counts(look: BackgammonLook) -> np.ndarray[Any, Any]:
    """The likeliest on each point, and none where it is hidden."""
    return np.asarray(look.likeliest_counts * (look.points.max(axis=1) > 0.1))


LEDGERS: dict[str, Any] = {"reversi": ReversiLedger, "backgammon": BackgammonLedger}
