"""What hints, the opponent, lessons and reviews need of a choice in either game."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Protocol

from companion.analysis.diagram import Diagram
from companion.analysis.review import BUILT_IN as BUILT_IN
from companion.engines.backgammon.cube import CubeEquities
from companion.engines.candidates import Candidate
from companion.rules.player import Player
from companion.text import Text, phrase

if TYPE_CHECKING:
    from companion.engines.outside import Engines


class Strength(IntEnum):
    GLANCE = 1  # the built-in engine, hardly looking ahead
    BUILT_IN = 2
    BEST = 3  # the outside engine, where there is one
    THOROUGH = 4  # every move is judged as a review judges it. Only these scores are ever shown


@dataclass(frozen=True)
class Advice:
    engine: str
    choices: tuple[Candidate, ...]  # every legal move, best first
    exact: bool = False  # the scores are those of perfect play
    crude: bool = False  # estimates by rules of thumb, with nothing learnt behind them
    cube: CubeEquities | None = None  # of a double or a take, from the doubler's side

    @property
    def best(self) -> Candidate:
        return self.choices[0]

    @property
    def margin(self) -> float:
        """By how much the best move is better than the next."""
        return self.best.score - self.choices[1].score if len(self.choices) > 1 else math.inf

    def of(self, move: str) -> Candidate:
        return next(choice for choice in self.choices if choice.move == move)

    def loss(self, move: str) -> float:
        return self.best.score - self.of(move).score


@dataclass(frozen=True)
class Fact:
    """A fact about a move, counted from the position and never taken on an engine's word."""

    kind: str
    text: Text
    idea: Text | None = None  # the same, without giving the move away
    places: tuple[int, ...] = ()


Refutation = tuple[Text, Diagram | None]  # what is wrong with a move, and any reply that shows it


class Decision(Protocol):
    """One player's choice between moves, which are named by strings."""

    def __hash__(self) -> int: ...

    @property
    def player(self) -> Player: ...

    @property
    def blunder(self) -> float:
        """The loss of score that counts as a blunder."""

    @property
    def of_cube(self) -> bool: ...

    def least_error(self, advice: Advice) -> float:
        """The loss of score that counts as an error."""

    def is_real(self, advice: Advice, move: str) -> bool:
        """Whether there was anything to decide, so that the move counts in a player's rating."""

    def wins(self, choice: Candidate) -> float | None:
        """The chance to win, where the engine knows it."""

    @property
    def moves(self) -> tuple[str, ...]: ...

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice: ...

    def graded(self, engines: Engines, move: str) -> Advice:
        """Thorough advice, but that poor moves other than this one may be left `rough`, to save time."""

    @property
    def id(self) -> str:
        """The position as `companion hint` takes it."""

    def merit(self, move: str) -> Fact:
        """What speaks for a move."""

    def why(self, advice: Advice) -> Text:
        """What speaks for the best move, now that the engine has been heard."""

    def flaw(self, move: str, better: str) -> Fact | None:
        """What is plainly worse about a move than about a better one, if anything."""

    def diagram(self, move: str) -> Diagram: ...

    def refutation(self, engines: Engines, move: str, better: str) -> Refutation:
        """The reply is on the board as a lesson shows it."""

    @property
    def stakes(self) -> Text | None:
        """What a solver must know besides the board."""

    def lesson_board(self) -> dict[str, Any]:
        """The position, in the keys of a lesson's step."""

    def move_to(self, diagram: Diagram) -> str | None:
        """The legal move that was made on a lesson's board, if any."""

    def label(self, move: str) -> str | Text: ...

    def cost(self, advice: Advice, move: str) -> Text: ...

    def figures(self, advice: Advice, move: str) -> Text:
        """How the engine's numbers for the best move differ from those for this one."""


def reason(
    kind: str, text: str, idea: str | None = None, places: tuple[int, ...] = (), **values: int | str
) -> Fact:
    return Fact(kind, phrase(text, **values), phrase(idea, **values) if idea else None, places)


def joined(*sentences: Text | None) -> Text:
    parts = {f"part{number}": sentence for number, sentence in enumerate(sentences) if sentence}
    return Text(" ".join(f"{{{name}}}" for name in parts), dict(parts))


def why_better(decision: Decision, advice: Advice, move: str) -> Text:
    """What tells the best move from this one: a fact of the position if there is one, and the figures."""
    flaw = decision.flaw(move, advice.best.move)
    instead = phrase("Better: {move}.", move=decision.label(advice.best.move))
    return joined(flaw.text if flaw else None, instead, decision.figures(advice, move))
