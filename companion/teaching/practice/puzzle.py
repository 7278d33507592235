"""A puzzle, and what is said of a wrong answer."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.analysis.decision import Decision, Refutation, joined
from companion.analysis.games import SUBJECTS
from companion.engines.outside import Engines
from companion.rules.player import Player
from companion.text import Text, phrase


@dataclass(frozen=True)
class Puzzle:
    game: str
    position: str  # `Decision.id`
    task: Text
    answers: tuple[str, ...]  # the best move, and then any that is as good as makes no difference
    why: Text  # the best move is best

    @cached_property
    def decision(self) -> Decision:
        return SUBJECTS[self.game].decision_of(self.position)

    def question(self, side: Player) -> Text:
        """`side` is the solver's, on the board as it is shown."""
        you = phrase("You play White.") if side is Player.WHITE else phrase("You play Black.")
        return joined(you, self.task, self.decision.stakes)

    def refutation(self, engines: Engines, move: str) -> Refutation:
        """What is wrong with a legal move and, where there is one, the reply that shows it."""
        return self.decision.refutation(engines, move, self.answers[0])


@dataclass(frozen=True)
class PuzzleKind:
    """What a lesson's puzzles ask, where to look for them, and whether a move does what is asked."""

    task: str
    decisions: Callable[[random.Random], Iterator[Decision]]  # without end
    fits: Callable[[Any, str], object] = lambda decision, move: True
