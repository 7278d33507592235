"""A record as people read it: a line for each turn, cube action and result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, TypeVar

from companion.referee import events as e
from companion.referee.text import Text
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
    POSITION = auto()  # one that no move led to
    RESULT = auto()


CUBE_KINDS = {e.Double: Kind.DOUBLE, e.Take: Kind.TAKE, e.Drop: Kind.DROP, e.Beaver: Kind.BEAVER}


@dataclass(frozen=True)
class Entry:
    """What a line says."""

    kind: Kind
    player: Player | None = None  # of a result, the winner
    dice: tuple[int, int] | None = None
    move: str | None = None  # a turn with none has a play that is not known
    times: int = 1
    ending: e.Ending = e.Ending.PLAYED_OUT


@dataclass(frozen=True)
class Line:
    entry: Entry
    events: tuple[e.Event, ...] = ()  # as stored, with the doubts and warnings that followed
    before: Any = None  # the game's state where it was stored; None once a person has written it
    stands: bool = False  # to be kept although the rules forbid it
    implied: bool = False  # a result that follows from the line before, and was added for it

    def find(self, kind: type[Found]) -> Found | None:
        return next((event for event in reversed(self.events) if isinstance(event, kind)), None)

    @property
    def doubts(self) -> list[e.Doubt]:
        return [event for event in self.events if isinstance(event, e.Doubt)]

    @property
    def confirmed(self) -> "Line":
        return replace(self, events=tuple(event for event in self.events if not isinstance(event, e.Doubt)))

    @property
    def unended(self) -> bool:
        """It was stored as a roll that is yet to be played."""
        return bool(self.find(e.Roll)) and not (self.find(e.Play) or self.find(e.TurnEnded))


class Misfit(Exception):
    """A line cannot follow those before it."""

    def __init__(self, template: str, /, **values: str | int | Text) -> None:
        super().__init__(template)
        self.why = Text.of(template, **values)


def lines_of(events: Sequence[e.Event], state: Any) -> list[Line]:
    """Of a record's standing events, folded from `state`. Every event is in one line."""
    lines: list[Line] = []
    for event in events:
        toss = isinstance(event, e.Roll) and state.is_toss(event)  # no turn, so it goes with its game's line
        entry = None if toss else _entry(event)
        last = lines[-1] if lines else None
        same_turn = last and entry and entry.kind is Kind.TURN and entry.player is last.entry.player
        if last and entry and same_turn and last.unended:
            if isinstance(event, e.TurnEnded):
                entry = last.entry
            lines[-1] = replace(last, entry=entry, events=(*last.events, event))
        elif entry:
            lines.append(Line(entry, (event,), state))
        else:
            lines[-1] = replace(lines[-1], events=(*lines[-1].events, event))
        state = state.after(event)
    return lines


def _entry(event: e.Event) -> Entry | None:
    match event:
        case e.Start() | e.NextGame():
            return Entry(Kind.GAME)
        case e.Roll():
            return Entry(Kind.TURN, event.player, event.dice)
        case e.Play():
            return Entry(Kind.TURN, event.player, event.dice, event.move)
        case e.TurnEnded() | e.Reroll():
            return Entry(Kind.TURN, event.player)
        case e.Double() | e.Take() | e.Drop() | e.Beaver():
            return Entry(CUBE_KINDS[type(event)], event.player)
        case e.Move():
            return Entry(Kind.MOVE, event.player, move=event.move)
        case e.Edit():
            return Entry(Kind.POSITION, event.turn)
        case e.GameOver():
            return Entry(Kind.RESULT, event.winner, times=event.times or 1, ending=event.ending)
    return None
