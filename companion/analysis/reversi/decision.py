"""Where to put the next disc."""

import math
from dataclasses import dataclass, replace
from typing import Any

from companion.analysis.decision import BUILT_IN, Advice, Fact, Strength, joined
from companion.analysis.diagram import Diagram, Marks
from companion.analysis.reversi import reasons
from companion.analysis.review import signed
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
CLEAR_LEAD = 12  # discs; an estimate beyond this needs no proof of who wins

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
        position = self.position
        if strength < Strength.BEST or not Rhino.knows(position):
            search = Search(position)
            scores = search.scores(EFFORT, deepest=2 if strength is Strength.GLANCE else 99)
            return replace(self._advice(BUILT_IN, scores, search.exact), crude=not search.exact)
        if position.empties <= SOLVED_FROM[strength] and (solved := engines.rhino.ask(self._solved)):
            return self._advice(Rhino.name, solved, exact=True)
        scores, exact = patterns.estimates(position, PATTERN_EFFORT[strength])
        if position.empties <= PERFECT_FROM and not exact:
            best = engines.rhino.ask(lambda rhino: rhino.best(position))
            if best is not None:
                return self._advice(Rhino.name, _headed(scores, best, max(scores.values())))
        return self._advice(BUILT_IN, scores, exact)

    def graded(self, engines: Engines, move: str) -> Advice:
        """Shortly before the scores can be exact, it can be proved who wins."""
        advice, position = self.advice(engines, Strength.THOROUGH), self.position
        close = advice.best.score > -CLEAR_LEAD and advice.of(move).score < CLEAR_LEAD
        if close and Rhino.knows(position) and PERFECT_FROM < position.empties <= WINS_FROM:
            return engines.rhino.ask(lambda rhino: self._proven(rhino, advice, move)) or advice
        return advice

    def _solved(self, rhino: Rhino) -> Scores:
        position = self.position
        return {square: rhino.margin(position.after(square), self.player) for square in position.legal_moves}

    def _proven(self, rhino: Rhino, estimates: Advice, move: str) -> Advice:
        """The estimates, moved no further than it takes to agree with the proof."""
        position, played = self.position, self.position.square(move)
        (least, most), (low, high) = (
            _bounds(rhino.margin(each, self.player)) for each in (position, position.after(played))
        )
        scores = {position.square(choice.move): min(choice.score, most) for choice in estimates.choices}
        scores[played] = min(max(scores[played], low), high)
        if high < least:
            scores = _headed(scores, rhino.best(position), max(*scores.values(), least))
        return replace(self._advice(estimates.engine, scores), proven=True)

    def _advice(self, engine: str, scores: Scores, exact: bool = False) -> Advice:
        doubt = 3 + self.position.empties / 2  # the same margin is surer the fewer squares are left
        choices = (
            Candidate(self.position.name(square), float(score), math.tanh(score / doubt))
            for square, score in scores.items()
        )
        return Advice(engine, tuple(ranked(choices)), exact=exact, proven=exact)

    def merit(self, move: str) -> Fact:
        return next(reasons.merits(self.position, self.position.square(move)))

    def flaw(self, move: str, better: str) -> Fact | None:
        position = self.position
        return next(reasons.flaws(position, position.square(move), position.square(better)), None)

    def diagram(self, move: str) -> Diagram:
        square = self.position.square(move)
        return Diagram(self.position, self.player, Marks(square=square, lines=self.position.lines(square)))

    def reply(self, move: str, better: str) -> tuple[Text, Diagram] | None:
        answering = DiscMove(self.position.play(self.position.square(move)))
        if not answering.moves:
            return None
        advice, flaw = answering.advice(Engines()), self.flaw(move, better)
        # Where a corner is given away, taking it is the answer that explains most.
        named = answering.position.names(flaw.places) if flaw and flaw.kind == "gives_corner" else ()
        answer = advice.of(named[0]) if named else advice.best
        text = N_("After the answer {move}, you can expect a final margin of {margin} discs.")
        return phrase(text, move=answer.move, margin=signed(-answer.score)), answering.diagram(answer.move)

    @property
    def stakes(self) -> Text:
        side = phrase("Black is to move." if self.player is Player.BLACK else N_("White is to move."))
        return joined(side, phrase("The fewest discs win.") if self.position.variant.reverse else None)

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
        return phrase(text, discs=max(2, round(advice.loss(move))))

    def figures(self, advice: Advice, move: str) -> Text:
        better, worse = advice.best.score, advice.of(move).score
        if advice.proven and not advice.exact and worse < 0 < better:
            return phrase("With perfect play that wins, and the move played loses.")
        text = (
            N_("With perfect play that ends {better} instead of {worse}.")
            if advice.exact
            else N_("That should end about {better} instead of {worse}.")
        )
        return phrase(text, better=signed(better), worse=signed(worse))


def _headed(scores: Scores, best: Square, score: float) -> Scores:
    """The best move comes first, so that it stays first among equals."""
    return {best: score} | scores | {best: score}


def _bounds(margin: int) -> tuple[float, float]:
    """The least and the most that a win, a loss or a draw can end by."""
    return (2, 64) if margin > 0 else (-64, -2) if margin < 0 else (0, 0)
