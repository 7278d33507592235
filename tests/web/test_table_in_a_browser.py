"""The game in play and its settings, worked from a small phone."""

import time
from contextlib import contextmanager

import pytest
from selenium.webdriver import Keys

from companion.app import notices
from companion.presenter.snapshot import Notice
from companion.web.keys import Role
from tests.app.rig import TRACKER
from tests.app.stills import truth
from tests.web.browser import SMALL_PHONE, eventually
from tests.web.films import HeldFilm
from tests.web.site import serving

NAMES = {"white_name": "Åse", "black_name": "Bo"}
CUBES = ".doubling-cube, .cube-face"


@pytest.fixture
def browser(browser):
    browser.resize(SMALL_PHONE)
    return browser


@contextmanager
def tracking(browser, **flags):
    """The opening roll is made."""
    with serving(flags, wanted=TRACKER) as site:
        site.open_game()
        browser.open(site.url(Role.OWNER))
        browser.control("Done")
        yield site


def test_a_double_or_late_tap_does_nothing_and_no_notice_moves_a_button(browser):
    with tracking(browser) as site:
        site.press(site.view.turn)
        browser.control("Roll")
        place = browser.tap("Roll")
        assert browser.place("Done") == place
        with browser.sending_nothing():
            browser.tap_again(place)
        site.press(site.view.turn)
        cube, before = browser.place("Double"), time.time()
        site.press("cube")
        assert browser.place("Drop") == cube
        with browser.sending_nothing():
            browser.tap_at(cube, before)  # it was meant for Double

        places = [browser.place(name) for name in ("Take", "Drop", "Menu")]
        site.in_loop(lambda app: app.notices.post("test", Notice(notices.NOT_SAVING)))
        browser.wait_for(notices.NOT_SAVING)
        assert [browser.place(name) for name in ("Take", "Drop", "Menu")] == places
    browser.wait_for("Reconnecting…")
    assert [browser.place(name) for name in ("Take", "Drop", "Menu")] == places


def test_undo_says_what_it_undid_and_a_double_tap_does_not_fall_through_a_sheet(browser, site):
    site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
    browser.open(site.url(Role.OWNER))
    for square in ("f5", "d6"):
        browser.tap(square)
        browser.wait_for(f": {square}")
    browser.tap("Menu")
    browser.control("Undo")
    assert "Correct the board" not in browser.text and "Camera" not in browser.text
    browser.tap("Undo")
    browser.wait_for("Undone")
    assert "d6" in browser.text and site.view.last.move == "f5"

    place = browser.tap("Menu", "Start again", "No, play on")
    assert browser.run("return document.elementFromPoint(...arguments).closest('a, button')", *place)
    with browser.sending_nothing():
        browser.tap_again(place)
    assert browser.driver.current_url.endswith("/")


def test_undo_on_a_page_that_has_lost_touch_leaves_another_phones_move_alone(browser, site, monkeypatch):
    site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
    site.act("MakeMove", move="f5")
    browser.open(site.url(Role.OWNER))
    browser.wait_for(": f5")
    site.in_loop(lambda app: monkeypatch.setattr(app.remote, "show", lambda snapshot: None))
    site.act("MakeMove", move="d6")
    browser.tap("Menu", "Undo")
    browser.wait_for("The game has moved on.")
    assert site.view.last.move == "d6"


def test_the_clock_stands_behind_the_menu_and_its_sheets_until_they_close_or_the_phone_goes(browser):
    with tracking(browser, clock=True, **NAMES) as site:
        assert not site.scene.paused
        browser.tap("Menu")
        browser.wait_for("Menu: the clock is stopped")
        browser.tap("Adjust the clocks")
        before = site.view.clocks.white
        place = browser.tap("+1:00")
        browser.tap_again(place)  # time may be added as fast as one likes
        eventually(lambda: site.view.clocks.white == before + 120)
        assert site.scene.paused
        browser.tap("Close")
        eventually(lambda: not site.scene.paused)

        browser.tap("Menu")
        eventually(lambda: site.scene.paused)
        for hidden in (True, False):
            browser.run(
                "Object.defineProperty(document, 'hidden', {value: arguments[0], configurable: true});"
                "document.dispatchEvent(new Event('visibilitychange'))",
                hidden,
            )
            eventually(lambda hidden=hidden: site.scene.paused != hidden)
        browser.open("about:blank")
        eventually(lambda: not site.scene.paused)


def test_names_for_the_next_match_leave_this_one_alone_and_a_failed_save_can_be_tried_again(browser):
    def playing():
        return [card.name for card in site.scene.cards]

    with tracking(browser, match_length=5, **NAMES) as site:
        browser.tap("Settings")
        browser.type("White's name", "Kari" + Keys.ENTER)
        browser.wait_for("Saved")
        assert (site.owner.setting("white_name"), playing()) == ("Kari", ["Åse", "Bo"])
        browser.tap("This game")
        assert browser.value("White's name") == "Åse"
        browser.type("Black's name", "Ola" + Keys.ENTER)
        eventually(lambda: playing() == ["Åse", "Ola"])
        assert site.owner.get("/api/games/1").json["names"] == ["Åse", "Ola"]
    browser.type("Event", "Cup" + Keys.ENTER, nth=-1)
    browser.wait_for("Not saved yet")
    assert browser.value("Event", nth=-1) == "Cup" and "Saved" not in browser.text
    with serving(port=site.address.port) as site:
        browser.tap("Try again")
        eventually(lambda: "Not saved yet" not in browser.text)
        assert site.owner.setting("event") == "Cup"


@pytest.mark.parametrize("board", ["screen", "unseen"])
def test_the_crawford_games_cube_is_drawn_nowhere(browser, board):
    with serving({"match_length": 3}) as site:
        site.owner.post("/api/new", {"board": board, "game": "backgammon"})
        site.open_game()
        browser.open(site.url(Role.OWNER))
        eventually(lambda: browser.count(CUBES) == 1)
        site.act("EnterResult", winner="white", times=2)
        site.press("white")
        site.open_game()
        watch = site.url(Role.SPECTATOR)
        overlay = watch.replace("/watch", "/overlay")
        for url in (f"{overlay}#no-board", watch, overlay, site.url(Role.OWNER)):
            browser.open(url)
            browser.wait_for("Crawford game")
            assert (browser.count(".die") > 0, browser.count(CUBES)) == (True, 0)


def test_a_warning_and_its_answer_are_in_view_and_a_point_can_be_corrected(browser):
    film = HeldFilm("backgammon", until=truth("demo-backgammon")["faults"][0]["to"] - 2)
    with serving(NAMES, source=film, fast=True) as site:
        browser.open(site.url(Role.OWNER))
        eventually(lambda: browser.count(".message.warning"), 120)
        assert browser.place("Accept board") and browser.shows(".message.warning b")
        browser.tap("Menu", "Correct the board", "point 6")
        browser.wait_for("How many checkers are there?")
        browser.tap("Close", "Accept board")
        eventually(lambda: not browser.count(".message.warning"))


def test_that_was_wrong_saves_a_report_that_only_the_owner_can_download(browser, tmp_path, data_folder):
    with tracking(browser) as site:
        browser.download_to(tmp_path)
        browser.tap("Menu", "That was wrong")
        browser.wait_for("Saved as report 1")
        browser.tap("Download")
        eventually((tmp_path / "report-1.zip").exists)
        assert (tmp_path / "report-1.zip").read_bytes() == (data_folder / "reports/1.zip").read_bytes()
        browser.open(site.url(Role.OWNER) + "#/settings")
        browser.control("Report 1")
        assert site.client(Role.SPECTATOR).get("/reports/1.zip").status == 403
        assert site.client(Role.OWNER).get("/reports/2.zip").status == 404
