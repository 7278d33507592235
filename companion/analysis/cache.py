"""Analyses, kept so that none is worked out twice.

They have a file of their own, so that writing them never holds up the game in play, and so that losing
it loses nothing. Whatever goes wrong with it, it merely seems to be empty.
"""

import sqlite3
import zlib
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import digits
from typing import Any, Self, TypeVar

import msgspec

from companion.analysis.review import Review
from companion.engines.programs import find_program
from companion.language import LOCALE
from companion.storage import database

FILE = "analyses.sqlite"
METHOD = 2  # raise it when an engine or its settings change, so that the old grades are not used
MOST_GRADES = 100_000  # about 400 matches
MOST_FILES = 100
SCHEMA = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
    DROP TABLE IF EXISTS grades;  -- an earlier release's, which could not be deleted with their game
    CREATE TABLE IF NOT EXISTS game_grades (key TEXT PRIMARY KEY, game INTEGER, body BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS reviews (
        source TEXT PRIMARY KEY, made_by TEXT NOT NULL, game INTEGER UNIQUE, body BLOB NOT NULL);
"""

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Source:
    """What a review is of. The key changes whenever the game does."""

    key: str
    game: int | None = None  # of a stored game

    @classmethod
    def of_game(cls, folder: Path, id: int) -> Self | None:
        with database.explaining(folder), closing(database.open_to_read(folder)) as connection:
            stamp = database.stamp(connection, id)
        return cls(stamp, id) if stamp else None

    @classmethod
    def of_file(cls, path: Path, number: int = 1, encoding: str | None = None, dealt: int = 0) -> Self | None:
        """None for what cannot be read twice, such as a pipe."""
        from hashlib import file_digest

        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    return cls(f"{file_digest(file, 'sha256').hexdigest()} {number} {encoding} {dealt}")
        return None


class AnalysisCache:
    def __init__(self, folder: Path | None, outside: bool = True) -> None:
        """With no folder nothing is kept. `outside`: the outside engines judge, where they are installed."""
        self._path = folder / FILE if folder else None
        self._connection: sqlite3.Connection | None = None
        programs = [name for name in ("gnubg", "gtp-rhino") if outside and find_program(name)]
        self._judges = " ".join([str(METHOD), *programs])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def review(self, source: Source, current: bool = True) -> Review | None:
        """Unless it need be `current`, one in older words will do, but never one with other figures."""
        query = "SELECT body FROM reviews WHERE source = ? AND (made_by = ? OR rtrim(made_by, ?) = ?)"
        judges = None if current else f"{self._judges} "
        return _decoded(self._run(query, source.key, self._made_by, digits, judges), Review)

    def sources(self) -> dict[int, str]:
        """Each stored game that has a review, with its key, or with "" where that review is out of date."""
        query = "SELECT game, iif(made_by = ?, source, '') FROM reviews WHERE game IS NOT NULL"
        return dict(self._run(query, self._made_by))

    def keep_review(self, source: Source, review: Review) -> None:
        row = source.key, self._made_by, source.game, msgspec.json.encode(review)
        self._run("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)", *row, making=True)
        files = "SELECT rowid FROM reviews WHERE game IS NULL ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self._run(f"DELETE FROM reviews WHERE rowid IN ({files})", MOST_FILES)
        self._run(
            "DELETE FROM game_grades WHERE rowid <= (SELECT max(rowid) FROM game_grades) - ?", MOST_GRADES
        )

    def forget(self, game: int) -> None:
        if self._path and self._path.exists():
            for table in ("reviews", "game_grades"):
                self._run(f"DELETE FROM {table} WHERE game = ?", game, making=True)

    def grade(self, key: str, kind: type[Kind]) -> Kind | None:
        return _decoded(
            self._run("SELECT body FROM game_grades WHERE key = ?", f"{self._judges} {key}"), kind
        )

    def keep_grade(self, key: str, grade: object, game: int | None = None) -> None:
        row = f"{self._judges} {key}", game, msgspec.json.encode(grade)
        self._run("INSERT OR REPLACE INTO game_grades VALUES (?, ?, ?)", *row, making=True)

    @property
    def _made_by(self) -> str:
        return f"{self._judges} {_wording()}"

    def _run(self, statement: str, *values: object, making: bool = False) -> list[Any]:
        try:
            if not self._connection:
                if not self._path or not (making or self._path.exists()):
                    return []
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._connection = sqlite3.connect(self._path, 5 if making else 0.05, isolation_level=None)
                self._connection.executescript(SCHEMA)
            return self._connection.execute(statement, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            self.close()
            if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                for ending in ("-wal", "-shm", ""):
                    with suppress(OSError):
                        Path(f"{self._path}{ending}").unlink()
            return []


def _decoded(rows: list[Any], kind: type[Kind]) -> Kind | None:
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.json.decode(rows[0][0], type=kind) if rows else None
    return None


@cache
def _wording() -> int:
    """A review holds messages, which must be those that this release can translate."""
    return sum(zlib.crc32(path.read_bytes()) for path in LOCALE.glob("*/LC_MESSAGES/*.mo"))
