"""What the coach and the reviewer need to know of a game. Each game's `subject` module provides it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from companion.referee.text import Text
from companion.rules.player import Player
from companion.tutor.decision import Decision
from companion.tutor.engines import Engines
from companion.tutor.views import Marks


class Roll(Protocol):
    @property
    def player(self) -> Player: ...

    def luck(self, engines: Engines, opening: bool) -> float: ...


@dataclass(frozen=True)
class Moment:
    """One thing that happened in a record. With no `decision`, there is nothing to grade."""

    game: int  # from 1
    number: int  # of the move in its game
    decision: Decision | None = None
    move: str = ""
    stood: bool = False
    plotted: bool = True  # not doubling is a choice, but not a move
    result: float | None = None  # the game ended here: 1 if White won, -1 if Black did
    roll: Roll | None = None  # whose luck is to be weighed


class Subject(Protocol):
    PURE_SKILL: bool  # with no dice, one move can be blamed for a loss

    def decision(self, view: Any) -> Decision | None:
        """The choice before the player who is waited for, if there is one."""

    def guide(self, view: Any) -> tuple[Marks, Text | None]:
        """The legal moves, and a line on what to do now."""

    def rest_of(self, view: Any, shown: Marks) -> Marks:
        """A hint's marks, less the part of its move that is made. None of them, once another is begun."""

    def move_made(self, view: Any, decision: Decision) -> str | None:
        """The view's last move, if that is how the decision was lawfully made."""

    def moments(self, record: Any) -> Iterator[Moment]: ...

    def opening(self, record: Any) -> str | Text: ...

    def decision_of(self, id: str) -> Decision:
        """The reverse of `Decision.id`."""


def for_white(player: Player | None, lead: float = 1.0) -> float:
    return 0.0 if player is None else lead if player is Player.WHITE else -lead
