"""A data folder as the release with format 1 left it, and what that release printed of it."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from companion.cli import main
from companion.records import database
from companion.settings import load_settings
from tests.loop.rig import TRACKER, running

RELEASED = Path(__file__).with_name("released-format-1")
EXPECTED = json.loads((RELEASED / "expected.json").read_text())
NEWER_TAGS = re.compile(r'; \[(EventDate|CubeLimit) ".*"\]\n')


@pytest.fixture(autouse=True)
def released(data_folder):
    shutil.copytree(RELEASED, data_folder, dirs_exist_ok=True)


def format_of(folder):
    with closing(sqlite3.connect(folder / database.FILE)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("upgraded", [False, True])
def test_every_game_and_export_is_as_that_release_printed_it(data_folder, capsys, upgraded):
    if upgraded:
        database.open_to_write(data_folder).close()
    assert main(["games", "--json"]) == 0
    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for game, expected in zip(listed, EXPECTED["games"], strict=True):
        assert {key: game[key] for key in expected} == expected
    for id, expected in EXPECTED["exports"].items():
        assert main(["export", id]) == 0
        exported = capsys.readouterr().out
        assert NEWER_TAGS.sub("", exported) == NEWER_TAGS.sub("", expected)
        date = listed[int(id) - 1]["date"].replace("-", ".")
        assert " point match" not in exported or f'[EventDate "{date}"]' in exported
    assert format_of(data_folder) == (2 if upgraded else 1)  # reading alone changes nothing


def test_every_setting_is_kept(data_folder):
    settings, problem = load_settings(data_folder)
    stored = json.loads((RELEASED / "settings.json").read_text())
    assert problem is None
    assert stored.items() <= ({"format": 1} | json.loads(json.dumps(asdict(settings)))).items()


def test_its_unfinished_tracker_match_goes_on(data_folder):
    with running(wanted=TRACKER) as rig:
        assert rig.controller.session.id == 5
        assert (rig.view.options.white_name, rig.view.match.white, rig.view.match.black) == ("Åse", 0, 1)
        rig.press(rig.view.turn or "white")
        assert rig.events and rig.controller.session.id == 5
    assert format_of(data_folder) == 2
