"""A puzzle, and what is said of a wrong answer."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.analysis.decision import Decision, joined
from companion.analysis.diagram import Diagram
from companion.analysis.games import SUBJECTS
from companion.text import Text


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

    def refutation(self, move: str) -> tuple[Text, Diagram | None]:
        """What is wrong with a legal move and, where there is one, the reply that shows it."""
        flaw, reply = self.decision.flaw(move, self.answers[0]), self.decision.reply(move, self.answers[0])
        words, diagram = reply or (self.why, None)
        return joined(flaw.text if flaw else None, words), diagram


@dataclass(frozen=True)
class PuzzleKind:
    """What a lesson's puzzles ask, where to look for them, and whether a move does what is asked."""

    task: str
    decisions: Callable[[random.Random], Iterator[Decision]]  # without end
    fits: Callable[[Any, str], object] = lambda decision, move: True
