"""Choosing a lesson."""

from functools import partial

from companion.language import _
from companion.presenter.listing import GAMES
from companion.screen.pages.history import ICONS
from companion.screen.pages.lesson import begin_lesson
from companion.screen.pages.roster import who_is_it
from companion.screen.ui import Ui
from companion.screen.widgets import Item, Menu
from companion.teaching.lessons import titles


class ChooseLessons(Menu):
    def title(self, ui: Ui) -> str:
        return _("What would you like to learn?")

    def items(self, ui: Ui) -> list[Item]:
        games = [Item(_(name), partial(ui.open, Lessons(game)), ICONS[game]) for game, name in GAMES.items()]
        return [*games, who_is_it(ui)]

    def footnote(self, ui: Ui) -> str:
        return _("Use your own board under the camera, or play the lessons on the screen.")


class Lessons(Menu):
    def __init__(self, game: str) -> None:
        self.game = game

    def title(self, ui: Ui) -> str:
        return _(GAMES[self.game])

    def items(self, ui: Ui) -> list[Item]:
        done = ui.snapshot.settings.lessons_done
        return [
            Item(
                f"{number}. {each.title}",
                partial(begin_lesson, ui, each.name),
                "tick" if each.name in done else "",
            )
            for number, each in enumerate(titles(self.game), 1)
        ]
