"""The tables of people, and who sat on which side of each game."""

import sqlite3
import unicodedata

GUEST = 0
SIDES = ("white", "black")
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


def create(connection: sqlite3.Connection) -> None:
    for table in TABLES:
        connection.execute(f"CREATE TABLE {table}")
    connection.execute("INSERT INTO players (id, name) VALUES (?, '')", (GUEST,))
    connection.executemany("INSERT INTO spellings VALUES (?, ?)", [(name, GUEST) for name in NAMELESS])


def seat(
    connection: sqlite3.Connection,
    game: int,
    names: tuple[str, str],
    former: tuple[str, str],
    companion: str | None,
) -> None:
    """`former` are the names that the game had. Each still means the same person, even if it was freed."""
    seated = dict(connection.execute("SELECT side, player FROM seats WHERE game = ?", (game,)).fetchall())
    known = {
        spelling(name): seated[side] for side, name in zip(SIDES, former, strict=True) if seated.get(side)
    }
    for side, name in zip(SIDES, names, strict=True):
        player = None if side == companion else known.get(spelling(name)) or enrolled(connection, name)
        if side not in seated or seated[side] != player:
            connection.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?)", (game, side, player))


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
    """Names ignore case and extra spaces."""
    return tidy(name).casefold()


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.encode(errors="replace").decode().split()))
