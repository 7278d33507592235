"""Choosing a guided first game."""

from functools import partial

from companion.app.options import GuidedOptions
from companion.game.options import Board
from companion.language import _
from companion.presenter.listing import GAMES
from companion.screen.pages.history import ICONS
from companion.screen.ui import Ui
from companion.screen.widgets import Item, Menu, switch_game


class ChooseFirstGame(Menu):
    def title(self, ui: Ui) -> str:
        return _("Which game?")

    def items(self, ui: Ui) -> list[Item]:
        return [
            Item(_(name), partial(ui.open, ChooseTable(game)), ICONS[game]) for game, name in GAMES.items()
        ]

    def footnote(self, ui: Ui) -> str:
        return _("You need not know any rules. I explain each one when it comes up.")


class ChooseTable(Menu):
    def __init__(self, game: str) -> None:
        self.game = game

    def title(self, ui: Ui) -> str:
        return _("Who will you play?")

    def items(self, ui: Ui) -> list[Item]:
        boards = {Board.CAMERA: _("On your own board"), Board.SCREEN: _("On the screen")}
        if ui.snapshot.sight is None:
            del boards[Board.CAMERA]
        opponents = ((_("The companion"), "robot", True), (_("Another person"), "person", False))
        return [
            Item(name, partial(self._begin, ui, board, alone), icon, where)
            for board, where in boards.items()
            for name, icon, alone in opponents
        ]

    def _begin(self, ui: Ui, board: Board, alone: bool) -> None:
        switch_game(
            ui,
            _("Yes, start a new game"),
            partial(ui.app.table.begin, board, self.game, GuidedOptions(alone)),
        )
