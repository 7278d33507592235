"""What the camera saw, as likelihoods. Importing this does not load OpenCV."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Corners = tuple[tuple[float, float], ...]  # pixels: top left, top right, bottom right, bottom left
Colour = tuple[int, int, int]  # red, green, blue

EMPTY, BLACK, WHITE = range(3)
MOST_CHECKERS = 15
CLEAR = 0.9  # a reading at least this likely is clear; anything less is unclear
TOSS_UP = 2.0  # odds within which a prior may choose between two readings, and still be sure


class Sight(StrEnum):
    """Whether the camera can see the board just now."""

    CLEAR = "clear"
    MOVING = "moving"
    HAND = "hand"
    BLURRED = "blurred"
    DARK = "dark"
    NO_BOARD = "no_board"


@dataclass(frozen=True)
class Palette:
    """The set's own colours, for drawing it."""

    board: Colour
    light: Colour
    dark: Colour
    points: tuple[Colour, Colour] | None = None  # the top left point, then its neighbour


@dataclass(frozen=True, eq=False, kw_only=True)
class Look:
    """One settled look at a board.

    The first corner stays the same corner of the real board from look to look, unless `refound`:
    then the board was searched for afresh, and may be turned against the previous look.
    """

    game: ClassVar[str]
    hidden: Flags  # under a hand or out of the picture: the likelihoods there say nothing
    corners: Corners = ()
    sure: bool = True  # the whole reading can be trusted
    refound: bool = False
    jumped: bool = False  # pieces have moved with no hand near them, as where a film is cut
    palette: Palette | None = None

    def weakened(self) -> Self:
        """The same as weaker evidence, such as a blurred picture gives."""
        return replace(self, sure=False)


def _flatter(likelihoods: Floats) -> Floats:
    flatter = np.sqrt(likelihoods + 1e-3 / likelihoods.shape[-1] ** 2)
    return np.asarray(flatter / flatter.sum(axis=-1, keepdims=True))


@dataclass(frozen=True, eq=False, kw_only=True)
class ReversiLook(Look):
    """Arrays are [row, column] as seen, top row first."""

    game = "reversi"
    squares: Floats  # [row, column, EMPTY | BLACK | WHITE], summing to 1
    astray: Flags  # a disc lies across this square's lines

    def weakened(self) -> Self:
        return replace(self, sure=False, squares=_flatter(self.squares))

    @property
    def rows(self) -> list[str]:
        marks = np.array(list(".BW"))[self.squares.argmax(axis=2)]
        marks[self.hidden | (self.squares.max(axis=2) < CLEAR)] = "?"
        return ["".join(row) for row in marks]


@dataclass(frozen=True)
class Die:
    """x and y run from 0 to 1 between the corners, and past that beside the field. The bar is at x = 0.5."""

    x: float
    y: float
    faces: tuple[float, ...]  # the likelihood of 1 to 6, summing to 1
    colour: Colour = (255, 255, 255)
    chance: float = 1.0  # that it is a die at all
    cocked: float = 0.0  # the chance that it is tilted, or lies on a checker

    @property
    def on_field(self) -> bool:
        """Between the corners, the bar included."""
        return 0 < self.x < 1 and -0.01 < self.y < 1.01

    @property
    def face(self) -> int | None:
        """The top face, or None where it is unclear."""
        best = max(self.faces)
        return self.faces.index(best) + 1 if best >= CLEAR else None


@dataclass(frozen=True)
class Cube:
    """The doubling cube. x and y are as a die's."""

    x: float
    y: float
    value: int | None = None  # the number on top, 64 for a logo, or None where it is unclear
    chance: float = 1.0  # that it is the cube at all
    faces: tuple[float, ...] = (1 / 6,) * 6  # the likelihood of 2, 4, 8, 16, 32 and 64, summing to 1


@dataclass(frozen=True, eq=False, kw_only=True)
class BackgammonLook(Look):
    """With the bar upright, places 0-11 are the top points and 12-23 the bottom ones, left to right.

    `hidden` has a 25th place, for the bar. Checkers piled on a full point can conceal each other, so
    from five up some likelihood is left on higher counts.
    """

    game = "backgammon"
    points: Floats  # [place, count + MOST_CHECKERS], light counts positive and dark negative
    bar: Floats  # [light | dark, count]
    dice: tuple[Die, ...] = ()
    cube: Cube | None = None
    covered: bool = False  # a hand or cup is over some of the field, so a die may be out of sight
    cover: Flags | None = None  # where, on a grid over the field, if that is known
    intruders: Floats | None = None  # as `points`, for checkers that share a point with the other colour
    bar_width: float = 1.0  # in points

    @property
    def mixed(self) -> bool:
        """Some point may hold both colours."""
        return self.intruders is not None and bool(self.intruders[:, MOST_CHECKERS].min() < CLEAR)

    def on_floor(self, die: Die) -> bool:
        """On the field and off the bar: the only place where a die counts at a club."""
        return die.on_field and abs(die.x - 0.5) * (12 + self.bar_width) > self.bar_width / 2 - 0.1

    def covers(self, x: float, y: float) -> bool:
        """Whether a die that lay there, or was pushed a little, could be out of sight."""
        if self.cover is None:
            return self.covered
        rows, columns = np.nonzero(self.cover)
        height, width = self.cover.shape
        near = np.hypot((columns + 0.5) / width - x, (rows + 0.5) / height - y) < 0.12
        return bool(near.sum() > 3)  # fewer cells are the fringe of something beside the board

    def weakened(self) -> Self:
        dice = tuple(replace(die, faces=tuple(_flatter(np.array(die.faces)).tolist())) for die in self.dice)
        return replace(self, sure=False, points=_flatter(self.points), bar=_flatter(self.bar), dice=dice)

    @property
    def likeliest_counts(self) -> NDArray[np.intp]:
        """Signed checkers on each point, however unclear."""
        return np.asarray(self.points.argmax(axis=1) - MOST_CHECKERS)

    @property
    def counts(self) -> list[int | None]:
        """Signed checkers on each point, or None where hidden or unclear."""
        return [
            None if hidden or point.max() < CLEAR else int(point.argmax()) - MOST_CHECKERS
            for point, hidden in zip(self.points, self.hidden[:24], strict=True)
        ]

    @property
    def on_bar(self) -> list[int | None]:
        """Light and dark checkers on the bar, or None where hidden or unclear."""
        return [None if self.hidden[24] or side.max() < CLEAR else int(side.argmax()) for side in self.bar]


@dataclass(frozen=True, eq=False)
class Confirmed:
    """What the referee knows that a look showed, however it was read. Vision learns the set from it."""

    look: Look
    pieces: tuple[int, ...]  # each square's state; or each point's signed count, then the bar's two

    @classmethod
    def as_read(cls, look: Look) -> "Confirmed":
        """For a look that was read rightly."""
        if isinstance(look, ReversiLook):
            return cls(look, tuple(look.squares.argmax(axis=2).ravel().tolist()))
        assert isinstance(look, BackgammonLook)
        return cls(look, (*look.likeliest_counts.tolist(), *look.bar.argmax(axis=1).tolist()))
