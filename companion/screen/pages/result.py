"""Telling who won, and by how much. Each answer is one press of its own button."""

from collections.abc import Callable
from functools import partial

from companion.language import _
from companion.presenter.choices import Action, Choice, Question
from companion.referee.commands import Button
from companion.screen.footer import draw_button
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, GAP, GOLD, QUIET
from companion.screen.pages.correct import GAME, OverGame
from companion.screen.ui import Control, Target, Ui
from companion.screen.widgets import Paragraph, draw_heading, draw_paragraphs


class ResultPage(OverGame):
    def __init__(self, choose: Callable[[Ui, int, Action], None]) -> None:
        self._choose = choose
        self._winner: Button | None = None

    @property
    def stage(self) -> object:
        return self._winner

    @property
    def _question(self) -> Question:
        first = self.scene.who_won
        assert first
        chosen = (each.action for each in first.answers if each.button is self._winner)
        return next((action for action in chosen if isinstance(action, Question)), first)

    def follow(self, ui: Ui) -> None:
        super().follow(ui)
        if ui.page is self and not self.scene.who_won:
            ui.close(GAME)

    def draw(self, ui: Ui, area: Box) -> None:
        question = self._question
        foot, area = draw_heading(ui.canvas, area, question.title).cut_bottom(56)
        ui.canvas.text(question.footnote, foot.inset(6, 0), 18, QUIET, across=MIDDLE)
        for answer, card in zip(
            question.answers, area.inset(4).columns(len(question.answers), GAP), strict=True
        ):
            assert answer.button
            ui.canvas.rect(card, CARD)
            top, words = card.inset(10).cut_top(card.h * 0.3)
            draw_button(ui.canvas, answer.button, top.centre, 30)
            lines = [
                Paragraph(answer.label, 34, bold=True, foreign=True),
                Paragraph(answer.note, 28, GOLD, bold=True),
            ]
            draw_paragraphs(ui.canvas, words, lines, across=MIDDLE, down=0.3)
            ui.shortcuts.append(Target(card, answer.label, partial(ui.press, answer.button)))

    def controls(self, ui: Ui) -> dict[Button, Control]:
        answers = {each.button: each for each in self._question.answers if each.button}
        controls = {
            button: Control(each.label, partial(self._answer, ui, each)) for button, each in answers.items()
        }
        return controls | {Button.HELP: Control(_("Back"), partial(self.back, ui))}

    def enter(self, ui: Ui) -> None:
        """No answer is the usual one."""

    def back(self, ui: Ui) -> None:
        if self._winner:
            self._winner = None
        else:
            ui.close()

    def _answer(self, ui: Ui, answer: Choice) -> None:
        if isinstance(answer.action, Question):
            self._winner = answer.button
        else:
            ui.close(GAME)
            self._choose(ui, self.scene.number, answer.action)
