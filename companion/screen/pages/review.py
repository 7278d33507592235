"""How well each side played, and stepping through the errors."""

from collections.abc import Sequence
from functools import partial

from companion.analysis.review import Alternative, Mistake, Review
from companion.language import _
from companion.presenter.games import colours_of, picture_of
from companion.presenter.review import diagram_of
from companion.referee.commands import Button
from companion.screen.boards.pieces import draw_die
from companion.screen.graph import draw_cards, draw_graph, draw_key
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT
from companion.screen.kit.theme import CARD, GOLD, INK, QUIET, TEXT
from companion.screen.pages.table import draw_board
from companion.screen.ui import Control, Page, Target, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    draw_choices,
    draw_heading,
    draw_paragraphs,
    draw_progress,
)
from companion.text import phrase

REFRESH = 0.25  # seconds, while the review grows
ROWS, ROW = 4, 30  # of alternatives


class ReviewPage(Page):
    """Of a stored game, or of the one in play."""

    def __init__(self, id: int | None = None) -> None:
        self._id, self._review = id, Review("", progress=0.0)
        self._next_reading = 0.0

    def follow(self, ui: Ui) -> None:
        if self._review.progress < 1 and ui.now >= self._next_reading:
            self._review = ui.app.review(self._id) or Review(
                "", trouble=phrase("No moves were seen in this game.")
            )
            self._next_reading = ui.now + REFRESH
            ui.draw_again()

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, review = ui.canvas, self._review
        area = draw_heading(canvas, area, _("Review"), str(review.opening))
        if review.trouble:
            canvas.text(str(review.trouble), area.inset(60, 0), 24, across=MIDDLE, foreign=True)
            return
        foot, area = area.cut_bottom(54, 2)
        if review.progress == 1:
            cards, area = area.cut_top(area.h * 0.54, 8)
            draw_cards(canvas, cards, review)
        key, graph = area.cut_bottom(22)
        draw_graph(canvas, graph, review)
        draw_key(canvas, key, review)
        if review.progress < 1:
            words, bar = foot.inset(120, 0).cut_top(36, 4)
            canvas.text(_("Looking through the game…"), words, 22, QUIET, across=MIDDLE)
            draw_progress(canvas, bar.cut_top(8)[0], review.progress)
        elif not review.errors:
            canvas.text(_("No mistakes worth a mention."), foot, 24, across=MIDDLE)
        else:
            lists = {
                _("Biggest mistakes"): review.mistakes,
                _("Every error ({count})").format(count=len(review.errors)): review.errors,
            }
            items = [Item(name, partial(ui.open, MistakePage(review, each))) for name, each in lists.items()]
            draw_choices(ui, foot, items, columns=2)


class MistakePage(Page):
    def __init__(self, review: Review, mistakes: Sequence[Mistake]) -> None:
        self.review, self.mistakes = review, mistakes
        self._go(0)

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, review, mistake = ui.canvas, self.review, self.mistakes[self.nth]
        diagram = diagram_of(review.game, mistake, self.shown.move)
        if self.shown.wins is not None:
            foot, area = area.cut_bottom(40, 2)
            chances, xgid = foot.inset(6, 0).rows(2)
            canvas.text(f"{self.shown.label}: {self.shown.chances}", chances, 16, GOLD, foreign=True)
            spaced = " ".join(mistake.position)  # or the font joins its hyphens into one dash
            canvas.text(spaced, xgid, 15, QUIET, foreign=True)
        _board, panel = draw_board(ui, area, picture_of(diagram), colours_of(review.game))
        canvas.rect(panel, CARD)
        table, words = panel.inset(10, 8).cut_bottom(ROW * len(self._listed), 4)
        top, words = words.cut_top(30, 2)
        for face in diagram.dice:
            cell, top = top.cut_right(30, 4)
            draw_die(canvas, cell.centre, 30, face)
        canvas.text(f"{self.nth + 1}/{len(self.mistakes)} · {mistake.cost}", top, 16, QUIET)
        lines = [
            Paragraph(review.title(mistake), 21, bold=True, foreign=True),
            Paragraph(str(mistake.text), 19),
        ]
        draw_paragraphs(canvas, words, lines, gap=4)
        for each, row in zip(self._listed, table.rows(len(self._listed)), strict=True):
            self._draw_row(ui, row, each)

    def _draw_row(self, ui: Ui, row: Box, alternative: Alternative) -> None:
        canvas, mistake, shown = ui.canvas, self.mistakes[self.nth], alternative == self.shown
        ui.shortcuts.append(Target(row, alternative.move, partial(setattr, self, "shown", alternative)))
        if shown:
            canvas.rect(row, GOLD, 8)
        score, name = row.inset(6, 0).cut_right(62, 2)
        played = alternative.move == mistake.move
        label = _("{move} (played)").format(move=alternative.label) if played else str(alternative.label)
        canvas.text(label, name, 18, INK if shown else TEXT, bold=played, foreign=True)
        canvas.text(self.review.score(mistake, alternative), score, 17, INK if shown else QUIET, across=RIGHT)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls, mistake = super().controls(ui), self.mistakes[self.nth]
        order = list(dict.fromkeys((mistake.played, *self._listed)))
        following = order[(order.index(self.shown) + 1) % len(order)]
        label = {mistake.better: _("Better move"), mistake.played: _("As played")}.get(
            following, _("Another move")
        )
        controls[Button.CUBE] = Control(label, partial(setattr, self, "shown", following))
        if len(self.mistakes) > 1:
            controls[Button.WHITE] = Control(_("Previous"), partial(self._go, self.nth - 1))
            controls[Button.BLACK] = Control(_("Next"), partial(self._go, self.nth + 1))
        return controls

    def _go(self, nth: int) -> None:
        self.nth = nth % len(self.mistakes)
        mistake = self.mistakes[self.nth]
        others = [each for each in mistake.alternatives if each.move != mistake.move][: ROWS - 1]
        self._listed = [each for each in mistake.alternatives if each in (*others, mistake.played)]
        self.shown = mistake.played
