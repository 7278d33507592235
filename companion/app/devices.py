"""The display and the pins. The companion runs on without either, and says so."""

import math
import time
from collections.abc import Callable
from typing import Protocol

from companion.errors import NoDisplay
from companion.presenter.snapshot import Snapshot
from hardware.buzzer import Sound
from hardware.panel import Panel

RETRY_SECONDS = 5.0


class Monitor(Protocol):
    """The screen, as the loop meets it."""

    used: bool  # by any button, key or touch

    @property
    def wants_camera(self) -> bool: ...
    @property
    def hides_game(self) -> bool: ...
    @property
    def borrows_board(self) -> bool: ...
    def tick(self, snapshot: Snapshot, now: float) -> None: ...
    def press(self, button: str, held: bool = False) -> None: ...
    def show_game(self) -> None: ...
    def close(self) -> None: ...


class Devices:
    def __init__(self) -> None:
        self.screen: Monitor | None = None
        self.panel: Panel | None = None
        self.no_display: NoDisplay | None = None
        self._open: Callable[[], Monitor] | None = None
        self._next_try = math.inf
        self._tested: frozenset[str] | None = None

    def open_screen(self, opener: Callable[[], Monitor], retrying: bool) -> None:
        """`retrying`: a Pi's screen may be plugged in later."""
        try:
            self.screen, self.no_display, self._next_try = opener(), None, math.inf
        except NoDisplay as error:
            self.no_display, self._open = error, opener
            self._next_try = time.monotonic() + RETRY_SECONDS if retrying else math.inf

    def retry(self) -> None:
        if self._open and time.monotonic() >= self._next_try:
            self.open_screen(self._open, retrying=True)

    def light(self, names: set[str]) -> None:
        if self.panel:
            self.panel.light(names if self._tested is None else self._tested)

    def play(self, sound: Sound) -> None:
        if self.panel:
            self.panel.play(sound)

    def test(self, names: frozenset[str] | None) -> None:
        """Switch on just these of white, black, warning, sight and buzzer. None ends the test."""
        self._tested = names
        if names and "buzzer" in names:
            self.play(Sound.REPAIRED)

    def close(self) -> None:
        if self.panel:
            self.panel.close()
        if self.screen:
            self.screen.close()
