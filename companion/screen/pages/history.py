"""Past games, and stepping through one."""

from collections.abc import Sequence
from functools import partial

from companion.language import _, ngettext
from companion.presenter.host import StoredGame
from companion.presenter.wording import GAMES, last_move_text, result_lines
from companion.referee.commands import Button
from companion.referee.options import Board
from companion.referee.view import BackgammonView, View
from companion.screen.boards.pieces import draw_die
from companion.screen.boards.placing import board_of_view, cut_board
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, GOLD, QUIET, SKY
from companion.screen.pages.game import switch_game
from companion.screen.pages.luck import LuckPage
from companion.screen.pages.players import draw_players
from companion.screen.pages.review import open_review
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    Question,
    draw_choices,
    draw_heading,
    draw_paragraphs,
    draw_progress,
    draw_tiles,
)

ICONS = {"reversi": "discs", "backgammon": "die"}
ON_A_PAGE = 6
LEAP = 10


class History(Page):
    def __init__(self, ui: Ui, offset: int = 0) -> None:
        self._turn(ui, offset)
        if offset and not self.games:  # its last game has been deleted
            self._turn(ui, offset - ON_A_PAGE)

    def _turn(self, ui: Ui, offset: int) -> None:
        self.offset, self.focus = offset, 0
        self.games = ui.host.games(offset, ON_A_PAGE + 1)  # one more tells whether there are older ones

    def draw(self, ui: Ui, area: Box) -> None:
        area = draw_heading(ui.canvas, area, _("Past games"))
        if not self.games:
            ui.canvas.text(
                _("No games yet. Every game is saved as you play."), area, 24, QUIET, across=MIDDLE
            )
            return
        turns = []
        if self.offset:
            turns.append(Item(_("Newer"), partial(self._turn, ui, self.offset - ON_A_PAGE)))
        if len(self.games) > ON_A_PAGE:
            turns.append(Item(_("Older"), partial(self._turn, ui, self.offset + ON_A_PAGE)))
        foot, area = area.cut_bottom(54 if turns else 0)
        draw_tiles(ui, area, [_item(ui, game, self.offset) for game in self.games[:ON_A_PAGE]], columns=2)
        draw_choices(ui, foot, turns, columns=2)


def _item(ui: Ui, game: StoredGame, offset: int) -> Item:
    name, icon = GAMES[game.game], ICONS[game.game]
    moves = ngettext("{count} move", "{count} moves", game.moves).format(count=game.moves)
    title = f"{game.id}. {_(name)} · {moves}"
    when = " · ".join(filter(None, (game.date, game.result, "" if game.finished else _("unfinished"))))
    return Item(title, partial(_ask, ui, game, title, offset), icon, when, game.title)


def _ask_to_delete(ui: Ui, game: StoredGame, title: str, offset: int) -> None:
    def delete() -> None:
        ui.host.delete(game.id)
        ui.close(1)
        ui.open(History(ui, offset))

    answers = [Item(_("No, keep it"), ui.close, "undo"), Item(_("Yes, delete it"), delete, "erase", title)]
    ui.open(Question(_("Delete this game?"), answers, _("This cannot be undone.")))


def _ask(ui: Ui, game: StoredGame, title: str, offset: int) -> None:
    views = ui.host.replay(game.id)
    answers = []
    if ui.host.can_resume(game.id):
        resume = partial(switch_game, ui, _("Yes, resume this one"), partial(ui.host.resume, game.id))
        answers.append(Item(_("Play on"), resume, "play", _("Resume where it was left")))
    if views and views[-1].options.board is not Board.UNSEEN:
        answers.append(
            Item(_("Replay"), partial(ui.open, Replay(views)), "play", _("Step through the moves"))
        )
        answers.append(
            Item(
                _("Review"),
                partial(open_review, ui, game.id),
                "bulb",
                _("Who was ahead, and the biggest mistakes"),
            )
        )
    if views and isinstance(views[-1], BackgammonView):
        answers.append(
            Item(_("Luck"), partial(ui.open, LuckPage(views[-1])), "chart", _("The dice against chance"))
        )
    answers.append(Item(_("Delete"), partial(_ask_to_delete, ui, game, title, offset), "erase"))
    ui.open(Question(title, answers, "" if game.moves else _("No moves were seen in this game.")))


class Replay(Page):
    def __init__(self, views: Sequence[View]) -> None:
        self.views, self.index = views, 0
        self._moves = views[-1].moves
        self._slider = Box(0, 0, 1, 1)

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, view = ui.canvas, self.views[self.index]
        place, panel = cut_board(area, view.game)
        board_of_view(place, view).draw(canvas)
        players, card = panel.cut_top(92, 11)
        draw_players(canvas, players, view)
        canvas.rect(card, CARD)
        self._slider, words = card.inset(18, 8).cut_bottom(48)
        draw_progress(canvas, self._slider.inset(0, 19), self.index / max(1, len(self.views) - 1))
        last = getattr(view, "last", None)
        if isinstance(view, BackgammonView) and view.last:
            dice, words = words.cut_top(80)
            for face, cell in zip(view.last.dice, Box.around(dice.centre, 144, 60).columns(2), strict=True):
                draw_die(canvas, cell.centre, 60, face)
        lines = [
            Paragraph(_("Move {number} of {count}").format(number=view.moves, count=self._moves), 20, QUIET),
            Paragraph(last_move_text(view) or _("The start"), 30, bold=True),
            Paragraph(_("Not legal, but it stood") if last and last.stood else "", 19, SKY),
            Paragraph(str(view.prompt) if view.result else "", 22, GOLD, bold=True),
            *(Paragraph(line, 19, GOLD) for line in result_lines(view)),
        ]
        draw_paragraphs(canvas, words, lines, gap=4, across=MIDDLE, down=MIDDLE)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = super().controls(ui)
        if self.index:
            controls[Button.WHITE] = Control(_("Previous"), partial(self._go, self.index - 1))
        if self.index < len(self.views) - 1:
            controls[Button.BLACK] = Control(_("Next"), partial(self._go, self.index + 1))
            controls[Button.CUBE] = Control(
                _("Skip {count}").format(count=LEAP), partial(self._go, self.index + LEAP)
            )
        else:
            controls[Button.CUBE] = Control(_("To the start"), partial(self._go, 0))
        return controls

    def touched(self, ui: Ui, point: Point) -> None:
        if self._slider.inset(-16, 0).holds(point):
            self._go(round((point[0] - self._slider.x) / self._slider.w * (len(self.views) - 1)))

    def _go(self, index: int) -> None:
        self.index = max(0, min(len(self.views) - 1, index))
