"""What every referee does: keep the record and the clock, answer buttons and commands, offer a view."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, NamedTuple

from companion.language import N_
from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.clock import Clock
from companion.referee.journal import Journal, S
from companion.referee.options import Options
from companion.referee.text import Text
from companion.referee.view import Phase, View
from companion.rules.player import Player
from vision.evidence import Look, Sight

REFUSAL_SECONDS = 4.0
CLOCK_MARK_SECONDS = 10.0

Handlers = dict[type[c.Command], Callable[[Any], None]]


class Action(NamedTuple):
    """What a button does now."""

    label: str
    run: Callable[[], None]
    by: Player | None = None  # whose decision it is, if anybody's


class Refused(Exception):
    def __init__(self, template: str, /, **values: str | int | Text) -> None:
        super().__init__(template)
        self.why = Text.of(template, **values)


class Referee(ABC, Generic[S]):
    """`see`, `do`, `tick` and `finish` each take the time in seconds, and return the new events."""

    game: ClassVar[str]

    def __init__(self, options: Options, blank: S) -> None:
        self.options = options
        self.confirmed: Look | None = None  # the last look that showed the position just as it is
        self._journal = Journal(blank)
        self._clock: Clock | None = None
        self._now: float | None = None
        self._sight = Sight.NO_BOARD
        self._fresh: list[e.Event] = []
        self._view: View | None = None
        self._refusal: tuple[Text, float] | None = None
        self._marked = 0.0
        self._expected: str | None = None
        self._second_chance: Player | None = None

    def see(self, look: Look, t: float, *, photo: bool = False) -> list[e.Event]:
        """Weigh a settled look. A `photo` stands for a table that has been still for some time."""
        return self.tick(t)

    def do(self, command: c.Command, t: float) -> list[e.Event]:
        self._advance(t)
        self._refusal = self._view = None
        by_companion = isinstance(command, c.ByCompanion)
        command = command.command if isinstance(command, c.ByCompanion) else command
        try:
            if not by_companion and self._is_companions(self._decider(command)):
                raise Refused(N_("That is for the companion to do."))
            if isinstance(command, c.Press):
                self._press(command.button)
            elif handler := self._handlers().get(type(command)):
                handler(command)
            elif isinstance(command, c.Undo):
                raise Refused(N_("There is nothing to undo."))
            else:
                raise Refused(N_("That cannot be done just now."))
        except Refused as refused:
            self._refuse(refused)
        return self._flush()

    def amend(self, options: Options, t: float) -> list[e.Event]:
        """Go on with other names, or in another mode. The rules must be the same."""
        self._advance(t)
        if options != self.options:
            self._emit(e.OptionsChanged(options))
        return self._flush()

    def tick(self, t: float, sight: Sight | None = None) -> list[e.Event]:
        self._advance(t)
        return self._flush()

    def finish(self, t: float) -> list[e.Event]:
        """The recording has ended, so nothing more will be mended or answered."""
        return self.tick(t)

    def restore(self, events: Iterable[e.Event]) -> None:
        for event in events:
            self._record(event)
        if self._clock and self._clock.running:
            self._clock = replace(self._clock, paused=True)

    @property
    def events(self) -> Sequence[e.Event]:
        """Those of the current record, take-backs included."""
        return self._journal.events

    @property
    def view(self) -> View:
        if self._view is None:
            actions = {button: self._action(button) for button in c.Button if button is not c.Button.HELP}
            view = self._describe()
            self._view = replace(
                view,
                prompt=self._overriding_prompt() or view.prompt,
                refusal=self._refusal[0] if self._refusal else None,
                buttons={
                    button: Text(action.label)
                    for button, action in actions.items()
                    if isinstance(action, Action) and not self._is_companions(action.by)
                },
                allowed=frozenset(self._handlers()),
                clocks=self._clock.shown if self._clock else None,
                moves=e.count_moves(self._journal.standing),
                expected=self._expected,
                sight=self._sight,
            )
        return self._view

    @abstractmethod
    def _describe(self) -> View:
        """The game's own part of the view."""

    @abstractmethod
    def _button(self, button: c.Button) -> Action | Refused: ...

    @abstractmethod
    def _forfeit(self, loser: Player) -> None:
        """End the game of a player who is out of time."""

    @property
    def _state(self) -> S:
        return self._journal.state

    @property
    def _playing(self) -> bool:
        return self._state.phase not in (Phase.SETUP, Phase.OVER)

    @property
    def _delay(self) -> float:
        return 0.0

    def _handlers(self) -> Handlers:
        """The commands that make sense now."""
        handlers: Handlers = {}
        if self._journal.events:
            handlers[c.NewGame] = lambda _: self._new_game()
        if self._journal.last_action() is not None:
            handlers[c.Undo] = lambda _: self._undo()
        if self._playing and self._journal.last_moves(1):
            handlers[c.OfferTakeback] = lambda _: self._offer_takeback()
        if self._clock and self._clock.running:
            handlers[c.PauseClock] = lambda _: self._pause()
            handlers[c.AddTime] = self._add_time
        return handlers

    def _action(self, button: c.Button) -> Action | Refused:
        if self._second_chance and button.player is self._second_chance:
            return Action(N_("Take back"), lambda: self._rewind(self._journal.last_moves(1)[0]))
        return self._button(button)

    def _decider(self, command: c.Command) -> Player | None:
        """The player whose decision this command would make."""
        if isinstance(command, c.Press) and command.button is not c.Button.HELP:
            action = self._action(command.button)
            return action.by if isinstance(action, Action) else None
        if isinstance(command, c.Resign):
            return command.player
        return self._state.turn if isinstance(command, c.MakeMove | c.Touch) else None

    def _is_companions(self, decider: Player | None) -> bool:
        return decider is not None and decider is self.options.companion

    def _press(self, button: c.Button) -> None:
        if button is not c.Button.HELP:
            action = self._action(button)
            if isinstance(action, Refused):
                raise action
            action.run()

    def _refuse(self, refused: Refused) -> None:
        self._refusal = refused.why, (self._now or 0.0) + REFUSAL_SECONDS

    def _overriding_prompt(self) -> Text | None:
        if self._second_chance:
            return self._say(N_("{name}, you may take that move back."), self._second_chance)
        if self._clock and self._clock.paused:
            return Text(N_("The clock is stopped until you play on."))
        return None

    def _say(self, template: str, player: Player, **values: str | int | Text) -> Text:
        return Text.of(template, name=self.options.name(player), **values)

    def _not_your_turn(self) -> Refused:
        assert self._state.turn
        return Refused(N_("{name} is to play."), name=self.options.name(self._state.turn))

    def _advance(self, t: float) -> None:
        elapsed = max(t - self._now, 0.0) if self._now is not None else 0.0
        self._now = t
        if self._refusal and t >= self._refusal[1]:
            self._refusal = self._view = None
        if self._clock and self._clock.ticking:
            before, self._clock = self._clock, self._clock.later(elapsed)
            if before.shown != self._clock.shown:
                self._view = None
            if loser := self._clock.flagged:
                self._forfeit(loser)
            elif t - self._marked >= CLOCK_MARK_SECONDS:
                self._emit(e.ClockMark())

    def _flush(self) -> list[e.Event]:
        fresh, self._fresh = self._fresh, []
        return fresh

    def _emit(self, event: e.Event, clock: tuple[float, float, float] | None = None) -> None:
        if not self._journal.events and not isinstance(event, e.Start):
            self._emit(e.Start(self.game, self.options))
        self._marked = self._now or 0.0
        if clock is None and self._clock and not isinstance(event, e.Start):
            clock = self._clock.stamp
        event = replace(event, t=self._marked, clock=clock)
        self._record(event)
        self._fresh.append(event)

    def _record(self, event: e.Event) -> None:
        """Fold in one event, new or stored."""
        self._journal.add(event)
        self._view = None
        acted = not isinstance(event, e.Illegal | e.Repaired | e.ClockMark | e.OptionsChanged)
        if acted:
            self._expected = self._second_chance = None
        if isinstance(event, e.Start | e.OptionsChanged):
            self.options = event.options
        self._wind_clock(event, acted)

    def _wind_clock(self, event: e.Event, acted: bool) -> None:
        clock, seconds = self._clock, self.options.clock
        # Money play has no end to share the time over, so each of its games gets all of it.
        if isinstance(event, e.Start) or (isinstance(event, e.NextGame) and not self.options.length):
            clock = Clock(seconds, seconds) if seconds > 0 else None
        elif clock and event.clock:
            clock = Clock(*event.clock, running=clock.running, paused=clock.paused and not acted)
        if clock and clock.running is not self._state.on_clock:
            delay = clock.delay if isinstance(event, e.Takeback) else self._delay
            clock = replace(clock, running=self._state.on_clock, delay=delay)
        self._clock = clock

    def _pause(self) -> None:
        assert self._clock
        self._clock = replace(self._clock, paused=not self._clock.paused)
        self._emit(e.ClockMark())

    def _add_time(self, added: c.AddTime) -> None:
        assert self._clock
        self._clock = self._clock.added(added.player, added.seconds)
        self._emit(e.ClockMark())

    def _new_game(self) -> None:
        self._emit(e.Start(self.game, self.options))

    def _offer_takeback(self) -> None:
        moves = (self._journal.standing[index] for index in self._journal.last_moves(1))
        self._second_chance = next(move.player for move in moves if isinstance(move, e.Move | e.Play))

    def _undo(self) -> None:
        """Undo the last action; against the companion, back to a choice of the human's."""
        journal, companion = self._journal, self.options.companion
        index = journal.last_action()
        assert index is not None
        while companion and getattr(journal.standing[index], "player", None) is companion:
            if (earlier := journal.last_action(index)) is None:
                break
            index = earlier
        self._rewind(index)

    def _rewind(self, kept: int) -> None:
        """Go back at the players' request."""
        self._take_back(kept)

    def _take_back(self, kept: int) -> None:
        standing = self._journal.standing
        moment = standing[kept]
        if isinstance(moment, e.GameOver) and moment.ending is e.Ending.TIME:
            # As it was at that moment, the clock would run out again at once.
            moment = next(event for event in reversed(standing[:kept]) if not isinstance(event, e.ClockMark))
        full = (self.options.clock, self.options.clock, 0.0) if self._clock else None
        self._emit(e.Takeback(e.count_moves(standing[kept:]), kept), moment.clock or full)
