"""What the camera sees, advice on aiming it, and marking the board's corners by hand."""

from functools import partial

from companion.language import N_, _
from companion.referee.commands import Button
from companion.screen.boards.pieces import draw_ring
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import MIDDLE, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, INK, MINT
from companion.screen.pages.feed import PANEL, draw_feed
from companion.screen.pages.set_check import open_set_check
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Item, Paragraph, draw_choices, draw_paragraphs

CORNERS = (N_("Top left corner"), N_("Top right corner"), N_("Bottom right corner"), N_("Bottom left corner"))


def _draw_card(canvas: Canvas, card: Box, icon: str, title: str, advice: str) -> None:
    colour = MINT if icon == "tick" else GOLD
    canvas.rect(card, CARD)
    top, words = card.inset(12, 8).cut_top(min(80, card.h * 0.22))
    draw_icon(canvas, icon, top.at(0.5, 0.55), top.h * 0.62, colour)
    lines = [Paragraph(title, 26, colour, bold=True), Paragraph(advice, 20)]
    draw_paragraphs(canvas, words, lines, across=MIDDLE, down=0.3)


def _draw_advice(ui: Ui, card: Box) -> None:
    _draw_card(ui.canvas, card, *ui.snapshot.aiming)


def draw_search(ui: Ui, area: Box) -> None:
    """The game page, until it is known which game is on the table."""
    card, feed = area.cut_right(PANEL, GAP)
    draw_feed(ui, feed)
    _draw_advice(ui, card)


class CameraPage(Page):
    wants_camera = True

    def draw(self, ui: Ui, area: Box) -> None:
        panel, feed = area.cut_right(PANEL, GAP)
        draw_feed(ui, feed)
        _draw_advice(ui, draw_choices(ui, panel, self.choices(ui)))

    def choices(self, ui: Ui) -> list[Item]:
        items = [Item(_("Done"), partial(self.done, ui))]
        if ui.snapshot.sight is not None:
            items += self.further(ui)
            items.append(Item(_("Mark the corners"), lambda: ui.open(CornersPage())))
        if ui.snapshot.settings.corners:
            items.append(Item(_("Forget the corners"), partial(ui.change_settings, corners=None)))
        return items

    def further(self, ui: Ui) -> list[Item]:
        return [Item(_("Check my set"), partial(open_set_check, ui))]

    def done(self, ui: Ui) -> None:
        ui.close()


class CornersPage(Page):
    """A touch places a corner. Buttons slide it across and then up or down, faster when pressed quickly."""

    wants_camera = True

    def __init__(self) -> None:
        self.corners: list[Point] = [(0.2, 0.15), (0.8, 0.15), (0.8, 0.85), (0.2, 0.85)]
        self.nth, self.upright = 0, False
        self._place: Box | None = None
        self._crossed = False
        self._nudged, self._nudges = (0.0, (0, 0)), 0

    @property
    def stage(self) -> object:
        return self.nth, self.upright

    def draw(self, ui: Ui, area: Box) -> None:
        canvas = ui.canvas
        card, feed = area.cut_right(PANEL, GAP)
        self._place = draw_feed(ui, feed, grid=False)
        advice = _("Touch that corner of the playing field, inside the rim, or move the cross there.")
        if self._crossed:
            advice = _("Those corners do not go round the board. Try again.")
        _draw_card(canvas, card, "plus", _(CORNERS[self.nth]), advice)
        if self._place is None:
            return
        for nth, corner in enumerate(self.corners[: self.nth], 1):
            canvas.circle(self._place.at(*corner), 12, MINT)
            canvas.label(str(nth), self._place.at(*corner), 16, INK)
        cross = self._place.at(*self.corners[self.nth])
        draw_ring(canvas, cross, 18, GOLD)
        draw_icon(canvas, "plus", cross, 26, GOLD)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        less, more, (dx, dy) = (
            (_("Up"), _("Down"), (0, 1)) if self.upright else (_("Left"), _("Right"), (1, 0))
        )
        return super().controls(ui) | {
            Button.WHITE: Control(less, partial(self.arrow, ui, -dx, -dy)),
            Button.BLACK: Control(more, partial(self.arrow, ui, dx, dy)),
            Button.CUBE: Control(_("Done"), partial(self.enter, ui))
            if self.upright
            else Control(_("Next"), self._stand),
        }

    def arrow(self, ui: Ui, dx: int, dy: int) -> None:
        when, way = self._nudged
        self._nudges = self._nudges + 1 if way == (dx, dy) and ui.now - when < 0.5 else 1
        self._nudged, step = (ui.now, (dx, dy)), 0.005 * min(self._nudges, 6)
        x, y = self.corners[self.nth]
        self.corners[self.nth] = min(1, max(0, x + dx * step)), min(1, max(0, y + dy * step))

    def touched(self, ui: Ui, point: Point) -> None:
        if (place := self._place) and place.holds(point):
            self.corners[self.nth] = (point[0] - place.x) / place.w, (point[1] - place.y) / place.h
            self.enter(ui)

    def enter(self, ui: Ui) -> None:
        self.nth, self.upright, self._crossed = (self.nth + 1) % 4, False, False
        if self.nth or ui.snapshot.frame is None:
            return
        self._crossed = not _clockwise(self.corners)
        if not self._crossed:
            height, width = ui.snapshot.frame.shape[:2]
            ui.change_settings(corners=tuple((x * width, y * height) for x, y in self.corners))
            ui.close()

    def _stand(self) -> None:
        self.upright = True


def _clockwise(corners: list[Point]) -> bool:
    """Whether they make a real turn to the right at every corner."""
    turns = ((corners[nth - 2], corners[nth - 1], corners[nth]) for nth in range(4))
    return all((bx - ax) * (cy - by) - (by - ay) * (cx - bx) > 0.01 for (ax, ay), (bx, by), (cx, cy) in turns)
