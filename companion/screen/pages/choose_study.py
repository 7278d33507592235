"""Choosing a position to study, and typing or pasting its ID."""

from contextlib import suppress
from functools import partial

import pygame

from companion.language import N_, _
from companion.presenter.listing import GAMES
from companion.screen.pages.history import ICONS, PastGames
from companion.screen.pages.name import NamePage
from companion.screen.pages.study import open_study
from companion.screen.ui import Ui
from companion.screen.widgets import Item, Menu, unjoined
from companion.teaching.study.study import STARTS, Origin

PASTE = "\x16"  # Ctrl+V
SHOWN = 40  # of the latest characters


class ChooseStudy(Menu):
    def title(self, ui: Ui) -> str:
        return _("Study a position")

    def items(self, ui: Ui) -> list[Item]:
        state, items = ui.snapshot, []
        if state.sight is not None:
            items.append(
                Item(_("The board as it lies"), partial(_seen, ui), "camera", _("As the camera sees it"))
            )
        if state.id and state.scene and state.scene.board:
            items.append(Item(_("The game in play"), partial(open_study, ui, Origin(state.id)), "play"))
        return [
            *items,
            Item(_("Past games"), lambda: ui.open(PastGames()), "clock", _("From any move")),
            Item(_("Type an ID"), lambda: ui.open(IdPage(ui)), "pencil", _("XGID, GNU ID or Reversi moves")),
            *(
                Item(_(name), partial(open_study, ui, STARTS[game]), ICONS[game], _("From the start"))
                for game, name in GAMES.items()
            ),
        ]


def _seen(ui: Ui) -> None:
    open_study(ui, ui.app.studying.seen(ui.app.settings))


class IdPage(NamePage):
    LETTERS = "abcdefghijklmnopqrstuvwxyz-:+/=,0123456789"
    LONGEST = 300
    SIZE = 17

    def __init__(self, ui: Ui) -> None:
        super().__init__(N_("Type an ID"), "", lambda typed: open_study(ui, Origin(position=typed)))

    @property
    def _capital(self) -> bool:
        return self._shifted

    @property
    def _written(self) -> str:
        return unjoined(self.name[-SHOWN:] + "_")

    def typed(self, ui: Ui, character: str) -> bool:
        for each in _clipboard() if character == PASTE else ():
            super().typed(ui, each)
        return character == PASTE or super().typed(ui, character)


def _clipboard() -> str:
    """A Pi's console has none."""
    with suppress(pygame.error, NotImplementedError):
        pygame.scrap.init()
        text = pygame.scrap.get("text/plain;charset=utf-8") or pygame.scrap.get(pygame.SCRAP_TEXT) or b""
        return " ".join(text.decode(errors="ignore").split())
    return ""
