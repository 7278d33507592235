"""With 10,000 stored games, beside the same with 10"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from companion.records.convert import events_of
from companion.records.reversi import Move, ReversiRecord

from companion.rules.reversi import Position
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
    position, moves = Position.start(), []
    while not position.is_over:
        player, square = position.turn, position.legal_moves[len(moves) % len(position.legal_moves)]
        moves.append(Move(player, square, position := position.after(square)))
    shutil.rmtree(data_folder())
    with Log(data_folder(), write=True) as log:
        log.add([events_of(ReversiRecord(actions=tuple(moves)))])
    with closing(sqlite3.connect(data_folder() / database.FILE)) as connection, connection:
        columns = "game, started, white, black, moves, finished, white_score, black_score"
        for id in range(2, games + 1):
            connection.execute(f"INSERT INTO games SELECT ?, {columns} FROM games WHERE id = 1", (id,))
            connection.execute("INSERT INTO events SELECT ?, number, event FROM events WHERE game = 1", (id,))
