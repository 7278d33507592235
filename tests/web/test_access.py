import json
import socket
import stat
from urllib.parse import urlsplit

import pytest

from companion.web import keys, server
from companion.web.keys import Keys, Role
from companion.web.routes import live
from tests.app.rig import TRACKER
from tests.cli.running import started
from tests.game.records import WHITE, match, turn
from tests.hardware.waiting import eventually
from tests.web.site import Client, messages, serving, store

OWNERS = [
    *(("GET", path) for path in ("/", "/api/live", "/api/games", "/api/games/1", "/api/games/1/review")),
    *(("GET", path) for path in ("/games/1.mat", "/games/1/1000.jpg", "/camera.jpg", "/backup.zip")),
    *(("GET", path) for path in ("/api/settings", "/api/uploads", "/api/hold", "/api/corrections/1")),
    ("POST", "/api/puzzles/give"),
    ("POST", "/api/players/1/free"),
    *(("POST", path) for path in ("/api/act", "/api/new", "/api/settings", "/api/renew", "/api/uploads")),
    *(("POST", f"/api/games/1/{verb}") for verb in ("mend", "undo", "moves", "resume")),
    ("DELETE", "/api/games/1"),
    *(("PUT", "/api/uploads/1/0?at=0"), ("POST", "/api/uploads/1/start"), ("DELETE", "/api/uploads/1")),
]


def test_spectators_only_watch_and_strangers_get_nothing(site):
    store(match(turn(WHITE, 3, 1, "8/5 6/5")))
    for client in (site.spectator, site.stranger):
        assert {client.ask(*request).status for request in OWNERS} == {403}
    for path in ("/watch", "/overlay", "/api/watch", "/api/words", "/?key=wrong", "/?key=%C3%A6"):
        assert site.stranger.get(path).status == 403
    assert site.spectator.get("/api/words").status == site.owner.get("/games/1.mat").status == 200


def guest_of(site):
    """Who scans the code that is shown as a game ends."""
    site.press("white")
    site.act("EnterResult", winner="white")
    link = eventually(lambda: site.in_loop(lambda app: app.remote.status.record)).url
    link = link.removeprefix(f"http://{site.address}")
    guest = Client(site.address)
    assert guest.get(link).status == 200 and site.connection.keys[Role.OWNER] not in link
    return guest, link


def test_the_code_at_a_games_end_only_reads_that_game():
    with serving(wanted=TRACKER) as site:
        guest, link = guest_of(site)
        store(match(turn(WHITE, 3, 1, "8/5 6/5")))
        allowed = {request[1] for request in OWNERS if guest.ask(*request).status != 403}
        assert allowed == {"/api/games/1", "/api/games/1/review", "/games/1.mat", "/games/1/1000.jpg"}
        others = (
            "/api/games/2",
            "/games/2.txt",
            "/api/games/10",
            "/api/watch",
            link.replace("key=1.", "key=2."),
        )
        assert {guest.get(path).status for path in others} == {403}
        assert site.owner.get(link).headers["Location"] == "/#/games/1"


@pytest.mark.parametrize("by", ["time", "new links"])
def test_the_key_to_a_game_expires(monkeypatch, by):
    with serving(wanted=TRACKER) as site:
        guest, link = guest_of(site)
        assert guest.get("/games/1.txt").status == 200
        if by == "time":
            later = keys._hour() + keys.GAME_HOURS + 1
            monkeypatch.setattr(keys, "_hour", lambda: later)
        else:
            site.owner.post("/api/renew")
        assert [guest.get(path).status for path in ("/games/1.txt", link)] == [403, 403]


def test_serve_prints_its_new_links():
    with started("serve", "--listen", "127.0.0.1:0", "--json") as child:
        try:
            old = urlsplit(json.loads(child.stdout.readline())["url"])
            owner, another = (Client((old.hostname, old.port)) for _browser in range(2))
            owner.get(f"/?{old.query}")
            owner.post("/api/renew")
            new = urlsplit(json.loads(child.stdout.readline())["url"])
            assert [another.get(f"/?{link.query}").status for link in (old, new)] == [403, 303]
            assert new.query == "key=" + owner.get("/api/settings").json["own_key"]
        finally:
            child.terminate()


def test_a_foreign_host_or_origin_is_refused_even_with_the_owners_cookie(site):
    assert site.owner.get("/api/games", Host=f"other.example:{site.address.port}").status == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert site.owner.post("/api/renew", Origin=origin).status == 403
    assert site.owner.post("/api/renew", Origin=f"http://{site.address}").status == 200


def test_only_the_pages_own_files_are_served(site):
    store(match(turn(WHITE, 3, 1, "8/5 6/5")))
    outside = ("..%2Fkeys.py", "../keys.py", "%2E%2E/keys.py", "fonts/../screen.py", "fonts/..%2Fscreen.py")
    for path in (*outside, "../api/games", "OFL.txt", f"/{server.STATIC.parent}/keys.py"):
        assert site.stranger.get(f"/static/{path}").status == 404, path
    assert {site.stranger.get(path).status for path in ("/static/", "/static/fonts/")} == {403}
    for path in ("/keys.json", "/games/1/..%2F..%2Fkeys.json", "/games/1/1000.jpg"):
        assert site.owner.get(path).status == 404


def test_each_file_has_the_type_that_a_browser_insists_on(site):
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "html": "text/html"}
    wanted = {f"/static/{file.name}": types[file.suffix[1:]] for file in server.STATIC.iterdir()}
    wanted |= {"/static/fonts/Manrope-SemiBold.ttf": "font/ttf", "/": "text/html"}
    for path, type in (wanted | {"/api/words": "application/json"}).items():
        answer = (site.stranger if path.startswith("/static") else site.owner).get(path)
        assert (answer.status, answer.headers.get_content_type()) == (200, type), path
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_new_links_shut_out_everybody_but_whoever_asked_for_them(site):
    other = site.client(Role.OWNER)
    with site.spectator.open("GET", "/api/watch") as stream:
        site.owner.post("/api/renew")
        assert len(list(messages(stream))) == 1  # and then it ends
    assert [client.get("/api/words").status for client in (site.owner, other, site.spectator)] == [
        200,
        403,
        403,
    ]


@pytest.mark.parametrize("stored", [b"", b"[]", b'{"owner": "", "spectator": ""}', b'{"owner": 1}'])
def test_keys_are_private_outlast_a_restart_and_are_never_weak(data_folder, stored):
    (data_folder / "keys.json").write_bytes(stored)
    keys = Keys(data_folder)
    assert len(keys[Role.OWNER]) == 22 and keys.role_of("") is None
    assert Keys(data_folder).role_of(keys[Role.SPECTATOR]) is Role.SPECTATOR
    assert stat.S_IMODE((data_folder / "keys.json").stat().st_mode) == 0o600


def test_past_the_limit_a_spectator_is_refused_and_the_owner_is_not(site, monkeypatch):
    monkeypatch.setitem(live.MOST_STREAMS, Role.SPECTATOR, 1)

    def status(client, path):
        with client.open("GET", path) as response:
            return response.status

    with site.spectator.open("GET", "/api/watch"):
        assert (status(site.spectator, "/api/watch"), status(site.owner, "/api/live")) == (503, 200)
    eventually(lambda: status(site.spectator, "/api/watch") == 200)


def test_a_spectator_who_stops_reading_is_dropped_and_holds_nobody_up(monkeypatch):
    monkeypatch.setitem(live.MOST_STREAMS, Role.SPECTATOR, 1)
    monkeypatch.setattr(live, "STALLED_SECONDS", 0.1)

    def has_a_place():
        site.press(site.view.turn or "white")
        with site.spectator.open("GET", "/api/watch") as response:
            return response.status == 200

    with serving({"event": "Long " * 500}, wanted=TRACKER) as site, site.spectator.stalled():
        assert not has_a_place()
        eventually(has_a_place, 60)


def test_a_connection_past_the_limit_is_refused(site, monkeypatch):
    with site.spectator.open("GET", "/api/watch"):
        monkeypatch.setattr(server, "MOST_CONNECTIONS", 1)
        with socket.create_connection(site.address, 10) as another:
            assert another.recv(12) == b"HTTP/1.1 503"


def test_a_connection_that_asks_for_nothing_is_closed(site, monkeypatch):
    monkeypatch.setattr(server, "SILENT_SECONDS", 0.05)
    with socket.create_connection(site.address, 10) as silent:
        assert silent.recv(1) == b""
