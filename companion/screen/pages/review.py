"""How well each side played, and stepping through the errors."""

from collections.abc import Sequence
from functools import partial

from companion.analysis.review import Alternative, Mistake, Review
from companion.language import _
from companion.presenter.games import colours_of, picture_of
from companion.presenter.review import Outline, dealt_choices, diagram_of, listed_errors, outline
from companion.referee.commands import Button
from companion.rules.player import SEATS, Player
from companion.screen.boards.pieces import draw_die
from companion.screen.graph import draw_cards, draw_graph, draw_key
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT
from companion.screen.kit.theme import CARD, GOLD, INK, QUIET, TEXT
from companion.screen.pages.study import open_study
from companion.screen.pages.table import draw_board
from companion.screen.ui import Control, Page, Target, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    QuestionPage,
    draw_choices,
    draw_heading,
    draw_paragraphs,
    draw_progress,
    draw_shortcut,
    draw_tile,
    unjoined,
)
from companion.teaching.study.study import Origin
from companion.text import phrase

REFRESH = 0.25  # seconds, while the review grows
ROWS, ROW = 4, 30  # of alternatives
ON_A_PAGE = 8  # errors


class ReviewPage(Page):
    """Of a stored game, or of the one in play."""

    def __init__(self, id: int | None = None) -> None:
        self._id, self._review = id, Review("", progress=0.0)
        self._outline: Outline | None = None
        self._next_reading = 0.0

    def follow(self, ui: Ui) -> None:
        if self._review.progress < 1 and ui.now >= self._next_reading:
            self._review = ui.app.review(self._id) or Review(
                "", trouble=phrase("No moves were seen in this game.")
            )
            self._next_reading = ui.now + REFRESH
            if (
                self._review.progress == 1
                and not self._review.trouble
                and (record := ui.app.record(self._id))
            ):
                self._outline = outline(self._review, record)
            ui.draw_again()

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, review = ui.canvas, self._review
        top, area = area.cut_top(54, 4)
        self._draw_outline(ui, top)
        if review.trouble:
            canvas.text(str(review.trouble), area.inset(60, 0), 24, across=MIDDLE, foreign=True)
            return
        foot, area = area.cut_bottom(54, 2)
        if review.progress == 1:
            cards, area = area.cut_top(area.h * 0.56, 6)
            draw_cards(canvas, cards, review)
        key, graph = area.cut_bottom(22)
        draw_graph(canvas, graph, review)
        draw_key(canvas, key, review)
        if review.progress < 1:
            words, bar = foot.inset(120, 0).cut_top(36, 4)
            canvas.text(_("Looking through the game…"), words, 22, QUIET, across=MIDDLE)
            draw_progress(canvas, bar.cut_top(8)[0], review.progress)
        else:
            self._draw_choices(ui, foot)

    def _draw_choices(self, ui: Ui, foot: Box) -> None:
        review, id, items = self._review, self._id or ui.snapshot.id, list[Item]()
        if review.errors:
            every = _("Every error ({count})").format(count=len(review.errors))
            items.append(
                Item(_("Biggest mistakes"), partial(ui.open, MistakePage(id, review, review.mistakes)))
            )
            items.append(Item(every, partial(ui.open, ErrorList(id, review))))
        else:
            words, foot = foot.cut_left(foot.w * 2 / 3)
            ui.canvas.text(_("No mistakes worth a mention."), words, 24, across=MIDDLE)
        if id and dealt_choices(review):
            label = _("Dealt moves: {count}").format(count=review.dealt)
            items.append(Item(label, partial(self._ask_dealt, ui, id)))
        draw_choices(ui, foot, items, columns=3)

    def _ask_dealt(self, ui: Ui, id: int) -> None:
        def deal(moves: int) -> None:
            ui.close()
            ui.app.games.set_dealt(id, moves)
            self._review, self._outline, self._next_reading = Review("", progress=0.0), None, 0.0

        choices = dealt_choices(self._review)
        answers = [Item(str(moves), partial(deal, moves)) for moves in choices]
        why = _("They are not graded. XOT deals 8.")
        ui.open(
            QuestionPage(_("Opening moves that were dealt"), answers, why, choices.index(self._review.dealt))
        )

    def _draw_outline(self, ui: Ui, box: Box) -> None:
        review, (result, heading, mistake) = self._review, self._outline or Outline(_("Review"))
        if mistake:
            tile, box = box.cut_right(390, 8)
            page = MistakePage(self._id or ui.snapshot.id, review, [mistake])
            draw_tile(
                ui, tile.inset(4, 0), Item(heading, partial(ui.open, page), value=review.title(mistake)), 19
            )
        lines = [Paragraph(result, 28, bold=True, foreign=True), Paragraph(str(review.opening), 15, QUIET)]
        draw_paragraphs(ui.canvas, box.inset(6, 0), lines, gap=-2, down=MIDDLE)


class ErrorList(Page):
    """Of both players or one, in the order of play or by cost."""

    def __init__(self, id: int | None, review: Review) -> None:
        self._id, self._review = id, review
        self._player: Player | None = None
        self._by_cost = False
        self._first = 0

    @property
    def stage(self) -> object:
        return self._first, self._player, self._by_cost

    def draw(self, ui: Ui, area: Box) -> None:
        review, player = self._review, self._player
        errors = listed_errors(review, player, self._by_cost)
        area = draw_heading(ui.canvas, area, _("Every error ({count})").format(count=len(errors)))
        top, area = area.cut_top(64, 2)
        whose = review.name(player) if player else _("Both players")
        order = _("Costliest first") if self._by_cost else _("In the order of play")
        choices = [
            Item(_("Whose"), self._next_player, value=whose),
            Item(_("Order"), self._reorder, value=order),
        ]
        if (leaves := -(-len(errors) // ON_A_PAGE)) > 1:
            leaf = f"{self._first // ON_A_PAGE + 1}/{leaves}"
            choices.append(Item(_("More"), partial(self._turn, len(errors)), value=leaf))
        for box, item in zip(top.inset(4).columns(3, 8), choices, strict=False):
            draw_tile(ui, box, item, 20)
        items = [
            Item(
                review.title(each),
                partial(ui.open, MistakePage(self._id, review, errors, nth)),
                value=str(each.cost),
                foreign=True,
            )
            for nth, each in list(enumerate(errors))[self._first :][:ON_A_PAGE]
        ]
        for box, item in zip(area.inset(4).grid(ON_A_PAGE // 2, 2, 8), items, strict=False):
            draw_tile(ui, box, item, 19)

    def _next_player(self) -> None:
        players = [*SEATS, None]
        self._player, self._first = players[(players.index(self._player) + 1) % len(players)], 0

    def _reorder(self) -> None:
        self._by_cost, self._first = not self._by_cost, 0

    def _turn(self, count: int) -> None:
        self._first = (self._first + ON_A_PAGE) * (self._first + ON_A_PAGE < count)


class MistakePage(Page):
    def __init__(self, id: int | None, review: Review, mistakes: Sequence[Mistake], nth: int = 0) -> None:
        """`id` is the stored game's, in which the error can be studied."""
        self._id, self.review, self.mistakes = id, review, mistakes
        self._go(nth)

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, review, mistake = ui.canvas, self.review, self.mistakes[self.nth]
        diagram = diagram_of(review.game, mistake, self.shown.move)
        foot, area = area.cut_bottom(40, 2)
        studying, foot = foot.cut_right(130, 6)
        draw_shortcut(ui, studying, Item(_("Study"), partial(self._study, ui)))
        if self.shown.wins is not None:
            chances, xgid = foot.inset(6, 0).rows(2)
            canvas.text(f"{self.shown.label}: {self.shown.chances}", chances, 16, GOLD, foreign=True)
            canvas.text(unjoined(mistake.position), xgid, 15, QUIET, foreign=True)
        _board, panel = draw_board(ui, area, picture_of(diagram), colours_of(review.game))
        canvas.rect(panel, CARD)
        table, words = panel.inset(10, 8).cut_bottom(ROW * len(self._listed), 4)
        top, words = words.cut_top(30, 2)
        for face in diagram.dice:
            cell, top = top.cut_right(30, 4)
            draw_die(canvas, cell.centre, 30, face)
        canvas.text(f"{self.nth + 1}/{len(self.mistakes)} · {mistake.cost}", top, 16, QUIET)
        lines = [
            Paragraph(review.title(mistake), 21, bold=True, foreign=True),
            Paragraph(str(mistake.text), 19),
        ]
        draw_paragraphs(canvas, words, lines, gap=4)
        for each, row in zip(self._listed, table.rows(len(self._listed)), strict=True):
            self._draw_row(ui, row, each)

    def _draw_row(self, ui: Ui, row: Box, alternative: Alternative) -> None:
        canvas, mistake, shown = ui.canvas, self.mistakes[self.nth], alternative == self.shown
        ui.shortcuts.append(Target(row, alternative.move, partial(setattr, self, "shown", alternative)))
        if shown:
            canvas.rect(row, GOLD, 8)
        score, name = row.inset(6, 0).cut_right(62, 2)
        played = alternative.move == mistake.move
        label = _("{move} (played)").format(move=alternative.label) if played else str(alternative.label)
        canvas.text(label, name, 18, INK if shown else TEXT, bold=played, foreign=True)
        canvas.text(self.review.score(mistake, alternative), score, 17, INK if shown else QUIET, across=RIGHT)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls, mistake = super().controls(ui), self.mistakes[self.nth]
        controls[Button.CUBE] = (
            Control(_("Better move"), partial(setattr, self, "shown", mistake.better))
            if self.shown == mistake.played != mistake.better
            else Control(_("Study"), partial(self._study, ui))
        )
        if len(self.mistakes) > 1:
            controls[Button.WHITE] = Control(_("Previous"), partial(self._go, self.nth - 1))
            controls[Button.BLACK] = Control(_("Next"), partial(self._go, self.nth + 1))
        return controls

    def _study(self, ui: Ui) -> None:
        self._go(self.nth)
        open_study(ui, Origin(self._id, position=self.mistakes[self.nth].position))

    def _go(self, nth: int) -> None:
        self.nth = nth % len(self.mistakes)
        mistake = self.mistakes[self.nth]
        others = [each for each in mistake.alternatives if each.move != mistake.move][: ROWS - 1]
        self._listed = [each for each in mistake.alternatives if each in (*others, mistake.played)]
        self.shown = mistake.played
