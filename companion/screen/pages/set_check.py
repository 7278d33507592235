"""Check my set."""

from collections.abc import Callable
from functools import partial

from companion.game.options import Board
from companion.language import _
from companion.presenter.set_check import THROWS, SetCheck
from companion.screen.boards.pieces import draw_die
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, MINT, QUIET
from companion.screen.pages.feed import PANEL, draw_feed
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, Paragraph, draw_choices, draw_paragraphs, leave_game
from vision.evidence import Sight


class SetCheckPage(Page):
    wants_camera = True
    borrows_board = True

    def __init__(self, done: Callable[[Ui], None] = Ui.close) -> None:
        self._check, self._done = SetCheck(), done

    @property
    def stage(self) -> object:
        return self._check.pieces is None, len(self._check.throws)

    def draw(self, ui: Ui, area: Box) -> None:
        if self._check.done:
            self._draw_verdict(ui, area)
            return
        panel, feed = area.cut_right(PANEL, GAP)
        draw_feed(ui, feed)
        (self._draw_throw if self._check.pieces else self._draw_pieces)(ui, panel)

    def _draw_pieces(self, ui: Ui, panel: Box) -> None:
        snapshot = ui.snapshot
        seen = snapshot.look if snapshot.sight in (Sight.CLEAR, Sight.MOVING) else None
        take = partial(self._check.take_pieces, seen, snapshot.troubles) if seen else lambda: None
        ready = Item(_("They are set out"), take)
        card = draw_choices(ui, panel, [ready, Item(_("Skip"), partial(self._done, ui))])
        ui.canvas.rect(card, CARD)
        lines = [
            Paragraph(_("Check my set"), 26, GOLD, bold=True),
            Paragraph(_("Set out the pieces as for a new game, and take your hands away."), 20),
            Paragraph("" if seen else snapshot.aiming[1], 18, QUIET),
        ]
        draw_paragraphs(ui.canvas, card.inset(12), lines, across=MIDDLE, down=MIDDLE)

    def _draw_throw(self, ui: Ui, panel: Box) -> None:
        check, look = self._check, ui.snapshot.look
        dice = check.dice(look)
        read = len(dice) == 2 and None not in dice
        answers = [Item(_("That's right"), partial(check.take_throw, look, True))] * read
        answers.append(
            Item(
                _("That's wrong") if read else _("They are not read"), partial(check.take_throw, look, False)
            )
        )
        card = draw_choices(ui, panel, answers)
        ui.canvas.rect(card, CARD)
        row, words = card.inset(12).cut_bottom(76)
        for face, cell in zip(dice[:3], row.columns(max(min(len(dice), 3), 1)), strict=False):
            draw_die(ui.canvas, cell.centre, 64, face)
        lines = [
            Paragraph(
                _("Throw {number} of {count}").format(number=len(check.throws) + 1, count=THROWS),
                26,
                GOLD,
                bold=True,
            ),
            Paragraph(
                _("Is this what the dice show?")
                if read
                else _("Throw both dice, and wait for me to read them."),
                20,
            ),
        ]
        draw_paragraphs(ui.canvas, words, lines, across=MIDDLE, down=MIDDLE)

    def _draw_verdict(self, ui: Ui, area: Box) -> None:
        well, title, (found, *advice) = self._check.verdict()
        choices = [Item(_("Done"), partial(self._done, ui)), Item(_("Check again"), self._again)]
        ui.canvas.rect(card := draw_choices(ui, area, choices, columns=2), CARD)
        icon, words = card.inset(30, 10).cut_top(56)
        draw_icon(ui.canvas, "tick" if well else "warning", icon.centre, 48, MINT if well else GOLD)
        lines = [
            Paragraph(title, 32, bold=True),
            Paragraph(found, 21, QUIET),
            *(Paragraph(each, 22, GOLD) for each in advice),
        ]
        draw_paragraphs(ui.canvas, words, lines, across=MIDDLE, down=0.3)

    def _again(self) -> None:
        self._check, self.focus = SetCheck(), 0


def open_set_check(ui: Ui) -> None:
    """Setting out the pieces would end the game in play, so it is left first."""

    def begin() -> None:
        ui.app.table.begin(Board.CAMERA, None)
        ui.close(1)
        ui.game_was_shown = False  # so that the next game opens by itself
        ui.open(SetCheckPage())

    leave_game(ui, _("Yes, check my set"), begin, stay=ui.close)
