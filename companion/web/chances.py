"""Who is likely to win the game in play, for spectators."""

from companion.analysis.decision import Decision, Strength
from companion.analysis.subject import for_white
from companion.engines.outside import Engines
from companion.game.options import Mode
from companion.referee.view import GameView
from companion.teaching.games import GUIDES
from companion.teaching.thinker import Thinker


def _whites_chances(thinker: Thinker, decision: Decision) -> float:
    return (1 + for_white(decision.player, thinker.advice(decision, Strength.GLANCE).best.lead)) / 2


class Chances:
    """From the built-in engine's quickest evaluation, on a thread of its own."""

    def __init__(self) -> None:
        self._thinker: Thinker | None = None
        self._latest: float | None = None
        self._id: int | None = None

    def follow(self, view: GameView | None, id: int | None) -> float | None:
        """White's, from 0 to 1. Between two decisions of one game the last figure stays."""
        if id != self._id:
            self._id, self._latest = id, None
        if not view or view.options.mode is Mode.RECORD or view.result:
            self._latest = None
        elif (decision := GUIDES[view.game].decision(view)) and view.phase == "move":
            self._thinker = self._thinker or Thinker(Engines())
            thought = self._thinker.think(_whites_chances, decision)
            self._latest = thought.result() if thought.done() else self._latest
            self._thinker.forget_the_rest()
        return self._latest

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()
            self._thinker = None
