"""Positions and repairs as the view holds them: by places on the board, and by colour."""

from collections.abc import Iterable
from dataclasses import replace

from companion.referee.layout import Layout
from companion.referee.view import Arrow, BackgammonView
from companion.rules.backgammon import BAR, OFF, Position, Shift, parse_steps
from companion.rules.player import Player


def for_white(position: Position, mover: Player) -> Position:
    """Turn a position from the mover's side to White's, or back."""
    return position if mover is Player.WHITE else position.swapped()


def arrows(shifts: Iterable[Shift], mover: Player, layout: Layout) -> tuple[Arrow, ...]:
    sides = ((mover if own else mover.opponent, start, end) for own, start, end in shifts)
    return tuple(
        Arrow(side, layout.place(side, start), layout.place(side, end)) for side, start, end in sides
    )


def play_arrows(move: str, mover: Player, layout: Layout) -> tuple[Arrow, ...]:
    return arrows((Shift(True, step.start, step.end) for step in parse_steps(move)), mover, layout)


def with_board(view: BackgammonView, board: Position, mover: Player, layout: Layout) -> BackgammonView:
    white, black = whites = for_white(board, mover)
    points = {layout.place(Player.WHITE, point): white[point] - black[BAR - point] for point in range(1, BAR)}
    last = view.last
    return replace(
        view,
        layout=layout,
        points=tuple(points[place] for place in range(24)),
        bar=(white[BAR], black[BAR]),
        off=(white[OFF], black[OFF]),
        pips=whites.pips,
        last_arrows=play_arrows(last.move, last.player, layout) if last else (),
    )
