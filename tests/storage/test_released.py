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
NEWER_TAGS = re.compile(r'; \[(EventDate|CubeLimit) ".*"\]\n')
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
        assert NEWER_TAGS.sub("", exported) == NEWER_TAGS.sub("", expected)
        if (game := listed[int(id) - 1])["game"] == "backgammon" and game["date"]:
            assert f'[EventDate "{game["date"].replace("-", ".")}"]' in exported
    assert format_of(data_folder) == (
        database.FORMAT if upgraded else format
    )  # reading alone changes nothing


@each_format
def test_every_setting_is_kept(data_folder, released):
    settings, problem = load_settings(data_folder)
    stored = json.loads((released / "settings.json").read_text())
    assert problem is None
    assert stored.items() <= ({"format": 1} | json.loads(json.dumps(asdict(settings)))).items()


@pytest.mark.parametrize("format", [1])
def test_its_unfinished_tracker_match_goes_on(data_folder):
    with running(wanted=TRACKER) as rig:
        assert rig.controller.session.id == 5
        assert (rig.view.options.white_name, rig.view.match.white, rig.view.match.black) == ("Åse", 0, 1)
        rig.press(rig.view.turn or "white")
        assert rig.events and rig.controller.session.id == 5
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
