"""Room kept back on the disk. SQLite logs a deletion before it frees anything, so a full disk refuses it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

FILE = "reserve"
BYTES = 10**6


def keep(folder: Path) -> None:
    """All of it or none."""
    path = folder / FILE
    if not path.exists():
        try:
            path.write_bytes(bytes(BYTES))
        except OSError:
            with suppress(OSError):
                path.unlink()


@contextmanager
def released(folder: Path) -> Iterator[None]:
    with suppress(OSError):
        (folder / FILE).unlink()
    try:
        yield
    finally:
        keep(folder)
