"""Moving all that can be read of a damaged file into a new one, with the backups to fill its gaps."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from companion.game.codec import from_stored
from companion.game.events import Event, Start
from companion.game.record import Record
from companion.storage import backups, database, ids, imports, seats
from companion.storage.database import FILE, Damaged, explaining
from companion.storage.log import now
from companion.storage.summaries import store

DRAFT = "games.salvage.part"
MOST_IDS = 10**7  # a higher one is itself damage
# The tables that cannot be worked out from the events, each with what a report calls it.
TABLES = {
    "players": "the players' own settings",
    "spellings": "merged and renamed players",
    "practice": "progress with puzzles",
    "mendings": "corrections that could be undone",
    "on_table": "which game to resume",
    "dealt": "which opening moves were dealt",
    "imports": "",
    "seats": "",
}
# A damaged row may claim any length, and hold any bytes.
UNREADABLE = (sqlite3.Error, MemoryError, ValueError)


@dataclass
class Salvaged:
    aside: Path  # the damaged file
    whole: int = 0
    cut_short: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)  # that were damaged

    @property
    def complete(self) -> bool:
        """Where nothing could be read, it is not known what there was."""
        return self.whole > 0 and not (self.lost or self.cut_short)

    def __str__(self) -> str:
        parts = {
            "Games kept whole": str(self.whole),
            "Lost": _runs(self.lost) or ("none" if self.whole else "not known"),
            "May lack their last moves": _runs(self.cut_short),
            "May be incomplete": ", ".join(filter(None, map(TABLES.get, self.tables))),
            "The damaged file": str(self.aside),
        }
        return ". ".join(f"{label}: {value}" for label, value in parts.items() if value)


def salvage(folder: Path) -> Salvaged | None:
    """None if SQLite's own check finds the file sound. Raises StorageError, with the file still in place."""
    with explaining(folder):
        with suppress(Damaged), explaining(folder), closing(_open(folder / FILE)) as connection:
            database.verify(connection, folder)
            return None
        names = (folder / f"games.damaged-{number}.sqlite" for number in count(1))
        salvaged = Salvaged(next(name for name in names if not name.exists()))
        draft = folder / DRAFT
        try:
            _rebuild(folder, draft, salvaged)
            salvaged.aside.with_suffix(".txt").write_text(f"{salvaged}\n")
            for ending in ("-wal", "-shm", ""):  # the log first: it must never meet the new file
                if (part := folder / f"{FILE}{ending}").exists():
                    part.rename(f"{salvaged.aside}{ending}")
            database.put_in_place(draft, folder / FILE)
        finally:
            draft.unlink(missing_ok=True)
    return salvaged


def _rebuild(folder: Path, draft: Path, salvaged: Salvaged) -> None:
    with ExitStack() as stack:
        paths = [folder / FILE, *backups.newest_first(folder)]
        sources = [stack.enter_context(closing(_open(path))) for path in paths]
        for source in sources:
            _read(source, "PRAGMA writable_schema = ON")  # or a file that is cut short gives nothing
        new = stack.enter_context(closing(database.open_copy(draft)))
        database.upgrade(new)
        with database.transaction(new):
            salvaged.tables = _copy_tables(new, sources)
            last = max(ids.highest(folder), *map(_highest, sources))
            for id in range(1, last + 1):
                _copy_game(new, sources, id, salvaged)
            for table in ("mendings", "on_table", "dealt", "imports", "seats"):
                new.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
            imports.recognise(new)
            database.skip_ids(new, last)


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


def _read(source: sqlite3.Connection, query: str, *values: object) -> tuple[list[Any], bool]:
    """The rows up to any damage, and whether that is all of them."""
    rows: list[Any] = []
    try:
        rows.extend(source.execute(query, values))
    except UNREADABLE:
        return rows, False
    return rows, True


def _highest(source: sqlite3.Connection) -> int:
    queries = "seq FROM sqlite_sequence WHERE name = 'games'", "max(id) FROM games", "max(game) FROM events"
    found = (id for query in queries for (id,) in _read(source, f"SELECT {query}")[0])
    return max((id for id in found if isinstance(id, int) and id < MOST_IDS), default=0)


def _copy_tables(new: sqlite3.Connection, sources: Sequence[sqlite3.Connection]) -> list[str]:
    """Returns those that were damaged. Only they get rows from a backup, which also has deleted ones."""
    old, damaged = sources[0], []
    for table in TABLES:
        listed, answered = _read(old, "SELECT 1 FROM sqlite_master WHERE name = ?", table)
        absent = answered and not listed  # as in an older format
        if not absent and _read(old, f"PRAGMA quick_check({table})") != ([("ok",)], True):
            damaged.append(table)
        for source in sources if table in damaged else [old]:
            for order in ("ASC", "DESC"):  # up to the damage from both ends
                for row in _read(source, f"SELECT * FROM {table} ORDER BY rowid {order}")[0]:
                    _insert(new, table, row)
    new.execute(
        "DELETE FROM mendings WHERE rowid NOT IN (SELECT min(rowid) FROM mendings GROUP BY game, after)"
    )
    for table in ("spellings", "practice", "seats"):
        new.execute(f"DELETE FROM {table} WHERE player NOT IN (SELECT id FROM players)")
    for id, name in new.execute("SELECT id, name FROM players").fetchall():
        _insert(new, "spellings", (seats.spelling(name), id))
    return damaged


def _insert(new: sqlite3.Connection, table: str, row: Sequence[object]) -> None:
    """A row that damage has left with other bytes in it is passed over."""
    if all(isinstance(value, int | float) or (isinstance(value, str) and "\0" not in value) for value in row):
        with suppress(sqlite3.IntegrityError):
            new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _copy_game(
    new: sqlite3.Connection, sources: Sequence[sqlite3.Connection], id: int, salvaged: Salvaged
) -> None:
    query = "SELECT started, moves, finished FROM games WHERE id = ?"
    (rows, answered), *_ = listings = [_read(source, query, id) for source in sources]
    events, ended = max(_readings(sources[0], id), key=lambda reading: (len(reading[0]), reading[1]))
    if not (rows or events) and (answered or ended):
        return  # it was deleted
    started = next((found[0][0] for found, _ in listings if found and _is_time(found[0][0])), now())
    summary = rows[0][1:] if rows and _is_time(rows[0][0]) else None

    def is_whole(events: list[Event]) -> bool:
        if not events or not summary:
            return bool(events) and (ended or Record(events).finished)
        record = Record[Any](events)
        return summary == (record.moves, record.finished) and (ended or bool(summary[1]))

    for backup, (found, _) in zip(sources[1:], listings[1:], strict=True):
        if not is_whole(events) and found and found[0][0] == started:  # a game's events are only added to
            events = max(events, next(_readings(backup, id))[0], key=len)
    if not events:
        salvaged.lost.append(id)
        return
    store(new, id, events, 0, started)
    if is_whole(events):
        salvaged.whole += 1
    else:
        salvaged.cut_short.append(id)


def _readings(source: sqlite3.Connection, id: int) -> Iterator[tuple[list[Event], bool]]:
    """A game's first events, and whether no more follow. Looking each up may get round what stops a scan."""
    query = "SELECT number, event FROM events WHERE game = ?"
    rows, ended = _read(source, f"{query} ORDER BY number", id)
    events = _decoded(rows)
    yield events, (ended := ended and len(events) == len(rows))
    if not ended:
        lookups = (_read(source, f"{query} AND number = ?", id, number)[0] for number in count())
        yield _decoded(found[0] for found in takewhile(bool, lookups)), False


def _decoded(rows: Iterable[tuple[int, str]]) -> list[Event]:
    events: list[Event] = []
    with suppress(ValueError, TypeError):
        for number, text in rows:
            event = from_stored(json.loads(text))
            if number != len(events) or isinstance(event, Start) != (number == 0):
                break
            events.append(event)
    return events


def _is_time(value: object) -> bool:
    return isinstance(value, str) and value[:4].isdecimal() and value.isprintable()


def _runs(ids: Sequence[int]) -> str:
    """Such as 3, 7-9."""
    members = set(ids)
    firsts, lasts = ([id for id in ids if id + step not in members] for step in (-1, 1))
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
