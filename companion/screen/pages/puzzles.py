"""Choosing puzzles: a person's own mistakes, or easy ones for a lesson."""

from functools import partial

from companion.language import _
from companion.presenter.players import puzzles_text
from companion.presenter.wording import GAMES
from companion.screen.kit.box import Box
from companion.screen.kit.theme import QUIET
from companion.screen.pages.history import ICONS
from companion.screen.pages.lessons import LessonPage
from companion.screen.pages.roster import Following, who_is_it
from companion.screen.ui import Act, Ui
from companion.screen.widgets import Item, Question, draw_heading, draw_tiles


class ChoosePuzzles(Following):
    def __init__(self) -> None:
        super().__init__(None)
        self._person: str | None = None

    def follow(self, ui: Ui) -> None:
        if ui.state.settings.person != self._person:
            self._person, self.next_reading = ui.state.settings.person, 0.0
        super().follow(ui)

    def draw(self, ui: Ui, area: Box) -> None:
        foot, area = draw_heading(ui.canvas, area, _("Puzzles")).cut_bottom(44)
        note = self.waiting_text or _("Use your own board under the camera, or solve them on the screen.")
        ui.canvas.text(note, foot.inset(6, 0), 17, QUIET)
        own = puzzles_text(self.progress) if self.progress else ""
        items = [
            Item(_("Your own mistakes"), partial(self._own, ui), "bulb", own),
            who_is_it(ui),
            *(
                Item(_(name), partial(_easy, ui, game), ICONS[game], _("Easy ones, for each lesson"))
                for game, name in GAMES.items()
            ),
        ]
        draw_tiles(ui, area, items)

    def _own(self, ui: Ui) -> None:
        self.next_reading = 0.0
        if self.progress and self.progress.due:
            _begin(ui, None)()
        else:
            why = _("Mistakes from your games become puzzles, and come back until you have solved them.")
            ui.open(Question(_("Nothing to solve just now"), [Item(_("Back"), ui.close, "undo")], why))


def _easy(ui: Ui, game: str) -> None:
    from companion.tutor.lessons import titles  # reading them need not delay the first screen

    lessons = [
        Item(f"{number}. {each.title}", _begin(ui, each.name)) for number, each in enumerate(titles(game), 1)
    ]
    ui.open(Question(_(GAMES[game]), lessons))


def _begin(ui: Ui, lesson: str | None) -> Act:
    def begin() -> None:
        ui.host.practise(lesson)
        ui.open(LessonPage())

    return begin
