"""A stored game, move by move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import overload

from companion.referee.events import Edit, Event, GameOver, Move, NextGame, Play, Start, TurnEnded, standing
from companion.referee.games import resume
from companion.referee.options import Board
from companion.referee.view import View

STEPS = (Start, NextGame, Move, Play, TurnEnded, Edit, GameOver)


class Replay(Sequence[View]):
    """Each view is worked out when it is asked for, so that a long match opens at once."""

    def __init__(self, events: Sequence[Event]) -> None:
        start, *rest = standing(events)
        assert isinstance(start, Start)
        if start.options.board is Board.CAMERA:  # show the position itself, and wait for no look
            start = replace(start, options=replace(start.options, board=Board.SCREEN))
        self._events = [start, *rest]
        self._ends = [end for end, event in enumerate(self._events, 1) if isinstance(event, STEPS)]
        self._latest: tuple[int, View] | None = None

    def __len__(self) -> int:
        return len(self._ends)

    @overload
    def __getitem__(self, index: int) -> View: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[View]: ...
    def __getitem__(self, index: int | slice) -> View | Sequence[View]:
        if isinstance(index, slice):
            return [self[step] for step in range(len(self))[index]]
        end = self._ends[index]
        if not self._latest or self._latest[0] != end:
            self._latest = end, resume(self._events[:end]).view
        return self._latest[1]
