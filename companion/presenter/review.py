"""What a review opens with, and its errors: in a list, and on their boards."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from companion.analysis.diagram import Diagram
from companion.analysis.games import SUBJECTS
from companion.analysis.review import Mistake, Review
from companion.game.record import Record
from companion.language import _
from companion.rules.player import Player

USUALLY_DEALT = 14  # at most; the command line takes more


class Outline(NamedTuple):
    """What a review opens with."""

    result: str
    heading: str = ""
    turning_point: Mistake | None = None


def outline(review: Review, record: Record[Any]) -> Outline:
    """With dice no one move can be blamed, so the loser's costliest error takes its place."""
    winner, score = record.winner, record.score
    if not record.finished:
        return Outline(_("Not finished"))
    if not winner:
        return Outline(_("It is a draw."))
    result = _("{name} won").format(name=review.name(winner))
    result += " {}–{}".format(*score[:: 1 if winner is Player.WHITE else -1]) if score else ""
    if lost := next((each for each in review.errors if each.lost_game), None):
        sure = _("The move that lost the game") if lost.exact else _("The move that probably lost the game")
        return Outline(result, sure, lost)
    worst = listed_errors(review, winner.opponent, by_cost=True)
    return Outline(result, _("The loser's costliest error"), worst[0]) if worst else Outline(result)


def dealt_choices(review: Review) -> list[int]:
    """How many opening moves may have been dealt. Only Reversi has such openings."""
    return sorted({*range(USUALLY_DEALT + 1), review.dealt}) if review.game == "reversi" else []


def listed_errors(review: Review, player: Player | None, by_cost: bool) -> list[Mistake]:
    errors = [each for each in review.errors if player in (None, each.player)]
    return sorted(errors, key=lambda each: -each.loss) if by_cost else errors


@lru_cache(8)
def diagram_of(game: str, mistake: Mistake, move: str) -> Diagram:
    """The position before the error, with the move played or one of its alternatives."""
    diagram = SUBJECTS[game].decision_of(mistake.position).diagram(move)
    return replace(diagram, marks=replace(diagram.marks, notice=mistake.notice * (move == mistake.move)))
