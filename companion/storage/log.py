"""The event log: each stored game or match is its events, in order."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from companion.errors import CompanionError
from companion.game.codec import to_stored
from companion.game.events import Event, OptionsChanged, Takeback
from companion.game.options import Board
from companion.game.record import Record
from companion.storage import database, ids, imports, summaries
from companion.storage.database import StorageError, explaining
from companion.storage.roster import Roster
from companion.storage.summaries import Summary
from companion.text import phrase, text_of

ANY_BOARD = "any"
LARGEST_ID = 2**63 - 1


class Brought(NamedTuple):
    id: int
    new: bool  # or else it was stored already


class NoSuchGame(CompanionError):
    def __init__(self, id: int) -> None:
        super().__init__(phrase("There is no stored game {id}", id=id), advice="`companion games` lists them")


class Log:
    """Every method raises StorageError, and each write is all or nothing."""

    def __init__(self, folder: Path | None, *, write: bool = False) -> None:
        """With no folder, games last only as long as this object."""
        self._folder = folder or Path()
        opener = database.open_to_write if write else database.open_upgraded
        with explaining(self._folder):
            self._connection = opener(folder) if folder else database.in_memory()
        self._on_disk = folder is not None
        self._newest = 0  # the id that the write in hand has given last

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @cached_property
    def roster(self) -> Roster:
        return Roster(self._connection, self._folder)

    def set_busy_timeout(self, seconds: float) -> None:
        """Give up this soon when another program is writing."""
        self._rows(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def add(self, games: Iterable[Sequence[Event]]) -> list[int]:
        """Store whole games, and return their ids."""
        with self._writing():
            return [self._store(None, events, 0) for events in games]

    def add_once(self, games: Iterable[Sequence[Event]], met: Counter[str]) -> list[Brought]:
        """Store those that were not brought in before. `met` is their file's, which may hold a game twice."""
        brought = []
        with self._writing() as connection:
            for events in games:
                mark = imports.fingerprint([to_stored(event) for event in Record(events).standing])
                query = "SELECT game FROM imports WHERE fingerprint = ? ORDER BY game LIMIT 1 OFFSET ?"
                known = self._rows(query, mark, met[mark])
                met[mark] += 1
                id = known[0][0] if known else self._store(None, events, 0)
                connection.execute("INSERT OR IGNORE INTO imports VALUES (?, ?)", (id, mark))
                brought.append(Brought(id, not known))
        return brought

    def append(self, id: int | None, events: Sequence[Event], stored: int) -> int:
        """Store a game in play from event number `stored` on, and make it the one to resume."""
        with self._writing() as connection:
            id = self._store(id, events, stored)
            connection.executemany(
                "INSERT INTO on_table VALUES (?1, ?2) "
                "ON CONFLICT (board) DO UPDATE SET game = ?2 WHERE game != ?2",
                [(ANY_BOARD, id), (Record(events).options.board.value, id)],
            )
        return id

    def mend(
        self, id: int, events: Sequence[Event], appendix: Sequence[Event], undoing: bool = False
    ) -> bool:
        """Append a correction, or what undoes the last. False if the game has more than `events` by now."""
        before, after = len(events), len(events) + len(appendix)
        with self._writing() as connection:
            if self._rows("SELECT count(*) FROM events WHERE game = ?", id) != [(before,)]:
                return False
            if undoing:  # and the correction before it becomes the last one
                undone = self.before_mending(id)
                connection.execute("DELETE FROM mendings WHERE game = ? AND after = ?", (id, before))
                connection.execute(
                    "UPDATE mendings SET after = ? WHERE game = ? AND after = ?", (after, id, undone)
                )
            else:
                connection.execute("INSERT INTO mendings VALUES (?, ?, ?)", (id, before, after))
            self._store(id, [*events, *appendix], before)
        return True

    def before_mending(self, id: int) -> int | None:
        """How many events the game had before its last correction, unless it has been played on since."""
        rows = self._rows(
            "SELECT before FROM mendings "
            "WHERE game = ?1 AND after = (SELECT count(*) FROM events WHERE game = ?1)",
            id,
        )
        return int(rows[0][0]) if rows else None

    def revised_since(self, id: int, version: int) -> bool:
        """Whether its first so many events no longer read as they did. Playing on revises nothing."""
        mended = self._rows("SELECT 1 FROM mendings WHERE game = ? AND after > ?", id, version)
        return bool(mended) or any(
            isinstance(each, Takeback | OptionsChanged) for each in self.events(id)[version:]
        )

    def delete(self, id: int) -> None:
        """Its id is never given to another game."""
        with self._writing() as connection:
            for table in ("events", "on_table", "mendings", "seats", "imports", "dealt"):
                connection.execute(f"DELETE FROM {table} WHERE game = ?", (id,))
            connection.execute("DELETE FROM games WHERE id = ?", (id,))

    def leave_game(self) -> None:
        """The players have left the game in play, so the next start is not to open on it."""
        with self._writing() as connection:
            connection.execute("DELETE FROM on_table WHERE board = ?", (ANY_BOARD,))

    def in_play(self, board: Board | None = None) -> int | None:
        """The game last in play, or the last on that kind of board."""
        rows = self._rows("SELECT game FROM on_table WHERE board = ?", board.value if board else ANY_BOARD)
        return int(rows[0][0]) if rows else None

    def summaries(self, offset: int = 0, limit: int = -1, *, newest_first: bool = False) -> list[Summary]:
        order = f"ORDER BY games.id {'DESC' if newest_first else 'ASC'} LIMIT ? OFFSET ?"
        return self._summaries(order, limit, offset)

    def summaries_of(self, player: int) -> list[Summary]:
        """The games that this person has played, latest first, in whatever order they were stored."""
        own = "games.id IN (SELECT game FROM seats WHERE player = ?) AND (moves > 0 OR finished)"
        return self._summaries(f"WHERE {own} ORDER BY {summaries.LATEST_FIRST}", player)

    def summary(self, id: int) -> Summary:
        if not (found := 0 < id <= LARGEST_ID and self._summaries("WHERE games.id = ?", id)):
            raise NoSuchGame(id)
        return found[0]

    def _summaries(self, choice: str, *values: int) -> list[Summary]:
        return [Summary.of(row) for row in self._rows(f"{summaries.QUERY} {choice}", *values)]

    def stamp(self, id: int) -> str | None:
        with explaining(self._folder):
            return database.stamp(self._connection, id)

    def dealt(self, id: int) -> int:
        """How many of the game's first moves were dealt, and are not to be graded."""
        with explaining(self._folder):
            return database.dealt(self._connection, id)

    def set_dealt(self, id: int, moves: int) -> None:
        with self._writing() as connection:
            connection.execute("INSERT OR REPLACE INTO dealt VALUES (?, ?)", (self.summary(id).id, moves))

    def events(self, id: int) -> list[Event]:
        query = "SELECT event FROM events WHERE game = ? ORDER BY number"
        rows = self._rows(query, id) if 0 < id <= LARGEST_ID else []
        if not rows:
            raise NoSuchGame(id)
        try:
            return summaries.decoded(text for (text,) in rows)
        except ValueError as error:
            cause = phrase("Stored game {id} is damaged: {cause}", id=id, cause=text_of(error))
            raise StorageError(cause) from error

    def _store(self, id: int | None, events: Sequence[Event], stored: int) -> int:
        given = summaries.store(self._connection, id, events, stored, now())
        if id is None:
            self._newest = given
        return given

    def _rows(self, query: str, *values: int | str) -> list[Any]:
        with explaining(self._folder):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self._newest = 0
        with explaining(self._folder), database.transaction(self._connection):
            yield self._connection
        if self._newest and self._on_disk:
            ids.note(self._folder, self._newest)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
