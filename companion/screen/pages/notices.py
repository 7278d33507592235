"""Faults: each is announced when it begins, and listed for as long as it lasts."""

from companion.language import _
from companion.presenter.snapshot import Notice
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, INK, PAPER, QUIET, TEXT
from companion.screen.ui import Page, Target, Ui
from companion.screen.widgets import Item, Paragraph, draw_choices, draw_heading, draw_paragraphs

ANNOUNCED_SECONDS = 5
ON_A_PAGE = 3


class Announcer:
    def __init__(self) -> None:
        self._known: tuple[Notice, ...] = ()
        self._waiting: list[Notice] = []
        self._since: float | None = None

    def dismiss(self) -> None:
        if self._since is not None:
            self._waiting, self._since = self._waiting[1:], None

    def draw(self, ui: Ui, area: Box) -> None:
        if self._since is not None and ui.now >= self._since + ANNOUNCED_SECONDS:
            self.dismiss()
        notices, known = ui.snapshot.notices, {notice.text for notice in self._known}
        self._waiting = [each for each in notices if each in self._waiting or each.text not in known]
        self._known = notices
        if isinstance(ui.page, Notices):
            self._waiting = []
        if not self._waiting:
            self._since = None
            return
        self._since = ui.now if self._since is None else self._since
        ui.draw_again(self._since + ANNOUNCED_SECONDS - ui.now)
        box = area.cut_top(46)[0].cut_right(400)[0].moved(0, -2)  # clear of prompts and of things to touch
        ui.shortcuts.append(Target(box, "notice", self.dismiss))
        ui.canvas.rect(box.inset(-2), INK, 16)
        ui.canvas.rect(box, PAPER)
        icon, words = box.inset(10, 1).cut_left(28, 8)
        draw_icon(ui.canvas, "warning", icon.centre, 26, INK)
        ui.canvas.text(_(self._waiting[0].text), words, 16, INK, bold=True)


class Notices(Page):
    first = 0

    def draw(self, ui: Ui, area: Box) -> None:
        notices = ui.snapshot.notices
        area = draw_heading(ui.canvas, area, _("Notices"))
        if len(notices) > ON_A_PAGE:
            area = draw_choices(ui, area, [Item(_("More"), self._turn)])
        if self.first >= len(notices):
            self.first = 0
        if not notices:
            ui.canvas.text(_("All is well."), area, 26, QUIET, across=MIDDLE)
        for notice, box in zip(notices[self.first :], area.rows(ON_A_PAGE, GAP), strict=False):
            _draw_notice(ui.canvas, box, notice)

    def _turn(self) -> None:
        self.first += ON_A_PAGE


def _draw_notice(canvas: Canvas, box: Box, notice: Notice) -> None:
    canvas.rect(box, CARD)
    icon, words = box.inset(14, 6).cut_left(34, 14)
    draw_icon(canvas, "warning", icon.centre, 30, GOLD)
    lines = [
        Paragraph(_(notice.text), 21, TEXT, bold=True),
        Paragraph(notice.detail, 16, QUIET, foreign=True),
    ]
    draw_paragraphs(canvas, words, lines, gap=2, down=MIDDLE)
