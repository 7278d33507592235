"""Reviews, players and puzzles, in a real browser."""

from companion.analysis.analysing import analysing_game
from companion.game.lines import Entry, Kind
from companion.settings import data_folder
from companion.web.keys import Role
from tests.game import records
from tests.game.records import BLACK, WHITE, turn
from tests.web.browser import SMALL_PHONE
from tests.web.site import serving, store

BO = "<b>Bo</b>"


def match(white, black):
    """Black plays 6-1 badly, and drops a double that comes far too early."""
    plays = turn(WHITE, 3, 1, "8/5 6/5"), turn(BLACK, 6, 1, "8/2 6/5")
    cube = Entry(Kind.DOUBLE, WHITE), Entry(Kind.DROP, BLACK)
    return records.match(*plays, *cube, white_name=white, black_name=black)


def test_errors_are_stepped_through_and_then_solved_as_puzzles(site, browser):
    store(match("Ada", BO))
    browser.open(site.url(Role.OWNER))
    browser.tap("Players", BO, "Ada")
    browser.wait_for("Good moves: 1 of 1.", 120)
    browser.wait_for("8/2 6/5 (played)")
    assert browser.control("XGID").get_attribute("value").endswith(":61:0:0:0:0:10")
    browser.tap("Next")
    browser.wait_for("enough to play on for")
    browser.tap("Players", BO)
    browser.wait_for("PR lately")
    browser.tap("Your own mistakes", "point 8", "point 2", "point 6", "point 5")
    browser.wait_for("The other player gains most with")
    browser.tap("Try again", "point 13", "point 7", "point 8", "point 7", "Next", "take")
    browser.wait_for("That was the last one for now.")
    assert site.owner.get("/api/players/2").json["due"] == 0


def test_a_puzzle_keeps_its_verdict_through_a_double_tap_and_ends_with_a_restart(browser):
    for id in store(match("Ada", "Bo"), match("Bo", "Kim")):
        list(analysing_game(data_folder(), id, outside=False))
    browser.resize(SMALL_PHONE)
    with serving() as site:
        browser.open(site.url(Role.OWNER) + "#/puzzles")
        browser.tap("Kim")
        points = [browser.control(f"point {number}") for number in (13, 7, 8, 7)]
        at_once = "for (const it of arguments) it.dispatchEvent(new MouseEvent('click'))"
        browser.run(at_once, *points)  # as on a slow network, each comes before the last is answered
        browser.tap("Next", "drop")
        browser.wait_for("Not quite")
        browser.tap("Try again")
        browser.place("take")
        place = browser.tap("take")
        browser.wait_for("Right!")
        assert browser.run("return document.elementFromPoint(...arguments).innerText", *place) == "Next"
        with browser.sending_nothing():
            browser.tap_again(place)
        browser.tap("Puzzles", "Bo", "point 13")
    browser.tap("Hint")
    browser.wait_for("The companion does not answer.")
    with serving(port=site.address.port) as site:
        site.owner.post("/api/players/1/puzzles", {})
        browser.tap("point 7")
        browser.wait_for("These puzzles have been put away.")


def test_two_spellings_are_merged_and_bad_requests_are_refused(site):
    for id in store(match("Ada", "Bjørn"), match("Bjorn", "Ada")):
        list(analysing_game(data_folder(), id, outside=False))
    site.owner.set("white_name", "Bjorn")
    assert site.owner.post("/api/players/2/merge", {"name": "Bjorn"}).status == 200
    assert site.owner.get("/api/players/1").json["forms"][0]["rivals"] == [["Bjørn", "1 won, 1 lost"]]
    assert site.owner.setting("white_name") == "Bjørn"
    scene = site.owner.post("/api/puzzles", {"lesson": "reversi/01-trap-a-disc"}).json["scene"]
    refused = [
        ("POST", "/api/players/1/merge", {"name": "Bjørn"}),
        ("POST", "/api/players", {"name": " "}),
        ("GET", "/api/players/99"),
        ("DELETE", "/api/players/1"),
        ("POST", "/api/puzzles", {"lesson": "chess/1"}),
        ("POST", "/api/puzzles/give", {"scene": scene, "action": {"place": [8, 0]}}),
        ("POST", "/api/puzzles/give", {"scene": "another", "action": "next"}),
    ]
    assert [site.owner.ask(*request).status for request in refused] == [400] * 6 + [409]
    assert {site.spectator.ask(*request).status for request in refused} == {403}
