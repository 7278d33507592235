"""Finding a record by its number or file, and writing one out."""

import os
import sys
from pathlib import Path

from companion.errors import CompanionError
from companion.records import files
from companion.records.convert import record_of
from companion.records.log import Log
from companion.records.text import RecordError
from companion.settings import data_folder


def stored_record(id: int) -> files.Record:
    with Log(data_folder()) as log:
        return record_of(log.events(id))


def load_record(name: str) -> files.Record:
    """A stored game's number, or a file: its first record."""
    if name.isascii() and name.isdigit() and len(name) < 20:
        return stored_record(int(name))
    record = next(files.read_file(Path(name)), RecordError("there is no game in it"))
    if isinstance(record, RecordError):
        raise CompanionError(f"{name}: {record}")
    return record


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
