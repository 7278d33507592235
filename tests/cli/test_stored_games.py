"""import, games and export."""

import sqlite3
from contextlib import closing

import pytest

from companion.storage.database import FILE
from tests.cli.running import started

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"
MATCH = """ 1 point match

 Game 1
 Åse : 0                          Bjørn : 0
  1) 31: 8/5 6/5                  65: 24/14
"""


@pytest.fixture
def games(tmp_path):
    (path := tmp_path / "æøå.txt").write_text(f"{WIPE_OUT}\nf5d6\n")
    return path


def test_imported_games_are_listed_and_exported(companion, games, tmp_path):
    imported = companion("import", games, "--json").lines
    assert imported[0].items() >= {"game": "reversi", "moves": 9, "black": 13, "white": 0, "id": 1}.items()
    listed = [
        (game["id"], game["game"], game["moves"], game["finished"])
        for game in companion("games", "--json").lines
    ]
    assert listed == [(1, "reversi", 9, True), (2, "reversi", 2, False)]
    assert "White 0, Black 13" in companion("games").out
    assert companion("export", 1) == (0, f"{WIPE_OUT}\n", "")
    assert companion("export", 2, "-o", tmp_path / "out.txt") == (0, "", "")
    assert (tmp_path / "out.txt").read_text() == "f5d6\n"


def test_names_and_a_date_go_from_one_format_to_another(companion, tmp_path):
    (path := tmp_path / "game.csv").write_text(f"Black,White,Date,Moves\nAnn,Bo,2019-05-04,{WIPE_OUT}\n")
    companion("import", path)
    (listed,) = companion("games", "--json").lines
    assert (listed["names"], listed["date"]) == (["Bo", "Ann"], "2019-05-04")
    assert "DT[2019.05.04]PB[Ann]PW[Bo]RE[+64.000]" in companion("export", 1, "--format", "ggf").out
    companion("export", 1, "-o", tmp_path / "game.pgn")
    assert '[Black "Ann"]\n[White "Bo"]\n[Result "64-0"]' in (tmp_path / "game.pgn").read_text()
    assert "not as mat" in companion("export", 1, "--format", "mat").err


def test_a_file_that_contradicts_itself_is_stored_with_its_doubt(companion, tmp_path):
    (path := tmp_path / "match.mat").write_text(MATCH.replace("24/14", "23/12") + "      Wins 1 point\n")
    imported = companion("import", path, "--json")
    assert (imported.status, imported.lines[0]["score"]) == (0, [1, 0])
    assert imported.lines[0]["doubts"][0] in imported.err
    assert "no checker to move from 23" in companion("export", 1).out


def test_an_illegal_play_is_reported_and_survives_export(companion, tmp_path):
    (tmp_path / "in.mat").write_text(MATCH)
    assert "Illegal play in game 1, turn 2: 65: 24/14" in companion("import", tmp_path / "in.mat").out
    companion("export", 1, "-o", tmp_path / "out.mat")
    assert companion("import", tmp_path / "out.mat", "--json").lines[0]["illegal_plays"] == 1
    assert [game["names"] for game in companion("games", "--json").lines] == [["Åse", "Bjørn"]]  # known again


def test_a_dry_run_and_an_empty_list_make_no_file(companion, games, data_folder):
    assert companion("import", games, "--dry-run").status == 0
    assert companion("games", "--json") == (0, "", "")
    assert "No games" in companion("games").out
    assert not any(data_folder.iterdir())


def test_bad_files_and_games_do_not_stop_the_others(companion, games, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "mixed.txt").write_text("f5f5\nf5d6c3\n")
    result = companion(
        "import", *(tmp_path / name for name in ("absent", "empty.txt", "mixed.txt")), games, "--json"
    )
    assert result.status == 1
    assert [line["moves"] for line in result.lines] == [3, 9, 2]
    assert [
        name in line for name, line in zip(("absent", "empty", "f5"), result.err.splitlines(), strict=True)
    ] == [True] * 3


def test_export_names_an_unknown_game_or_an_impossible_place(companion, games, tmp_path):
    companion("import", games)
    for arguments, cause in [
        ((7,), "no stored game 7"),
        ((1, "-o", tmp_path), "it is a folder"),
        ((1, "-o", tmp_path / "no" / "f"), "there is no folder"),
        ((1, "-o", "/dev/full"), "No space left"),
    ]:
        result = companion("export", *arguments)
        assert result.status == 1 and cause in result.err


@pytest.mark.parametrize("cause", ["damaged", "newer release"])
def test_a_database_that_cannot_be_used_is_left_alone(companion, games, data_folder, cause):
    path = data_folder / FILE
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 9")
    if cause == "damaged":
        path.write_bytes(b"rubbish" * 100)
    before = path.read_bytes()
    for command in (["games"], ["export", 1], ["import", games]):
        result = companion(*command)
        assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
        assert cause in result.err
    assert [file.read_bytes() for file in data_folder.iterdir()] == [before]


def test_an_import_is_finished_although_its_reader_leaves(companion, tmp_path):
    (tmp_path / "many.txt").write_text("f5d6\n" * 120)
    with started("import", tmp_path / "many.txt") as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == ("", 0)
    assert len(companion("games", "--json").lines) == 120
    with started("games") as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == ("", 0)
