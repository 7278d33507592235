"""A club night, from a small phone."""

import pytest

from companion.web.keys import Role
from tests.web.browser import SMALL_PHONE, eventually
from tests.web.site import serving

CLUB = {"tracker_dice": "real", "match_length": 7, "clock": True, "white_name": "Åse", "black_name": "Bo"}


@pytest.fixture
def browser(browser):
    browser.resize(SMALL_PHONE)
    return browser


def scores(browser):
    return browser.run("return [...document.querySelectorAll('main .score')].map((it) => +it.innerText)")


def tap(browser, site, *names, nth=0):
    """Each once the page shows the companion's present scene."""
    for name in names:
        number = site.scene.number
        browser.tap(name, nth=nth)
        if name not in ("End or pause", "Result", "Åse won", "Bo won"):
            eventually(lambda: site.scene.number != number)  # noqa: B023
            shown = site.scene
            eventually(lambda: scores(browser) == [int(card.score) for card in shown.cards])  # noqa: B023
            browser.wait_for(shown.prompt)


def test_a_clocked_match_with_real_dice_from_three_two_through_crawford_and_a_restart(browser):
    with serving(CLUB | {"event": "Club night"}) as site:
        browser.open(site.url(Role.OWNER))
        browser.tap("New game", "Start from a score")
        browser.wait_for("Score and cube")
        tap(browser, site, "+1", "+1", "+1")
        tap(browser, site, "+1", "+1", nth=1)
        browser.tap("Close")
        assert (scores(browser), browser.text.count("9:00")) == ([3, 2], 2)
        tap(browser, site, "Done", "Double", "Take", "End or pause", "Åse won")
        browser.wait_for("Then 5–2")
        assert site.view.clocks.paused
        tap(browser, site, "Single game", "Next game", "Result", "Åse won", "Single game")
        browser.wait_for("The next is the Crawford game.")
        tap(browser, site, "Undo", "Result", "Åse won", "Single game", "Next game", "Done")
    with serving(CLUB) as site:
        browser.open(site.url(Role.OWNER))
        browser.wait_for("Crawford game: no doubling")
        assert scores(browser) == [6, 2]
        tap(browser, site, "Result", "Bo won", "Gammon", "Next game", "Done", "Double", "Take")
        tap(browser, site, "End or pause", "Åse won", "Single game")
        browser.wait_for("Åse wins the match!")
        assert scores(browser) == [8, 4]

        browser.tap("Games", "Events", "Club night", "Enter a result")
        for field, typed in {"White's name": "<b>Cy", "Black's name": "åse", "White's score": "7"}.items():
            browser.type(field, typed)
        browser.type("Black's score", "7")
        browser.tap("Save")
        browser.wait_for("A game cannot end 7–7.")
        browser.type("Black's score", "1")
        browser.tap("Save")
        browser.wait_for("1. <b>Cy\t1\t1\t0\t7–1\n2. Åse\t2\t1\t1\t9–11\n3. Bo\t1\t0\t1\t4–8")
        assert "4 games" in browser.text and "Entered by hand" in browser.text

        browser.tap("Åse – Bo", "Menu", "Names, date and score")
        browser.type("Black's starting score", "0")
        browser.tap("Save")
        browser.wait_for("8–2 · Match to 7")
    assert not browser.faults
