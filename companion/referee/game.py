"""A game: its log, its clock and the players' commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from typing import Any, ClassVar, Generic, NamedTuple, Self

from companion.game import events as e
from companion.game.narration import narrate
from companion.game.options import Options
from companion.game.record import Record
from companion.game.state import S
from companion.language import N_
from companion.referee import commands as c
from companion.referee.clock import Clock
from companion.referee.view import GameView
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text, phrase, text_of

REMARK_SECONDS = 4.0
CLOCK_MARK_SECONDS = 10.0

Handlers = dict[type[c.Command], Callable[[Any], None]]


class ButtonAction(NamedTuple):
    """What a button does now."""

    label: str
    run: Callable[[], None]
    by: Player | None = None  # whose decision it is, if anybody's


class Refused(Exception):
    def __init__(self, template: str, /, **values: str | int | Text) -> None:
        super().__init__(Text(template, values))


class Controls(NamedTuple):
    """What each button and each command does now."""

    buttons: dict[c.Button, ButtonAction | Refused]
    handlers: Handlers


class Game(ABC, Generic[S]):
    """With no camera this is all there is to a referee."""

    name: ClassVar[str]

    def __init__(self, options: Options, blank: S) -> None:
        self.options = options
        self.record = Record(blank=blank)
        self.fresh: list[e.Event] = []  # since the last `flush`
        self.changed = True  # since a view was last made
        self._clock = self._wound()
        self._now: float | None = None
        self._remark: tuple[Text, float] | None = None
        self._marked = 0.0
        self._second_chance: Player | None = None

    def copy(self) -> Self:
        other = copy(self)
        other.record, other.fresh = self.record.copy(), self.fresh.copy()
        return other

    def restore(self, events: Iterable[e.Event]) -> None:
        for event in events:
            self._record(event)
        if self._clock and self._clock.running:
            self._clock = replace(self._clock, paused=True)

    def controls(self, camera: Controls | None = None) -> Controls:
        """The game's own, under any that the camera adds."""
        buttons = {button: self._button(button) for button in (c.Button.WHITE, c.Button.BLACK, c.Button.CUBE)}
        buttons |= camera.buttons if camera else {}
        if self._second_chance:
            take_back = ButtonAction(N_("Take back"), lambda: self.take_back(self.record.last_moves(1)[0]))
            buttons[c.Button(self._second_chance)] = take_back
        return Controls(buttons, self._handlers() | (camera.handlers if camera else {}))

    def obey(self, command: c.Command, controls: Controls) -> None:
        """What may not be done is refused in the view."""
        self._remark, self.changed = None, True
        by_companion = isinstance(command, c.ByCompanion)
        command = command.command if isinstance(command, c.ByCompanion) else command
        try:
            action = self._action(command, controls)
            if not by_companion and self._is_companions(action.by):
                raise Refused("That is for the companion to do.")
            action.run()
        except Refused as refused:
            self._remark = text_of(refused), (self._now or 0.0) + REMARK_SECONDS

    def amend(self, options: Options) -> None:
        """Go on with other names, another mode or another clock. The rules must be the same."""
        if options != self.options:
            self.emit(e.OptionsChanged(options))

    def completed(self, view: GameView, controls: Controls) -> GameView:
        """The view, with what is the same in every game."""
        return replace(
            view,
            prompt=self._overriding_prompt() or view.prompt,
            remark=self._remark[0] if self._remark else None,
            buttons={
                button: Text(action.label)
                for button, action in controls.buttons.items()
                if isinstance(action, ButtonAction) and not self._is_companions(action.by)
            },
            allowed=frozenset(controls.handlers),
            clocks=self._clock.shown if self._clock else None,
            moves=self.record.moves,
            doubts=len(self.record.doubts),
        )

    @abstractmethod
    def describe(self) -> GameView:
        """The game's own part of the view."""

    @abstractmethod
    def _button(self, button: c.Button) -> ButtonAction | Refused: ...

    @abstractmethod
    def _forfeit(self, loser: Player) -> None:
        """End the game of a player who is out of time."""

    @property
    def state(self) -> S:
        return self.record.state

    @property
    def _delay(self) -> float:
        return 0.0

    @property
    def _full_time(self) -> float:
        """What each player gets if the clock is wound now."""
        return self.options.clock

    @property
    def _open(self) -> bool:
        """Whether a command may add to the record. A camera's record waits for the board."""
        return bool(self.record.events)

    def _handlers(self) -> Handlers:
        """The commands that make sense now."""
        handlers: Handlers = {}
        if self.record.events:
            handlers[c.NewGame] = lambda _: self._new_game()
        if self._begun:
            handlers[c.Undo] = lambda _: self._undo()
        if self.state.playing and self.record.last_moves(1):
            handlers[c.OfferTakeback] = lambda _: self._offer_takeback()
        if self._clock and self._clock.running:
            handlers[c.PauseClock] = lambda _: self._pause()
        if self._clock and self._open and not self.state.result:
            handlers[c.AddTime] = self._add_time
        return handlers

    def _action(self, command: c.Command, controls: Controls) -> ButtonAction:
        if isinstance(command, c.Press):
            action = controls.buttons.get(command.button, ButtonAction("", lambda: None))
            if isinstance(action, Refused):
                raise action
            return action
        if handler := controls.handlers.get(type(command)):
            mover = self.state.turn if isinstance(command, c.MakeMove | c.Touch) else None
            return ButtonAction(
                "", lambda: handler(command), command.player if isinstance(command, c.Resign) else mover
            )
        undo = isinstance(command, c.Undo)
        raise Refused("There is nothing to undo." if undo else N_("That cannot be done just now."))

    def _is_companions(self, decider: Player | None) -> bool:
        return decider is not None and decider is self.options.companion

    def _overriding_prompt(self) -> Text | None:
        if self._second_chance:
            return self.say(N_("{name}, you may take that move back."), self._second_chance)
        if self._clock and self._clock.paused:
            return phrase("The clock is stopped until you play on.")
        return None

    def say(self, template: str, player: Player, **values: str | int | Text) -> Text:
        return phrase(template, name=self.options.name(player), **values)

    def _winning(self, winner: Player, template: str) -> Text:
        on_time = self.state.result is not None and self.state.result.ending is Ending.TIME
        return self.say(N_("{name} wins on time!") if on_time else template, winner)

    def _going_on(self, button: c.Button, onward: ButtonAction) -> ButtonAction | Refused:
        """After a result. A player who has not seen the flag fall will press, so then only Cube goes on."""
        on_time = self.state.result is not None and self.state.result.ending is Ending.TIME
        return onward if (button is c.Button.CUBE) == on_time else Refused("The game is over.")

    def _not_your_turn(self) -> Refused:
        assert self.state.turn
        return Refused("{name} is to play.", name=self.options.name(self.state.turn))

    def advance(self, t: float) -> None:
        elapsed = max(t - self._now, 0.0) if self._now is not None else 0.0
        self._now = t
        if self._remark and t >= self._remark[1]:
            self._remark, self.changed = None, True
        if self._clock and self._clock.ticking:
            before, self._clock = self._clock, self._clock.later(elapsed)
            if before.shown != self._clock.shown:
                self.changed = True
            if loser := self._clock.flagged:
                self._forfeit(loser)
            elif t - self._marked >= CLOCK_MARK_SECONDS:
                self.emit(e.ClockMark())

    def emit_all(self, events: Iterable[e.Event]) -> None:
        for event in events:
            self.emit(event)

    def flush(self) -> list[e.Event]:
        fresh, self.fresh = self.fresh, []
        return fresh

    def emit(self, event: e.Event, clock: tuple[float, float, float] | None = None) -> None:
        if not self.record.events and not isinstance(event, e.Start):
            self.emit(e.Start(self.name, self.options))
        self._marked = self._now or 0.0
        if clock is None and self._clock and not isinstance(event, e.Start):
            clock = self._clock.stamp
        event = replace(event, t=self._marked, clock=clock)
        self._record(event)
        self.fresh.append(event)

    def _record(self, event: e.Event) -> None:
        """Fold in one event, new or stored."""
        self.record.add(event)
        self.changed = True
        acted = not isinstance(event, e.Illegal | e.Repaired | e.Doubt | e.ClockMark | e.OptionsChanged)
        if acted:
            self._second_chance = None
        before = self.options
        if isinstance(event, e.Start | e.OptionsChanged):
            self.options = event.options
        # Once play has begun, only adding a clock or taking it away changes the players' time.
        retimed = bool(before.clock) != bool(self.options.clock) or (
            (before.clock, before.score) != (self.options.clock, self.options.score) and not self._begun
        )
        self._wind_clock(event, acted, retimed)

    @property
    def _begun(self) -> bool:
        return self.record.last_action() is not None

    def _wound(self) -> Clock | None:
        return Clock(self._full_time, self._full_time) if self.options.clock > 0 else None

    def _wind_clock(self, event: e.Event, acted: bool, retimed: bool) -> None:
        clock = self._clock
        # Money play has no end to share the time over, so each of its games gets all of it.
        if (
            retimed
            or isinstance(event, e.Start)
            or (isinstance(event, e.NextGame) and not self.options.length)
        ):
            clock = self._wound()
        elif clock and event.clock:
            clock = Clock(*event.clock, running=clock.running, paused=clock.paused and not acted)
        if clock and clock.running is not self.state.on_clock:
            delay = clock.delay if isinstance(event, e.Takeback) else self._delay
            clock = replace(clock, running=self.state.on_clock, delay=delay)
        self._clock = clock

    def _pause(self) -> None:
        assert self._clock
        self._clock = replace(self._clock, paused=not self._clock.paused)
        self.emit(e.ClockMark())

    def _add_time(self, added: c.AddTime) -> None:
        assert self._clock
        self.emit(e.ClockMark(), self._clock.added(added.player, added.seconds).stamp)

    def _new_game(self) -> None:
        self.emit(e.Start(self.name, self.options.from_score()))

    def _offer_takeback(self) -> None:
        moves = (self.record.standing[index] for index in self.record.last_moves(1))
        self._second_chance = next(move.player for move in moves if isinstance(move, e.Move | e.PlayMade))

    def _undo(self) -> None:
        """Undo the last action; against the companion, back to a choice of the human's."""
        record, companion = self.record, self.options.companion
        index = record.last_action()
        assert index is not None
        while companion and getattr(record.standing[index], "player", None) is companion:
            if (earlier := record.last_action(index)) is None:
                break
            index = earlier
        undone = narrate(record.standing[index], self.options)
        self.take_back(index)
        self._remark = (
            phrase("Undone: {what}", what=undone) if undone else phrase("The turn is given back."),
            (self._now or 0.0) + REMARK_SECONDS,
        )

    def take_back(self, kept: int) -> None:
        standing = self.record.standing
        moment = standing[kept]
        if isinstance(moment, e.FlagFell) or getattr(moment, "ending", None) is Ending.TIME:
            # As it was at that moment, the clock would run out again at once.
            moment = next(event for event in reversed(standing[:kept]) if not isinstance(event, e.ClockMark))
        full = (self._full_time, self._full_time, 0.0) if self._clock else None
        self.emit(e.Takeback(e.count_moves(standing[kept:]), kept), moment.clock or full)
