"""What every command prints: results on standard output, causes and progress on standard error."""

import json
import math
import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Self

from companion.errors import CompanionError
from companion.text import Text

# These packages know nothing of `companion.errors`. One that was never imported can't have raised.
OTHER_ROOTS = {"hardware.errors": "HardwareError", "companion.rules.errors": "RulesError"}


def expected_errors() -> tuple[type[Exception], ...]:
    """The errors whose text names a cause that the user can mend."""
    others = [
        getattr(sys.modules[module], root) for module, root in OTHER_ROOTS.items() if module in sys.modules
    ]
    return (CompanionError, OSError, *others)


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def complain(cause: Exception | Text | str) -> None:
    """Name a cause in one line on standard error."""
    if isinstance(cause, OSError) and cause.strerror:
        cause = f"{cause.filename}: {cause.strerror}" if cause.filename else cause.strerror
    print("companion:", printable(explained(cause)), file=sys.stderr, flush=True)


def explained(cause: Exception | Text | str) -> str:
    return f"{cause}; {cause.advice}" if isinstance(cause, CompanionError) and cause.advice else str(cause)


def printable(text: str) -> str:
    """A name from a file may hold control characters, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def silence() -> None:
    """Standard output has lost its reader: send the rest nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def outlive_reader() -> Iterator[None]:
    """For work that is worth finishing even after `| head` has had enough."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        silence()


class ProgressLine:
    """A line on a terminal's standard error, once the work has proved to be long."""

    EVERY_SECONDS = 0.5

    def __init__(self, *, shown: bool = True) -> None:
        self._next = time.monotonic() + self.EVERY_SECONDS if shown and sys.stderr.isatty() else math.inf
        self._drawn = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, share: float, left: str) -> None:
        if time.monotonic() > self._next:
            print(f"\r\x1b[KWatching... {share:.0%}  {left}", end="", file=sys.stderr, flush=True)
            self._next, self._drawn = time.monotonic() + self.EVERY_SECONDS, True

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._drawn = False
