"""The choices of backgammon: a play, whether to double, whether to take, and whether to accept a win."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from companion.analysis.backgammon import reasons
from companion.analysis.decision import BUILT_IN, Advice, Fact, Strength, joined, reason
from companion.analysis.diagram import Diagram, Marks
from companion.engines.backgammon import builtin
from companion.engines.backgammon.cube import CubeEquities, in_cubes, stakes_of
from companion.engines.backgammon.gnubg import Gnubg
from companion.engines.candidates import Candidate, ranked
from companion.engines.outside import Engines
from companion.language import N_
from companion.rules.backgammon import ROLLS, Play, Position, Situation, Win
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
# Why each answer was wrong.
VERDICTS = {
    ROLL: N_("With {percent} wins in 100, this was the time to raise the stakes."),
    DOUBLE: N_("With {percent} wins in 100, it was too early to give the cube away."),
    TAKE: N_("With {percent} wins in 100, playing on for twice the stakes costs more than dropping."),
    DROP: N_("With {percent} wins in 100, there was enough to play on for."),
    ACCEPT: N_("Playing on was worth more than what was offered."),
    REFUSE: N_("Playing on was worth less than what was offered."),
}
TOO_GOOD = N_("The position was too good to double: playing on for a gammon is worth more.")
MEANINGLESS, OBVIOUS, HOPELESS = 0.001, 0.2, -0.9  # equities; see `is_real`
CLEARLY = 0.005  # not to play on for a gain that is only the engine's noise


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

    def reply(self, move: str, better: str) -> tuple[Text, Diagram] | None:
        return None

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
        whole, thousandths = divmod(round(advice.loss(move) * 1000), 1000)
        return phrase(
            "Cost: {whole}.{thousandths} in equity", whole=whole, thousandths=str(thousandths).zfill(3)
        )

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
        return self._advice(engines, strength, "")

    def graded(self, engines: Engines, move: str) -> Advice:
        return self._advice(engines, Strength.THOROUGH, move)

    def _advice(self, engines: Engines, strength: Strength, graded: str) -> Advice:
        def by_gnubg(gnubg: Gnubg) -> list[Candidate]:
            choices = gnubg.plays(self.situation, strength is Strength.THOROUGH)
            compared = {graded, choices[0].move} if graded not in ("", choices[0].move) else set()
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

        def by(equity: Callable[[Situation], float]) -> float:
            expected = equity(unrolled)
            if opening:  # which either player might have won
                expected = (expected - equity(replace(unrolled, turn=rolled.turn.opponent))) / 2
            return equity(rolled) - expected

        luck = engines.gnubg.ask(lambda gnubg: by(gnubg.at_a_glance)) if Gnubg.knows(rolled) else None
        return by(builtin.at_a_glance) if luck is None else luck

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

    def flaw(self, move: str, better: str) -> Fact | None:
        return next(reasons.flaws(self.situation.position, self.plays[move], self.plays[better]), None)

    def _marks(self, move: str) -> Marks:
        return Marks(steps=self.plays[move].steps)

    def move_to(self, diagram: Diagram) -> str | None:
        return next((move for move, play in self.plays.items() if play.result == diagram.position), None)

    def reply(self, move: str, better: str) -> tuple[Text, Diagram] | None:
        """With the roll that gains most by it."""
        after, instead, now = self.plays[move].result, self.plays[better].result, self.situation
        if after.win or instead.win:
            return None

        def answering(position: Position, dice: tuple[int, int]) -> Situation:
            return Situation(position.swapped(), now.match, now.turn.opponent, dice)

        def gain(dice: tuple[int, int]) -> float:
            return builtin.at_a_glance(answering(after, dice)) - builtin.at_a_glance(answering(instead, dice))

        turn = CheckerPlay(answering(after, dice := max(ROLLS, key=gain)))
        if not turn.moves:
            return None
        best = turn.advice(Engines()).best.move
        text = N_("The other player gains most with {high} and {low}, playing {move}.")
        marks = Marks(steps=turn.plays[best].steps, player=Player.BLACK)
        return phrase(text, high=max(dice), low=min(dice), move=best), Diagram(
            after, Player.WHITE, marks, dice
        )


@dataclass(frozen=True)
class _Offer(_Turn):
    """A choice between two answers, explained by the race and the chance to win."""

    of_cube = True

    def is_real(self, advice: Advice, move: str) -> bool:
        """Most turns, not doubling is too obvious to earn any credit."""
        obvious = advice.margin > OBVIOUS or advice.best.score < HOPELESS
        return not (move == advice.best.move == ROLL and obvious)

    def merit(self, move: str) -> Fact:
        own, other = self.situation.position.pips[:: 1 if self.player is self.situation.turn else -1]
        return reason(
            "race",
            N_("The race is {own} steps to go against {other}."),
            N_("Count the race: you have {own} steps to go, and the other player has {other}."),
            own=own,
            other=other,
        )

    def flaw(self, move: str, better: str) -> Fact | None:
        return None

    def advice(self, engines: Engines, strength: Strength = Strength.BEST) -> Advice:
        raise NotImplementedError

    def graded(self, engines: Engines, move: str) -> Advice:
        return self.advice(engines)

    def figures(self, advice: Advice, move: str) -> Text:
        too_good = move == DOUBLE and advice.best.score > 1
        return phrase(TOO_GOOD if too_good else VERDICTS[move], percent=round(50 * advice.best.lead + 50))

    def _equities(self, engines: Engines, strength: Strength) -> tuple[str, CubeEquities]:
        situation = self.situation
        if self._outside(strength) and (equities := engines.gnubg.ask(lambda gnubg: gnubg.cube(situation))):
            return Gnubg.name, equities
        return BUILT_IN, builtin.cube(situation)

    def _between(self, engine: str, wins: float, scores: dict[str, float]) -> Advice:
        choices = (Candidate(move, score, 2 * wins - 1) for move, score in scores.items())
        outlook = phrase("The chance to win is about {percent} in 100.", percent=round(100 * wins))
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


def decision_in(situation: Situation) -> CheckerPlay | Doubling | Taking | Accepting:
    """With no dice, the choice is about the cube."""
    if situation.match.resignation:
        return Accepting(situation)
    if situation.match.doubler:
        return Taking(replace(situation, dice=None))
    return CheckerPlay(situation) if situation.dice else Doubling(situation)
