"""What is shown and offered, beside a real referee."""

import pytest

from companion.game.options import Board
from companion.presenter.choices import Destination
from companion.presenter.games import PRESENTERS
from companion.presenter.scene import scene_of, spectators_scene
from companion.referee import commands as c
from companion.teaching.views import Teaching
from tools.screenshots.tables import WHITE, BackgammonTable, ReversiTable
from vision.evidence import Sight

REPAIRS = {"Correct the board", "Change whose turn it is"}


def scene(table):
    return scene_of(table.view, Sight.CLEAR, Teaching())


@pytest.mark.parametrize("kind", [ReversiTable, BackgammonTable])
def test_camera_repairs_are_offered_only_at_a_real_board(kind):
    real = scene(kind(4, electronic_dice=kind is BackgammonTable))
    assert {"Correct the board", "Camera"} < {choice.label for choice in real.menu}
    assert real.correctable and "camera" in real.correcting
    on_screen = scene(kind(4, board=Board.SCREEN))
    assert not {choice.label for choice in on_screen.menu} & {*REPAIRS, "Correct the dice", "Camera"}
    assert (on_screen.correctable, on_screen.correcting) == ((), "")


def test_whose_turn_it_is_can_be_changed_only_at_a_real_board():
    for board, changes in ((Board.CAMERA, True), (Board.SCREEN, False)):
        table = ReversiTable(4, board=board)
        before = table.view.turn
        table.do(c.SwapTurn())
        assert (table.view.turn is not before) == changes


@pytest.mark.parametrize("board", [Board.SCREEN, Board.UNSEEN])
def test_the_crawford_games_cube_is_drawn_nowhere(board):
    table = BackgammonTable(2, length=2, board=board)

    def cubes():
        scenes = scene(table), spectators_scene(table.view, None)
        last_line = PRESENTERS["backgammon"].line_picture(table.referee.record.lines[-1])
        pictures = [each.board for each in scenes] + [last_line] if board is Board.SCREEN else []
        return [each.cube for each in (*scenes, *pictures)]

    assert None not in cubes()
    table.do(c.EnterResult(WHITE))
    table.roll()
    assert scene(table).crawford and set(cubes()) == {None}


def test_spectators_get_no_controls():
    table = ReversiTable(4, board=Board.SCREEN)
    assert scene(table).spots and scene(table).buttons[c.Button.HELP].action is Destination.MENU
    watched = spectators_scene(table.view, None)
    assert not (watched.spots or watched.buttons or watched.menu)
