"""The parts of a study: the two sides, and each move's score on its square and in its row."""

from collections.abc import Sequence
from dataclasses import replace

from companion.language import _
from companion.presenter.colours import Colours
from companion.presenter.pictures import BackgammonPicture, Picture
from companion.presenter.scene import Card
from companion.presenter.study.position import ScoredMove
from companion.screen.boards.pieces import draw_piece
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import EDGE, GOLD, INK, MINT, QUIET, SKY, TEXT


def showing(picture: Picture, move: ScoredMove | None) -> Picture:
    return (
        replace(picture, arrows=move.arrows) if move and isinstance(picture, BackgammonPicture) else picture
    )


def draw_sides(canvas: Canvas, box: Box, cards: Sequence[Card], colours: Colours) -> None:
    for card, row in zip(cards, box.rows(2, 2), strict=True):
        if card.lit:
            canvas.rect(row, EDGE, 8)
        disc, row = row.inset(4, 0).cut_left(20, 6)
        score, row = row.cut_right(38, 2)
        note, name = row.cut_right(70 if card.note else 0, 2)
        draw_piece(canvas, disc.centre, 10, (canvas.theme.board or colours).of(card.player))
        canvas.text(card.name, name, 18, bold=card.lit, foreign=True)
        if card.note:
            canvas.text(card.note, note, 15, TEXT if card.lit else QUIET, across=RIGHT)
        canvas.text(card.score, score, 21, bold=True, across=RIGHT, foreign=True)


def draw_figure(canvas: Canvas, square: Box, move: ScoredMove, chosen: bool) -> None:
    """So that colour does not speak alone, the best is dark on light, and the one played has a ring."""
    radius = square.w * (0.45 if move.score or chosen else 0.14)
    face = GOLD if chosen else MINT if move.best else INK if move.score else SKY
    canvas.rect(Box.around(square.centre, 2 * radius, radius * (1.5 if move.score else 2)), face, 6)
    if move.played:
        canvas.rect(square.inset(0.5), SKY, 6, width=3)
    if move.score:
        size = square.w * (0.5 if len(move.score) < 3 else 0.43)
        canvas.label(move.score, square.centre, size, TEXT if face is INK else INK)


def draw_move(canvas: Canvas, row: Box, move: ScoredMove, focused: bool) -> None:
    if focused:
        canvas.rect(row, GOLD, 8)
    elif move.played:
        canvas.rect(row, SKY, 8, width=2)
    loss, row = row.inset(6, 0).cut_right(52, 3)
    score, name = row.cut_right(60, 2)
    ink = INK if focused else MINT if move.best else TEXT
    canvas.text(move.label, name, 18, ink, bold=move.best, foreign=True)
    canvas.text(move.score, score, 16, ink, bold=move.best, across=RIGHT, foreign=True)
    if move.best:
        draw_icon(canvas, "star", loss.at(0.6, 0.5), 18, ink)
    canvas.text(move.loss, loss, 14, INK if focused else QUIET, across=RIGHT, foreign=True, grow=False)


def draw_more(canvas: Canvas, row: Box, count: str, focused: bool) -> None:
    canvas.rect(row.inset(0, 1), GOLD if focused else EDGE, 8)
    canvas.text(" · ".join((_("More"), count)), row, 16, INK if focused else TEXT, across=MIDDLE)
