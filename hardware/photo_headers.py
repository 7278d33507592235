"""A photo's size and wholeness, learnt without decoding it. OpenCV tells neither beforehand."""

import re
import struct
import zlib
from collections.abc import Callable
from mmap import mmap

from hardware.files import Truncated, Unusable

Size = tuple[int, int]  # width, height
JPEG_MARKER = re.compile(rb"\xff[^\x00\xff]")
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
JPEG_SCAN, JPEG_END = 0xDA, b"\xff\xd9"
TIFF_WIDTH, TIFF_HEIGHT = 256, 257
TIFF_NUMBERS = {3: "H", 4: "I"}
MOST_PARTS = 100_000  # bounds the walk through a damaged file


def jpeg(data: mmap) -> Size:
    at, size = 2, None
    for _ in range(MOST_PARTS):
        # Stepping over whole segments passes the thumbnail, which is a JPEG of its own.
        marker = JPEG_MARKER.search(data, at)
        if not marker:
            raise Truncated
        at, kind = marker.end(), marker[0][1]
        if kind in JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 3)
            size = size or (width, height)
        elif kind == JPEG_SCAN and size:
            if data.find(JPEG_END, at) < 0:  # not always last: phones append a film clip
                raise Truncated
            return size
        at += struct.unpack_from(">H", data, at)[0]
    raise Unusable("the JPEG is damaged")


def png(data: mmap) -> Size:
    width, height = struct.unpack_from(">II", data, 16)
    return width, height


def check_png_chunks(data: mmap) -> None:
    """Find damage before libpng does, since it would print its own complaint."""
    at = 8
    for _ in range(MOST_PARTS):
        length, kind = struct.unpack_from(">I4s", data, at)
        (checksum,) = struct.unpack_from(">I", data, at + 8 + length)
        if kind[:1].isupper() and zlib.crc32(data[at + 4 : at + 8 + length]) != checksum:
            break
        if kind == b"IEND":
            return
        at += 12 + length
    raise Unusable("the PNG is damaged")


def webp(data: mmap) -> Size:
    length, kind = struct.unpack_from("<I4x4s", data, 4)
    if length + 8 > len(data):
        raise Truncated
    if kind == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def bmp(data: mmap) -> Size:
    length, header = struct.unpack_from("<I8xI", data, 2)
    if length > len(data):
        raise Truncated
    width, height = struct.unpack_from("<HH" if header == 12 else "<ii", data, 18)
    return width, abs(height)  # negative when stored top row first


def tiff(data: mmap) -> Size:
    order = "<" if data[:2] == b"II" else ">"
    (start,) = struct.unpack_from(order + "I", data, 4)
    (count,) = struct.unpack_from(order + "H", data, start)
    tags: dict[int, int] = {}
    for at in range(start + 2, start + 2 + 12 * count, 12):
        tag, kind, value = struct.unpack_from(order + "HH4x4s", data, at)
        if kind in TIFF_NUMBERS:
            tags.setdefault(tag, struct.unpack_from(order + TIFF_NUMBERS[kind], value)[0])
    return tags.get(TIFF_WIDTH, 0), tags.get(TIFF_HEIGHT, 0)


FORMATS: dict[str, tuple[bytes, Callable[[mmap], Size]]] = {
    "JPEG": (rb"\xff\xd8\xff", jpeg),
    "PNG": (rb"\x89PNG\r\n\x1a\n", png),
    "WebP": (rb"RIFF....WEBP", webp),
    "BMP": (rb"BM.{12}.\0\0\0", bmp),
    "TIFF": (rb"II\*\0|MM\0\*", tiff),
}
HEIF = re.compile(rb"....ftyp(hei[cxms]|mif1|avif)", re.DOTALL)


def photo_format(head: bytes) -> str | None:
    """What a file's first bytes say that it is, whatever its name."""
    return next((name for name, (magic, _) in FORMATS.items() if re.match(magic, head, re.DOTALL)), None)


def inspect_photo(data: mmap, most_megapixels: int) -> tuple[str, Size]:
    """The format and size of a photo that is whole and within the limit."""
    if HEIF.match(data):
        raise Unusable("HEIC and AVIF photos cannot be read; save it as JPEG")
    name = photo_format(data[:32])
    if not name:
        raise Unusable(f"this is not a photo (the formats are {', '.join(FORMATS)})")
    try:
        width, height = FORMATS[name][1](data)
        if width * height > most_megapixels * 10**6:
            raise Unusable(f"{width}x{height} pixels is over the limit of {most_megapixels} megapixels")
        if name == "PNG":
            check_png_chunks(data)
    except struct.error:
        raise Truncated from None
    if min(width, height) <= 0:
        raise Unusable(f"the {name} is damaged")
    return name, (width, height)
