"""The SQLite file that holds the games: its format, and all that can go wrong with it."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.errors import CompanionError
from companion.storage import ids, imports, seats
from companion.text import Text, phrase

FILE = "games.sqlite"
BACKUPS = "backups"
DRAFT = "games.part"  # a backup, until it is whole
# 1 lacks `mendings` and the people, and its programs know no `options` or `doubt` event.
# 2 lacks `imports`, `dealt` and `summaries.COLUMNS`, and its programs would take tavla for backgammon.
FORMAT = 3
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
MENDINGS = "CREATE TABLE mendings (game INTEGER NOT NULL, before INTEGER NOT NULL, after INTEGER NOT NULL)"
# How many of a game's first moves nobody chose. It is no option of the game, which the next would inherit.
DEALT = "CREATE TABLE dealt (game INTEGER PRIMARY KEY, moves INTEGER NOT NULL)"


class StorageError(CompanionError):
    """The games cannot be read or stored."""


class Damaged(StorageError):
    def __init__(self, folder: Path, cause: Text | str) -> None:
        super().__init__(
            phrase("{path} is damaged ({cause})", path=str(folder / FILE), cause=cause),
            advice="`companion play` or `companion serve` saves all that can be read of it",
        )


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
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged(folder, str(error)) from error
        if code == sqlite3.SQLITE_FULL or (code == sqlite3.SQLITE_IOERR and _no_room(folder)):
            raise Full(
                phrase("Cannot store games in {folder}: the disk is full", folder=str(folder))
            ) from error
        causes = {
            sqlite3.SQLITE_READONLY: phrase("it is read-only"),
            sqlite3.SQLITE_CANTOPEN: phrase("it is read-only, or belongs to another user"),
            sqlite3.SQLITE_IOERR: phrase("the disk is full or failing"),
            sqlite3.SQLITE_BUSY: phrase("another program is holding it"),
        }
        cause: Text | str = causes.get(code, str(error))
        raise StorageError(phrase("Cannot use {path}: {cause}", path=str(path), cause=cause)) from error
    except OSError as error:
        cause = phrase("it is not a folder") if isinstance(error, FileExistsError) else str(error.strerror)
        raise StorageError(
            phrase("Cannot store games in {folder}: {cause}", folder=str(folder), cause=cause)
        ) from error


def open_to_write(folder: Path) -> sqlite3.Connection:
    # A newer file must not be opened for writing at all: merely closing it would move its log into it.
    open_to_read(folder).close()
    folder.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(folder / FILE, BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose the last moves in a power cut
        if _format(connection) < FORMAT:
            upgrade(connection, folder)
        if (last := ids.highest(folder)) > _last_id(connection):  # the file was replaced by an older one
            with transaction(connection):
                skip_ids(connection, last)
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(folder: Path) -> sqlite3.Connection:
    """Changes nothing, and works on a full or read-only disk. No file at all reads as no games."""
    path = folder.absolute() / FILE
    if not path.exists():
        return in_memory()
    connection = _reader(path)
    try:
        found = _format(connection)
        if found > FORMAT:
            raise Newer(
                phrase(
                    "{path} is from a newer release (format {found}), and is left as it is: upgrade",
                    path=str(path),
                    found=found,
                )
            )
        if found:
            connection.execute("SELECT game FROM on_table").fetchone()
            return connection
        if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged(folder, phrase("it has no format version"))
    except BaseException:
        connection.close()
        raise
    connection.close()
    return in_memory()  # its making was cut short


def open_upgraded(folder: Path) -> sqlite3.Connection:
    """As `open_to_read`, but a file of an older format is read through an upgraded copy in memory."""
    if _format(connection := open_to_read(folder)) == FORMAT:
        return connection
    with closing(connection):
        connection.backup(copy := sqlite3.connect(":memory:", isolation_level=None))
    upgrade(copy)
    return copy


def _reader(path: Path) -> sqlite3.Connection:
    """It takes SQLite's locks, for which SQLite makes two files beside the database."""

    def connect(mode: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{path.as_uri()}?{mode}", BUSY_SECONDS, isolation_level=None, uri=True)

    try:
        logged = path.with_name(f"{FILE}-wal").stat().st_size > 0
    except FileNotFoundError:
        logged = False
    if not logged and _is_frozen(path.parent):
        return connect("immutable=1")
    # Only "rw" clears those files away as it closes, but it would also move a log into the database.
    connection = connect("mode=ro" if logged else "mode=rw")
    try:
        _format(connection)
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_SHMSIZE:
            raise
        connection = connect("mode=rw")  # with no room for shared locks, it takes the whole file
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _is_frozen(folder: Path) -> bool:
    """No writer can come, so no lock is needed, and none can be had."""
    return bool(os.statvfs(folder).f_flag & os.ST_RDONLY or not folder.stat().st_mode & stat.S_IWUSR)


def in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    upgrade(connection)
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def open_copy(path: Path, named: bool = True) -> sqlite3.Connection:
    """An empty file to build a copy in. It has no journal, since half a copy is never used."""
    if named:
        path.unlink(missing_ok=True)
    try:
        connection = sqlite3.connect(path, isolation_level=None)
        connection.execute("PRAGMA journal_mode = OFF")
        return connection
    finally:
        if not named:
            path.unlink()


def back_up(connection: sqlite3.Connection, path: Path) -> None:
    """All or nothing, even while another program is writing."""
    draft = path.with_name(DRAFT)
    try:
        with closing(open_copy(draft)) as copy:
            connection.backup(copy)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = DELETE")  # so that reading it makes no files
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    draft.replace(path)
    descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def verify(connection: sqlite3.Connection, folder: Path) -> None:
    """SQLite's own check, which reads the whole file. Raises Damaged."""
    (verdict,) = connection.execute("PRAGMA main.integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(folder, verdict.splitlines()[-1])


def skip_ids(connection: sqlite3.Connection, last: int) -> None:
    """No new game gets an id up to this one."""
    last = max(last, _last_id(connection))
    connection.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
    connection.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last,))


def _last_id(connection: sqlite3.Connection) -> int:
    query = "SELECT coalesce(max(CAST(seq AS INTEGER)), 0) FROM sqlite_sequence WHERE name = 'games'"
    return int(connection.execute(query).fetchone()[0])


def check(folder: Path) -> None:
    """Read the whole file and try a write that changes nothing. Raises StorageError."""
    with explaining(folder):
        with closing(open_to_read(folder)) as connection:
            verify(connection, folder)
        with closing(open_to_write(folder)) as connection, transaction(connection):
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _no_room(folder: Path) -> bool:
    """SQLite reports a full disk as such only when it is the database or its log that cannot grow."""
    return folder.is_dir() and shutil.disk_usage(folder).free < 2**16


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: sqlite3.Connection, folder: Path | None = None) -> None:
    """From an empty file or an older format, all or nothing. The file's `folder` first gets a backup."""
    from companion.storage import summaries  # it loads the rules, which showing a stored review does not need

    with transaction(connection):
        found = _format(connection)  # another process may have come first
        if folder and 0 < found < FORMAT:
            (folder / BACKUPS).mkdir(exist_ok=True)
            with closing(open_to_read(folder)) as before:
                back_up(before, folder / BACKUPS / f"games-format-{found}.sqlite")
        if found < 1:
            for statement in SCHEMA:
                connection.execute(statement)
        if found < 2:
            connection.execute(MENDINGS)
            seats.create(connection)
        if found < 3:
            for statement in (*imports.SCHEMA, DEALT):
                connection.execute(statement)
            for column in summaries.COLUMNS:
                connection.execute(f"ALTER TABLE games ADD COLUMN {column}")
            summaries.summarise_all(connection)
            if folder:  # a copy in memory is only read, so nothing will be imported into it
                imports.recognise(connection)
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def stamp(connection: sqlite3.Connection, id: int) -> str | None:
    """Differs whenever a game or its dealt moves do, since its events are only ever added to."""
    query = "SELECT id, started, (SELECT count(*) FROM events WHERE events.game = id) FROM games WHERE id = ?"
    found = connection.execute(query, (id,)).fetchone() if 0 < id < 2**63 else None
    return repr((*found, dealt(connection, id))) if found else None


def dealt(connection: sqlite3.Connection, id: int) -> int:
    query = "SELECT moves FROM dealt WHERE game = ?"
    found = connection.execute(query, (id,)).fetchone() if _format(connection) >= 3 else None
    return int(found[0]) if found else 0
