"""A game clock, with an optional delay at the start of each turn."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from companion.referee.view import Clocks
from companion.rules.player import Player


@dataclass(frozen=True)
class Clock:
    white: float
    black: float
    delay: float = 0.0  # what is left of this turn's
    running: Player | None = None
    paused: bool = False

    def left(self, player: Player) -> float:
        return self.white if player is Player.WHITE else self.black

    def later(self, seconds: float) -> Self:
        if self.paused or self.running is None:
            return self
        spent = max(seconds - self.delay, 0.0)
        return replace(
            self,
            white=max(self.white - spent * (self.running is Player.WHITE), 0.0),
            black=max(self.black - spent * (self.running is Player.BLACK), 0.0),
            delay=max(self.delay - seconds, 0.0),
        )

    def added(self, player: Player, seconds: float) -> Self:
        """A correction leaves at least a second, so that it never loses the game."""
        left = max(self.left(player) + seconds, 1.0)
        return replace(self, white=left) if player is Player.WHITE else replace(self, black=left)

    @property
    def ticking(self) -> bool:
        return self.running is not None and not self.paused

    @property
    def flagged(self) -> Player | None:
        """The player whose time has run out."""
        return self.running if self.running and not self.paused and self.left(self.running) <= 0 else None

    @property
    def stamp(self) -> tuple[float, float, float]:
        return self.white, self.black, self.delay

    @property
    def shown(self) -> Clocks:
        return Clocks(ceil(self.white), ceil(self.black), ceil(self.delay), self.running, self.paused)
