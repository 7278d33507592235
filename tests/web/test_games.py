import io
import sqlite3
import threading
import zipfile
from contextlib import closing
from dataclasses import replace

from companion.formats import files
from companion.game import events as e
from companion.storage.log import Log
from companion.storage.pictures import Pictures
from companion.text import Text
from tests.cli.running import started
from tests.game.records import BLACK, WHITE, match, turn
from tests.web.site import store

OPENING = [turn(WHITE, 3, 1, "8/5 6/5"), turn(BLACK, 6, 5, "24/13"), turn(WHITE, 4, 1, "13/8")]
DOUBTED = [*match(*OPENING, white_name="Åse", event="Club night"), e.Doubt(Text("A die was hidden."), 3.0)]


def reversi(moves):
    return next(files.read(moves)).events


def mend(site, *changes, id=1):
    version = site.owner.get(f"/api/games/{id}").json["version"]
    return site.owner.post(f"/api/games/{id}/mend", {"version": version, "changes": changes})


def undo(site):
    return site.owner.post("/api/games/1/undo", {"version": site.owner.get("/api/games/1").json["version"]})


def texts(game):
    return [line["text"] for line in game["lines"][1:]]


def test_games_are_listed_newest_first_with_their_doubts_and_can_be_searched(site):
    store(DOUBTED, reversi("f5d6"))
    listed = site.owner.get("/api/games").json["games"]
    assert [(game["id"], game["doubts"]) for game in listed] == [(2, 0), (1, 1)]
    found = site.owner.get("/api/games?search=%C3%A5SE+back+club").json["games"]
    assert [game["id"] for game in found] == [1]


def test_a_doubt_is_answered_by_appending_and_the_answer_can_be_undone(site, data_folder):
    store(DOUBTED)
    line = site.owner.get("/api/games/1").json["lines"][3]
    assert line["doubts"] == ["A die was hidden."] and line["ids"]["XGID"].startswith("XGID=")
    mended = mend(site, dict(line["answers"])["3-2: 13/8"]).json
    assert (texts(mended)[2], mended["lines"][3]["doubts"], mended["can_undo"]) == ("3-2: 13/8", [], True)
    assert b"32: 13/10 10/8" in site.owner.get("/games/1.mat").body
    assert undo(site).json["lines"][3] == line
    assert undo(site).status == 409
    with Log(data_folder) as log:
        assert log.events(1)[: len(DOUBTED)] == DOUBTED


def test_names_can_be_given_afterwards_and_taken_back(site):
    store(DOUBTED)
    mend(site, {"verb": "heading", "heading": {"white_name": "Ann\n", "black_name": "Bo", "event": "Cup"}})
    (listed,) = site.owner.get("/api/games").json["games"]
    assert (listed["title"], listed["event"]) == ("Ann – Bo", "Cup")
    assert undo(site).json["names"] == ["Åse", "Black"]


def test_a_change_that_leaves_a_misfit_is_shown_and_not_saved(site):
    store(DOUBTED)
    before = site.owner.get("/api/games/1").json
    draft = mend(site, {"verb": "delete", "index": 2}).json
    assert draft["lines"][draft["misfit"]]["misfit"] == "It is Black who is to play here."
    assert site.owner.get("/api/games/1").json == before


def test_a_change_to_a_game_that_another_phone_has_changed_is_refused(site):
    store(DOUBTED)
    change = {"version": len(DOUBTED), "changes": [{"verb": "delete", "index": 3}]}
    assert [site.owner.post("/api/games/1/mend", change).status for _ in range(2)] == [200, 409]


def test_the_game_in_play_goes_on_from_its_mended_record(site):
    store(reversi("f5d6c3"))
    site.owner.post("/api/games/1/resume")
    mend(site, {"verb": "replace", "index": 3, "entry": {"kind": "move", "player": "black", "move": "c5"}})
    assert (site.view.last.move, site.in_loop(lambda app: app.table.session.id)) == ("c5", 1)


def test_a_match_file_carries_date_event_and_players(site):
    store(DOUBTED)
    date, answer = site.owner.get("/api/games/1").json["heading"]["date"], site.owner.get("/games/1.mat")
    assert answer.headers["Content-Disposition"] == f"attachment; filename*=UTF-8''%C3%85se-{date}-1.mat"
    (record,) = files.read(answer.body.decode())
    assert (record.options.white_name, record.options.event, record.start.date) == ("Åse", "Club night", date)
    assert {site.owner.get(path).status for path in ("/games/1.pgn", "/games/2.mat")} == {404}


def test_the_backup_holds_games_and_pictures_but_no_keys_and_pictures_go_with_their_game(
    site, data_folder, tmp_path
):
    store(DOUBTED)
    Pictures(data_folder).add(1, 3.0, b"picture")
    assert site.owner.get("/api/games/1").json["pictures"] == [[], [], [], [["3000.jpg", "Doubt"]]]
    backup = zipfile.ZipFile(io.BytesIO(site.owner.get("/backup.zip").body))
    assert backup.namelist() == ["games.sqlite", "pictures/1/3000.jpg"]
    backup.extractall(tmp_path)
    with Log(tmp_path) as log:
        assert log.events(1) == DOUBTED
    site.owner.ask("DELETE", "/api/games/1")
    assert (site.owner.get("/api/games/1").status, list(data_folder.rglob("*.jpg"))) == (404, [])


def test_a_backup_taken_during_an_import_is_sound(site, tmp_path):
    (path := tmp_path / "many.txt").write_text("f5d6c3d3c4f4c5b3c2e6c6b4\n" * 2000)
    counts = set()
    with started("import", path) as child:
        reader = threading.Thread(target=child.stdout.read)
        reader.start()
        while child.poll() is None:
            zipfile.ZipFile(io.BytesIO(site.owner.get("/backup.zip").body)).extractall(tmp_path)
            with closing(sqlite3.connect(tmp_path / "games.sqlite")) as copy:
                assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                games, events = (
                    copy.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in ("games", "events")
                )
            assert events == 13 * games
            counts.add(games)
        reader.join()
    assert child.returncode == 0 and counts - {0, 2000}


def test_the_oldest_games_pictures_make_room(data_folder):
    pictures = Pictures(data_folder, most_bytes=10)
    for game, t in ((1, 1), (2, 1), (3, 1), (3, 2), (3, 3)):
        pictures.add(game, t, b"four")
    assert [pictures.names(game) for game in (1, 2, 3)] == [set(), set(), {"1000.jpg", "2000.jpg"}]


def test_a_settled_doubt_keeps_its_picture(site, data_folder):
    store([replace(event, t=number + 10.0) for number, event in enumerate(DOUBTED)])
    Pictures(data_folder).add(1, 3.0, b"picture")
    replaced = {
        "verb": "replace",
        "index": 3,
        "entry": {"kind": "turn", "player": "white", "dice": [3, 2], "move": "13/8"},
    }
    for change in ({"verb": "confirm", "index": 3}, replaced):
        game = mend(site, change).json
        assert (game["lines"][3]["doubts"], game["pictures"]) == ([], [[], [], [], [["3000.jpg", "Doubt"]]])
