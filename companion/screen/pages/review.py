"""Who was ahead, and the biggest mistakes."""

from functools import partial

from companion.language import _
from companion.presenter.boards import game_of
from companion.referee.commands import Button
from companion.screen.boards.pieces import draw_die
from companion.screen.boards.placing import board_of_diagram, cut_board
from companion.screen.graph import draw_graph, draw_key
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, GAP, GOLD, QUIET
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    draw_heading,
    draw_paragraphs,
    draw_progress,
    draw_tile,
)
from companion.tutor.views import Mistake


def open_review(ui: Ui, id: int | None) -> None:
    ui.host.review(id)
    ui.open(ReviewPage())


class ReviewPage(Page):
    def draw(self, ui: Ui, area: Box) -> None:
        canvas, review = ui.canvas, ui.state.review
        area = draw_heading(canvas, area, _("Review"), str(review.engine or "") if review else "")
        foot, graph = area.cut_bottom(112, 4)
        if review:
            key, graph = graph.cut_bottom(24, 2)
            draw_graph(canvas, graph, review)
            draw_key(canvas, key, review)
        if review is None or review.progress < 1:
            words, bar = foot.inset(120, 24).cut_top(40, 8)
            canvas.text(_("Looking through the game…"), words, 22, QUIET, across=MIDDLE)
            draw_progress(canvas, bar.cut_top(8)[0], review.progress if review else 0)
        elif not review.mistakes:
            canvas.text(_("No mistakes worth a mention."), foot, 24, across=MIDDLE)
        else:
            for nth, (mistake, box) in enumerate(
                zip(review.mistakes, foot.inset(4).columns(3, GAP), strict=False)
            ):
                show = partial(ui.open, MistakePage(review.mistakes, nth))
                draw_tile(ui, box, Item(f"{nth + 1}. {mistake.title}", show, note=str(mistake.cost)), 20)


class MistakePage(Page):
    def __init__(self, mistakes: tuple[Mistake, ...], nth: int) -> None:
        self.mistakes, self.nth, self.better = mistakes, nth, False

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, mistake = ui.canvas, self.mistakes[self.nth]
        diagram = mistake.better if self.better else mistake.played
        place, panel = cut_board(area, game_of(diagram))
        board_of_diagram(place, diagram).draw(canvas)
        canvas.rect(panel, CARD)
        caption, words = panel.inset(14).cut_bottom(40, GAP)
        canvas.text(
            _("The better move") if self.better else _("The move played"),
            caption,
            24,
            GOLD,
            bold=True,
            across=MIDDLE,
        )
        if diagram.dice:
            dice, words = words.cut_bottom(52, GAP)
            for face, cell in zip(diagram.dice, Box.around(dice.centre, 124, 52).columns(2), strict=False):
                draw_die(canvas, cell.centre, 52, face)
        lines = [
            Paragraph(str(mistake.title), 25, bold=True),
            Paragraph(str(mistake.cost), 18, QUIET),
            Paragraph(str(mistake.text), 21),
        ]
        draw_paragraphs(canvas, words, lines)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = super().controls(ui)
        controls[Button.CUBE] = Control(_("As played") if self.better else _("Better move"), self._compare)
        if len(self.mistakes) > 1:
            controls[Button.WHITE] = Control(_("Previous"), partial(self._step, -1))
            controls[Button.BLACK] = Control(_("Next"), partial(self._step, 1))
        return controls

    def _compare(self) -> None:
        self.better = not self.better

    def _step(self, by: int) -> None:
        self.nth, self.better = (self.nth + by) % len(self.mistakes), False
