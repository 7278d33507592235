"""Studying a position and playing on from it, in a real browser."""

from companion.analysis.analysing import analysing_game
from companion.formats import files
from companion.formats.pasted import any_position
from companion.settings import data_folder
from companion.web.keys import Role
from tests.game.records import errors_on_both_sides
from tests.web.browser import SMALL_PHONE, eventually
from tests.web.site import store
from vision.evidence import Sight

REDOUBLE = "XGID=-A-Bb-DBB---bBa---bcbbaA-A:1:-1:-1:00:4:1:0:7:8"


def texts(browser, selector):
    return browser.run(
        "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)", selector
    )


def test_a_move_of_a_stored_game_is_studied_on_its_squares_and_played_on_from(site, browser):
    store(next(files.read("f5d6c3d3")).events)
    browser.resize(SMALL_PHONE)
    browser.open(site.url(Role.OWNER) + "#/games/1")
    browser.tap("Next", "Study this position")
    browser.wait_for("The final margin, estimated")
    assert len(texts(browser, ".figure text")) == 3 and "d6 (played)" in browser.text
    browser.tap("f4")
    browser.wait_for("Tried: f4")
    browser.tap("Previous")
    browser.wait_for("Played: d6")
    browser.tap("f6")
    browser.wait_for("Tried: f6")
    browser.tap("Play on from here", "You play Black")
    eventually(lambda: browser.count(".keys"))
    browser.tap("e6")
    eventually(lambda: site.view.moves == 2)
    (exported,) = files.read(site.owner.get("/games/2.txt").body.decode())
    assert exported.lines[-2].before.position == any_position("f5f6") and exported.moves == 2


def test_a_pasted_cube_decision_is_studied_and_its_position_set_out_or_played_on_the_screen(site, browser):
    site.in_loop(lambda app: setattr(app.table.feed, "sight", Sight.CLEAR))
    browser.open(site.url(Role.OWNER) + "#/games")
    browser.tap("Study a position")
    browser.type("XGID, GNU ID, Reversi board or moves", "XGID=-\n")
    browser.wait_for("is not an XGID")
    browser.type("XGID, GNU ID, Reversi board or moves", REDOUBLE + "\n")
    browser.wait_for("gammons")
    assert texts(browser, ".scored span") == ["No double", "Double, take", "Double, pass"]
    assert "Match to 7" in browser.text and "132 pips" in browser.text
    browser.tap("Try Double, take")
    browser.wait_for("White is to roll.")
    browser.tap("Roll", "2-1")
    eventually(lambda: browser.count(".scored li") > 10 and browser.count(".arrow") == 2)
    browser.tap("Play on from here")
    browser.tap("You play White", nth=1)
    browser.wait_for("Make your board look like this.")
    browser.tap("Use the screen")
    browser.control("point 13")
    match = site.view.match
    assert (match.white, match.black, match.cube.value, match.cube.owner) == (1, 4, 4, "black")
    assert site.view.dice == (2, 1)


def test_a_review_opens_with_the_result_and_its_errors_are_filtered_sorted_and_studied(site, browser):
    (id,) = store(errors_on_both_sides())
    list(analysing_game(data_folder(), id))
    browser.resize(SMALL_PHONE)
    browser.open(site.url(Role.OWNER) + "#/games/1/review")
    browser.wait_for("Ada won 1–0")
    assert browser.place("Move 4: Bo, drop")
    browser.tap("Bo", "Costliest first")
    listed = [text.partition("Cost")[0] for text in texts(browser, ".every .rows .grow")]
    assert listed == ["Move 4: Bo, drop", "Move 1: Bo, 24/20"]
    browser.tap("Next")
    browser.wait_for("24/20 (played)")
    reviewed = texts(browser, ".error .rows b")
    browser.tap("Study this position")
    eventually(lambda: browser.count(".scored li") == 16)
    assert set(reviewed) <= set(texts(browser, ".scored b"))
    browser.tap("Puzzles", "Bo", "point 8", "point 5", "point 6", "point 5", "Study")
    browser.wait_for("8/5 6/5: wins")


def test_only_the_owner_studies_and_not_during_a_game_in_record_mode(site):
    origin = {"position": "f5"}
    play_on = {"origin": origin, "mark": {}, "play_on": {"side": "white", "board": "screen"}}
    refused = [
        ("/api/study", {"origin": origin, "mark": {"tried": ["a1"]}}, 400),
        ("/api/study", {"origin": origin, "mark": {"at": 7}}, 409),
        ("/api/study", {"origin": {"game": 9}}, 404),
        ("/api/study", {"origin": {"position": "x" * 2000}}, 400),
        ("/api/study/play", play_on | {"play_on": {"side": "white", "board": "camera"}}, 409),
        ("/api/study/play", play_on | {"play_on": {"side": "white", "board": "unseen"}}, 409),
    ]
    assert [site.owner.post(path, body).status for path, body, _status in refused] == [
        each[2] for each in refused
    ]
    assert {site.spectator.post(path, body).status for path, body, _status in refused} == {403}
    site.owner.set("mode", "record")
    assert site.owner.post("/api/study/play", play_on).status == 200
    site.act("MakeMove", move="d6")
    for answer in (site.owner.post("/api/study", {"origin": origin}), site.owner.get("/api/games/1/review")):
        assert answer.status == 409 and "No aid" in answer.json["error"]


def test_dealt_moves_are_chosen_in_the_review(site, browser):
    store(next(files.read("e6f4e3f6g5d6e7f5c5")).events)
    browser.open(site.url(Role.OWNER) + "#/games/1/review")
    browser.wait_for("lost the game")
    browser.control("Opening moves that were dealt").send_keys("8")
    browser.wait_for("No mistakes worth a mention.")
    assert "Black won 13–0" in browser.text and browser.value("Opening moves that were dealt") == "8"
