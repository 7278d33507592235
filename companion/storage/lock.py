"""Keeps a second live copy away from the game in play. The system frees the lock however we end."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.errors import CompanionError

TRIES = 4  # `is_running` holds the lock for an instant


class AlreadyRunning(CompanionError):
    pass


@contextmanager
def only_copy(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a full or read-only disk too."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    for _ in range(TRIES):
        with locking(folder) as taken:
            if not taken:
                yield
                return
        time.sleep(0.02)
    raise AlreadyRunning(
        f"Another copy is already running on {folder}; close it (on a Pi: sudo systemctl stop companion)"
    )


def is_running(folder: Path) -> bool:
    with locking(folder) as taken:
        return taken


@contextmanager
def locking(folder: Path) -> Iterator[bool]:
    """Yields whether another process has the lock. A folder that can't be locked is the log's to report."""
    descriptor, taken = None, False
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        taken = isinstance(error, BlockingIOError)
    try:
        yield taken
    finally:
        if descriptor is not None:
            os.close(descriptor)
