import sqlite3
from contextlib import closing

import pytest

from companion.analysis import cache as analyses
from companion.analysis.analysing import analysing_game
from companion.app import game_store
from companion.app.game_store import GameStore
from companion.formats.files import read
from companion.game.events import Roll, Start
from companion.game.options import Options
from companion.rules.player import Player
from companion.storage import database, reserve
from companion.storage.log import Log
from companion.storage.salvage import salvage
from tests.hardware.waiting import eventually
from tests.storage.test_salvage import zero_table

START = Start("backgammon", Options())
ROLLS = [Roll(Player.WHITE, (3, 1), t=t) for t in range(200)]


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(game_store, "RETRY_SECONDS", 0)


def stored(folder):
    with Log(folder) as log:
        return [log.events(game.id) for game in log.summaries()]


def test_what_a_full_disk_refused_is_stored_once_there_is_room(data_folder):
    store = GameStore(data_folder)
    store.append("backgammon", [START, ROLLS[0]])
    store._log._connection.execute("PRAGMA max_page_count = 1")
    store.append("backgammon", [*ROLLS[1:], START])
    assert isinstance(store.trouble, database.Full)
    assert stored(data_folder) == [[START, ROLLS[0]]]
    store.retry()
    assert store.trouble is None
    assert stored(data_folder) == [[START, *ROLLS], [START]]


def test_a_folder_that_cannot_be_written_does_not_stop_the_game(data_folder):
    (data_folder / "card").touch()
    store = GameStore(data_folder / "card")
    store.append("backgammon", [START, ROLLS[0]])
    assert "Cannot store games" in str(store.trouble)
    (data_folder / "card").unlink()
    store.close()
    assert stored(data_folder / "card") == [[START, ROLLS[0]]]


def test_each_damaged_file_is_kept_and_a_new_one_begun(data_folder):
    for number in (1, 2):
        (data_folder / database.FILE).write_text(f"rubbish {number}" * 50)
        store = GameStore(data_folder)
        store.append("backgammon", [START])
        store.close()
        assert store.salvaged.aside == data_folder / f"games.damaged-{number}.sqlite"
        assert stored(data_folder) == [[START]]
    assert (data_folder / "games.damaged-1.sqlite").read_text() == "rubbish 1" * 50


@pytest.mark.parametrize("waiting", [0, 60])
def test_damage_in_the_middle_of_a_game_moves_the_whole_game_to_the_new_file(
    data_folder, monkeypatch, waiting
):
    monkeypatch.setattr(game_store, "SALVAGE_SECONDS", waiting)
    store = GameStore(data_folder)
    store.append("backgammon", [START, ROLLS[0]])
    store._keeper.submit(int).result()  # while the backup reads, the pages are in the log and not the file
    store._drop_log()
    zero_table(data_folder, "events")
    store.append("backgammon", [ROLLS[1]])
    eventually(lambda: store.retry() or not store.trouble)
    assert store.salvaged.aside.exists() and store.id_of("backgammon") == 1
    assert stored(data_folder) == [[START, *ROLLS[:2]]]


def test_a_mistake_in_sql_is_no_damage_and_moves_no_file(data_folder):
    store = GameStore(data_folder)
    store.append("backgammon", [START, ROLLS[0]])
    store._log._connection.execute("ALTER TABLE seats RENAME TO chairs")
    store.append("backgammon", [ROLLS[1]])
    assert "no such table" in str(store.trouble) and not isinstance(store.trouble, database.Damaged)
    assert salvage(data_folder) is None and not list(data_folder.glob("*damaged*"))
    with Log(data_folder) as log:
        assert log.events(1) == [START, ROLLS[0]]


def test_damage_that_no_game_meets_is_found_by_the_backup(data_folder):
    with Log(data_folder, write=True) as log:
        log.add([[START, ROLLS[0]]])
    zero_table(data_folder, "spellings")
    store = GameStore(data_folder)
    eventually(lambda: store.retry() or store.salvaged)
    assert store.salvaged.complete and "merged and renamed players" in str(store.salvaged)
    store.append("backgammon", [START])
    assert store.id_of("backgammon") == 2 and stored(data_folder) == [[START, ROLLS[0]], [START]]


def test_a_game_is_deleted_on_a_full_disk_with_its_analyses(data_folder, monkeypatch):
    def transaction(connection, real=database.transaction):
        if (data_folder / reserve.FILE).exists():
            raise database.Full("the disk is full")
        return real(connection)

    with Log(data_folder, write=True) as log:
        log.add(next(read(moves)).events for moves in ("f5d6", "d3c5"))
    for id in (1, 2):
        list(analysing_game(data_folder, id, outside=False))
    store = GameStore(data_folder)
    monkeypatch.setattr(database, "transaction", transaction)
    store.append("backgammon", [START])
    store.delete(1)
    assert isinstance(store.trouble, database.Full) and len(stored(data_folder)) == 1
    with closing(sqlite3.connect(data_folder / analyses.FILE)) as connection:
        for table in ("reviews", "game_grades"):
            assert connection.execute(f"SELECT DISTINCT game FROM {table}").fetchall() == [(2,)]


def test_a_game_that_was_left_is_not_resumed(data_folder):
    store = GameStore(data_folder)
    store.append("backgammon", [START])
    assert store.last_in_play() == (1, [START])
    store.leave_game()
    assert store.last_in_play() is None
