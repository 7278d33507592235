"""Analysis in a process of its own, at the lowest priority, so that no game waits for it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from companion.language import _
from companion.records.files import Record
from companion.rules.player import Player
from companion.tutor.report import Review

NICENESS = 19


@dataclass(frozen=True)
class Order:
    """Stored games, or a record that is not stored."""

    folder: Path | None
    outside: bool = True
    games: tuple[int, ...] = ()
    record: Record | None = None
    companion: Player | None = None


class Analyst:
    """Works at one order. `review` is of the game in hand, as far as it has come."""

    def __init__(self, order: Order) -> None:
        self.review = Review("", progress=0.0)
        self.reviewed = 0  # games
        self._worker: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._thread = threading.Thread(target=self._run, args=(order,), name="analyst", daemon=True)
        self._thread.start()

    @property
    def working(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Returns at once. What has been graded is kept."""
        self._stopped = True
        if (worker := self._worker) and worker.returncode is None:
            with suppress(OSError):
                os.killpg(worker.pid, signal.SIGKILL)  # and its engines

    def _run(self, order: Order) -> None:
        with suppress(OSError, msgspec.DecodeError):
            self._listen(order)
        if self.review.progress < 1:
            self.review = replace(self.review, progress=1.0, trouble=_("The analysis was cut short."))

    def _listen(self, order: Order) -> None:
        with subprocess.Popen(
            [sys.executable, "-m", "companion.tutor.analysis", str(NICENESS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],  # where `-m` looks first
            process_group=0,  # not a session, which Linux would give an equal share of the processor
        ) as self._worker:
            assert self._worker.stdin and self._worker.stdout
            if self._stopped:
                self.stop()
            with self._worker.stdin as orders:
                pickle.dump(order, orders)
            for line in self._worker.stdout:
                self.review = msgspec.json.decode(line, type=Review)
                self.reviewed += self.review.progress == 1
