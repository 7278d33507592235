"""An account: one way in which the game may have gone, and how well it explains all that was seen."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from companion.game.events import Event, NextGame, Start
from companion.game.options import Options
from companion.game.state import S
from companion.referee.history import History
from companion.referee.lull import Lull
from companion.referee.places import Pieces, Places, picked
from companion.referee.step import AccountStep
from vision.evidence import Floats, Look

T = TypeVar("T")


class Signal(Enum):
    """What is known of a turn's end from elsewhere than the camera."""

    DONE = auto()  # the mover has pressed their button
    PLAYED_ON = auto()  # the opponent is about to roll or double by button
    END = auto()  # the recording has ended


@dataclass(frozen=True, eq=False, kw_only=True)
class Moment:
    """The latest look, and all else that has reached the referee with it or since."""

    t: float
    look: Look
    options: Options
    lull: Lull
    gap: bool = False  # anything may have happened unseen since the look before
    signal: Signal | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Observation(Moment):
    """A moment, compared with the one before it."""

    places: Places
    stirred: bool  # the table is not as it lay


class Blame(Enum):
    SLIP = auto()  # a player's
    CLEARING = auto()  # nobody's: the board is being cleared or set up
    LOST = auto()  # ours: we have lost track of the game


class WrongBoard(NamedTuple):
    """A board that the rules did not lead to. It may yet be mended, or be left standing."""

    origin: Hashable  # the position in which it came about: each has one warning at a time
    fault: Any  # the game's own description
    since: float
    blame: Blame = Blame.SLIP
    wait: float = 0.0  # still seconds before a warning
    lapse: AccountStep | None = (
        None  # it may be something under way, and takes this step if the wait runs out
    )


class Stood(NamedTuple):
    wrong: WrongBoard
    length: int  # of the history, with it


class Account(NamedTuple, Generic[S, T]):
    history: History[S]
    table: T  # the game's own notes on how the board lies and what else is on it
    pieces: Pieces  # what lies on the board
    paid: Floats  # at each place, for as long as neither the reading nor the pieces there change
    cost: float = 0.0  # in nats
    wrong: WrongBoard | None = None
    stood: Stood | None = None  # the latest wrong board that the players played on from
    unvouched: tuple[Stood, ...] = ()  # those that have yet to get their doubt
    choices: tuple[History[S], ...] = ()  # what the last entry may have been, until the game goes on
    undone: frozenset[Any] = frozenset()  # positions that an undo left, until the board is put back
    guessing: bool = False  # one doubt covers all its entries for the time being
    taken: Mapping[str, int] = {}  # how often it has taken each step

    @property
    def state(self) -> S:
        return self.history.state

    @property
    def blameless(self) -> bool:
        """The board is wrong by nobody's slip."""
        return self.wrong is not None and self.wrong.blame is not Blame.SLIP

    @property
    def lost(self) -> bool:
        return self.wrong is not None and self.wrong.blame is Blame.LOST

    def costing(self, more: float) -> "Account[S, T]":
        """For evidence against it. What it says has happened is paid for by `taking`."""
        return self._replace(cost=self.cost + more) if more else self

    def taking(self, step: AccountStep, times: int = 1) -> "Account[S, T]":
        if not times:
            return self
        taken = {**self.taken, step.name: self.taken.get(step.name, 0) + int(times)}
        return self._replace(cost=self.cost + step.cost * times, taken=taken)

    def then(self, t: float, *events: Event) -> "Account[S, T]":
        if not events:
            return self
        stood = None if any(isinstance(event, Start | NextGame) for event in events) else self.stood
        return self._replace(history=self.history.then(events, t), stood=stood, choices=())

    def back_to(self, length: int) -> "Account[S, T]":
        stood = self.stood if self.stood and self.stood.length <= length else None
        unvouched = tuple(each for each in self.unvouched if each.length <= length)
        history = self.history.until(length)
        return self._replace(history=history, wrong=None, stood=stood, unvouched=unvouched, choices=())

    def facing(self, seen: Observation) -> "Account[S, T]":
        """Looks at an unchanged place are one piece of evidence, but a changed one is to be paid for anew.

        Time is evidence too: a wrong board that has lasted was not something under way.
        """
        account, wrong = self._replace(paid=self.paid * ~seen.places.changed), self.wrong
        if wrong and wrong.lapse and seen.lull.lasts(wrong.wait):
            return account.taking(wrong.lapse)._replace(wrong=wrong._replace(lapse=None))
        return account

    def owed(self, costs: Floats) -> Floats:
        """The costs, less what has been paid already."""
        owed, places = costs.copy(), np.arange(len(costs))
        owed[places, self.pieces] = np.maximum(costs[places, self.pieces] - self.paid, 0)
        return owed

    def showing(self, pieces: Pieces, costs: Floats) -> "Account[S, T]":
        """With these pieces on the board, and charged for how ill they fit."""
        before = self.paid * (pieces == self.pieces)
        paid = np.maximum(picked(costs, pieces), before)
        return self._replace(pieces=pieces, paid=paid, cost=self.cost + float((paid - before).sum()))

    def excused(self, pieces: Pieces, costs: Floats) -> "Account[S, T]":
        """With these pieces, whatever the board shows until it is next touched."""
        return self._replace(pieces=pieces, paid=picked(costs, pieces))

    def left_standing(self, t: float, *events: Event) -> "Account[S, T]":
        assert self.wrong
        account = self.then(t, *events)
        account = account.taking(self.wrong.lapse) if self.wrong.lapse else account
        stood = Stood(self.wrong, account.history.length)
        return account._replace(wrong=None, stood=stood, unvouched=(*self.unvouched, stood))
