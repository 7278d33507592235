"""Stages, at 1280x960 (medians over the opening of three rendered games of each kind)"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from statistics import median
from unittest.mock import patch

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Aim, Eye
from companion.app.game_store import GameStore
from companion.settings import Settings, data_folder
from tools.benchmark.figures import Figure
from tools.games.backgammon import backgammon_script
from tools.games.film import Filming, frames
from tools.games.reversi import reversi_script
from tools.games.script import Script
from vision.evidence import Sight
from vision.mosaic import Mosaic
from vision.reader import NoBoard, read

SEEDS = range(1_000_500, 1_000_503)
SECONDS = 16
COLD, SETTLED, IDLE = (
    "find and read a board cold",
    "read a board being followed",
    "a frame with no change, skipped or not",
)
TARGETS = {
    "reversi": {COLD: 14, IDLE: 1},
    "backgammon": {COLD: 400, SETTLED: 20, IDLE: 1},
}


class Stopwatch:
    def __init__(self) -> None:
        self.taken: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        began = time.process_time()
        yield
        self.taken[stage].append(time.process_time() - began)


def measure() -> Iterator[Figure]:
    for game, targets in TARGETS.items():
        watch = Stopwatch()
        for seed in SEEDS:
            plain = reversi_script(seed, "standard", {}) if game == "reversi" else backgammon_script(seed, {})
            _follow(plain, watch)
        for stage, taken in watch.taken.items():
            yield Figure(f"{game}: {stage}", median(taken) * 1000, "ms", targets.get(stage))


def _follow(script: Script, watch: Stopwatch) -> None:
    eye = Eye(Aim())
    dispatcher = Dispatcher(Settings(), eye)
    # A look may only tell what a hand has uncovered, so it is the scanning that marks a frame as read.
    spy = patch.object(Mosaic, "patch", autospec=True, side_effect=Mosaic.patch)
    with closing(GameStore(data_folder())) as store, spy as scanning:
        for frame in takewhile(lambda frame: frame.t < SECONDS, frames(script, Filming())):
            scanning.reset_mock()
            began = time.process_time()
            glimpse = eye.see(frame)
            stage = (
                SETTLED
                if scanning.called
                else "a frame with movement"
                if glimpse.sight is Sight.MOVING
                else IDLE
            )
            if not (glimpse.look and glimpse.look.refound):
                watch.taken[stage].append(time.process_time() - began)
            with watch.timing("referee a look" if glimpse.look else "referee a frame with no look"):
                events = dispatcher.see(glimpse)
            if events:
                with watch.timing("store a move (the wait for the disk left out)"):
                    store.append(script.game, events)
            if glimpse.look:
                with watch.timing(COLD), suppress(NoBoard):
                    read(frame.image, script.game)
