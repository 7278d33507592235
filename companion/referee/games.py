"""Putting together the referee of a game, new or stored."""

from collections.abc import Sequence
from typing import Any

from companion.game.events import Event, Start
from companion.game.options import Board, Options
from companion.referee.backgammon import controls as backgammon_controls
from companion.referee.backgammon import presenter as backgammon_presenter
from companion.referee.backgammon.electronic_dice import Die, system_die
from companion.referee.backgammon.game import BackgammonGame
from companion.referee.backgammon.model import BACKGAMMON
from companion.referee.backgammon.screen_board import ScreenBoard
from companion.referee.game import Game
from companion.referee.referee import RealBoard, Referee
from companion.referee.reversi import controls as reversi_controls
from companion.referee.reversi import presenter as reversi_presenter
from companion.referee.reversi.game import ReversiGame
from companion.referee.reversi.model import REVERSI

REAL_BOARDS = {
    BackgammonGame.name: RealBoard(BACKGAMMON, backgammon_controls.controls, backgammon_presenter.present),
    ReversiGame.name: RealBoard(REVERSI, reversi_controls.controls, reversi_presenter.present),
}


def referee_for(
    name: str, options: Options, throw: Die | None = None, events: Sequence[Event] = ()
) -> Referee:
    """`throw` gives one electronic die; by default it comes from the operating system."""
    game: Game[Any]
    if name == BackgammonGame.name:
        game = (ScreenBoard if options.board is Board.SCREEN else BackgammonGame)(
            options, throw or system_die
        )
    elif name == ReversiGame.name:
        game = ReversiGame(options)
    else:
        raise ValueError(f"there is no game called {name!r}")
    game.restore(events)
    return Referee(game, REAL_BOARDS[name] if options.board is Board.CAMERA else None)


def resume(events: Sequence[Event], throw: Die | None = None) -> Referee:
    """The referee of one stored record, as it was after its last event."""
    if not events or not isinstance(start := events[0], Start):
        raise ValueError("a record begins with its start")
    return referee_for(start.game, start.options, throw, events)
