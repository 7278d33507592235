"""The parts of a review: each side's card, and the graph of who was ahead."""

import math

from companion.analysis.review import Review
from companion.language import _
from companion.presenter.colours import FELT
from companion.presenter.shades import mix
from companion.rules.player import SEATS
from companion.screen.boards.pieces import draw_badge, draw_piece
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.theme import CARD, CORAL, EDGE, GOLD, INK, MINT, QUIET, SHELF, SKY, TEXT
from companion.screen.widgets import Paragraph, draw_paragraphs


def draw_cards(canvas: Canvas, box: Box, review: Review) -> None:
    """What went well comes first."""
    halves = zip(SEATS, review.cards, (FELT.light, FELT.dark), box.columns(2, 8), strict=True)
    for side, card, colour, half in halves:
        canvas.rect(half, CARD)
        top, rest = half.inset(10, 5).cut_top(26)
        disc, name = top.cut_left(20, 8)
        draw_piece(canvas, disc.centre, 10, colour)
        canvas.text(review.name(side), name, 20, bold=True, foreign=True)
        foot, words = rest.cut_bottom(58)
        praise = Paragraph(" ".join(map(str, card.praise)), 17, MINT, foreign=True)
        draw_paragraphs(canvas, words, [praise])
        draw_figures(canvas, foot, review.figures(card))


def draw_figures(canvas: Canvas, box: Box, figures: list[tuple[str, str]]) -> None:
    for nth, ((label, figure), cell) in enumerate(zip(figures, box.columns(len(figures)), strict=True)):
        above, below = cell.cut_top(cell.h * 0.42)
        canvas.text(figure, above, 21, TEXT if nth else GOLD, bold=True, across=MIDDLE)
        canvas.text(label, below, 13, QUIET, across=MIDDLE, down=0)


def draw_graph(canvas: Canvas, box: Box, review: Review) -> None:
    canvas.rect(box, CARD)
    legend, plot = box.inset(14, 12).cut_left(26, 12)
    for colour, half in zip((FELT.light, FELT.dark), legend.rows(2), strict=True):
        draw_piece(canvas, half.centre, 12, colour)
    # While the review grows, its line keeps to the share of the width that is done.
    last = max(1, len(review.lead) - 1) / max(review.progress, 0.01)

    def place(index: int) -> Point:
        lead = review.lead[min(index, len(review.lead) - 1)]
        return plot.at(min(1, index / last), (1 - max(-1, min(1, lead))) / 2)

    middle = plot.centre[1]
    line = [place(index) for index in range(len(review.lead))]
    if len(line) > 1:
        for side, colour in ((min, mix(CARD, FELT.light, 0.75)), (max, SHELF)):
            shore = [(x, side(y, middle)) for x, y in _with_crossings(line, middle)]
            canvas.polygon([(line[0][0], middle), *shore, (line[-1][0], middle)], colour)
    canvas.rect(Box(plot.x, middle - 0.5, plot.w, 1), QUIET, 0)
    if len(line) < 2:
        return
    for start in review.starts:
        canvas.rect(Box(place(start)[0] - 1, plot.y, 2, plot.h), EDGE, 0)
    exact = review.exact_from or 0
    if exact:
        canvas.line(line[: exact + 1], QUIET, 2)
    if len(line) > exact + 1:
        canvas.line(line[exact:], GOLD, 2.5)
    for index in review.stood:
        draw_badge(canvas, "flag", place(index + 1), 10, SKY)
    taken: list[Point] = []
    for nth, mistake in enumerate(review.mistakes, 1):
        x, y = place(mistake.index + 1)
        step = 14 if y < middle else -14
        while any(math.dist((x, y), other) < 27 for other in taken):
            y += step
        taken.append((x, y))
        draw_number(canvas, (x, y), nth)


def draw_key(canvas: Canvas, box: Box, review: Review) -> None:
    left, right = box.inset(6, 0).columns(2)
    canvas.text(_("Who was ahead, move by move"), left, 15, QUIET)
    if review.game == "reversi" and not review.stood:
        exactness = (
            _("Thin line: estimated. Thick: exact") if review.exact_from else _("The line is an estimate.")
        )
        canvas.text(exactness, right, 15, QUIET, across=RIGHT)
    if review.stood:
        badge, words = right.cut_left(20, 6)
        draw_badge(canvas, "flag", badge.centre, 9, SKY)
        canvas.text(_("A wrong position stood, and is not graded"), words, 15, QUIET)


def draw_number(canvas: Canvas, centre: Point, number: int) -> None:
    canvas.circle(centre, 14, INK)
    canvas.circle(centre, 12.5, CORAL)
    canvas.label(str(number), centre, 17, INK)


def _with_crossings(line: list[Point], level: float) -> list[Point]:
    points = line[:1]
    for (x0, y0), (x1, y1) in zip(line, line[1:], strict=False):
        if (y0 - level) * (y1 - level) < 0:
            points.append((x0 + (x1 - x0) * (level - y0) / (y1 - y0), level))
        points.append((x1, y1))
    return points
