from dataclasses import replace

from companion.app.signals import lights, sound
from companion.game.events import GameOver, Illegal, Move
from companion.game.options import Mode, Options
from companion.game.state import Phase
from companion.presenter.scene import scene_of
from companion.referee.games import referee_for
from companion.referee.view import Slip
from companion.rules.player import Player
from companion.teaching.views import Teaching
from companion.text import Text
from hardware.buzzer import Sound
from vision.evidence import Sight

WORDS = Text("")
SLIP, MOVE = Illegal("missed_flip", WORDS, WORDS), Move(Player.BLACK, "f5", ("e5",), "")


def scene(phase, **more):
    view = referee_for("reversi", Options()).view
    return scene_of(replace(view, phase=phase, **more), None, Teaching())


def test_a_warning_is_lit_and_a_hand_does_not_put_out_the_sight_light():
    warned = scene(Phase.MOVE, turn=Player.BLACK, warning=Slip("missed_flip", WORDS, WORDS, WORDS))
    assert lights(warned, Sight.HAND, 0) == {"black", "warning", "sight"}
    assert lights(None, Sight.DARK, 0) == set()


def test_the_winners_light_blinks():
    won = scene(Phase.OVER, result=GameOver(Player.WHITE))
    assert [lights(won, None, now) for now in (0.1, 0.6)] == [set(), {"white"}]


def test_record_mode_sounds_no_warning():
    assert sound([SLIP, MOVE], Mode.REFEREE) is Sound.WARNING
    assert sound([SLIP, MOVE], Mode.RECORD) is Sound.TICK
