"""Doing a lesson or a puzzle."""

from functools import partial

from companion.language import _
from companion.presenter.choices import Choice, Spot
from companion.presenter.lesson import LessonScene
from companion.referee.commands import Button
from companion.screen.boards.placing import draw_still_dice
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import RIGHT
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, CORAL, GOLD, MINT, QUIET, SKY, TEXT
from companion.screen.pages.study import open_study
from companion.screen.pages.table import draw_board, offer_spots
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Item, Menu, draw_choices, draw_progress, offer_to_repeat
from companion.teaching.study.study import Origin
from companion.teaching.views import LessonInput

TONES = {"info": SKY, "camera": SKY, "tick": MINT, "cross": CORAL}  # of the headings, by their icons


def begin_lesson(ui: Ui, name: str) -> None:
    ui.app.table.start_lesson(name)
    ui.open(LessonPage())


class LessonMenu(Menu):
    def title(self, ui: Ui) -> str:
        return ui.snapshot.lesson.title if ui.snapshot.lesson else ""

    def items(self, ui: Ui) -> list[Item]:
        def say_again() -> None:
            ui.close()
            ui.app.speaking.script.again()

        items = [Item(_("Go on"), ui.close, "play")]
        items += [Item(_("Say it again"), say_again, "sound")] * ui.snapshot.speaks
        leave = partial(ui.close, len(ui.pages) - 2)
        return [*items, Item(_("Leave the lesson"), leave, "home", _("You can come back to this step"))]


class LessonPage(Page):
    has_menu = True

    def __init__(self) -> None:
        self._exercise: object = None

    def follow(self, ui: Ui) -> None:
        lesson = ui.snapshot.lesson
        exercise = lesson and (lesson.step, lesson.phase, lesson.spots)
        if self._exercise and not exercise:  # the last lesson is over
            ui.close()
        if exercise != self._exercise:
            self._exercise, self.focus = exercise, 0

    def draw(self, ui: Ui, area: Box) -> None:
        if not (lesson := ui.snapshot.lesson):
            return
        board, panel = draw_board(ui, area, lesson.board, lesson.colours, flips=lesson.step)
        draw_still_dice(ui.canvas, board, lesson.dice)
        offer_spots(ui, board, lesson.spots, partial(_give, ui))
        options, actions = (
            [Item(each.label, partial(_give, ui, each)) for each in choices]
            for choices in (lesson.options, lesson.actions)
        )
        if lesson.position:
            actions.append(Item(_("Study"), partial(open_study, ui, Origin(position=lesson.position))))
        foot, panel = panel.cut_bottom(54 if actions else 0)
        panel = draw_choices(ui, panel, options, 3 if all(len(each.label) < 8 for each in options) else 1)
        draw_choices(ui, foot, actions, columns=3)
        _draw_words(ui, panel.cut_bottom(4)[1], lesson)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        if ui.snapshot.lesson and (hint := ui.snapshot.lesson.hint):
            help = Control(hint.label, partial(_give, ui, hint))
        elif ui.snapshot.speaks:
            help = Control(_("Say it again"), ui.app.speaking.script.again)
        else:
            help = Control(_("Menu"), partial(self.back, ui))
        return super().controls(ui) | {Button.HELP: help}

    def back(self, ui: Ui) -> None:
        ui.open(LessonMenu())

    def leave(self, ui: Ui) -> None:
        ui.app.table.start_lesson(None)


def _give(ui: Ui, chosen: Choice | Spot) -> None:
    assert isinstance(chosen.action, LessonInput)
    ui.app.table.tutor.lesson_input(chosen.action)


def _draw_words(ui: Ui, card: Box, lesson: LessonScene) -> None:
    canvas, colour = ui.canvas, TONES.get(lesson.icon, GOLD)
    canvas.rect(card, CARD)
    offer_to_repeat(ui, card)
    top, rest = card.inset(12, 6).cut_top(26, 2)
    count, title = top.cut_right(46, 4)
    canvas.text(lesson.title, title, 17, QUIET)
    canvas.text(lesson.count, count, 17, QUIET, across=RIGHT)
    bar, rest = rest.cut_top(5, 6)
    draw_progress(canvas, bar, lesson.progress)
    if card.h > 240:
        line, rest = rest.cut_top(38, 2)
        corner, words = line.cut_left(28, 8)
        draw_icon(canvas, lesson.icon, corner.centre, 26, colour)
        canvas.text(lesson.heading, words, 26, colour, bold=True)
    canvas.text(lesson.text, rest, 23, TEXT, down=0)
