"""The display and the pins. The companion runs on without either, and says so."""

import math
import time
from typing import Any

from companion.loop import notices
from companion.loop.controller import Controller
from companion.presenter.host import Notice
from companion.screen.screen import NoDisplay, Screen
from hardware.errors import NoPins
from hardware.panel import Panel
from hardware.rig import Wiring

RETRY_SECONDS = 5.0


class Devices:
    def __init__(self, controller: Controller, first_page: str, *, fullscreen: bool = False) -> None:
        self.screen: Screen | None = None
        self.panel: Panel | None = None
        self.no_display: NoDisplay | None = None
        self._controller, self._first_page, self._fullscreen = controller, first_page, fullscreen
        self._next_try = math.inf

    @property
    def guiding(self) -> bool:
        """Whether the first-start guide is on the screen."""
        done = self._controller.preferences.settings.first_start_done
        return self._first_page == "guide" and self.screen is not None and not done

    def open_screen(self) -> None:
        try:
            self.screen = Screen(self._controller, self._first_page, self._fullscreen)
            self.no_display, self._next_try = None, math.inf
        except NoDisplay as error:
            self.no_display = error
            if self._controller.service.supervised:  # a Pi's screen may be plugged in later
                self._next_try = time.monotonic() + RETRY_SECONDS

    def open_panel(self, wiring: Wiring, pin_factory: Any = None) -> None:
        try:
            self.panel = Panel(wiring, pin_factory)
        except NoPins as error:
            expected = not self._controller.service.supervised  # on a laptop it is no fault
            self._controller.notices.post("pins", Notice(notices.NO_PINS, str(error)), passing=expected)

    def retry(self, now: float) -> None:
        if now >= self._next_try:
            self.open_screen()

    def close(self) -> None:
        if self.panel:
            self.panel.close()
        if self.screen:
            self.screen.close()
