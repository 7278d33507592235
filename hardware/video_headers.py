"""Whether a file is a video, and whole. FFmpeg plays a photo, a playlist or half a film in silence."""

import re
import struct
from pathlib import Path
from typing import BinaryIO

from hardware.errors import BadRecording
from hardware.files import Unusable, inspecting, photo_format

MOST_PARTS = 100_000  # bounds the walk through a damaged file
MP4 = rb"....(ftyp|moov|mdat|free|wide|skip)"
AVI = rb"RIFF....AVI "
MATROSKA = rb"\x1a\x45\xdf\xa3"
# MPEG transport and program streams, FLV, WMV, Ogg and the Pi camera's bare H.264: none states its length.
STREAMS = rb"G.{187}G.{187}G|....G.{191}G.{191}G|FLV\x01|\x30\x26\xb2\x75|OggS|\0\0\0?\x01"
MATROSKA_SEGMENT = b"\x18\x53\x80\x67"


def is_video(path: Path) -> bool:
    """By its first bytes, whatever its name. It may still be damaged."""
    try:
        with inspecting(path) as (file, length):
            is_whole(file, length)
    except BadRecording:
        return False
    return True


def is_whole(file: BinaryIO, length: int) -> bool:
    """Raises Unusable if it is no video."""
    head = file.read(512)
    if photo_format(head):
        raise Unusable("this is a photo, not a video; `companion read` takes photos")
    try:
        if re.match(MP4, head, re.DOTALL):
            stated = _mp4_length(file, length)
        elif re.match(AVI, head, re.DOTALL):
            stated = _avi_length(head)
        elif re.match(MATROSKA, head):
            stated = _matroska_length(head)
        elif re.match(STREAMS, head, re.DOTALL):
            stated = length
        else:
            raise Unusable("this is not a video (the formats are MP4, MOV, MKV, WebM, AVI, MPEG and H.264)")
    except (struct.error, IndexError, ValueError):
        return False
    return stated <= length


def _mp4_length(file: BinaryIO, length: int) -> int:
    """Where the index and the pictures end. Phones append other things, so later boxes do not count."""
    at, wanted = 0, {b"moov", b"mdat"}
    for _ in range(MOST_PARTS):
        file.seek(min(at, length))
        box = file.read(16)
        if not wanted and box[4:8] not in (b"moof", b"mdat"):  # those two go on in a fragmented file
            break
        size, kind = struct.unpack_from(">I4s", box)
        if size == 1:
            (size,) = struct.unpack_from(">Q", box, 8)
        wanted.discard(kind)
        at = at + size if size else length
    return at


def _avi_length(head: bytes) -> int:
    size: int = struct.unpack_from("<I", head, 4)[0]
    return 0 if size == 0xFFFFFFFF else size + 8  # all ones: written to a pipe, so unknown


def _matroska_length(head: bytes) -> int:
    at = head.index(MATROSKA_SEGMENT) + len(MATROSKA_SEGMENT)
    width = 9 - head[at].bit_length()  # a number's leading zeros say how many bytes it takes
    unknown = 2 ** (7 * width) - 1  # as a browser records
    size = int.from_bytes(head[at : at + width]) & unknown
    return 0 if size == unknown else at + width + size
