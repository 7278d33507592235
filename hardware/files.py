"""Checks shared by photos and videos, made before a decoder sees the file."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hardware.errors import BadRecording


class Unusable(Exception):
    """The cause alone: `inspecting` adds the file's name."""


class Truncated(Unusable):
    def __init__(self) -> None:
        super().__init__("the file is cut short; copy it again from where it was made")


@contextmanager
def inspecting(path: Path) -> Iterator[tuple[BinaryIO, int]]:
    """The open file and its size. Whatever goes wrong inside becomes a BadRecording."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Unusable("this is a folder, not a file")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise Unusable("this is a device or a pipe, not a file")
        if not status.st_size:
            raise Unusable("the file is empty")
        with path.open("rb") as file:
            yield file, status.st_size
    except FileNotFoundError:
        raise BadRecording(path, "no such file or folder") from None
    except OSError as error:
        raise BadRecording(path, f"cannot be read: {error.strerror}") from error
    except Unusable as error:
        raise BadRecording(path, str(error)) from None
