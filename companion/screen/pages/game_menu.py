"""The menu over a game, and where each of the presenter's choices leads on the screen."""

from collections.abc import Callable
from functools import partial

from companion.language import _
from companion.presenter.choices import Action, Choice, Destination, Question, Tutoring
from companion.referee.commands import Command
from companion.screen.pages.camera import CameraPage
from companion.screen.pages.correct import GAME, Adjust, CorrectBoard, CorrectDice, CountCheckers
from companion.screen.pages.fairness import FairnessPage
from companion.screen.pages.look_back import LookBackPage
from companion.screen.pages.notices import Notices
from companion.screen.pages.phone import PhonePage
from companion.screen.pages.report import ReportPage
from companion.screen.pages.result import ResultPage
from companion.screen.pages.review import ReviewPage
from companion.screen.pages.rules import RulesPage
from companion.screen.pages.settings import SettingsPage
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, Menu, QuestionPage


class GameMenu(Menu):
    def title(self, ui: Ui) -> str:
        scene = ui.snapshot.scene
        return _("Menu: the clock is stopped") if scene and scene.paused else _("Menu")

    def items(self, ui: Ui) -> list[Item]:
        if scene := ui.snapshot.scene:
            items = [_item(ui, scene.number, choice) for choice in scene.menu]
        else:
            items = [Item(_("Camera"), lambda: ui.open(CameraPage()), "camera")]
        if ui.snapshot.phone:
            items.append(Item(_("Phone"), lambda: ui.open(PhonePage()), "phone"))
        if ui.snapshot.notices:
            items.append(Item(_("Notices"), lambda: ui.open(Notices()), "warning"))
        return items

    def shortcuts(self, ui: Ui) -> list[Item]:
        def say_again() -> None:
            ui.close(GAME)
            ui.app.speaking.script.again()

        items = [Item(_("Say it again"), say_again, "sound")] * ui.snapshot.speaks
        if scene := ui.snapshot.scene:
            items.append(Item(_("Rules"), lambda: ui.open(RulesPage(scene)), "book"))
        items.append(Item(_("Settings"), lambda: ui.open(SettingsPage()), "sliders"))
        return [*items, Item(_("Home"), partial(ui.close, 1), "home")]


PAGES: dict[Destination, Callable[[], Page]] = {
    Destination.MENU: GameMenu,
    Destination.REVIEW: ReviewPage,
    Destination.LOOK_BACK: LookBackPage,
    Destination.CORRECT_BOARD: lambda: CorrectBoard(choose),
    Destination.CORRECT_DICE: CorrectDice,
    Destination.CLOCKS: lambda: Adjust(Destination.CLOCKS, choose),
    Destination.SCORE: lambda: Adjust(Destination.SCORE, choose),
    Destination.RESULT: lambda: ResultPage(choose),
    Destination.FAIRNESS: FairnessPage,
    Destination.CAMERA: CameraPage,
}


def choose(ui: Ui, scene: int, action: Action) -> None:
    """`scene` is the number of the one that offered it."""
    if isinstance(action, Question) and action.counts:
        ui.open(CountCheckers(action, partial(choose, ui, scene)))
    elif isinstance(action, Question):
        ui.open(
            QuestionPage(action.title, [_item(ui, scene, each) for each in action.answers], action.footnote)
        )
    elif action is Destination.REPORT:
        ui.open(ReportPage(ui))
    elif isinstance(action, Destination) and action in PAGES:
        ui.open(PAGES[action]())
    else:
        ui.close(GAME)
        if isinstance(action, Command | Tutoring):
            ui.app.table.act(scene, action)


def _item(ui: Ui, scene: int, choice: Choice) -> Item:
    return Item(choice.label, partial(choose, ui, scene, choice.action), choice.icon, choice.note)
