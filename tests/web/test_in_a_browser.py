from selenium.webdriver import ActionChains, Keys

from companion.web.keys import Role
from hardware.recording import open_recording
from tests.app.rig import TRACKER
from tests.gnubg import gnubg, needs_gnubg
from tests.web.browser import LOCAL_NAME, SMALL_PHONE, eventually
from tests.web.films import HeldFilm, clip
from tests.web.site import serving, store
from tests.web.test_access import guest_of
from tests.web.test_games import DOUBTED

MARKUP = '<img src=x onerror="alert(1)">'


def test_a_spectator_watches_a_film_live(browser):
    film = HeldFilm("reversi", until=1.5)
    with serving(source=film, fast=True) as site:
        browser.open(site.url(Role.SPECTATOR))
        browser.wait_for("Black is to play")
        assert browser.count(".board .disc") == 4
        film.until = 5
        browser.wait_for("White is to play")
        assert (browser.count(".board .disc.black"), browser.count("button")) == (4, 0)
        (picture,) = eventually(lambda: site.owner.get("/api/games/1").json["pictures"][1])
        eventually(lambda: site.owner.get("/camera.jpg").status == 200)
        assert site.owner.get(f"/games/1/{picture[0]}").body.startswith(b"\xff\xd8")


def test_a_spectator_sees_that_a_doubt_is_open_in_a_game_that_was_joined(browser, tmp_path):
    film = HeldFilm("reversi", until=12)
    film.film = open_recording(clip("reversi", tmp_path / "late.mp4", 50, 65))
    with serving(source=film, fast=True) as site:
        browser.open(site.url(Role.SPECTATOR))
        browser.wait_for("1 doubt to check")


@needs_gnubg
def test_a_film_is_uploaded_a_roll_is_mended_and_gnubg_imports_the_download(browser, site, tmp_path):
    browser.download_to(tmp_path)
    browser.open(site.url(Role.OWNER).replace("127.0.0.1", LOCAL_NAME))
    browser.tap("Upload")
    browser.choose_files(clip("backgammon", tmp_path / "match.mp4", 0, 10))
    browser.type("White's name", "Åse")
    browser.tap("Start from a score")
    browser.type("White's starting score", "3")
    browser.tap("Upload", nth=-1)
    browser.wait_for("Games added: 1", seconds=300)
    browser.tap("Open game 1", "Next")
    browser.wait_for("5-1: 8/2")
    eventually(lambda: browser.run("return document.querySelector('.photo')?.naturalWidth"))
    browser.tap("5-1: 8/2", "Change it", "4")
    browser.tap("2", nth=1)
    browser.tap("8/4 6/4", "Save")
    browser.wait_for("4-2: 8/4 6/4")
    browser.tap("Menu", "Match file")
    (file,) = eventually(lambda: list(tmp_path.glob("*.txt")))
    file.rename(tmp_path / "m.txt")
    said = gnubg(tmp_path, 'import auto "m.txt"', 'export match mat "again.mat"')
    assert "Invalid move" not in said and "Unrecognised" not in said
    again = (tmp_path / "again.mat").read_text()
    assert "Åse : 3" in again and "42: 8/4 6/4" in again


def test_a_stranger_is_refused_and_so_is_a_spectator_who_tries_more(browser, site):
    store(DOUBTED)
    browser.open(f"http://{site.address}/")
    browser.wait_for("scan the QR code")
    browser.open(site.url(Role.SPECTATOR))
    browser.wait_for("No game just now")
    assert browser.run("return fetch('/api/games/1', {method: 'DELETE'}).then(it => it.status)") == 403
    site.owner.post("/api/renew")
    browser.wait_for("scan the QR code")
    browser.open(site.url(Role.SPECTATOR))
    browser.open(f"http://{site.address}/games/1.mat")
    browser.wait_for("This link is only for watching.")


def test_a_doubt_comes_first_and_a_misfit_waits_to_be_mended(browser, site):
    store(DOUBTED)
    browser.resize(SMALL_PHONE)
    browser.open(f"{site.url(Role.OWNER)}#/games/1")
    browser.wait_for("A die was hidden.")
    assert browser.place("That's right")
    browser.tap("3-2: 13/8")
    browser.wait_for("Nothing is left to check.")
    ActionChains(browser.driver).send_keys(Keys.LEFT).perform()
    browser.tap("6-5: 24/13", "Delete")
    browser.wait_for("It is Black who is to play here.")
    browser.run("scrollTo(0, 0)")
    assert browser.place("It did not happen")
    browser.tap("Discard", "Undo")
    browser.wait_for("1 to check")


def test_the_tracker_works_by_keyboard_in_norwegian_and_names_stay_text(browser):
    with serving({"language": "nb", "white_name": MARKUP}, wanted=TRACKER) as site:
        browser.open(site.url(Role.OWNER))
        browser.wait_for(MARKUP)
        browser.control("Kast").send_keys(Keys.ENTER)
        eventually(lambda: browser.count(".die") == 2)
        assert browser.run("return document.activeElement.matches('.key.white')")
        assert browser.run("return document.documentElement.scrollWidth") == 390
        assert browser.count("main img") == 0


def test_the_overlay_is_see_through_and_comes_back_after_a_restart(browser):
    with serving({"event": "Club night"}, wanted=TRACKER) as site:
        browser.open(site.url(Role.SPECTATOR).replace("/watch", "/overlay"))
        browser.wait_for("Club night")
        backgrounds = "return [...document.querySelectorAll('html, body, main')].map(getComputedStyle)"
        assert set(browser.run(f"{backgrounds}.map(it => it.backgroundColor)")) == {"rgba(0, 0, 0, 0)"}
    eventually(lambda: not browser.text)
    with serving({"event": "The final"}, port=site.address.port, wanted=TRACKER):
        browser.wait_for("The final")


def test_a_shut_out_overlay_stays_see_through_also_when_it_is_loaded_again(browser):
    with serving({"event": "Club night"}, wanted=TRACKER) as site:
        browser.open(site.url(Role.SPECTATOR).replace("/watch", "/overlay"))
        browser.wait_for("Club night")
        site.owner.post("/api/renew")
        eventually(lambda: not browser.text)
        browser.driver.refresh()
        styles = "return [document.documentElement, document.body].map(it => getComputedStyle(it))"
        assert (
            browser.run(f"{styles}.map(it => [it.backgroundColor, it.colorScheme])")
            == [["rgba(0, 0, 0, 0)", "normal"]] * 2
        )
        assert browser.text == ""


def test_a_spectators_address_opens_in_another_browser(browser, site):
    browser.open(site.url(Role.SPECTATOR))
    browser.wait_for("No game just now")
    address = browser.driver.current_url
    browser.forget()
    browser.open(address)
    browser.wait_for("No game just now")


def test_a_guest_replays_and_downloads_the_game_and_is_offered_no_change(browser, tmp_path):
    with serving(wanted=TRACKER) as site:
        browser.download_to(tmp_path)
        browser.open(f"http://{LOCAL_NAME}:{site.address.port}{guest_of(site)[1]}")
        browser.tap("Next", "Match file")
        (file,) = eventually(lambda: list(tmp_path.glob("*.txt")))
        assert "Wins 1 point" in file.read_text()
        browser.tap("Menu")
        browser.wait_for("SGF")
        assert "Delete" not in browser.text and browser.count("nav a") == 0


def test_the_browsers_warning_about_the_backup_is_explained_where_it_comes(browser, site):
    store(DOUBTED)
    for host in (LOCAL_NAME, "127.0.0.1"):
        browser.open(site.url(Role.OWNER).replace("127.0.0.1", host) + "#/games")
        browser.tap("Back up all")
        browser.control("Download")
        assert ("choose Keep" in browser.text) == (host == LOCAL_NAME)
