"""Leaving a game, finding it again, and deleting it."""

import random
import re

import pytest

from companion.app.eye import Glimpse
from companion.app.studying import study_of
from companion.app.table import can_resume
from companion.formats import files
from companion.game.events import count_moves
from companion.game.options import Board
from companion.referee import commands as c
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant
from companion.screen.pages import history
from companion.storage.log import Log
from companion.teaching.study.study import Bookmark, Origin
from tests.app.rig import TRACKER, running
from tests.teaching.looks import look_at
from tools.screenshots.studies import glanced_scene
from tools.screenshots.tables import glanced
from vision.evidence import Sight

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
        assert rig.page == "ReplayPage"


def test_a_new_game_asks_first_and_the_one_left_is_resumed_under_its_own_names(data_folder):
    with running(wanted=TRACKER, flags=READY | {"white_name": "Åse"}) as rig:
        rig.open_game()
        dice = rig.view.dice
        rig.menu()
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
        rig.menu()
        rig.choose("Home", "Dice and clock", "Start backgammon", "Yes, start a new game")
        assert (rig.view.dice, rig.view.options.white_name) == ((), "K")
        rig.menu()
        rig.choose("Home", "Past games")
        assert any(re.match(r"\d+ [A-Z][a-z]{2} \d{4}", text) for text in rig.screen.ui.canvas.written)
        rig.press("cube")
        rig.choose("Play on")
        assert (rig.page, rig.view.dice, rig.view.options.white_name) == ("GamePage", dice, "Åse")
    with running(wanted=TRACKER) as rig:
        assert rig.view.dice == dice
    assert len(stored(data_folder)) == 1


def test_a_finished_match_cannot_be_resumed():
    with running(wanted=TRACKER, flags={"match_length": 1}) as rig:
        rig.open_game()
        assert can_resume(rig.app.games.record(1))
        rig.do(c.EnterResult(Player.WHITE))
        assert not can_resume(rig.app.games.record(1))


def test_deleting_asks_first_and_the_game_in_play_can_go_too(data_folder):
    with running(wanted=TRACKER, flags=READY) as rig:
        rig.open_game()
        rig.menu()
        rig.choose("Home")
        open_first_past_game(rig)
        rig.choose("Delete", "No, keep it")
        assert len(stored(data_folder)) == 1
        rig.choose("Delete", "Yes, delete it")
        assert (rig.page, stored(data_folder), rig.view.dice) == ("PastGames", [], ())
        rig.do(c.Press(c.Button.WHITE))
        assert [game.id for game in stored(data_folder)] == [2]


def act(rig, command):
    rig.table.act(rig.scene.number, command)


def act_at_random(rng, rig):
    view, chance = rig.view, rng.random()
    if chance < 0.03:
        changes = {"white_name": rng.choice("AB"), "dice": rng.choice(("real", "electronic"))}
        rig.app.change_settings(changes | {"match_length": rng.choice((0, 1, 3))}, rng.random() < 0.5)
    elif chance < 0.2:
        act(rig, rng.choice(COMMANDS))
    elif chance < 0.5 and c.MakeMove in view.allowed:
        position = view.position
        moves = (
            position.names(position.legal_moves)
            if view.game == "reversi"
            else position.legal_plays(view.dice)
        )
        act(rig, c.MakeMove(str(rng.choice(moves or [""]))))
    else:
        act(rig, c.Press(c.Button(rng.choice(("white", "black", "cube")))))


@pytest.mark.parametrize("board", list(Board))
@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_whatever_is_pressed_every_stored_game_replays_reviews_exports_and_resumes(game, board, data_folder):
    rng = random.Random(f"{game} {board}")
    with running(flags=READY | {"beavers": True, "variant": "6x6"}) as rig:
        clock = iter(range(10**6))
        rig.table.feed.now = lambda: next(clock)
        rig.table.session.dispatcher._throw = lambda: rng.randint(1, 6)
        for _game in range(5):
            rig.table.begin(board, game)
            if (game, board) == ("reversi", Board.CAMERA):  # which no button can start
                position = Position.start(Variant(6))
                for _look in range(4):
                    rig.table.session.see(Glimpse(next(clock), Sight.CLEAR, look_at(position), photo=True))
                    position = position.play(rng.choice(position.legal_moves))
            for _act in range(40):
                rig.table.watch(rig.app.settings, aiming=False)
                act_at_random(rng, rig)
        games = stored(data_folder)
        assert len(games) >= 5
        for summary in games:
            record = rig.app.games.record(summary.id)
            assert sum(count_moves(line.events) for line in record.lines) == summary.moves
            rig.screen.ui.open(page := history.ReplayPage(summary.id, record))
            rig.press("cube")
            assert page.index == min(history.LEAP, len(record.lines) - 1)
            if summary.moves:
                study = study_of(Origin(summary.id), rig.app.games)
                assert all(glanced_scene(study, Bookmark(at)).prompt for at in range(len(study.plies))[-3:])
            assert glanced(record).progress == 1
            assert files.write(record)
        resumable = [summary.id for summary in games if can_resume(rig.app.games.record(summary.id))]
        assert resumable
        for id in resumable:
            rig.table.resume(id)
            assert (rig.table.session.id, rig.view.moves) == (id, rig.app.games.summary(id).moves)
            act_at_random(rng, rig)
        assert rig.notices == []
