"""The screen as the app sees it: snapshots and presses go in, and calls on the app come out."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from types import TracebackType
from typing import Self

import pygame

from companion.app.live import App
from companion.errors import CompanionError
from companion.language import _
from companion.presenter.snapshot import Snapshot
from companion.referee.commands import Button
from companion.screen.display import Display
from companion.screen.footer import KEYS, draw_footer, footer_height
from companion.screen.kit.box import Box, Point
from companion.screen.kit.theme import GAP, NIGHT, THEMES
from companion.screen.pages.game import GamePage
from companion.screen.pages.guide import Welcome
from companion.screen.pages.home import Home
from companion.screen.pages.notices import Announcer, Notices
from companion.screen.pages.setting_out import SettingOutPage
from companion.screen.ui import Control, Target, Ui
from companion.screen.widgets import refuse
from vision.evidence import Sight

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
BUTTON_KEYS = {key: button for button, key in KEYS.items()}
REPEAT_KEY = "r"
FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
# A resistive panel may report one moving finger as a stream of downs and ups, this close together.
CHATTER_SECONDS = 0.1
CHATTER_DISTANCE = 60
FINGERTIP = 30  # the width within which a second tap is on the same spot
IDLE = Control("", lambda: None)
FIRST_PAGES = {"guide": Welcome, "game": GamePage}


class Screen:
    """For the main thread only. `start` is "home", "guide" or "game". Raises `NoDisplay`."""

    def __init__(
        self, app: App, start: str = "home", fullscreen: bool = False, size: tuple[int, int] | None = None
    ) -> None:
        self.app = app
        self.display = Display(fullscreen, size)
        self.ui: Ui | None = None  # until the first snapshot
        self.draws = 0
        self.used = False  # by any button, key or touch
        self._start = start
        self._announcer = Announcer()
        self._drawn: object = None
        self._frame: object = None
        self._touched: tuple[Box, ...] = ()  # the last touch's spot, and its target
        self._last_finger: tuple[Point, float] = (0, 0), -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self.display.close()

    @property
    def wants_camera(self) -> bool:
        return self.ui is not None and self.ui.page.wants_camera

    @property
    def hides_game(self) -> bool:
        return self.ui is not None and not isinstance(self.ui.page, GamePage)

    @property
    def borrows_board(self) -> bool:
        return any(page.borrows_board for page in self.ui.pages) if self.ui else self._start == "guide"

    def show_game(self) -> None:
        if self.ui and self.hides_game:
            self.ui.show_game()

    def press(self, button: str, held: bool = False) -> None:
        if self.ui:
            self._act(self.ui, (button, held), partial(_press, button=Button(button), held=held))

    def tick(self, snapshot: Snapshot, now: float) -> None:
        """Take keys and touches, and draw if anything would look different."""
        if self.ui is None:
            self.ui = Ui(self.display.canvas, self.app, snapshot, Home(), GamePage)
            if self._start in FIRST_PAGES:
                self.ui.open(FIRST_PAGES[self._start]())
        ui = self.ui
        ui.snapshot, ui.now = snapshot, now
        for event in pygame.event.get():
            self._handle(ui, event)
        if self._draw(ui):
            self.display.show()

    def _handle(self, ui: Ui, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.app.quit()
        elif event.type == pygame.KEYDOWN:
            self._act(ui, event.key, partial(_key, event=event))
        elif event.type in FINGER_EVENTS:
            self._finger(ui, event)
        elif getattr(event, "touch", False):
            pass  # a desktop reports each touch as the mouse too; the Pi's console does not
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._touch(ui, self.display.locate_pixel(event.pos))
        elif event.type == pygame.MOUSEMOTION and any(event.rel):  # going fullscreen sends one of no distance
            pygame.mouse.set_visible(True)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            ui.draw_again()

    def _finger(self, ui: Ui, event: pygame.event.Event) -> None:
        point, (before, when) = self.display.locate(event.x, event.y), self._last_finger
        self._last_finger = point, ui.now
        chatter = ui.now - when < CHATTER_SECONDS and math.dist(point, before) < CHATTER_DISTANCE
        if event.type == pygame.FINGERDOWN and self.display.has_touch and not chatter:
            self._touch(ui, point)

    def _touch(self, ui: Ui, point: Point) -> None:
        if not any(box.holds(point) for box in self._touched):
            self._draw(ui)
            spot, target = Box.around(point, FINGERTIP), _target_at(ui, point)
            self._touched = (spot, target.box) if target else (spot,)
        self._act(ui, self._touched, partial(_touch, point=point))

    def _act(self, ui: Ui, control: Hashable, action: Callable[[Ui], None]) -> None:
        self._draw(ui)  # the targets must be this page's, even if it opened a moment ago
        shown = ui.snapshot
        scene = ui.page, ui.page.stage, shown.scene and shown.scene.number, shown.lesson, shown.settings
        if not ui.guard.is_double(control, scene, ui.now):
            with _refusals_shown(ui):
                action(ui)
            ui.snapshot = self.app.snapshot()
        self.used = True
        self._announcer.dismiss()
        ui.draw_again()

    def _draw(self, ui: Ui) -> bool:
        snapshot = ui.snapshot
        if self.display.fit(snapshot.settings.rotation):
            ui.canvas = self.display.canvas
            ui.draw_again()
        ui.canvas.theme = THEMES[snapshot.settings.theme]
        if snapshot.setting_out and not isinstance(ui.page, SettingOutPage):
            ui.show_game()
            ui.open(SettingOutPage())
        page = None
        while page is not ui.page:
            page = ui.page
            with _refusals_shown(ui):
                page.follow(ui)
        frame = snapshot.frame if ui.page.wants_camera else None
        shown = ui.page, _visible(snapshot)
        if shown == self._drawn and frame is self._frame and ui.now < ui.next_draw:
            return False
        self._drawn, self._frame, ui.next_draw = shown, frame, math.inf
        self._draw_page(ui)
        self.draws += 1
        return True

    def _draw_page(self, ui: Ui) -> None:
        page = ui.page
        footer, area = ui.canvas.box.cut_bottom(footer_height(ui.canvas))
        for _attempt in range(2):
            ui.targets, ui.shortcuts = [], []
            ui.canvas.clear(NIGHT)
            page.draw(ui, area.inset(GAP, 8))
            if not ui.targets or page.focus < len(ui.targets):
                break
            page.focus = 0  # what had it has gone
        controls = page.controls(ui)
        for button in Button:
            label, _act, pause = controls.get(button, IDLE)
            ui.guard.show(button, label, pause, ui.now)
        extras = {"menu": Control(_("Menu"), partial(page.back, ui))} if page.has_menu else {}
        if isinstance(page, GamePage) and ui.snapshot.notices:
            extras["warning"] = Control(_("Notices"), lambda: ui.open(Notices()))
        self._announcer.draw(ui, area.inset(GAP, 8))
        draw_footer(ui, footer, extras)


@contextmanager
def _refusals_shown(ui: Ui) -> Iterator[None]:
    try:
        yield
    except CompanionError as error:
        refuse(ui, error)


def _visible(snapshot: Snapshot) -> object:
    """What pages draw from, bar the camera's picture. Motion over the board is not shown."""
    sight = Sight.CLEAR if snapshot.sight is Sight.MOVING else snapshot.sight
    return {**vars(snapshot), "sight": sight, "frame": None, "look": snapshot.look and snapshot.look.palette}


def _press(ui: Ui, button: Button, held: bool = False) -> None:
    if held and button is Button.HELP:
        ui.page.back(ui)
    else:
        ui.press(button)


def _key(ui: Ui, event: pygame.event.Event) -> None:
    page, character = ui.page, "\b" if event.key == pygame.K_BACKSPACE else event.unicode
    if event.key in ARROWS:
        page.arrow(ui, *ARROWS[event.key])
    elif event.key == pygame.K_TAB and ui.targets:
        ui.step(-1 if event.mod & pygame.KMOD_SHIFT else 1)
    elif character and page.typed(ui, character):
        pass
    elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE):
        page.enter(ui)
    elif event.key in (pygame.K_ESCAPE, pygame.K_BACKSPACE):
        page.back(ui)
    elif button := BUTTON_KEYS.get(character.lower()):
        _press(ui, button)
    elif character.lower() == REPEAT_KEY:
        ui.app.speaking.script.again()


def _target_at(ui: Ui, point: Point) -> Target | None:
    return next((target for target in (*ui.shortcuts, *ui.targets) if target.box.holds(point)), None)


def _touch(ui: Ui, point: Point) -> None:
    if target := _target_at(ui, point):
        if target in ui.targets:
            ui.page.focus = ui.targets.index(target)
        target.act()
    else:
        ui.page.touched(ui, point)
