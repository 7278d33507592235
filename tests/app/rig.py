"""The whole live companion on mock pins and SDL's dummy display, stepped by the test."""

import time
from contextlib import contextmanager

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.app.assembly import Plan, assembled
from companion.app.session import WantedGame
from companion.game.options import Board
from companion.game.state import Phase
from companion.presenter.guard import REACTION
from companion.screen.screen import Screen
from hardware.rig import Wiring
from tests.hardware.waiting import eventually

TRACKER = WantedGame(Board.UNSEEN, "backgammon")


class Rig:
    """`app`, `table` and `screen` are set by `running`."""

    def __init__(self):
        self.pins = MockFactory(revision="c04170", pin_class=MockPWMPin)
        self.events, self.said = [], []
        self._time, self._skipped = time.monotonic, 0.0

    def hear(self, events, referee):
        self.events += events

    def clock(self):
        return self._time() + self._skipped

    def stop_time(self):
        """From now on only `wait` moves the app's clock, so a quick press is quick on any machine."""
        now = self._time()
        self._time = lambda: now

    def wait(self, seconds):
        """Steps the app's clock. The game's own clocks go by the feed's time."""
        self._skipped += seconds
        self.app.beat()

    @property
    def view(self):
        return self.table.session.view

    @property
    def scene(self):
        return self.table.scene

    @property
    def page(self):
        return type(self.screen.ui.page).__name__

    @property
    def notices(self):
        return [notice.text for notice in self.app.notices.shown]

    @property
    def lit(self):
        names = ("white", "black", "warning", "sight")
        return {name for name in names if self.pins.pin(getattr(Wiring(), f"{name}_led")).state}

    def do(self, action):
        """As a control of the present scene does."""
        self.table.act(self.scene.number, action)
        self.app.beat()

    def press(self, *buttons, after=None):
        """Each so many seconds `after` the last, or else once the guard will heed it."""
        for button in buttons:
            self.app.beat()
            pause = self.scene.buttons[button].pause if self.scene else REACTION
            self.wait(pause + 0.01 if after is None else after)
            pin = self.pins.pin(getattr(Wiring(), f"{button}_button"))
            pin.drive_low()
            pin.drive_high()
            self.app.beat()

    def menu(self):
        """Help, held down."""
        self.wait(REACTION + 0.01)
        self.screen.press("help", held=True)
        self.app.beat()

    def open_game(self):
        while self.view.phase is not Phase.MOVE:
            self.press("white")

    def choose(self, *names):
        for name in names:
            self._choose(name)

    def _choose(self, name):
        """Step to a menu's item with the buttons, and choose it."""
        self.app.beat()
        ui = self.screen.ui
        for _ in ui.targets:
            if ui.targets[ui.page.focus].name == name:
                self.press("cube")
                self.app.beat()
                return
            if ui.page.is_grid:
                ui.step(1)
            else:
                self.press("black")
        raise AssertionError(f"no {name} among {[target.name for target in ui.targets]}")

    def until(self, condition, seconds=60):
        def beaten():
            self.app.beat()
            return condition()

        return eventually(beaten, seconds)


@contextmanager
def running(**plan):
    rig = Rig()
    usual = {"source": "none", "pin_factory": rig.pins, "screen": Screen}
    with assembled(Plan(**usual | plan), rig.hear, rig.said.append) as app:
        rig.app, rig.table, rig.screen, app.clock = app, app.table, app.devices.screen, rig.clock
        app.beat()
        yield rig
