import pytest

from companion.game.events import PlayMade
from companion.game.options import Board
from companion.game.state import Phase
from companion.referee import commands as c
from companion.rules.backgammon import Variant
from companion.rules.player import Player
from companion.teaching import opponent
from tests.app.rig import running


@pytest.mark.parametrize("variant", [Variant.NACKGAMMON, Variant.TAVLA])
def test_the_companion_plays_a_variant_on_the_screen_and_it_is_replayed(monkeypatch, variant):
    monkeypatch.setattr(opponent, "PAUSE", 0)
    flags = {
        "backgammon_variant": variant.value,
        "opponent": "black",
        "cube": False,
        "first_start_done": True,
    }
    with running(flags=flags) as rig:
        rig.table.begin(Board.SCREEN, "backgammon")

        def play_white():
            view = rig.view
            if view.turn is Player.WHITE and view.phase is Phase.MOVE:
                plays = view.position.legal_plays(view.dice)
                rig.do(c.MakeMove(str(plays[0]) if plays else ""))
            elif view.turn is not Player.BLACK:
                rig.do(c.Press(c.Button.WHITE))
            return rig.view.moves >= 4

        rig.until(play_white)
        record = rig.app.games.record(1)
    plays = [event for event in record.standing if isinstance(event, PlayMade)]
    assert record.options.variant is variant and not any(play.stood for play in plays)
    assert {play.player for play in plays} == set(Player)
    assert record.lines[0].after.position == variant.start and record.moves >= 4
