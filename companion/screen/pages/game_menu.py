"""The menu over a game, and where each of the presenter's choices leads on the screen."""

from collections.abc import Callable
from functools import partial

from companion.language import _
from companion.presenter import controls
from companion.presenter.controls import Action, Choice, Destination
from companion.screen.pages.camera import CameraPage
from companion.screen.pages.correct import GAME, AdjustClocks, CorrectBoard, CorrectDice
from companion.screen.pages.luck import LuckPage
from companion.screen.pages.notices import Notices
from companion.screen.pages.phone import PhonePage
from companion.screen.pages.review import open_review
from companion.screen.pages.rules import RulesPage
from companion.screen.pages.settings import SettingsPage
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, Menu, Question


class GameMenu(Menu):
    def title(self, ui: Ui) -> str:
        view = ui.state.game
        return _("Menu: the clock is stopped") if view and view.clocks and view.clocks.running else _("Menu")

    def items(self, ui: Ui) -> list[Item]:
        items = [_item(ui, choice) for choice in controls.game_menu(ui.state.game)]
        if ui.state.phone:
            items.append(Item(_("Phone"), lambda: ui.open(PhonePage()), "phone"))
        if ui.state.notices:
            items.append(Item(_("Notices"), lambda: ui.open(Notices()), "warning"))
        return items

    def shortcuts(self, ui: Ui) -> list[Item]:
        def say_again() -> None:
            ui.close(GAME)
            ui.host.say_again()

        items = [Item(_("Say it again"), say_again, "sound")] * ui.state.speaks
        if view := ui.state.game:
            items.append(Item(_("Rules"), lambda: ui.open(RulesPage(view)), "book"))
        items.append(Item(_("Settings"), lambda: ui.open(SettingsPage()), "sliders"))
        return [*items, Item(_("Home"), partial(ui.close, 1), "home")]


PAGES: dict[Destination, Callable[[], Page]] = {
    Destination.MENU: GameMenu,
    Destination.CORRECT_BOARD: CorrectBoard,
    Destination.CORRECT_DICE: CorrectDice,
    Destination.CLOCKS: AdjustClocks,
    Destination.LUCK: LuckPage,
    Destination.CAMERA: CameraPage,
}


def choose(ui: Ui, action: Action) -> None:
    if isinstance(action, controls.Question):
        ui.open(Question(action.title, [_item(ui, answer) for answer in action.answers], action.footnote))
    elif not isinstance(action, Destination):
        controls.perform(ui.host, action)
        ui.close(GAME)
    elif action is Destination.GAME:
        ui.close(GAME)
    elif action is Destination.REVIEW:
        open_review(ui, None)
    else:
        ui.open(PAGES[action]())


def _item(ui: Ui, choice: Choice) -> Item:
    return Item(choice.label, partial(choose, ui, choice.action), choice.icon, choice.note)
