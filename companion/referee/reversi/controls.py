"""What the menu's corrections do at a real Reversi board. No button is needed to play."""

from dataclasses import replace
from functools import partial

from companion.referee import commands as c
from companion.referee.game import Controls
from companion.referee.reversi.board import STATES, places_of
from companion.referee.reversi.game import ReversiGame
from companion.referee.reversi.observation import Seen
from companion.referee.reversi.state import ReversiState
from companion.referee.reversi.table import Table
from companion.referee.watch import Watch

GameWatch = Watch[ReversiState, Table, Seen]


def controls(watch: GameWatch) -> Controls:
    game = watch.game
    assert isinstance(game, ReversiGame)
    if not game.state.playing:
        return Controls({}, {})
    return Controls(
        {}, {c.Expect: partial(_expect, watch, game), c.CorrectSquare: partial(_correct, watch, game)}
    )


def _expect(watch: GameWatch, game: ReversiGame, expect: c.Expect) -> None:
    expected = game.state.position, game.legal(expect.move)
    watch.beliefs = tuple(
        each._replace(table=each.table._replace(expected=expected)) for each in watch.beliefs
    )
    watch.signal(None)


def _correct(watch: GameWatch, game: ReversiGame, correction: c.CorrectSquare) -> None:
    """With nothing wrong on the board, it is the position that the camera has led astray."""
    square, position = game.square(correction.square), game.state.position
    if watch.seen and watch.seen.size == position.size:
        seen = watch.seen.again(watch.now, game.options)
        place = int(places_of(position.size, watch.best.table.turns)[square])
        watch.seen = replace(seen, places=seen.places.corrected(place, STATES[correction.disc]))
    if not watch.best.wrong and position.at(square) is not correction.disc:
        game.correct(correction)
    elif watch.seen:
        watch.step(watch.seen)
