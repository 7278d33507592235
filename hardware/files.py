"""Checks shared by photos and videos, made before a decoder sees the file."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
# MP4, AVI, Matroska, MPEG transport and program streams, FLV, WMV, Ogg and the Pi camera's bare H.264.
# FFmpeg would also play a photo or a playlist.
VIDEO = (
    rb"....(ftyp|moov|mdat|free|wide|skip)|RIFF....AVI |\x1a\x45\xdf\xa3|G.{187}G.{187}G|....G.{191}G.{191}G"
    rb"|FLV\x01|\x30\x26\xb2\x75|OggS|\0\0\0?\x01"
)


class Unusable(Exception):
    """The cause alone: `inspecting` adds the file's name."""


class Truncated(Unusable):
    def __init__(self) -> None:
        super().__init__("the file is cut short; copy it again from where it was made")


def photo_format(head: bytes) -> str | None:
    """What a file's first bytes say that it is, whatever its name."""
    return next((name for name, magic in PHOTO_FORMATS.items() if re.match(magic, head, re.DOTALL)), None)


def check_video(file: BinaryIO) -> None:
    """By its first bytes, whatever its name. It may still be damaged. Raises Unusable."""
    if photo_format(head := file.read(512)):
        raise Unusable("this is a photo, not a video")
    if not re.match(VIDEO, head, re.DOTALL):
        raise Unusable("this is not a video (the formats are MP4, MOV, MKV, WebM, AVI, MPEG and H.264)")


def is_video(path: Path) -> bool:
    with suppress(BadRecording), inspecting(path) as (file, _length):
        check_video(file)
        return True
    return False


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
