import pytest

from companion.loop import keeper as keeping
from companion.loop.keeper import Keeper
from companion.records import database
from companion.records.log import Log
from companion.referee.events import Roll, Start
from companion.referee.options import Options
from companion.rules.player import Player

START = Start("backgammon", Options())
ROLLS = [Roll(Player.WHITE, (3, 1), t=t) for t in range(200)]


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(keeping, "RETRY_SECONDS", 0)


def stored(folder):
    with Log(folder) as log:
        return [log.events(game.id) for game in log.summaries()]


def test_what_a_full_disk_refused_is_stored_once_there_is_room(data_folder):
    keeper = Keeper(data_folder)
    keeper.keep("backgammon", [START, ROLLS[0]])
    keeper._log._connection.execute("PRAGMA max_page_count = 1")
    keeper.keep("backgammon", [*ROLLS[1:], START])
    assert isinstance(keeper.trouble, database.Full)
    assert stored(data_folder) == [[START, ROLLS[0]]]
    keeper.retry()
    assert keeper.trouble is None
    assert stored(data_folder) == [[START, *ROLLS], [START]]


def test_a_folder_that_cannot_be_written_does_not_stop_the_game(data_folder):
    (data_folder / "card").touch()
    keeper = Keeper(data_folder / "card")
    keeper.keep("backgammon", [START, ROLLS[0]])
    assert "Cannot store games" in str(keeper.trouble)
    (data_folder / "card").unlink()
    keeper.close()
    assert stored(data_folder / "card") == [[START, ROLLS[0]]]


def test_each_damaged_file_is_kept_and_a_new_one_begun(data_folder):
    for number in (1, 2):
        (data_folder / database.FILE).write_text(f"rubbish {number}" * 50)
        keeper = Keeper(data_folder)
        keeper.keep("backgammon", [START])
        keeper.close()
        assert keeper.set_aside == data_folder / f"games.damaged-{number}.sqlite"
        assert stored(data_folder) == [[START]]
    assert (data_folder / "games.damaged-1.sqlite").read_text() == "rubbish 1" * 50


def test_damage_in_the_middle_of_a_game_moves_the_whole_game_to_the_new_file(data_folder):
    keeper = Keeper(data_folder)
    keeper.keep("backgammon", [START, ROLLS[0]])
    keeper._log._connection.execute("DROP TABLE events")
    keeper.keep("backgammon", [ROLLS[1]])
    assert keeper.set_aside.exists()
    assert stored(data_folder) == [[START, *ROLLS[:2]]]


def test_a_game_that_was_left_is_not_resumed(data_folder):
    keeper = Keeper(data_folder)
    keeper.keep("backgammon", [START])
    assert keeper.left_on_table() == (1, [START])
    keeper.clear_table()
    assert keeper.left_on_table() is None
