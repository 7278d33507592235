"""The game in play. Every event is stored before anyone is told of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from companion.loop.agreement import options_for, same_rules
from companion.loop.eye import Glimpse
from companion.loop.keeper import Keeper
from companion.loop.table import Table
from companion.records.log import is_finished, start_of
from companion.referee.base import Referee
from companion.referee.commands import Command
from companion.referee.events import Event, GameOver, standing
from companion.referee.options import Board
from companion.referee.view import View
from companion.settings import Settings

Listener = Callable[[Sequence[Event], Referee[Any]], None]


@dataclass(frozen=True)
class Wanted:
    """What the command line asked to play, and so which stored game may be resumed."""

    board: Board | None = None
    game: str | None = None
    these_rules: bool = False  # flags named the rules, so a game by others will not do
    recording: bool = False  # it holds its own game, so money play that has come to rest is over

    def fits(self, events: Sequence[Event], settings: Settings) -> bool:
        start, last = start_of(events), standing(events)[-1]
        board = start.options.board
        return not (
            (is_finished(events) if self.recording else isinstance(last, GameOver) and last.final)
            or self.game not in (None, start.game)
            or (self.these_rules and not same_rules(start.options, options_for(settings, start.game, board)))
        )


class Sitting:
    def __init__(self, table: Table, keeper: Keeper) -> None:
        self.table, self.keeper = table, keeper
        self.listeners: list[Listener] = []

    @property
    def view(self) -> View | None:
        return self.table.referee.view if self.table.referee else None

    def resume(self, wanted: Wanted, settings: Settings) -> int | None:
        """Take up the game that was left, if it is wanted, and return its id."""
        left = self.keeper.left_on_table(wanted.board)
        if not left or not wanted.fits(left[1], settings):
            return None
        id, events = left
        self.table.resume(events)
        self.keeper.resume(id, events)
        self._store_start(self.table.amend())
        return id

    def begin(self, board: Board, game: str | None) -> None:
        self.keeper.clear_table()
        self.table.begin(board, game)

    def see(self, glimpse: Glimpse) -> None:
        self._announce(self.table.see(glimpse))

    def do(self, command: Command, t: float) -> None:
        self._announce(self.table.do(command, t))

    def finish(self, t: float) -> None:
        self._announce(self.table.finish(t))

    def change(self, settings: Settings) -> None:
        self._store_start(self.table.change(settings))

    def _store_start(self, amended: bool) -> None:
        if amended and self.table.referee:
            self.keeper.amend(start_of(self.table.referee.events))

    def _announce(self, events: Sequence[Event]) -> None:
        if events and (referee := self.table.referee):
            self.keeper.keep(referee.game, events)
            for listener in self.listeners:
                listener(events, referee)
