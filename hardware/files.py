"""Checks shared by photos and videos, made before a decoder sees the file."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hardware.errors import BadRecording

PHOTO_FORMATS = {
    "JPEG": rb"\xff\xd8\xff",
    "HEIC": rb"....ftyp(hei[cxms]|mif1)",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "AVIF": rb"....ftypavif",
    "BMP": rb"BM.{12}.\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
}


class Unusable(Exception):
    """The cause alone: `inspecting` adds the file's name."""


class Truncated(Unusable):
    def __init__(self) -> None:
        super().__init__("the file is cut short; copy it again from where it was made")


def photo_format(head: bytes) -> str | None:
    """What a file's first bytes say that it is, whatever its name."""
    return next((name for name, magic in PHOTO_FORMATS.items() if re.match(magic, head, re.DOTALL)), None)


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
