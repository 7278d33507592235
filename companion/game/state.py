"""What the states of both games have in common."""

from collections.abc import Hashable
from enum import StrEnum
from typing import Protocol, Self, TypeVar

from companion.game.events import Event, GameOver
from companion.rules.player import Player


class Phase(StrEnum):
    SETUP = "setup"  # waiting for the pieces to be set out
    OPENING = "opening"  # waiting for the opening roll
    ROLL = "roll"  # `turn` may double, or roll
    MOVE = "move"
    DOUBLED = "doubled"  # `turn` takes or drops
    RESIGNING = "resigning"  # `turn` accepts or refuses
    OVER = "over"


class State(Protocol):
    @property
    def phase(self) -> Phase: ...

    @property
    def position(self) -> Hashable: ...

    @property
    def playing(self) -> bool: ...

    @property
    def turn(self) -> Player | None:
        """Who is waited for."""

    @property
    def on_clock(self) -> Player | None: ...

    @property
    def decided(self) -> bool:
        """The game's end follows from the last action, with nothing more to enter."""

    @property
    def result(self) -> GameOver | None: ...

    def after(self, event: Event) -> Self: ...


S = TypeVar("S", bound=State)
