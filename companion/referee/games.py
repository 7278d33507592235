"""Choosing the referee for a game, new or stored."""

from collections.abc import Sequence
from typing import Any

from companion.referee.backgammon.fair import Die, system_die
from companion.referee.backgammon.referee import BackgammonReferee
from companion.referee.backgammon.touch import ScreenBoard
from companion.referee.backgammon.tracker import Tracker
from companion.referee.base import Referee
from companion.referee.events import Event, Start
from companion.referee.options import Board, Options
from companion.referee.reversi.camera import ReversiReferee
from companion.referee.reversi.keeper import ReversiKeeper

TRACKERS = {Board.CAMERA: BackgammonReferee, Board.SCREEN: ScreenBoard, Board.UNSEEN: Tracker}


def referee_for(game: str, options: Options, throw: Die | None = None) -> Referee[Any]:
    """`throw` gives one electronic die; by default it comes from the operating system."""
    if game == Tracker.game:
        return TRACKERS[options.board](options, throw or system_die)
    if game == ReversiKeeper.game:
        return ReversiReferee(options) if options.board is Board.CAMERA else ReversiKeeper(options)
    raise ValueError(f"there is no game called {game!r}")


def resume(events: Sequence[Event], throw: Die | None = None) -> Referee[Any]:
    """The referee of one stored record, as it was after its last event."""
    if not events or not isinstance(start := events[0], Start):
        raise ValueError("a record begins with its start")
    referee = referee_for(start.game, start.options, throw)
    referee.restore(events)
    return referee
