import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion.errors import CompanionError
from companion.game.events import GameOver, NextGame, PlayMade, Roll, Start, Takeback
from companion.game.options import Options
from companion.rules.player import Player
from companion.storage import database
from companion.storage.database import StorageError, check
from companion.storage.lock import AlreadyRunning, is_running, only_copy
from companion.storage.log import Log

START = Start("backgammon", Options(white_name="Åse'); DROP TABLE games;--", length=3))
ROLL = Roll(Player.WHITE, (3, 1), opening=True, t=1.5, clock=(120.0, 120.0, 12.0))
PLAY = PlayMade(Player.WHITE, (3, 1), "8/5 6/5", "4HPwATCwZ/ABMA")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def store(folder, *games):
    with Log(folder, write=True) as log:
        return log.add(games)


def test_events_come_back_as_they_were_stored(data_folder):
    with Log(data_folder, write=True) as log:
        id = log.append(None, [START, ROLL], 0)
        log.append(id, [START, ROLL, PLAY], 2)
    with Log(data_folder) as log:
        assert log.events(id) == [START, ROLL, PLAY]
        assert log.in_play() == id
        assert log.summaries()[0].names == (START.options.white_name, "")


def test_a_write_waits_for_the_disk(data_folder):
    with closing(database.open_to_write(data_folder)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert connection.execute("PRAGMA user_version").fetchone() == (database.FORMAT,)


def test_a_move_that_was_taken_back_is_not_counted(data_folder):
    store(data_folder, [START, ROLL, PLAY], [START, ROLL, PLAY, Takeback(1, 2)])
    with Log(data_folder) as log:
        assert [game.moves for game in log.summaries()] == [1, 0]
        assert [game.id for game in log.summaries(1, 1, newest_first=True)] == [1]


def test_money_play_is_finished_between_games_but_a_match_is_not(data_folder):
    money, over = Start("backgammon", Options()), GameOver(Player.WHITE, final=False, points=1, score=(1, 0))
    store(data_folder, [money, over], [money, over, NextGame("backgammon", 2)], [START, over])
    with Log(data_folder) as log:
        assert [game.finished for game in log.summaries()] == [True, False, False]


def test_imported_games_are_not_resumed(data_folder):
    store(data_folder, [START, ROLL])
    with Log(data_folder) as log:
        assert log.in_play() is None


def test_reading_makes_no_file(data_folder):
    with Log(data_folder / "absent") as log:
        assert log.summaries() == []
    assert not any(data_folder.iterdir())
    store(data_folder, [START])
    before = contents(data_folder)
    with Log(data_folder) as log:
        assert len(log.summaries()) == 1
    assert contents(data_folder) == before


def test_a_reader_sees_what_a_running_writer_has_stored(data_folder):
    with Log(data_folder, write=True) as writer:
        writer.append(None, [START, ROLL], 0)
        with Log(data_folder) as reader:
            assert reader.events(1) == [START, ROLL]


@pytest.mark.parametrize("id", [0, -1, 2, 10**30])
def test_an_unknown_game_is_named(data_folder, id):
    store(data_folder, [START])
    with Log(data_folder) as log, pytest.raises(CompanionError, match=f"no stored game {id}"):
        log.events(id)


def test_a_file_whose_making_was_cut_short_is_taken_as_empty(data_folder):
    (data_folder / database.FILE).touch()
    assert store(data_folder, [START]) == [1]


@pytest.mark.parametrize("write", [False, True])
def test_a_newer_format_is_refused_untouched(data_folder, write):
    store(data_folder, [START])
    with closing(sqlite3.connect(data_folder / database.FILE)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = contents(data_folder)
    with pytest.raises(database.Newer, match="newer release"):
        Log(data_folder, write=write)
    assert contents(data_folder) == before


def test_a_newer_format_is_noticed_while_it_is_still_in_the_write_ahead_log(data_folder):
    store(data_folder, [START])
    path = data_folder / database.FILE
    upgrade = (
        "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('PRAGMA user_version = 99')"
    )
    subprocess.run([sys.executable, "-c", f"{upgrade}; os._exit(0)", path], check=True)
    before = contents(data_folder)
    with pytest.raises(database.Newer):
        Log(data_folder, write=True)
    assert all(contents(data_folder)[name] == before[name] for name in (path.name, f"{path.name}-wal"))


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_file_is_refused_untouched(data_folder, damage):
    store(data_folder, [START])
    path = data_folder / database.FILE
    path.write_bytes(damage(path.read_bytes()))
    before = contents(data_folder)
    with pytest.raises(database.Damaged, match="damaged"):
        Log(data_folder, write=True)
    assert contents(data_folder) == before


def test_another_programs_database_is_not_written_to(data_folder):
    with closing(sqlite3.connect(data_folder / database.FILE)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    with pytest.raises(database.Damaged, match="no format version"):
        Log(data_folder, write=True)


def test_one_damaged_game_leaves_the_others_readable(data_folder):
    store(data_folder, [START, ROLL], [START, ROLL])
    with closing(sqlite3.connect(data_folder / database.FILE)) as connection, connection:
        connection.execute("UPDATE events SET event = '[{' WHERE game = 1 AND number = 1")
    with Log(data_folder) as log:
        assert log.events(2) == [START, ROLL]
        with pytest.raises(StorageError, match="game 1 is damaged"):
            log.events(1)


def test_a_check_finds_damage_deep_in_the_file(data_folder):
    store(data_folder, *[[START, ROLL, PLAY]] * 100)
    check(data_folder)
    with (data_folder / database.FILE).open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    with pytest.raises(database.Damaged):
        check(data_folder)


def test_a_full_disk_stores_nothing_of_a_batch_and_loses_nothing(data_folder):
    with Log(data_folder, write=True) as log:
        log.add([[START, ROLL]])
        log._connection.execute("PRAGMA max_page_count = 1")  # as many pages as it has now
        with pytest.raises(database.Full, match="disk is full"):
            log.add([[START, ROLL, PLAY]] * 100)
        assert len(log.summaries()) == 1


def test_a_read_only_file_is_named_as_such(data_folder):
    with Log(data_folder, write=True) as log:
        log._connection.execute("PRAGMA query_only = ON")  # file modes would not stop root
        with pytest.raises(StorageError, match="read-only"):
            log.add([[START]])


def test_a_data_folder_that_is_a_file_is_named(data_folder):
    (data_folder / "file").touch()
    with pytest.raises(StorageError, match="not a folder"):
        Log(data_folder / "file", write=True)


def test_start_up_and_a_page_of_games_read_no_more_with_many_games(data_folder):
    def steps():
        with Log(data_folder) as log:
            taken = []
            log._connection.set_progress_handler(lambda: taken.append(1), 1)
            log.events(log.in_play())
            log.summaries(0, 5, newest_first=True)
            return len(taken)

    with Log(data_folder, write=True) as log:
        log.append(None, [START, ROLL], 0)
    store(data_folder, *[[START]] * 10)
    few = steps()
    store(data_folder, *[[START]] * 1000)
    assert steps() == few


def test_a_second_copy_is_turned_away_until_the_first_has_gone(data_folder):
    with only_copy(data_folder):
        assert is_running(data_folder)
        with pytest.raises(AlreadyRunning, match="Another copy"), only_copy(data_folder):
            pass
    assert not is_running(data_folder)
