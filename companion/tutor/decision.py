"""What hints, the opponent, lessons and reviews need of a choice in either game."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Protocol

from companion.language import N_
from companion.referee.text import Text
from companion.rules.player import Player
from companion.tutor.views import Diagram

if TYPE_CHECKING:
    from companion.tutor.engines import Engines

BUILT_IN = N_("Built-in engine")


class Strength(IntEnum):
    GLANCE = 1  # the built-in engine, hardly looking ahead
    BUILT_IN = 2
    BEST = 3  # the outside engine, where there is one


@dataclass(frozen=True)
class Choice:
    move: str
    score: float  # discs of final margin, or points of equity
    lead: float  # after the move: 1 is a sure win for its maker, and -1 a sure loss


@dataclass(frozen=True)
class Advice:
    engine: str
    choices: tuple[Choice, ...]  # every legal move, best first
    outlook: Text | None = None  # the engine's own estimate, where no fact of the position is reason enough

    @property
    def best(self) -> Choice:
        return self.choices[0]

    def of(self, move: str) -> Choice:
        return next(choice for choice in self.choices if choice.move == move)

    def loss(self, move: str) -> float:
        return self.best.score - self.of(move).score


@dataclass(frozen=True)
class Reason:
    """A fact about a move, counted from the position and never taken on an engine's word."""

    kind: str
    text: Text
    idea: Text | None = None  # the same, without giving the move away
    places: tuple[int, ...] = ()


class Decision(Protocol):
    """One player's choice between moves, which are named by strings."""

    def __hash__(self) -> int: ...

    @property
    def player(self) -> Player: ...

    @property
    def blunder(self) -> float:
        """The loss of score that counts as a blunder."""

    @property
    def moves(self) -> tuple[str, ...]: ...

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice: ...

    def merit(self, move: str) -> Reason:
        """What speaks for a move."""

    def flaw(self, move: str, better: str) -> Reason | None:
        """What is plainly worse about a move than about a better one, if anything."""

    def diagram(self, move: str) -> Diagram: ...

    def label(self, move: str) -> str | Text: ...

    def cost(self, loss: float) -> Text: ...


def reason(
    kind: str, text: str, idea: str | None = None, places: tuple[int, ...] = (), **values: int | str
) -> Reason:
    return Reason(kind, Text.of(text, **values), Text.of(idea, **values) if idea else None, places)


def joined(*sentences: Text | None) -> Text:
    parts = {f"part{number}": sentence for number, sentence in enumerate(sentences) if sentence}
    return Text.of(" ".join(f"{{{name}}}" for name in parts), **parts)
