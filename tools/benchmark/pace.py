"""Films at a Pi 4's estimated pace, a tenth of ours, beside the same films at full speed"""

import json
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import ndiff
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Aim, Eye, Glimpse
from companion.game import events as e
from companion.game.record import Record
from companion.referee.commands import Button, Press
from companion.referee.view import GameView
from companion.settings import Settings
from hardware.frame import Frame
from hardware.recording import open_recording
from tools.benchmark.figures import Figure
from tools.games.recordings import RECORDINGS, ROOT

SLOWER = 10
PATIENCE = 50  # milliseconds for which a button may wait
FILMS = ROOT.parent / "shared" / "films"
COMPARED = (e.Move, e.PlayMade, e.Double, e.Take, e.Drop, e.GameOver)

Outcome = TypeVar("Outcome")


class Computer:
    """It follows a film in simulated time, and drops the frames that come while its vision is busy.

    As in the live loop, vision and the follower have threads of their own, and each gets a core.
    """

    def __init__(self, settings: Settings, slower: float, pressing: bool) -> None:
        """With `pressing`, each backgammon player presses Done as soon as the board shows a whole play."""
        self._eye, self._slower, self._pressing = Eye(Aim()), slower, pressing
        self.dispatcher = Dispatcher(settings, self._eye)
        self._glimpses = deque[Glimpse]()  # each at the time when vision has it ready
        self._until = self._follower_until = 0.0  # each is busy
        self._ahead = False  # the follower has the first glimpse
        self.events: list[e.Event] = []
        self.beats: list[float] = []  # seconds for which the referee kept the main thread
        self.presses: list[float] = []  # and took to answer each press
        self.frames = self.dropped = 0

    def take(self, frame: Frame) -> None:
        self._catch_up(frame.t)
        self.frames += 1
        self.dropped += frame.t < self._until
        if frame.t >= self._until:
            glimpse, seconds = self._timed(partial(self._eye.see, frame))
            # A camera is on before play begins, so the time to load and to find the board is left out.
            self._until = frame.t + seconds * (self.frames > 1)
            self._glimpses.append(replace(glimpse, t=self._until))

    def _catch_up(self, now: float) -> None:
        while self._glimpses and max(self._glimpses[0].t, self._follower_until) <= now:
            if not self._ahead:
                glimpse = self._glimpses[0] = replace(
                    self._glimpses[0], t=max(self._glimpses[0].t, self._follower_until)
                )
                if work := self.dispatcher.foresee(glimpse):
                    self._ahead, self._follower_until = True, glimpse.t + self._timed(work)[1]
                    continue
            self._ahead = False
            glimpse = self._glimpses.popleft()
            view, seconds = self._timed(partial(self._shown, self.dispatcher.see, glimpse))
            self.beats.append(seconds)
            if self._pressing and (press := _done(view)):
                self.presses.append(
                    self._timed(partial(self._shown, self.dispatcher.do, press, glimpse.t))[1]
                )

    def _shown(self, tell: Callable[..., list[e.Event]], *told: object) -> GameView | None:
        self.events += tell(*told)
        return self.dispatcher.referee and self.dispatcher.referee.view

    def _timed(self, work: Callable[[], Outcome]) -> tuple[Outcome, float]:
        began = time.thread_time()
        return work(), (time.thread_time() - began) * self._slower

    def outcome(self) -> list[str]:
        """The record, its doubts, and the warnings that were given."""
        self._catch_up(math.inf)
        self.events += self.dispatcher.finish(max(self._until, self._follower_until))
        starts = [nth for nth, event in enumerate(self.events) if isinstance(event, e.Start)]
        records = (Record(self.events[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True))
        kept = (event for record in records for event in record.standing)
        entries = [_entry(event) for event in kept if isinstance(event, (*COMPARED, e.Doubt))]
        return entries + [event.reason for event in self.events if isinstance(event, e.Illegal)]


def _done(view: GameView | None) -> Press | None:
    whole = view and view.prompt.template == "{name}, pick up your dice."
    return Press(Button(view.turn)) if whole and view and view.turn else None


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


def _followed(film: Path, settings: Settings, slower: float, pressing: bool = False) -> Computer:
    computer = Computer(settings, slower, pressing)
    for frame in open_recording(film):
        computer.take(frame)
    return computer


def measure() -> Iterator[Figure]:
    for film, settings in _films():
        # One after the other, so that neither finds the other's work in a cache.
        pi, ours = _followed(film, settings, SLOWER), _followed(film, settings, 0)
        changed = [line for line in ndiff(ours.outcome(), pi.outcome()) if line[0] in "+-"]
        yield Figure(f"{film.stem}: frames dropped", 100 * pi.dropped / pi.frames, "%")
        yield Figure(f"{film.stem}: entries and warnings that differ {changed or ''}", len(changed), "", 0)
        yield Figure(
            f"{film.stem}: beats over {PATIENCE} ms", sum(each * 1000 > PATIENCE for each in pi.beats), "", 0
        )
        yield Figure(f"{film.stem}: the longest beat", max(pi.beats) * 1000, "ms", PATIENCE)
        if film.stem.startswith("backgammon") and (
            presses := _followed(film, settings, SLOWER, True).presses
        ):
            yield Figure(f"{film.stem}: the median of {len(presses)} presses", median(presses) * 1000, "ms")
            yield Figure(f"{film.stem}: the slowest press", max(presses) * 1000, "ms", PATIENCE)
