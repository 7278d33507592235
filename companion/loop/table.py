"""The second half of the pipeline: glimpses and commands to events, by the referee of the game in view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from companion.loop.agreement import amended, chosen_game, options_for, same_rules
from companion.loop.eye import Glimpse
from companion.referee.backgammon.fair import Die
from companion.referee.base import Referee
from companion.referee.commands import Command
from companion.referee.events import Event, Start
from companion.referee.games import referee_for, resume
from companion.referee.options import Board, Options
from companion.settings import Settings
from vision.evidence import Look


class Table:
    """Has no referee until a board is seen or a game is chosen. Events are always `referee`'s."""

    def __init__(
        self,
        settings: Settings,
        confirm: Callable[[Look], None] = lambda look: None,
        throw: Die | None = None,
    ) -> None:
        self.referee: Referee[Any] | None = None
        self.board = Board.CAMERA
        self.game = chosen_game(settings)  # the only one wanted, if any
        self._settings = settings
        self._confirm, self._throw = confirm, throw
        self._aside: dict[str, Referee[Any]] = {}  # a game goes on if its board comes back into view
        self._latest: Glimpse | None = None  # that had a look
        self._heeded = True  # whether the referee has had it
        self._outdated = False  # the settings now ask for other rules than the referee's

    def see(self, glimpse: Glimpse) -> list[Event]:
        self.note(glimpse, heed_later=True)
        events = self._heed(self._latest, glimpse.t) if self._latest and not self._heeded else []
        return events + self._ask(lambda referee: referee.tick(glimpse.t, glimpse.sight))

    def note(self, glimpse: Glimpse, *, heed_later: bool) -> None:
        """Keep track of the board without refereeing it, as during a lesson."""
        if glimpse.look:
            self._latest, self._heeded = glimpse, not heed_later

    def do(self, command: Command, t: float) -> list[Event]:
        return self._ask(lambda referee: referee.do(command, t))

    def finish(self, t: float) -> list[Event]:
        """The recording has ended."""
        return self._ask(lambda referee: referee.finish(t))

    def begin(self, board: Board, game: str | None) -> None:
        """Leave whatever is being played. With no `game`, the settings or else the camera tell which."""
        self.board, self.game = board, game or chosen_game(self._settings)
        self._aside.clear()
        self._seat(self._new(self.game) if self.game else None)

    def resume(self, events: Sequence[Event]) -> None:
        referee = resume(events, self._throw)
        self.board = referee.options.board
        self._seat(referee)

    def change(self, settings: Settings) -> bool:
        """Apply new settings as far as the game allows. True if its `Start` has been amended."""
        before, self._settings = self._settings, settings
        if settings.game != before.game and self.board is Board.CAMERA:
            self.game = chosen_game(settings)
        if not (referee := self.referee):
            return False
        wanted = self._options(referee.game)
        if wanted == options_for(before, referee.game, self.board):
            return False
        if not referee.events:
            self._seat(self._new(referee.game))
            return False
        self._outdated = not same_rules(referee.options, wanted)
        return self.amend()

    def amend(self) -> bool:
        """Bring the game in play in line with the settings. True if that changed its `Start`."""
        if not self.referee or not self.referee.events:
            return False
        start, *rest = self.referee.events
        assert isinstance(start, Start)
        options = amended(start.options, self._options(start.game))
        if options != start.options:
            self._seat(resume([replace(start, options=options), *rest], self._throw))
        return options != start.options

    def _heed(self, glimpse: Glimpse, t: float) -> list[Event]:
        look = glimpse.look
        self._heeded = True
        if not look or self.board is not Board.CAMERA or self.game not in (None, look.game):
            return []
        if self.referee and self.referee.game != look.game:
            if self.referee.events and not look.sure:
                return []
            self._aside[self.referee.game] = self.referee
        if not self.referee or self.referee.game != look.game:
            self._seat(self._aside.pop(look.game, None) or self._new(look.game))
            self._heeded = True
        events = self._ask(lambda referee: referee.see(look, t, photo=glimpse.photo))
        if self.referee and self.referee.confirmed is look:
            self._confirm(look)
        return events

    def _ask(self, question: Callable[[Referee[Any]], list[Event]]) -> list[Event]:
        if not self.referee:
            return []
        events = question(self.referee)
        for index, event in enumerate(events):
            if isinstance(event, Start) and self._outdated:
                self._seat(self._new(event.game))  # which the latest look will start
                return events[:index]
        return events

    def _seat(self, referee: Referee[Any] | None) -> None:
        self.referee, self._heeded = referee, False
        self._outdated = referee is not None and not same_rules(referee.options, self._options(referee.game))

    def _new(self, game: str) -> Referee[Any]:
        return referee_for(game, self._options(game), self._throw)

    def _options(self, game: str) -> Options:
        return options_for(self._settings, game, self.board)
