"""The record of a game of Reversi or a backgammon match: its events, and all that follows from them."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from typing import Any, Generic

from companion.game import events as e
from companion.game.backgammon.state import MatchState
from companion.game.lines import Kind, Line, lines_of
from companion.game.options import Options
from companion.game.reversi.state import ReversiState
from companion.game.state import S
from companion.rules.ending import Ending
from companion.rules.player import Player

BLANKS: dict[str, Callable[[Options], Any]] = {"backgammon": MatchState.of, "reversi": ReversiState.of}
# These follow from another event, and go when that one is undone.
CONSEQUENCES = (e.Start, e.NextGame, e.Pass, e.Illegal, e.Repaired, e.Stands, e.Doubt, e.ClockMark)


class Record(Generic[S]):
    """`events` is the whole log. `standing` is what still counts, with take-backs and new options applied."""

    def __init__(self, events: Iterable[e.Event] = (), blank: S | None = None) -> None:
        """`blank` is the state of a live game that has no events yet."""
        self.events: list[e.Event] = []
        self.standing: list[e.Event] = []
        self.warned = False  # an `Illegal` is yet to be followed by `Repaired` or `Stands`
        self._states: list[S] = [blank] if blank else []
        self.add(*events)

    def add(self, *events: e.Event) -> None:
        for event in events:
            if isinstance(event, e.Start):
                self.events, self.standing = [], [event]
                self._states = self._states[:1] or [BLANKS[event.game](event.options)]
            elif isinstance(event, e.Takeback):
                del self.standing[event.kept :], self._states[event.kept + 1 :]
            elif isinstance(event, e.OptionsChanged):
                self.standing[0] = self.start_with(event)
                del self._states[1:]
            else:
                self.standing.append(event)
            if isinstance(event, (e.Start, e.Illegal, e.Repaired, e.Stands)):
                self.warned = isinstance(event, e.Illegal)
            self.events.append(event)

    def start_with(self, change: e.OptionsChanged) -> e.Start:
        """A game that was played here is never undated: an empty date gives it back its own day."""
        first, date = self.events[0], self.start.date if change.date is None else change.date
        played_here = isinstance(first, e.Start) and first.date is None
        return replace(self.start, options=change.options, date=None if played_here and not date else date)

    def copy(self) -> "Record[S]":
        record = copy(self)
        record.events, record.standing, record._states = [*self.events], [*self.standing], [*self._states]
        return record

    @property
    def states(self) -> list[S]:
        """The fold. `states[n]` follows the first `n` standing events, and is worked out on demand."""
        for event in self.standing[len(self._states) - 1 :]:
            self._states.append(self._states[-1].after(event))
        return self._states

    @property
    def state(self) -> S:
        return self.states[-1]

    @property
    def lines(self) -> list[Line[S]]:
        return lines_of(self.standing, self.states)

    @property
    def games(self) -> list[list[Line[S]]]:
        """The lines of each game. A board that was only set up again is no game, unless it is the first."""
        games: list[list[Line[S]]] = []
        for line in self.lines:
            if line.entry.kind is Kind.GAME:
                games.append([])
            games[-1].append(line)
        return games[:1] + [lines for lines in games[1:] if lines[1:] or lines[0].doubts]

    @property
    def start(self) -> e.Start:
        start = self.standing[0]
        assert isinstance(start, e.Start)
        return start

    @property
    def game(self) -> str:
        return self.start.game

    @property
    def options(self) -> Options:
        return self.start.options

    @property
    def moves(self) -> int:
        return e.count_moves(self.standing)

    @property
    def doubts(self) -> list[e.Doubt]:
        """Those that are not yet settled."""
        return [event for event in self.standing if isinstance(event, e.Doubt)]

    @property
    def results(self) -> list[e.GameOver]:
        return [event for event in self.standing if isinstance(event, e.GameOver)]

    @property
    def out_of_time(self) -> Player | None:
        """Who has lost the game or match on time."""
        for event in self.standing:
            if isinstance(event, e.FlagFell):
                return event.player
            if isinstance(event, e.GameOver) and event.final and event.ending is Ending.TIME:
                return event.winner and event.winner.opponent
        return None

    @property
    def finished(self) -> bool:
        """Money play has no last game, so it is finished whenever a game has just ended."""
        last = next(each for each in reversed(self.standing) if not isinstance(each, (*e.REMARKS, e.Doubt)))
        over = isinstance(last, e.GameOver) and (last.final or not self.options.length)
        return over or self.out_of_time is not None

    @property
    def score(self) -> tuple[int, int] | None:
        """Discs, or match points, as they were last stated. None before there are any."""
        for event in reversed(self.standing):
            if isinstance(event, e.GameOver) and event.white is not None and event.black is not None:
                return event.white, event.black
            if isinstance(event, e.GameOver | e.ScoreSet):
                return event.score
        return self.options.score if any(self.options.score) else None

    @property
    def winner(self) -> Player | None:
        """Of a finished record. Money play is won by whoever leads."""
        if not self.finished:
            return None
        if loser := self.out_of_time:
            return loser.opponent
        if self.results[-1].final:
            return self.results[-1].winner
        white, black = self.score or (0, 0)
        return None if white == black else Player.WHITE if white > black else Player.BLACK

    def last_action(self, before: int | None = None) -> int | None:
        """The index of the last standing event that a player could undo."""
        for index in reversed(range(len(self.standing) if before is None else before)):
            event = self.standing[index]
            if isinstance(event, e.Edit) and event.chosen:
                break
            follows = isinstance(event, e.GameOver) and self.states[index].decided
            if not follows and not isinstance(event, CONSEQUENCES):
                return index
        return None

    def last_moves(self, most: int) -> list[int]:
        return e.last_moves(self.standing, most)
