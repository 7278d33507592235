"""Where to put the next disc."""

import math
from dataclasses import dataclass

from companion.language import N_
from companion.referee.text import Text
from companion.rules.player import Player
from companion.rules.reversi import Position, Square
from companion.tutor.decision import BUILT_IN, Advice, Choice, Reason, Strength
from companion.tutor.engines import Engines
from companion.tutor.reversi import reasons
from companion.tutor.reversi.rhino import Rhino
from companion.tutor.reversi.search import Search
from companion.tutor.views import Diagram, Marks

EFFORT = 5000  # positions
SCORED_EXACTLY = 12  # empty squares


@dataclass(frozen=True)
class DiscMove:
    position: Position
    blunder = 12.0

    @property
    def player(self) -> Player:
        return self.position.turn

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.position.names(self.position.legal_moves))

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        position = self.position
        outside = strength is Strength.BEST and Rhino.knows(position)
        scores = engines.rhino.ask(self._with_rhino) if outside else None
        engine = Rhino.name if scores else BUILT_IN
        scores = scores or Search(position).scores(EFFORT, deepest=2 if strength is Strength.GLANCE else 99)
        # The same margin is surer the fewer squares are left.
        doubt = 3 + position.empties / 2
        choices = (
            Choice(position.name(square), score, math.tanh(score / doubt)) for square, score in scores.items()
        )
        return Advice(engine, tuple(sorted(choices, key=lambda choice: -choice.score)))

    def _with_rhino(self, rhino: Rhino) -> dict[Square, float]:
        position = self.position
        if position.empties <= SCORED_EXACTLY:
            return {square: self._exactly(rhino, position.after(square)) for square in position.legal_moves}
        best, estimates = rhino.best(position), Search(position).scores(EFFORT // 2)
        # The best move is worth what the position is worth. It comes first, so it stays first among equals.
        return {best: 0.0} | estimates | {best: max(estimates.values())}

    def _exactly(self, rhino: Rhino, after: Position) -> float:
        if outcome := after.outcome:
            black, white = outcome.tournament
            return black - white if self.player is Player.BLACK else white - black
        return rhino.margin(after, self.player)

    def merit(self, move: str) -> Reason:
        return next(reasons.merits(self.position, self.position.square(move)))

    def flaw(self, move: str, better: str) -> Reason | None:
        position = self.position
        return next(reasons.flaws(position, position.square(move), position.square(better)), None)

    def diagram(self, move: str) -> Diagram:
        square = self.position.square(move)
        return Diagram(self.position, self.player, Marks(square=square, lines=self.position.lines(square)))

    def label(self, move: str) -> str:
        return move

    def cost(self, loss: float) -> Text:
        return Text.of(N_("Cost: about {discs} discs"), discs=max(2, round(loss)))
