"""Something that a beginner can see in a move, and that a lesson teaches."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.analysis.decision import Decision
from companion.text import Text


@dataclass(frozen=True)
class Skill:
    lesson: str
    measure: Callable[[Any, str], int]  # of a decision's move: more is better
    praise: Text
    task: Text

    def moves(self, decision: Decision) -> tuple[str, ...]:
        """Those that show it best. None, where every move would."""
        measures = {move: self.measure(decision, move) for move in decision.moves}
        least, most = min(measures.values()), max(measures.values())
        return tuple(move for move, measure in measures.items() if measure == most > least)
