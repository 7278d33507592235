"""What the menu's corrections do at a real Reversi board. No button is needed to play."""

from companion.game.reversi.state import ReversiState
from companion.referee import commands as c
from companion.referee.game import Controls
from companion.referee.reversi.game import ReversiGame
from companion.referee.reversi.observation import Seen
from companion.referee.reversi.table import Table
from companion.referee.watch import Watch

GameWatch = Watch[ReversiState, Table, Seen]


def controls(watch: GameWatch) -> Controls:
    game = watch.game
    assert isinstance(game, ReversiGame)

    def expect(command: c.Expect) -> None:
        game.legal(command.move)
        watch.hear(command)

    def correct(command: c.CorrectSquare) -> None:
        game.square(command.square)
        watch.hear(command)

    return Controls({}, {c.Expect: expect, c.CorrectSquare: correct} if game.state.playing else {})
