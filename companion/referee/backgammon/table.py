"""What an account of backgammon holds beyond the record."""

from enum import Enum, auto
from math import log
from typing import NamedTuple

import numpy as np

from companion.game.backgammon.state import MatchState
from companion.referee.account import Account
from companion.referee.backgammon.board import pieces_of
from companion.referee.backgammon.observation import Zone
from companion.referee.backgammon.throws import Throw
from companion.referee.layout import Layout
from companion.referee.places import Pieces
from companion.rules.backgammon import Position
from companion.rules.player import Player
from vision.evidence import Floats

HABIT = 0.25  # the weight of the latest throw in what is expected of the next
SUREST_HABIT = 0.95
DICE_UNSEEN = 2  # turns running, from which the players are told


class Stage(Enum):
    """How far a turn has come. Before its roll and after its play there is no turn."""

    MOVING = auto()  # its signal is still to come, so checkers may be tried and put back
    FINISHING = auto()  # its signal came while a hand was at the board
    OPEN_ENDED = auto()  # no signal can come: its dice were never seen, or were picked up first
    SLIPPED = auto()  # it has ended in a wrong board, which may yet be mended


class Turn(NamedTuple):
    """The turn in hand, from its roll until its play."""

    mover: Player
    throw: Throw = Throw()
    stage: Stage = Stage.MOVING
    earlier: Floats | None = None  # the rolls' costs from before the dice were pushed
    wanted: Position | None = None  # what the companion's play leaves
    in_gap: bool = False  # it began or went on while we could not see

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
    beside: float = 0.2  # how often a roll that is played lies off the floor
    last: Throw | None = None  # the one that was last played
    unseen: int = 0  # turns running whose dice were not seen
    cube_lay: Zone | None = None  # before it was last offered
    whole: bool = True  # no part of the match was missed, so the cube and the score are known

    def end_of(self, player: Player) -> Zone:
        """Where that player keeps the cube: each sits by their own home board."""
        return Zone.BOTTOM if self.layout.white_bottom == (player is Player.WHITE) else Zone.TOP

    @property
    def strictness(self) -> float:
        """The chance that a die off the floor counts for nothing here, as at a club."""
        return min(max(1 - 2 * self.beside, 0.0), SUREST_HABIT)

    def void(self, throw: Throw) -> float:
        """The chance that the throw is to be made again."""
        return max(throw.cocked, self.strictness * any(throw.beside))

    def thrown_by(self, player: Player, throw: Throw) -> tuple["Table", float]:
        """The table that has learnt from this throw, and the cost of it being that player's."""
        if throw.right is None or self.void(throw) > 0.5:
            return self, 0.0
        right = throw.right if self.layout.white_bottom else 1 - throw.right
        index = int(player is Player.BLACK)
        usual = min(max(self.halves[index], 1 - SUREST_HABIT), SUREST_HABIT)
        cost = log(max(usual, 1 - usual) / (usual * right + (1 - usual) * (1 - right)))
        learnt = usual + HABIT * (right - usual)
        return self._replace(halves=(self.halves[0], learnt) if index else (learnt, self.halves[1])), cost

    def after(self, turn: Turn) -> "Table":
        """The turn has been played."""
        throw = turn.throw
        beside = self.beside + HABIT * (any(throw.beside) - self.beside) if throw.dice else self.beside
        unseen = 0 if throw.known else self.unseen + (not turn.in_gap)
        return self._replace(turn=None, last=throw, beside=beside, unseen=unseen)


MatchAccount = Account[MatchState, Table]


def lawful_pieces(account: MatchAccount) -> Pieces:
    """The position, as it should lie."""
    position = account.state.position_of(Player.WHITE)
    assert position
    return pieces_of(position, Player.WHITE, account.table.layout)


def with_turn(account: MatchAccount, turn: Turn | None) -> MatchAccount:
    return account._replace(table=account.table._replace(turn=turn))


def before_the_roll(account: MatchAccount) -> MatchAccount:
    while account.state.dice:
        account = account.back_to(account.history.length - 1)
    return with_turn(account, None)
