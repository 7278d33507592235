"""Setting out the position that a game is to go on from."""

from companion.language import _
from companion.screen.kit.box import Box
from companion.screen.kit.theme import CARD, SKY
from companion.screen.pages.table import draw_board
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, Paragraph, draw_choices, draw_paragraphs, offer_to_repeat


class SettingOutPage(Page):
    def follow(self, ui: Ui) -> None:
        if not ui.snapshot.setting_out:
            ui.close()

    def draw(self, ui: Ui, area: Box) -> None:
        if not (shown := ui.snapshot.setting_out):
            return
        _board, panel = draw_board(ui, area, shown.board, shown.colours)
        card = draw_choices(ui, panel, [Item(_("Use the screen"), ui.app.table.play_on_the_screen)])
        ui.canvas.rect(card, CARD)
        offer_to_repeat(ui, card)
        words = [Paragraph(shown.heading, 26, SKY, bold=True), Paragraph(shown.text, 23)]
        draw_paragraphs(ui.canvas, card.inset(12, 10), words)

    def back(self, ui: Ui) -> None:
        ui.app.table.stop_setting_out()
        ui.close(1)
