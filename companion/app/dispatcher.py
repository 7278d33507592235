"""The second half of the pipeline: hands glimpses and commands to the referee of the game in view."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.app.eye import Eye, Glimpse
from companion.app.inputs import Amended, Began, Commanded, Finished, Input, Returned, Saw, Threw, Waited
from companion.app.options import (
    NAMES,
    GuidedOptions,
    amendments,
    chosen_game,
    named,
    options_for,
    same_rules,
)
from companion.app.tape import Tape
from companion.game.backgammon import state as backgammon
from companion.game.codec import to_stored
from companion.game.events import Event, NextGame, Start
from companion.game.options import Board, Options
from companion.referee.backgammon.electronic_dice import Die, system_die
from companion.referee.commands import Command
from companion.referee.games import referee_for, resume
from companion.referee.referee import Referee
from companion.settings import Settings

NIL: tuple[tuple[int, int], bool | None] = (0, 0), None


class Dispatcher:
    """Has no referee until a board is seen or a game is chosen. Events are always `referee`'s."""

    def __init__(
        self, settings: Settings, eye: Eye | None = None, throw: Die = system_die, tape: Tape | None = None
    ) -> None:
        """The `eye` is told what the referee makes of its looks."""
        self.referee: Referee | None = None
        self.board = Board.CAMERA
        self.game = chosen_game(settings)  # the only one wanted, if any
        self._settings = settings
        self._score = settings.score, settings.crawford_game  # at which the next match is to begin
        self._first: GuidedOptions | None = None
        self._eye, self._die, self.tape = eye, throw, tape
        self._aside: dict[str, Referee] = {}  # a game goes on if its board comes back into view
        self._latest: Glimpse | None = None  # the last one that had a look
        self._delivered = True  # whether the referee has had it
        self._waiting: dict[str, Any] = {}  # changed options, which the next game is to have

    def see(self, glimpse: Glimpse) -> list[Event]:
        self.note(glimpse, deliver_later=True)
        events = self._deliver(self._latest, glimpse.t) if self._latest and not self._delivered else []
        events += self._ask(Waited([glimpse.t], glimpse.sight))
        if self._eye and self.referee and self.referee.disputes():
            self._eye.look_again()
        return events

    def foresee(self, glimpse: Glimpse) -> Callable[[], None] | None:
        """As the referee's."""
        if not self.referee or glimpse.photo:
            return None
        return self.referee.foresee(glimpse.look, glimpse.t, glimpse.sight)

    def note(self, glimpse: Glimpse, *, deliver_later: bool) -> None:
        """Keep track of the board without refereeing it, as during a lesson."""
        if glimpse.look:
            self._latest, self._delivered = glimpse, not deliver_later

    def do(self, command: Command, t: float) -> list[Event]:
        return self._ask(Commanded.of(command, t))

    def finish(self, t: float) -> list[Event]:
        """The recording has ended."""
        return self._ask(Finished(t))

    def begin(self, board: Board, game: str | None, first: GuidedOptions | None = None) -> None:
        """Leave whatever is being played. With no `game`, the settings or else the camera tell which."""
        self.board, self.game = board, game or chosen_game(self._settings)
        self._first = first
        self._leave()
        self._use(self._new(self.game) if self.game else None)

    def resume(self, events: Sequence[Event]) -> None:
        referee = resume(events, self._throw)
        self.board = referee.options.board
        self._first = GuidedOptions(referee.options.companion is not None) if referee.options.guided else None
        if self.game or self.board is not Board.CAMERA:
            self.game = referee.game
        self._leave()
        self._score = NIL
        self._use(referee)

    def change(self, settings: Settings, t: float, now: Collection[str] = ()) -> list[Event]:
        """These are for the next game. The settings named in `now` also change in the game in play."""
        before, self._settings = self._settings, settings
        if settings.game != before.game and self.board is Board.CAMERA:
            self.game = chosen_game(settings)
        if not (referee := self.referee):
            return []
        if self._options(referee.game, before) != self._options(referee.game) and not referee.record.events:
            self._use(self._new(referee.game))
        length = referee.options.length  # for which the clock's time is given
        old, new = (
            self._options(referee.game, replace(each, match_length=length)) for each in (before, settings)
        )
        changes = amendments(old, new) | named(new, now)
        self._waiting |= changes
        if now or referee.record.last_action() is None:  # a game that has not begun is the next one
            return self.amend(changes, t)
        return []

    def amend(self, changes: Mapping[str, Any], t: float) -> list[Event]:
        """Change these options of the game in play."""
        if not (referee := self.referee) or not referee.record.events:
            return []
        return self._ask(Amended(t, replace(referee.options, **changes)))

    def _deliver(self, glimpse: Glimpse, t: float) -> list[Event]:
        look = glimpse.look
        self._delivered = True
        if not look or self.board is not Board.CAMERA or self.game not in (None, look.game):
            return []
        if self.referee and self.referee.game != look.game:
            if self.referee.record.events and not look.sure:
                return []
            self._aside[self.referee.game] = self.referee
        if not self.referee or self.referee.game != look.game:
            aside = self._aside.pop(look.game, None)
            self._use(aside or self._new(look.game), returning=aside is not None)
            self._delivered = True
        events = self._ask(Saw(t, look.game, look, glimpse.photo))
        if self._eye and self.referee and self.referee.confirmed:
            self._eye.confirm(self.referee.confirmed)
        return events

    def _ask(self, told: Input) -> list[Event]:
        if not self.referee:
            return []
        if self.tape and self.tape.full:  # from here on it is replayed as after a restart
            self.tape.wipe()
            self._note_referee(self.referee)
        events = told.tell(self.referee)
        options = self.referee.options
        told.kept = next(
            (index for index, event in enumerate(events) if self._needs_new_referee(event, options)), None
        )
        if self.referee.game == backgammon.GAME:
            begun = self.referee.record.last_action() is not None
            self._score = NIL if begun else (options.score, options.crawford_game)
        if self.tape:
            self.tape.add(told, events[: told.kept])
        if told.kept is not None:
            self._use(self._new(self.referee.game))  # which the latest look will start
            return events[: told.kept]
        next_game = next((event for event in events if self._is_another_game(event)), None)
        return events + self.amend(self._waiting, next_game.t) if next_game else events

    def _is_another_game(self, event: Event) -> bool:
        """Each game of money play stands alone, but a match is one."""
        return isinstance(event, NextGame) and self.referee is not None and not self.referee.options.length

    def _needs_new_referee(self, event: Event, options: Options) -> bool:
        """A new record begins with outdated options, or money play goes on with other players."""
        if isinstance(event, Start):
            wanted = self._options(event.game)
            return bool(amendments(event.options, wanted)) or not same_rules(event.options, wanted)
        other_players = any(
            self._waiting[name] != getattr(options, name) for name in NAMES if name in self._waiting
        )
        return self._is_another_game(event) and other_players

    def _leave(self) -> None:
        self._aside.clear()
        if self.referee:
            self._score = NIL
        if self.tape and not self.tape.whole_run:
            self.tape.wipe()

    def _use(self, referee: Referee | None, returning: bool = False) -> None:
        self.referee, self._delivered, self._waiting = referee, False, {}
        if referee:
            self._note_referee(referee, returning)

    def _note_referee(self, referee: Referee, returning: bool = False) -> None:
        if self.tape:
            events = [] if returning else [to_stored(event) for event in referee.record.events]
            self.tape.add(
                Returned(referee.game) if returning else Began(referee.game, referee.options, events)
            )

    def _throw(self) -> int:
        face = self._die()
        if self.tape:
            self.tape.add(Threw(face))
        return face

    def _new(self, game: str) -> Referee:
        options = self._options(game)
        if game == backgammon.GAME and not self._first and not 0 < options.length <= max(self._score[0]):
            options = options.from_score(*self._score)
        return referee_for(game, options, self._throw)

    def _options(self, game: str, settings: Settings | None = None) -> Options:
        return (self._first.options if self._first else options_for)(
            settings or self._settings, game, self.board
        )
