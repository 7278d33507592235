"""Studying and playing on, with the real loop behind the screen."""

import pygame
import pytest

from companion.analysis.analysing import analysing_game
from companion.formats import files
from companion.formats.pasted import any_position
from companion.language import _
from companion.rules.player import Player
from companion.settings import data_folder
from tests.app.rig import running
from tests.game.records import errors_on_both_sides
from tests.screen.hands import HANDS, Buttons, Keyboard, Touch
from tests.web.site import store
from tools.screenshots.stage import Stage

READY = {"first_start_done": True}
WIPED_OUT = "e6f4e3f6g5d6e7f5c5"
TOO_GOOD = "XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:0:0:0:8"
CRAWFORD = "XGID=-BBB--CAC-a-bAb--c-e-bA---:0:0:-1:26:6:2:1:7:10"


class Live(Stage):
    """A stage's ways of working the screen, on the whole companion."""

    def __init__(self, rig):
        self.rig, self.screen = rig, rig.screen

    def wait(self, seconds=2):
        self.rig.app.beat()
        self.rig.wait(seconds)

    @property
    def written(self):
        return self.ui.canvas.written

    def scored(self):
        self.rig.until(lambda: self.rig.wait(0.1) or not self.ui.page.scene.thinking)
        self.wait()
        assert self.ui.canvas.overflows == []
        return self.ui.page.scene

    def type(self, text):
        for character in text:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=0, unicode=character, mod=0))
        self.key(pygame.K_RETURN, "\r")


def try_move(hand, name):
    """A touch first shows a move, as stepping to it does."""
    hand.press("cube")
    hand.choose(name)
    if hand.stage.ui.targets:
        hand.choose(name)


@pytest.mark.parametrize(("way", "language"), [*zip(HANDS, ("en", "nb", "en"), strict=True)])
def test_a_stored_game_is_stepped_through_and_played_on_from_a_move_that_was_tried(way, language):
    store(next(files.read("f5d6c3d3")).events)
    with running(flags=READY | {"language": language}) as rig:
        hand = way(stage := Live(rig))
        hand.choose(_("Past games"), "1", _("Study"))
        for button in ("black", "black", "white"):
            hand.press(button)
        moves = stage.scored().moves
        assert {move.label for move in moves if move.score} == {"d6", "f4", "f6"}
        assert any(text.startswith(_("Played: {move}").format(move="d6")) for text in stage.written)
        try_move(hand, "f4")
        assert stage.scored().where.endswith(_("Tried: {moves}").format(moves="f4"))
        hand.press("help")
        hand.choose(_("Play on from here"), _("You play White"))
        assert rig.page == "GamePage" and rig.view.options.companion is Player.BLACK
        rig.until(lambda: rig.wait(1) or rig.view.moves)
        assert rig.app.games.record(2).lines[2].before.position == any_position("f5f4")


@pytest.mark.parametrize("way", [Buttons, Touch])
def test_an_error_is_found_in_the_review_and_studied_with_the_reviews_figures(way):
    (id,) = store(errors_on_both_sides())
    *_growing, review = analysing_game(data_folder(), id)
    play = review.errors[0]
    with running(flags=READY) as rig:
        hand = way(stage := Live(rig))
        hand.choose("Past games", "1", "Review", "Every error", "Whose")
        assert [text for text in stage.written if text.startswith("Move ")] == [
            "Move 2: Ada, 24/18",
            "Move 4: Ada, double",
        ]
        hand.choose("Whose", "Order")
        listed = [text for text in stage.written if text.startswith("Move ")]
        assert listed == ["Move 4: Bo, drop", "Move 1: Bo, 24/20"]
        hand.choose("Move 1")
        hand.press("cube")
        hand.press("cube")
        scores = {move.label: move.score for move in stage.scored().moves}
        assert len(scores) == 16
        assert all(scores[each.move] == review.score(play, each) for each in play.alternatives)
        try_move(hand, "8/5 6/5")
        assert [move.label for move in stage.scored().moves] == ["No double", "Double, take", "Double, pass"]
        hand.press("black")
        hand.choose("6-5")
        assert [die.face for die in stage.scored().dice] == [6, 5]


def test_a_typed_cube_decision_shows_each_action_with_the_gammons():
    with running(flags=READY) as rig:
        Keyboard(stage := Live(rig)).choose("Study", "Type an ID")
        stage.type(TOO_GOOD)
        hold, take, drop = (float(move.score) for move in stage.scored().moves)
        assert take > hold > drop == 1 and "Too good to double" in stage.written
        assert any(text.startswith("White wins") and "gammons" in text for text in stage.written)


def test_a_typed_position_shows_the_match_and_is_played_on_with_it():
    with running(flags=READY) as rig:
        (hand := Touch(stage := Live(rig))).choose("Study", "Type an ID")
        stage.type(CRAWFORD)
        assert stage.scored().board.cube is None
        assert {"Match to 7 · Crawford game", "2", "6", "125 pips", "96 pips"} <= set(stage.written)
        hand.press("help")
        hand.choose("Play on from here", "You play White")
        assert (rig.view.match, rig.view.dice) == (any_position(CRAWFORD).match, (2, 6))


def test_an_id_is_entered_by_the_buttons_and_a_wrong_one_can_be_mended():
    with running(flags=READY) as rig:
        (hand := Buttons(stage := Live(rig))).choose("Study", "Type an ID", "f", "Done")
        assert any(text.startswith("That is no XGID") for text in stage.written)
        hand.choose("Back", "5", "Done")
        assert len(stage.scored().moves) == 3


def test_an_answered_puzzle_is_studied_and_is_still_there_afterwards():
    list(analysing_game(data_folder(), *store(errors_on_both_sides())))
    with running(flags=READY | {"person": "Bo"}) as rig:
        (hand := Buttons(stage := Live(rig))).choose("Puzzles", "Your own mistakes")
        rig.until(lambda: rig.table.lesson)
        stage.wait()
        assert "Study" not in stage.written
        hand.choose("point 8", "point 5", "point 6", "point 5", "Study")
        assert stage.scored().moves[0].label == "8/5 6/5"
        hand.menu()
        assert rig.page == "LessonPage" and rig.table.lesson.position


def test_a_review_opens_with_the_move_that_lost_the_game_and_leaves_out_dealt_moves():
    (id,) = store(next(files.read(WIPED_OUT)).events)
    with running(flags=READY) as rig:
        (hand := Buttons(stage := Live(rig))).choose("Past games", "1", "Review")
        rig.until(lambda: rig.wait(0.3) or "Dealt moves: 0" in stage.written)
        assert "Black won 13–0" in stage.written and "lost the game" in stage.ui.targets[0].name
        assert min(error.number for error in rig.app.review(id).errors) < 7
        hand.choose("Dealt moves", "6")
        rig.until(lambda: rig.wait(0.3) or "Dealt moves: 6" in stage.written)
        assert min(error.number for error in rig.app.review(id).errors) > 6
