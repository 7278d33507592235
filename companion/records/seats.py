"""The tables of people, and who sat on which side of each game."""

import sqlite3
import unicodedata

GUEST = 0
NAMELESS = ("", "white", "black", "hvit", "svart")  # a file must give some name, and so gives the colour
TABLES = (
    """players (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, preferences TEXT NOT NULL DEFAULT '{}')""",
    "spellings (spelling TEXT PRIMARY KEY, player INTEGER NOT NULL)",
    # The companion's seat has no player.
    "seats (game INTEGER, side TEXT, player INTEGER, PRIMARY KEY (game, side), UNIQUE (player, game, side))",
    """practice (
        player INTEGER, puzzle TEXT, streak INTEGER NOT NULL, tried REAL NOT NULL,
        PRIMARY KEY (player, puzzle))""",
)


def create(connection: sqlite3.Connection, kind: str = "") -> None:
    """The names in the games of format 1 become players, but for those that the companion played under."""
    for table in TABLES:
        connection.execute(f"CREATE {kind} TABLE {table}")
    connection.execute("INSERT INTO players (id, name) VALUES (?, '')", (GUEST,))
    connection.executemany("INSERT INTO spellings VALUES (?, ?)", [(name, GUEST) for name in NAMELESS])
    games = """SELECT id, white, black, (SELECT json_extract(event, '$.options.companion') FROM events
        WHERE events.game = id AND number = 0 AND json_valid(event)) FROM games"""
    for id, white, black, companion in connection.execute(games).fetchall():
        seat(connection, id, (white, black), companion)


def seat(connection: sqlite3.Connection, game: int, names: tuple[str, str], companion: str | None) -> None:
    for side, name in zip(("white", "black"), names, strict=True):
        connection.execute(
            "INSERT INTO seats VALUES (?1, ?2, ?3) "
            "ON CONFLICT (game, side) DO UPDATE SET player = ?3 WHERE player IS NOT ?3",
            (game, side, None if side == companion else enrolled(connection, name)),
        )


def enrolled(connection: sqlite3.Connection, name: str) -> int:
    known = connection.execute(
        "SELECT player FROM spellings WHERE spelling = ?", (spelling(name),)
    ).fetchone()
    if known:
        return int(known[0])
    id = connection.execute("INSERT INTO players (name) VALUES (?)", (tidy(name),)).lastrowid
    connection.execute("INSERT INTO spellings VALUES (?, ?)", (spelling(name), id))
    assert id is not None
    return id


def spelling(name: str) -> str:
    """Capitals and spaces make no other person."""
    return tidy(name).casefold()


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.encode(errors="replace").decode().split()))
