"""What an account of Reversi holds beyond the record."""

from typing import NamedTuple

from companion.game.reversi.state import ReversiState
from companion.referee.account import Account
from companion.referee.reversi.lines import Reading
from companion.referee.reversi.observation import Seen
from companion.rules.reversi import Position, Square


class Table(NamedTuple):
    turns: int = 0  # quarter turns from the board as seen to the rules' squares
    askew: int = 0  # the squares whose disc lies across a line, and has been paid for
    unchecked: int = 0  # once we have lost track, the squares that have been hidden ever since
    expected: tuple[Position, Square] | None = None  # the companion's move in that position


GameAccount = Account[ReversiState, Table]


def reading_of(account: GameAccount, seen: Seen) -> Reading:
    return Reading(account.owed(seen.places.costs), seen.places, seen.size, account.table.turns)


def expected_in(account: GameAccount, position: Position) -> Square | None:
    expected = account.table.expected
    return expected[1] if expected and expected[0] == position else None
