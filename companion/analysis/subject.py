"""What a review needs to know of a game. Each game's `subject` module provides it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from companion.analysis.decision import Decision
from companion.engines.outside import Engines
from companion.game.record import Record
from companion.rules.player import Player
from companion.text import Text


class RolledDice(Protocol):
    @property
    def player(self) -> Player: ...

    def luck(self, engines: Engines, opening: bool) -> float: ...


@dataclass(frozen=True)
class ReviewItem:
    """One thing that happened in a record. With no `decision`, there is nothing to grade."""

    game: int  # from 1
    number: int  # of the move in its game
    decision: Decision | None = None
    move: str = ""
    stood: bool = False
    plotted: bool = True  # not doubling is a choice, but not a move
    result: float | None = None  # the game ended here: 1 if White won, -1 if Black did
    roll: RolledDice | None = None  # whose luck is to be weighed
    opening: bool = False  # that roll also decided who begins


class Subject(Protocol):
    PURE_SKILL: bool  # with no dice, one move can be blamed for a loss

    def items(self, record: Record[Any]) -> Iterator[ReviewItem]: ...

    def opening(self, record: Record[Any]) -> str | Text: ...

    def decision_of(self, id: str) -> Decision:
        """The reverse of `Decision.id`."""


def for_white(player: Player | None, lead: float = 1.0) -> float:
    return 0.0 if player is None else lead if player is Player.WHITE else -lead
