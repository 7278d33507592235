"""Studying the board under the camera, and playing on from a position on it."""

import pytest

from companion.app.eye import Glimpse
from companion.app.studying import study_of
from companion.errors import CompanionError
from companion.formats.pasted import any_position
from companion.game.options import Board
from companion.referee.commands import MakeMove, Resign, Undo
from companion.referee.layout import LAYOUTS
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.teaching.study.study import Origin, PlayOn
from tests.app.rig import running
from tests.teaching.looks import look_at
from vision.evidence import Sight

READY = {"first_start_done": True}
DISCS = "f5d6c3d3c4f4c5b3c2e6"
CHECKERS = "XGID=-BBB--CAC-a-bAb--c-e-bA---:1:-1:-1:26:2:4:0:7:10"


class Camera:
    """Perfect vision, in the place of the rig's feed."""

    def __init__(self, rig):
        self.rig, self.t, self.look = rig, 0.0, None
        rig.table.feed.sight, rig.table.feed.glimpses = Sight.CLEAR, self._glimpses

    def _glimpses(self):
        look, self.look = self.look, None
        self.t += 0.5
        yield Glimpse(self.t, Sight.CLEAR, look)

    def lay(self, position, **how):
        self.look = self.rig.table.feed.look = look_at(position, **how)
        later = self.t + 2
        self.rig.until(lambda: self.t >= later)


def play_on(rig, position, side, board="camera"):
    study = study_of(Origin(position=position), rig.app.games)
    rig.app.studying.play_on(study, study.opening, PlayOn(side, Board(board)), rig.app.settings)
    rig.app.beat()


def kinds(rig):
    return [event.kind for event in rig.app.games.record(rig.table.session.id).standing]


@pytest.mark.parametrize("turned", range(4))
def test_discs_are_set_out_any_way_round_and_the_game_goes_on_from_them(turned):
    position = any_position(DISCS)
    with running(flags=READY) as rig:
        (camera := Camera(rig)).lay(reversi.Position.start(), turned=turned)
        play_on(rig, DISCS, Player.BLACK)
        camera.lay(position.with_disc(position.square("e6"), None), turned=turned)
        assert (rig.page, rig.scene, rig.table.setting_out.board.marks) == (
            "SettingOutPage",
            None,
            {(5, 4): "place"},
        )
        camera.lay(position, turned=turned)
        assert rig.page == "GamePage" and rig.view.position == position
        camera.lay(after := position.play(position.square("c6")), turned=turned)
        reply = rig.until(lambda: rig.wait(1) or rig.view.expected, 20)
        camera.lay(after.play(after.square(reply)), turned=turned)
        assert kinds(rig) == ["start", "edit", "move", "move"] and rig.view.last.move == reply


@pytest.mark.parametrize("layout", LAYOUTS)
def test_checkers_are_set_out_any_way_round_and_the_given_roll_is_played(layout):
    now = any_position(CHECKERS)
    play = now.position.find_play(now.dice, "15/9 13/11")
    with running(flags=READY | {"dice": "real"}) as rig:
        (camera := Camera(rig)).lay(backgammon.Position.start(), layout=layout)
        play_on(rig, CHECKERS, Player.WHITE)
        assert (rig.table.setting_out.board.changes, rig.table.setting_out.board.cube) == ({}, 2)
        camera.lay(play.result, layout=layout)
        assert sorted(rig.table.setting_out.board.changes.values()) == [(0, 1), (0, 1), (1, 0), (1, 0)]
        camera.lay(now.position, layout=layout)
        assert (rig.view.match, rig.view.dice, rig.view.layout) == (now.match, now.dice, layout)
        camera.lay(play.result, layout=layout)
        rig.press("white")
        rig.until(lambda: rig.view.moves)
        assert kinds(rig) == ["start", "cube", "edit", "roll", "play"]
        assert rig.view.last.position_id == play.result.id and rig.view.turn is Player.BLACK


def test_setting_out_can_be_left_for_the_screen_or_given_up():
    with running(flags=READY) as rig:
        Camera(rig)
        play_on(rig, DISCS, Player.BLACK)
        rig.press("help")
        assert (rig.page, rig.table.setting_out, rig.app.games.summaries()) == ("Home", None, [])
        play_on(rig, CHECKERS, Player.WHITE)
        rig.choose("Use the screen")
        assert rig.page == "GamePage" and rig.view.options.board is Board.SCREEN and rig.scene.spots


def test_a_game_from_a_position_is_resumed_and_undo_stops_at_that_position():
    with running(flags=READY) as rig:
        play_on(rig, DISCS, Player.BLACK, "screen")
        rig.do(MakeMove("c6"))
        rig.until(lambda: rig.wait(1) or rig.view.moves == 2)
    with running(flags=READY) as rig:
        assert (rig.view.moves, rig.view.options.companion) == (2, Player.WHITE)
        rig.do(Undo())
        assert rig.view.position == any_position(DISCS) and Undo not in rig.view.allowed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_board_with_no_game_behind_it_is_studied_as_it_lies(layout):
    board = any_position(CHECKERS).position
    with running(flags=READY) as rig:
        (camera := Camera(rig)).lay(board, layout=layout)
        study = study_of(rig.app.studying.seen(rig.app.settings), rig.app.games)
        scene = rig.app.studying.scene(study, study.opening)
        assert study.position(study.opening).position == board and scene.board.layout == layout
        other = rig.app.studying.scene(study, scene.menu[-1].action)
        assert other.board.points == scene.board.points and other.board.layout != layout
        camera.lay(board, layout=layout, hidden=~look_at(board).hidden)
        with pytest.raises(CompanionError, match="cannot read the whole board"):
            rig.app.studying.seen(rig.app.settings)


def test_the_board_of_the_game_in_play_is_studied_with_its_moves_but_not_in_record_mode():
    start = reversi.Position.start()
    with running(flags=READY) as rig:
        (camera := Camera(rig)).lay(start)
        camera.lay(start.play(start.square("f5")))
        origin = rig.app.studying.seen(rig.app.settings)
        study = study_of(origin, rig.app.games)
        assert study.back(study.opening) and study.position(study.opening) == rig.view.position
        rig.app.change_settings({"mode": "record"}, this_game=True)
        for aid in (
            lambda: rig.app.studying.seen(rig.app.settings),
            lambda: rig.app.studying.scene(study, study.opening),
            lambda: play_on(rig, DISCS, Player.BLACK),
        ):
            with pytest.raises(CompanionError, match="No aid"):
                aid()
        assert "No aid" in str(rig.app.review(origin.game).trouble)
        rig.do(Resign(Player.WHITE))
        assert rig.app.studying.scene(study, study.opening).moves
