"""A game of Reversi, as a review sees it."""

from collections.abc import Iterator

from companion.analysis.decision import Decision
from companion.analysis.reversi.decision import REVERSE, DiscMove
from companion.analysis.reversi.openings import opening as opening
from companion.analysis.subject import ReviewItem, for_white
from companion.game.events import Move
from companion.game.record import Record
from companion.game.reversi.state import ReversiState
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant

PURE_SKILL = True


def decision_of(id: str) -> Decision:
    squares, side, *_ = id.split()
    turn = Player.BLACK if side == "X" else Player.WHITE
    return DiscMove(Position.from_rows(squares, turn, Variant(reverse=id.endswith(REVERSE))))


def items(record: Record[ReversiState]) -> Iterator[ReviewItem]:
    moves = [
        (line.before.position.past_any_pass(), move) for line in record.lines if (move := line.find(Move))
    ]
    for number, (position, move) in enumerate(moves, 1):
        if move.stood or not position.flips(position.square(move.move)):
            yield ReviewItem(1, number, stood=True)
        else:
            yield ReviewItem(1, number, DiscMove(position), move.move)
    if outcome := record.state.position.outcome:
        yield ReviewItem(1, len(moves), plotted=False, result=for_white(outcome.winner))
