"""The rules of the game in play, one at a time."""

from functools import partial

from companion.language import _
from companion.referee.commands import Button
from companion.referee.view import View
from companion.screen.boards.placing import board_of_diagram, cut_board, draw_diagram_dice
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import RIGHT
from companion.screen.kit.theme import CARD, GOLD, QUIET
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Paragraph, draw_paragraphs, draw_progress
from companion.tutor.lessons.rulebook import rules_of


class RulesPage(Page):
    def __init__(self, view: View) -> None:
        self.view, self.rules, self.nth = view, rules_of(view.game, view.options), 0
        self._read: int | None = None

    def follow(self, ui: Ui) -> None:
        if self._read != self.nth:
            self._read, rule = self.nth, self.rules[self.nth]
            ui.host.read_aloud(f"{rule.title}. {rule.text}")

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, rule = ui.canvas, self.rules[self.nth]
        place, card = cut_board(area, self.view.game)
        board = board_of_diagram(place, rule.example, self.view.palette)
        board.draw(canvas)
        draw_diagram_dice(canvas, board, rule.example)
        canvas.rect(card, CARD)
        top, rest = card.inset(14, 8).cut_top(30, 2)
        count, title = top.cut_right(70, 4)
        canvas.text(_("Rules"), title, 17, QUIET)
        canvas.text(f"{self.nth + 1}/{len(self.rules)}", count, 17, QUIET, across=RIGHT)
        bar, words = rest.cut_top(5, 10)
        draw_progress(canvas, bar, (self.nth + 1) / len(self.rules))
        draw_paragraphs(
            canvas, words, [Paragraph(str(rule.title), 28, GOLD, bold=True), Paragraph(str(rule.text), 24)]
        )

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = super().controls(ui) | {
            Button.WHITE: Control(_("Previous"), partial(self._turn, -1)),
            Button.BLACK: Control(_("Next"), partial(self._turn, 1)),
        }
        if ui.state.speaks:
            controls[Button.CUBE] = Control(_("Say it again"), ui.host.say_again)
        return controls

    def leave(self, ui: Ui) -> None:
        ui.host.read_aloud("")

    def _turn(self, by: int) -> None:
        self.nth = (self.nth + by) % len(self.rules)
