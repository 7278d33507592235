from dataclasses import replace

import pytest

from companion.analysis.diagram import Marks
from companion.game.events import Edit, Roll
from companion.game.narration import narrate
from companion.game.options import Board, Mode, Options
from companion.presenter import backgammon as presenter
from companion.presenter.controls import Question, game_menu, who_won
from companion.presenter.dice_counts import dice_counts, unevenness
from companion.referee import commands as c
from companion.referee.backgammon.electronic_dice import system_die
from companion.referee.games import resume
from companion.referee.layout import OFF_PLACE, Layout
from companion.rules.backgammon import Cube, Position, Variant
from companion.rules.ending import Ending
from tests.referee.tables import BLACK, WHITE, Table

DICE = (3, 1, 6, 6, 5, 2, 4, 3, 2, 1)


def tracker(dice=DICE, **options):
    return Table("backgammon", dice, **{"board": Board.UNSEEN, "electronic_dice": True} | options)


def with_black_to_roll(**options):
    table = tracker(**options)
    table.press("white", "white")
    return table


def test_the_higher_opening_die_plays_both_and_a_tie_is_rolled_again():
    table = tracker((4, 4, 2, 5))
    assert table.press("white", "white") == ["start", "tie", "roll"]
    assert (table.view.turn, table.view.dice) == (BLACK, (2, 5))


@pytest.mark.parametrize("board", [Board.UNSEEN, Board.SCREEN])
def test_in_tavla_the_higher_die_only_starts_and_may_then_roll_a_double(board):
    table = tracker((4, 4, 2, 5, 6, 6, 3, 1), variant=Variant.TAVLA, board=board)
    table.press("white", "white")
    assert (table.view.phase, table.view.turn, table.view.rolls) == ("roll", BLACK, ())
    assert [(die.face, die.dark) for die in presenter.table(table.view, Marks(), choosing=False).dice] == [
        (2, False),
        (5, True),
    ]
    assert str(narrate(table.last("roll"), table.view.options)) == "Black has the higher die, and starts."
    assert table.press("white") + table.press("cube") == []
    table.restart()
    assert str(table.view.prompt) == "Black starts, and rolls both dice."
    table.press("black")
    assert (table.view.phase, table.view.dice, len(table.view.rolls)) == ("move", (6, 6), 1)
    table.do(c.Undo())
    table.do(c.Undo())
    table.press("white", "black")
    assert (table.view.turn, table.view.dice) == (BLACK, (6, 6))
    assert [line.entry.dice for line in table.referee.record.lines[1:]] == [(6, 6)]


def test_tavla_neither_offers_nor_scores_a_triple_win():
    table = tracker(variant=Variant.TAVLA)
    table.press("white", "white")
    questions = [
        choice.action
        for choice in game_menu(table.view, counts_dice=True)
        if isinstance(choice.action, Question)
    ]
    asked = questions[0], who_won(table.view).answers[0].action
    assert [{answer.action.times for answer in each.answers} for each in asked] == [{1, 2}] * 2
    assert table.do(c.EnterResult(WHITE, 3)) + table.do(c.Resign(WHITE, 3)) == []
    assert str(table.view.remark) == "In tavla a backgammon counts as a gammon."


def test_each_game_of_nackgammon_starts_with_four_back_checkers():
    table = tracker(variant=Variant.NACKGAMMON, board=Board.SCREEN)
    table.press("white")
    assert table.do(c.MakeMove("23/20 23/22")) == ["play"]
    table.do(c.EnterResult(WHITE))
    table.press("white")
    assert (table.view.position.mover[23:25], table.view.position.pips) == ((2, 2), (194, 194))


def test_automatic_doubles_stop_at_their_limit():
    table = tracker((4, 4, 4, 4, 2, 5), automatic_doubles=1)
    table.press("white", "white", "white")
    assert table.view.match.cube == Cube(2)


@pytest.mark.parametrize(
    ("presses", "why"),
    [
        ("cube", "Nobody may double before the opening roll."),
        ("white black", "White is to play."),
        ("white cube", "You may double only before you roll."),
        ("white white cube black", "White has to answer first."),
        ("white white cube white cube", "Only White may double now: the cube is theirs."),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_reason(presses, why):
    table = tracker()
    *before, last = presses.split()
    table.press(*before)
    assert c.Button(last) not in table.view.buttons
    assert table.press(last) == []
    assert str(table.view.remark) == why
    table.wait(5)
    assert table.view.remark is None


def test_a_dropped_double_scores_the_cube_and_is_undone_as_one():
    table = with_black_to_roll()
    assert table.press("cube", "cube") == ["double", "drop", "game_over"]
    assert (table.view.result.points, table.view.result.score) == (1, (0, 1))
    table.do(c.Undo())
    assert (table.view.phase, table.view.match.black) == ("doubled", 0)


@pytest.mark.parametrize("command", [c.Press(c.Button.CUBE), c.Press(c.Button.WHITE)])
def test_only_the_companion_answers_a_double_made_to_it(command):
    table = tracker((1, 3), board=Board.SCREEN, companion=WHITE)
    table.press("black")
    table.do(c.MakeMove("8/5 6/5"))
    for theirs in (c.Press(c.Button.WHITE), c.MakeMove("8/5 6/5")):
        assert table.do(theirs) + table.do(c.Resign(WHITE)) == []
        assert table.do(c.ByCompanion(theirs))
    assert table.press("cube") + table.wait(9) + table.do(command) == ["double"]
    assert (table.view.buttons, str(table.view.remark)) == ({}, "That is for the companion to do.")
    assert table.do(c.ByCompanion(command))[0] in ("take", "drop")


def test_new_names_outlast_undo_and_a_restart_and_grant_no_new_roll():
    table = with_black_to_roll()
    table.keep(table.referee.amend(replace(table.view.options, white_name="Åse"), table.t))
    table.press("black")
    dice = table.view.dice
    table.do(c.Undo())
    table.do(c.Undo())
    table.restart()
    table.press("white", "black")
    assert (table.view.options.white_name, table.view.dice) == ("Åse", dice)


def test_the_last_checker_off_the_screens_board_ends_the_game_and_stops_the_clock():
    table = tracker(board=Board.SCREEN, clock=60, delay=0)
    table.press("white")
    last = Position((14, 1, *[0] * 24), (1, 14, *[0] * 24))
    table.referee = resume([*table.referee.record.events, Edit(last.id, WHITE)], table.throw)
    table.press("white")
    table.do(c.Touch(Layout().place(WHITE, 1)))
    assert table.do(c.Touch(OFF_PLACE)) + table.wait(99) == ["play", "game_over"]
    assert (table.view.result.winner, table.view.clocks.running) == (WHITE, None)


@pytest.mark.parametrize(("mode", "pips"), [(Mode.REFEREE, (167, 167)), (Mode.RECORD, None)])
def test_record_mode_gives_no_pip_count(mode, pips):
    assert tracker(board=Board.SCREEN, mode=mode).view.pips == pips


def test_a_beaver_follows_a_take():
    table = with_black_to_roll(beavers=True)
    assert table.press("cube", "white", "cube") == ["double", "take", "beaver"]
    assert table.view.match.cube == Cube(4, WHITE)


@pytest.mark.parametrize(("jacoby", "points"), [(False, 2), (True, 1)])
def test_a_gammon_is_entered(jacoby, points):
    table = with_black_to_roll(jacoby=jacoby)
    table.do(c.EnterResult(WHITE, 2))
    assert table.view.result.points == points


def test_a_resignation_is_refused_or_accepted():
    table = with_black_to_roll()
    table.do(c.Resign(BLACK, 1))
    assert table.press("cube") == ["resignation_refused"]
    table.do(c.Resign(BLACK, 2))
    table.press("white")
    assert (table.view.result.points, table.view.result.ending) == (2, Ending.RESIGNED)


def test_the_crawford_game_has_no_cube_and_the_match_ends():
    table = with_black_to_roll(length=3)
    table.do(c.EnterResult(WHITE, 2))
    table.press("white", "white", "white", "white", "cube")
    assert str(table.view.remark) == "Nobody may double in the Crawford game."
    table.do(c.EnterResult(WHITE, 1))
    assert table.view.result.final
    assert table.press("black") == ["start"]


@pytest.mark.parametrize("restart", [False, True])
def test_undo_and_restart_never_grant_a_new_roll(restart):
    table = with_black_to_roll()
    table.press("black", "black", "white")
    rolls = table.view.rolls
    for _ in range(5):
        table.do(c.Undo())
    if restart:
        table.restart()
    table.press("black", "white", "black", "black", "white")
    assert [(roll.player, roll.dice) for roll in table.view.rolls] == [(r.player, r.dice) for r in rolls]
    table.press("white", "black")
    assert table.view.dice == (4, 3)


def test_the_clock_waits_out_the_delay_and_undo_restores_it():
    table = tracker(clock=120, delay=12)
    table.press("white")
    table.wait(20)
    table.press("white")
    table.wait(30)
    assert (table.view.clocks.white, table.view.clocks.black) == (112, 102)
    table.do(c.Undo())
    assert (table.view.clocks.white, table.view.clocks.black, table.view.clocks.running) == (112, 120, WHITE)


def test_a_restart_brings_the_clock_back_stopped():
    table = tracker(clock=120, delay=0)
    table.press("white")
    table.wait(34)
    table.restart()
    table.wait(60)
    assert (table.view.clocks.white, table.view.clocks.paused, table.view.dice) == (90, True, (3, 1))
    table.press("white")
    table.wait(5)
    assert table.view.clocks.black == 115


def test_running_out_of_time_loses_the_match():
    table = tracker(clock=10, length=5)
    table.press("white")
    assert table.wait(22) == ["game_over"]
    assert (table.view.result.score, table.view.result.final) == ((0, 5), True)


def test_an_unchanged_table_keeps_its_view():
    table = with_black_to_roll()
    view = table.view
    table.wait(5)
    assert table.view is view


def test_each_players_own_rolls_are_counted():
    table = with_black_to_roll()
    table.press("black", "black", "white")
    white, black = dice_counts(table.view.rolls, table.view.options)
    assert (white.faces, white.totals[1]) == ((1, 1, 1, 0, 1, 0), ("Pips: 11", "expected 15"))
    assert [total for total, _expected in black.totals] == ["Doubles: 1", "Pips: 24"]
    assert black.verdict == "Too few rolls to tell"


def test_no_double_is_expected_of_an_opening_roll():
    rolls = [Roll(WHITE, (3, 1), opening=number < 12) for number in range(18)]
    assert dice_counts(rolls, Options())[0].totals[0] == ("Doubles: 0", "expected 1")


def test_the_chance_of_uneven_faces_agrees_with_the_chi_squared_table():
    assert unevenness((16, 4, 14, 6, 12, 8)) == pytest.approx(
        0.0476, abs=1e-4
    )  # 11.2 on 5 degrees of freedom


def test_the_systems_dice_show_every_face_and_no_other():
    assert {system_die() for _ in range(600)} == {1, 2, 3, 4, 5, 6}


def test_a_play_is_made_on_the_screen_by_touch():
    table, place = tracker(board=Board.SCREEN), lambda point: Layout().place(WHITE, point)
    table.press("white")
    table.do(c.Touch(place(8)))
    assert table.view.landings == (place(7), place(5), place(4))
    table.do(c.Touch(place(5)))
    assert (table.press("white"), table.view.dice_left) == ([], (1,))
    table.do(c.Touch(place(6)))
    table.do(c.Touch(place(5)))
    assert table.press("white") == ["play"]
    assert table.last("play").move == "8/5 6/5"


def test_an_illegal_play_on_the_screen_is_refused():
    table = tracker(board=Board.SCREEN)
    table.press("white")
    assert table.do(c.MakeMove("8/2")) + table.do(c.MakeMove("nonsense")) == []
    assert table.do(c.MakeMove("24/20")) == ["play"]
