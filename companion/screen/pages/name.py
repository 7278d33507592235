"""Entering a name, with or without a keyboard."""

from collections.abc import Callable
from functools import partial

from companion.language import _
from companion.screen.kit.box import Box
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, INK, PAPER, QUIET, TEXT
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, draw_tile

COLUMNS = 11


class NamePage(Page):
    is_grid = True
    LETTERS = "abcdefghijklmnopqrstuvwxyzæøåéü-0123456789"
    LONGEST = 16
    SIZE = 32  # of what is typed

    def __init__(self, title: str, name: str, done: Callable[[str], object]) -> None:
        self.title, self.name, self._done = title, name, done
        self._shifted = False

    @property
    def _capital(self) -> bool:
        return (self.name[-1:] in ("", " ", "-")) != self._shifted

    @property
    def _written(self) -> str:
        return f"{self.name}_"

    def draw(self, ui: Ui, area: Box) -> None:
        canvas = ui.canvas
        head, keys = area.inset(4).cut_top(60, GAP)
        title, field = head.cut_left(230, GAP)
        canvas.text(_(self.title), title, 26, QUIET, bold=True)
        canvas.rect(field, PAPER, 10)
        canvas.text(self._written, field.inset(16, 0), self.SIZE, INK, bold=True, foreign=True)
        foot, keys = keys.cut_bottom(62, GAP)
        cells = keys.grid(4, COLUMNS, 8)
        for letter, cell in zip(self.LETTERS.upper() if self._capital else self.LETTERS, cells, strict=False):
            draw_tile(ui, cell, Item(letter, partial(self._add, letter)), 28, centred=True)
        for (icon, act), cell in zip(
            {"shift": self._shift, "erase": self._erase}.items(), cells[-2:], strict=True
        ):
            focused = ui.target(cell, icon, act)
            canvas.rect(cell, GOLD if focused else CARD, 12)
            draw_icon(canvas, icon, cell.centre, 28, INK if focused else TEXT)
        items = [
            Item(_("Done"), lambda: self._done(self.name.strip())),
            Item(_("Space"), partial(self._add, " ")),
            Item(_("Clear"), self._clear),
        ]
        for item, cell in zip(items, foot.columns(3, 8), strict=True):
            draw_tile(ui, cell, item, centred=True)

    def typed(self, ui: Ui, character: str) -> bool:
        if character == "\b":
            self._erase()
        elif character.isprintable():
            self._add(character)
        else:
            return False
        self.focus = len(self.LETTERS) + 2  # Done, so that Enter saves
        return True

    def _add(self, character: str) -> None:
        self.name, self._shifted = (self.name + character).lstrip()[: self.LONGEST], False

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _erase(self) -> None:
        self.name = self.name[:-1]

    def _clear(self) -> None:
        self.name = ""
