"""Turning a file, as people and programs save it, into text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from companion.errors import CompanionError
from companion.rules.errors import RulesError

MOST_MEGABYTES = 16
LONGEST_LINE = 4000
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class RecordError(CompanionError):
    """A record cannot be read. The message names the line where there is one, but not the file."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RecordError(str(error), number) from error


def read_bytes(path: Path) -> bytes:
    limit = MOST_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            data = b"" if (too_large := path.stat().st_size > limit) else file.read(limit + 1)
    except OSError as error:
        raise RecordError((error.strerror or "cannot be read").lower()) from error
    if too_large or len(data) > limit:  # a pipe has no size to ask for
        raise RecordError(f"the file is too large for a game record: the limit is {MOST_MEGABYTES} MB")
    return data


def decode(data: bytes) -> str:
    """Text with plain spaces and newlines, from UTF-8, UTF-16, UTF-32 or Latin-1."""
    try:
        text = data.decode(_encoding(data), "strict")
    except UnicodeDecodeError as error:
        if not error.encoding.startswith("utf-8"):
            raise RecordError("the file is not text, or is cut off in the middle of a character") from error
        # Windows' Latin-1 has quotes and dashes where the standard has control codes.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = re.sub(r"\r{0,2}\n|\r", "\n", text.rstrip("\0\x1a")).replace("\ufeff", "").replace("\xa0", " ")
    if re.search(r"[\0-\x08\x0e-\x1f]", text):
        raise RecordError("the file is not text, so it is not a game record")
    if not text.strip():
        raise RecordError("the file is empty")
    return text


def _encoding(data: bytes) -> str:
    for bom, encoding in BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def quoted(text: str) -> str:
    """A short, harmless excerpt for an error message."""
    text = " ".join(text[:200].split())
    return repr(text if len(text) <= 40 else text[:37] + "...")


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def iso_date(text: str) -> str:
    """As much of a date as is certain: 2025-12-31, 2025-12, 2025 or nothing."""
    text = text.strip()
    if re.fullmatch(r"[0-9]{9,10}", text):  # older GGF counts seconds from 1970
        return datetime.fromtimestamp(int(text), UTC).date().isoformat()
    if year_last := re.match(r"(\d\d?)([-./])(\d\d?)\2(\d{4})", text, re.ASCII):
        first, second = int(year_last[1]), int(year_last[3])
        if year_last[2] == "." or max(first, second) > 12 or first == second:  # or either may be the day
            text = f"{year_last[4]}-{first}-{second}" if second > 12 else f"{year_last[4]}-{second}-{first}"
    found = re.search(r"(?<!\d)([12]\d{3})(?!\d)(?:[-./] ?(\d\d?)(?:[-./] ?(\d\d?))?)?", text, re.ASCII)
    if not found:
        return ""
    year, month, day = (int(part or 0) for part in found.groups())
    known = [year, month, day] if 0 < day <= 31 else [year, month]
    return "-".join(f"{part:02}" for part in (known if 0 < month <= 12 else [year]))
