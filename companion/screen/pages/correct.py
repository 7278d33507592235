"""Telling the referee what the camera or the clock has wrong."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.language import _
from companion.presenter.choices import Action, Choice, Destination, Question, Spot
from companion.presenter.games import PRESENTERS
from companion.presenter.scene import Scene
from companion.referee.commands import Command, CorrectDie
from companion.rules.player import SEATS
from companion.screen.boards.pieces import draw_die, draw_piece
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, EDGE, GAP, PAPER, QUIET, ink_on
from companion.screen.pages.players import draw_card
from companion.screen.pages.table import draw_board, offer_spots
from companion.screen.ui import Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    draw_heading,
    draw_paragraphs,
    draw_spot,
    draw_tile,
    draw_tiles,
)

GAME = 2  # pages deep: the game lies on the home page


class OverGame(Page):
    """A page that has nothing to show once the game has gone."""

    scene: Scene

    def follow(self, ui: Ui) -> None:
        if ui.snapshot.scene:
            self.scene = ui.snapshot.scene
        else:
            ui.close(GAME)


class CorrectBoard(OverGame):
    is_grid = True

    def __init__(self, choose: Callable[[Ui, int, Action], None]) -> None:
        self._choose = choose

    def draw(self, ui: Ui, area: Box) -> None:
        scene = self.scene

        def ask(spot: Spot) -> None:
            self._choose(ui, scene.number, PRESENTERS[scene.game].question_about(spot))

        if scene.board:
            board, area = draw_board(ui, area, scene.board, scene.colours)
            offer_spots(ui, board, scene.correctable, ask)
        ui.canvas.rect(area, CARD)
        lines = [Paragraph(_("Correct the board"), 28, bold=True), Paragraph(scene.correcting, 22, QUIET)]
        draw_paragraphs(ui.canvas, area.inset(16), lines, across=MIDDLE, down=MIDDLE)


class CountCheckers(OverGame):
    is_grid = True

    def __init__(self, question: Question, choose: Callable[[Action], None]) -> None:
        self._question, self._choose = question, choose

    def draw(self, ui: Ui, area: Box) -> None:
        area = draw_heading(ui.canvas, area, self._question.title)
        for player, half in zip(SEATS, area.rows(2, GAP), strict=True):
            ui.canvas.rect(half, CARD)
            answers = (answer for answer in self._question.answers if answer.player is player)
            for count, (answer, cell) in enumerate(zip(answers, half.inset(8).grid(2, 8, 4), strict=True)):
                colour = self.scene.colours.of(player) if count else EDGE
                draw_piece(ui.canvas, cell.centre, min(cell.w, cell.h) * 0.44, colour)
                ui.canvas.label(answer.label, cell.centre, 26, ink_on(colour))
                draw_spot(ui, cell, f"{player} {answer.label}", partial(self._choose, answer.action))


class CorrectDice(OverGame):
    is_grid = True

    def draw(self, ui: Ui, area: Box) -> None:
        area = draw_heading(ui.canvas, area, _("What do the dice show?"))
        shown = (*(die.face for die in self.scene.dice), None, None)
        for die, row in enumerate(area.rows(2, GAP)):
            ui.canvas.rect(row, CARD)
            title, faces = row.inset(12, 8).cut_top(28, 4)
            ui.canvas.text(_("Second die") if die else _("First die"), title, 20, QUIET)
            for face, cell in enumerate(faces.columns(6, 6), 1):
                chosen, size = face == shown[die], min(cell.w, cell.h)
                draw_die(
                    ui.canvas, cell.centre, size * (0.92 if chosen else 0.66), face, PAPER if chosen else EDGE
                )
                draw_spot(
                    ui,
                    cell,
                    f"{die}:{face}",
                    partial(ui.app.table.act, self.scene.number, CorrectDie(die, face)),
                )

    def back(self, ui: Ui) -> None:
        ui.close(GAME)


class Adjust(OverGame):
    def __init__(self, destination: Destination, choose: Callable[[Ui, int, Action], None]) -> None:
        self._destination, self._choose = destination, choose

    def follow(self, ui: Ui) -> None:
        super().follow(ui)
        if ui.page is self and self._destination not in self.scene.adjustments:
            ui.close(GAME)

    def draw(self, ui: Ui, area: Box) -> None:
        scene, adjustment = self.scene, self.scene.adjustments[self._destination]

        def item(step: Choice) -> Item:
            if isinstance(step.action, Command):
                return Item(step.label, partial(ui.app.table.act, scene.number, step.action), step.icon)
            return Item(step.label, partial(self._choose, ui, scene.number, step.action), note=step.note)

        area = draw_heading(ui.canvas, area, adjustment.title, scene.remark or scene.match)
        foot, area = area.cut_bottom(70)
        for card, steps, half in zip(scene.cards, adjustment.steps, area.columns(2, 3 * GAP), strict=True):
            top, below = half.cut_top(half.h * 0.5, GAP)
            draw_card(ui.canvas, top.inset(4, 0), replace(card, lit=False), scene.colours)
            cells = below.inset(4).grid(1, 2, GAP) if len(steps) == 2 else below.inset(4).grid(2, 3, GAP)
            for step, cell in zip(steps, cells, strict=True):
                draw_tile(ui, cell, item(step), 30, centred=True)
        more = [*map(item, adjustment.more), Item(_("Done"), partial(ui.close, GAME))]
        draw_tiles(ui, foot, more, columns=len(more))
