"""Long work in a process of its own, at the lowest priority, so that no game waits for it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

NICENESS = 19

Report = TypeVar("Report")


class Worker(Generic[Report]):
    """Runs a generator. `latest` is what that yielded last."""

    def __init__(self, work: Callable[[], Iterator[Report]], first: Report) -> None:
        """`work` is pickled, so it is a module's function or a `partial` of one."""
        self.latest = first
        self.cut_short = False  # it has ended, and not by coming to its end
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="worker", daemon=True)
        self._thread.start()

    @property
    def working(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Returns at once."""
        self._stopped = True
        if (process := self._process) and process.returncode is None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)  # and its engines

    def _run(self, work: Callable[[], Iterator[Report]]) -> None:
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            subprocess.Popen(
                [sys.executable, "-m", __name__, str(NICENESS)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],  # where `-m` looks first
                process_group=0,  # not a session, which Linux would give an equal share of the processor
            ) as self._process,
        ):
            assert self._process.stdin and self._process.stdout
            if self._stopped:
                self.stop()
            with self._process.stdin as orders:
                pickle.dump(work, orders)
            while True:
                self.latest = pickle.load(self._process.stdout)
        self.cut_short = not self._process or self._process.returncode != 0


def _work(niceness: int) -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # so that it ends quietly with the program that began it
    os.nice(niceness)  # the engines inherit it
    with suppress(OSError):  # short of memory, Linux is to end this and not the game
        Path("/proc/self/oom_score_adj").write_text("1000")
    for report in pickle.load(sys.stdin.buffer)():
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work(int(sys.argv[1]))
