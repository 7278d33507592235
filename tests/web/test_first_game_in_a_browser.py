"""A first game, played from a phone."""

from companion.app.options import GuidedOptions
from companion.game.options import Board
from companion.web.keys import Role
from tests.web.browser import eventually

NUMBERS = "return [...document.querySelectorAll('.edge')].map((it) => it.textContent)"


def test_the_marks_are_those_that_the_words_name_and_the_points_keep_their_numbers(browser, site):
    def begin(app):
        app.table.session.dispatcher._throw = iter((1, 3)).__next__
        app.table.begin(Board.SCREEN, "backgammon", GuidedOptions(alone=False))

    site.in_loop(begin)
    browser.open(site.url(Role.OWNER))
    browser.wait_for("Choose a colour each")
    numbers = browser.run(NUMBERS)
    browser.tap("Roll")
    browser.wait_for("Choose a checker with a ring.")
    assert "Each triangle is a point." in browser.text and browser.count(".mark.movable") == 4
    assert len(numbers) == 24 and browser.run(NUMBERS) == numbers
    browser.tap("point 1")
    browser.wait_for("Choose a plus")
    eventually(lambda: browser.count(".mark.plus") == 3)
