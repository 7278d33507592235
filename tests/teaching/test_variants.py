import pytest
from companion.records.convert import record_of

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
        rig.controller.new_game(Board.SCREEN, "backgammon")

        def play_white():
            view = rig.view
            if view.turn is Player.WHITE and view.phase is Phase.MOVE:
                plays = view.position.legal_plays(view.dice)
                rig.controller.command(c.MakeMove(str(plays[0]) if plays else ""))
            elif view.turn is not Player.BLACK:
                rig.controller.command(c.Press(c.Button.WHITE))
            return rig.view.moves >= 4

        rig.until(play_white)
        record, views = record_of(rig.events), rig.controller.replay(1)
    assert record.rules.variant is variant and not list(record.illegal_plays())
    assert {turn.player for turn in record.games[0].actions if turn.play} == set(Player)
    assert views[0].position == variant.start and views[len(views) - 1].moves >= 4
