"""Reviews, players and puzzles, in a real browser."""

from companion.records.backgammon import BackgammonRecord
from companion.records.convert import events_of
from tests.teaching.test_review import dropped

from companion.analysis.analysing import analysing_game
from companion.settings import data_folder
from companion.web.keys import Role
from tests.web.site import store

BO = "<b>Bo</b>"


def match(*names):
    return list(events_of(BackgammonRecord(names=names, games=(dropped(),))))


def test_errors_are_stepped_through_and_then_solved_as_puzzles(site, browser):
    store(match("Ada", BO))
    browser.open(site.url(Role.OWNER))
    browser.tap("Players", BO, "Ada")
    browser.wait_for("Good moves: 1 of 1.", 120)
    browser.wait_for("8/2 6/5 (played)")
    assert browser.control("XGID").get_attribute("value").endswith(":61:0:0:0:0:10")
    browser.tap("Next")
    browser.wait_for("there was enough to play on for")
    browser.tap("Players", BO)
    browser.wait_for("PR lately")
    browser.tap("Your own mistakes", "point 8", "point 2", "point 6", "point 5")
    browser.wait_for("The other player gains most with")
    browser.tap("Try again", "point 13", "point 7", "point 8", "point 7", "Next", "take")
    browser.wait_for("That was the last one for now.")
    assert site.owner.get("/api/players/2").json["due"] == 0


def test_two_spellings_are_merged_and_bad_requests_are_refused(site):
    for id in store(match("Ada", "Bjørn"), match("Bjorn", "Ada")):
        list(analysing_game(data_folder(), id, outside=False))
    site.owner.post("/api/settings", {"white_name": "Bjorn"})
    assert site.owner.post("/api/players/2/merge", {"name": "Bjorn"}).status == 200
    assert site.owner.get("/api/players/1").json["forms"][0]["rivals"] == [["Bjørn", "1 won, 1 lost"]]
    assert site.owner.get("/api/settings").json["fields"]["white_name"]["value"] == "Bjørn"
    number = site.owner.post("/api/puzzles", {"lesson": "reversi/01-trap-a-disc"}).json["number"]
    refused = [
        ("POST", "/api/players/1/merge", {"name": "Bjørn"}),
        ("POST", "/api/players", {"name": " "}),
        ("GET", "/api/players/99"),
        ("DELETE", "/api/players/1"),
        ("POST", "/api/puzzles", {"lesson": "chess/1"}),
        ("POST", f"/api/puzzles/{number}", {"place": [8, 0]}),
        ("POST", f"/api/puzzles/{number + 1}", {}),
    ]
    assert [site.owner.ask(*request).status for request in refused] == [400] * 6 + [409]
    assert {site.spectator.ask(*request).status for request in refused} == {403}
