"""Data folders as the releases with older formats left them, and what those releases printed of them."""

import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from companion.app.games import Games
from companion.app.store import Store
from companion.cli import main
from companion.formats import files
from companion.game.record import Record
from companion.settings import load_settings
from companion.storage import database
from companion.storage.log import Log
from companion.storage.salvage import salvage
from tests.app.rig import TRACKER, running
from tests.storage.test_salvage import zero_table

RELEASED = {format: Path(__file__).with_name(f"released-format-{format}") for format in (1, 2)}
ADDED_SINCE = re.compile(r'; \[(EventDate|CubeLimit) ".*"\]\n|(?<=; Doubt), after move \d+')
each_format = pytest.mark.parametrize("format", RELEASED)


@pytest.fixture(autouse=True)
def released(data_folder, format):
    shutil.copytree(RELEASED[format], data_folder, dirs_exist_ok=True)
    return RELEASED[format]


def format_of(folder):
    with closing(sqlite3.connect(folder / database.FILE)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@each_format
@pytest.mark.parametrize("upgraded", [False, True])
def test_every_game_and_export_is_as_that_release_printed_it(data_folder, capsys, upgraded, released, format):
    printed = json.loads((released / "expected.json").read_text())
    if upgraded:
        database.open_to_write(data_folder).close()
    assert main(["games", "--json"]) == 0
    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for game, expected in zip(listed, printed["games"], strict=True):
        assert {key: game[key] for key in expected} == expected
    for id, expected in printed["exports"].items():
        assert main(["export", id]) == 0
        exported = capsys.readouterr().out
        assert ADDED_SINCE.sub("", exported) == ADDED_SINCE.sub("", expected)
        if (game := listed[int(id) - 1])["game"] == "backgammon" and game["date"]:
            assert f'[EventDate "{game["date"].replace("-", ".")}"]' in exported
    assert format_of(data_folder) == (
        database.FORMAT if upgraded else format
    )  # reading alone changes nothing


@pytest.mark.parametrize("format", [2])
@pytest.mark.parametrize("upgraded", [False, True])
def test_its_players_and_pictures_are_all_there(data_folder, capsys, upgraded, released):
    if upgraded:
        database.open_to_write(data_folder).close()
    assert main(["players", "--json"]) == 0
    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert listed == json.loads((released / "expected.json").read_text())["players"]
    assert Games(Store(data_folder)).summary(6).names == ("Kari N", "Bjørn")  # one renamed, and one merged
    assert len(list(data_folder.glob("pictures/8/*.jpg"))) == 8


@each_format
@pytest.mark.parametrize("upgraded", [False, True])
def test_every_game_can_be_replayed_and_mended(data_folder, upgraded):
    if upgraded:
        database.open_to_write(data_folder).close()
    games = Games(Store(data_folder))
    for summary in games.summaries():
        draft = games.draft(summary.id)
        assert (draft.misfit, draft.appendix()) == (None, []), summary
        assert [event for row in draft.rows for event in row.line.events] == draft.record.standing
        assert summary.doubts == sum(len(row.doubts) for row in draft.rows)


@each_format
def test_a_damaged_game_does_not_stop_the_migration(data_folder):
    with closing(sqlite3.connect(data_folder / database.FILE)) as connection, connection:
        connection.execute("DELETE FROM events WHERE (game, number) = (1, 0)")
        connection.execute("UPDATE events SET event = '5' WHERE (game, number) = (2, 1)")
    with Log(data_folder, write=True) as log:
        assert log.summary(3).moves == Record(log.events(3)).moves == 54
        for id in (1, 2):
            with pytest.raises(database.StorageError, match=f"game {id} is damaged"):
                log.events(id)


@each_format
def test_every_setting_is_kept(data_folder, released):
    settings, problem = load_settings(data_folder)
    stored = json.loads((released / "settings.json").read_text())
    assert problem is None
    assert stored.items() <= ({"format": 1} | json.loads(json.dumps(asdict(settings)))).items()


@pytest.mark.parametrize("format", [1])
def test_its_unfinished_tracker_match_goes_on(data_folder):
    with running(wanted=TRACKER) as rig:
        assert rig.table.session.id == 5
        assert (rig.view.options.white_name, rig.view.match.white, rig.view.match.black) == ("Åse", 0, 1)
        rig.press(rig.view.turn or "white")
        assert rig.events and rig.table.session.id == 5
    assert format_of(data_folder) == database.FORMAT


@each_format
def test_the_file_is_backed_up_before_its_migration(data_folder, format):
    def dump(path):
        with closing(sqlite3.connect(path)) as connection:
            return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchone()

    before = dump(data_folder / database.FILE)
    database.open_to_write(data_folder).close()
    assert dump(data_folder / "backups" / f"games-format-{format}.sqlite") == before


@each_format
def test_a_game_that_it_imported_is_not_imported_again(data_folder):
    with Log(data_folder, write=True) as log:
        assert log.add_once([next(files.read(files.write(Record(log.events(1))))).events], Counter()) == [
            (1, False)
        ]


@each_format
def test_it_is_salvaged_whole(data_folder):
    def games():
        with Log(data_folder) as log:
            return [(game, log.events(game.id)) for game in log.summaries()]

    before = games()
    zero_table(data_folder, "on_table")
    assert salvage(data_folder).complete and games() == before
