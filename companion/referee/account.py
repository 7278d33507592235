"""An account: one way in which the game may have gone, and how well it explains all that was seen."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from companion.referee.events import Event, NextGame, Start
from companion.referee.history import History
from companion.referee.journal import S
from companion.referee.options import Options
from companion.referee.places import Pieces, Places, picked
from vision.evidence import Floats, Look

T = TypeVar("T")
BLAMELESS = inf  # the wait before a warning that is never given


class Signal(Enum):
    """What is known of a turn's end from elsewhere than the camera."""

    DONE = auto()  # the mover has pressed their button
    PLAYED_ON = auto()  # the opponent is about to roll or double by button
    END = auto()  # the recording has ended


@dataclass(frozen=True, eq=False, kw_only=True)
class Observation:
    """All that is known of the table at one moment, whoever is right about the game."""

    t: float
    look: Look
    options: Options
    places: Places
    blind: bool = False  # the board has been out of sight since the last observation
    signal: Signal | None = None

    def again(self, t: float, options: Options, signal: Signal | None = None) -> Self:
        """The same table later, with nothing new on it."""
        return replace(self, t=t, options=options, places=self.places.unchanged(), blind=False, signal=signal)

    def completes(self, earlier: Self) -> bool:
        """Whether this holds all that the earlier one did, and differs only where a hand was."""
        return False


class WrongBoard(NamedTuple):
    """A board that the rules did not lead to. It may yet be mended, or be left standing."""

    origin: Hashable  # the position in which it came about: each has one warning at a time
    fault: Any  # the game's own description
    since: float
    wait: float = 0.0  # the share of the players' patience to allow, as it may be something under way
    debt: float = 0.0  # what it will cost once it has lasted that long
    unseen: bool = False  # it came about while the camera was blind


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
    choices: tuple[History[S], ...] = ()  # what the last entry may have been, until the game goes on

    @property
    def state(self) -> S:
        return self.history.state

    @property
    def blameless(self) -> bool:
        """The board is wrong by nobody's slip: it is being cleared, or was changed out of sight."""
        return self.wrong is not None and self.wrong.wait == BLAMELESS

    @property
    def unseen(self) -> bool:
        return self.wrong is not None and self.wrong.unseen

    def costing(self, more: float) -> "Account[S, T]":
        return self._replace(cost=self.cost + more)

    def then(self, t: float, *events: Event) -> "Account[S, T]":
        if not events:
            return self
        stood = None if any(isinstance(event, Start | NextGame) for event in events) else self.stood
        return self._replace(history=self.history.then(events, t), stood=stood, choices=())

    def back_to(self, length: int) -> "Account[S, T]":
        stood = self.stood if self.stood and self.stood.length <= length else None
        return self._replace(history=self.history.until(length), wrong=None, stood=stood, choices=())

    def facing(self, places: Places) -> "Account[S, T]":
        """Looks at an unchanged place are one piece of evidence, but a changed one is to be paid for anew."""
        return self._replace(paid=self.paid * ~places.changed)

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
        account = self.then(t, *events).costing(self.wrong.debt)
        return account._replace(wrong=None, stood=Stood(self.wrong, account.history.length))
