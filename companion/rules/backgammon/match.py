"""The cube and the score. A match knows nothing of the board, so it serves with or without a camera."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from companion.rules.backgammon.position import Win
from companion.rules.backgammon.variant import Variant
from companion.rules.ending import Ending
from companion.rules.errors import Forbidden, Invalid
from companion.rules.player import Player
from companion.text import phrase

LONGEST_MATCH = 2**15 - 1  # the most that a match ID can hold
HIGHEST_CUBE = 2**15


class Refusal(StrEnum):
    """Why an action with the cube, or a resignation, is not allowed now."""

    MATCH_OVER = "match_over"
    OFFER_PENDING = "offer_pending"
    BEFORE_OPENING_ROLL = "before_opening_roll"
    NOT_YOUR_TURN = "not_your_turn"
    ALREADY_ROLLED = "already_rolled"
    NO_CUBE = "no_cube"
    CRAWFORD = "crawford"
    NOT_YOUR_CUBE = "not_your_cube"
    DEAD_CUBE = "dead_cube"
    NOTHING_OFFERED = "nothing_offered"
    NO_BEAVERS = "no_beavers"


class IllegalAction(Forbidden):
    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason.replace("_", " "))
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Rules:
    """Jacoby, beavers and automatic doubles apply to money play only, and Crawford to matches only."""

    length: int = 0  # 0 is money play
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    automatic_doubles: int = 0  # the most in one game
    cube: bool = True  # without it, nobody may double
    variant: Variant = Variant.STANDARD

    def __post_init__(self) -> None:
        if not 0 <= self.length <= LONGEST_MATCH:
            raise Invalid(
                phrase(
                    "a match is 1 to {limit} points long, or 0 for money, not {length}",
                    limit=LONGEST_MATCH,
                    length=self.length,
                )
            )

    @property
    def money(self) -> bool:
        return not self.length


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Player | None = None


@dataclass(frozen=True, slots=True)
class Result:
    winner: Player
    points: int
    win: Win = Win.SINGLE
    ending: Ending = Ending.PLAYED_OUT


@dataclass(frozen=True, slots=True)
class Match:
    """The score before the game in progress, and that game's cube and open offers."""

    rules: Rules = Rules()
    white: int = 0
    black: int = 0
    cube: Cube = Cube()
    crawford: bool = False  # this is the Crawford game
    doubler: Player | None = None  # has doubled, and awaits the answer
    resignation: tuple[Player, Win] | None = None  # offered, and awaits the answer
    presumed: bool = False  # nobody has said that it is the Crawford game, and a double would disprove it

    @classmethod
    def taken_up(cls, rules: Rules, score: tuple[int, int], crawford: bool | None = None) -> Match:
        """At a score with no games behind it. With no `crawford`, the score must tell which game it is."""
        match = cls(rules).at(score)
        if not match.crawford or score[0] == score[1]:
            return replace(match, crawford=False)
        return replace(
            match, crawford=crawford is not False, presumed=crawford is None and match.crawford_is_open
        )

    @property
    def points_needed(self) -> float:
        """By the two players, on average. Tournaments give clock time for so many."""
        return self.rules.length - (self.white + self.black) / 2

    def score(self, player: Player) -> int:
        return self.white if player is Player.WHITE else self.black

    @property
    def winner(self) -> Player | None:
        return next((player for player in Player if 0 < self.rules.length <= self.score(player)), None)

    @property
    def at_match_point(self) -> bool:
        return not self.rules.money and max(self.white, self.black) == self.rules.length - 1

    @property
    def crawford_is_open(self) -> bool:
        """The score does not tell whether the Crawford game is past. If it is, the trailer won it."""
        return (
            self.rules.crawford
            and self.at_match_point
            and 0 < min(self.white, self.black) < self.rules.length - 1
        )

    @property
    def post_crawford(self) -> bool:
        return self.at_match_point and self.rules.crawford and self.rules.length > 1 and not self.crawford

    def opening_tie(self) -> Match:
        """The cube after tied opening dice: one notch up, and still centred, if automatic doubles allow."""
        if self.rules.money and self.cube.value.bit_length() <= self.rules.automatic_doubles:
            return replace(self, cube=Cube(min(self.cube.value * 2, HIGHEST_CUBE)))
        return self

    def why_not_double(self, player: Player, turn: Player | None, rolled: bool = False) -> Refusal | None:
        """`turn` is None until the opening roll, and `rolled` says whether that player has rolled."""
        dead = 0 < self.rules.length <= self.score(player) + self.cube.value
        refusals = {
            Refusal.MATCH_OVER: self.winner,
            Refusal.OFFER_PENDING: self.doubler or self.resignation,
            Refusal.NO_CUBE: not (self.rules.cube and self.rules.variant.has_cube),
            Refusal.CRAWFORD: self.crawford and not self.presumed,
            Refusal.BEFORE_OPENING_ROLL: turn is None,
            Refusal.NOT_YOUR_TURN: turn is not player,
            Refusal.NOT_YOUR_CUBE: self.cube.owner is player.opponent,
            Refusal.DEAD_CUBE: dead or self.cube.value >= HIGHEST_CUBE,
            Refusal.ALREADY_ROLLED: rolled,
        }
        return next((refusal for refusal, holds in refusals.items() if holds), None)

    def double(self, player: Player) -> Match:
        """Offer a double, by a player on turn who has not rolled."""
        if refusal := self.why_not_double(player, turn=player):
            raise IllegalAction(refusal)
        return self.doubled_by(player)

    def doubled_by(self, player: Player) -> Match:
        """The same, whatever the rules say."""
        return replace(self, doubler=player, crawford=self.crawford and not self.presumed, presumed=False)

    def take(self) -> Match:
        return replace(self, cube=Cube(self.cube.value * 2, self._doubler().opponent), doubler=None)

    @property
    def may_beaver(self) -> bool:
        allowed = self.rules.money and self.rules.beavers
        return allowed and self.doubler is not None and self.cube.value * 4 <= HIGHEST_CUBE

    def beaver(self) -> Match:
        """Take, and redouble at once while keeping the cube."""
        taker = self._doubler().opponent
        if not self.may_beaver:
            raise IllegalAction(Refusal.NO_BEAVERS)
        return replace(self, cube=Cube(self.cube.value * 4, taker), doubler=None)

    def drop(self) -> Result:
        return Result(self._doubler(), self.cube.value, Win.SINGLE, Ending.DROPPED)

    def resign(self, player: Player, win: Win = Win.SINGLE) -> Match:
        if self.winner:
            raise IllegalAction(Refusal.MATCH_OVER)
        if self.doubler or self.resignation:
            raise IllegalAction(Refusal.OFFER_PENDING)
        return replace(self, resignation=(player, win))

    def accept(self) -> Result:
        loser, win = self._resignation()
        return self.result(loser.opponent, win, Ending.RESIGNED)

    def refuse(self) -> Match:
        self._resignation()
        return replace(self, resignation=None)

    def forfeit(self, loser: Player) -> Result:
        """Running out of time loses the whole match, or a single game of money play."""
        winner = loser.opponent
        points = self.cube.value if self.rules.money else self.rules.length - self.score(winner)
        return Result(winner, points, ending=Ending.TIME)

    def result(self, winner: Player, win: Win = Win.SINGLE, ending: Ending = Ending.PLAYED_OUT) -> Result:
        """What a win is worth with this cube. Under Jacoby, gammons count only once a double was taken."""
        counts = not (self.rules.money and self.rules.jacoby and self.cube.owner is None)
        win = min(win, self.rules.variant.best_win)
        return Result(winner, self.cube.value * (win if counts else 1), win, ending)

    def scored(self, result: Result) -> Match:
        """The match as the next game begins."""
        white = self.white + result.points * (result.winner is Player.WHITE)
        black = self.black + result.points * (result.winner is Player.BLACK)
        return replace(self, crawford=False).at((white, black))

    def at(self, score: tuple[int, int]) -> Match:
        """The match at another score. The first game at match point is the Crawford game."""
        match = Match(self.rules, *score)
        due = self.crawford or not self.at_match_point
        return replace(match, crawford=self.rules.crawford and match.at_match_point and due)

    def _doubler(self) -> Player:
        if self.doubler is None:
            raise IllegalAction(Refusal.NOTHING_OFFERED)
        return self.doubler

    def _resignation(self) -> tuple[Player, Win]:
        if self.resignation is None:
            raise IllegalAction(Refusal.NOTHING_OFFERED)
        return self.resignation
