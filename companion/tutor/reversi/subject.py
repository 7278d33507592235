"""Reversi's views and records, as the coach and the reviewer see them."""

from collections.abc import Iterator

from companion.language import N_
from companion.records.reversi import Move, ReversiRecord
from companion.referee.text import Text
from companion.referee.view import Phase, ReversiView
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant
from companion.tutor.decision import Decision
from companion.tutor.reversi.decision import REVERSE, DiscMove
from companion.tutor.reversi.openings import opening as opening
from companion.tutor.subject import Moment, for_white
from companion.tutor.views import Marks

PURE_SKILL = True


def decision(view: ReversiView) -> Decision | None:
    return DiscMove(view.position) if view.phase is Phase.MOVE and view.position.legal_moves else None


def guide(view: ReversiView) -> tuple[Marks, Text | None]:
    position = view.position
    if view.phase is not Phase.MOVE:
        return Marks(), None
    if view.placed is None:
        return Marks(legal=position.legal_moves), Text(N_("The dots show where you can play."))
    square = position.square(view.placed)
    lines = position.lines(square)
    return Marks(square=square, lines=lines), Text(N_("Flip the discs along the lines.")) if lines else None


def rest_of(view: ReversiView, shown: Marks) -> Marks:
    return shown if view.placed is None or view.position.square(view.placed) == shown.square else Marks()


def move_made(view: ReversiView, decision: Decision) -> str | None:
    last = view.last
    lawful = last and not last.stood and last.player is decision.player and last.move in decision.moves
    return last.move if last and lawful else None


def decision_of(id: str) -> Decision:
    squares, side, *_ = id.split()
    turn = Player.BLACK if side == "X" else Player.WHITE
    return DiscMove(Position.from_rows(squares, turn, Variant(reverse=id.endswith(REVERSE))))


def moments(record: ReversiRecord) -> Iterator[Moment]:
    position, number = Position.start(record.variant), 0
    for action in record.actions:
        if isinstance(action, Move):
            number += 1
            if action.stood or not position.flips(action.square):
                yield Moment(1, number, stood=True)
            else:
                yield Moment(1, number, DiscMove(position), position.name(action.square))
        position = action.position
    if outcome := position.outcome:
        yield Moment(1, number, plotted=False, result=for_white(outcome.winner))
