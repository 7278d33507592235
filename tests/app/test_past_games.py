"""Leaving a game, finding it again, and deleting it."""

import random
import re
from dataclasses import replace

import pytest
from companion.app.replay import Replay
from companion.records.convert import record_of

from companion.formats import files
from companion.game.options import Board
from companion.referee import commands as c
from companion.rules.player import Player
from companion.screen.pages import history
from companion.storage.log import Log
from tests.app.rig import TRACKER, running
from tools.screenshots.tables import glanced

READY = {"first_start_done": True}
COMMANDS = [c.Undo(), c.NewGame(), c.SwapTurn(), c.Accept(), c.EnterResult(Player.BLACK, 2), c.PauseClock()]
COMMANDS += [
    c.Resign(Player.WHITE),
    c.CorrectDie(0, 3),
    c.CorrectDie(1, 5),
    c.CorrectSquare("c3", Player.WHITE),
]


def open_first_past_game(rig):
    rig.choose("Past games")
    rig.press("cube")


def stored(folder):
    with Log(folder) as log:
        return log.summaries()


def test_a_game_on_a_board_that_was_never_seen_can_be_replayed():
    with running(flags=READY | {"game": "backgammon"}) as rig:
        rig.choose("New game", "Start")
        rig.press("white", "help")
        rig.choose("Home")
        open_first_past_game(rig)
        rig.choose("Replay")
        rig.press("cube")
        assert rig.page == "Replay"


def test_a_new_game_asks_first_and_the_one_left_is_resumed_under_its_own_names(data_folder):
    with running(wanted=TRACKER, flags=READY | {"white_name": "Åse"}) as rig:
        rig.open_game()
        dice = rig.view.dice
        rig.press("help")
        rig.choose(
            "Home",
            "Dice and clock",
            "White's name",
            "New name",
            "K",
            "Done",
            "Start backgammon",
            "No, play on",
        )
        assert (rig.page, rig.view.dice, rig.view.options.white_name) == ("GamePage", dice, "Åse")
        rig.press("help")
        rig.choose("Home", "Dice and clock", "Start backgammon", "Yes, start a new game")
        assert (rig.view.dice, rig.view.options.white_name) == ((), "K")
        rig.press("help")
        rig.choose("Home", "Past games")
        assert any(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d", text) for text in rig.screen.ui.canvas.written)
        rig.press("cube")
        rig.choose("Play on")
        assert (rig.page, rig.view.dice, rig.view.options.white_name) == ("GamePage", dice, "Åse")
    with running(wanted=TRACKER) as rig:
        assert rig.view.dice == dice
    assert len(stored(data_folder)) == 1


def test_a_finished_match_cannot_be_resumed():
    with running(wanted=TRACKER, flags={"match_length": 1}) as rig:
        rig.open_game()
        assert rig.controller.can_resume(1)
        rig.controller.command(c.EnterResult(Player.WHITE))
        assert not rig.controller.can_resume(1)


def test_deleting_asks_first_and_the_game_in_play_can_go_too(data_folder):
    with running(wanted=TRACKER, flags=READY) as rig:
        rig.open_game()
        rig.press("help")
        rig.choose("Home")
        open_first_past_game(rig)
        rig.choose("Delete", "No, keep it")
        assert len(stored(data_folder)) == 1
        rig.choose("Delete", "Yes, delete it")
        assert (rig.page, stored(data_folder), rig.view.dice) == ("History", [], ())
        rig.controller.command(c.Press(c.Button.WHITE))
        assert [game.id for game in stored(data_folder)] == [2]


def act_at_random(rng, rig):
    controller, view = rig.controller, rig.view
    chance = rng.random()
    if chance < 0.03:
        settings = controller.preferences.settings
        changes = {"white_name": rng.choice("AB"), "dice": rng.choice(("real", "electronic"))}
        controller.save_settings(replace(settings, **changes, match_length=rng.choice((0, 1, 3))))
    elif chance < 0.2:
        controller.command(rng.choice(COMMANDS))
    elif chance < 0.5 and c.MakeMove in view.allowed:
        position = view.position
        moves = (
            position.names(position.legal_moves)
            if view.game == "reversi"
            else position.legal_plays(view.dice)
        )
        controller.command(c.MakeMove(str(rng.choice(moves or [""]))))
    else:
        controller.command(c.Press(c.Button(rng.choice(("white", "black", "cube")))))


@pytest.mark.parametrize("board", list(Board))
@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_whatever_is_pressed_every_stored_game_replays_reviews_exports_and_resumes(game, board, data_folder):
    rng = random.Random(f"{game} {board}")
    with running(flags=READY | {"beavers": True, "variant": "6x6"}) as rig:
        clock = iter(range(10**6))
        rig.controller.feed.now = lambda: next(clock)
        rig.controller.session.dispatcher._throw = lambda: rng.randint(1, 6)
        for _game in range(5):
            rig.controller.new_game(board, game)
            for _act in range(40):
                act_at_random(rng, rig)
        games = stored(data_folder)
        assert len(games) >= 5 or (game, board) == ("reversi", Board.CAMERA)  # which no button can start
        for summary in games:
            with Log(data_folder) as log:
                events = log.events(summary.id)
            views, record = Replay(events), record_of(events)
            assert [view.moves for view in views][-1] == summary.moves
            if board is not Board.UNSEEN:
                rig.screen.ui.open(history.ReplayPage(views))
                rig.press("cube", "black")
            assert glanced(record).progress == 1
            assert files.write(record)
        for summary in games:
            rig.controller.resume(summary.id)
            act_at_random(rng, rig)
        assert rig.notices == []
