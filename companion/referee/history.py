"""A game's events with the state after each, as an immutable value that many accounts can share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, NamedTuple

from companion.referee import events as e
from companion.referee.journal import Journal, S


class History(NamedTuple, Generic[S]):
    events: tuple[e.Event, ...]  # without their times and clocks, so that equal accounts are equal
    states: tuple[S, ...]  # `states[n]` follows the first `n` events
    times: tuple[float, ...]  # when each happened at the table

    @classmethod
    def of(cls, journal: Journal[S]) -> "History[S]":
        kept = [n for n, event in enumerate(journal.standing) if not isinstance(event, e.REMARKS)]
        return cls(
            tuple(replace(journal.standing[n], t=0.0, clock=None) for n in kept),
            (journal.states[0], *(journal.states[n + 1] for n in kept)),
            tuple(journal.standing[n].t for n in kept),
        )

    @property
    def state(self) -> S:
        return self.states[-1]

    @property
    def length(self) -> int:
        return len(self.events)

    def then(self, events: Iterable[e.Event], t: float) -> "History[S]":
        history = self
        for event in events:
            history = History(
                (*history.events, event), (*history.states, history.state.after(event)), (*history.times, t)
            )
        return history

    def until(self, length: int) -> "History[S]":
        return History(self.events[:length], self.states[: length + 1], self.times[:length])

    def since(self, length: int) -> "History[S]":
        return History(self.events[length:], self.states[length:], self.times[length:])

    def shared(self, other: "History[S]") -> int:
        """How many events the two begin with alike."""
        length = min(self.length, other.length)
        while self.events[:length] != other.events[:length]:
            length -= 1
        return length

    def begins_with(self, other: "History[S]") -> bool:
        return self.events[: other.length] == other.events

    def last_moves(self, most: int) -> list[int]:
        """The indices of the latest moves that led to this position, latest first."""
        return e.last_moves(self.events, most)
