"""Players, their settings and their puzzles, in the whole live companion."""

import shutil
from dataclasses import replace

from companion.records.backgammon import BackgammonRecord
from companion.records.convert import events_of, record_of
from tests.formats.test_released import RELEASED
from tests.teaching.test_review import dropped

from companion.app import reviews
from companion.game.options import Board
from companion.referee.commands import MakeMove
from companion.rules.player import Player
from companion.storage.log import Log
from companion.teaching.views import LessonPhase
from tests.app.rig import running

READY = {"first_start_done": True}


def change(rig, **changes):
    rig.controller.save_settings(replace(rig.controller.preferences.settings, **changes))
    return rig.controller.preferences.settings


def test_a_released_folders_help_and_lessons_go_with_their_people(data_folder):
    shutil.copytree(RELEASED[1], data_folder, dirs_exist_ok=True)
    with running() as rig:
        swapped = change(rig, white_name="Bjørn", black_name="åse")
        assert (swapped.white_help, swapped.black_help) == ("hints", "full")
        assert change(rig, person="Åse").lessons_done == ("reversi/01-trap-a-disc",)
        assert change(rig, person="Bjørn").lessons_done == ()
        change(rig, level=4, language="en", lessons_done=("reversi/07-corners",))
        back = change(rig, person="Åse")
        assert (back.level, back.language, back.lessons_done) == (1, "nb", ("reversi/01-trap-a-disc",))
    with running(flags={"black_name": "Bjørn", "white_name": "Kari"}) as rig:
        assert rig.controller.preferences.settings.black_help == "hints"
        assert change(rig, person="Bjørn").level == 4


def test_a_name_is_typed_once_and_then_picked():
    with running(flags=READY) as rig:
        for item in ("Players", "New name", "A", "d", "a", "Done"):
            rig.choose(item)
        rig.press("help")
        for item in ("Dice and clock", "Black's name", "Ada"):
            rig.choose(item)
        assert rig.controller.preferences.settings.black_name == "Ada"


def test_the_companion_takes_nobodys_name_and_gives_corners():
    with running(flags=READY) as rig:
        change(rig, white_name="Ada", white_help="hints")
        moved = change(rig, opponent="white", handicap=2)
        assert (moved.white_name, moved.black_name, moved.black_help, moved.person) == (
            "",
            "Ada",
            "hints",
            "Ada",
        )
        change(rig, white_name="Bo")
        rig.controller.new_game(Board.SCREEN, "reversi")
        rig.controller.command(MakeMove("f5"))
        assert (rig.view.options.white_name, rig.view.options.black_name) == ("", "Ada")
        assert {each.name: each.games for each in rig.controller.players.people()} == {"Ada": 1, "Bo": 0}
        record = record_of(rig.controller.session.dispatcher.referee.record.events)
        for position in (rig.view.position, record.actions[0].position):
            assert [position.at(square) for square in (0, 63, 7)] == [Player.BLACK, Player.BLACK, None]
        assert not record.moves[0].stood and record.moves[0].follows(record.actions[0].position)


def test_a_finished_game_is_analysed_unasked_and_its_mistakes_come_back_as_puzzles(data_folder, monkeypatch):
    monkeypatch.setitem(reviews.QUIET, False, 0)
    with Log(data_folder, write=True) as log:
        log.add([events_of(BackgammonRecord(names=("Ada", "Bo"), games=(dropped(),)))])
    with running(flags=READY) as rig:
        tutor = rig.controller.tutor
        rig.until(lambda: rig.controller.reviews.analyses.sources())
        for item in ("Puzzles", "Who are you?", "Bo", "Your own mistakes"):
            rig.choose(item)
        rig.until(lambda: tutor.lesson)
        for place in ("13", "7", "8", "7"):
            rig.choose(place)
        assert tutor.lesson.phase is LessonPhase.RIGHT
        rig.choose("Next")
        rig.until(lambda: tutor.lesson.options)
        rig.choose("drop")
        rig.until(lambda: "enough to play on for" in str(tutor.lesson.text))
        settings, progress = rig.controller.preferences.settings, rig.controller.players.progress(2)
        assert (progress.due, settings.lessons_done) == ((), ())
    with Log(data_folder) as log:
        assert sorted(standing.streak for standing in log.roster.standings(2).values()) == [0, 1]
