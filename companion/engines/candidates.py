"""Moves, as an engine scores them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate


@dataclass(frozen=True)
class Candidate:
    move: str
    score: float  # discs of final margin, or points of equity
    lead: float  # after the move: 1 is a sure win for its maker, and -1 a sure loss
    rough: bool = False  # judged less deeply than the close moves, and so not to be compared with them
    gammons: tuple[float, float] | None = None  # the chances to win one and to lose one
    proven: bool = False  # it is certain who wins after it, if not by how much


def ranked(choices: Iterable[Candidate]) -> list[Candidate]:
    """The moves that were looked deeper at come first, and no other's score is left above theirs."""
    order = sorted(choices, key=lambda choice: (choice.rough, -choice.score))
    scores = accumulate((choice.score for choice in order), min)
    return [replace(choice, score=score) for choice, score in zip(order, scores, strict=True)]
