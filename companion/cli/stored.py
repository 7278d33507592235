"""Finding a record in a file, and writing one out."""

import os
import sys
from pathlib import Path
from typing import Any

from companion.cli.output import explained
from companion.errors import CompanionError
from companion.formats import files
from companion.formats.text import RecordError
from companion.game.record import Record
from companion.text import Text, verbatim


def load_record(name: str, number: int = 1, encoding: str | None = None) -> tuple[Record[Any], list[Text]]:
    """One of a file's records, counted from 1, and what there is to say of the file."""
    notes: list[Text] = []
    record: Record[Any] | RecordError | None = None
    count = 0
    for count, found in enumerate(files.read_file(Path(name), encoding, notes.append), 1):
        record = found if count == number else record
    if count > 1:
        notes.append(
            verbatim(f"this is record {number} of the {count} in the file; --number chooses another")
        )
    if record is None:
        raise CompanionError(f"{name}: there is no record {number}, as the file has {count}")
    if isinstance(record, RecordError):
        raise CompanionError("; ".join([f"{name}: {explained(record)}", *map(str, notes)]))
    return record, notes


def check_writable(path: Path) -> None:
    """Finds out before long work what `write_file` would find out after it."""
    if path.is_dir():
        raise CompanionError(f"Cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise CompanionError(f"Cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise CompanionError(f"Cannot write {path}: it is read-only")


def write_file(path: Path, text: str) -> None:
    """All or nothing: a full disk leaves an older file as it was."""
    check_writable(path)
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        sys.stdout.flush()
        target = draft = path
    else:
        target = path.resolve()
        draft = target.with_name(f".companion-{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace")
        if draft != target:
            draft.replace(target)
    except OSError as error:
        if draft != target and draft.exists():
            draft.unlink()
        raise CompanionError(f"Cannot write {path}: {error.strerror}") from error
