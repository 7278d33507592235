"""The companion as a player."""

import random
from dataclasses import dataclass

from companion.analysis.decision import Advice, Decision, Strength
from companion.analysis.diagram import Marks
from companion.game.options import Board
from companion.game.state import Phase
from companion.language import N_
from companion.referee.commands import Button, ByCompanion, Command, Expect, MakeMove, Press
from companion.referee.view import GameView
from companion.teaching.thinker import Thinker
from companion.teaching.views import Teaching, Topic
from companion.text import Text, phrase

GENEROSITY = 2  # blunders; the most that one move gives away to keep a game close
PAUSE = 1.0  # seconds, so that a child sees one thing happen at a time


@dataclass(frozen=True)
class Level:
    strength: Strength
    haze: float  # how far its judgement of each move is off, in blunders
    kind: bool = False  # it leaves the best move unplayed
    level_game: bool = False  # it gives away what it leads by


LEVELS = {
    0: Level(Strength.BEST, 0.0, level_game=True),
    1: Level(Strength.GLANCE, 8.0, kind=True),
    2: Level(Strength.GLANCE, 0.9),
    3: Level(Strength.GLANCE, 0.25),
    4: Level(Strength.BUILT_IN, 0.0),
    5: Level(Strength.BEST, 0.0),
}
# What it says, and whether that takes the Cube button rather than its own.
CALLS = {
    "roll": (None, False),
    "double": (N_("I double! Do you take?"), True),
    "take": (N_("I take."), False),
    "drop": (N_("I drop. You win this game."), True),
    "accept": (N_("I accept. Thank you for the game!"), False),
    "refuse": (N_("I would rather play on."), True),
}


def choose(decision: Decision, advice: Advice, level: Level, rng: random.Random) -> str:
    """A weak level moves carelessly, but handles the cube soundly: a wild double would only puzzle."""
    if advice.best.move in CALLS or len(advice.choices) == 1:
        return advice.best.move
    if level.level_game:
        within_reason = (
            each for each in advice.choices if advice.loss(each.move) <= GENEROSITY * decision.blunder
        )
        return min(within_reason, key=lambda choice: abs(choice.lead)).move
    haze = level.haze * decision.blunder
    return max(advice.choices[level.kind :], key=lambda choice: choice.score + rng.gauss(0, haze)).move


def _decide(thinker: Thinker, decision: Decision, level: Level, rng: random.Random) -> tuple[str, Text]:
    advice = thinker.advice(decision, level.strength)
    return choose(decision, advice, level, rng), Text(advice.engine)


class Opponent:
    def __init__(self, thinker: Thinker, rng: random.Random) -> None:
        self._thinker, self._rng = thinker, rng
        self._engine: Text | None = None
        self._facing: tuple[object, ...] = ()
        self._since = 0.0
        self.said: Teaching | None = None  # its last cube action, until the game moves on
        self._said_in: Phase | None = None

    def leave(self, phase: Phase) -> None:
        """What it said stays up through the phase that its words led to."""
        if phase is not self._said_in:
            self.said = None

    def play(
        self, view: GameView, decision: Decision | None, level: int, now: float
    ) -> tuple[Teaching, Command | None]:
        """On its turn: what to show, and what to ask of the referee."""
        assert view.turn
        if (facing := (view.phase, view.moves, decision)) != self._facing:
            self._facing, self._since = facing, now
        if view.expected is not None:
            return self._asking(view.expected, decision), None
        if view.phase is Phase.MOVE and decision is None:
            return Teaching(), None  # the dice are unclear, and the referee is asking about them
        move = "" if view.phase is Phase.MOVE else "roll"
        if decision and decision.moves:
            thought = self._thinker.think(_decide, decision, LEVELS[level], self._rng)
            if not thought.done():
                return Teaching(thinking=True, engine=self._engine), None
            move, self._engine = thought.result() or (decision.moves[0], self._engine)
        if move == "roll" and view.options.board is Board.CAMERA and not view.options.electronic_dice:
            return self._saying(phrase("Please roll the dice for me.")), None
        if now < self._since + PAUSE:
            return Teaching(thinking=move != "roll", engine=self._engine), None
        self._since = now  # should the referee refuse, it is asked again after another pause
        if move not in CALLS:
            return Teaching(), ByCompanion((MakeMove if view.options.board is Board.SCREEN else Expect)(move))
        words, cube = CALLS[move]
        if words:
            self.said, self._said_in = self._saying(Text(words)), view.phase
        return Teaching(), ByCompanion(Press(Button.CUBE if cube else Button(view.turn.value)))

    def _asking(self, move: str, decision: Decision | None) -> Teaching:
        if not decision or move not in decision.moves:
            return self._saying(phrase("I cannot move."))
        text = phrase("I play {move}. Please make the move for me.", move=move)
        return self._saying(text, decision.diagram(move).marks)

    def _saying(self, text: Text, marks: Marks | None = None) -> Teaching:
        return Teaching(marks or Marks(), Topic.OPPONENT, text, self._engine)
