"""A game's events with the state after each, as an immutable value that many accounts can share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, NamedTuple

from companion.game import events as e
from companion.game.record import Record
from companion.game.state import S


class History(NamedTuple, Generic[S]):
    events: tuple[e.Event, ...]  # without their times and clocks, so that equal accounts are equal
    states: tuple[S, ...]  # `states[n]` follows the first `n` events
    times: tuple[float, ...]  # when each happened at the table

    @classmethod
    def of(cls, record: Record[S]) -> "History[S]":
        kept = [n for n, event in enumerate(record.standing) if not isinstance(event, e.REMARKS)]
        return cls(
            tuple(replace(record.standing[n], t=0.0, clock=None) for n in kept),
            (record.states[0], *(record.states[n + 1] for n in kept)),
            tuple(record.standing[n].t for n in kept),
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

    def remarking(self, length: int, doubt: e.Doubt) -> "History[S]":
        """With a doubt put in after the first so many events."""
        head, tail = self.until(length).then([doubt], doubt.at), self.since(length)
        return History(head.events + tail.events, head.states + tail.states[1:], head.times + tail.times)

    def without(self, index: int) -> "History[S]":
        """Less the doubt at this index."""
        head, tail = self.until(index), self.since(index + 1)
        return History(head.events + tail.events, head.states + tail.states[1:], head.times + tail.times)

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

    @property
    def is_suspect(self) -> bool:
        """Whether a wrong board now is more likely our own fault: people seldom slip again and again.

        So it is once two of the last three moves have stood, and just after we went on from a guess.
        """
        moves = self.last_moves(3)
        stood = [getattr(self.events[index], "stood", False) for index in moves]
        return sum(stood) > 1 or (len(moves) < 2 and self.guess is not None)

    @property
    def untried_guess(self) -> int | None:
        """The same as `guess`, but only while no move has followed it."""
        return None if self.last_moves(1) else self.guess

    @property
    def guess(self) -> int | None:
        """The index of the edit that this game last went on from, if no player vouched for it."""
        for index in reversed(range(self.length)):
            if isinstance(self.events[index], e.Start | e.NextGame | e.Edit):
                doubted = any(isinstance(event, e.Doubt) for event in self.events[index + 1 : index + 2])
                return index if doubted and isinstance(self.events[index], e.Edit) else None
        return None
