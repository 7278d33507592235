"""Positions and repairs as the view holds them: by places on the board, and by colour."""

from collections.abc import Iterable
from dataclasses import replace

from companion.game.options import Mode
from companion.referee.backgammon.board import for_white
from companion.referee.layout import Layout
from companion.referee.view import Arrow, BackgammonView
from companion.rules.backgammon import (
    BAR,
    OFF,
    Position,
    Shift,
    landings,
    parse_steps,
    progress,
    shifts_between,
)
from companion.rules.player import Player


def arrows(shifts: Iterable[Shift], mover: Player, layout: Layout) -> tuple[Arrow, ...]:
    sides = ((mover if own else mover.opponent, start, end) for own, start, end in shifts)
    return tuple(
        Arrow(side, layout.place(side, start), layout.place(side, end)) for side, start, end in sides
    )


def play_arrows(move: str, mover: Player, layout: Layout) -> tuple[Arrow, ...]:
    return arrows((Shift(True, step.start, step.end) for step in parse_steps(move)), mover, layout)


def with_board(view: BackgammonView, board: Position, mover: Player, layout: Layout) -> BackgammonView:
    white, black = whites = for_white(board, mover)
    points = {
        layout.place(Player.WHITE, point): white[point] or -black[BAR - point] for point in range(1, BAR)
    }
    last = view.last
    return replace(
        view,
        layout=layout,
        points=tuple(points[place] for place in range(24)),
        bar=(white[BAR], black[BAR]),
        off=(white[OFF], black[OFF]),
        pips=None if view.options.mode is Mode.RECORD else whites.pips,
        last_arrows=play_arrows(last.move, last.player, layout) if last else (),
    )


def with_repair(view: BackgammonView, table: Position, target: Position) -> BackgammonView:
    """Both boards are from White's side."""
    return replace(view, repair=arrows(shifts_between(table, target), Player.WHITE, view.layout))


def with_progress(view: BackgammonView, now: Position, lifted: int | None) -> BackgammonView:
    """The dice left on the mover's board `now`, and where the checker from the point `lifted` may land."""
    mover, position = view.mover, view.position
    first, second = view.dice
    assert mover and position and first and second
    if stage := progress(position, (first, second), now):
        view = replace(view, dice_left=stage.dice_left)
    if lifted:
        places = (
            view.layout.place(mover, point) for point in landings(position, (first, second), now, lifted)
        )
        view = replace(view, lifted=view.layout.place(mover, lifted), landings=tuple(places))
    return view


def with_play_to_make(view: BackgammonView, now: Position, wanted: Position, move: str) -> BackgammonView:
    assert view.mover
    if now == view.position:
        return replace(view, repair=play_arrows(move, view.mover, view.layout))
    return replace(view, repair=arrows(shifts_between(now, wanted), view.mover, view.layout))
