"""Headings, tiles and paragraphs."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from companion.language import _
from companion.presenter.shades import Colour, mix
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, SMALLEST_TEXT, TOP, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, INK, QUIET, TEXT
from companion.screen.ui import Act, Page, Target, Ui

MOST_LARGE_TILES = 8


class Item(NamedTuple):
    label: str
    act: Act
    icon: str = ""
    note: str = ""  # a line below
    value: str = ""  # a line below that holds a setting or a name
    foreign: bool = False  # the label is a name


class Paragraph(NamedTuple):
    text: str
    size: float
    colour: Colour = TEXT
    bold: bool = False
    foreign: bool = False


def unjoined(id: str) -> str:
    """With hair spaces, or the font joins its hyphens into one dash."""
    return "\N{HAIR SPACE}".join(id)


def draw_heading(canvas: Canvas, area: Box, title: str, aside: str = "", foreign: bool = False) -> Box:
    """Returns the area below."""
    line, below = area.cut_top(44, 4)
    line = line.inset(6, 0)
    if aside:
        corner, line = line.cut_right(190, GAP)
        canvas.text(aside, corner, 18, QUIET, across=RIGHT)
    canvas.text(title, line, 30, bold=True, foreign=foreign)
    return below


def draw_tile(ui: Ui, box: Box, item: Item, size: float = 23, centred: bool = False) -> None:
    focused = ui.target(box, item.label, item.act)
    canvas, inside = ui.canvas, box.inset(min(14, box.w / 12), 3)
    ink, second = (INK, INK if canvas.theme.large else mix(INK, GOLD, 0.2)) if focused else (TEXT, QUIET)
    canvas.rect(box, GOLD if focused else CARD, 12)
    if focused:
        canvas.rect(box.inset(-4), TEXT, 16, width=2)
    if item.icon:
        corner, inside = inside.cut_left(size * 1.4, 12)
        draw_icon(canvas, item.icon, corner.centre, size * 1.2, INK if focused else GOLD)
    lines = [Paragraph(item.label, size, ink, bold=True, foreign=item.foreign)]
    lines.append(Paragraph(item.value, size * 0.78, second if focused else GOLD, foreign=True))
    if not canvas.theme.large or box.h >= 62:  # or the label would have to shrink for it
        lines.append(Paragraph(item.note, size * 0.78, second))
    draw_paragraphs(canvas, inside, lines, gap=0, across=MIDDLE if centred else 0, down=MIDDLE)


def draw_shortcut(ui: Ui, box: Box, item: Item) -> None:
    """A tile for touch alone, on a page whose buttons have other work."""
    ui.shortcuts.append(Target(box, item.label, item.act))
    ui.canvas.rect(box, CARD, 12)
    ui.canvas.text(item.label, box.inset(8, 2), 20, GOLD, bold=True, across=MIDDLE)


def _leaf(ui: Ui, items: Sequence[Item]) -> list[Item]:
    """As many as fit, and a way on to the rest. A page opens at the leaf that has its focus."""
    page, each = ui.page, MOST_LARGE_TILES - 1
    if page.leaf is None:
        page.leaf, page.focus = divmod(page.focus, each)
    leaves = -(-len(items) // each)
    leaf = page.leaf % leaves

    def turn() -> None:
        page.leaf, page.focus = leaf + 1, 0

    more = Item(_("More"), turn, "right", f"{leaf + 1}/{leaves}")
    return [*items[leaf * each :][:each], more]


def draw_tiles(ui: Ui, area: Box, items: Sequence[Item], columns: int = 0) -> None:
    if ui.canvas.theme.large and len(items) > MOST_LARGE_TILES and not columns:
        items = _leaf(ui, items)
    columns = columns or (1 if len(items) <= 3 else 2 if len(items) <= 10 else 3)
    rows = max(1, -(-len(items) // columns))
    area = area.inset(4)
    area = area.cut_top(min(area.h, rows * (92 + GAP) - GAP))[0]
    for box, item in zip(area.grid(rows, columns, GAP), items, strict=False):
        draw_tile(ui, box, item)


def draw_choices(ui: Ui, area: Box, items: Sequence[Item], columns: int = 1) -> Box:
    """Small tiles at the foot of the area. Returns what is left above them."""
    if not items:
        return area
    rows = -(-len(items) // columns)
    foot, above = area.cut_bottom(rows * 54, 6)
    for box, item in zip(foot.inset(4).grid(rows, min(columns, len(items)), 8), items, strict=False):
        draw_tile(ui, box, item, 20, centred=not item.icon)
    return above


def draw_paragraphs(
    canvas: Canvas,
    box: Box,
    paragraphs: Sequence[Paragraph],
    gap: float = 8,
    across: float = 0,
    down: float = TOP,
) -> None:
    """One below another, all shrunk alike until they fit."""
    paragraphs = [each for each in paragraphs if each.text]
    room = box.h - gap * (len(paragraphs) - 1)
    wanted = [canvas.theme.grown(each.size) for each in paragraphs]
    for least, shrink in product(
        range(int(canvas.theme.smallest), SMALLEST_TEXT - 1, -2), range(100, 40, -6)
    ):
        sizes = [max(size * shrink / 100, min(size, least)) for size in wanted]
        heights = [
            canvas.text_height(each.text, box.w, size, each.bold)
            for each, size in zip(paragraphs, sizes, strict=True)
        ]
        if sum(heights) <= room:
            break
    y = box.y + max(0, room - sum(heights)) * down
    for each, size, height in zip(paragraphs, sizes, heights, strict=True):
        place = Box(box.x, y, box.w, min(height, box.bottom - y))
        canvas.text(
            each.text,
            place,
            size,
            each.colour,
            bold=each.bold,
            across=across,
            foreign=each.foreign,
            grow=False,
        )
        y += height + gap


def offer_to_repeat(ui: Ui, card: Box) -> None:
    """Touching the words has them said again."""
    if ui.snapshot.speaks:
        ui.shortcuts.append(Target(card, _("Say it again"), ui.app.speaking.script.again))


def draw_progress(canvas: Canvas, box: Box, share: float) -> None:
    canvas.rect(box, mix(CARD, TEXT, 0.15))
    canvas.rect(box._replace(w=max(box.h, box.w * share)), GOLD)


class Menu(Page):
    """A heading over tiles."""

    def title(self, ui: Ui) -> str:
        raise NotImplementedError

    def items(self, ui: Ui) -> Sequence[Item]:
        raise NotImplementedError

    def footnote(self, ui: Ui) -> str:
        return ""

    def shortcuts(self, ui: Ui) -> Sequence[Item]:
        """A row of small tiles below the others."""
        return ()

    def draw(self, ui: Ui, area: Box) -> None:
        area = draw_heading(ui.canvas, area, self.title(ui))
        if footnote := self.footnote(ui):
            foot, area = area.cut_bottom(44)
            ui.canvas.text(footnote, foot.inset(6, 0), 17, QUIET)
        shortcuts = self.shortcuts(ui)
        row, area = area.cut_bottom(56 if shortcuts else 0)
        draw_tiles(ui, area, self.items(ui))
        draw_choices(ui, row, shortcuts, len(shortcuts))


class QuestionPage(Menu):
    """A menu whose words are settled when it is asked."""

    def __init__(self, title: str, answers: Sequence[Item], footnote: str = "", focus: int = 0) -> None:
        self._title, self._answers, self._footnote, self.focus = title, answers, footnote, focus

    def title(self, ui: Ui) -> str:
        return self._title

    def items(self, ui: Ui) -> Sequence[Item]:
        return self._answers

    def footnote(self, ui: Ui) -> str:
        return self._footnote


def draw_spot(ui: Ui, box: Box, name: str, act: Act) -> None:
    """A square or point that can be chosen. The cursor is four corners, which no mark can be taken for."""
    if not ui.target(box, name, act):
        return
    arm, width = min(box.w, box.h) * 0.26, 4 if ui.canvas.theme.large else 3
    for (across, down), (ink, edge) in product(
        product((0, 1), repeat=2), ((INK, 3), (GOLD if ui.canvas.theme.large else TEXT, 0))
    ):
        x, y = box.at(across, down)
        ui.canvas.line(
            [(x + arm * (1 - 2 * across), y), (x, y), (x, y + arm * (1 - 2 * down))], ink, width + edge
        )


def leave_game(ui: Ui, yes: str, leave: Act, stay: Act) -> None:
    """Asks first, if the game in play is unfinished."""
    if not (ui.snapshot.scene and ui.snapshot.scene.unfinished):
        leave()
    else:
        answers = [Item(_("No, play on"), stay, "play"), Item(yes, leave, "plus")]
        footnote = _("It is kept under Past games, and can be resumed from there.")
        ui.open(QuestionPage(_("Leave the unfinished game?"), answers, footnote))


def switch_game(ui: Ui, yes: str, switch: Act, then: Callable[[], Page] | None = None) -> None:
    """Go to another game, after asking if that would leave one unfinished."""

    def go() -> None:
        switch()
        ui.show_game()
        if then:
            ui.open(then())

    leave_game(ui, yes, go, stay=ui.show_game)


def refuse(ui: Ui, why: Exception) -> None:
    ui.open(QuestionPage(_("That cannot be done"), [Item(_("Back"), ui.close, "undo")], str(why)))
