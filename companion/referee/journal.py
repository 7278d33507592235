"""One record's events, and the state that they fold to."""

from collections.abc import Hashable
from typing import Generic, Protocol, Self, TypeVar

from companion.referee import events as e
from companion.referee.view import Phase
from companion.rules.player import Player

# These follow from another event, and go when that one is undone.
CONSEQUENCES = (e.Start, e.NextGame, e.Pass, e.Illegal, e.Repaired, e.Stands, e.Doubt, e.ClockMark)


class State(Protocol):
    @property
    def phase(self) -> Phase: ...

    @property
    def position(self) -> Hashable: ...

    @property
    def playing(self) -> bool: ...

    @property
    def turn(self) -> Player | None:
        """Who is waited for."""

    @property
    def on_clock(self) -> Player | None: ...

    @property
    def decided(self) -> bool:
        """The game's end follows from the last action, with nothing more to enter."""

    def after(self, event: e.Event) -> Self: ...


S = TypeVar("S", bound=State)


class Journal(Generic[S]):
    """`states[n]` is the state after the first `n` standing events, so a take-back only cuts two lists."""

    def __init__(self, blank: S) -> None:
        self.events: list[e.Event] = []
        self.standing: list[e.Event] = []
        self.states = [blank]
        self.warned = False  # an `Illegal` is yet to be followed by `Repaired` or `Stands`

    @property
    def state(self) -> S:
        return self.states[-1]

    def add(self, event: e.Event) -> None:
        if isinstance(event, e.Start):
            self.events, self.standing, self.states = [], [], self.states[:1]
        if isinstance(event, e.Takeback):
            del self.standing[event.kept :], self.states[event.kept + 1 :]
        elif isinstance(event, e.OptionsChanged):
            self.standing[0] = e.start_of([self.standing[0], event])
        else:
            self.states.append(self.state.after(event))
            self.standing.append(event)
        if isinstance(event, e.Start | e.Illegal | e.Repaired | e.Stands):
            self.warned = isinstance(event, e.Illegal)
        self.events.append(event)

    def last_action(self, before: int | None = None) -> int | None:
        """The index of the last standing event that a player could undo."""
        for index in reversed(range(len(self.standing) if before is None else before)):
            event = self.standing[index]
            follows = isinstance(event, e.GameOver) and self.states[index].decided
            if not follows and not isinstance(event, CONSEQUENCES):
                return index
        return None

    def last_moves(self, most: int) -> list[int]:
        return e.last_moves(self.standing, most)
