"""Copies of the games: a few that are kept by themselves, and one to download."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from companion.storage import database
from companion.storage.database import BACKUPS, DRAFT, explaining
from companion.storage.lock import locking
from companion.storage.pictures import SPARE_BYTES

KEPT = 3
DAY = 24 * 3600
GROWTH = 1.1  # a store that has grown by this much, as after an import, does not wait for the next day
NUMBERED = re.compile(r"games-([0-9]+)\.sqlite")  # not dated, since an offline Pi's clock may be stale


def newest_first(folder: Path) -> list[Path]:
    """The automatic ones, and then those from before a migration."""
    numbered = _numbered(folder)
    older_formats = sorted((folder / BACKUPS).glob("games-format-*.sqlite"), reverse=True)
    return [*(numbered[number] for number in sorted(numbered, reverse=True)), *older_formats]


def keep(folder: Path) -> None:
    """Make a backup if one is due. Raises StorageError, and Damaged before a sound one is pushed out."""
    with explaining(folder), closing(database.open_to_read(folder)) as connection:
        if not connection.execute("SELECT 1 FROM games").fetchone():
            return
        (folder / BACKUPS).mkdir(exist_ok=True)
        with locking(folder / BACKUPS) as taken:
            if taken:
                return
            (folder / BACKUPS / DRAFT).unlink(missing_ok=True)  # of a backup that was killed
            numbered = _numbered(folder)
            last = max(numbered, default=0)
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            (size,) = connection.execute(query).fetchone()
            if _due(numbered.get(last), size) and shutil.disk_usage(folder).free > size + SPARE_BYTES:
                database.verify(connection, folder)
                database.back_up(connection, folder / BACKUPS / f"games-{last + 1}.sqlite")
                for number in sorted(numbered, reverse=True)[KEPT - 1 :]:
                    numbered[number].unlink()


@contextmanager
def snapshot(folder: Path) -> Iterator[BinaryIO]:
    """A sound copy in a file with no name, which is gone however the program ends. Raises StorageError."""
    descriptor, name = tempfile.mkstemp()
    with os.fdopen(descriptor, "rb") as file:
        with (
            explaining(folder),
            closing(database.open_copy(Path(name), named=False)) as copy,
            closing(database.open_to_read(folder)) as connection,
        ):
            connection.execute("BEGIN")  # so that what is checked is what is copied
            database.verify(connection, folder)
            connection.backup(copy)
        yield file


def _numbered(folder: Path) -> dict[int, Path]:
    paths = (folder / BACKUPS).glob("*.sqlite")
    return {int(found[1]): path for path in paths if (found := NUMBERED.fullmatch(path.name))}


def _due(latest: Path | None, size: int) -> bool:
    status = latest.stat() if latest else None
    return not status or size > status.st_size * GROWTH or abs(time.time() - status.st_mtime) > DAY
