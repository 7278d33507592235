"""Kills the live companion at random moments, and checks that nothing it had announced is lost.

    python -m tools.kills 200

Half of the runs are the dice tracker under a rain of button presses, and half follow the demo's recordings.
All share one data folder, so each starts from what the last kill left. A kill is not a power cut: it shows
that events are committed before they are announced, but not that a disk honours fsync.
"""

import argparse
import json
import os
import random
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, NoReturn

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.app.assembly import Plan
from companion.app.live import App
from companion.app.session import WantedGame
from companion.cli import main as companion
from companion.cli.commentary import Commentary
from companion.cli.demo import RECORDINGS
from companion.cli.running import run_live
from companion.game.codec import to_json
from companion.game.events import ClockMark
from companion.game.options import Board
from companion.screen.screen import Screen
from companion.storage.database import check
from companion.storage.log import Log
from hardware.rig import Wiring

Line = dict[str, Any]


def hurried_screen(app: App, first_page: str) -> Screen:
    """Its clock runs fast, or most of the presses would be ignored as double ones."""
    app.clock = lambda: time.monotonic() * 100
    return Screen(app, first_page)


def press_at_random(seed: float) -> None:
    pins, wiring, rng = MockFactory(revision="c04170", pin_class=MockPWMPin), Wiring(), random.Random(seed)
    buttons = [pins.pin(pin) for pin in (wiring.white_button, wiring.black_button, wiring.cube_button)]

    def press() -> None:
        while True:
            button = rng.choices(buttons, weights=(5, 5, 1))[0]
            button.drive_low()
            button.drive_high()
            time.sleep(0.01)

    threading.Thread(target=press, daemon=True).start()
    flags = {"match_length": 99, "clock": True}
    wanted = WantedGame(Board.UNSEEN, "backgammon")
    plan = Plan(source="none", wanted=wanted, flags=flags, screen=hurried_screen, pin_factory=pins)
    run_live(plan, Commentary(as_json=True))


def victim(output: int, recording: Path | None, seed: float) -> NoReturn:
    try:
        sys.stdout, sys.stderr = os.fdopen(output, "w"), os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
        if recording:
            companion(["play", "--source", str(recording), "--fast", "--json"])
        else:
            press_at_random(seed)
    finally:
        os._exit(0)


def announced_before_kill(recording: Path | None, rng: random.Random) -> tuple[list[Line], bool]:
    """What one run printed, and whether it was still running when killed."""
    reading, writing = os.pipe()
    seed = rng.random()
    if not (child := os.fork()):  # a fork spares each run the imports
        victim(writing, recording, seed)
    os.close(writing)
    with os.fdopen(reading) as output:
        # With no line to wait for, the kill falls in start-up; else often just after an announcement.
        lines = [output.readline() for _ in range(rng.randrange(8))]
        time.sleep(rng.choice([0, 0.005, 0.2]) * rng.random())
        os.kill(child, signal.SIGKILL)
        killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        lines += output.readlines()
    return [json.loads(line) for line in lines if line.endswith("\n")], killed


def stored(folder: Path) -> list[Line]:
    check(folder)
    with Log(folder) as log:
        events = [event for game in log.summaries() for event in log.events(game.id)]
    return [json.loads(json.dumps(to_json(event))) for event in events if not isinstance(event, ClockMark)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    announced = faults = kills = 0
    before: list[Line] = []
    with tempfile.TemporaryDirectory() as name:
        os.environ["COMPANION_DATA"] = name
        for run in range(options.kills):
            filmed = run >= options.kills / 2
            recording = RECORDINGS / f"{rng.choice(['reversi', 'backgammon'])}.mp4" if filmed else None
            lines, killed = announced_before_kill(recording, rng)
            after = stored(Path(name))
            if not killed or after[: len(before) + len(lines)] != before + lines:
                faults += 1
                print(f"run {run}: {'something was lost' if killed else 'it ended by itself'}", flush=True)
            before, announced, kills = after, announced + len(lines), kills + killed
    print(f"{kills} kills, {announced} events announced, {faults} runs at fault")
    return int(bool(faults) or not announced)


if __name__ == "__main__":
    sys.exit(main())
