"""Films at a Pi 4's estimated pace, a tenth of ours, beside the same films at full speed"""

import json
import time
from collections.abc import Iterator
from difflib import ndiff
from pathlib import Path

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Aim, Eye, Glimpse
from companion.game import events as e
from companion.game.record import Record
from companion.settings import Settings
from hardware.frame import Frame
from hardware.recording import open_recording
from tools.benchmark.figures import Figure
from tools.games.recordings import RECORDINGS, ROOT
from vision.evidence import Sight

SLOWER = 10
PATIENCE = 50  # milliseconds for which a button may wait
FILMS = ROOT.parent / "shared" / "films"
COMPARED = (e.Move, e.PlayMade, e.Double, e.Take, e.Drop, e.GameOver)


class Computer:
    """It follows a film in simulated time, and drops the frames that come while its vision is busy."""

    def __init__(self, settings: Settings, slower: float) -> None:
        self._eye, self._slower = Eye(Aim()), slower
        self.dispatcher = Dispatcher(settings, self._eye)
        self._reading, self._until = Glimpse(0, Sight.NO_BOARD), 0.0
        self._sight = Sight.NO_BOARD
        self.events: list[e.Event] = []
        self.beats: list[float] = []  # milliseconds for which the referee kept the main thread
        self.dropped = 0

    def take(self, frame: Frame) -> None:
        if frame.t < self._until:
            self.dropped += 1
            self._referee(Glimpse(frame.t, self._sight))
            return
        self._referee(Glimpse(self._until, self._reading.sight, self._reading.look))
        began = time.thread_time()
        self._reading = self._eye.see(frame)
        self._until = frame.t + (time.thread_time() - began) * self._slower

    def _referee(self, glimpse: Glimpse) -> None:
        began, self._sight = time.thread_time(), glimpse.sight
        self.events += self.dispatcher.see(glimpse)
        _view = self.dispatcher.referee and self.dispatcher.referee.view
        self.beats.append((time.thread_time() - began) * 1000 * self._slower)

    def outcome(self) -> list[str]:
        """The record, its doubts, and the warnings that were given."""
        self.events += self.dispatcher.finish(self._until)
        starts = [nth for nth, event in enumerate(self.events) if isinstance(event, e.Start)]
        records = (Record(self.events[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True))
        kept = (event for record in records for event in record.standing)
        entries = [_entry(event) for event in kept if isinstance(event, (*COMPARED, e.Doubt))]
        return entries + [event.reason for event in self.events if isinstance(event, e.Illegal)]


def _entry(event: e.Event) -> str:
    keys = ("kind", "player", "position_id" if isinstance(event, e.PlayMade) else "move", "winner", "points")
    return " ".join(str(getattr(event, key, "")) for key in keys)


def _films() -> Iterator[tuple[Path, Settings]]:
    """Those of families and clubs where they are at hand, and otherwise our own."""
    films = sorted(FILMS.glob("*/*.mp4"))
    for film in films:
        truth = json.loads(film.with_suffix(".json").read_text())
        variant = {"backgammon_variant": truth["flags"][1]} if truth.get("flags") else {}
        yield film, Settings(dice="real", match_length=truth.get("length", 0), **variant)
    if not films:
        yield from ((recording.film, Settings(dice="real")) for recording in RECORDINGS.values())


def measure() -> Iterator[Figure]:
    for film, settings in _films():
        ours, pi = Computer(settings, 0), Computer(settings, SLOWER)
        for frame in open_recording(film):
            ours.take(frame)  # first, so that loading is not counted against the other
            pi.take(frame)
        changed = [line for line in ndiff(ours.outcome(), pi.outcome()) if line[0] in "+-"]
        yield Figure(f"{film.stem}: frames dropped", 100 * pi.dropped / len(pi.beats), "%")
        yield Figure(f"{film.stem}: entries and warnings that differ {changed or ''}", len(changed), "", 0)
        yield Figure(f"{film.stem}: beats over {PATIENCE} ms", sum(ms > PATIENCE for ms in pi.beats), "", 0)
        yield Figure(f"{film.stem}: the longest beat", max(pi.beats), "ms", PATIENCE)
