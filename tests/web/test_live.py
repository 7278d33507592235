import json
import socket

import cv2
import pygame
import pytest

from companion.errors import CompanionError
from companion.settings import data_folder
from companion.web import phone
from companion.web.addresses import Address, listen
from tests.app.rig import TRACKER, running
from tests.cli.running import started
from tests.web.site import Client, messages, serving
from tools.screenshots.scenes import SCENES, staged


def test_serve_first_says_where_it_listens_and_ends_quietly():
    with started("serve", "--listen", "127.0.0.1:0", "--json") as process:
        try:
            first = json.loads(process.stdout.readline())
            address, _, path = first["url"].removeprefix("http://").partition("/")
            client = Client(("127.0.0.1", int(address.partition(":")[2])))
            assert (first["event"], client.get(f"/{path}").status) == ("listening", 303)
            assert client.get("/api/games").json == {"count": 0, "games": []}
        finally:
            process.terminate()
        assert (process.wait(30), process.stderr.read()) == (0, "")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CompanionError, match="in use"):
        listen(Address(*taken.getsockname()))


def test_no_port_is_open_until_the_screen_asks_and_it_is_closed_again(monkeypatch):
    monkeypatch.setattr(phone, "BOX", Address("127.0.0.1", 0))
    with running(wanted=TRACKER, remote=lambda controller: phone.Phone(controller, data_folder())) as rig:
        remote = rig.live.remote
        rig.press("help")
        rig.choose("Phone")
        assert remote.connection is None
        rig.choose("Switch the page on")
        address, first = remote.connection.address, rig.until(lambda: remote.status.owner)
        assert Client(address).get("/api/games").status == 403
        rig.choose("New links", "New links")
        rig.until(lambda: remote.status.owner != first)
        rig.choose("Switch the page off")
        with pytest.raises(ConnectionRefusedError):
            Client(address).get("/")


def test_a_press_reaches_spectators_who_get_nothing_of_the_owners():
    with serving(wanted=TRACKER) as site, site.spectator.open("GET", "/api/watch") as stream:
        site.owner.press("white")
        shown = next(message for message in messages(stream) if message["scene"]["dice"])
        assert [die["face"] for die in shown["scene"]["dice"]] == list(site.view.dice)
        assert shown.keys() == {"language", "scene", "event", "chances"}


def test_a_press_on_a_button_that_has_changed_meaning_is_refused():
    with serving(wanted=TRACKER) as site:
        stale = {"command": "Press", "fields": {"button": "white"}, "label": "Take"}
        assert (site.owner.post("/api/act", stale).status, site.view.dice) == (409, ())


def test_nonsense_is_refused_and_changes_nothing():
    with serving(wanted=TRACKER) as site:
        before = site.view, site.owner.get("/api/settings").json
        for path, body in [
            ("/api/act", b"{"),
            ("/api/act", {"command": "ByCompanion"}),
            ("/api/act", {"command": "Press", "fields": {"button": "red"}}),
            ("/api/act", {"command": "Resign", "fields": {"player": "white", "times": 9}}),
            ("/api/act", {"command": "CorrectPoint", "fields": {"place": 99, "checkers": 1}}),
            ("/api/new", {"board": "screen"}),
            ("/api/settings", {"phone": False}),
            ("/api/settings", {"level": True}),
            ("/api/settings", {"white_name": "x" * 61}),
            ("/api/uploads", b"no form"),
        ]:
            assert site.owner.post(path, body).status == 400, (path, body)
        assert (site.view, site.owner.get("/api/settings").json) == before


def test_asking_for_help_switches_teaching_on_as_on_the_screen(site):
    site.owner.post("/api/settings", {"white_help": "hints"})
    fields = site.owner.get("/api/settings").json["fields"]
    assert [fields[key]["value"] for key in ("mode", "white_help", "black_help")] == [
        "teach",
        "hints",
        "none",
    ]


def test_winning_chances_are_the_owners_choice_and_off_in_record_mode(site):
    site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
    site.owner.post("/api/act", {"command": "MakeMove", "fields": {"move": "f5"}})
    with site.spectator.open("GET", "/api/watch") as stream:
        chances = (message["chances"] for message in messages(stream))
        assert next(chances) is None
        site.owner.post("/api/settings", {"show_chances": True})
        assert 0.2 < next(filter(None, chances)) < 0.8
        site.owner.post("/api/settings", {"mode": "record"})
        assert None in chances


@pytest.mark.parametrize("scene", [name for name in SCENES if name.startswith("phone-") and "result" in name])
def test_the_code_at_a_games_end_can_be_read_from_the_smallest_screen(scene):
    stage = staged(scene)
    pixels = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0] == stage.state.phone.record.url
