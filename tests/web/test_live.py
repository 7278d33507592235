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
from tests.web.browser import eventually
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
    with running(wanted=TRACKER, remote=lambda app: phone.Phone(app, data_folder())) as rig:
        remote = rig.app.remote
        rig.menu()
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
        site.press("white")
        shown = next(message for message in messages(stream) if message["scene"]["dice"])
        assert [die["face"] for die in shown["scene"]["dice"]] == list(site.view.dice)
        assert shown.keys() == {"language", "scene", "chances"}


def test_spectators_see_no_hint_and_no_control():
    with serving({"mode": "teach", "black_help": "hints"}) as site:
        site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
        with site.spectator.open("GET", "/api/watch") as stream:
            before = next(message["scene"] for message in messages(stream) if message["scene"])
        unmarked = site.scene.board
        for shown in (lambda scene: scene.tip and scene.tip.topic, lambda scene: scene.board != unmarked):
            site.owner.post("/api/act", {"scene": site.scene.number, "tutoring": "hint"})
            eventually(lambda shown=shown: shown(site.scene))
        with site.spectator.open("GET", "/api/watch") as stream:
            assert next(messages(stream))["scene"] == before
        controls = ("buttons", "menu", "spots", "done", "correctable", "adjustments", "who_won")
        assert [key for key in ("tip", "guide", "captions", *controls) if before[key]] == []


def test_a_press_that_names_an_earlier_scene_is_refused():
    with serving(wanted=TRACKER) as site:
        press = {"scene": site.scene.number, "command": "Press", "fields": {"button": "white"}}
        assert site.owner.post("/api/act", press).status == 200
        rolled = site.view
        assert (site.owner.post("/api/act", press).status, site.view) == (409, rolled)


def test_nonsense_is_refused_and_changes_nothing():
    with serving(wanted=TRACKER) as site:
        before = site.view, site.owner.get("/api/settings").json
        acts = [
            {"command": "ByCompanion"},
            {"command": "Press", "fields": {"button": "red"}},
            {"command": "Resign", "fields": {"player": "white", "times": 9}},
            {"command": "CorrectPoint", "fields": {"place": 99, "checkers": 1}},
        ]
        for path, body in [
            ("/api/act", b"{"),
            ("/api/act", {"command": "Press", "fields": {"button": "white"}}),
            *(("/api/act", act | {"scene": site.scene.number}) for act in acts),
            ("/api/new", {"board": "screen"}),
            ("/api/settings", {"key": "phone", "value": False}),
            ("/api/settings", {"key": "level", "value": True}),
            ("/api/settings", {"key": "white_name", "value": "x" * 61}),
            ("/api/uploads", b"no form"),
        ]:
            answer = site.owner.post(path, body)
            assert (answer.status, answer.json) == (400, {"error": "That did not work. Try again."}), body
        assert (site.view, site.owner.get("/api/settings").json) == before


def test_asking_for_help_switches_teaching_on_as_on_the_screen(site):
    site.owner.set("white_help", "hints")
    chosen = [site.owner.setting(key) for key in ("mode", "white_help", "black_help")]
    assert chosen == ["teach", "hints", "none"]


def test_winning_chances_are_the_owners_choice_and_off_in_record_mode(site):
    site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
    site.act("MakeMove", move="f5")
    with site.spectator.open("GET", "/api/watch") as stream:
        chances = (message["chances"] for message in messages(stream))
        assert next(chances) is None
        site.owner.set("show_chances", True)
        assert 0.2 < next(filter(None, chances)) < 0.8
        site.owner.set("mode", "record", this_game=True)
        assert None in chances


def test_a_game_with_no_board_has_no_winning_chances_not_even_the_last_games():
    with serving({"show_chances": True}) as site, site.spectator.open("GET", "/api/watch") as stream:
        site.owner.post("/api/new", {"board": "screen", "game": "backgammon"})
        site.open_game()
        shown = messages(stream)
        assert next(message for message in shown if message["chances"])["scene"]["board"]
        site.owner.post("/api/new", {"board": "unseen", "game": "backgammon"})
        site.open_game()
        unseen = next(each for each in shown if each["scene"]["dice"] and not each["scene"]["board"])
        assert unseen["chances"] is None


@pytest.mark.parametrize("scene", [name for name in SCENES if name.startswith("phone-") and "result" in name])
def test_the_code_at_a_games_end_can_be_read_from_the_smallest_screen(scene):
    stage = staged(scene)
    pixels = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0] == stage.state.phone.record.url
