"""That was wrong."""

from functools import partial

from companion.language import _
from companion.presenter.wording import REPORT_CONTENTS
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, QUIET
from companion.screen.pages.correct import GAME
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, Paragraph, draw_choices, draw_paragraphs


class ReportPage(Page):
    def __init__(self, ui: Ui) -> None:
        """Raises CompanionError."""
        self._path = ui.app.table.report()

    def draw(self, ui: Ui, area: Box) -> None:
        card = draw_choices(ui, area, [Item(_("Done"), partial(ui.close, GAME))])
        ui.canvas.rect(card, CARD)
        lines = [
            Paragraph(_("Saved as report {number}").format(number=self._path.stem), 34, bold=True),
            Paragraph(_(REPORT_CONTENTS), 22),
            Paragraph(_("Download it from Settings on the phone page, or copy this file:"), 20, QUIET),
            Paragraph(str(self._path), 18, QUIET, foreign=True),
        ]
        draw_paragraphs(ui.canvas, card.inset(30, 14), lines, gap=12, across=MIDDLE, down=MIDDLE)
