"""Telling the referee what the camera or the clock has wrong."""

from functools import partial

from companion.language import _
from companion.presenter.boards import cells
from companion.presenter.colours import FELT, legible
from companion.presenter.controls import square_answers, time_steps
from companion.presenter.wording import SEATS
from companion.referee.commands import Command, CorrectDie, CorrectPoint
from companion.referee.layout import BAR_PLACE
from companion.referee.view import BackgammonView, ReversiView
from companion.rules.player import Player
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.boards.pieces import draw_die, draw_piece
from companion.screen.boards.placing import board_of_view, cut_board
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, EDGE, GAP, PAPER, QUIET, ink_on
from companion.screen.pages.players import draw_player
from companion.screen.ui import Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    Question,
    draw_heading,
    draw_paragraphs,
    draw_spot,
    draw_tiles,
)
from vision.evidence import MOST_CHECKERS

GAME = 2  # pages deep: the game lies on the home page


def order(ui: Ui, command: Command) -> None:
    """Give the command, and go back to the game to see what came of it."""
    ui.host.command(command)
    ui.close(GAME)


class OverGame(Page):
    """A page that has nothing to show once the game has gone."""

    def follow(self, ui: Ui) -> None:
        if ui.state.game is None:
            ui.close(GAME)


class CorrectBoard(OverGame):
    is_grid = True

    def draw(self, ui: Ui, area: Box) -> None:
        view = ui.state.game
        assert view
        place, panel = cut_board(area, view.game)
        board = board_of_view(place, view)
        board.draw(ui.canvas)
        if isinstance(board, ReversiBoard) and isinstance(view, ReversiView):
            advice = _("Choose the square that the camera has wrong.")
            for name, cell in cells(view.squares).items():
                draw_spot(ui, board.area(cell), name, partial(_ask_square, ui, name))
        else:
            assert isinstance(board, BackgammonBoard)
            advice = _("Choose the point that the camera has wrong.")
            for point in range(BAR_PLACE + 1):
                draw_spot(ui, board.area(point), str(point), partial(ui.open, CountCheckers(point)))
        ui.canvas.rect(panel, CARD)
        lines = [Paragraph(_("Correct the board"), 28, bold=True), Paragraph(advice, 22, QUIET)]
        draw_paragraphs(ui.canvas, panel.inset(16), lines, across=MIDDLE, down=MIDDLE)


def _ask_square(ui: Ui, square: str) -> None:
    answers = [Item(label, partial(order, ui, corrected)) for label, corrected in square_answers(square)]
    ui.open(Question(_("What is on {square}?").format(square=square), answers))


class CountCheckers(OverGame):
    is_grid = True

    def __init__(self, place: int) -> None:
        self.place = place

    def draw(self, ui: Ui, area: Box) -> None:
        assert ui.state.game
        area = draw_heading(ui.canvas, area, _("How many checkers are there?"))
        colours, counts = legible(ui.state.game.palette, FELT), range(MOST_CHECKERS + 1)
        for (player, sign), half in zip(
            ((Player.WHITE, 1), (Player.BLACK, -1)), area.rows(2, GAP), strict=True
        ):
            ui.canvas.rect(half, CARD)
            for count, cell in zip(counts, half.inset(8).grid(2, 8, 4), strict=True):
                colour = colours.of(player) if count else EDGE
                draw_piece(ui.canvas, cell.centre, min(cell.w, cell.h) * 0.44, colour)
                ui.canvas.label(str(count), cell.centre, 26, ink_on(colour))
                draw_spot(
                    ui, cell, str(sign * count), partial(order, ui, CorrectPoint(self.place, sign * count))
                )


class CorrectDice(OverGame):
    is_grid = True

    def draw(self, ui: Ui, area: Box) -> None:
        view = ui.state.game
        area = draw_heading(ui.canvas, area, _("What do the dice show?"))
        dice = (*view.dice, None, None) if isinstance(view, BackgammonView) else (None, None)
        for die, row in enumerate(area.rows(2, GAP)):
            ui.canvas.rect(row, CARD)
            title, faces = row.inset(12, 8).cut_top(28, 4)
            ui.canvas.text(_("Second die") if die else _("First die"), title, 20, QUIET)
            for face, cell in enumerate(faces.columns(6, 6), 1):
                chosen, size = face == dice[die], min(cell.w, cell.h)
                draw_die(
                    ui.canvas, cell.centre, size * (0.92 if chosen else 0.66), face, PAPER if chosen else EDGE
                )
                draw_spot(ui, cell, f"{die}:{face}", partial(ui.host.command, CorrectDie(die, face)))

    def back(self, ui: Ui) -> None:
        ui.close(GAME)


class AdjustClocks(OverGame):
    def draw(self, ui: Ui, area: Box) -> None:
        view = ui.state.game
        assert view
        area = draw_heading(ui.canvas, area, _("Adjust the clocks"))
        for player, half in zip(SEATS, area.columns(2, 3 * GAP), strict=True):
            card, steps = half.cut_top(half.h * 0.44, 2 * GAP)
            draw_player(ui.canvas, card.inset(4, 0), view, player, scored=False)
            items = [Item(label, partial(ui.host.command, added)) for label, added in time_steps(player)]
            draw_tiles(ui, steps, items, columns=2)
