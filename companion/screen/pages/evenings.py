"""Events, such as club nights: their standings and matches, and entering a result from another board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.game.by_hand import HandResult
from companion.language import N_, _
from companion.presenter.listing import GAMES
from companion.presenter.settings import NAMES
from companion.presenter.standings import Evening, Standings
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.theme import CARD, GAP, GOLD, QUIET, TEXT
from companion.screen.pages.name import NamePage
from companion.screen.pages.roster import pick_name
from companion.screen.ui import Page, Ui
from companion.screen.widgets import Item, Menu, QuestionPage, draw_choices, draw_heading, draw_spot

LATEST = 7  # events that are offered
ROWS = 7
MOST_POINTS = {"backgammon": 32, "reversi": 64}
SCORES = (N_("White's score"), N_("Black's score"))


def open_evenings(ui: Ui) -> None:
    def begin(name: str) -> None:
        ui.close()
        if name.strip():
            ui.change_settings(event=name)
            ui.close()
            ui.open(EveningPage(name))

    found = ui.app.games.evenings()[:LATEST]
    items = [
        Item(each.name, partial(ui.open, EveningPage(each.name)), note=each.note, foreign=True)
        for each in found
    ]
    new = Item(_("New event"), lambda: ui.open(NamePage(NAMES["event"], "", begin)), "plus")
    ui.open(
        QuestionPage(
            _("Events"), [*items, new], _("Games belong to the event that is named in the settings.")
        )
    )


class EveningPage(Page):
    def __init__(self, name: str) -> None:
        self._name, self._evening = name, Evening(name, "", (), ())
        self._read, self.leaf = False, 0

    def follow(self, ui: Ui) -> None:
        if not self._read:
            self._read, self._evening = True, ui.app.games.evening(self._name)

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, evening = ui.canvas, self._evening
        tables = [(table, first) for table in evening.tables for first in range(0, len(table.rows), ROWS)]
        lists = range(0, len(evening.matches), ROWS)
        leaves, leaf = max(len(tables), len(lists), 1), self.leaf or 0
        more = Item(_("More") + f" {leaf + 1}/{leaves}", lambda: setattr(self, "leaf", (leaf + 1) % leaves))
        choices = [Item(_("Enter a result"), partial(self._enter, ui)), *[more] * (leaves > 1)]
        area = draw_choices(
            ui, draw_heading(canvas, area, evening.name, evening.note, foreign=True), choices, 2
        )
        left, right = area.cut_left(area.w * 0.56, GAP)
        for card in (left, right):
            canvas.rect(card, CARD)
        if tables:
            _draw_table(canvas, left.inset(12, 6), *tables[leaf % len(tables)])
        else:
            canvas.text(_("No results yet"), left, 24, QUIET, across=MIDDLE)
        shown = evening.matches[lists[leaf % len(lists)] :][:ROWS] if lists else ()
        for match, row in zip(shown, right.inset(12, 6).rows(ROWS), strict=False):
            score, names = row.cut_right(row.w * 0.42, 6)
            canvas.text(match.title, names, 20, foreign=True)
            outcome = " · ".join(filter(None, (match.score, "" if match.finished else _("unfinished"))))
            canvas.text(outcome, score, 20, GOLD if match.finished else QUIET, across=RIGHT, foreign=True)

    def _enter(self, ui: Ui) -> None:
        self._read, self.leaf = False, 0
        latest = [match.game for match in self._evening.matches[:1]]
        ui.open(ResultForm(HandResult(self._name, "reversi" if latest == ["reversi"] else "backgammon")))


def _draw_table(canvas: Canvas, box: Box, table: Standings, first: int) -> None:
    lines = [
        (table.game, table.columns),
        *((f"{row.place}. {row.name}", row.figures) for row in table.rows[first:]),
    ]
    for nth, ((name, figures), row) in enumerate(zip(lines, box.rows(ROWS + 1), strict=False)):
        size, colour = (21, TEXT) if nth else (15, QUIET)
        cells, title = row.cut_right(row.w * 0.63)
        canvas.text(name, title, size, colour, bold=True, foreign=True)
        score, counts = cells.cut_right(cells.w * 0.38)
        for figure, cell in zip(figures, (*counts.columns(3), score), strict=True):
            canvas.text(figure, cell, size, colour, across=RIGHT, grow=False)


class ResultForm(Menu):
    def __init__(self, result: HandResult) -> None:
        self._result = result

    def title(self, ui: Ui) -> str:
        return _("Enter a result")

    def items(self, ui: Ui) -> list[Item]:
        result, other = self._result, next(game for game in GAMES if game != self._result.game)

        def name(key: str) -> Item:
            pick = partial(pick_name, ui, NAMES[key], partial(self._set, key))
            return Item(_(NAMES[key]), pick, value=getattr(result, key) or _("Not set"))

        def score(seat: int) -> Item:
            def chosen(count: int) -> None:
                self._set("score", tuple(count if each == seat else result.score[each] for each in (0, 1)))

            page = NumberPage(_(SCORES[seat]), MOST_POINTS[result.game], chosen)
            return Item(_(SCORES[seat]), partial(ui.open, page), value=str(result.score[seat]))

        game = Item(_("Game"), partial(self._set, "game", other), value=_(GAMES[result.game]))
        save = Item(_("Save"), partial(self._save, ui), "tick")
        return [name("white_name"), name("black_name"), score(0), score(1), game, save]

    def _set(self, key: str, value: Any) -> None:
        self._result = replace(self._result, **{key: value})

    def _save(self, ui: Ui) -> None:
        ui.app.games.enter(self._result)
        ui.close()


class NumberPage(Page):
    is_grid = True

    def __init__(self, title: str, most: int, chosen: Callable[[int], None]) -> None:
        self._title, self._most, self._chosen = title, most, chosen

    def draw(self, ui: Ui, area: Box) -> None:
        cells = draw_heading(ui.canvas, area, self._title).grid(self._most // 11 + 1, 11, 4)
        for count, cell in zip(range(self._most + 1), cells, strict=False):
            ui.canvas.rect(cell, CARD, 8)
            ui.canvas.label(str(count), cell.centre, 26, TEXT)
            draw_spot(ui, cell, str(count), partial(self._choose, ui, count))

    def _choose(self, ui: Ui, count: int) -> None:
        self._chosen(count)
        ui.close()
