"""The row that sums up each game, so that no list has to read events."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from companion.game.by_hand import is_by_hand
from companion.game.codec import from_stored, to_stored
from companion.game.events import Event, Start
from companion.game.options import Board
from companion.game.record import Record
from companion.rules.player import Player
from companion.storage import seats
from companion.text import phrase

# Format 3 adds these to `games`.
COLUMNS = (
    "date TEXT",
    "event TEXT NOT NULL DEFAULT ''",
    "board TEXT NOT NULL DEFAULT 'camera'",
    "length INTEGER NOT NULL DEFAULT 0",
    "results INTEGER NOT NULL DEFAULT 0",
    "doubts INTEGER NOT NULL DEFAULT 0",
    "winner TEXT",
    "on_time INTEGER NOT NULL DEFAULT 0",
)
DATE = "coalesce(date, substr(started, 1, 10))"
LATEST_FIRST = "coalesce(nullif(date, ''), substr(started, 1, 10)) DESC, games.id DESC"  # undated: as stored
QUERY = f"""SELECT games.id, games.game, started, {DATE}, event, board, length, moves, results, doubts,
        finished, winner, white_score, black_score, w.player, b.player,
        coalesce(nullif((SELECT name FROM players WHERE id = w.player), ''), white),
        coalesce(nullif((SELECT name FROM players WHERE id = b.player), ''), black), white, black, on_time
    FROM games LEFT JOIN seats w ON (w.game, w.side) = (games.id, 'white')
    LEFT JOIN seats b ON (b.game, b.side) = (games.id, 'black')"""


@dataclass(frozen=True)
class Summary:
    """Pairs are (white, black)."""

    id: int
    game: str
    started: str  # when it was stored, by a clock that on an offline Pi may be stale
    date: str  # when it was played: as much of 2025-12-31 as is known
    event: str
    board: Board
    length: int
    moves: int
    results: int  # how many of its games have ended
    doubts: int  # that are not yet settled
    finished: bool
    winner: Player | None
    score: tuple[int, int] | None  # discs, or match points
    players: tuple[int | None, int | None]  # None is the companion
    names: tuple[str, str]  # as those players are called now
    written_names: tuple[str, str]  # as the game has them
    on_time: bool = False  # it was won so

    @classmethod
    def of(cls, row: Sequence[Any]) -> Self:
        id, game, started, date, event, board, length, moves, results, doubts, finished, winner = row[:12]
        score, players, names, written = ((row[at], row[at + 1]) for at in (12, 14, 16, 18))
        counts = length, moves, results, doubts
        outcome = bool(finished), Player(winner) if winner else None, None if None in score else score
        return cls(
            id,
            game,
            started,
            date,
            event,
            Board(board),
            *counts,
            *outcome,
            players,
            names,
            written,
            bool(row[20]),
        )


def store(
    connection: sqlite3.Connection, id: int | None, events: Sequence[Event], stored: int, started: str
) -> int:
    """Write a game's events from number `stored` on, with its summary. `started` is for one that is new."""
    record = Record[Any](events)
    if not connection.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone():
        id = connection.execute(
            "INSERT INTO games (id, game, started, white, black, moves, finished) "
            "VALUES (?, ?, ?, ?, ?, 0, 0)",
            (id, record.game, started, *_names(record)),
        ).lastrowid
    assert id is not None
    _summarise(connection, id, record)
    connection.executemany(
        "INSERT OR REPLACE INTO events VALUES (?, ?, ?)",
        (
            (id, number, json.dumps(to_stored(event), separators=(",", ":")))
            for number, event in enumerate(events[stored:], stored)
        ),
    )
    return id


def decoded(rows: Iterable[str]) -> list[Event]:
    """One game's stored events. Raises ValueError if they are damaged."""
    try:
        events = [from_stored(stored) for stored in json.loads(f"[{','.join(rows)}]")]  # one call is quicker
    except TypeError as error:  # the row holds no text
        raise ValueError(error) from error
    if not (events and isinstance(events[0], Start)):
        raise ValueError(phrase("it has no start"))
    return events


def summarise_all(connection: sqlite3.Connection) -> None:
    for (id,) in connection.execute("SELECT id FROM games").fetchall():
        rows = connection.execute("SELECT event FROM events WHERE game = ? ORDER BY number", (id,))
        with suppress(ValueError):  # a damaged game says so when it is opened
            _summarise(connection, id, Record(decoded(text for (text,) in rows)))


def _summarise(connection: sqlite3.Connection, id: int, record: Record[Any]) -> None:
    options, (white, black), score = record.options, _names(record), record.score or (None, None)
    former = connection.execute("SELECT white, black FROM games WHERE id = ?", (id,)).fetchone()
    seats.seat(connection, id, (white, black), former, options.companion)
    values = {
        "white": white,
        "black": black,
        "date": record.start.date,
        "event": _storable(options.event),
        "board": options.board.value,
        "length": options.length,
        "moves": record.moves,
        "results": 0 if is_by_hand(record) else len(record.results),
        "doubts": len(record.doubts),
        "finished": record.finished,
        "winner": record.winner and record.winner.value,
        "on_time": record.out_of_time is not None,
        "white_score": score[0],
        "black_score": score[1],
    }
    changes = ", ".join(f"{column} = ?" for column in values)
    connection.execute(f"UPDATE games SET {changes} WHERE id = ?", (*values.values(), id))


def _names(record: Record[Any]) -> tuple[str, str]:
    return _storable(record.options.white_name), _storable(record.options.black_name)


def _storable(name: str) -> str:
    """A name typed in a terminal of another encoding holds surrogates, which SQLite refuses."""
    return name.encode(errors="replace").decode()
