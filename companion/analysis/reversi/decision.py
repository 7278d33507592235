"""Where to put the next disc."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from companion.analysis.decision import BUILT_IN, Advice, Fact, Refutation, Strength, joined
from companion.analysis.diagram import Diagram, Marks
from companion.analysis.reversi import reasons
from companion.engines.candidates import Candidate, ranked
from companion.engines.outside import Engines
from companion.engines.reversi import patterns
from companion.engines.reversi.rhino import PERFECT_FROM, WINS_FROM, Rhino
from companion.engines.reversi.search import Search
from companion.language import N_
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, squares_in
from companion.text import Text, phrase

EFFORT = 5000  # positions, for the search that knows every variant
PATTERN_EFFORT = {Strength.BEST: 1000, Strength.THOROUGH: 12_000}
SOLVED_FROM = {Strength.BEST: 12, Strength.THOROUGH: PERFECT_FROM}  # empty squares
REVERSE = " --reverse"
CLEAR_LEAD = 12  # discs; an estimate beyond this is seldom wrong about who wins

Scores = dict[Square, float]


@dataclass(frozen=True)
class DiscMove:
    position: Position
    blunder = 12.0
    of_cube = False

    def least_error(self, advice: Advice) -> float:
        return 2 if advice.exact else 4

    def is_real(self, advice: Advice, move: str) -> bool:
        return len(advice.choices) > 1

    def wins(self, choice: Candidate) -> None:
        return None

    @property
    def player(self) -> Player:
        return self.position.turn

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.position.names(self.position.legal_moves))

    @property
    def id(self) -> str:
        squares = "".join(self.position.rows).translate(str.maketrans("BW.", "XO-"))
        return (
            f"{squares} {'X' if self.player is Player.BLACK else 'O'}"
            + REVERSE * self.position.variant.reverse
        )

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        return self._judged(engines, strength, self.position.legal_moves)

    def graded(self, engines: Engines, move: str) -> Advice:
        return self.advice(engines, Strength.THOROUGH)

    def _judged(self, engines: Engines, strength: Strength, squares: Collection[Square]) -> Advice:
        """A move's thorough score is the same whichever others are asked about with it."""
        position = self.position
        if strength < Strength.BEST or not Rhino.knows(position):
            search = Search(position)
            scores = search.scores(EFFORT, deepest=2 if strength is Strength.GLANCE else 99)
            return replace(self._advice(BUILT_IN, scores, strength, search.exact), crude=not search.exact)
        if position.empties <= SOLVED_FROM[strength] and (margins := self._played_out(engines, squares)):
            return self._advice(Rhino.name, margins, strength, exact=True)
        scores, exact = patterns.estimates(position, PATTERN_EFFORT[strength])
        if strength is Strength.THOROUGH and PERFECT_FROM < position.empties <= WINS_FROM and not exact:
            return self._proven(engines, scores, squares) or self._advice(BUILT_IN, scores, strength)
        if position.empties <= PERFECT_FROM and not exact:
            best = engines.rhino.ask(lambda rhino: rhino.best(position))
            if best is not None:
                return self._advice(Rhino.name, _headed(scores, best), strength)
        return self._advice(BUILT_IN, scores, strength, exact)

    def _proven(self, engines: Engines, estimates: Scores, squares: Collection[Square]) -> Advice | None:
        """Who wins can be proved before the scores are exact. That is slow, so clear cases go without."""
        if max(estimates.values()) <= -CLEAR_LEAD or min(estimates.values()) >= CLEAR_LEAD:
            return None
        exact = self.position.empties == PERFECT_FROM + 1  # after the move, the rest is played perfectly
        hopeful = [square for square in squares if exact or estimates[square] > -CLEAR_LEAD]
        if not (margins := self._played_out(engines, hopeful)):
            return None
        agreeing = {square: _agreeing(estimates[square], margin) for square, margin in margins.items()}
        scores = margins if exact else estimates | agreeing
        return self._advice(Rhino.name, scores, Strength.THOROUGH, exact, proven=margins)

    def _played_out(self, engines: Engines, squares: Collection[Square]) -> Scores | None:
        def margins(rhino: Rhino) -> Scores:
            return {square: rhino.margin(self.position.after(square), self.player) for square in squares}

        return engines.rhino.ask(margins)

    def _advice(
        self,
        engine: str,
        scores: Scores,
        strength: Strength,
        exact: bool = False,
        proven: Collection[Square] = (),
    ) -> Advice:
        """Scores that are shown are whole discs, so that every cost is the difference of two of them."""
        doubt = 3 + self.position.empties / 2  # the same margin is surer the fewer squares are left
        choices = ranked(
            Candidate(
                self.position.name(square),
                float(score),
                math.tanh(score / doubt),
                proven=exact or square in proven,
            )
            for square, score in scores.items()
        )
        if strength is Strength.THOROUGH:
            choices = [replace(choice, score=float(round(choice.score))) for choice in choices]
        return Advice(engine, tuple(choices), exact=exact)

    def merit(self, move: str) -> Fact:
        return next(reasons.merits(self.position, self.position.square(move)))

    def why(self, advice: Advice) -> Text:
        merit = self.merit(advice.best.move)
        sure = advice.exact and merit.kind != "wins"
        return joined(merit.text, _then(advice, advice.best.move) if sure else None)

    def flaw(self, move: str, better: str) -> Fact | None:
        position = self.position
        return next(reasons.flaws(position, position.square(move), position.square(better)), None)

    def diagram(self, move: str) -> Diagram:
        square = self.position.square(move)
        return Diagram(self.position, self.player, Marks(square=square, lines=self.position.lines(square)))

    def refutation(self, engines: Engines, move: str, better: str) -> Refutation:
        position, square = self.position, self.position.square(move)
        flaws = list(reasons.flaws(position, square, position.square(better)))
        result = _then(self._judged(engines, Strength.THOROUGH, [square]), move)
        answering = DiscMove(position.play(square))
        if not answering.moves:
            return joined(flaws[0].text if flaws else None, result), None
        # In the ending the quicker advice is perfect too, and needs no score for each move.
        solved = answering.position.empties <= PERFECT_FROM and Rhino.knows(position) and engines.rhino.engine
        answer = answering.advice(engines, Strength.BEST if solved else Strength.THOROUGH).best.move
        # A corner that the best answer leaves alone is not what is wrong.
        shown = (
            each for each in flaws if each.kind != "gives_corner" or each.text.values["corner"] == answer
        )
        flaw = next((each.text for each in shown), None)
        return joined(
            flaw, phrase("The other player's best reply is {move}.", move=answer), result
        ), answering.diagram(answer)

    @property
    def stakes(self) -> Text | None:
        return phrase("The fewest discs win.") if self.position.variant.reverse else None

    def lesson_board(self) -> dict[str, Any]:
        return {"position": Position.from_rows(self.position.rows), "turn": self.player}

    def move_to(self, diagram: Diagram) -> str | None:
        now, before = diagram.position, self.position
        assert isinstance(now, Position)
        new = squares_in((now.black | now.white) & ~(before.black | before.white))
        return before.name(new[0]) if len(new) == 1 and before.flips(new[0]) else None

    def label(self, move: str) -> str:
        return move

    def cost(self, advice: Advice, move: str) -> Text:
        text = N_("Cost: {discs} discs") if advice.exact else N_("Cost: about {discs} discs")
        return phrase(text, discs=round(advice.loss(move)))

    def figures(self, advice: Advice, move: str) -> Text:
        played = phrase("After {move} {result}.", move=move, result=_result(advice, move))
        return joined(_then(advice, advice.best.move), played)


def _then(advice: Advice, move: str) -> Text:
    text = N_("With perfect play {result}.") if advice.exact else N_("Then {result}.")
    return phrase(text, result=_result(advice, move))


def _result(advice: Advice, move: str) -> Text:
    """In words, since a sign is easily missed and cannot be spoken."""
    discs = round(advice.of(move).score)
    if discs > 0:
        text = N_("you win by {discs}") if advice.exact else N_("you win by about {discs}")
    elif discs < 0:
        text = N_("you lose by {discs}") if advice.exact else N_("you lose by about {discs}")
    else:
        text = N_("it is a draw") if advice.of(move).proven else N_("it is about level")
    return phrase(text, discs=abs(discs))


def _headed(scores: Scores, best: Square) -> Scores:
    """The best move comes first, so that it stays first among equals."""
    top = {best: max(scores.values())}
    return top | scores | top


def _agreeing(estimate: float, margin: float) -> float:
    """The estimate, moved no further than it takes to be the win, loss or draw that has been proved."""
    return max(estimate, 2) if margin > 0 else min(estimate, -2) if margin < 0 else 0
