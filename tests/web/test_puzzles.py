"""What Puzzles says of the puzzles that are to come, and whose they are, in a real browser."""

from companion.web.keys import Role
from tests.teaching.mistakes import poor_game
from tests.web.site import store


def test_any_player_waits_for_their_analysis_and_is_then_told_when_the_next_is_due(site, browser):
    store(poor_game(white_name="Ada Bo 0", black_name="Bo"))
    store(
        *(poor_game(white_name=f"Ada Bo {number}", black_name=f"Ada Bo {number + 1}") for number in range(14))
    )
    browser.open(site.url(Role.OWNER) + "#/puzzles")
    browser.wait_for("Ada Bo 14")
    assert "Bo" not in browser.text.splitlines()
    browser.type("Search", "bo")
    browser.tap("Bo")
    browser.wait_for("1 game is still being analysed.")
    browser.wait_for("You play White.", 120)
    browser.tap("point 13", "point 7", "point 8", "point 7", "Next", "drop", "Try again", "take", "Next")
    browser.wait_for("The next puzzle is due in 10 minutes.")
