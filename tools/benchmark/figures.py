"""A measured figure, and ways of taking one."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
# The peak that wait4 reports starts from the parent's, so the child reports its own.
REPORT_PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None

    @property
    def missed(self) -> bool:
        return self.most is not None and self.value > self.most

    def __str__(self) -> str:
        target = "" if self.most is None else f"at most {self.most:g}{'  MISSED' * self.missed}"
        return f"  {self.name:66}{self.value:8.2f} {self.unit:3} {target}".rstrip()


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def milliseconds(work: Callable[[Item], object], items: Iterable[Item]) -> float:
    """The median CPU time of the work on one item."""
    taken = []
    for item in items:
        began = time.process_time()
        work(item)
        taken.append(time.process_time() - began)
    return median(taken) * 1000


def python(program: str, *arguments: object) -> Cost:
    """The whole cost of a new Python process, with the libraries' own choice of threads."""
    environment = {
        name: value for name, value in os.environ.items() if not name.endswith(("_THREADS", "_NUM"))
    }
    command = [sys.executable, "-c", f"import sys\n{program}\n{REPORT_PEAK}", *map(str, arguments)]
    before = os.times()
    output = subprocess.run(command, stdout=subprocess.PIPE, env=environment, check=True).stdout
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(seconds, int(output.split()[-1]) / 1024)


def companion(*arguments: object) -> Cost:
    return python("from companion.cli import main\nassert main() == 0", *arguments)
