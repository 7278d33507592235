"""The live loop on a camera that shows recorded pictures."""

import threading
import time
from contextlib import contextmanager

import pytest

from companion.app import feeds, notices
from companion.app.eye import Eye
from companion.app.session import WantedGame
from companion.game import events as ev
from companion.game.options import Board
from companion.referee import follower
from companion.referee.commands import Resign
from companion.rules.player import Player
from companion.settings import load_settings
from companion.storage.log import Log
from companion.teaching.lessons import titles
from hardware.camera import Camera
from hardware.errors import CameraError, CameraFault
from hardware.frame import Frame
from hardware.rig import Optics
from tests.app.rig import running
from tests.app.stills import first_moves, played, stills


class Lens:
    """Sees `picture`, or raises it."""

    name = "test camera"

    def __init__(self, picture):
        self.picture, self.adjusted = picture, 0

    def capture(self):
        time.sleep(0.03)
        if isinstance(picture := self.picture, Exception):
            raise picture
        return picture

    def adjust(self):
        self.adjusted += 1

    def close(self):
        pass


@contextmanager
def filming(picture, **flags):
    lens = Lens(picture)
    camera = Camera(Optics(), lambda optics: lens)
    camera.RETRY_SECONDS = 0.02
    with running(source=camera, flags={"first_start_done": True} | flags) as rig:
        rig.lens = lens
        yield rig


def show(rig, moves):
    rig.lens.picture = stills()[moves]
    rig.until(lambda: rig.view and rig.events and rig.view.moves == moves)


def moves_in(events):
    return played([event.move for event in events if isinstance(event, ev.Move)])


def test_setting_out_the_pieces_begins_a_game_that_outlives_an_unplugged_camera():
    with filming(stills()[0]) as rig:
        show(rig, 0)
        assert (rig.page, rig.lit) == ("GamePage", {"black", "sight"})
        show(rig, 1)
        rig.lens.picture = CameraError(CameraFault.UNPLUGGED, "gone")
        rig.until(lambda: rig.notices)
        assert rig.notices == [notices.CAMERA[CameraFault.UNPLUGGED]]
        assert rig.lit == {"white"}
        show(rig, 2)
        assert (rig.notices, rig.lit) == ([], {"black", "sight"})
        assert moves_in(rig.events) == first_moves(2)


@pytest.mark.parametrize("fault", CameraFault)
def test_the_tracker_works_whatever_ails_the_camera(fault):
    with filming(CameraError(fault, "the cause")) as rig:
        rig.until(lambda: rig.notices)
        rig.choose("Dice and clock")
        rig.choose("Start backgammon")
        rig.press("white")
        assert isinstance(rig.events[-1], ev.Roll | ev.Tie)
        assert rig.said == [f"{notices.CAMERA[fault]} (the cause)"]


def test_a_restart_catches_up_with_moves_made_meanwhile(data_folder):
    with filming(stills()[0]) as rig:
        show(rig, 0)
        show(rig, 1)
    with filming(stills()[3]) as rig:
        show(rig, 3)
    with Log(data_folder) as log:
        assert len(log.summaries()) == 1
        assert moves_in(log.events(1)) == first_moves(3)


def test_buttons_are_answered_while_vision_is_stuck_and_its_backlog_is_dropped(monkeypatch):
    seen, free = [], threading.Event()
    see = Eye.see

    def slow(eye, frame):
        seen.append(frame.t)
        free.wait()
        return see(eye, frame)

    monkeypatch.setattr(Eye, "see", slow)
    with filming(stills()[0]) as rig:
        rig.until(lambda: seen)
        rig.table.begin(Board.UNSEEN, "backgammon")
        rig.until(lambda: rig.page == "GamePage")
        rig.press("white")
        assert rig.events
        rig.until(lambda: rig.table.feed.now() > seen[0] + 0.5)
        free.set()
        rig.until(lambda: len(seen) > 1)
    assert seen[1] - seen[0] > 0.25


def test_a_picture_that_trips_vision_does_not_end_the_game():
    with filming(stills()[0][..., 0, 0]) as rig:
        rig.until(lambda: rig.notices == [notices.UNREADABLE_PICTURE])
        show(rig, 0)
        assert rig.notices == []


def test_the_guide_shows_the_picture_but_begins_no_game():
    with filming(stills()[0], first_start_done=False) as rig:
        rig.until(lambda: rig.table.feed.look)
        while not rig.screen.wants_camera:
            rig.press("cube")
            rig.app.beat()
        rig.until(lambda: rig.screen.ui.snapshot.frame is not None)
        assert rig.events == []
        rig.screen.ui.close(1)
        rig.screen.ui.change_settings(first_start_done=True)
        rig.until(lambda: rig.events and rig.lens.adjusted)


def test_tapped_corners_are_stored_and_given_to_vision(data_folder):
    corners = ((10.0, 10.0), (700.0, 10.0), (700.0, 500.0), (10.0, 500.0))
    with filming(stills()[0]) as rig:
        rig.app.change_settings({"corners": corners})
        rig.app.beat()
        assert rig.table.feed.eye.aim.corners == load_settings(data_folder)[0].corners == corners


def test_the_board_belongs_to_a_lesson_while_it_lasts():
    with filming(stills()[0]) as rig:
        show(rig, 0)
        rig.table.start_lesson(titles("reversi")[0].name)
        rig.lens.picture, look = stills()[1], rig.table.feed.look
        rig.until(lambda: rig.table.feed.look is not look and rig.table.feed.look.rows != look.rows)
        rig.app.beat()
        assert moves_in(rig.events) == []


class Film:
    settled = False

    def __iter__(self):
        return (Frame(stills()[min(number // 12, 1)], number / 20) for number in range(24))


def test_a_recording_keeps_its_pace():
    with running(source=Film(), wanted=WantedGame(Board.CAMERA)) as rig:
        began = time.monotonic()
        rig.until(lambda: rig.table.feed.ended)
        assert time.monotonic() - began > 1.1


def test_a_recording_drops_frames_when_vision_is_late(monkeypatch):
    seen = []
    monkeypatch.setattr(feeds, "LATE_SECONDS", 0.01)
    monkeypatch.setattr(
        feeds.RecordingFeed, "_watch", lambda feed, frame: (seen.append(frame.t), time.sleep(0.2))
    )
    with running(source=Film(), wanted=WantedGame(Board.CAMERA)) as rig:
        rig.until(lambda: rig.table.feed.ended)
    assert 2 <= len(seen) < 10


def test_a_recordings_picture_is_shown_beside_the_board():
    with running(source=Film(), wanted=WantedGame(Board.CAMERA)) as rig:
        rig.until(lambda: rig.table.feed.ended)
        assert rig.view and rig.screen.wants_camera
        assert rig.screen.ui.snapshot.frame is not None


def test_a_press_is_answered_while_the_follower_works_and_its_stale_work_is_not_used(monkeypatch):
    working, go_on, follow = threading.Event(), threading.Event(), follower.follow

    def slowly(*given):
        if threading.current_thread().name == "follower":
            working.set()
            assert go_on.wait(60)
        return follow(*given)

    with filming(stills()[0]) as rig:
        show(rig, 0)
        show(rig, 1)
        monkeypatch.setattr(follower, "follow", slowly)
        rig.lens.picture = stills()[2]
        rig.until(working.is_set)
        rig.do(Resign(Player.WHITE))
        assert rig.scene.over
        go_on.set()
        rig.until(lambda: not rig.table._ahead)
        assert rig.scene.over and rig.view.moves == 1
