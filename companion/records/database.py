"""The SQLite file that holds the games: its format, and all that can go wrong with it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from companion.errors import CompanionError
from companion.records import seats

FILE = "games.sqlite"
FORMAT = 2  # 1 lacks `mendings` and the people, and its programs know no `options` or `doubt` event
BUSY_SECONDS = 5.0
SCHEMA = (
    # All but `id` and `started` is worked out from the events, so that lists are quick.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, started TEXT NOT NULL,
        white TEXT NOT NULL, black TEXT NOT NULL, moves INTEGER NOT NULL, finished INTEGER NOT NULL,
        white_score INTEGER, black_score INTEGER)""",
    """CREATE TABLE events (
        game INTEGER NOT NULL, number INTEGER NOT NULL, event TEXT NOT NULL,
        PRIMARY KEY (game, number)) WITHOUT ROWID""",
    "CREATE TABLE on_table (board TEXT PRIMARY KEY, game INTEGER NOT NULL)",  # the games to resume
)
# Each correction that can still be undone: how many events its game had before it, and has after it.
MENDINGS = (
    "TABLE IF NOT EXISTS mendings (game INTEGER NOT NULL, before INTEGER NOT NULL, after INTEGER NOT NULL)"
)


class StorageError(CompanionError):
    """The games cannot be read or stored."""


class Damaged(StorageError):
    pass


class Newer(StorageError):
    pass


class Full(StorageError):
    pass


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    """Turn SQLite's and the system's errors into a StorageError that says how things stand."""
    path = folder / FILE
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise Damaged(
                f"{path} is damaged ({error}); `companion play` keeps it and starts anew"
            ) from error
        if code == sqlite3.SQLITE_FULL or (code == sqlite3.SQLITE_IOERR and _no_room(folder)):
            raise Full(f"Cannot store games in {folder}: the disk is full") from error
        causes = {
            sqlite3.SQLITE_READONLY: "it is read-only",
            sqlite3.SQLITE_CANTOPEN: "it is read-only, or belongs to another user",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_BUSY: "another program is holding it",
        }
        raise StorageError(f"Cannot use {path}: {causes.get(code, error)}") from error
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise StorageError(f"Cannot store games in {folder}: {cause}") from error


def open_to_write(folder: Path) -> sqlite3.Connection:
    # A newer file must not be opened for writing at all: merely closing it would move its log into it.
    open_to_read(folder).close()
    folder.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(folder / FILE, BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose the last moves in a power cut
        if _format(connection) < FORMAT:
            _upgrade(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(folder: Path) -> sqlite3.Connection:
    """Makes and changes no file, so it works on a read-only disk. No file at all reads as no games."""
    path = folder.absolute() / FILE
    if not path.exists():
        return in_memory()
    # With nothing in a write-ahead log the file is whole, and "immutable" keeps SQLite from making one.
    try:
        mode = "mode=ro" if path.with_name(f"{FILE}-wal").stat().st_size else "immutable=1"
    except FileNotFoundError:
        mode = "immutable=1"
    connection = sqlite3.connect(f"{path.as_uri()}?{mode}", BUSY_SECONDS, isolation_level=None, uri=True)
    try:
        found = _format(connection)
        if found > FORMAT:
            raise Newer(f"{path} is from a newer release (format {found}), and is left as it is: upgrade")
        if found:
            connection.execute("SELECT game FROM on_table").fetchone()
            if found == 1:
                connection.execute(f"CREATE TEMP {MENDINGS}")
            return connection
        if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it has no format version")
    except BaseException:
        connection.close()
        raise
    connection.close()
    return in_memory()  # its making was cut short


def in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    _upgrade(connection)
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def set_aside(folder: Path) -> Path:
    """Keep a damaged file, with its log, under a name that is still free."""
    names = (folder / f"games.damaged-{number}.sqlite" for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("-wal", "-shm", ""):  # the log first: it must never meet a new file
        if (part := folder / f"{FILE}{ending}").exists():
            part.rename(f"{aside}{ending}")
    return aside


def check(folder: Path) -> None:
    """Read the whole file and try a write that changes nothing. Raises StorageError."""
    with explaining(folder):
        with closing(open_to_read(folder)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        with closing(open_to_write(folder)) as connection, transaction(connection):
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _no_room(folder: Path) -> bool:
    """SQLite reports a full disk as such only when it is the database or its log that cannot grow."""
    return folder.is_dir() and shutil.disk_usage(folder).free < 2**16


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(connection: sqlite3.Connection) -> None:
    """From an empty file or an older format, all or nothing."""
    with transaction(connection):
        if not _format(connection):  # another process may have come first
            for statement in SCHEMA:
                connection.execute(statement)
        if _format(connection) < FORMAT:
            connection.execute(f"CREATE {MENDINGS}")
            seats.create(connection)
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def stamp(connection: sqlite3.Connection, id: int) -> str | None:
    """Differs whenever a game does, since its events are only ever added to."""
    query = "SELECT id, started, (SELECT count(*) FROM events WHERE events.game = id) FROM games WHERE id = ?"
    found = connection.execute(query, (id,)).fetchone() if 0 < id < 2**63 else None
    return repr(found) if found else None
