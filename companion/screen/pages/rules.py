"""The rules of the game in play, one at a time."""

from functools import partial

from companion.language import _
from companion.presenter.games import picture_of
from companion.presenter.lesson import dice_of
from companion.presenter.scene import Scene
from companion.referee.commands import Button
from companion.screen.boards.placing import draw_still_dice
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import RIGHT
from companion.screen.kit.theme import CARD, GOLD, QUIET
from companion.screen.pages.table import draw_board
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Paragraph, draw_paragraphs, draw_progress
from companion.teaching.lessons.rulebook import rules_of


class RulesPage(Page):
    def __init__(self, scene: Scene) -> None:
        self._colours, self.rules, self.nth = scene.colours, rules_of(scene.game, scene.options), 0
        self._read: int | None = None

    def follow(self, ui: Ui) -> None:
        if self._read != self.nth:
            self._read, rule = self.nth, self.rules[self.nth]
            ui.app.speaking.script.read_page(f"{rule.title}. {rule.text}")

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, rule = ui.canvas, self.rules[self.nth]
        board, card = draw_board(ui, area, picture_of(rule.example), self._colours)
        draw_still_dice(canvas, board, dice_of(rule.example))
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
        if ui.snapshot.speaks:
            controls[Button.CUBE] = Control(_("Say it again"), ui.app.speaking.script.again)
        return controls

    def leave(self, ui: Ui) -> None:
        ui.app.speaking.script.read_page("")

    def _turn(self, by: int) -> None:
        self.nth = (self.nth + by) % len(self.rules)
