"""Write a picture of every view of the phone page, by working it in Debian's chromium.

python -m tools.screenshots.phone FOLDER [--size small] [--language nb] [--only SERIES...]
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from companion.analysis.analysing import analysing_game
from companion.app.album import jpeg_of
from companion.cli.demo import RECORDINGS
from companion.formats import files
from companion.game import events as e
from companion.game.backgammon.plays import play_between
from companion.game.options import Board, Options
from companion.language import LANGUAGES, _
from companion.referee.commands import EnterResult
from companion.rules.backgammon import Position
from companion.rules.player import Player
from companion.settings import data_folder
from companion.storage.pictures import Pictures
from companion.text import phrase
from companion.web.keys import Role
from hardware.recording import open_recording
from tests.app.rig import TRACKER
from tests.app.stills import truth
from tests.web.browser import LAPTOP, PHONE, SMALL_PHONE, Browser, chromium, eventually
from tests.web.films import HeldFilm
from tests.web.site import serving, store
from tools.screenshots.studies import REDOUBLE, nearly_set_out
from tools.screenshots.tables import BackgammonTable, ReversiTable
from vision.evidence import Sight

NAMES = {"white_name": "Ingrid", "black_name": "Tomas", "event": "Club night"}
SIZES = {"small": SMALL_PHONE, "phone": PHONE, "laptop": LAPTOP}
Shoot = Callable[[str], None]


def _store_demo_match() -> None:
    """The backgammon demo's game from its truth, with two staged doubts and their pictures."""
    events: list[e.Event] = [e.Start("backgammon", Options(board=Board.SCREEN, length=5, **NAMES))]
    position, wanted, pictures = Position.start(), [], {}
    for number, move in enumerate(truth("demo-backgammon")["moves"]):
        player, dice, after = (
            Player(move["player"]),
            tuple(move["dice"]),
            Position.from_id(move["position_id"]),
        )
        play = play_between(position, dice, after)
        events += [e.Roll(player, dice, opening=not number), e.PlayMade(player, dice, str(play), after.id)]
        if number in (10, 14):
            wanted.append(move["done_at"] - 4)
            events.append(e.Doubt(phrase("Was the roll {roll}?", roll="{}-{}".format(*dice)), wanted[-1]))
        position = after.swapped()
    for frame in open_recording(RECORDINGS / "backgammon.mp4"):
        if wanted and frame.t >= wanted[0]:
            pictures[wanted.pop(0)] = jpeg_of(frame.image)
        if not wanted:
            break
    (id,) = store([*events, e.GameOver(player, final=False, points=2, times=2, score=(2, 0))])
    for t, jpeg in pictures.items():
        Pictures(data_folder()).add(id, t, jpeg)


def stored(browser: Browser, shoot: Shoot, flags: dict[str, object]) -> None:
    with serving(flags) as site:
        browser.open(f"http://{site.address}/")
        shoot("stranger")
        browser.open(site.url(Role.OWNER))
        browser.control(_("New game"))
        shoot("live-none")
        browser.tap(_("New game"))
        shoot("new-game")
        browser.tap(_("Close"), _("Games"))
        browser.wait_for(_("No games yet"))
        shoot("games-none")
        unfinished = next(files.read("f5d6c3d3c4")).events
        store(unfinished, ReversiTable(60, board=Board.SCREEN, **NAMES).referee.record.events)
        _store_demo_match()
        browser.tap(_("Upload"))
        browser.wait_for(_("Choose a film, photos or a game file"))
        shoot("upload")
        site.owner.upload({"notes.txt": b"f5d6\nf5f5\n"})
        site.owner.brought()
        browser.choose_files(RECORDINGS / "backgammon.mp4")
        browser.wait_for(_("Games added: {count}").format(count=1))
        shoot("upload-film")
        browser.tap(_("Upload"), nth=-1)
        browser.wait_for(_("Reading it. You may leave this page."))
        shoot("upload-working")
        browser.tap(_("Discard"))
        browser.control(_("Not now"))
        browser.tap(_("Discard"), _("Games"))
        browser.control(_("Back up all"))
        shoot("games")
        browser.tap("Ingrid – Tomas")
        browser.place(_("That's right"))
        shoot("doubt")
        browser.tap(_("Board"))
        shoot("doubt-board")
        browser.tap(_("Something else…"))
        shoot("line")
        browser.tap(_("Change it"))
        eventually(lambda: browser.count(".moves button"))
        shoot("entry")
        browser.tap(_("Close"), _("Something else…"), _("Delete"))
        browser.control(_("Discard"))
        browser.run("scrollTo(0, 0)")
        shoot("misfit")
        browser.tap(_("Discard"), _("Menu"))
        shoot("game-menu")
        browser.open(f"{site.url(Role.OWNER)}#/games/2")
        browser.tap(*[_("Next")] * 9)
        shoot("replay-reversi")
        browser.tap(_("Settings"))
        browser.control(_("Share"))
        shoot("settings")
        browser.tap(_("Share"))
        shoot("links")


def live(browser: Browser, shoot: Shoot, flags: dict[str, object]) -> None:
    film = HeldFilm("backgammon", until=13)
    with serving(flags | NAMES | {"match_length": 5, "show_chances": True}, source=film, fast=True) as site:
        browser.open(site.url(Role.OWNER))
        eventually(lambda: browser.count(".die") == 4, 120)
        shoot("live")
        browser.open(site.url(Role.SPECTATOR))
        eventually(lambda: browser.count(".chances"), 120)
        shoot("watch")
        browser.open(site.url(Role.SPECTATOR).replace("/watch", "/overlay"))
        eventually(lambda: browser.count(".board"))
        shoot("overlay")
        browser.open(site.url(Role.OWNER))
        film.until = truth("demo-backgammon")["faults"][0]["to"] - 2
        eventually(lambda: browser.count(".message.warning"), 120)
        shoot("warning")
        browser.tap(_("Menu"))
        shoot("menu")
        browser.tap(_("Camera"))
        eventually(lambda: browser.count(".photo"))
        shoot("camera")
        browser.tap(_("Close"), _("Menu"), _("Correct the board"))
        shoot("correct-board")
        browser.tap(_("point {number}").format(number=6))
        shoot("correct-point")


def tracker(browser: Browser, shoot: Shoot, flags: dict[str, object]) -> None:
    with serving(flags | NAMES | {"match_length": 7, "clock": True}, wanted=TRACKER) as site:
        browser.open(site.url(Role.OWNER))
        site.open_game()
        browser.control(_("Done"))
        shoot("tracker")
        browser.tap(_("Done"), _("Double"))
        browser.control(_("Take"))
        shoot("doubled")
        browser.tap(_("Menu"), _("Adjust the clocks"))
        shoot("clocks")
        browser.tap(_("Close"), _("Menu"), _("Are the dice fair?"))
        shoot("fairness")
        browser.tap(_("Close"), _("End or pause"), _("{name} won").format(name=NAMES["white_name"]))
        shoot("who-won")
        browser.tap(_("Close"), _("Drop"))
        browser.control(_("Check and download"))
        shoot("result")
        browser.tap(_("Next game"), _("Menu"), _("Score and cube"))
        shoot("score")
        for names in (("Åse", "Bjørn"), ("Kari", "Åse")):
            result = {"event": "Club", "white_name": names[0], "black_name": names[1], "score": (7, 4)}
            site.owner.post("/api/event", result)
        browser.tap(_("Close"), _("Games"), _("Events"), "Club")
        browser.control(_("Enter a result"))
        shoot("event")
        browser.tap(_("Live"))
        site.owner.post("/api/new", {"board": "screen", "game": "reversi"})
        browser.tap("f5")
        browser.wait_for(": f5")
        shoot("screen-reversi")
        browser.tap(_("Settings"), _("This game"))
        shoot("settings-this-game")
        site.owner.post("/api/new", {"board": "screen", "game": "backgammon"})
        site.open_game()
        browser.tap(_("Live"))
        eventually(lambda: browser.count(".spot"))
        shoot("screen-backgammon")
        site.owner.set(f"{site.view.turn}_help", "hints", this_game=True)
        browser.tap(_("Hint"))
        browser.control(_("Show move"))
        shoot("hint")
        browser.tap(_("Menu"), _("Resign"))
        shoot("resign")
        site.act("EnterResult", winner="white")
        link = eventually(lambda: site.in_loop(lambda app: app.remote.status.record))
        browser.driver.delete_all_cookies()
        browser.open(link.url)
        browser.tap(_("Next"))
        shoot("guest")
        browser.open(site.url(Role.OWNER))
        browser.control(_("Menu"))
    eventually(lambda: browser.count(".banner.bad"))
    shoot("lost")


def analysis(browser: Browser, shoot: Shoot, flags: dict[str, object]) -> None:
    with serving(flags) as site:
        games = [ReversiTable(60, board=Board.SCREEN, size=6, **NAMES), *map(_short_match, (8, 12, 16))]
        for id in store(games[0].referee.record.events, *games[1:]):
            list(analysing_game(data_folder(), id))
        browser.open(site.url(Role.OWNER))
        browser.tap(_("Players"))
        browser.control("Tomas")
        shoot("players")
        browser.tap("Ingrid")
        browser.wait_for(_("Latest games"))
        shoot("player")
        browser.tap("Tomas")
        browser.control("XGID")
        browser.run("scrollTo(0, 0)")
        shoot("review")
        browser.run("document.querySelector('.error').scrollIntoView()")
        shoot("review-error")
        browser.tap(_("Puzzles"))
        browser.control("Ingrid")
        shoot("puzzles")
        browser.tap("Ingrid", _("Hint"), _("Hint"))
        browser.wait_for(_("Best: {move}.").partition("{")[0])
        shoot("puzzle")


def study(browser: Browser, shoot: Shoot, flags: dict[str, object]) -> None:
    def scored(name: str) -> None:
        browser.wait_for(_("Judged by: {engine}").partition("{")[0])
        shoot(name)

    with serving(flags) as site:
        store(ReversiTable(60, board=Board.SCREEN, **NAMES).referee.record.events, _short_match(12))
        browser.open(site.url(Role.OWNER) + "#/study")
        browser.control(_("Study"))
        shoot("study-choose")
        browser.type(_("XGID, GNU ID, Reversi board or moves"), REDOUBLE + "\n")
        scored("study-cube")
        browser.tap(_("Roll"))
        shoot("study-rolls")
        browser.open(site.url(Role.OWNER) + "#/study/games/1/line/21")
        scored("study-discs")
        browser.open(site.url(Role.OWNER) + "#/study/games/2/line/9")
        browser.tap(_("Next"))
        browser.wait_for(_("{name} is to play.").format(name="").strip())
        scored("study-plays")
        browser.tap(_("Menu"))
        shoot("study-menu")
        browser.tap(_("Play on from here"))
        browser.control(_("You play White"))
        shoot("study-play-on")
        site.in_loop(lambda app: setattr(app.table.feed, "sight", Sight.CLEAR))
        wanted = {
            "origin": {"position": REDOUBLE},
            "mark": {},
            "play_on": {"side": "white", "board": "camera"},
        }
        site.in_loop(lambda app: setattr(app.table.feed, "look", nearly_set_out()))
        site.owner.post("/api/study/play", wanted)
        browser.open(site.url(Role.OWNER) + "#/live")
        browser.control(_("Use the screen"))
        shoot("study-setting-out")
        browser.open(site.url(Role.OWNER) + "#/games/2/review")
        browser.control(_("Costliest first"))
        browser.run("scrollTo(0, 0)")
        shoot("study-review")
        browser.tap(_("Costliest first"), "Tomas")
        browser.run("document.querySelector('.every').scrollIntoView()")
        shoot("study-errors")


def _short_match(turns: int) -> list[e.Event]:
    table = BackgammonTable(turns, length=0, **NAMES)
    table.do(EnterResult(Player.BLACK if turns == 8 else Player.WHITE))
    return table.referee.record.events


SERIES = {series.__name__: series for series in (stored, live, tracker, analysis, study)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", choices=SIZES, default="phone")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--only", nargs="+", choices=SERIES, default=list(SERIES))
    parser.add_argument("--scale", type=float, default=1, help="pixels to a CSS pixel")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:

        def shoot(name: str) -> None:
            time.sleep(0.3)  # for pictures and the font
            browser.driver.save_screenshot(options.folder / f"{name}.png")

        browser.resize(SIZES[options.size], options.scale)
        for name in options.only:
            with tempfile.TemporaryDirectory() as os.environ["COMPANION_DATA"]:
                SERIES[name](browser, shoot, {"language": options.language})
        print(*browser.faults, sep="\n")


if __name__ == "__main__":
    main()
