"""A backgammon match or money session as a record holds it. Pairs are (white, black)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, Self

from companion.records.dates import read_date
from companion.records.doubt import Doubt
from companion.rules.backgammon import Dice, Play, Position, Reason, Result, Rules, Step, shifts_between
from companion.rules.player import Player


@dataclass(frozen=True, slots=True)
class Turn:
    """A roll and its play. A closed-out player who does not roll has no turn."""

    player: Player
    dice: Dice
    play: Play | None = None  # None: the board was not watched, or the game ended before the play
    fault: Reason | None = None  # the play was illegal, and stood
    line: int | None = field(default=None, compare=False)  # in the file that it was read from


class Call(StrEnum):
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"  # in place of a take; in answer to a beaver, it is a raccoon


@dataclass(frozen=True, slots=True)
class CubeAction:
    player: Player
    call: Call


@dataclass(frozen=True, slots=True)
class Edit:
    """A position that no play led to, from the side of `turn`, who is next to act."""

    position: Position
    turn: Player


Action = Turn | CubeAction | Edit


@dataclass(frozen=True, slots=True)
class Game:
    score: tuple[int, int] = (0, 0)  # before the game
    actions: tuple[Action, ...] = ()
    result: Result | None = None
    cube: int = 1  # at the start: more after automatic doubles
    doubts: tuple[Doubt, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class BackgammonRecord:
    game: ClassVar[str] = "backgammon"
    rules: Rules = Rules()
    names: tuple[str, str] = ("", "")
    games: tuple[Game, ...] = ()
    date: str = ""  # as much of 2025-12-31 as is known
    event: str = ""  # the tournament or club night

    @property
    def score(self) -> tuple[int, int]:
        last = self.games[-1] if self.games else Game()
        white, black = last.score
        if last.result is None:
            return white, black
        points = last.result.points
        return (white + points, black) if last.result.winner is Player.WHITE else (white, black + points)

    @property
    def finished(self) -> bool:
        if self.rules.money:
            return bool(self.games and self.games[-1].result)
        return max(self.score) >= self.rules.length

    def dated(self, text: str) -> Self:
        """What is unclear about the date is a doubt of the first game."""
        date, (first, *later) = read_date(text), self.games
        doubts = (Doubt(date.problem), *first.doubts) if date.problem else first.doubts
        return replace(self, date=date.iso, games=(replace(first, doubts=doubts), *later))

    def illegal_plays(self) -> Iterator[tuple[int, Turn]]:
        """Each with the number of its game, from 1."""
        for number, game in enumerate(self.games, 1):
            yield from ((number, turn) for turn in game.actions if isinstance(turn, Turn) and turn.fault)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(doubt for game in self.games for doubt in game.doubts)

    @property
    def summary(self) -> dict[str, object]:
        return {
            "game": self.game,
            "variant": self.rules.variant.value,
            "length": self.rules.length,
            "games": len(self.games),
            "score": list(self.score),
            "illegal_plays": len(list(self.illegal_plays())),
            "finished": self.finished,
        }


def last_play_unknown(actions: Sequence[Action]) -> bool:
    """The board that these actions left is not known."""
    last = next((action for action in reversed(actions) if not isinstance(action, CubeAction)), None)
    return isinstance(last, Turn) and last.play is None


def play_between(before: Position, dice: Dice, after: Position) -> Play:
    """The legal play that leads there, or else the mover's checkers that changed places."""
    legal = next((play for play in before.legal_plays(dice) if play.result == after), None)
    if legal:
        return legal
    shifts = [shift for shift in shifts_between(before, after) if shift.own]
    hits = [before.against(end) == 1 and not after.against(end) for _, _, end in shifts]
    return Play(
        tuple(Step(start, end, hit) for (_, start, end), hit in zip(shifts, hits, strict=True)), after
    )
