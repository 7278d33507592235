"""A small picture for the rule behind each kind of slip."""

from typing import NamedTuple

from companion.presenter.colours import Colours
from companion.presenter.pictures import Mark, ReversiPicture
from companion.presenter.shades import darker
from companion.rules.player import Player
from companion.screen.boards.backgammon import draw_point, draw_way
from companion.screen.boards.pieces import draw_badge, draw_die, draw_piece
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.theme import CORAL, MINT

# Black plays at +. A w is flipped, an x is wrongly touched, and ! is a square that is not allowed.
_CAPTURE = ("....", "+wwB", "....")
_STAYS = ("....", ".WB.", ".Bx.")
_REVERSI = {
    "illegal_square": ("....", "+wwB", "..!."),
    "wrong_colour": _CAPTURE,
    "out_of_turn": _CAPTURE,
    "missed_flip": ("+wwB", "ww..", "B.B."),
    "extra_flip": ("+wwB", "..x.", "..B."),
    "disc_flipped": _CAPTURE,
    "not_companions_move": _CAPTURE,
}
_MARKS = {"+": Mark.PLACE, "w": Mark.FLIP, "x": Mark.REMOVE, "!": Mark.REMOVE}


class Strip(NamedTuple):
    """Five points on which White moves to the right. `edge` is one that stands for the bar or the tray."""

    points: tuple[int, ...]
    ways: tuple[tuple[int, int, bool], ...]  # from, to, and whether it is allowed
    dice: tuple[int, ...] = ()
    edge: int | None = None


_COUNTED = Strip((2, 0, 0, 0, 0), ((0, 3, True),), (3,))
_BACKGAMMON = {
    "blocked_point": Strip((1, 0, 0, -2, 0), ((0, 3, False),), (3,)),
    "bar_first": Strip((1, 0, 0, 2, 0), ((0, 2, True),), (2,), edge=0),
    "die_unplayed": Strip((2, 0, 0, 0, 0), ((0, 2, True), (0, 4, True)), (4, 2)),
    "larger_die": Strip((1, 0, 0, 0, 0), ((0, 3, True), (0, 1, False)), (3, 1)),
    "backwards": Strip((0, 0, 1, 0, 0), ((2, 4, True), (2, 0, False)), (2,)),
    "bearing_off_early": Strip((1, 0, 2, 0, 0), ((2, 4, False),), (2,), edge=4),
    "blot_not_lifted": Strip((1, 0, -1, 0, 0), ((0, 2, True), (2, 4, True)), (2,), edge=4),
    "opponent_moved": Strip((2, 0, 0, 0, -2), ((4, 2, False),)),
    "checker_missing": Strip((2, 0, 3, 0, 0), ((2, 4, False),), edge=4),
}


def draw_example(canvas: Canvas, box: Box, game: str, reason: str, colours: Colours) -> None:
    if game == "reversi":
        ReversiBoard(box, _picture(_REVERSI.get(reason, _STAYS)), colours).draw(canvas)
    else:
        _draw_strip(
            canvas,
            box.fit(1.15),
            _BACKGAMMON.get(reason, _COUNTED),
            canvas.theme.board or colours,
        )


def _picture(rows: tuple[str, ...]) -> ReversiPicture:
    signs = {(row, column): sign for row, line in enumerate(rows) for column, sign in enumerate(line)}
    marks = {cell: _MARKS[sign] for cell, sign in signs.items() if sign in _MARKS}
    discs = tuple(row.translate(str.maketrans("+wx!", ".WW.")) for row in rows)
    return ReversiPicture(discs, marks=marks, wanted=dict.fromkeys(marks, Player.BLACK))


def _draw_strip(canvas: Canvas, box: Box, strip: Strip, colours: Colours) -> None:
    canvas.rect(box, colours.board, 6)
    columns = box.inset(3, 0).columns(len(strip.points))
    radius = columns[0].w * 0.48

    def checker(point: int, nth: int) -> Point:
        lift = box.h * 0.3 if point == strip.edge else 0
        return columns[point].centre[0], box.bottom - 2 - lift - (2 * nth + 1) * radius

    for point, (count, column) in enumerate(zip(strip.points, columns, strict=True)):
        if point == strip.edge:
            canvas.rect(column, darker(colours.board, 0.56), 0)
        else:
            draw_point(canvas, column.cut_bottom(box.h * 0.8)[0], False, colours.points[point % 2])
        for nth in range(abs(count)):
            draw_piece(canvas, checker(point, nth), radius, colours.light if count > 0 else colours.dark)
    for nth, face in enumerate(strip.dice):
        size = box.h * 0.28
        draw_die(
            canvas,
            (box.centre[0] + (nth - (len(strip.dice) - 1) / 2) * size * 1.1, box.y + size * 0.65),
            size,
            face,
        )
    for nth, (start, end, allowed) in enumerate(strip.ways):
        leaving = max(0, abs(strip.points[start]) - 1 - sum(way[0] == start for way in strip.ways[:nth]))
        landing = checker(end, 0 if allowed else abs(strip.points[end]) or nth)
        draw_way(
            canvas,
            checker(start, leaving),
            landing,
            -radius * (1.2 + nth),
            radius * 0.35,
            MINT if allowed else CORAL,
        )
        draw_badge(
            canvas,
            "tick" if allowed else "cross",
            (landing[0], landing[1]),
            radius * 0.7,
            MINT if allowed else CORAL,
        )
