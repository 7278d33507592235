"""What an account of backgammon holds beyond the record."""

from math import log
from typing import NamedTuple

import numpy as np

from companion.referee.account import Account
from companion.referee.backgammon.board import pieces_of
from companion.referee.backgammon.observation import Zone
from companion.referee.backgammon.state import MatchState
from companion.referee.backgammon.throws import Throw
from companion.referee.layout import Layout
from companion.referee.places import Pieces
from companion.rules.backgammon import Dice, Position
from companion.rules.player import Player
from vision.evidence import Floats

HABIT = 0.25  # the weight of the latest throw in what is expected of the next
SUREST_HABIT = 0.93


class Turn(NamedTuple):
    """The turn in hand, from its roll until its play."""

    mover: Player
    throw: Throw = Throw()
    earlier: Floats | None = None  # the rolls' costs from before the dice were pushed
    ended: bool = False  # its signal has come
    waived: float = 0.0  # what has been paid for going on all the same
    wanted: Position | None = None  # what the companion's play leaves
    pledged: float = 0.0  # the part of `waived` that comes back if the board was a slip after all

    @property
    def rolls(self) -> Floats:
        if self.earlier is None:
            return self.throw.rolls
        both = self.throw.rolls + self.earlier
        return np.asarray(both - both.min())


class Table(NamedTuple):
    layout: Layout = Layout()
    turn: Turn | None = None
    halves: tuple[float, float] = (0.5, 0.5)  # how often White and Black throw on White's right
    last: tuple[Throw, Dice] | None = None  # the throw that was last played, and as what
    cube_lay: Zone | None = None  # before it was last offered

    def end_of(self, player: Player) -> Zone:
        """Where that player keeps the cube: each sits by their own home board."""
        return Zone.BOTTOM if self.layout.white_bottom == (player is Player.WHITE) else Zone.TOP

    def thrown_by(self, player: Player, throw: Throw) -> tuple["Table", float]:
        """The table that has learnt from this throw, and the cost of it being that player's."""
        if throw.right is None:
            return self, 0.0
        right = throw.right if self.layout.white_bottom else 1 - throw.right
        index = int(player is Player.BLACK)
        usual = min(max(self.halves[index], 1 - SUREST_HABIT), SUREST_HABIT)
        cost = log(max(usual, 1 - usual) / (usual * right + (1 - usual) * (1 - right)))
        learnt = usual + HABIT * (right - usual)
        return self._replace(halves=(self.halves[0], learnt) if index else (learnt, self.halves[1])), cost


MatchAccount = Account[MatchState, Table]


def lawful_pieces(account: MatchAccount) -> Pieces:
    """The position, as it should lie."""
    position = account.state.position_of(Player.WHITE)
    assert position
    return pieces_of(position, Player.WHITE, account.table.layout)


def with_turn(account: MatchAccount, turn: Turn | None) -> MatchAccount:
    return account._replace(table=account.table._replace(turn=turn))
