import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from companion.errors import CompanionError
from companion.formats.files import write
from companion.storage import backups, database
from companion.storage.log import Log
from companion.storage.pictures import Pictures
from companion.storage.salvage import salvage
from tests.cli.conftest import companion  # noqa: F401
from tests.cli.running import started
from tests.formats.random_records import reversi_record
from tests.storage.test_log import PLAY, ROLL, START, store

PAGE, SECTOR = 4096, 512
DELETED = (3, 12)  # the second had the highest id


def overwrite(folder, at, data):
    with (folder / database.FILE).open("r+b") as file:
        file.seek(at)
        file.write(data)


def zero_table(folder, table):
    with closing(sqlite3.connect(folder / database.FILE)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    overwrite(folder, (page - 1) * PAGE, bytes(SECTOR))


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def readable(folder, ids):
    games = {}
    for id in ids:
        with suppress(CompanionError), Log(folder) as log:
            games[id] = log.events(id)
    return games


@pytest.fixture
def games(data_folder):
    """A store with merged players and deleted games, and what it holds."""
    with Log(data_folder, write=True) as log:
        log.add(reversi_record(seed).events[:30] for seed in range(10))
        log.append(None, [START, ROLL, PLAY], 0)
        log.add([[START]])
        log.roster.merge(log.roster.enrol("Ann").id, log.roster.enrol("Anne").id)
        for id in DELETED:
            log.delete(id)
    return readable(data_folder, range(1, 13))


@pytest.mark.parametrize("backed_up", [False, True])
def test_whichever_page_is_damaged_every_game_that_can_be_read_survives(
    data_folder, tmp_path, games, backed_up
):
    if backed_up:
        backups.keep(data_folder)
    rng, salvages, losses = random.Random(1), 0, 0
    pages = (data_folder / database.FILE).stat().st_size // PAGE
    for page in range(pages):
        # A page's first sector holds its index, and the others its rows.
        for sector, data in (
            (0, bytes(SECTOR)),
            (rng.randrange(1, 8), rng.choice([bytes, rng.randbytes])(SECTOR)),
        ):
            shutil.copytree(data_folder, folder := tmp_path / f"{page}-{sector}")
            overwrite(folder, page * PAGE + sector * SECTOR, data)
            before = {id for id, events in readable(folder, games).items() if events == games[id]}
            salvaged = salvage(folder)
            after = readable(folder, range(1, 13))
            whole = {id for id, events in after.items() if events == games.get(id)}
            assert whole >= before, folder
            if salvaged is None:
                assert not list(folder.glob("*damaged*"))
                continue
            salvages, losses = salvages + 1, losses + (whole != set(games))
            assert all(events == games[id][: len(events)] for id, events in after.items()), folder
            assert set(games) - whole <= {*salvaged.lost, *salvaged.cut_short}, folder
            assert salvaged.aside.with_suffix(".txt").read_text().strip() == str(salvaged)
            database.check(folder)
            assert store(folder, [START]) == [13]
    assert salvages > pages > 20 and bool(losses) != backed_up


def test_players_and_the_game_in_play_outlast_damage_elsewhere(data_folder, games):
    with Log(data_folder) as log:
        before = log.summaries(), log.roster.people(), log.roster.find("Anne"), log.in_play()
    zero_table(data_folder, "seats")
    assert str(salvage(data_folder)).startswith("Games kept whole: 10. Lost: none. The damaged file")
    with Log(data_folder) as log:
        assert (log.summaries(), log.roster.people(), log.roster.find("Anne"), log.in_play()) == before


def test_a_file_that_is_cut_short_gives_its_first_games(data_folder, games):
    path = data_folder / database.FILE
    os.truncate(path, path.stat().st_size - 3 * PAGE)
    salvaged = salvage(data_folder)
    assert salvaged.whole >= 5 and salvaged.lost and readable(data_folder, [1]) == {1: games[1]}


def test_no_id_is_given_again_whatever_became_of_the_file(data_folder, games):
    (data_folder / database.FILE).write_text("rubbish" * 99)
    assert "Lost: 1-12" in str(salvage(data_folder))
    assert store(data_folder, [START]) == [13]
    for name in (database.FILE, "last-id"):
        (data_folder / name).unlink()
    Pictures(data_folder).add(20, 1.0, b"from an earlier release")
    assert store(data_folder, [START]) == [21]


def test_a_few_backups_are_kept_a_day_apart_and_damage_pushes_none_out(data_folder, games):
    def age():
        for path in backups.newest_first(data_folder):
            os.utime(path, (0, 0))

    for _day in range(5):
        age()
        backups.keep(data_folder)
        (data_folder / "backups" / database.DRAFT).write_text("of a backup that was killed")
        backups.keep(data_folder)
    age()
    zero_table(data_folder, "practice")
    with pytest.raises(database.Damaged):
        backups.keep(data_folder)
    assert names_in(data_folder / "backups") == [f"games-{number}.sqlite" for number in (3, 4, 5)]
    with pytest.raises(database.Damaged), backups.snapshot(data_folder):
        pass


def test_a_killed_download_leaves_no_copy(data_folder, games, tmp_path):
    script = (
        "import os, sys, pathlib; from companion.storage.backups import snapshot\n"
        "with snapshot(pathlib.Path(sys.argv[1])) as file: print(len(file.read()), flush=True); os._exit(9)"
    )
    before, environment = names_in(data_folder), os.environ | {"TMPDIR": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script, data_folder], env=environment, capture_output=True)
    assert int(run.stdout) == (data_folder / database.FILE).stat().st_size
    assert (names_in(tmp_path), names_in(data_folder)) == ([], before)


def test_a_reader_that_came_first_is_not_overtaken_by_a_writer(data_folder, games):
    with Log(data_folder) as reader:
        assert len(reader.summaries()) == 10
        store(data_folder, *[[START, ROLL, PLAY]] * 200)
        database.verify(reader._connection, data_folder)
        assert len(reader.summaries()) == 210


def test_a_read_only_folder_is_read(data_folder, games):
    data_folder.chmod(0o555)
    try:
        assert readable(data_folder, games) == games
    finally:
        data_folder.chmod(0o755)


def test_an_interrupted_import_is_finished_by_the_next_and_each_game_counts_once(companion, tmp_path):  # noqa: F811
    lines = [write(reversi_record(seed)) for seed in range(20)] * 10  # a file may hold a game many times
    (path := tmp_path / "club.txt").write_text(
        "[8x8]f5\n" + "\n".join("[8x8]" * (line[0] != "[") + line for line in lines)
    )
    total = len(companion("import", path, "--dry-run", "--json").lines)
    with started("import", path) as child:
        assert "Stored as game 1." in child.stdout.readline()
        child.kill()
    stored = len(companion("games", "--json").lines)
    again = companion("import", path, "--json").lines
    assert [(line["id"], line["new"]) for line in again] == [(id, id > stored) for id in range(1, total + 1)]
    assert (
        companion("import", path).out.count("Already stored")
        == len(companion("games", "--json").lines)
        == total
    )
