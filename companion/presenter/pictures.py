"""Pictures of a board, and the dice and cube beside it.

A *place* is a Reversi cell, counted row by row as it is drawn, or a backgammon place as in `Layout`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, NamedTuple

from companion.referee.layout import BAR_PLACE, Layout
from companion.referee.view import Arrow
from companion.rules.player import Player

Cell = tuple[int, int]  # row and column, as drawn
DISCS = {"B": Player.BLACK, "W": Player.WHITE}


class Mark(StrEnum):
    """Each has a shape of its own, so that colour never speaks alone."""

    LAST = auto()  # a dot on the last disc played
    LEGAL = auto()  # a dot where one may play, or on a checker that may move
    PLACE = auto()  # a see-through piece where one is wanted
    FLIP = auto()
    REMOVE = auto()
    NOTICE = auto()  # a ring round what the text speaks of
    WRONG = auto()


@dataclass(frozen=True)
class ReversiPicture:
    game: ClassVar[str] = "reversi"
    rows: tuple[str, ...]
    across: tuple[str, ...] = ()  # the columns' labels
    down: tuple[str, ...] = ()
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    wanted: Mapping[Cell, Player] = field(default_factory=dict)  # the colour of each `Mark.PLACE`
    lines: tuple[tuple[Cell, Cell], ...] = ()
    urgent: bool = False


@dataclass(frozen=True)
class BackgammonPicture:
    game: ClassVar[str] = "backgammon"
    points: tuple[int, ...]  # white positive
    bar: tuple[int, int] = (0, 0)  # white's, then black's
    off: tuple[int, int] = (0, 0)
    layout: Layout = Layout()
    player: Player = Player.WHITE  # whose numbers the points bear, and whose checkers the marks are for
    cube: int | None = None
    cube_owner: Player | None = None
    arrows: tuple[Arrow, ...] = ()  # moves to make
    trails: tuple[Arrow, ...] = ()  # moves just made
    marks: Mapping[int, Mark] = field(default_factory=dict)
    changes: Mapping[int, tuple[int, int]] = field(default_factory=dict)  # checkers to remove, and to add
    route: bool = False  # show the player's way round the board
    numbered: Player | None = None  # whose numbers the points bear, if not `player`'s

    def count(self, player: Player, place: int) -> int:
        white = player is Player.WHITE
        if place >= BAR_PLACE:
            return (self.bar if place == BAR_PLACE else self.off)[not white]
        return max(0, self.points[place] if white else -self.points[place])


Picture = ReversiPicture | BackgammonPicture


class ShownDie(NamedTuple):
    face: int | None  # None is unclear
    spent: bool = False  # played, or not playable
    dark: bool = False  # Black's die of the opening roll


@dataclass(frozen=True)
class ShownCube:
    value: int
    side: Player | None  # its owner, or whoever must take or drop it
    offered: bool = False


def spending(faces: tuple[int | None, ...], left: tuple[int, ...]) -> tuple[ShownDie, ...]:
    """A roll that is being played. Doubles are four dice, and of equal dice the first are the spent ones."""
    faces *= 2 if len(faces) == 2 and faces[0] == faces[1] else 1
    return tuple(
        ShownDie(face, faces[nth:].count(face) > left.count(face or 0)) for nth, face in enumerate(faces)
    )
