"""The game in play. Every event is stored before anyone is told of it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Glimpse
from companion.app.game_store import GameStore
from companion.app.options import NAMES, GuidedOptions, flagged, options_for, same_rules
from companion.game.events import Event, GameOver
from companion.game.options import Board
from companion.game.record import Record
from companion.referee.commands import Command
from companion.referee.referee import Referee
from companion.referee.view import GameView
from companion.settings import Settings

Listener = Callable[[Sequence[Event], Referee], None]


@dataclass(frozen=True)
class WantedGame:
    """What the command line asked to play, and so which stored game may be resumed."""

    board: Board | None = None
    game: str | None = None
    same_rules: bool = False  # flags named the rules, so a game by others will not do
    recording: bool = False  # it holds its own game, so money play that has come to rest is over

    def fits(self, record: Record[Any], settings: Settings, flags: Mapping[str, Any]) -> bool:
        start, last = record.start, record.standing[-1]
        wanted = options_for(settings, start.game, start.options.board)
        names = ((getattr(start.options, name), flags.get(name)) for name in NAMES)
        return not (
            (record.finished if self.recording else isinstance(last, GameOver) and last.final)
            or self.game not in (None, start.game)
            or (self.same_rules and not same_rules(start.options, wanted))
            or flags.get("score", (0, 0)) not in ((0, 0), start.options.score)
            or any(stored and given and stored != given for stored, given in names)  # other players
        )


class Session:
    def __init__(self, dispatcher: Dispatcher, store: GameStore) -> None:
        self.dispatcher, self.store = dispatcher, store
        self.listeners: list[Listener] = []

    @property
    def view(self) -> GameView | None:
        return self.dispatcher.referee.view if self.dispatcher.referee else None

    @property
    def id(self) -> int | None:
        """The stored game that is in play."""
        referee = self.dispatcher.referee
        return self.store.id_of(referee.game) if referee and referee.record.events else None

    def resume_last(self, wanted: WantedGame, settings: Settings, flags: Mapping[str, Any]) -> int | None:
        """Take up the game that was last in play, if it is wanted, and return its id."""
        last = self.store.last_in_play(wanted.board)
        if not last or not wanted.fits(Record(last[1]), settings, flags):
            return None
        id, events = last
        self.resume(id, events)
        start = Record(events).start
        options = options_for(
            replace(settings, match_length=start.options.length), start.game, start.options.board
        )
        self.amend(flagged(options, flags), 0.0)
        return id

    def resume(self, id: int, events: Sequence[Event]) -> None:
        self.dispatcher.resume(events)
        self.store.resume(id, events)

    def begin(self, board: Board, game: str | None, first: GuidedOptions | None = None) -> None:
        self.store.leave_game()
        self.dispatcher.begin(board, game, first)

    def begin_with(self, events: Sequence[Event]) -> None:
        """A new record, whose first events these are."""
        self.dispatcher.resume(events)
        self._announce(events)

    def see(self, glimpse: Glimpse) -> None:
        self._announce(self.dispatcher.see(glimpse))

    def do(self, command: Command, t: float) -> None:
        self._announce(self.dispatcher.do(command, t))

    def finish(self, t: float) -> None:
        self._announce(self.dispatcher.finish(t))

    def change(self, settings: Settings, t: float, now: Collection[str] = ()) -> None:
        self._announce(self.dispatcher.change(settings, t, now))

    def amend(self, changes: Mapping[str, Any], t: float) -> None:
        self._announce(self.dispatcher.amend(changes, t))

    def _announce(self, events: Sequence[Event]) -> None:
        if events and (referee := self.dispatcher.referee):
            self.store.append(referee.game, events)
            for listener in self.listeners:
                listener(events, referee)
