"""Each player's rolls against what chance predicts."""

from companion.language import _, ngettext
from companion.presenter.wording import SEATS, name_of
from companion.referee.luck import Luck
from companion.referee.view import BackgammonView
from companion.screen.boards.pieces import draw_die
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.theme import CARD, GAP, GOLD, QUIET, SKY, TEXT
from companion.screen.ui import Page, Ui
from companion.screen.widgets import draw_heading


class LuckPage(Page):
    """Of the match in progress, unless given another."""

    def __init__(self, view: BackgammonView | None = None) -> None:
        self.view = view

    def draw(self, ui: Ui, area: Box) -> None:
        view = self.view or ui.state.game
        area = draw_heading(ui.canvas, area, _("Luck"), _("The line is what chance predicts"))
        if not isinstance(view, BackgammonView):
            return
        tallest = max(1, *(count for player in SEATS for count in view.luck(player).faces))
        for player, card in zip(SEATS, area.columns(2, GAP), strict=True):
            _draw_luck(ui.canvas, card, name_of(view, player), view.luck(player), tallest)


def _draw_luck(canvas: Canvas, card: Box, name: str, luck: Luck, tallest: int) -> None:
    canvas.rect(card, CARD)
    top, rest = card.inset(16, 8).cut_top(34)
    rolls, title = top.cut_right(110)
    canvas.text(name, title, 24, bold=True, foreign=True)
    canvas.text(
        ngettext("{count} roll", "{count} rolls", luck.rolls).format(count=luck.rolls),
        rolls,
        18,
        QUIET,
        across=RIGHT,
    )
    verdict, rest = rest.cut_bottom(44)
    canvas.text(_verdict(luck), verdict, 16, QUIET, across=MIDDLE)
    figures, chart = rest.cut_bottom(56, 6)
    totals = [(_("Doubles"), luck.doubles, luck.expected_doubles), (_("Pips"), luck.pips, luck.expected_pips)]
    for (label, count, expected), row in zip(totals, figures.rows(2), strict=True):
        left, right = row.columns(2)
        canvas.text(f"{label}: {count}", left, 20, bold=True)
        canvas.text(_("expected {count}").format(count=round(expected)), right, 18, GOLD, across=RIGHT)
    dice, bars = chart.cut_top(6)[1].cut_bottom(32, 26)
    for face, (count, column, die) in enumerate(
        zip(luck.faces, bars.columns(6), dice.columns(6), strict=True), 1
    ):
        bar = column.inset(10, 0).cut_bottom(max(2, bars.h * count / tallest))[0]
        canvas.rect(bar, SKY, 4)
        canvas.label(str(count), (bar.centre[0], bar.bottom + 13), 17, TEXT)
        draw_die(canvas, die.centre, 32, face)
    canvas.rect(Box(bars.x, bars.bottom - bars.h * luck.expected_faces / tallest - 1, bars.w, 2), GOLD, 0)


def _verdict(luck: Luck) -> str:
    if luck.chance is None:
        return _("Too few rolls to judge.")
    if luck.chance < 0.01:
        return _("Fair dice are this uneven less than 1 time in 100.")
    return _("Fair dice are at least this uneven {count} times in 100.").format(
        count=round(100 * luck.chance)
    )
