"""The whole live companion on mock pins and SDL's dummy display, stepped by the test."""

from contextlib import contextmanager

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.app.assembly import Plan, assembled
from companion.app.session import WantedGame
from companion.game.options import Board
from companion.game.state import Phase
from hardware.rig import Wiring
from tests.hardware.waiting import eventually

TRACKER = WantedGame(Board.UNSEEN, "backgammon")


class Rig:
    def __init__(self):
        self.pins = MockFactory(revision="c04170", pin_class=MockPWMPin)
        self.events, self.said = [], []

    def hear(self, events, referee):
        self.events += events

    @property
    def view(self):
        return self.controller.session.view

    @property
    def page(self):
        return type(self.screen.ui.page).__name__

    @property
    def notices(self):
        return [notice.text for notice in self.controller.notices.shown]

    @property
    def lit(self):
        names = ("white", "black", "warning", "sight")
        return {name for name in names if self.pins.pin(getattr(Wiring(), f"{name}_led")).state}

    def press(self, *buttons):
        for button in buttons:
            pin = self.pins.pin(getattr(Wiring(), f"{button}_button"))
            pin.drive_low()
            pin.drive_high()
            self.live.beat()

    def open_game(self):
        while self.view.phase is not Phase.MOVE:
            self.press("white")

    def choose(self, *names):
        for name in names:
            self._choose(name)

    def _choose(self, name):
        """Step to a menu's item with the buttons, and choose it."""
        self.live.beat()
        ui = self.screen.ui
        for _ in ui.targets:
            if ui.targets[ui.page.focus].name == name:
                self.press("cube")
                self.live.beat()
                return
            if ui.page.is_grid:
                ui.step(1)
            else:
                self.press("black")
        raise AssertionError(f"no {name} among {[target.name for target in ui.targets]}")

    def until(self, condition, seconds=60):
        def beaten():
            self.live.beat()
            return condition()

        return eventually(beaten, seconds)


@contextmanager
def running(**plan):
    rig = Rig()
    with assembled(
        Plan(**{"source": "none", "pin_factory": rig.pins} | plan), rig.hear, rig.said.append
    ) as live:
        rig.live, rig.controller, rig.screen = live, live.controller, live.devices.screen
        live.beat()
        yield rig
