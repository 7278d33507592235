import pytest

from companion.loop import game_store
from companion.loop.game_store import GameStore
from companion.records import database
from companion.records.log import Log
from companion.referee.events import Roll, Start
from companion.referee.options import Options
from companion.rules.player import Player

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
        assert store.set_aside == data_folder / f"games.damaged-{number}.sqlite"
        assert stored(data_folder) == [[START]]
    assert (data_folder / "games.damaged-1.sqlite").read_text() == "rubbish 1" * 50


def test_damage_in_the_middle_of_a_game_moves_the_whole_game_to_the_new_file(data_folder):
    store = GameStore(data_folder)
    store.append("backgammon", [START, ROLLS[0]])
    store._log._connection.execute("DROP TABLE events")
    store.append("backgammon", [ROLLS[1]])
    assert store.set_aside.exists()
    assert stored(data_folder) == [[START, *ROLLS[:2]]]


def test_a_game_that_was_left_is_not_resumed(data_folder):
    store = GameStore(data_folder)
    store.append("backgammon", [START])
    assert store.last_in_play() == (1, [START])
    store.leave_game()
    assert store.last_in_play() is None
