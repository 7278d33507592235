"""A whole review as one picture. It needs no display."""

import io
from pathlib import Path

import pygame

from companion.analysis.review import Mistake, Review
from companion.language import _
from companion.presenter.games import colours_of, picture_of
from companion.presenter.review import diagram_of
from companion.screen.boards.placing import board_in
from companion.screen.graph import draw_cards, draw_graph, draw_key, draw_number
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, Canvas
from companion.screen.kit.theme import CARD, GAP, GOLD, NIGHT, QUIET
from companion.screen.widgets import Paragraph, draw_heading, draw_paragraphs

WIDTH, HEAD, ROW = 1200, 520, 400
SCALE = 1.25


def save(review: Review, path: Path | str) -> None:
    """Write a PNG, or a JPEG if the name asks for one."""
    height = HEAD + ROW * len(review.mistakes) + 32
    canvas = Canvas(pygame.Surface((round(WIDTH * SCALE), round(height * SCALE))), SCALE)
    canvas.clear(NIGHT)
    head, rest = canvas.box.inset(16).cut_top(HEAD)
    cards, head = draw_heading(canvas, head, _("Review"), str(review.opening or review.judges)).cut_top(
        160, GAP
    )
    draw_cards(canvas, cards, review)
    key, graph = head.cut_bottom(28)
    draw_graph(canvas, graph, review)
    draw_key(canvas, key, review)
    for number, mistake in enumerate(review.mistakes, 1):
        row, rest = rest.cut_top(ROW)
        _draw_mistake(canvas, row.cut_top(GAP)[1], review, mistake, number)
    encoded = io.BytesIO()  # so that a bad path raises OSError with its cause, not Pygame's own error
    pygame.image.save(
        canvas.surface, encoded, "jpg" if Path(path).suffix.lower() in (".jpg", ".jpeg") else "png"
    )
    Path(path).write_bytes(encoded.getvalue())


def _draw_mistake(canvas: Canvas, row: Box, review: Review, mistake: Mistake, number: int) -> None:
    canvas.rect(row, CARD)
    boards, words = row.inset(14).cut_right(880 if review.game == "backgammon" else 690, 16)
    badge, words = words.cut_top(30, 8)
    draw_number(canvas, badge.cut_left(30)[0].centre, number)
    lines = [
        Paragraph(review.title(mistake), 24, bold=True),
        Paragraph(str(mistake.cost), 18, QUIET),
        Paragraph(str(mistake.text), 20),
    ]
    draw_paragraphs(canvas, words, lines)
    moves = {_("The move played"): mistake.move, _("The better move"): mistake.better.move}
    diagrams = {title: diagram_of(review.game, mistake, move) for title, move in moves.items()}
    for (title, diagram), box in zip(diagrams.items(), boards.columns(2, 16), strict=True):
        caption, place = box.cut_top(28, 2)
        roll = f" ({'–'.join(map(str, diagram.dice))})" if diagram.dice else ""
        canvas.text(title + roll, caption, 19, GOLD, bold=True, across=MIDDLE)
        board_in(place, picture_of(diagram), colours_of(review.game)).draw(canvas)
