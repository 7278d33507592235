"""Everything works by buttons alone, keyboard alone and touch alone."""

from dataclasses import fields, replace

import pygame
import pytest

from companion.game.options import Board
from companion.language import LANGUAGES
from companion.presenter.choices import Tutoring
from companion.referee import commands as c
from companion.rules.player import Player
from companion.screen.pages.correct import CorrectBoard
from companion.screen.pages.game import GamePage
from companion.screen.pages.home import Home
from companion.screen.pages.lesson import LessonPage
from companion.screen.pages.settings import Section, SettingsPage
from companion.screen.widgets import QuestionPage
from companion.settings import Settings, load_settings, save_settings
from companion.teaching.views import LessonAction, PickOption, PickPlace
from tests.screen.hands import HANDS, Buttons, Keyboard, Touch
from tools.screenshots.scenes import FAULTS, SCENES, reversi, staged
from vision.evidence import Sight

by_each_hand = pytest.mark.parametrize("hand", HANDS)
# On these the buttons answer a question, and do not move a focus.
DIRECT = {"guide-buttons", "guide-lights"}


def at(name, hand):
    stage = staged(name)
    return stage, hand(stage)


@pytest.mark.parametrize("name", sorted(set(SCENES) - DIRECT))
def test_every_target_can_be_reached_and_home_too(name):
    stage = staged(name)
    if count := len(stage.ui.targets):
        for hand in (Buttons, Keyboard):
            assert len(hand(stage).reachable()) == count
    for _page in range(6):
        if isinstance(stage.ui.page, GamePage):
            stage.press("help", held=True)
            Buttons(stage).choose("Home")
        elif isinstance(stage.ui.page, LessonPage):
            stage.press("help", held=True)
            Buttons(stage).choose("Leave the lesson")
        elif not isinstance(stage.ui.page, Home):
            stage.press("help", held=True)
    assert isinstance(stage.ui.page, Home)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_setting_can_be_changed_to_a_value_that_is_stored(language, tmp_path):
    stage, changed = staged("settings", language), set()
    start = stage.state.settings

    def try_each():
        page = stage.ui.page
        for target in list(stage.ui.targets):
            stage.touch(target.box.centre)
            assert stage.ui.canvas.overflows == []
            if isinstance(stage.ui.page, Section) and isinstance(page, SettingsPage):
                try_each()
            elif isinstance(stage.ui.page, QuestionPage):
                stage.touch(stage.ui.targets[-1].box.centre)
            now = stage.state.settings
            changed.update(
                each.name for each in fields(now) if getattr(now, each.name) != getattr(start, each.name)
            )
            save_settings(now, tmp_path)
            assert load_settings(tmp_path) == (now, None)
            stage.ui.close(stage.ui.pages.index(page) + 1)
            stage.show(settings=replace(start, white_help="none", black_help="none"))

    try_each()
    elsewhere = {
        "white_name",
        "black_name",
        "event",
        "lessons_done",
        "lesson_steps",
        "first_start_done",
        "corners",
    }
    elsewhere |= {"person", "phone", "show_chances", "score", "crawford_game"}
    assert changed == {each.name for each in fields(Settings)} - elsewhere


@by_each_hand
def test_a_match_is_set_up_and_started(hand):
    stage, hand = at("home", hand)
    hand.choose(
        "Dice and clock",
        "Black's name",
        "New name",
        "Ø",
        "y",
        "x",
        "erase",
        "Done",
        "Match length",
        "Match to 5",
    )
    hand.choose("Start backgammon")
    assert (stage.state.settings.black_name, stage.state.settings.match_length) == ("Øy", 5)
    assert stage.calls == [("begin", Board.UNSEEN, "backgammon")]
    assert isinstance(stage.ui.page, GamePage)


def test_a_name_can_be_typed():
    stage, hand = at("new-tracker", Keyboard)
    hand.choose("White's name", "New name")
    for character in "Bo Whx":
        stage.key(ord(character.lower()), character)
    stage.key(pygame.K_BACKSPACE)
    hand.confirm()
    assert stage.state.settings.white_name == "Bo Wh"


@by_each_hand
def test_buttons_go_to_the_referee_even_when_it_will_refuse(hand):
    stage, hand = at("tracker", hand)
    for button in ("white", "black", "cube"):
        hand.press(button)
    assert stage.calls == [("act", 0, c.Press(c.Button(name))) for name in ("white", "black", "cube")]


def test_the_space_bar_is_the_button_of_the_player_on_turn():
    stage = staged("tracker")
    stage.key(pygame.K_SPACE, " ")
    assert stage.calls == [("act", 0, c.Press(c.Button(stage.state.game.turn)))]


@by_each_hand
@pytest.mark.parametrize(
    ("name", "path", "command"),
    [
        ("reversi-warning", ["Undo"], c.Undo()),
        ("reversi-warning", ["Accept the board"], c.Accept()),
        ("reversi-warning", ["Correct the board", "c4", "A black"], c.CorrectSquare("c4", Player.BLACK)),
        ("backgammon", ["Correct the board", "the bar", "black 2"], c.CorrectPoint(24, -2)),
        ("tracker", ["Resign", "White"], c.Resign(Player.WHITE, 1)),
        ("tracker", ["Start again", "Yes"], c.NewGame()),
    ],
)
def test_the_menu_gives_commands_and_goes_back_to_the_game(hand, name, path, command):
    stage, hand = at(name, hand)
    hand.menu()
    hand.choose(*path)
    assert stage.calls == [("act", 0, command)]
    assert isinstance(stage.ui.page, GamePage)


@by_each_hand
def test_a_result_takes_three_presses(hand):
    stage, hand = at("tracker", hand)
    for button in ("help", "black", "cube"):
        hand.press(button)
    assert stage.calls == [("act", 0, c.EnterResult(Player.BLACK, 3))]
    assert isinstance(stage.ui.page, GamePage)


@by_each_hand
def test_a_die_is_corrected(hand):
    stage, hand = at("correct-dice", hand)
    hand.choose("1:4")
    hand.back()
    assert stage.calls == [("act", 0, c.CorrectDie(1, 4))]
    assert isinstance(stage.ui.page, GamePage)


@by_each_hand
def test_a_move_is_made_on_the_screens_board(hand):
    stage, hand = at("reversi-on-screen", hand)
    position = stage.state.game.position
    square = position.name(position.legal_moves[-1])
    hand.choose(square)
    assert stage.calls == [("act", 0, c.MakeMove(square))]


@by_each_hand
def test_hints_and_take_backs_go_to_the_tutor(hand):
    stage, by = at("reversi-idea", hand)
    by.press("help")
    assert stage.calls == [("act", 0, Tutoring.HINT)]
    stage, by = at("backgammon-take-back", hand)
    by.press("white")
    by.press("help")
    assert stage.calls == [("act", 0, Tutoring.TAKE_BACK), ("act", 0, Tutoring.PLAY_ON)]


@by_each_hand
def test_a_lesson_is_answered_and_left(hand):
    stage, by = at("lesson-task", hand)
    place = stage.state.exercise.places[0]
    by.choose(f"point {place}")
    by.press("help")
    by.menu()
    by.choose("Leave the lesson")
    assert stage.calls[1:] == [
        ("lesson_input", PickPlace(place)),
        ("lesson_input", LessonAction.HINT),
        ("start_lesson", None),
    ]
    stage, by = at("lesson-question", hand)
    by.choose(str(stage.state.exercise.options[1]))
    assert stage.calls[1:] == [("lesson_input", PickOption(1))]


@by_each_hand
def test_an_older_game_is_stepped_through(hand):
    stage, hand = at("past-games", hand)
    hand.choose("Older", "3.", "Replay")
    for button in ("cube", "black", "black", "white"):
        hand.press(button)
    assert "11/61" in stage.ui.canvas.written


@by_each_hand
def test_the_guide_tries_each_light_and_names_what_failed(hand):
    stage, hand = at("guide", hand)
    hand.choose("English", "Done", "Skip")
    for button in ("white", "cube", "help", "cube", "white", "white", "black", "white", "white"):
        hand.press(button)
    assert "The Black button, The warning light" in stage.ui.canvas.written
    lights = [{"white"}, {"black"}, {"warning"}, {"sight"}, {"buzzer"}, None]
    assert stage.calls == [("test", names) for names in lights]
    hand.choose("Done")
    assert stage.state.settings.first_start_done and isinstance(stage.ui.page, Home)


@by_each_hand
def test_switching_off_asks_first(hand):
    stage, hand = at("home", hand)
    hand.choose("Switch off", "Not now", "Switch off")
    assert stage.calls == []
    hand.choose("Switch off")
    assert stage.calls == [("shut_down",)]


def test_tapped_corners_are_given_in_the_cameras_pixels():
    stage, hand = at("camera", Touch)
    hand.choose("Mark the corners")
    top, size = 8 + (406 - 390) / 2, 520 / 640  # where the 640x480 picture lies
    corners = [(100, 80), (540, 60), (600, 420), (40, 400)]
    for order in ((0, 2, 1, 3), (0, 1, 2, 3)):
        assert stage.settings.corners is None
        for nth in order:
            stage.touch((10 + corners[nth][0] * size, top + corners[nth][1] * size))
    assert [(round(x), round(y)) for x, y in stage.settings.corners] == corners


@pytest.mark.parametrize("hand", [Buttons, Keyboard])
def test_corners_can_be_placed_without_touch(hand):
    stage, hand = at("camera", hand)
    hand.choose("Mark the corners")
    for button in ["black", "cube", "white", "cube"] + ["cube"] * 6:
        hand.press(button)
    assert stage.settings.corners[0] == pytest.approx((0.205 * 640, 0.145 * 480))


@by_each_hand
@pytest.mark.parametrize("name", ["reversi-warning", "tracker"])
def test_any_games_menu_repeats_what_was_said_and_leads_to_the_rules_and_settings(hand, name):
    stage, by = at(name, hand)
    by.menu()
    by.choose("Say it again")
    assert stage.calls == [("again",)] and isinstance(stage.ui.page, GamePage)
    by.menu()
    by.choose("Rules")
    by.press("black")
    by.back()
    goal, second, closed = (words for _name, words in stage.calls[1:])
    assert goal.startswith("The goal.") and second.startswith(("Trap", "The way round")) and not closed
    by.choose("Settings")
    assert isinstance(stage.ui.page, SettingsPage)


def test_home_tiles_keep_their_places():
    stage = staged("home")
    before = {target.name: target.box for target in stage.ui.targets}
    stage.ui.game_was_shown = True
    stage.show(notices=FAULTS, **reversi())
    after = {target.name: target.box for target in stage.ui.targets}
    assert before.items() < after.items() and {"Play on", "Notices"} < after.keys()


def test_the_level_of_help_shown_is_the_one_that_is_given():
    stage = staged("settings")
    Touch(stage).choose("Players")
    assert "All the help" not in stage.ui.canvas.written and "No help" in stage.ui.canvas.written
    Touch(stage).choose("Help for Black", "Hints")
    settings = stage.state.settings
    assert (settings.mode, settings.black_help, settings.white_help) == ("teach", "hints", "none")


@pytest.mark.parametrize(("sight", "words"), [(None, "no camera"), (Sight.CLEAR, "begins by itself")])
def test_the_guide_promises_a_game_that_begins_by_itself_only_with_a_camera(sight, words):
    stage = staged("guide")
    stage.show(sight=sight, gpio=False)
    Touch(stage).choose("English", "Done", *["Skip"] * bool(sight))
    assert [text for text in stage.ui.canvas.written if "camera" in text or "by itself" in text][0].count(
        words
    )


def test_the_buttons_are_harmless_once_there_is_nothing_left_to_correct():
    stage = staged("correct-square")
    stage.show(**reversi(60))
    for button in ("white", "black", "cube", "help"):
        stage.press(button)
    assert stage.calls == [] and not isinstance(stage.ui.page, CorrectBoard)
