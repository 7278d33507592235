"""Each screen: a state, and the touches that lead to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from companion.app import notices
from companion.cli.demo import RECORDINGS
from companion.engines.outside import Engines
from companion.game.options import Board, Mode
from companion.language import _
from companion.presenter.snapshot import Notice, PhoneStatus
from companion.referee.commands import CorrectDie, EnterResult, Expect, MakeMove, Resign, Undo
from companion.rules.backgammon import Position, Step, parse_steps
from companion.rules.reversi import Position as Discs
from companion.settings import Settings
from companion.storage.summaries import Summary
from companion.teaching.lessons import lessons, named
from companion.teaching.lessons.first_game import rule_words
from companion.teaching.lessons.runner import Runner
from companion.teaching.tutor import Tutor
from companion.teaching.views import LessonAction, LessonPhase, PickPlace
from companion.web.phone import link_to
from hardware.recording import open_recording
from tools.screenshots import tables
from tools.screenshots.family import refuted
from tools.screenshots.stage import Props, Stage, Stored
from tools.screenshots.studies import setting_out
from tools.screenshots.tables import BLACK, WHITE, BackgammonTable, ReversiTable, taught
from tools.simulator import table as simulator
from vision.evidence import Palette, ReversiLook, Sight
from vision.watcher import Watcher

Members = dict[str, Any]

WOOD = Palette((190, 140, 84), (235, 220, 190), (110, 30, 24), ((70, 40, 24), (225, 205, 160)))
FAULTS = (
    Notice(notices.NO_PINS, "no GPIO chip"),
    Notice(notices.NOT_SAVING, "companion.db: read-only file system"),
)
IN_LESSON = ("Learn", "Backgammon", "1")
GUIDE = ("English", "Done", "Skip")
CHECK = ("Camera", "Check my set")


class Shot(NamedTuple):
    state: Callable[[], Members] = dict
    path: tuple[str, ...] = ()  # what to touch, in English
    start: str = "home"


@cache
def camera() -> Members:
    table = simulator.ReversiTable(1_000_004, resolution=(640, 480))
    table.lay(reversi()["game"].rows)
    nowhere = np.zeros((8, 8), bool)
    corners = tuple((float(x), float(y)) for x, y in table.corners)
    look = ReversiLook(squares=np.zeros((8, 8, 3)), hidden=nowhere, astray=nowhere, corners=corners)
    return {"frame": table.picture(), "look": look}


@cache
def set_out() -> Members:
    """Backgammon's start and a throw, as vision reads them."""
    frame = next(frame for frame in open_recording(RECORDINGS / "backgammon.mp4") if frame.t >= 4)
    return {"frame": frame.image, "look": Watcher("backgammon").glance(frame.image)}


@cache
def reversi(moves: int = 20, **options: Any) -> Members:
    return {"game": ReversiTable(moves, **options).view}


@cache
def unflipped(seconds: float, **options: Any) -> Members:
    table = ReversiTable(22, **options)
    position = table.view.position
    square = max(position.legal_moves, key=lambda square: len(position.flips(square)))
    table.lay_discs(position.play(square).with_disc(position.flips(square)[-1], position.turn.opponent))
    table.wait(seconds)
    return {"game": table.view, "teaching": taught([table.view])}


@cache
def hint(game: type[ReversiTable | BackgammonTable], presses: int, **options: Any) -> Members:
    view = game(8, mode=Mode.TEACH, **options).view
    return {"game": view, "teaching": taught([view], presses)}


@cache
def opponent() -> Members:
    table = BackgammonTable(8, companion=WHITE)
    table.do(Expect(str(table.view.position.legal_plays(table.view.dice)[0])))
    return {"game": table.view, "teaching": taught([table.view])}


@cache
def blunder() -> Members:
    table = BackgammonTable(8, mode=Mode.TEACH, board=Board.SCREEN, companion=BLACK)
    view = table.view
    table.do(
        MakeMove(str(max(view.position.legal_plays(view.dice), key=lambda play: play.result.mover.count(1))))
    )
    return {"game": table.view, "teaching": taught([view, table.view])}


@cache
def backgammon(turns: int = 9, **options: Any) -> Members:
    return {"game": BackgammonTable(turns, **options).view}


@cache
def backgammon_film() -> Members:
    view, table = backgammon()["game"], simulator.BackgammonTable(1_000_004, resolution=(640, 480))
    table.lay(view.points[:12], view.points[12:])
    return {"game": view, "frame": table.picture(), "recording": True}


@cache
def wrong_play() -> Members:
    table = BackgammonTable(8)
    view = table.view
    first, *rest = view.position.legal_plays(view.dice)[0].steps
    table.lay_checkers(view.position.moved([Step(first.start, first.end - 1, False), *rest]))
    table.press(view.turn)
    table.wait(5)
    return {"game": table.view}


@cache
def setting_up(far: bool) -> Members:
    table = tables.Table("backgammon")
    black = {24: 2, 11: 5} if far else {23: 2, 13: 5, 8: 3, 6: 5}
    table.lay_checkers(Position.of({24: 2, 13: 5, 8: 3, 6: 5}, black))
    return {"game": table.view}


@cache
def real_dice() -> Members:
    table = tables.Table("backgammon", electronic_dice=False)
    table.lay_checkers(Position.start())
    table.do(CorrectDie(0, 5))
    return {"game": table.view}


@cache
def dice_unseen() -> Members:
    table = tables.Table("backgammon", electronic_dice=False)
    position = Position.start()
    table.lay_checkers(position)
    for number, play in enumerate(["8/5 6/5", "13/7 8/7", "8/4 6/4"]):
        position = position.moved(parse_steps(play))
        table.see(tables.checkers_seen(position.swapped() if number % 2 else position))
        table.wait(5)
        position = position.swapped()
    return {"game": table.view}


@cache
def lost_track() -> Members:
    table = ReversiTable(8)
    table.lay_discs(ReversiTable(20).view.position)
    return {"game": table.view}


@cache
def tracker(*then: Any, turns: int = 40, **options: Any) -> Members:
    table = BackgammonTable(turns, board=Board.UNSEEN, **{"clock": 840} | options)
    for act in then:
        (table.press if isinstance(act, str) else table.do)(act)
    return {"game": table.view}


@cache
def reversi_clock() -> Members:
    table = tables.Table("reversi", board=Board.UNSEEN, clock=1200)
    for button in ("white", "black", "white"):
        table.press(button)
    return {"game": table.view}


@cache
def first_game(game: str, rule: str) -> Members:
    """At the turn where the rule is told; with no rule, at the first turn that has none."""
    options = {"mode": Mode.TEACH, "guided": True, "cube": False, "board": Board.SCREEN}
    options["companion"] = WHITE if game == "reversi" else BLACK
    with Tutor(Engines()) as tutor:
        for moves in range(-1, 40):
            if moves < 0:
                view = tables.Table(game, **options).view
            else:
                view = (ReversiTable if game == "reversi" else BackgammonTable)(
                    moves, length=0, **options
                ).view
            tutor.follow(view, Settings(), 0)
            wanted = rule_words(view, rule)[1] if rule else None
            if view.turn is not options["companion"] and tutor.teaching.text == wanted:
                return {"game": view, "teaching": tutor.teaching}
    raise LookupError(rule)


def lesson_step(name: str, *given: Any, seen: Any = None) -> Members:
    runner = Runner(named(name), camera=seen is not None)
    for each in given:
        runner.do(each)
    if seen:
        runner.see(seen)
    return {"exercise": runner.view}


def lesson(game: str, camera: bool, question: bool = False) -> Members:
    each = [each for each in lessons() if each.game == game and bool(each.steps[0].options) == question]
    runner = Runner(each[len(each) // 3], camera)
    if runner.view.phase is LessonPhase.INTRO:
        runner.do(LessonAction.NEXT)
    return {"exercise": runner.view}


def backgammon_won() -> Members:
    table = BackgammonTable(9, length=1)
    table.do(EnterResult(WHITE))
    return {"game": table.view}


def phone() -> Members:
    owner, watch = (f"http://192.168.100.123:8080/{path}?key={'Ab3_' * 5}Zz" for path in ("", "watch"))
    return {
        "phone": PhoneStatus(
            "192.168.100.123:8080",
            *map(link_to, (owner, watch, owner.partition("?")[0] + "game?key=1234.499999.Zq4hT0wKc8mB2xLe")),
        )
    }


SCENES = {
    "reversi": Shot(lambda: reversi(clock=1200)),
    "reversi-flipping": Shot(lambda: unflipped(0, mode=Mode.TEACH)),
    "reversi-warning": Shot(lambda: unflipped(9)),
    "reversi-idea": Shot(lambda: hint(ReversiTable, 1)),
    "reversi-hint": Shot(lambda: hint(ReversiTable, 2)),
    "reversi-result": Shot(lambda: reversi(60)),
    "reversi-10x10": Shot(lambda: reversi(50, size=10, palette=WOOD) | {"sight": Sight.HAND}),
    "reversi-on-screen": Shot(lambda: reversi(9, size=6, board=Board.SCREEN)),
    "reversi-film": Shot(lambda: reversi() | camera() | {"recording": True}),
    "backgammon-film": Shot(backgammon_film),
    "reversi-clock": Shot(reversi_clock),
    "backgammon": Shot(backgammon),
    "backgammon-warning": Shot(wrong_play),
    "backgammon-dice-unseen": Shot(dice_unseen),
    "reversi-lost-track": Shot(lost_track),
    "backgammon-set-up": Shot(lambda: setting_up(far=False)),
    "backgammon-set-up-far": Shot(lambda: setting_up(far=True)),
    "backgammon-late": Shot(lambda: backgammon(36, palette=WOOD, clock=840)),
    "backgammon-hint": Shot(lambda: hint(BackgammonTable, 2)),
    "backgammon-opponent": Shot(opponent),
    "backgammon-take-back": Shot(blunder),
    "backgammon-on-screen": Shot(lambda: backgammon(board=Board.SCREEN)),
    "tracker": Shot(lambda: tracker("white", "cube", "white", "black")),
    "tracker-opening": Shot(lambda: tracker(turns=0, length=0, clock=0)),
    "tracker-doubled": Shot(lambda: tracker("white", "cube")),
    "tracker-crawford": Shot(lambda: tracker(EnterResult(WHITE, 2), "white", length=3)),
    "tracker-resignation": Shot(lambda: tracker(Resign(BLACK, 2))),
    "tracker-result": Shot(lambda: tracker(EnterResult(WHITE, 2))),
    "tracker-undone": Shot(lambda: tracker(Undo())),
    "menu": Shot(wrong_play, ("Menu",)),
    "tracker-real-dice": Shot(
        lambda: tracker("black", "cube", "black", turns=0, electronic_dice=False, score=(3, 2))
    ),
    "tracker-last-roll": Shot(lambda: tracker("white")),
    "tracker-before-crawford": Shot(lambda: tracker(EnterResult(WHITE, 2), length=3)),
    "enter-result": Shot(tracker, ("help",), "game"),
    "enter-result-size": Shot(
        lambda: tracker("white", "cube", "white", score=(3, 2), white_name="Åse"),
        ("help", "Åse"),
        "game",
    ),
    "adjust-score": Shot(lambda: tracker(score=(6, 2)), ("Menu", "Score and cube")),
    "adjust-cube": Shot(tracker, ("Menu", "Score and cube", "Cube")),
    "events": Shot(path=("Past games", "Events")),
    "event": Shot(path=("Past games", "Events", "Club")),
    "event-result": Shot(path=("Past games", "Events", "Club", "Enter a result")),
    "event-score": Shot(path=("Past games", "Events", "Club", "Enter a result", "White's score")),
    "resign": Shot(tracker, ("Menu", "Resign")),
    "adjust-clocks": Shot(tracker, ("Menu", "Adjust the clocks")),
    "leave-game": Shot(tracker, ("Menu", "Home", "New game", "Start")),
    "fairness": Shot(tracker, ("Menu", "Are the dice fair?")),
    "correct-square": Shot(reversi, ("Menu", "Correct the board")),
    "correct-point": Shot(backgammon, ("Menu", "Correct the board", "cube")),
    "correct-dice": Shot(real_dice, ("Menu", "Correct the dice")),
    "home": Shot(),
    "new-game": Shot(path=("New game",)),
    "new-tracker": Shot(path=("Dice and clock",)),
    "settings": Shot(path=("Settings",)),
    "settings-backgammon": Shot(path=("Settings", "Backgammon rules")),
    "settings-this-game": Shot(backgammon, ("Menu", "Settings", "This game")),
    "settings-speech": Shot(path=("Settings", "Speech")),
    "settings-mode": Shot(path=("New game", "Mode")),
    "name": Shot(path=("Dice and clock", "White's name", "New name", "Å", "s", "e")),
    "pick-name": Shot(path=("Dice and clock", "White's name")),
    "players": Shot(path=("Players",)),
    "player": Shot(path=("Players", "Åse")),
    "player-merge": Shot(path=("Players", "Åse", "Merge", "Bjørn")),
    "puzzles": Shot(path=("Puzzles",)),
    "puzzle-refuted": Shot(
        lambda: {"exercise": refuted("backgammon/04-hitting")}, ("Puzzles", "Backgammon", "4")
    ),
    "puzzle-refuted-disc": Shot(
        lambda: {"exercise": refuted("reversi/07-corners")}, ("Puzzles", "Reversi", "7")
    ),
    "past-games": Shot(path=("Past games",)),
    "past-game": Shot(path=("Past games", "11")),
    "delete-game": Shot(path=("Past games", "11", "Delete")),
    "replay": Shot(path=("Past games", "12", "Replay", "cube", "cube")),
    "replay-backgammon": Shot(path=("Past games", "11", "Replay", "cube")),
    "review": Shot(lambda: {"review": tables.review("reversi")}, ("Past games", "12", "Review")),
    "review-backgammon": Shot(
        lambda: {"review": tables.review("backgammon")}, ("Past games", "11", "Review")
    ),
    "review-disc": Shot(
        lambda: {"review": tables.review("reversi")}, ("Past games", "12", "Review", "Biggest mistakes")
    ),
    "review-mistake": Shot(
        lambda: {"review": tables.review("backgammon")}, ("Past games", "11", "Review", "Biggest mistakes")
    ),
    "review-errors": Shot(
        lambda: {"review": tables.review("reversi")},
        ("Past games", "12", "Review", "black", "black", "cube", "Order"),
    ),
    "study-choose": Shot(path=("Study",)),
    "study-id": Shot(path=("Study", "Type an ID", "f", "5", "d", "6")),
    "study-discs": Shot(path=("Past games", "12", "Replay", "cube", "cube", "Study this position")),
    "study-plays": Shot(path=("Past games", "11", "Study", "black", "black", "cube", "black")),
    "study-cube": Shot(path=("Study", "The board as it lies")),
    "study-rolls": Shot(path=("Study", "The board as it lies", "black")),
    "study-menu": Shot(path=("Past games", "11", "Study", "black", "black", "help")),
    "study-play-on": Shot(path=("Past games", "11", "Study", "help", "Play on from here")),
    "study-setting-out": Shot(setting_out),
    "lessons": Shot(path=("Learn", "Backgammon")),
    "lesson-set-up": Shot(lambda: lesson("reversi", camera=True), ("Learn", "Reversi", "1")),
    "lesson-task": Shot(lambda: lesson("backgammon", camera=False), ("Learn", "Backgammon", "1")),
    "lesson-question": Shot(lambda: lesson("backgammon", False, question=True), ("Learn", "Backgammon", "1")),
    "lesson-intro": Shot(lambda: lesson_step("backgammon/01-the-race"), IN_LESSON),
    "lesson-right": Shot(
        lambda: lesson_step("backgammon/04-hitting", *map(PickPlace, (13, 9, 9, 8))), IN_LESSON
    ),
    "lesson-marked": Shot(lambda: lesson_step("reversi/04-where-you-may-play"), IN_LESSON),
    "lesson-add-discs": Shot(
        lambda: lesson_step("reversi/02-whole-rows", seen=tables.discs_seen(Discs.start())), IN_LESSON
    ),
    "lesson-add-checkers": Shot(
        lambda: lesson_step(
            "backgammon/04-hitting", seen=tables.checkers_seen(Position.of({13: 5, 6: 2}, {6: 2, 8: 3}))
        ),
        IN_LESSON,
    ),
    "lesson-menu": Shot(lambda: lesson("backgammon", camera=False), (*IN_LESSON, "Menu")),
    "first-choose": Shot(path=("First game", "Backgammon")),
    "first-goal": Shot(lambda: first_game("backgammon", "goal")),
    "first-move": Shot(lambda: first_game("backgammon", "")),
    "first-blocked": Shot(lambda: first_game("backgammon", "blocked")),
    "first-lines": Shot(lambda: first_game("reversi", "lines")),
    "rules-reversi": Shot(reversi, ("Menu", "Rules", "black")),
    "rules-backgammon": Shot(backgammon, ("Menu", "Rules", *["black"] * 5)),
    "phone-off": Shot(lambda: {"phone": PhoneStatus()}, ("Phone",)),
    "phone": Shot(phone, ("Phone", "Switch the page on")),
    "phone-reversi-result": Shot(lambda: reversi(60) | phone()),
    "phone-backgammon-result": Shot(lambda: backgammon_won() | phone()),
    "phone-tracker-result": Shot(lambda: tracker(EnterResult(WHITE, 2)) | phone()),
    "camera": Shot(camera, ("Camera",)),
    "camera-corners": Shot(camera, ("Camera", "Mark the corners", "cube", "cube")),
    "camera-search": Shot(lambda: camera() | {"look": None, "troubles": ("glare",)}, start="game"),
    "camera-absent": Shot(lambda: {"sight": None, "gpio": False, "notices": FAULTS}, start="game"),
    "check-pieces": Shot(set_out, CHECK),
    "check-throw": Shot(set_out, (*CHECK, "They are set out")),
    "check-verdict": Shot(set_out, (*CHECK, "They are set out", "That's wrong", *["They are not read"] * 3)),
    "report": Shot(reversi, ("Menu", "That was wrong"), "game"),
    "guide": Shot(start="guide"),
    "guide-buttons": Shot(camera, (*GUIDE, "white"), "guide"),
    "guide-lights": Shot(camera, (*GUIDE, "Skip"), "guide"),
    "guide-ready": Shot(camera, (*GUIDE, "Skip", "Yes", "No", "Yes", "Yes", "Yes"), "guide"),
    "notices": Shot(lambda: {"notices": FAULTS}, ("Notices",)),
    "switch-off": Shot(path=("Switch off",)),
    "switching-off": Shot(path=("Switch off", "Switch off")),
}


@cache
def stored_games() -> Stored:
    records = ReversiTable(60).referee.record, BackgammonTable(12).referee.record

    def stored(id: int) -> tuple[Summary, Any]:
        record, day = records[id % 3 == 2], f"2026-12-{id + 10}"
        counts, outcome = (0, 60 - id % 4, 1, 0), (id != 11, WHITE, (33, 31))
        people = (1, 2), ("Åse", "Bjørn"), ("Åse", "Bjørn")
        return Summary(
            id, record.game, day, day, "Club night", Board.CAMERA, *counts, *outcome, *people
        ), record

    return [stored(id) for id in range(12, 0, -1)]


def staged(
    name: str, language: str = "en", size: tuple[int, int] = (800, 480), theme: Any = "standard"
) -> Stage:
    members, path, start = SCENES[name]
    settings = Settings(language="nb" if language == "nb" else "en", theme=theme)
    state = replace(
        Props(settings=settings, sight=Sight.CLEAR, gpio=True, speaks=True, can_shut_down=True),
        **members(),
    )
    stage = Stage(state, size, start, stored_games())
    for step in path:
        stage.choose("Norsk" if (step, language) == ("English", "nb") else _(step))
    return stage
