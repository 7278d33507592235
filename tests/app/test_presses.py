"""A press that was meant for an earlier scene does nothing, and any other works however quick it is."""

from contextlib import contextmanager
from unittest.mock import patch

import pygame
import pytest

from companion.app.options import GuidedOptions
from companion.app.session import WantedGame
from companion.errors import Stale
from companion.game import events as e
from companion.game.options import Board
from companion.game.state import Phase
from companion.referee.commands import Button, EnterResult, MakeMove, Press, Undo
from companion.rules.ending import Ending
from companion.screen.kit.theme import CORAL
from companion.teaching.views import LessonPhase
from tests.app.rig import TRACKER, running

QUICK = 0.15  # seconds between the two halves of a double press
READY = {"first_start_done": True}
REVERSI_CLOCK = WantedGame(Board.UNSEEN, "reversi")


@pytest.fixture(params=["screen", "no screen"])
def any_display(request, monkeypatch):
    if request.param == "no screen":
        monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")


@contextmanager
def playing(wanted=TRACKER, **flags):
    with running(wanted=wanted, flags=READY | flags) as rig:
        rig.stop_time()
        if wanted.board is Board.SCREEN:
            rig.table.begin(wanted.board, wanted.game)
        rig.wait(1)
        yield rig


def to_roll(rig):
    """Returns the player who is to roll."""
    rig.open_game()
    rig.press(rig.view.turn)
    return rig.view.turn


def place_of(rig, name):
    ui = rig.screen.ui
    return next(each.box.centre for each in (*ui.targets, *ui.shortcuts) if each.name.startswith(name))


def post(rig, after, kind, **details):
    rig.wait(after)
    pygame.event.post(pygame.event.Event(kind, **details))
    rig.app.beat()


def tap(rig, where, after=2):
    x, y = place_of(rig, where) if isinstance(where, str) else where
    post(rig, after, pygame.FINGERDOWN, touch_id=1, finger_id=0, x=x / 800, y=y / 480)


def tap_twice(rig, name):
    x, y = place_of(rig, name)
    tap(rig, (x, y))
    tap(rig, (x + 6, y - 4), QUICK)


def key(rig, character, after=2):
    post(rig, after, pygame.KEYDOWN, key=ord(character.lower()), unicode=character, mod=0)


def run_out_of_time(rig):
    rig.table.feed._origin -= 36_000


def test_a_double_press_on_roll_leaves_the_dice_in_view(any_display):
    with playing() as rig:
        player = to_roll(rig)
        rig.press(player)
        rig.press(player, player, player, player, after=QUICK)
        assert (rig.view.phase, rig.view.turn) == (Phase.MOVE, player)
        rig.press(player)
        assert rig.view.turn is player.opponent


def test_so_does_a_double_tap_or_a_double_key():
    with playing() as rig:
        player = to_roll(rig)
        tap_twice(rig, player)
        assert (rig.view.phase, rig.view.turn) == (Phase.MOVE, player)
        key(rig, " ")
        key(rig, " ", QUICK)
        assert (rig.view.phase, rig.view.turn) == (Phase.ROLL, player.opponent)


@pytest.mark.parametrize("first", ["white", "black"])
def test_both_players_may_press_for_the_opening_roll(any_display, first):
    with playing() as rig:
        dice = iter((2, 5) if first == "white" else (5, 2))
        rig.table.session.dispatcher._throw = lambda: next(dice)
        rig.table.begin(Board.UNSEEN, "backgammon")
        rig.press(first)
        rig.press(starter := rig.view.turn, after=QUICK)
        assert starter != first and (rig.view.phase, rig.view.turn) == (Phase.MOVE, starter)


def test_players_may_answer_each_other_at_once(any_display):
    with playing() as rig:
        player = to_roll(rig)
        rig.press("cube")
        rig.press(player.opponent, player, after=0.05)
        assert (rig.view.match.cube.value, rig.view.phase, rig.view.turn) == (2, Phase.MOVE, player)
    with playing(REVERSI_CLOCK) as rig:
        rig.press("white")
        rig.wait(1)
        rig.press(*["black", "white"] * 3, after=QUICK)
        assert sum(isinstance(event, e.TurnEnded) for event in rig.events) == 6


@pytest.mark.parametrize("wanted", [TRACKER, REVERSI_CLOCK], ids=lambda wanted: wanted.game)
def test_a_late_press_at_flag_fall_leaves_the_result_which_can_be_undone(any_display, wanted):
    with playing(wanted, clock=True, match_length=3) as rig:
        rig.press("white") if wanted is REVERSI_CLOCK else rig.open_game()
        loser = rig.view.turn
        run_out_of_time(rig)
        rig.press("cube", after=QUICK)
        for seconds in (QUICK, 1, 5):
            rig.press(loser, loser.opponent, after=seconds)
            if rig.screen:
                key(rig, " ", seconds)
        assert (rig.view.result.ending, rig.view.result.winner) == (Ending.TIME, loser.opponent)
        rig.do(Undo())
        assert (rig.view.result, rig.view.turn) == (None, loser)
        run_out_of_time(rig)
        rig.press("cube")
        assert rig.view.result is None and rig.table.session.id != 1


def test_a_flag_cannot_fall_between_a_scene_and_its_press():
    with playing(REVERSI_CLOCK) as rig:
        rig.press("white")
        run_out_of_time(rig)
        rig.table.act(rig.scene.number, Press(Button.CUBE))
        assert rig.view.clocks.paused and rig.table.session.id == 1


def test_a_press_just_after_any_result_does_not_put_it_away(any_display):
    with playing() as rig:
        rig.open_game()
        rig.do(EnterResult(rig.view.turn))
        rig.press("white", "black", after=1)
        assert rig.view.result
        rig.press("white")
        assert not rig.view.result


@pytest.mark.parametrize("gaps", [[QUICK] * 15, [1] * 5, [0.3] * 8 + [0.6]], ids=["fast", "slow", "tiring"])
def test_drumming_on_cube_after_a_double_never_drops(any_display, gaps):
    with playing() as rig:
        doubler = to_roll(rig)
        rig.press("cube")
        for gap in gaps:
            rig.press("cube", after=gap)
        assert rig.view.phase is Phase.DOUBLED
        rig.press("cube")
        assert (rig.view.result.ending, rig.view.result.winner) == (Ending.DROPPED, doubler)


def test_a_button_that_must_wait_is_dim_until_it_works():
    with playing() as rig:
        to_roll(rig)
        rig.press("cube")
        x, y = place_of(rig, "cube")
        surface, looks = rig.screen.ui.canvas.surface, []
        for seconds in (1, 0.4, 0.2):
            rig.wait(seconds)
            looks.append(sum(surface.get_at((round(x) + 70, round(y) + 14))))
        assert looks[0] == looks[1] < looks[2]


def test_a_request_for_an_earlier_scene_is_refused():
    with playing() as rig:
        to_roll(rig)
        number = rig.scene.number
        rig.do(Undo())
        before = list(rig.events)
        with pytest.raises(Stale):
            rig.table.act(number, Undo())
        assert rig.events == before


def test_a_double_tap_on_undo_undoes_one_thing_and_calmly_says_which():
    with playing(WantedGame(Board.SCREEN, "reversi")) as rig:
        for move in ("f5", "d6", "c3"):
            rig.do(MakeMove(move))
        tap(rig, "Menu")
        tap_twice(rig, "Undo")
        canvas = rig.screen.ui.canvas
        assert (rig.page, rig.view.moves) == ("GamePage", 2)
        assert "Undone: Black plays c3." in canvas.written
        assert not pygame.mask.from_threshold(canvas.surface, CORAL, (1, 1, 1)).count()


@pytest.mark.parametrize("by", ["touch", "button"])
def test_a_double_press_does_not_fall_through_a_closing_menu(by):
    with playing() as rig:
        player = to_roll(rig)
        rig.press(player)
        rig.menu()
        if by == "touch":
            tap_twice(rig, "Undo")  # which lies over a player's card
        else:
            rig.choose("Undo")
            rig.press("cube", after=QUICK)
        assert isinstance(rig.events[-1], e.Takeback)
        assert (rig.view.phase, rig.view.turn) == (Phase.ROLL, player) and "Undone" in rig.scene.remark


@pytest.mark.parametrize("path", [("Learn", "Reversi", "5."), ("Puzzles", "Backgammon", "9.")], ids=str)
def test_a_double_press_on_an_answer_does_not_skip_the_verdict(path):
    with playing(WantedGame()) as rig:
        for name in path:
            tap(rig, name)
        rig.until(lambda: rig.table.lesson and rig.table.lesson.options)
        rig.press("cube")
        rig.until(lambda: rig.table.lesson.phase in (LessonPhase.RIGHT, LessonPhase.WRONG))
        verdict, tutor = rig.table.lesson.phase, rig.table.tutor
        with patch.object(tutor, "lesson_input", wraps=tutor.lesson_input) as given:  # a puzzle goes on later
            rig.press("cube", after=QUICK)
        assert not given.called and rig.table.lesson.phase is verdict
        rig.press("cube")
        rig.until(lambda: rig.table.lesson.phase is not verdict)


def test_a_double_tap_on_next_does_not_answer_what_follows():
    with playing(WantedGame()) as rig:
        for name in ("Learn", "Reversi", "5.", "Black loses"):
            tap(rig, name)
        tap_twice(rig, "Try again")  # the last answer comes to lie under the finger
        assert rig.table.lesson.phase is LessonPhase.TASK


def test_a_double_press_skips_no_rule_of_a_first_game(any_display):
    with playing() as rig:
        rig.table.session.dispatcher._throw = iter((3, 1)).__next__
        rig.table.begin(Board.SCREEN, "backgammon", GuidedOptions(alone=False))
        rig.press("white")
        rig.press("white", after=QUICK)
        assert (rig.scene.tip.heading, rig.scene.remark) == ("The dice", "")


def test_a_menu_can_be_stepped_through_quickly():
    with playing() as rig:
        rig.open_game()
        rig.menu()
        rig.press("black", "black", "white", "black", "black", after=0.05)
        assert (rig.page, rig.screen.ui.page.focus) == ("GameMenu", 3)


def test_double_letters_can_be_typed_and_tapped():
    with playing(WantedGame()) as rig:
        for name in ("Dice and clock", "White's name", "New name"):
            tap(rig, name)
        for character in "Ann":
            key(rig, character, 0.05)
        tap_twice(rig, "e")
        tap(rig, "Done", QUICK)
        assert rig.app.settings.white_name == "Annee"


def test_a_checker_is_moved_to_the_next_point_by_two_quick_taps_and_then_done_has_the_focus():
    with playing(WantedGame(Board.SCREEN, "backgammon")) as rig:
        dice = iter((2, 1))
        rig.table.session.dispatcher._throw = lambda: next(dice)
        rig.table.begin(Board.SCREEN, "backgammon")
        rig.press("white")
        tap(rig, "point 6")
        for name in ("point 5", "point 6", "point 4"):
            tap(rig, name, QUICK)
        ui = rig.screen.ui
        assert ui.targets[ui.page.focus].name == "Done"
        rig.press("cube")
        assert [event.move for event in rig.events if isinstance(event, e.PlayMade)] == ["6/5 6/4"]
