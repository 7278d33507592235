"""With 10,000 stored games, beside the same with 10"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from companion.game.events import Start
from companion.game.options import Options
from companion.game.record import Record
from companion.game.reversi.state import GAME, ReversiState
from companion.settings import data_folder
from companion.storage import database
from companion.storage.log import Log
from tools.benchmark.figures import Figure, companion, milliseconds
from tools.benchmark.live import first_screen


def measure() -> Iterator[Figure]:
    for games in (10, 10_000):
        _store(games)
        with Log(data_folder()) as log:
            page = milliseconds(lambda _: log.summaries(0, 6, newest_first=True), range(200))
        yield Figure(f"{games} games: first screen", min(first_screen()[1] for _ in range(3)), "s", 1)
        yield Figure(f"{games} games: a page of past games", page, "ms", 1)
        yield Figure(f"{games} games: `companion games --json`", companion("games", "--json").seconds, "s")
    yield Figure("their file", (data_folder() / database.FILE).stat().st_size / 1e6, "MB")


def _store(games: int) -> None:
    """One whole game of Reversi, copied."""
    record = Record[ReversiState]([Start(GAME, Options())])
    while not (state := record.state).result:
        position = state.position
        square = position.legal_moves[record.moves % len(position.legal_moves)]
        record.add(*state.moving(position.turn, square, position.play(square)))
    shutil.rmtree(data_folder())
    with Log(data_folder(), write=True) as log:
        log.add([record.events])
    with closing(sqlite3.connect(data_folder() / database.FILE)) as connection, connection:
        for table, key in (("games", "id"), ("events", "game"), ("seats", "game")):
            _key, *others = (column[1] for column in connection.execute(f"PRAGMA table_info({table})"))
            connection.executemany(
                f"INSERT INTO {table} SELECT ?, {', '.join(others)} FROM {table} WHERE {key} = 1",
                ((id,) for id in range(2, games + 1)),
            )
