"""What the players, or the tutor, ask of the referee. One that is not allowed is refused in the view."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from companion.game.options import Points
from companion.rules.player import Player

# Commands also come from the phone page, which is held to these.
Place = Annotated[int, Meta(ge=0, le=25)]
Times = Annotated[int, Meta(ge=1, le=3)]


class Button(StrEnum):
    WHITE = "white"
    BLACK = "black"
    CUBE = "cube"
    HELP = "help"  # the screen's and the tutor's: the referee ignores it

    @property
    def player(self) -> Player | None:
        return Player(self.value) if self in (Button.WHITE, Button.BLACK) else None


class Command:
    pass


@dataclass(frozen=True)
class Press(Command):
    """Do what the view says that this button does now."""

    button: Button


@dataclass(frozen=True)
class ByCompanion(Command):
    """The companion's own command as a player. Nobody else may roll, double, answer or move for it."""

    command: Command


@dataclass(frozen=True)
class Undo(Command):
    pass


@dataclass(frozen=True)
class Accept(Command):
    """Go on from the board as it is."""


@dataclass(frozen=True)
class Answer(Command):
    """To the camera's question: what it offers is right, or else it is to offer the next likeliest."""

    agreed: bool


@dataclass(frozen=True)
class SwapTurn(Command):
    """It is the other player's turn."""


@dataclass(frozen=True)
class PauseClock(Command):
    """Stop the clock, or start it again."""


@dataclass(frozen=True)
class AddTime(Command):
    """Give a player more time, or with a negative number less."""

    player: Player
    seconds: Annotated[int, Meta(ge=-3600, le=3600)]


@dataclass(frozen=True)
class SetScore(Command):
    """Before any play it is the score at which the match begins, and later a correction."""

    score: tuple[Points, Points]
    crawford: bool  # this is the Crawford game, where the score leaves that open


@dataclass(frozen=True)
class SetCube(Command):
    value: Literal[1, 2, 4, 8, 16, 32, 64]
    owner: Player | None = None


@dataclass(frozen=True)
class NewGame(Command):
    """Leave this game or match and begin another with the same options."""


@dataclass(frozen=True)
class CorrectSquare(Command):
    """The camera has this square wrong."""

    square: str
    disc: Player | None


@dataclass(frozen=True)
class CorrectPoint(Command):
    """The camera has this place wrong. `place` is as in `Layout`; light checkers are positive."""

    place: Place
    checkers: Annotated[int, Meta(ge=-15, le=15)]


@dataclass(frozen=True)
class CorrectDie(Command):
    """A real die (0 or 1) shows this face or, with none given, one more than was read."""

    die: Annotated[int, Meta(ge=0, le=1)]
    face: Annotated[int, Meta(ge=1, le=6)] | None = None


@dataclass(frozen=True)
class Resign(Command):
    """`times` is 1 for a single game, 2 for a gammon and 3 for a backgammon."""

    player: Player
    times: Times = 1


@dataclass(frozen=True)
class EnterResult(Command):
    """The game was played out. `times` is as in `Resign`; only Reversi can have no winner."""

    winner: Player | None
    times: Times = 1


@dataclass(frozen=True)
class MakeMove(Command):
    """A whole move on the screen's board: a square, or a play in standard notation."""

    move: str


@dataclass(frozen=True)
class Touch(Command):
    """A place on the screen's backgammon board: the first lifts a checker and the second sets it down."""

    place: Place


@dataclass(frozen=True)
class Expect(Command):
    """The companion's move, written as in `MakeMove`, for a player to make on the real board."""

    move: str


@dataclass(frozen=True)
class OfferTakeback(Command):
    """Let whoever moved last take the move back with their own button."""
