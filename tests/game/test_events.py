import json

import pytest

from companion.game import events as e
from companion.game.codec import KINDS, from_stored, to_json, to_stored
from companion.game.narration import narrate
from companion.game.options import Board, Options
from companion.text import Text, phrase
from tests.referee.tables import BLACK, WHITE

OPTIONS = Options(board=Board.SCREEN, white_name="{Åse}", companion=BLACK, patience=2, score=(1, 0))
SAID = phrase("{name} did not flip {squares}.", name=Text("White"), squares="{e4}")
EVENTS = [
    e.Start("reversi", OPTIONS),
    e.OptionsChanged(OPTIONS),
    e.NextGame("backgammon", 2),
    e.Move(BLACK, "f5", ("e5",), "." * 64, t=1.5, clock=(1.0, 2.5, 0.0)),
    e.Pass(WHITE),
    e.Roll(WHITE, (3, 1)),
    e.Tie(4),
    e.Reroll(WHITE),
    e.PlayMade(WHITE, (3, 1), "8/5 6/5", "4HPwATCwZ/ABMA"),
    e.TurnEnded(WHITE),
    e.Double(WHITE, 2),
    e.Take(BLACK),
    e.Drop(BLACK),
    e.Beaver(BLACK, 4),
    e.Resignation(BLACK, 2),
    e.ResignationRefused(WHITE),
    e.Edit("4HPwATCwZ/ABMA", WHITE),
    e.ScoreSet((2, 1)),
    e.CubeSet(2, WHITE),
    e.FlagFell(WHITE),
    e.Illegal("missed_flip", SAID, Text("Flip e4.")),
    e.Repaired(),
    e.Stands(),
    e.Doubt(SAID, 1.5),
    e.Takeback(1, 4),
    e.ClockMark(),
    e.GameOver(None, black=32, white=32, score=(32, 32)),
]


def test_every_kind_of_event_survives_storage():
    assert {event.kind for event in EVENTS} == set(KINDS)
    assert [from_stored(json.loads(json.dumps(to_stored(event)))) for event in EVENTS] == EVENTS


@pytest.mark.parametrize(
    "stored",
    [{}, {"kind": "dance"}, {"kind": "pass"}, {"kind": "pass", "player": "red"}, {"kind": "tie", "die": "4"}],
)
def test_a_damaged_event_is_refused(stored):
    with pytest.raises(ValueError, match="not a stored event"):
        from_stored(stored)


def test_the_public_form_has_the_names_that_scripts_rely_on():
    shown = {event.kind: to_json(event) for event in EVENTS}
    assert shown["start"] == {"event": "start", "t": 0.0, "game": "reversi"}
    assert shown["move"].items() >= {"player": "black", "move": "f5", "flips": ["e5"], "t": 1.5}.items()
    assert shown["play"].items() >= {"event": "move", "dice": [3, 1], "position_id": "4HPwATCwZ/ABMA"}.items()
    assert shown["illegal"]["message"] == "White did not flip {e4}."
    assert shown["takeback"] == {"event": "takeback", "t": 0.0, "moves": 1}
    assert shown["game_over"].items() >= {"winner": None, "black": 32, "white": 32}.items()


def test_all_but_bookkeeping_is_narrated_and_a_name_stays_text():
    lines = {event.kind: narrate(event, OPTIONS) for event in EVENTS}
    assert [kind for kind, line in lines.items() if line is None] == [
        "options",
        "turn_ended",
        "clock",
    ]
    assert str(lines["play"]) == "{Åse} plays 3-1: 8/5 6/5."
