"""What the coach needs to know of a game. Each game's `guide` module provides it."""

from typing import Any, Protocol

from companion.analysis.decision import Decision
from companion.analysis.diagram import Marks
from companion.teaching.backgammon import guide as backgammon
from companion.teaching.reversi import guide as reversi
from companion.text import Text


class Guide(Protocol):
    def decision(self, view: Any) -> Decision | None:
        """The choice before the player who is waited for, if there is one."""

    def guide(self, view: Any) -> tuple[Marks, Text | None]:
        """The legal moves, and a line on what to do now."""

    def rest_of(self, view: Any, shown: Marks) -> Marks:
        """A hint's marks, less the part of its move that is made. None of them, once another is begun."""

    def still_open(self, view: Any, decision: Decision) -> tuple[str, ...]:
        """The moves that can be finished from the board as it lies."""

    def move_made(self, view: Any, decision: Decision) -> str | None:
        """The view's last move, if that is how the decision was lawfully made."""


GUIDES: dict[str, Guide] = {"reversi": reversi, "backgammon": backgammon}
