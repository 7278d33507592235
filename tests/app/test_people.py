"""Players, their settings and their puzzles, in the whole live companion."""

import shutil

from companion.app import reviews
from companion.game.events import Move
from companion.game.options import Board
from companion.referee.commands import EnterResult, MakeMove
from companion.rules.player import Player
from companion.storage.log import Log
from companion.teaching.views import LessonPhase
from tests.app.rig import TRACKER, running
from tests.storage.test_released import RELEASED
from tests.teaching.mistakes import poor_game

READY = {"first_start_done": True}


def change(rig, **changes):
    rig.app.change_settings(changes)
    return rig.app.settings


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
        assert rig.app.settings.black_help == "hints"
        assert change(rig, person="Bjørn").level == 4


def test_a_name_is_typed_once_and_then_picked():
    with running(flags=READY) as rig:
        for item in ("Players", "New name", "A", "d", "a", "Done"):
            rig.choose(item)
        rig.press("help")
        for item in ("Dice and clock", "Black's name", "Ada"):
            rig.choose(item)
        assert rig.app.settings.black_name == "Ada"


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
        rig.table.begin(Board.SCREEN, "reversi")
        rig.do(MakeMove("f5"))
        assert (rig.view.options.white_name, rig.view.options.black_name) == ("", "Ada")
        assert {each.name: each.games for each in rig.app.players.people()} == {"Ada": 1, "Bo": 0}
        start, move = rig.app.games.record(1).lines[:2]
        for position in (rig.view.position, start.after.position):
            assert [position.at(square) for square in (0, 63, 7)] == [Player.BLACK, Player.BLACK, None]
        assert not move.find(Move).stood and move.after.position == move.before.position.play(
            start.after.position.square("f5")
        )


def test_a_finished_game_is_analysed_unasked_and_its_mistakes_come_back_as_puzzles(data_folder, monkeypatch):
    monkeypatch.setitem(reviews.QUIET, False, 0)
    with Log(data_folder, write=True) as log:
        log.add([poor_game(white_name="Ada", black_name="Bo")])
    with running(flags=READY) as rig:
        tutor = rig.table.tutor
        rig.until(lambda: rig.app.players.profile(2).due)
        for item in ("Puzzles", "Who are you?", "Bo", "Your own mistakes"):
            rig.choose(item)
        rig.until(lambda: tutor.lesson)
        for place in ("point 13", "point 7", "point 8", "point 7"):
            rig.choose(place)
        assert tutor.lesson.phase is LessonPhase.RIGHT
        rig.choose("Next")
        rig.until(lambda: tutor.lesson.options)
        rig.choose("drop")
        rig.until(lambda: "enough to play on for" in str(tutor.lesson.text))
        assert (rig.app.profile(2).due, rig.app.settings.lessons_done) == ((), ())
    with Log(data_folder) as log:
        assert sorted(standing.streak for standing in log.roster.standings(2).values()) == [0, 1]


def test_names_for_the_next_match_leave_the_unfinished_one_alone_and_this_game_renames_it():
    def names():
        return rig.scene.cards[0].name, rig.app.games.summary(1).names[0]

    with running(wanted=TRACKER, flags=READY | {"white_name": "Åse", "match_length": 3}) as rig:
        rig.open_game()
        rig.menu()
        rig.choose("Settings", "Players", "White's name", "New name", "K", "Done")
        assert (rig.app.settings.white_name, *names()) == ("K", "Åse", "Åse")
        rig.menu()
        rig.choose("This game")
        assert "Åse" in rig.screen.ui.canvas.written
        rig.choose("White's name", "K")
        assert names() == ("K", "K")


def test_money_play_goes_on_with_a_person_who_is_renamed():
    with running(wanted=TRACKER, flags={"white_name": "Åse"}) as rig:
        rig.open_game()
        rig.app.players.rename(rig.app.players.named("Åse").id, "Aase")
        assert rig.scene.cards[0].name == "Aase"
        rig.do(EnterResult(Player.WHITE))
        rig.open_game()
        assert (rig.table.session.id, rig.view.match.white) == (1, 1)
