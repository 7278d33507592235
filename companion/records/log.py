"""The event log: each stored game or match is its events, in order."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from companion.errors import CompanionError
from companion.records import database, ids, imports, seats
from companion.records.database import StorageError, check, explaining
from companion.records.roster import Roster
from companion.referee.codec import from_stored, to_stored
from companion.referee.events import (
    Doubt,
    Event,
    GameOver,
    Start,
    count_moves,
    is_finished,
    standing,
    start_of,
)
from companion.referee.options import Board

__all__ = ["Brought", "Log", "NoSuchGame", "StorageError", "Summary", "check", "now", "store"]
ANY_BOARD = "any"
LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class Summary:
    """Pairs are (white, black)."""

    id: int
    game: str
    started: str  # by the computer's clock, which on an offline Pi may be stale: order by `id`
    names: tuple[str, str]
    moves: int
    finished: bool
    score: tuple[int, int] | None  # discs, or match points
    date: str = ""  # when it was played: as much of 2025-12-31 as is known


class Brought(NamedTuple):
    id: int
    new: bool  # or else it was stored already


class NoSuchGame(CompanionError):
    def __init__(self, id: int) -> None:
        super().__init__(f"There is no stored game {id}; `companion games` lists them")


class Log:
    """Every method raises StorageError, and each write is all or nothing."""

    def __init__(self, folder: Path | None, *, write: bool = False) -> None:
        """With no folder, games last only as long as this object."""
        self._folder = folder or Path()
        opener = database.open_to_write if write else database.open_to_read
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
                mark = imports.fingerprint([to_stored(event) for event in standing(events)])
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
                [(ANY_BOARD, id), (start_of(events).options.board.value, id)],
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

    def event_name(self, id: int) -> str:
        """The tournament or club night that the game was played at."""
        rows = self._rows(
            "SELECT json_extract(event, '$.options.event') FROM events WHERE game = ? "
            """AND event LIKE '%"options":%' AND json_valid(event) ORDER BY number DESC LIMIT 1""",
            id,
        )
        return str(rows[0][0] or "") if rows else ""

    def doubts(self, id: int) -> int:
        """How many are not yet settled."""
        query = """SELECT 1 FROM events WHERE game = ? AND event LIKE '%"kind":"doubt"%' LIMIT 1"""
        return (
            sum(isinstance(event, Doubt) for event in standing(self.events(id)))
            if self._rows(query, id)
            else 0
        )

    def delete(self, id: int) -> None:
        """Its id is never given to another game."""
        with self._writing() as connection:
            for table in ("events", "on_table", "mendings", "seats", "imports"):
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
        return self._summaries(
            f"ORDER BY id {'DESC' if newest_first else 'ASC'} LIMIT ? OFFSET ?", limit, offset
        )

    def summary(self, id: int) -> Summary:
        if not (found := self._summaries("WHERE id = ?", id)):
            raise NoSuchGame(id)
        return found[0]

    def _summaries(self, choice: str, *values: int) -> list[Summary]:
        rows = self._rows(
            "SELECT id, game, started, white, black, moves, finished, white_score, black_score, coalesce("
            "(SELECT json_extract(event, '$.date') FROM events WHERE game = id AND number = 0 "
            "AND json_valid(event)), substr(started, 1, 10)) FROM games " + choice,
            *values,
        )
        return [
            Summary(
                id,
                game,
                started,
                (white, black),
                moves,
                bool(over),
                None if won is None else (won, lost),
                date,
            )
            for id, game, started, white, black, moves, over, won, lost, date in rows
        ]

    def events(self, id: int) -> list[Event]:
        query = "SELECT event FROM events WHERE game = ? ORDER BY number"
        rows = self._rows(query, id) if 0 < id <= LARGEST_ID else []
        if not rows:
            raise NoSuchGame(id)
        try:
            events = [from_stored(json.loads(text)) for (text,) in rows]
        except (ValueError, TypeError) as error:
            raise StorageError(f"Stored game {id} is damaged: {error}") from error
        if not isinstance(events[0], Start):
            raise StorageError(f"Stored game {id} is damaged: it has no start")
        return events

    def _store(self, id: int | None, events: Sequence[Event], stored: int) -> int:
        given = store(self._connection, id, events, stored, now())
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


def store(
    connection: sqlite3.Connection, id: int | None, events: Sequence[Event], stored: int, started: str
) -> int:
    """Write a game's events from number `stored` on, with its summary. `started` is for one that is new."""
    start, counting = start_of(events), standing(events)
    names = (_storable(start.options.white_name), _storable(start.options.black_name))
    summary = (*names, count_moves(counting), is_finished(events), *_score(counting))
    changes = "white = ?, black = ?, moves = ?, finished = ?, white_score = ?, black_score = ?"
    if not connection.execute(f"UPDATE games SET {changes} WHERE id = ?", (*summary, id)).rowcount:
        row = id, start.game, started, *summary
        id = connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    assert id is not None
    seats.seat(connection, id, names, start.options.companion)
    connection.executemany(
        "INSERT OR REPLACE INTO events VALUES (?, ?, ?)",
        (
            (id, number, json.dumps(to_stored(event), separators=(",", ":")))
            for number, event in enumerate(events[stored:], stored)
        ),
    )
    return id


def _score(events: Sequence[Event]) -> tuple[int | None, int | None]:
    for event in reversed(events):
        if isinstance(event, GameOver):
            return (event.white, event.black) if event.white is not None else event.score or (None, None)
    return None, None


def _storable(name: str) -> str:
    """A name typed in a terminal of another encoding holds surrogates, which SQLite refuses."""
    return name.encode(errors="replace").decode()
