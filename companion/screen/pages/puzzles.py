"""Choosing puzzles: a person's own mistakes, or easy ones for a lesson."""

from collections.abc import Sequence
from functools import partial

from companion.language import _
from companion.presenter.listing import GAMES
from companion.presenter.players import coming_text, puzzles_text
from companion.screen.kit.box import Box
from companion.screen.kit.theme import GOLD, QUIET
from companion.screen.pages.history import ICONS
from companion.screen.pages.lesson import LessonPage
from companion.screen.pages.roster import ProfilePage, who_is_it
from companion.screen.ui import Ui
from companion.screen.widgets import Item, QuestionPage, draw_heading, draw_tiles
from companion.storage.seats import GUEST
from companion.teaching.lessons import titles
from companion.teaching.practice.puzzle import Puzzle

TICK = 30.0  # seconds between looks at whether a puzzle has come due


class ChoosePuzzles(ProfilePage):
    def __init__(self) -> None:
        super().__init__(None)
        self._person: str | None = None

    def follow(self, ui: Ui) -> None:
        if ui.snapshot.settings.person != self._person:
            self._person, self.next_reading = ui.snapshot.settings.person, 0.0
        super().follow(ui)
        if self.profile and self.profile.next_due:
            self.next_reading = min(self.next_reading, ui.now + TICK)
            ui.draw_again(TICK)

    def draw(self, ui: Ui, area: Box) -> None:
        foot, area = draw_heading(ui.canvas, area, _("Puzzles")).cut_bottom(44)
        coming = coming_text(self.profile) if self.profile else ""
        note = coming or _("Use your own board under the camera, or solve them on the screen.")
        ui.canvas.text(note, foot.inset(6, 0), 17, GOLD if coming else QUIET)
        own = puzzles_text(self.profile) if self.profile else ""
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
        if self.profile and self.profile.due:
            _begin(ui, self.profile.due, self.profile.progress.person.id)
        else:
            why = _("Mistakes from your games become puzzles, and come back until you have solved them.")
            why = (self.profile and coming_text(self.profile)) or why
            ui.open(QuestionPage(_("Nothing to solve just now"), [Item(_("Back"), ui.close, "undo")], why))


def _easy(ui: Ui, game: str) -> None:
    lessons = [
        Item(f"{number}. {each.title}", partial(_begin, ui, each.name, GUEST))
        for number, each in enumerate(titles(game), 1)
    ]
    ui.open(QuestionPage(_(GAMES[game]), lessons))


def _begin(ui: Ui, puzzles: str | Sequence[Puzzle], pupil: int) -> None:
    ui.app.table.practise(puzzles, pupil)
    ui.open(LessonPage())
