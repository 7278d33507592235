"""A review's errors, on their boards."""

from dataclasses import replace
from functools import lru_cache

from companion.analysis.diagram import Diagram
from companion.analysis.games import SUBJECTS
from companion.analysis.review import Mistake


@lru_cache(8)
def diagram_of(game: str, mistake: Mistake, move: str) -> Diagram:
    """The position before the error, with the move played or one of its alternatives."""
    diagram = SUBJECTS[game].decision_of(mistake.position).diagram(move)
    return replace(diagram, marks=replace(diagram.marks, notice=mistake.notice * (move == mistake.move)))
