from dataclasses import replace

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Aim, Eye
from companion.app.pipeline import follow
from companion.game import events as ev
from companion.referee.commands import Resign
from companion.rules.player import Player
from companion.settings import Settings
from hardware.frame import Frame
from tests.app.stills import stills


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
