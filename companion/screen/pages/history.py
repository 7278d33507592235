"""Past games, and stepping through one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.app.table import can_resume
from companion.errors import CompanionError
from companion.game.backgammon.plays import rolls_of
from companion.game.draft import Draft
from companion.game.options import Board
from companion.game.record import Record
from companion.language import _
from companion.presenter.dice_counts import dice_counts
from companion.presenter.games import colours_of
from companion.presenter.listing import Listed, listed
from companion.presenter.record import shown_line
from companion.presenter.scene import Card
from companion.referee.commands import Button
from companion.rules.player import SEATS
from companion.screen.boards.pieces import draw_die
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, GOLD, QUIET, SKY
from companion.screen.pages.evenings import open_evenings
from companion.screen.pages.fairness import FairnessPage
from companion.screen.pages.players import draw_cards
from companion.screen.pages.review import ReviewPage
from companion.screen.pages.study import open_study
from companion.screen.pages.table import draw_board
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    QuestionPage,
    draw_choices,
    draw_heading,
    draw_paragraphs,
    draw_progress,
    draw_shortcut,
    draw_tiles,
    switch_game,
)
from companion.teaching.study.study import Origin

ICONS = {"reversi": "discs", "backgammon": "die"}
ON_A_PAGE = 6
LEAP = 10


class PastGames(Page):
    def __init__(self, offset: int = 0) -> None:
        self.offset, self.games = offset, list[Listed]()
        self._read: int | None = None

    @property
    def stage(self) -> object:
        return self.offset

    def follow(self, ui: Ui) -> None:
        while self._read != self.offset:
            self._read = self.offset
            # One more tells whether there are older ones.
            self.games = [*map(listed, ui.app.games.summaries(self.offset, ON_A_PAGE + 1, newest_first=True))]
            if self.offset and not self.games:  # its last game has been deleted
                self.offset -= ON_A_PAGE

    def _turn(self, offset: int) -> None:
        self.offset, self.focus = offset, 0

    def draw(self, ui: Ui, area: Box) -> None:
        area = draw_heading(ui.canvas, area, _("Past games"))
        turns = []
        foot, area = area.cut_bottom(54)
        if not self.games:
            ui.canvas.text(
                _("No games yet. Every game is saved as you play."), area, 24, QUIET, across=MIDDLE
            )
        if self.offset:
            turns.append(Item(_("Newer"), partial(self._turn, self.offset - ON_A_PAGE)))
        if len(self.games) > ON_A_PAGE:
            turns.append(Item(_("Older"), partial(self._turn, self.offset + ON_A_PAGE)))
        turns.append(Item(_("Events"), partial(open_evenings, ui)))
        draw_tiles(ui, area, [_item(ui, game, self.offset) for game in self.games[:ON_A_PAGE]], columns=2)
        draw_choices(ui, foot, turns, columns=3)


def _item(ui: Ui, game: Listed, offset: int) -> Item:
    title = f"{game.id}. {game.kind} · {game.extent}"
    when = " · ".join(filter(None, (game.day, game.score, "" if game.finished else _("unfinished"))))
    return Item(title, partial(_ask, ui, game.id, title, offset), ICONS[game.game], when, game.title)


def _ask_to_delete(ui: Ui, id: int, title: str, offset: int) -> None:
    def delete() -> None:
        ui.close(1)
        ui.open(PastGames(offset))
        ui.app.games.delete(id)

    answers = [Item(_("No, keep it"), ui.close, "undo"), Item(_("Yes, delete it"), delete, "erase", title)]
    ui.open(QuestionPage(_("Delete this game?"), answers, _("This cannot be undone.")))


def _ask(ui: Ui, id: int, title: str, offset: int) -> None:
    delete = Item(_("Delete"), partial(_ask_to_delete, ui, id, title, offset), "erase")
    try:
        ui.open(QuestionPage(title, [*_uses(ui, id, ui.app.games.record(id)), delete]))
    except CompanionError as error:  # a damaged game can still be deleted
        ui.open(QuestionPage(title, [delete], str(error)))


def _uses(ui: Ui, id: int, record: Record[Any]) -> Iterator[Item]:
    if can_resume(record):
        resume = partial(switch_game, ui, _("Yes, resume this one"), partial(ui.app.table.resume, id))
        yield Item(_("Play on"), resume, "play", _("Resume where it was left"))
    if record.options.board is not Board.UNSEEN:
        replay = ReplayPage(id, record)
        yield Item(_("Replay"), partial(ui.open, replay), "play", _("Step through the moves"))
        yield Item(_("Study"), partial(replay.study, ui), "chart", _("Try other moves, and play on"))
    if record.moves:
        yield Item(
            _("Review"), lambda: ui.open(ReviewPage(id)), "bulb", _("Who was ahead, and the biggest mistakes")
        )
    if rolls := rolls_of(record):
        page = FairnessPage(dice_counts(rolls, record.options))
        yield Item(_("Are the dice fair?"), partial(ui.open, page), "chart", _("The dice against chance"))


class ReplayPage(Page):
    def __init__(self, id: int, record: Record[Any]) -> None:
        self._id, self._draft, self.index = id, Draft(record), 0
        self._last = len(self._draft.rows) - 1
        self._slider = Box(0, 0, 1, 1)

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, record, line = ui.canvas, self._draft.record, shown_line(self._draft, self.index)
        colours = colours_of(record.game)
        if line.board:
            _board, area = draw_board(ui, area, line.board, colours)
        players, card = area.cut_top(92, 11)
        cards = [
            Card(side, str(record.options.name(side)), str(score), lit=side is line.entry.player)
            for side, score in zip(SEATS, line.scores or (0, 0), strict=True)
        ]
        draw_cards(canvas, players, cards, colours)
        studying, card = card.cut_bottom(44, 6)
        draw_shortcut(ui, studying, Item(_("Study this position"), partial(self.study, ui)))
        canvas.rect(card, CARD)
        self._slider, words = card.inset(18, 8).cut_bottom(48)
        draw_progress(canvas, self._slider.inset(0, 19), self.index / max(1, self._last))
        if line.entry.dice:
            dice, words = words.cut_top(52)
            for face, cell in zip(line.entry.dice, Box.around(dice.centre, 112, 46).columns(2), strict=True):
                draw_die(canvas, cell.centre, 46, face)
        lines = [
            Paragraph(f"{self.index}/{self._last}", 20, QUIET),
            *(Paragraph(each.name, 24, foreign=True) for each in cards if each.lit),
            Paragraph(line.text, 30, bold=True),
            Paragraph(line.note, 19, SKY),
            *(Paragraph(doubt, 17, GOLD, foreign=True) for doubt in line.doubts[:1]),
        ]
        draw_paragraphs(canvas, words, lines, gap=4, across=MIDDLE, down=MIDDLE)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = super().controls(ui)
        if self.index:
            controls[Button.WHITE] = Control(_("Previous"), partial(self._go, self.index - 1))
        if self.index < self._last:
            controls[Button.BLACK] = Control(_("Next"), partial(self._go, self.index + 1))
            controls[Button.CUBE] = Control(
                _("Skip {count}").format(count=LEAP), partial(self._go, self.index + LEAP)
            )
        else:
            controls[Button.CUBE] = Control(_("To the start"), partial(self._go, 0))
        return controls

    def study(self, ui: Ui) -> None:
        """From where the replay has come to."""
        open_study(ui, Origin(self._id, self.index + 1))

    def touched(self, ui: Ui, point: Point) -> None:
        if self._slider.inset(-16, 0).holds(point):
            self._go(round((point[0] - self._slider.x) / self._slider.w * self._last))

    def _go(self, index: int) -> None:
        self.index = max(0, min(self._last, index))
