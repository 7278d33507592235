"""Switching the phone page on, and its links as QR codes."""

from functools import partial

import pygame

from companion.language import _
from companion.presenter.snapshot import Link
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, Canvas
from companion.screen.kit.theme import CARD, CORAL, GAP, QUIET
from companion.screen.ui import Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    QuestionPage,
    draw_choices,
    draw_heading,
    draw_paragraphs,
)

QUIET_ZONE = 3  # white modules round the code


def draw_code(canvas: Canvas, box: Box, link: Link) -> None:
    """In whole pixels, since a phone reads blurred edges badly."""
    area, across = canvas.pixels(box.fit(1)), len(link.modules) + 2 * QUIET_ZONE
    unit = max(1, area.w // across)
    code = pygame.Surface((across * unit, across * unit))
    code.fill("white")
    for y, row in enumerate(link.modules, QUIET_ZONE):
        for x, dark in enumerate(row, QUIET_ZONE):
            if dark:
                code.fill("black", (x * unit, y * unit, unit, unit))
    canvas.blit(code, box.centre)


class PhonePage(Page):
    def draw(self, ui: Ui, area: Box) -> None:
        canvas, phone, on = ui.canvas, ui.snapshot.phone, ui.snapshot.settings.phone
        assert phone
        area = draw_heading(canvas, area, _("Phone"), phone.address)
        switch = _("Switch the page off") if on else _("Switch the page on")
        items = [Item(switch, partial(ui.change_settings, phone=not on))]
        if not (phone.owner and phone.watch):
            words = _("Follow the game, mend its record and take it home, on any phone on the same Wi-Fi.")
            lines = [
                Paragraph(words, 28, bold=True),
                Paragraph(_("It needs no internet. Use it only on a network that you trust."), 21, QUIET),
                Paragraph(phone.problem, 21, CORAL, foreign=True),
            ]
            draw_paragraphs(
                canvas, draw_choices(ui, area, items).inset(60, 0), lines, across=MIDDLE, down=MIDDLE
            )
            return
        items.append(Item(_("New links"), partial(_ask_to_renew, ui)))
        codes = {_("For you: everything"): phone.owner, _("For spectators"): phone.watch}
        for (title, link), card in zip(
            codes.items(), draw_choices(ui, area, items, 2).columns(2, GAP), strict=True
        ):
            canvas.rect(card, CARD)
            caption, code = card.inset(6).cut_bottom(32)
            canvas.text(title, caption, 21, bold=True, across=MIDDLE)
            draw_code(canvas, code, link)


def _ask_to_renew(ui: Ui) -> None:
    def renew() -> None:
        if ui.app.remote:
            ui.app.remote.renew_links()
        ui.close()

    answers = [Item(_("Not now"), ui.close, "undo"), Item(_("New links"), renew, "flip")]
    ui.open(QuestionPage(_("Make new links?"), answers, _("The old ones stop working, on every phone.")))
