import os
import re
import subprocess
import time
from functools import partial

import cv2
import numpy as np
import pytest

from companion.app.worker import Worker
from companion.text import verbatim
from companion.web import jobs
from companion.web.keys import Role
from companion.web.routes import uploads
from tests.app.test_pictures import PERSON, shows
from tests.hardware.test_recording import converted, needs_ffmpeg
from tests.web.browser import eventually
from tests.web.films import clip
from tests.web.site import serving
from tests.web.test_games import texts

GAMES = b"f5d6\nf5f6\n"


def kept(folder):
    return {path.name: path.read_bytes() for path in folder.glob("uploads/*/files/*")}


def test_an_upload_keeps_its_good_games_names_its_faults_and_leaves_the_live_game_whole(site, data_folder):
    site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
    site.act("MakeMove", move="f5")
    site.owner.upload({"../../two.txt": GAMES, "junk.mp4": b"no film", "junk.jpg": b"no photo"})
    report = site.owner.brought()
    assert report["games"] == [2, 3]
    named = [re.findall(r"[\w/]*junk\.\w+", problem) for problem in report["problems"]]
    assert sorted(named) == [["junk.jpg"], ["junk.mp4"]]
    site.act("MakeMove", move="f4")
    assert texts(site.owner.get("/api/games/1").json) == ["f5", "f4"]
    assert set(kept(data_folder)) == {"two.txt", "junk.mp4", "junk.jpg"}
    site.owner.ask("DELETE", f"/api/uploads/{report['number']}")
    assert not list((data_folder / "uploads").iterdir())


def test_a_file_brought_twice_is_stored_once_and_neither_upload_stays(site, data_folder):
    for counts in ((2, 0), (0, 2)):
        site.owner.upload({"two.txt": GAMES})
        report = site.owner.brought()
        assert (report["added"], report["known"], report["games"]) == (*counts, [1, 2])
    assert not list((data_folder / "uploads").iterdir())


def test_a_piece_may_come_twice_but_leaves_no_gap_and_a_namesake_is_another_upload(site, data_folder):
    number = site.owner.begin({"two.txt": GAMES}).json["number"]

    def put(at, data):
        answer = site.owner.ask("PUT", f"/api/uploads/{number}/0?at={at}", data)
        return answer.json.get("received", answer.status)

    assert [put(0, GAMES[:4]), put(0, GAMES[:4]), put(6, GAMES[6:]), put(4, GAMES)] == [4, 4, 4, 413]
    assert kept(data_folder) == {"two.txt": GAMES[:4]}
    assert site.owner.begin({"two.txt": GAMES}).json["received"] == [4]
    assert site.owner.begin({"two.txt": GAMES.upper()}).json["received"] == [0]


def test_an_upload_outlasts_a_dead_worker_and_restarts_until_it_has_become_games(data_folder, monkeypatch):
    def working(*work):
        return lambda _work, first: Worker(partial(*work), first)

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "Worker", working(os._exit, 1))
        with serving() as site:
            site.owner.upload({"two.txt": GAMES})
            assert site.owner.brought()["stage"] == "failed"
        patch.setattr(jobs, "Worker", working(time.sleep, 600))
        with serving() as site:
            job = site.owner.brought()
            assert (job["problems"], site.owner.start(job).status) == (["The work was cut short."], 200)
    assert kept(data_folder) == {"two.txt": GAMES}
    with serving() as site:
        assert site.owner.brought()["games"] == [1, 2]
    assert kept(data_folder) == {}


def test_a_time_lapse_in_two_files_lands_with_a_pictured_doubt_about_what_neither_shows(site, tmp_path):
    parts = {"1.mp4": (0, 19), "2.mp4": (100, 122)}
    films = {
        name: clip("backgammon", tmp_path / name, *part, speed=3, beside=PERSON)
        for name, part in parts.items()
    }
    site.owner.upload({name: path.read_bytes() for name, path in films.items()}, speed=3)
    site.owner.start(site.owner.brought())
    assert site.owner.brought()["games"] == [1]
    game = site.owner.get("/api/games/1").json
    assert texts(game)[0] == "5-1: 8/2" and len(texts(game)) >= 6
    (doubted,) = [number for number, line in enumerate(game["lines"]) if line["doubts"]]
    for name, _label in game["pictures"][doubted]:
        picture = cv2.imdecode(
            np.frombuffer(site.owner.get(f"/games/1/{name}").body, np.uint8), cv2.IMREAD_COLOR
        )
        assert picture.shape[1] > 400 and not shows(picture, PERSON)
    assert "Doubt" in [label for _name, label in game["pictures"][doubted]]


@needs_ffmpeg
def test_a_film_is_known_by_its_content_whatever_its_name(site, tmp_path):
    names = ["a.ts", "b.h264", "c.flv", "d.ogv", "e.vob"]
    files = {name: converted(tmp_path, name).read_bytes() for name in names}
    site.owner.upload(files | {"no suffix": files["a.ts"], "games.mp4": GAMES})
    assert [film["name"] for film in site.owner.brought()["films"]] == [*names, "no suffix"]


@needs_ffmpeg
def test_films_are_shown_in_the_order_of_filming_which_the_owner_may_change(browser, site, tmp_path):
    for name, start, end, hour in (("a.mp4", 3, 7, 20), ("b.mp4", 0, 3, 19)):
        stamp = f"creation_time=2025-03-04T{hour}:00:00Z"
        part = clip("reversi", tmp_path / "part.mp4", start, end)
        subprocess.run(
            ["ffmpeg", "-v", "error", "-i", part, "-c", "copy", "-metadata", stamp, tmp_path / name],
            check=True,
        )
    browser.open(site.url(Role.OWNER) + "#/upload")
    browser.choose_files(tmp_path / "a.mp4", tmp_path / "b.mp4")
    browser.tap("Upload", nth=-1)
    browser.wait_for("1. b.mp4")
    assert "2. a.mp4" in browser.text and site.owner.get("/api/games").json["count"] == 0
    browser.tap("Earlier: a.mp4")
    browser.wait_for("1. a.mp4")
    browser.tap("Start")
    eventually(lambda: site.owner.get("/api/uploads").json["jobs"][0]["stage"] != "ordering")
    assert [film["name"] for film in site.owner.brought()["films"]] == ["a.mp4", "b.mp4"]


@pytest.mark.parametrize("reloaded", [False, True], ids=["page open", "page loaded anew"])
def test_an_upload_that_is_cut_off_by_a_restart_goes_on_from_where_it_stopped(
    browser, data_folder, tmp_path, monkeypatch, reloaded
):
    (path := tmp_path / "games.txt").write_bytes(b"# a long remark\n" * 600 + GAMES)
    places, cut_off = [], [3000]

    def write_piece(file, at, piece, real=uploads.write_piece):
        if at in cut_off:
            raise uploads.HttpError(503, verbatim("The server is going down."))
        places.append(at)
        return real(file, at, piece)

    monkeypatch.setattr(uploads, "PIECE_BYTES", 1000)
    monkeypatch.setattr(uploads, "write_piece", write_piece)
    with serving() as site:
        browser.open(site.url(Role.OWNER) + "#/upload")
        browser.choose_files(path)
        browser.tap("Upload", nth=-1)
        browser.wait_for("Reconnecting…")
    browser.wait_for("The companion does not answer")
    assert kept(data_folder) == {"games.txt": path.read_bytes()[:3000]}
    if reloaded:
        browser.open("about:blank")
    cut_off.clear()
    with serving(port=site.address.port):
        if reloaded:
            browser.open(f"http://{site.address}/#/upload")
            browser.wait_for("Choose the same files again to go on.")
            browser.choose_files(path)
            browser.tap("Upload", nth=-1)
        browser.wait_for("Games added: 2", seconds=120)
    assert places == list(range(0, path.stat().st_size, 1000))


@pytest.mark.parametrize(
    ("limit", "status"), [("MOST_BYTES", 413), ("MOST_FILES", 413), ("MOST_WAITING", 429)]
)
def test_an_upload_past_a_limit_is_refused_and_leaves_nothing(site, data_folder, monkeypatch, limit, status):
    monkeypatch.setattr(uploads, limit, 0)
    assert site.owner.upload({"game.txt": b"f5"}).status == status
    assert list(data_folder.glob("uploads/*")) == []
