"""A record as people read it: a line for each turn, cube action and result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, Generic, TypeVar

from companion.game import events as e
from companion.game.state import S
from companion.rules.ending import Ending
from companion.rules.player import Player

Found = TypeVar("Found", bound=e.Event)


class Kind(StrEnum):
    GAME = auto()  # a game begins
    TURN = auto()
    DOUBLE = auto()
    TAKE = auto()
    DROP = auto()
    BEAVER = auto()
    MOVE = auto()  # Reversi's
    RESULT = auto()
    # No play led to these.
    FLAG = auto()
    POSITION = auto()
    SCORE = auto()
    CUBE = auto()


CUBE_ACTIONS = {e.Double: Kind.DOUBLE, e.Take: Kind.TAKE, e.Drop: Kind.DROP, e.Beaver: Kind.BEAVER}
GIVEN = (Kind.FLAG, Kind.POSITION, Kind.SCORE, Kind.CUBE)


@dataclass(frozen=True)
class Entry:
    """What a line says."""

    kind: Kind
    player: Player | None = None  # of a result, the winner
    dice: tuple[int, int] | None = None
    move: str | None = None  # a turn with none has a play that is not known
    times: int = 1
    ending: Ending = Ending.PLAYED_OUT


@dataclass(frozen=True)
class Line(Generic[S]):
    entry: Entry
    events: tuple[e.Event, ...]  # with the doubts and warnings that followed
    before: S
    after: S

    def find(self, kind: type[Found]) -> Found | None:
        return next((event for event in reversed(self.events) if isinstance(event, kind)), None)

    @property
    def doubts(self) -> list[e.Doubt]:
        return [event for event in self.events if isinstance(event, e.Doubt)]

    @property
    def stood(self) -> bool:
        """The move was not legal, and the players went on from it."""
        return any(isinstance(event, e.Move | e.PlayMade) and event.stood for event in self.events)

    @property
    def unended(self) -> bool:
        """It is a roll that is yet to be played."""
        return bool(self.find(e.Roll)) and not (self.find(e.PlayMade) or self.find(e.TurnEnded))


def lines_of(events: Sequence[e.Event], states: Sequence[Any]) -> list[Line[Any]]:
    """`states` has the state before each event, and after the last. Every event is in one line."""
    lines: list[Line[Any]] = []
    for event, before, after in zip(events, states, states[1:], strict=False):
        toss = isinstance(event, e.Roll) and before.is_toss(event)  # no turn, so it goes with its game's line
        entry = None if toss else _entry(event)
        if entry and not (lines and _goes_on(lines[-1], entry)):
            lines.append(Line(entry, (event,), before, after))
            continue
        last = lines[-1]
        if isinstance(event, e.TurnEnded):
            entry = replace(last.entry, move=event.written)
        lines[-1] = Line(entry or last.entry, (*last.events, event), last.before, after)
    return lines


def _goes_on(line: Line[Any], entry: Entry) -> bool:
    return entry.kind is Kind.TURN and entry.player is line.entry.player and line.unended


def _entry(event: e.Event) -> Entry | None:
    match event:
        case e.Move():
            return Entry(Kind.MOVE, event.player, move=event.move)
        case e.Start() | e.NextGame():
            return Entry(Kind.GAME)
        case e.Roll():
            return Entry(Kind.TURN, event.player, event.dice)
        case e.PlayMade():
            return Entry(Kind.TURN, event.player, event.dice, event.move)
        case e.TurnEnded() | e.Reroll():
            return Entry(Kind.TURN, event.player)
        case e.Double() | e.Take() | e.Drop() | e.Beaver():
            return Entry(CUBE_ACTIONS[type(event)], event.player)
        case e.FlagFell():
            return Entry(Kind.FLAG, event.player)
        case e.Edit():
            return Entry(Kind.POSITION, event.turn)
        case e.ScoreSet():
            return Entry(Kind.SCORE)
        case e.CubeSet():
            return Entry(Kind.CUBE, event.owner)
        case e.GameOver():
            return Entry(Kind.RESULT, event.winner, times=event.times or 1, ending=event.ending)
    return None
