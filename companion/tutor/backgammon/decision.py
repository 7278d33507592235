"""The choices of backgammon: a play, whether to double, whether to take, and whether to accept a win."""

from dataclasses import dataclass
from functools import cached_property

from companion.language import N_
from companion.referee.text import Text
from companion.rules.backgammon import Play, Situation, Win
from companion.rules.player import Player
from companion.tutor.backgammon import builtin, reasons
from companion.tutor.backgammon.cube import CubeEquities, in_cubes, stakes_of
from companion.tutor.backgammon.gnubg import Gnubg
from companion.tutor.decision import BUILT_IN, Advice, Choice, Reason, Strength, reason
from companion.tutor.engines import Engines
from companion.tutor.views import Diagram, Marks

ROLL, DOUBLE, TAKE, DROP, ACCEPT, REFUSE = "roll", "double", "take", "drop", "accept", "refuse"
LABELS = {
    ROLL: N_("no double"),
    DOUBLE: N_("double"),
    TAKE: N_("take"),
    DROP: N_("drop"),
    ACCEPT: N_("accept"),
    REFUSE: N_("play on"),
}
CLEARLY = 0.005  # not to play on for a gain that is only the engine's noise


@dataclass(frozen=True)
class _Turn:
    situation: Situation
    blunder = 0.2

    @property
    def player(self) -> Player:
        return self.situation.turn

    def diagram(self, move: str) -> Diagram:
        now = self.situation
        return Diagram(now.position, now.turn, self._marks(move), now.dice or (), now.match.cube)

    def _marks(self, move: str) -> Marks:
        return Marks()

    def label(self, move: str) -> str | Text:
        return Text(LABELS[move]) if move in LABELS else move

    def cost(self, loss: float) -> Text:
        whole, hundredths = divmod(round(loss * 100), 100)
        text = N_("Cost: about {whole}.{hundredths} points")
        return Text.of(text, whole=whole, hundredths=f"{hundredths:02}")

    def _outside(self, strength: Strength) -> bool:
        return strength is Strength.BEST and Gnubg.knows(self.situation)


@dataclass(frozen=True)
class CheckerPlay(_Turn):
    @cached_property
    def plays(self) -> dict[str, Play]:
        assert self.situation.dice
        return {str(play): play for play in self.situation.position.legal_plays(self.situation.dice)}

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.plays)

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        situation = self.situation
        if self._outside(strength) and (choices := engines.gnubg.ask(lambda gnubg: gnubg.plays(situation))):
            return Advice(Gnubg.name, tuple(choices))
        return Advice(BUILT_IN, tuple(builtin.plays(situation, look_ahead=strength > Strength.GLANCE)))

    def merit(self, move: str) -> Reason:
        return next(reasons.merits(self.situation.position, self.plays[move], list(self.plays.values())))

    def flaw(self, move: str, better: str) -> Reason | None:
        return next(reasons.flaws(self.situation.position, self.plays[move], self.plays[better]), None)

    def _marks(self, move: str) -> Marks:
        return Marks(steps=self.plays[move].steps)


@dataclass(frozen=True)
class _Offer(_Turn):
    """A choice between two answers, explained by the race and the chance to win."""

    def merit(self, move: str) -> Reason:
        own, other = self.situation.position.pips[:: 1 if self.player is self.situation.turn else -1]
        return reason(
            "race",
            N_("The race is {own} steps to go against {other}."),
            N_("Count the race: you have {own} steps to go, and the other player has {other}."),
            own=own,
            other=other,
        )

    def flaw(self, move: str, better: str) -> Reason | None:
        return None

    def _equities(self, engines: Engines, strength: Strength) -> tuple[str, CubeEquities]:
        situation = self.situation
        if self._outside(strength) and (equities := engines.gnubg.ask(lambda gnubg: gnubg.cube(situation))):
            return Gnubg.name, equities
        return BUILT_IN, builtin.cube(situation)

    def _between(self, engine: str, wins: float, scores: dict[str, float]) -> Advice:
        choices = (Choice(move, score, 2 * wins - 1) for move, score in scores.items())
        outlook = Text.of(N_("The chance to win is about {percent} in 100."), percent=round(100 * wins))
        return Advice(engine, tuple(sorted(choices, key=lambda choice: -choice.score)), outlook)


@dataclass(frozen=True)
class Doubling(_Offer):
    moves = (ROLL, DOUBLE)

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        engine, cube = self._equities(engines, strength)
        # Where it makes no difference, as in a game that is won, doubling gets on with it.
        return self._between(engine, cube.wins, {DOUBLE: min(cube.take, 1.0), ROLL: cube.hold})


@dataclass(frozen=True)
class Taking(_Offer):
    moves = (TAKE, DROP)

    @property
    def player(self) -> Player:
        return self.situation.turn.opponent

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        engine, cube = self._equities(engines, strength)
        return self._between(engine, 1 - cube.wins, {TAKE: -cube.take, DROP: -1.0})


@dataclass(frozen=True)
class Accepting(_Offer):
    """The answer to a resignation."""

    moves = (ACCEPT, REFUSE)

    @property
    def player(self) -> Player:
        assert self.situation.match.resignation
        return self.situation.match.resignation[0].opponent

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        match = self.situation.match
        equity, wins = builtin.played_out(self.situation)
        if self.player is not self.situation.turn:
            equity, wins = -equity, 1 - wins
        stakes = stakes_of(match, self.player)
        offered, most = (
            in_cubes(stakes, match.cube.value, stakes.worth(result.points))
            for result in (match.accept(), match.result(self.player, Win.BACKGAMMON))
        )
        return self._between(BUILT_IN, wins, {ACCEPT: offered, REFUSE: min(equity, most) - CLEARLY})
