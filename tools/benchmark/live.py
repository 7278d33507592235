"""The live loop, on mock pins and SDL's dummy display"""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.analysis.reversi.decision import DiscMove
from companion.app.assembly import Plan, assembled
from companion.app.live import App
from companion.app.session import WantedGame
from companion.cli.demo import RECORDINGS
from companion.cli.running import SWITCH_SECONDS
from companion.engines.outside import Engines
from companion.game.options import Board
from companion.presenter.guard import REACTION
from companion.rules.reversi import Position
from companion.screen.screen import Screen
from hardware.camera import Camera
from hardware.frame import Image
from hardware.recording import open_recording
from hardware.rig import Optics, Wiring
from tools.benchmark.figures import Figure, milliseconds

PRESSES = 60


class BusyCamera:
    """Shows another position every few frames, so that vision reads as often as it ever can."""

    name = "a recording"

    def __init__(self, optics: Optics) -> None:
        frames = islice(open_recording(RECORDINGS / "reversi.mp4"), 0, 400, 40)
        self._images = cycle([image for frame in frames for image in [frame.image.copy()] * 8])

    def capture(self) -> Image:
        time.sleep(1 / 30)
        return next(self._images)

    def adjust(self) -> None: ...
    def close(self) -> None: ...


def first_screen() -> tuple[float, float]:
    """Wall and CPU seconds from starting `companion play` until it says that its first screen is up."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := f"{folder}/notify")
        systemd.settimeout(60)
        command = [sys.executable, "-m", "companion", "play", "--source", "none"]
        began = time.monotonic()
        with subprocess.Popen(
            command, env=os.environ | {"NOTIFY_SOCKET": address}, stderr=subprocess.DEVNULL
        ) as child:
            try:
                assert systemd.recv(64) == b"READY=1"
                on_cpu = Path(f"/proc/{child.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
                return time.monotonic() - began, sum(map(int, on_cpu)) / os.sysconf("SC_CLK_TCK")
            finally:
                child.terminate()


def measure() -> Iterator[Figure]:
    wall, on_cpu = map(median, zip(*(first_screen() for _ in range(3)), strict=True))
    yield Figure("first screen", on_cpu, "s")
    yield Figure("first screen (wall)", wall, "s", 1)
    sys.setswitchinterval(SWITCH_SECONDS)
    for busy in (False, True):
        pins = MockFactory(revision="c04170", pin_class=MockPWMPin)
        source = Camera(Optics(), BusyCamera) if busy else "none"
        plan = Plan(
            source=source, wanted=WantedGame(Board.UNSEEN, "backgammon"), screen=Screen, pin_factory=pins
        )
        with assembled(plan, lambda *_: None, lambda _: None) as app:
            if busy:
                app.table.session.dispatcher.game = None  # so that vision finds the recording's board
            else:
                yield from _idle(app)
            taken = sorted(answers(app, pins, thinking=busy))
        beside = "vision and an engine busy" if busy else "nothing else to do"
        yield Figure(f"button to stored and drawn, {beside}: median (wall)", median(taken) * 1000, "ms")
        yield Figure(f"button to stored and drawn, {beside}: worst (wall)", taken[-1] * 1000, "ms", 50)


def _idle(app: App) -> Iterator[Figure]:
    screen = app.devices.screen
    assert screen and screen.ui
    ui = screen.ui
    app.beat()
    draws = screen.draws
    yield Figure("a beat with no change", milliseconds(lambda _: app.beat(), range(500)), "ms")
    yield Figure("redrawings in 500 such beats", screen.draws - draws, "", 0)
    yield Figure("draw the tracker", milliseconds(lambda _: (ui.draw_again(), app.beat()), range(30)), "ms")


def answers(app: App, pins: MockFactory, thinking: bool) -> list[float]:
    """Seconds from each press until the display has been given a picture that shows what it did."""
    screen = app.devices.screen
    assert screen
    done, shown = threading.Event(), threading.Event()
    taken: list[float] = []
    pressed_at, before, skipped = 0.0, 0, 0.0
    app.clock = lambda: time.monotonic() + skipped

    def show(flip=screen.display.show) -> None:
        flip()
        if pressed_at and not shown.is_set() and screen.ui.snapshot.scene.number != before:
            taken.append(time.monotonic() - pressed_at)
            shown.set()

    def press() -> None:
        nonlocal pressed_at, before, skipped
        time.sleep(2 * thinking)  # for vision to load
        for number in range(PRESSES):
            time.sleep(0.1 + number % 7 / 500)
            scene = screen.ui.snapshot.scene
            before, skipped = scene.number, skipped + REACTION  # or it would be a double press
            player = next((card.player for card in scene.cards if card.lit), "white")
            pin = pins.pin(getattr(Wiring(), f"{player}_button"))
            pressed_at = time.monotonic()
            shown.clear()
            pin.drive_low()
            pin.drive_high()
            shown.wait(5)
        done.set()

    def think() -> None:
        position = Position.start()
        while thinking and not done.is_set():  # the built-in engine, which holds Python's lock as it works
            decision = DiscMove(Position.start() if position.is_over else position)
            position = decision.position.after(position.square(decision.advice(Engines()).best.move))

    with patch.object(screen.display, "show", show):
        for work in (press, think):
            threading.Thread(target=work, daemon=True).start()
        app.run(until=done.is_set)
    assert len(taken) == PRESSES
    return taken
