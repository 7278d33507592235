import os
import subprocess
import sys
from dataclasses import replace

import pygame
import pytest

from companion.analysis.review import Review
from companion.presenter.colours import FELT, legible
from companion.presenter.games import colours_of
from companion.presenter.pictures import Mark
from companion.presenter.scene import spectators_scene
from companion.presenter.shades import brightness
from companion.presenter.snapshot import Notice
from companion.referee.layout import LAYOUTS
from companion.rules.player import Player
from companion.screen import review_picture
from companion.screen.boards.placing import board_in
from companion.screen.display import Display
from companion.screen.kit.box import Box
from companion.screen.kit.theme import GOLD
from companion.screen.pages.game import GamePage
from companion.screen.pages.home import Home
from companion.screen.pages.settings import SettingsPage
from companion.text import Text
from tools.screenshots import scenes, tables
from tools.screenshots.scenes import staged
from vision.evidence import Palette, Sight


def board_of(view):
    scene = spectators_scene(view, None)
    return board_in(Box(0, 0, 500, 400), scene.board, scene.colours)


def test_an_unchanged_screen_is_not_redrawn():
    stage = staged("reversi")
    view, draws = stage.state.game, stage.screen.draws
    stage.show(game=replace(view))
    stage.show(game=replace(view, sight=Sight.MOVING), sight=Sight.MOVING, frame=scenes.camera()["frame"])
    stage.wait(60)
    assert stage.screen.draws == draws
    stage.show(game=replace(view, prompt=Text("Flip d4.")))
    assert stage.screen.draws == draws + 1


def test_dice_tumble_and_come_to_rest_on_the_roll():
    stage = staged("tracker")
    at_rest, view = pygame.image.tostring(stage.ui.canvas.surface, "RGB"), stage.state.game
    stage.show(game=replace(view, throws=view.throws + 1))
    stage.wait(0.1)
    assert pygame.image.tostring(stage.ui.canvas.surface, "RGB") != at_rest
    stage.wait(0.5)
    draws = stage.screen.draws
    stage.wait()
    assert pygame.image.tostring(stage.ui.canvas.surface, "RGB") == at_rest and stage.screen.draws == draws


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_touches_turn_with_the_picture(size, rotation):
    stage = staged("home", size=size)
    stage.ui.page.focus = [target.name for target in stage.ui.targets].index("Settings")
    stage.show(settings=replace(stage.state.settings, rotation=rotation, sound=False))
    lit = pygame.mask.from_threshold(pygame.display.get_surface(), GOLD, (1, 1, 1))
    stage.click(lit.connected_component().centroid())
    assert isinstance(stage.ui.page, SettingsPage)


def finger(kind, stage, name, shift=0.0):
    x, y = next(target.box.centre for target in stage.ui.targets if target.name == name)
    pygame.event.post(pygame.event.Event(kind, touch_id=1, finger_id=0, x=x / 800 + shift, y=y / 480))
    return x, y


def test_a_desktops_touch_acts_once_though_it_is_also_a_click():
    stage = staged("settings")
    pixel = finger(pygame.FINGERDOWN, stage, "Beeps")
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1, touch=True))
    stage.wait()
    assert not stage.state.settings.sound


def test_a_resistive_panels_chatter_is_one_touch():
    stage = staged("settings")
    for step in range(8):
        finger(pygame.FINGERDOWN, stage, "Beeps", step / 200)
        finger(pygame.FINGERUP, stage, "Beeps", step / 200)
        stage.wait(0.03)
        assert not stage.state.settings.sound


def test_the_console_gets_vsync_and_its_first_frame_twice(monkeypatch):
    flips = []
    monkeypatch.setattr(os, "environ", {**os.environ})
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(os.environ["SDL_RENDER_VSYNC"]))
    display = Display(fullscreen=False)
    display.show()
    assert flips == ["1", "1"]
    display.show()
    display.close()
    assert len(flips) == 3


def test_a_game_that_begins_comes_up_once():
    stage = staged("home")
    stage.show(**scenes.reversi())
    assert isinstance(stage.ui.page, GamePage)
    stage.choose("Menu")
    stage.choose("Home")
    stage.show(**scenes.reversi(21))
    assert isinstance(stage.ui.page, Home)


def test_a_fault_is_announced_for_a_while_and_then_listed():
    stage = staged("reversi")
    stage.show(notices=(Notice("The disk is full.", "No space left"),))
    assert "The disk is full." in stage.ui.canvas.written
    stage.wait(6)
    assert "The disk is full." not in stage.ui.canvas.written
    stage.choose("Notices")
    assert {"The disk is full.", "No space left"} <= set(stage.ui.canvas.written)


def test_closing_the_window_asks_to_quit():
    stage = staged("home")
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    stage.wait()
    assert stage.calls == [("quit",)]


@pytest.mark.parametrize("driver", ["offscreen", "no-such-driver"])
def test_having_nothing_to_draw_on_is_said_aloud(driver):
    code = "from companion.screen.display import Display; Display(fullscreen=False)"
    environment = os.environ | {"SDL_VIDEODRIVER": driver}
    ran = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert "NoDisplay: No display" in ran.stderr


def test_a_turned_board_is_marked_and_labelled_as_the_players_see_it():
    view = scenes.unflipped(9)["game"]
    (square,) = view.repair
    squares, rows = (list(zip(*reversed(grid), strict=True)) for grid in (view.squares, view.rows))
    picture = board_of(replace(view, squares=squares, rows=tuple(map("".join, rows)))).picture
    ((row, column),) = [cell for cell, mark in picture.marks.items() if mark is Mark.FLIP]
    assert picture.down[row] + picture.across[column] == square == squares[row][column]
    assert "".join(picture.across) == "87654321"


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_checkers_are_borne_off_beside_their_own_home(layout):
    view = replace(scenes.backgammon()["game"], layout=layout, mover=Player.WHITE)
    board = board_of(view)
    ace, tray = (board.area(layout.place(Player.WHITE, point)).centre for point in (1, 0))
    assert tray == pytest.approx(ace, abs=45)


@pytest.mark.parametrize("grey", [0, 30, 128, 255])
def test_any_set_stays_legible(grey):
    same = (grey, grey, grey)
    colours = legible(Palette(same, same, same, (same, same)), FELT)
    dark, board, light = map(brightness, (colours.dark, colours.board, colours.light))
    assert dark + 0.12 < board < light - 0.2
    assert all(abs(brightness(point) - board) > 0.07 for point in colours.points)


@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_a_review_is_saved_as_a_picture(game, tmp_path):
    review = tables.review(game)
    review_picture.save(review, tmp_path / "æøå.png")
    review_picture.save(Review(game), tmp_path / "empty.png")
    full, empty = (pygame.image.load(tmp_path / name) for name in ("æøå.png", "empty.png"))
    assert len(review.mistakes) == 3 and full.get_height() > 3 * empty.get_height()
    boards = pygame.mask.from_threshold(full, colours_of(game).board, (2, 2, 2))
    row = round(review_picture.ROW * review_picture.SCALE)
    for top in range(empty.get_height(), full.get_height(), row):
        assert boards.overlap_area(pygame.Mask((full.get_width(), row - 60), fill=True), (0, top)) > 50_000


def test_only_a_mouse_that_moves_brings_the_arrow():
    stage = staged("home")
    pygame.mouse.set_visible(False)
    for moved in ((0, 0), (3, 0)):
        stage.screen._handle(stage.ui, pygame.event.Event(pygame.MOUSEMOTION, pos=(9, 9), rel=moved))
        assert pygame.mouse.get_visible() == any(moved)
