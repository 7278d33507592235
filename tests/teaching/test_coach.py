"""The tutor beside a real referee."""

import random
import re
import threading
from dataclasses import replace
from itertools import chain, pairwise

import pytest

from companion.analysis.decision import BUILT_IN
from companion.analysis.diagram import Marks
from companion.analysis.reversi.decision import DiscMove
from companion.engines.outside import Engines
from companion.game import events
from companion.game.options import Board, Mode, Options
from companion.game.state import Phase
from companion.presenter.scene import scene_of
from companion.referee.commands import Button, MakeMove, Press, Resign, Touch
from companion.referee.games import referee_for
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.settings import Settings
from companion.teaching.tutor import Tutor
from companion.teaching.views import Topic
from tests.teaching.looks import certain, look_at
from tools.tutor import benchmark
from vision.evidence import Die

BLACK, WHITE = Player.BLACK, Player.WHITE


class Table:
    def __init__(self, game, dice=(), **options):
        rng = random.Random(5)
        throws = chain(dice, iter(lambda: rng.randint(1, 6), None))
        options = Options(**{"mode": Mode.TEACH, "board": Board.SCREEN} | options)
        self.referee = referee_for(game, options, lambda: next(throws))
        self.tutor, self.settings, self.now = Tutor(Engines(), rng), Settings(), 0.0

    @property
    def view(self):
        return self.referee.view

    @property
    def text(self):
        return str(self.teaching.text)

    @property
    def teaching(self):
        return self.tutor.teaching

    def beat(self):
        self.now += 0.5
        self.referee.tick(self.now)
        self.tutor.follow(self.view, self.settings, self.now)
        for command in self.tutor.commands():
            self.referee.do(command, self.now)
            assert self.view.remark is None

    def settle(self, beats=2):
        """Let some time pass, and all thinking finish."""
        for _ in range(beats):
            self.beat()
            self.tutor._thinker._thread.submit(int).result()
        self.tutor.follow(self.view, self.settings, self.now)

    def do(self, *commands):
        self.settle(1)
        for command in commands:
            self.referee.do(command, self.now)
            assert self.view.remark is None
            self.settle(1)

    def show(self, position, **how):
        self.referee.see(look_at(position, **how), self.now)
        self.settle(4)

    def help(self):
        self.tutor.help()
        self.settle()


@pytest.fixture
def sit():
    tables = []
    yield lambda *game, **options: tables.append(Table(*game, **options)) or tables[-1]
    for table in tables:
        table.tutor.close()


def test_each_player_has_their_own_level_of_help(sit):
    table = sit("reversi")
    table.settings = replace(table.settings, black_help="moves", white_help="hints")
    table.settle()
    assert table.teaching.marks.legal == table.view.position.legal_moves and table.teaching.can_hint
    table.do(MakeMove("f5"))
    assert table.teaching.marks == Marks() and table.teaching.can_hint
    table.settings = replace(table.settings, white_help="none")
    table.help()
    assert not table.teaching.can_hint and table.teaching.text is None


@pytest.mark.parametrize("mode", [Mode.REFEREE, Mode.RECORD])
def test_only_teach_mode_gives_advice(sit, mode):
    table = sit("reversi", mode=mode)
    table.help()
    assert table.teaching is None


def test_a_hint_is_the_idea_then_the_move_and_goes_with_its_position(sit):
    table = sit("backgammon", dice=(3, 1))
    table.do(Press(Button.WHITE))
    assert table.teaching.marks.legal == (24, 13, 8, 6)
    table.help()
    assert (table.teaching.topic, table.teaching.marks.steps) == (Topic.IDEA, ())
    assert "make a point" in table.text and str(table.teaching.engine) == BUILT_IN
    table.help()
    assert table.text.startswith("Best: 8/5 6/5. It makes your 5-point")
    assert {step[:2] for step in table.teaching.marks.steps} == {(8, 5), (6, 5)}
    table.do(MakeMove("8/5 6/5"))
    assert table.teaching.text is None


def test_a_lifted_checker_shows_where_it_may_land(sit):
    table = sit("backgammon", dice=(1, 6))
    table.do(Press(Button.BLACK), Touch(table.view.layout.place(BLACK, 13)))
    assert table.teaching.marks == Marks(lifted=13, landings=(7, 6))


def test_a_disc_put_down_shows_the_lines_that_capture(sit):
    table, start = sit("reversi", board=Board.CAMERA), reversi.Position.start()
    table.show(start)
    table.show(start.with_disc(start.square("f5"), BLACK))
    (line,) = table.teaching.marks.lines
    assert start.names([table.teaching.marks.square, *line.discs, line.anchor]) == ["f5", "e5", "d5"]


@pytest.mark.parametrize("take_back", [True, False])
def test_after_a_blunder_the_opponent_waits_for_the_answer_to_a_take_back(sit, take_back):
    table = sit("backgammon", dice=(3, 1), companion=BLACK)
    table.do(Press(Button.WHITE), MakeMove("6/3 6/5"))
    table.settle(10)
    assert table.teaching.topic is Topic.OFFER and "rolls of 36" in table.text
    assert (table.view.moves, table.view.phase) == (1, Phase.ROLL)
    table.tutor.answer(take_back)
    table.settle(10)
    assert table.teaching.topic is not Topic.OFFER
    assert (table.view.moves, table.view.turn) == (0 if take_back else 2, WHITE)


@pytest.mark.parametrize(("level", "move"), [("full", "8/5 6/5"), ("moves", "6/3 6/5")])
def test_no_take_back_is_offered_for_a_good_move_or_unasked(sit, level, move):
    table = sit("backgammon", dice=(3, 1))
    table.settings = replace(table.settings, white_help=level)
    table.do(Press(Button.WHITE), MakeMove(move))
    table.settle()
    assert table.teaching.topic is None


def test_a_whole_game_of_reversi_against_the_companion_on_a_real_board(sit):
    table = sit("reversi", board=Board.CAMERA, mode=Mode.REFEREE, companion=WHITE)
    table.show(reversi.Position.start())
    while table.view.phase is not Phase.OVER:
        position = table.view.position
        if position.turn is WHITE:
            table.settle(3)
            move = table.teaching.marks.square
            assert position.name(move) == table.view.expected and table.view.expected in table.text
        else:
            move = position.legal_moves[0]
        table.show(position.play(move))
        assert table.view.position == position.after(move)


def test_another_move_than_the_companions_is_not_accepted(sit):
    table, start = sit("reversi", board=Board.CAMERA, companion=BLACK), reversi.Position.start()
    table.show(start)
    wanted = start.square(table.view.expected)
    table.show(start.play(next(move for move in start.legal_moves if move != wanted)))
    assert table.view.warning and table.view.moves == 0
    table.show(start.play(wanted))
    assert not table.view.warning and table.view.moves == 1


def test_the_companion_asks_for_its_checkers_to_be_moved_on_a_real_board(sit):
    table = sit("backgammon", dice=(3, 1), board=Board.CAMERA, electronic_dice=True, companion=WHITE)
    table.settings, start = replace(table.settings, level=4), backgammon.Position.start()
    table.show(start)
    table.do(Press(Button.BLACK))
    table.settle(4)
    assert table.text.startswith("I play 8/5 6/5.")
    table.show(start.find_play((3, 1), "8/5 6/5").result)
    assert (table.view.moves, table.view.turn) == (1, BLACK)


def thrown(dice, white):
    half = 0.75 if white else 0.25
    return tuple(Die(half + nth / 10, 0.5, tuple(certain(face - 1, 6))) for nth, face in enumerate(dice))


@pytest.mark.parametrize("electronic", [True, False])
def test_a_whole_game_of_backgammon_against_the_companion_on_a_real_board(sit, electronic):
    table = sit("backgammon", board=Board.CAMERA, electronic_dice=electronic, companion=BLACK, length=1)
    table.settings, rng = replace(table.settings, white_help="moves", level=3), random.Random(4)
    table.show(board := backgammon.Position.start())
    for _ in range(200):
        if table.view.phase is not Phase.MOVE and not electronic:
            assert table.view.turn is not BLACK or table.text == "Please roll the dice for me."
            roll = (rng.randint(1, 6), rng.randint(1, 6)) if table.view.turn else (3, 1)
            table.show(board, dice=thrown(roll, table.view.turn is not BLACK))
            if table.view.phase is Phase.OPENING:
                assert str(table.teaching.guide).startswith("Who rolled the higher die?")
                table.do(Press(Button.BLACK))
        elif table.view.phase is not Phase.MOVE:
            table.do(Press(Button.WHITE)) if table.view.turn is not BLACK else table.settle(3)
        else:
            table.settle(4)
            view = table.view
            if view.phase is not Phase.MOVE:
                continue  # the companion could not move
            if view.turn is BLACK:
                board = view.position.find_play(view.dice, view.expected).result.swapped()
            elif plays := board.legal_plays(view.dice):
                board = rng.choice(plays).result
            table.show(board)
            if table.view.moves == view.moves:
                table.do(Press(Button(view.turn)))
            assert (table.view.moves, table.view.warning) == (view.moves + 1, None)
        if table.view.result:
            break
    assert table.view.result.winner is BLACK


def test_on_a_real_board_a_lifted_checker_is_followed_and_a_blunder_taken_back(sit):
    table = sit("backgammon", dice=(3, 1), board=Board.CAMERA, electronic_dice=True)
    table.show(start := backgammon.Position.start())
    table.do(Press(Button.WHITE))
    table.show(start.moved([backgammon.Step(8, backgammon.OFF, False)]))
    assert table.teaching.marks == Marks(lifted=8, landings=(7, 5, 4))
    table.show(start.find_play((3, 1), "6/3 6/5").result)
    table.do(Press(Button.WHITE))
    table.settle()
    table.tutor.answer(True)
    table.settle()
    assert table.view.restoring and table.view.moves == 0
    table.show(start)
    assert (table.view.dice, table.teaching.marks.legal) == ((3, 1), (24, 13, 8, 6))


def test_a_whole_match_against_the_companion_with_the_cube(sit):
    table, rng = sit("backgammon", mode=Mode.REFEREE, companion=BLACK, length=3), random.Random(1)
    table.settings, said = replace(table.settings, level=3), set()
    for _ in range(2000):
        table.settle(1)
        view = table.view
        said.add(table.text)
        if view.result and view.result.final:
            break
        if view.turn is BLACK:
            continue
        if view.phase is Phase.MOVE:
            table.do(MakeMove(str(rng.choice(view.position.legal_plays(view.dice) or [""]))))
        else:
            first = view.phase is Phase.ROLL and view.moves < 3 and Button.CUBE in view.buttons
            table.do(Press(Button.CUBE if first else Button.WHITE))
    calls = {(type(event), getattr(event, "player", None)) for event in table.referee.record.events}
    assert table.view.match.winner is BLACK
    assert {(events.Take, BLACK), (events.Double, BLACK)} <= calls
    assert {"I take.", "I double! Do you take?"} <= said


def test_a_hint_on_the_cube_gives_the_race_and_the_chance_to_win(sit):
    table = sit("backgammon", dice=(3, 1))
    table.do(Press(Button.WHITE), MakeMove("8/5 6/5"), Press(Button.CUBE))
    assert "play on for 2 points" in str(table.teaching.guide)
    table.help()
    table.help()
    assert re.fullmatch(
        r"Best: take\. You win about 5\d games in 100.* 163 steps to go against 167\.", table.text
    )


def test_the_companion_answers_a_resignation(sit):
    table = sit("backgammon", dice=(3, 1), companion=BLACK)
    table.do(Press(Button.WHITE), Resign(WHITE))
    table.settle(4)
    assert table.view.result.winner is BLACK and table.text.startswith("I accept")


def test_the_lowest_level_loses_to_a_child_and_the_next_ones_do_not():
    rng = random.Random(1)
    won = [
        benchmark.reversi_wins(benchmark.level(level, rng), benchmark.greedy(rng), 10, reversi.Variant(6))
        for level in (1, 3)
    ]
    assert won[0] <= 4 and won[1] >= 8


def test_no_call_waits_for_a_slow_engine_and_its_late_answer_is_not_shown(sit, monkeypatch):
    go, advice = threading.Event(), DiscMove.advice
    monkeypatch.setattr(DiscMove, "advice", lambda *about: go.wait(60) and advice(*about))
    table = sit("reversi")
    table.beat()
    table.tutor.help()
    table.beat()
    assert table.teaching.thinking
    table.referee.do(MakeMove("f5"), table.now)
    table.beat()
    go.set()
    table.settle()
    assert table.teaching.topic is None and table.teaching.marks.legal == table.view.position.legal_moves


def test_a_fault_in_the_tutor_does_not_stop_the_game(sit, monkeypatch, caplog):
    monkeypatch.setattr(DiscMove, "advice", lambda *_: 1 / 0)
    table = sit("reversi", companion=BLACK)
    table.settle(5)
    assert table.view.moves == 1 and "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    ("made", "left"), [("", {(8, 5), (6, 5)}), ("8/5", {(6, 5)}), ("8/5 6/5", set()), ("24/21", set())]
)
def test_a_hints_arrows_go_as_its_checkers_are_moved(sit, made, left):
    table = sit("backgammon", dice=(3, 1), board=Board.CAMERA, electronic_dice=True)
    table.show(start := backgammon.Position.start())
    table.do(Press(Button.WHITE))
    table.help()
    table.help()
    table.show(start.moved(backgammon.parse_steps(made)))
    assert {step[:2] for step in table.teaching.marks.steps} == left


def test_the_board_bears_the_numbers_that_the_words_use_and_the_last_dice_stay(sit):
    def scene():
        return scene_of(table.view, None, table.teaching)

    table = sit("backgammon", dice=(3, 1, 6, 2))
    table.do(Press(Button.WHITE), MakeMove("6/3 6/5"))
    table.settle()
    assert (scene().board.player, scene().status) == (WHITE, "White: 6/5 6/3")
    assert [(die.face, die.spent) for die in scene().dice] == [(3, True), (1, True)]
    table.do(Press(Button.BLACK))
    assert table.teaching.topic is Topic.OFFER
    assert (scene().board.player, scene().status) == (WHITE, "White: 6/5 6/3")
    table.tutor.answer(False)
    table.settle()
    assert (scene().board.player, scene().status) == (BLACK, "White: 19→20, 19→22")


def test_the_square_beside_an_empty_corner_brings_an_offer_that_marks_the_corner(sit):
    table = sit("reversi")
    table.do(*map(MakeMove, ["d3", "c3", "b3", "b2"]))
    table.settle()
    assert table.text == "Your new disc lies next to an empty corner, which is risky. Take it back?"
    assert table.teaching.marks.notice == (0,)


def test_an_offer_names_the_player_who_made_the_move_and_waits_for_their_button(sit):
    table = sit("backgammon", dice=(3, 1), white_name="Kari")
    table.do(Press(Button.WHITE), MakeMove("6/3 6/5"))
    table.settle()
    scene = scene_of(table.view, None, table.teaching)
    assert table.view.turn is BLACK and [card.name for card in scene.cards if card.lit] == ["Kari"]
    assert scene.tip.heading == "A second chance for Kari"
    assert [each.words for each in scene.captions if each.words] == [
        f"A second chance for Kari. {table.text}"
    ]
    labels = {button: choice.label for button, choice in scene.buttons.items() if choice.label}
    assert labels == {Button.WHITE: "Take back", Button.HELP: "Play on"}
    assert not any(isinstance(choice.action, Press) for choice in scene.buttons.values())


def test_a_careless_player_gets_offers_but_seldom(sit):
    table, rng, offers = sit("reversi", size=6), random.Random(2), {BLACK: [], WHITE: []}
    while not table.view.result:
        table.do(MakeMove(table.view.position.name(rng.choice(table.view.position.legal_moves))))
        table.settle(1)
        if table.teaching.topic is Topic.OFFER:
            offers[table.view.last.player].append(table.view.moves)
            assert "corner" in table.text
    assert any(offers.values())
    assert all(later - earlier >= 10 for moves in offers.values() for earlier, later in pairwise(moves))
