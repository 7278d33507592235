"""Stored games and players, found and mended from a small phone."""

import pytest

from companion.formats import files
from companion.language import _
from companion.web.keys import Role
from tests.game.records import match
from tests.web.browser import SMALL_PHONE, eventually
from tests.web.site import serving, store
from tests.web.test_games import DOUBTED, OPENING, mend, texts

IMPOSSIBLE = b""" 3 point match

 Game 1
 Ada : 0                         Bo : 0
  1) 31: 8/5 6/5                 65: 20/14 20/15
  2) 41: 13/8
"""


@pytest.fixture
def browser(browser):
    browser.resize(SMALL_PHONE)
    return browser


def stored(site):
    return site.owner.get("/api/games/1").json


def in_english(*said):
    words = {"the", "is", "not", "no", "of", "cannot", "line", "try", "`companion"}
    return [each for each in said if words & set(each.lower().split())]


def rename(site, name):
    return mend(site, {"verb": "heading", "heading": stored(site)["heading"] | {"black_name": name}})


def test_undo_takes_back_one_mend_of_its_own_and_says_which(browser, site):
    store(DOUBTED)
    rename(site, "Bo")
    mend(site, {"verb": "delete", "index": 3})
    browser.open(f"{site.url(Role.OWNER)}#/games/1")
    browser.tap_again(browser.tap("Next"))  # stepping may be as quick as one likes
    assert "6-5: 24/13" in browser.run("return document.querySelector('.current').innerText")

    place = browser.tap("Undo")
    browser.wait_for("Undone: the change to “4-1: 13/8”")
    assert browser.place("Undo") == place
    with browser.sending_nothing():
        browser.tap_again(place)

    rename(site, "Kari")
    browser.tap("Undo")
    browser.wait_for("This game has been changed meanwhile.")
    assert "Åse – Kari" in browser.text and stored(site)["names"] == ["Åse", "Kari"]


def test_saved_is_said_only_when_it_is_so_and_a_draft_is_not_lost_unasked(browser, site):
    store(match(*OPENING))
    browser.open(f"{site.url(Role.OWNER)}#/games/1")
    browser.tap("Menu", "Names, date and score", "Save")
    browser.wait_for("Nothing was changed")

    browser.tap("Next", "Next", "6-5: 24/13", "Delete")
    browser.wait_for("Not saved yet")
    assert browser.place("Discard") and browser.shows(".dock .banner")
    browser.tap("Menu", "Names, date and score")
    browser.type("White's name", "Ada")
    browser.tap("Save")
    browser.wait_for("Ada – Black")
    assert "Not saved yet" in browser.text and "Saved" not in browser.text
    assert (stored(site)["names"][0], len(texts(stored(site)))) == ("White", 3)

    browser.tap("Players")
    browser.wait_for("Leave without saving?")
    browser.tap("Not now", "It did not happen")
    browser.wait_for("Saved")
    assert (stored(site)["names"][0], texts(stored(site))) == ("Ada", ["3-1: 8/5 6/5"])

    browser.tap("Undo")
    browser.wait_for("White – Black")
    browser.tap("Next", "Next", "6-5: 24/13", "Delete")
    browser.wait_for("Not saved yet")
    browser.tap("Players", "Leave")
    browser.wait_for("New name")


def test_a_failed_save_keeps_what_was_typed(browser, tmp_path):
    store(DOUBTED)
    (film := tmp_path / "film.mp4").write_bytes(b"a film")

    def fails(button, nth=0):
        browser.run("document.getElementById('toast').textContent = ''")
        browser.tap(button, nth=nth)
        browser.wait_for("The companion does not answer.")

    with serving() as site:
        browser.open(f"{site.url(Role.OWNER)}#/games/1")
        browser.tap("Menu", "Names, date and score")
        browser.type("Black's name", "Bo")
        browser.type("Date", "last week")
        browser.tap("Save")
        browser.wait_for("Write the date year first")
    fails("Save")
    assert (browser.value("Black's name"), browser.value("Date")) == ("Bo", "last week")

    with serving(port=site.address.port):
        browser.tap("Close", "4-1: 13/8", "Change it")
        browser.control("24/20 8/7")
        browser.type("Move", "13/9 6/5")
    fails("Save")
    assert browser.value("Move") == "13/9 6/5"

    with serving(port=site.address.port):
        browser.tap("Save")
        browser.wait_for("4-1: 13/9 6/5")
        browser.tap("Players", "Åse", "Rename or merge")
        browser.type("Name", "Aase")
    fails("Save")
    assert browser.value("Name") == "Aase"

    with serving(port=site.address.port) as site:
        browser.tap("Close", "Upload")
        browser.choose_files(film)
        browser.type("Event", "Cup")
        for number in range(3):
            site.owner.begin({f"{number}.txt": b"f5"})
        browser.tap("Upload", nth=-1)
        browser.wait_for("Wait until one of the earlier uploads is done")
        assert browser.value("Event") == "Cup" and "film.mp4" in browser.text


def test_a_game_is_found_as_it_is_shown_after_its_heading_and_its_player_are_mended(browser, site):
    store(DOUBTED, *[next(files.read("f5d6")).events] * 10)

    def search(words):
        browser.type("Search by player, event or date", words)
        eventually(lambda: browser.count(".games li") == 1 and "#1 " in browser.text)
        browser.type("Search by player, event or date", "nobody")
        browser.wait_for("No game matches that")

    browser.open(f"{site.url(Role.OWNER)}#/games/1")
    browser.tap("Menu", "Names, date and score")
    browser.type("Date", "3.12.2024")
    browser.type("Match length (0 for single games)", "7")
    browser.tap("Save")
    browser.wait_for("3 Dec 2024")
    text = site.owner.get("/games/1.mat").body.decode()
    assert "7 point match" in text and "2024.12.03" in text

    browser.tap("Players", "Åse", "Rename or merge")
    browser.type("Name", "Ingrid")
    browser.tap("Save")
    browser.wait_for("Ingrid")
    browser.tap("Rename or merge", "Free “åse” for someone else")
    eventually(lambda: site.owner.get("/api/players/1").json["former_names"] == [])
    store(match(*OPENING, white_name="Åse"))
    assert {each["name"] for each in site.owner.get("/api/players").json} == {"Åse", "Ingrid"}

    browser.tap("Games")
    for words in ("#1", "3 dec 2024", "ingrid"):
        search(words)


def test_problems_and_doubts_are_in_the_pages_language_and_name_no_command(browser):
    with serving({"language": "nb"}) as site:
        uploaded = {"match.mat": IMPOSSIBLE, "games.txt": b"f5d6\nf5f5\n", "a.db": b"SQLite format 3\0" * 9}
        site.owner.upload(uploaded | {"junk.mp4": b"no film"})
        problems = site.owner.brought()["problems"]
        doubts = [doubt for line in stored(site)["lines"] for doubt in line["doubts"]]
        errors = [site.owner.get(path).json["error"] for path in ("/api/games/99", "/api/players/99")]
        browser.open(f"{site.url(Role.OWNER)}#/upload")
        browser.wait_for(_("The upload is kept"))
        assert all(problem in browser.text for problem in problems)
        browser.open(f"{site.url(Role.OWNER)}#/games/1")
        browser.wait_for(doubts[0])
    assert (len(problems), len(doubts), in_english(*problems, *doubts, *errors)) == (3, 1, [])


def test_why_a_photo_cannot_be_read_is_told_in_the_pages_language():
    with serving({"language": "nb"}) as site:
        site.owner.upload({"junk.jpg": b"no photo"})
        (problem,) = site.owner.brought()["problems"]
    assert "junk.jpg" in problem and in_english(problem) == []
