"""What both camera referees share: when a suspicion becomes a warning, and how a warning ends."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from companion.language import N_
from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.base import Action, Handlers, Referee, Refused
from companion.referee.journal import S
from companion.referee.options import Mode
from companion.referee.text import Text
from companion.referee.view import Phase, Slip, View
from companion.referee.weighing import Quirks
from vision.evidence import Look, Sight

GRACE = 0.8  # still seconds before a warning: a hand that only paused will move again by then
DOUBTFUL_GRACE = 1.6
PLAYED_ON = 4  # moves after a warning that, at a recording's end, show that the players let it stand
BLIND = {
    Sight.DARK: N_("It is too dark for me to see the board."),
    Sight.NO_BOARD: N_("I cannot see the board."),
}


class Suspicion(NamedTuple):
    slip: Slip
    where: int  # a mask: two tables that share a bit have the same thing wrong
    due: float  # inf once it has been reported


class Watching(Referee[S]):
    """The camera's part of a referee. Its own fields are immutable values, so a shallow copy is a twin."""

    _look: Look | None = None
    _photo = False
    _quirks = Quirks()
    _suspicion: Suspicion | None = None
    _reported = -1  # the `where` of the warning that is up; after a restart, anywhere
    _restoring = False  # after an undo, until the board is put back
    # While a warning is up, a twin in record mode follows the players, in case they accept the board.
    _twin: "Watching[S] | None" = None

    @abstractmethod
    def _judge(self) -> None:
        """Weigh the last look against the state. Doing so again changes nothing."""

    @abstractmethod
    def _take_in(self, look: Look) -> None:
        """Note what only a new look can tell."""

    @abstractmethod
    def _take_as_seen(self) -> None:
        """Make the board as last seen the position."""

    @abstractmethod
    def _acceptable(self) -> bool:
        """The board as last seen is not the position, and could be."""

    def see(self, look: Look, t: float, *, photo: bool = False) -> list[e.Event]:
        self._advance(t)
        if look.game == self.game:
            self._look, self._photo, self._view = look, photo, None
            self._sight = Sight.HAND if look.hidden.any() else Sight.CLEAR
            self._take_in(look)
            self._judge()
            self._shadow(look, t)
        return self._flush()

    def tick(self, t: float, sight: Sight | None = None) -> list[e.Event]:
        self._advance(t)
        if sight is not None and sight is not self._sight:
            self._sight, self._view = sight, None
        self._warn_if_due()
        self._wake()
        return self._flush()

    def finish(self, t: float) -> list[e.Event]:
        self._advance(t)
        if self._journal.warned and (self.options.mode is Mode.RECORD or self._played_on()):
            self._accept()
        return self._flush()

    def _wake(self) -> None:
        """Act on time alone."""

    @property
    def _silent(self) -> bool:
        return self.options.mode is Mode.RECORD

    @property
    def _warning(self) -> Slip | None:
        up = self._journal.warned and not self._silent
        return self._suspicion.slip if up and self._suspicion else None

    @property
    def _up_to_date(self) -> bool:
        """The last look is how the table still is."""
        partial = self._look is not None and bool(self._look.hidden.any())
        return self._sight is Sight.CLEAR or (self._sight is Sight.HAND and partial)

    def _warned_for(self) -> float:
        """Seconds since the warning that is up was given."""
        if not self._journal.warned or self._now is None:
            return 0.0
        return self._now - next(event.t for event in reversed(self.events) if isinstance(event, e.Illegal))

    def _confirm(self, read: Sequence[int], truth: Sequence[int], leanings: Sequence[int] = ()) -> None:
        """The last look showed the position. Vision may learn from it only if it was right everywhere."""
        self._quirks = self._quirks.after(read, truth, leanings)
        if read == truth:
            self.confirmed = self._look

    def _suspect(self, slip: Slip, where: int, wait: float = 0.0) -> None:
        """Warn of this slip if the table stays as it is for `wait` seconds, or longer if poorly seen."""
        assert self._look and self._now is not None
        grace = (0.0 if self._photo else GRACE) if self._look.sure else DOUBTFUL_GRACE
        due = self._now + max(wait, grace) + self.options.still_seconds * bool(self._look.hidden.any())
        if self._journal.warned and (where & self._reported or self._played_on()):
            due, self._reported = inf, where
        elif self._suspicion and (self._suspicion.slip.reason, self._suspicion.where) == (slip.reason, where):
            due = due if self._look.hidden.any() else min(due, self._suspicion.due)
        self._suspicion = Suspicion(slip, where, due)
        self._warn_if_due()

    def _warn_if_due(self) -> None:
        if (
            self._suspicion
            and self._now is not None
            and self._now >= self._suspicion.due
            and self._up_to_date
        ):
            self._warn()

    def _warn(self) -> None:
        """Report the suspected slip now, unless it has been."""
        if self._suspicion and self._suspicion.due < inf:
            slip, self._reported, _ = self._suspicion
            self._suspicion = self._suspicion._replace(due=inf)
            self._emit(e.Illegal(slip.reason, slip.message, slip.fix, slip.player))

    def _end_warning(self, how: type[e.Repaired | e.Stands] = e.Repaired) -> None:
        self._suspicion = self._twin = None
        if self._journal.warned:
            self._emit(how())

    def _record(self, event: e.Event) -> None:
        if not isinstance(event, e.Illegal | e.ClockMark):
            self._twin = None
        if isinstance(event, e.Start | e.NextGame | e.GameOver):
            self._restoring = False
        super()._record(event)

    def _emit(self, event: e.Event, clock: tuple[float, float, float] | None = None) -> None:
        if isinstance(event, e.Start | e.NextGame | e.GameOver):
            self._end_warning(e.Stands)
        super()._emit(event, clock)

    def _shadow(self, look: Look, t: float) -> None:
        if self._twin:
            self._twin.see(look, t, photo=self._photo)
        elif self._suspicion and not self._silent:
            self._twin = twin = copy(self)
            twin.options = replace(self.options, mode=Mode.RECORD)
            twin._journal, twin._fresh, twin._clock = self._journal.copy(), [], None
            twin._judge()

    def _played_on(self) -> bool:
        """The players have gone on with their game for long, or to its end, despite the warning."""
        if not self._twin or not self._journal.warned:
            return False
        ahead = e.count_moves(self._twin._journal.standing) - e.count_moves(self._journal.standing)
        return ahead >= PLAYED_ON or not self._twin._playing

    def _catch_up_if_played_on(self) -> None:
        if self._twin and self._played_on():
            self._catch_up(self._twin)

    def _accept(self) -> None:
        twin = self._twin
        if twin and e.count_moves(twin._journal.standing) > e.count_moves(self._journal.standing):
            self._catch_up(twin)
            self._judge()
        if self._acceptable():
            self._take_as_seen()
        self._restoring = False
        self._end_warning(e.Stands)
        self._judge()

    def _catch_up(self, twin: "Watching[S]") -> None:
        """Take over what the twin has followed."""
        mine, theirs = [*self._journal.standing], twin._journal.standing
        known = {id(event) for event in mine}
        shared = sum(id(event) in known for event in theirs)
        self._end_warning(e.Stands)
        if not all(isinstance(event, e.Illegal | e.ClockMark) for event in mine[shared:]):
            self._take_back(shared)
        for event in theirs[shared:]:
            if not isinstance(event, e.Illegal | e.Repaired | e.Stands):
                self._emit(event)
        self._learn_from(twin)

    @abstractmethod
    def _learn_from(self, twin: Any) -> None:
        """Take over what the twin knows of the table beyond the record."""

    def _rewind(self, kept: int) -> None:
        super()._rewind(kept)
        self._end_warning()
        self._restoring = True
        self._judge()

    def _new_game(self) -> None:
        super()._new_game()
        self._restoring = True
        self._judge()

    def _handlers(self) -> Handlers:
        handlers = super()._handlers()
        if self._journal.warned or self._acceptable():
            handlers[c.Accept] = lambda _: self._accept()
        return handlers

    def _action(self, button: c.Button) -> Action | Refused:
        waiting = self._warning or (
            (self._restoring or self._state.phase is Phase.SETUP) and self._acceptable()
        )
        if button is c.Button.CUBE and waiting:
            return Action(N_("Accept board"), self._accept)
        return super()._action(button)

    def _overriding_prompt(self) -> Text | None:
        if self._sight in BLIND and self._state.phase is not Phase.OVER:
            return Text(BLIND[self._sight])
        if self._restoring:
            return Text(N_("Put the board back as shown."))
        if self._expected and not self._suspicion:
            return Text.of(N_("Please play {move} for me."), move=self._expected)
        return super()._overriding_prompt()

    def _describe(self) -> View:
        return replace(
            self._sketch(),
            warning=self._warning,
            restoring=self._restoring,
            palette=self._look.palette if self._look else None,
        )

    @abstractmethod
    def _sketch(self) -> View:
        """The game's own part of the view, with what the camera adds."""
