"""Recognising a game that has been imported before, even after it has been mended or renamed."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import takewhile

from companion.game.codec import Json

SCHEMA = (
    "CREATE TABLE imports (game INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL)",
    "CREATE INDEX imports_by_fingerprint ON imports (fingerprint)",
)
PLAYED = ("move", "roll", "play", "double", "take", "drop", "edit")
TELLING = ("kind", "player", "dice", "position", "position_id", "winner", "points")


def fingerprint(stored: Sequence[Json]) -> str:
    """Of who played what, and when. Fields that later releases add do not change it."""
    start = stored[0]
    heading = (
        [start["options"].get(name, "") for name in ("white_name", "black_name")],
        start.get("date") or "",
    )
    played = (event for event in stored if event["kind"] in PLAYED or event.get("points"))
    return sha256(
        json.dumps([heading, [list(map(event.get, TELLING)) for event in played]]).encode()
    ).hexdigest()


def recognise(connection: sqlite3.Connection) -> None:
    """Give fingerprints to the imported games that have none. Only their events lack a time."""
    for (id,) in connection.execute("SELECT id FROM games EXCEPT SELECT game FROM imports").fetchall():
        rows = connection.execute("SELECT event FROM events WHERE game = ? ORDER BY number", (id,))
        with suppress(ValueError, TypeError, LookupError, AttributeError):  # the game is damaged
            if len(stored := _as_imported(json.loads(text) for (text,) in rows)) > 1:
                connection.execute("INSERT INTO imports VALUES (?, ?)", (id, fingerprint(stored)))


def _as_imported(stored: Iterable[Json]) -> list[Json]:
    return list(
        takewhile(lambda event: not event.get("t") and event["kind"] not in ("takeback", "options"), stored)
    )
