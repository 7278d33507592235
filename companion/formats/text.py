"""Turning a file, as people and programs save it, into text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import CompanionError
from companion.rules.errors import RulesError
from companion.text import Text, phrase, text_of, verbatim

MOST_MEGABYTES = 16
LONGEST_LINE = 4000
# Unicode, and the Windows encodings of Central and Western Europe, Russia, Greece, Turkey and Japan.
# A few names are all that there is to go by, so each one more would cost wrong guesses.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932")


class RecordError(CompanionError):
    """A record cannot be read. The message names the line where there is one, but not the file."""

    def __init__(self, cause: Text, line: int | None = None, *, advice: str = "") -> None:
        super().__init__(
            phrase("line {line}: {cause}", line=line, cause=cause) if line else cause, advice=advice
        )
        self.line = line


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RecordError(text_of(error), number) from error


def read_bytes(path: Path) -> bytes:
    limit = MOST_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            data = b"" if (too_large := path.stat().st_size > limit) else file.read(limit + 1)
    except OSError as error:
        raise RecordError(verbatim((error.strerror or "cannot be read").lower())) from error
    if too_large or len(data) > limit:  # a pipe has no size to ask for
        raise RecordError(
            phrase("the file is too large for a game record: the limit is {limit} MB", limit=MOST_MEGABYTES)
        )
    return data


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=UNICODE + WINDOWS, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"] or "utf-8"  # it has no guess where control codes abound, as in padding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with plain spaces and newlines."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise RecordError(
            phrase("the file is not text in {encoding}, or is cut off in a character", encoding=encoding)
        ) from error
    text = re.sub(r"\r{0,2}\n|\r", "\n", text.rstrip("\0\x1a")).replace("\ufeff", "").replace("\xa0", " ")
    if re.search(r"[\0-\x08\x0e-\x1f]", text):
        raise RecordError(phrase("the file is not text, so it is not a game record"))
    if not text.strip():
        raise RecordError(phrase("the file is empty"))
    return text


def quoted(text: str) -> str:
    """A short, harmless excerpt for an error message."""
    text = " ".join(text[:200].split())
    return repr(text if len(text) <= 40 else text[:37] + "...")


def unreadable(text: str) -> Text:
    return phrase("cannot read {text}", text=quoted(text))


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
