"""Each player's rolls against what chance predicts."""

from collections.abc import Sequence

from companion.language import _
from companion.presenter.dice_counts import DiceCount
from companion.screen.boards.pieces import draw_die
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.theme import CARD, GAP, GOLD, QUIET, SKY, TEXT
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Paragraph, draw_heading, draw_paragraphs


class FairnessPage(Page):
    """Of the match in progress, unless given another."""

    def __init__(self, counts: Sequence[DiceCount] = ()) -> None:
        self._counts = counts

    def draw(self, ui: Ui, area: Box) -> None:
        counts = self._counts or (ui.snapshot.scene.dice_counts if ui.snapshot.scene else ())
        area = draw_heading(ui.canvas, area, _("Are the dice fair?"), _("The line is what chance predicts"))
        tallest = max((1, *(times for count in counts for times in count.faces)))
        for count, card in zip(counts, area.columns(2, GAP), strict=False):
            _draw_count(ui.canvas, card, count, tallest)


def _draw_count(canvas: Canvas, card: Box, rolled: DiceCount, tallest: int) -> None:
    canvas.rect(card, CARD)
    top, rest = card.inset(16, 8).cut_top(34)
    rolls, title = top.cut_right(110)
    canvas.text(rolled.name, title, 24, bold=True, foreign=True)
    canvas.text(rolled.rolls, rolls, 18, QUIET, across=RIGHT)
    verdict, rest = rest.cut_bottom(72)
    lines = [Paragraph(rolled.verdict, 24, bold=True), Paragraph(rolled.reason, 15, QUIET)]
    draw_paragraphs(canvas, verdict, lines, gap=0, across=MIDDLE, down=MIDDLE)
    figures, chart = rest.cut_bottom(56, 6)
    for (seen, expected), row in zip(rolled.totals, figures.rows(2), strict=True):
        left, right = row.columns(2)
        canvas.text(seen, left, 20, bold=True)
        canvas.text(expected, right, 18, GOLD, across=RIGHT)
    dice, bars = chart.cut_top(6)[1].cut_bottom(32, 26)
    for face, (count, column, die) in enumerate(
        zip(rolled.faces, bars.columns(6), dice.columns(6), strict=True), 1
    ):
        bar = column.inset(10, 0).cut_bottom(max(2, bars.h * count / tallest))[0]
        canvas.rect(bar, SKY, 4)
        canvas.label(str(count), (bar.centre[0], bar.bottom + 13), 17, TEXT)
        draw_die(canvas, die.centre, 32, face)
    canvas.rect(Box(bars.x, bars.bottom - bars.h * rolled.expected / tallest - 1, bars.w, 2), GOLD, 0)
