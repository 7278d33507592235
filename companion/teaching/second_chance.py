"""Offers to take a move back: only where there is something plain to learn, and seldom."""

from dataclasses import dataclass, field

from companion.analysis.decision import Decision
from companion.analysis.diagram import Marks
from companion.language import N_
from companion.teaching.thinker import Thinker
from companion.teaching.views import Teaching, Topic
from companion.text import Text, phrase

DECIDED = 0.95  # a lead so big, both with the best move and with the one played, that neither matters
REST = 10  # moves, of both players, between two offers to one of them
MOST_OFFERS = 4  # to one player in one game
MOST_OF_A_KIND = 2

# For each kind of flaw: how much it must lose, in blunders, and the offer. A corner need only be worse than
# the best move, since what it costs lies too far ahead for a quick search to price.
OFFERS = {
    "gives_corner": (0, N_("After that move, the other player can take the marked corner. Take it back?")),
    "beside_corner": (0, N_("Your new disc lies next to an empty corner, which is risky. Take it back?")),
    "misses_corner": (0, N_("You could have taken a corner. Take your move back?")),
    "stuck_corner": (0, N_("You can never get rid of a disc in a corner. Take your move back?")),
    "misses_hit": (1, N_("You could have hit the marked checker. Take your move back?")),
    "leaves_blot": (1, N_("You left a checker alone, and {rolls} rolls of 36 can hit you. Take it back?")),
    "breaks_point": (1, N_("That move gives up the marked point. Take it back?")),
    "misses_point": (1, N_("You could have put two checkers on the marked point. Take your move back?")),
    "fewer_off": (1, N_("You could have borne off more checkers. Take your move back?")),
}


def second_chance(thinker: Thinker, decision: Decision, move: str) -> tuple[str, Teaching] | None:
    """The kind of the move's flaw and the offer, if it is worth one."""
    advice = thinker.judged(decision, move)
    best = advice.best.move
    flaw, shared = decision.flaw(move, best), decision.flaw(best, move)
    if not flaw or flaw.kind not in OFFERS or (shared and shared.kind == flaw.kind):
        return None
    blunders, template = OFFERS[flaw.kind]
    settled = advice.of(move).lead > DECIDED or advice.best.lead < -DECIDED
    if advice.loss(move) <= blunders * decision.blunder or settled:
        return None
    marks = Marks(notice=flaw.places, made=decision.diagram(move).marks.steps, player=decision.player)
    text = phrase(template, **flaw.text.values)
    return flaw.kind, Teaching(marks, Topic.OFFER, text, Text(advice.engine))


@dataclass
class Ration:
    """The offers that one player has had in this game."""

    kinds: list[str] = field(default_factory=list)
    latest: int = -REST  # the number of the move

    def is_due(self, moves: int) -> bool:
        return len(self.kinds) < MOST_OFFERS and moves >= self.latest + REST

    def spend(self, kind: str, moves: int) -> bool:
        """False if they have heard enough of this kind."""
        if self.kinds.count(kind) >= MOST_OF_A_KIND:
            return False
        self.kinds, self.latest = [*self.kinds, kind], moves
        return True
