"""Check my set, on the demo films' rendered pictures."""

from dataclasses import replace
from itertools import takewhile

import pytest

from companion.cli.demo import RECORDINGS
from companion.presenter.set_check import THROWS, SetCheck
from hardware.recording import open_recording
from tests.app.stills import stills
from tests.app.test_camera import filming, show
from vision.watcher import Watcher


@pytest.fixture(scope="module")
def start():
    return Watcher("backgammon").glance(stills("backgammon")[0])


def verdict(look, wrong_throws=0, troubles=()):
    check = SetCheck()
    check.take_pieces(look, troubles)
    for throw in range(THROWS):
        assert not check.done
        check.take_throw(look, throw >= wrong_throws)
    assert check.done
    well, title, lines = check.verdict()
    return well, " ".join([title, *lines])


def scaled(look, times):
    return replace(look, corners=tuple((x * times, y * times) for x, y in look.corners))


def test_the_verdict_follows_what_was_misread_and_names_the_cause(start):
    assert verdict(start)[0]
    assert "mostly work" in verdict(start, wrong_throws=1)[1]
    well, said = verdict(scaled(start, 0.5), wrong_throws=2)
    assert not well and "often be misread" in said and "2 of 4" in said
    assert "The dice are too small: lower the camera, or use the screen's dice." in said
    assert "The dice are hard to read" in verdict(scaled(start, 3), wrong_throws=2)[1]
    assert "Switch on a lamp" in verdict(start, troubles=("dark",))[1]
    misread = replace(start, points=start.points[[1, 0, *range(2, 24)]])
    assert "Places read wrong: 2" in verdict(misread)[1]


def test_the_same_throw_is_not_asked_about_twice():
    frames = takewhile(lambda frame: frame.t < 16, open_recording(RECORDINGS / "backgammon.mp4"))
    first, second = (Watcher("backgammon").glance(frame.image) for frame in frames if frame.t in (4, 14))
    check = SetCheck()
    assert len(check.dice(first)) == 2
    check.take_throw(first, True)
    assert (len(check.dice(first)), len(check.dice(second))) == (0, 2)


def test_it_asks_before_leaving_a_game_and_what_is_set_out_meanwhile_is_no_move():
    with filming(stills()[0]) as rig:
        for moves in range(3):
            show(rig, moves)
        rig.press("help")
        rig.choose("Camera", "Check my set", "Yes, check my set")
        played, rig.lens.picture = len(rig.events), stills()[0]
        rig.until(lambda: (rig.table.feed.look.squares.argmax(axis=2) > 0).sum() == 4)
        rig.choose("They are set out")
        assert "This set is read well" in rig.screen.ui.canvas.written
        assert len(rig.events) == played
        rig.choose("Done")
        rig.until(lambda: rig.page == "GamePage" and len(rig.events) > played)
        assert [event.kind for event in rig.events[played:]] == ["start"]
