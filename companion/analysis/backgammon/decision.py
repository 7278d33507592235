"""The choices of backgammon: a play, whether to double, whether to take, and whether to accept a win."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from companion.analysis.backgammon import cube_reasons, reasons
from companion.analysis.decision import BUILT_IN, Advice, Fact, Refutation, Strength, joined, reason
from companion.analysis.diagram import Diagram, Marks
from companion.engines.backgammon import builtin
from companion.engines.backgammon.cube import CubeEquities, in_cubes, stakes_of
from companion.engines.backgammon.gnubg import AS_IN_ANALYSIS, AS_IN_HINTS, EVERY_PLAY, Gnubg
from companion.engines.candidates import Candidate, ranked
from companion.engines.outside import Engines
from companion.language import N_
from companion.rules.backgammon import ROLLS, Dice, Play, Position, Situation, Win
from companion.rules.player import Player
from companion.text import Text, phrase

ROLL, DOUBLE, TAKE, DROP, ACCEPT, REFUSE = "roll", "double", "take", "drop", "accept", "refuse"
LABELS = {
    ROLL: N_("no double"),
    DOUBLE: N_("double"),
    TAKE: N_("take"),
    DROP: N_("drop"),
    ACCEPT: N_("accept"),
    REFUSE: N_("play on"),
}
REASONS = {
    ROLL: cube_reasons.for_waiting,
    DOUBLE: cube_reasons.for_doubling,
    TAKE: cube_reasons.for_taking,
    DROP: cube_reasons.for_dropping,
}
MEANINGLESS, OBVIOUS, HOPELESS = 0.001, 0.2, -0.9  # equities; see `is_real`
CLEARLY = 0.005  # not to play on for a gain that is only the engine's noise

Equity = Callable[[Situation], float]
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class _Turn:
    situation: Situation
    blunder = 0.2

    def least_error(self, advice: Advice) -> float:
        return 0.02

    def wins(self, choice: Candidate) -> float:
        return min(max(choice.lead / 2 + 0.5, 0), 1)

    @property
    def player(self) -> Player:
        return self.situation.turn

    @property
    def id(self) -> str:
        return self.situation.xgid

    def diagram(self, move: str) -> Diagram:
        now = self.situation
        return Diagram(now.position, now.turn, self._marks(move), now.dice or (), now.match.cube)

    def _marks(self, move: str) -> Marks:
        return Marks()

    @property
    def stakes(self) -> Text | None:
        match = self.situation.match
        own, other = (match.rules.length - match.score(side) for side in (self.player, self.player.opponent))
        score = phrase("Points to go: you {own}, the other player {other}.", own=own, other=other)
        said = (
            None if match.rules.money else score,
            phrase("It is the Crawford game.") if match.crawford else None,
            phrase("You have been doubled.") if match.doubler else None,
        )
        return joined(*said) if any(said) else None

    def lesson_board(self) -> dict[str, Any]:
        """Whoever decides is White there."""
        now, cube = self.situation, self.situation.match.cube
        sides = now.position if self.player is now.turn else now.position.swapped()
        white, black = (
            {point: count for point, count in enumerate(side) if point and count} for side in sides
        )
        board: dict[str, Any] = {"white": white, "black": black, "trays": True}
        board |= {"dice": now.dice} if now.dice else {}
        board |= {"cube": cube.value} if cube.value > 1 or not now.dice else {}
        return board | ({"owner": "white" if cube.owner is self.player else "black"} if cube.owner else {})

    def move_to(self, diagram: Diagram) -> str | None:
        return None

    def label(self, move: str) -> str | Text:
        return Text(LABELS[move]) if move in LABELS else move

    def cost(self, advice: Advice, move: str) -> Text:
        return phrase("Cost: {loss:.3f} in equity", loss=advice.loss(move))

    def _outside(self, strength: Strength) -> bool:
        return strength >= Strength.BEST and Gnubg.knows(self.situation)


@dataclass(frozen=True)
class CheckerPlay(_Turn):
    of_cube = False

    def is_real(self, advice: Advice, move: str) -> bool:
        return advice.loss(advice.choices[-1].move) >= MEANINGLESS

    @cached_property
    def plays(self) -> dict[str, Play]:
        assert self.situation.dice
        return {str(play): play for play in self.situation.position.legal_plays(self.situation.dice)}

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.plays)

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        if strength is Strength.THOROUGH:
            return self._advice(engines, strength, EVERY_PLAY, self.moves)
        return self._advice(engines, strength, AS_IN_HINTS)

    def graded(self, engines: Engines, move: str) -> Advice:
        return self._advice(engines, Strength.THOROUGH, AS_IN_ANALYSIS, (move,))

    def _advice(
        self, engines: Engines, strength: Strength, looked_at: str, graded: tuple[str, ...] = ()
    ) -> Advice:
        def by_gnubg(gnubg: Gnubg) -> list[Candidate]:
            choices = gnubg.plays(self.situation, looked_at)
            compared = {*graded, choices[0].move} if set(graded) - {choices[0].move} else set()
            return ranked(
                gnubg.deepened(self.situation, self.plays[choice.move])
                if choice.rough and choice.move in compared and not self.plays[choice.move].result.win
                else replace(choice, rough=choice.rough and choice.move not in compared)
                for choice in choices
            )

        if self._outside(strength) and (choices := engines.gnubg.ask(by_gnubg)):
            return Advice(Gnubg.name, tuple(choices))
        return Advice(BUILT_IN, tuple(builtin.plays(self.situation, strength > Strength.GLANCE, graded)))

    def luck(self, engines: Engines, opening: bool) -> float:
        """The equity that this roll gave, over that of the average roll."""
        rolled, unrolled = self.situation, replace(self.situation, dice=None)

        def by(equity: Equity) -> float:
            expected = equity(unrolled)
            if opening:  # which either player might have won
                expected = (expected - equity(replace(unrolled, turn=rolled.turn.opponent))) / 2
            return equity(rolled) - expected

        return self._at_a_glance(engines, by)

    def _at_a_glance(self, engines: Engines, question: Callable[[Equity], Answer]) -> Answer:
        """All of one question is put to the same engine."""
        known = Gnubg.knows(self.situation)
        answer = engines.gnubg.ask(lambda gnubg: question(gnubg.at_a_glance)) if known else None
        return question(builtin.at_a_glance) if answer is None else answer

    def figures(self, advice: Advice, move: str) -> Text:
        """Whichever chance the better play does most for."""
        best, played = advice.best, advice.of(move)
        (won, lost), (fewer, more) = best.gammons or (0, 0), played.gammons or (0, 0)
        wins = best.lead / 2 + 0.5, played.lead / 2 + 0.5
        gain, text, chances = max(
            (2 * (wins[0] - wins[1]), N_("That wins {better} games in 1000 instead of {worse}."), wins),
            (won - fewer, N_("That wins {better} gammons in 1000 instead of {worse}."), (won, fewer)),
            (more - lost, N_("That loses {better} gammons in 1000 instead of {worse}."), (lost, more)),
        )
        better, worse = (round(1000 * chance) for chance in chances)
        if gain <= 0 or better == worse:
            return phrase("The engine values that higher, though the chances are much the same.")
        return phrase(text, better=better, worse=worse)

    def merit(self, move: str) -> Fact:
        return next(reasons.merits(self.situation.position, self.plays[move], list(self.plays.values())))

    def why(self, advice: Advice) -> Text:
        return self.merit(advice.best.move).text

    def flaw(self, move: str, better: str) -> Fact | None:
        return next(reasons.flaws(self.situation.position, self.plays[move], self.plays[better]), None)

    def _marks(self, move: str) -> Marks:
        return Marks(steps=self.plays[move].steps)

    def move_to(self, diagram: Diagram) -> str | None:
        return next((move for move, play in self.plays.items() if play.result == diagram.position), None)

    def refutation(self, engines: Engines, move: str, better: str) -> Refutation:
        flaw = self.flaw(move, better)
        said, turn = flaw.text if flaw else None, self._punishing(engines, move, better)
        if not (turn and turn.moves and (dice := turn.situation.dice)):
            return joined(said, self.cost(self.graded(engines, move), move)), None
        best = turn.advice(engines).best.move
        text = N_("The other player gains most with {high} and {low}, playing {move}.")
        marks = Marks(steps=turn.plays[best].steps, player=Player.BLACK)
        diagram = Diagram(self.plays[move].result, Player.WHITE, marks, dice)
        return joined(said, phrase(text, high=max(dice), low=min(dice), move=best)), diagram

    def _punishing(self, engines: Engines, move: str, better: str) -> "CheckerPlay | None":
        """The turn whose roll gains most by this play. In a race no roll is to blame."""
        after, instead, now = self.plays[move].result, self.plays[better].result, self.situation
        if after.win or instead.win or not after.has_contact:
            return None

        def answering(position: Position, dice: Dice) -> Situation:
            return Situation(position.swapped(), now.match, now.turn.opponent, dice)

        def by(equity: Equity) -> tuple[float, Dice]:
            return max(
                (equity(answering(after, dice)) - equity(answering(instead, dice)), dice) for dice in ROLLS
            )

        gain, dice = self._at_a_glance(engines, by)
        return CheckerPlay(answering(after, dice)) if gain > 0 else None


@dataclass(frozen=True)
class _Offer(_Turn):
    """A choice between two answers, explained by the chances, the score and the race."""

    of_cube = True

    def is_real(self, advice: Advice, move: str) -> bool:
        """Not doubling earns no credit where that is obvious, or costs nothing either way."""
        obvious = advice.best.move == ROLL and (advice.margin > OBVIOUS or advice.best.score < HOPELESS)
        return not (move == ROLL and (obvious or advice.margin < MEANINGLESS))

    def merit(self, move: str) -> Fact:
        """The race, where it is on the side of this answer."""
        position = self.situation.position
        own, other = position.pips[:: 1 if self.player is self.situation.turn else -1]
        idea = (
            N_("Weigh the race, the blots, and who could win a gammon.")
            if position.has_contact
            else N_("Count the race: you have {own} steps to go, and the other player has {other}.")
        )
        if own < other and move in (DOUBLE, TAKE, REFUSE):
            text = N_("You lead the race, with {own} steps to go against {other}.")
        elif own > other and move in (ROLL, DROP, ACCEPT):
            text = N_("You trail in the race, with {own} steps to go against {other}.")
        else:
            return reason("chances", N_("The race alone does not decide it."), idea, own=own, other=other)
        return reason("race", text, idea, own=own, other=other)

    def why(self, advice: Advice) -> Text:
        move, merit = advice.best.move, self.merit(advice.best.move)
        too_good = move == ROLL and advice.best.score > 1
        race = merit.text if merit.kind == "race" and not too_good else None
        return joined(REASONS[move](advice, self.situation.match, self.player), race)

    def flaw(self, move: str, better: str) -> Fact | None:
        return None

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        raise NotImplementedError

    def graded(self, engines: Engines, move: str) -> Advice:
        return self.advice(engines)

    def figures(self, advice: Advice, move: str) -> Text:
        return self.why(advice)

    def refutation(self, engines: Engines, move: str, better: str) -> Refutation:
        return self.why(self.advice(engines)), None

    def _equities(self, engines: Engines, strength: Strength) -> tuple[str, CubeEquities]:
        situation = self.situation
        if self._outside(strength) and (equities := engines.gnubg.ask(lambda gnubg: gnubg.cube(situation))):
            return Gnubg.name, equities
        return BUILT_IN, builtin.cube(situation)


def _between(
    scores: dict[str, float], wins: float, gammons: tuple[float, float] | None = None
) -> tuple[Candidate, ...]:
    return tuple(
        ranked(Candidate(move, score, 2 * wins - 1, gammons=gammons) for move, score in scores.items())
    )


@dataclass(frozen=True)
class Doubling(_Offer):
    moves = (ROLL, DOUBLE)

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        engine, cube = self._equities(engines, strength)
        # Where it makes no difference, as in a game that is won, doubling gets on with it.
        scores = {DOUBLE: min(cube.take, 1.0), ROLL: cube.hold}
        return Advice(engine, _between(scores, cube.wins, cube.gammons), cube=cube)


@dataclass(frozen=True)
class Taking(_Offer):
    moves = (TAKE, DROP)

    @property
    def player(self) -> Player:
        return self.situation.turn.opponent

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        engine, cube = self._equities(engines, strength)
        scores = {TAKE: -cube.take, DROP: -1.0}
        return Advice(engine, _between(scores, 1 - cube.wins, cube.gammons[::-1]), cube=cube)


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
        return Advice(BUILT_IN, _between({ACCEPT: offered, REFUSE: min(equity, most) - CLEARLY}, wins))

    def why(self, advice: Advice) -> Text:
        if advice.best.move == ACCEPT:
            return phrase("Playing on is worth no more than what is offered.")
        return phrase("Playing on is worth more than what is offered.")


def decision_in(situation: Situation) -> CheckerPlay | Doubling | Taking | Accepting:
    """With no dice, the choice is about the cube."""
    if situation.match.resignation:
        return Accepting(situation)
    if situation.match.doubler:
        return Taking(replace(situation, dice=None))
    return CheckerPlay(situation) if situation.dice else Doubling(situation)
