from dataclasses import replace
from itertools import takewhile

import pytest

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Aim, Eye
from companion.app.pipeline import follow
from companion.cli.demo import RECORDINGS
from companion.game import events as ev
from companion.referee import follower
from companion.referee.commands import Resign
from companion.rules.player import Player
from companion.settings import Settings
from hardware.frame import Frame
from hardware.recording import open_recording
from tests.app.stills import stills, truth


def told(pictures, **settings):
    frames = [Frame(picture, t) for t, picture in enumerate(pictures)]
    followed = follow(frames, Settings(**settings), settled=True)
    return [(referee.game, event.kind) for events, referee in followed for event in events]


def test_the_board_in_view_chooses_the_game_and_the_other_game_waits():
    reversi, backgammon = stills(), stills("backgammon")
    assert told([reversi[0], reversi[1], backgammon[0], reversi[2]]) == [
        ("reversi", "start"),
        ("reversi", "move"),
        ("backgammon", "start"),
        ("reversi", "move"),
    ]


def test_a_chosen_game_ignores_the_other():
    assert told(stills()[:2], game="backgammon") == []


def test_rules_changed_during_a_game_hold_from_the_next():
    eye, settings = Eye(Aim(), settled=True), Settings()
    dispatcher = Dispatcher(settings)
    start, moved = (eye.see(Frame(stills()[t], t)) for t in (0, 1))
    dispatcher.see(start)
    dispatcher.see(moved)
    dispatcher.change(replace(settings, variant="reverse"), 1)
    assert not dispatcher.referee.options.reverse
    dispatcher.do(Resign(Player.WHITE), 2)
    events = dispatcher.see(replace(start, t=3)) + dispatcher.see(replace(start, t=4, look=None))
    assert [event.options.reverse for event in events if isinstance(event, ev.Start)] == [True]


@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_work_that_is_done_ahead_changes_no_outcome_and_leaves_none_to_do(game, monkeypatch):
    eye, settings = Eye(Aim()), Settings(clock=True)
    plain, ahead = Dispatcher(settings, eye), Dispatcher(settings)
    last, kinds = truth(f"demo-{game}")["faults"][0]["to"] + 2, set()
    for frame in takewhile(lambda frame: frame.t < last, open_recording(RECORDINGS / f"{game}.mp4")):
        events = plain.see(glimpse := eye.see(frame))
        with monkeypatch.context() as patch:
            if work := ahead.foresee(glimpse):
                work()
            if ahead.referee:
                patch.delattr(follower, "follow")
            assert ahead.see(glimpse) == events
        assert not events or ahead.referee.view == plain.referee.view
        kinds |= {event.kind for event in events}
    assert "illegal" in kinds
