"""Pages, and what they share while they are drawn.

A page is drawn afresh from the snapshot, and says as it goes what can be chosen on it. Touch, keys and the
four buttons all work from that one list of targets, so whatever one of them can reach the others can too.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from companion.app.live import App
from companion.language import _
from companion.presenter.guard import REACTION, Guard
from companion.presenter.snapshot import Snapshot
from companion.referee.commands import Button
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import Canvas

Act = Callable[[], object]


class Target(NamedTuple):
    box: Box
    name: str
    act: Act


class Control(NamedTuple):
    """What a button does now."""

    label: str
    act: Act
    pause: float = REACTION  # as a `Choice` has; moving the focus needs none


class Page:
    wants_camera = False
    borrows_board = False  # what happens on the real board meanwhile is no game
    is_grid = False  # too many targets to step through: one button goes down and the other across
    has_menu = False  # `back` opens it
    focus = 0
    leaf: int | None = None  # of a menu that is too long for one screen

    @property
    def stage(self) -> object:
        """Changes when the page shows other choices, so that a double press does not take one of them."""
        return self.leaf

    def follow(self, ui: Ui) -> None:
        """Called before drawing, so that a page can give way when the game has moved on."""

    def draw(self, ui: Ui, area: Box) -> None:
        raise NotImplementedError

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = {Button.HELP: Control(_("Back"), lambda: self.back(ui))}
        if ui.targets:
            controls[Button.CUBE] = Control(_("Choose"), ui.targets[self.focus].act)
        if self.is_grid and ui.targets:
            controls[Button.WHITE] = Control(_("Down"), lambda: ui.steer(0, 1), pause=0)
            controls[Button.BLACK] = Control(_("Across"), lambda: ui.steer(1, 0), pause=0)
        elif len(ui.targets) > 1:
            controls[Button.WHITE] = Control(_("Previous"), lambda: ui.step(-1), pause=0)
            controls[Button.BLACK] = Control(_("Next"), lambda: ui.step(1), pause=0)
        return controls

    def arrow(self, ui: Ui, dx: int, dy: int) -> None:
        if ui.targets:
            ui.steer(dx, dy)
        elif dx and (control := self.controls(ui).get(Button.WHITE if dx < 0 else Button.BLACK)):
            control.act()

    def enter(self, ui: Ui) -> None:
        if ui.targets:
            ui.targets[self.focus].act()
        elif control := self.controls(ui).get(Button.CUBE):
            control.act()

    def typed(self, ui: Ui, character: str) -> bool:
        """Whether the page took the character as text."""
        return False

    def touched(self, ui: Ui, point: Point) -> None:
        """A touch that met no target."""

    def back(self, ui: Ui) -> None:
        """Escape, and Help held down."""
        ui.close()

    def leave(self, ui: Ui) -> None:
        """Called as the page closes."""


class Ui:
    def __init__(
        self, canvas: Canvas, app: App, snapshot: Snapshot, home: Page, game: Callable[[], Page]
    ) -> None:
        self.canvas, self.app, self.snapshot = canvas, app, snapshot
        self.guard = Guard()
        self.pages, self._game = [home], game
        self.targets: list[Target] = []
        self.shortcuts: list[Target] = []  # for touch only: a button or key does the same
        self.game_was_shown = False
        self.now = 0.0
        self.next_draw = 0.0
        self._changes: dict[str, tuple[object, Any, float]] = {}

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, keep: int | None = None) -> None:
        """Close the top page, or all but the first `keep`."""
        for _page in self.pages[max(1, len(self.pages) - 1 if keep is None else keep) :]:
            self.pages.pop().leave(self)

    def show_game(self) -> None:
        self.close(1)
        self.open(self._game())

    def press(self, button: Button) -> None:
        if (control := self.page.controls(self).get(button)) and not self.guard.is_late(button, self.now):
            control.act()

    def change_settings(self, this_game: bool = False, **changes: Any) -> None:
        self.app.change_settings(changes, this_game)

    def target(self, box: Box, name: str, act: Act) -> bool:
        """Make the box something to choose, and say whether it has the focus."""
        self.targets.append(Target(box, name, act))
        return len(self.targets) - 1 == self.page.focus

    def step(self, by: int) -> None:
        self.page.focus = (self.page.focus + by) % len(self.targets)

    def steer(self, dx: int, dy: int) -> None:
        """Move the focus to the nearest target that way, going round at the edge."""
        x, y = self.targets[self.page.focus].box.centre
        lap = self.canvas.box.w if dx else self.canvas.box.h

        def distance(index: int) -> float:
            box = self.targets[index].box
            ahead = (box.centre[0] - x) * dx + (box.centre[1] - y) * dy
            aside = max(box.y - y, y - box.bottom, 0) if dx else max(box.x - x, x - box.right, 0)
            return (ahead if ahead > 1 else ahead + lap) + aside * (100 if dx else 1.5)

        others = (index for index in range(len(self.targets)) if index != self.page.focus)
        self.page.focus = min(others, key=distance, default=self.page.focus)

    def draw_again(self, after: float = 0) -> None:
        self.next_draw = min(self.next_draw, self.now + after) if after else -math.inf

    def animate(self, name: str, value: object, seconds: float) -> tuple[Any, float]:
        """What `value` was before it last changed, and how far from 0 to 1 the animation since has come."""
        current, before, since = self._changes.setdefault(name, (value, value, -math.inf))
        if value != current:
            before, since = current, self.now
            self._changes[name] = value, before, since
        progress = min(1, (self.now - since) / seconds)
        if progress < 1:
            self.draw_again(1 / 30)
        return before, progress
