from companion.game.options import Board
from companion.referee import commands as c
from companion.rules.ending import Ending
from tests.referee.tables import BLACK, WHITE, ReversiTable


def test_a_game_on_the_screen_is_stored_from_its_first_move_and_refuses_with_the_reason():
    table = ReversiTable(board=Board.SCREEN)
    assert table.do(c.MakeMove("a1")) == []
    assert str(table.view.remark) == "A disc on a1 touches none of the opponent's discs."
    assert table.do(c.MakeMove("f5")) == ["start", "move"]
    assert table.view.remark is None


def test_undo_against_the_companion_goes_back_to_the_humans_move():
    table = ReversiTable(board=Board.SCREEN, companion=WHITE)
    for ours, theirs in (("f5", "d6"), ("c5", "f4")):
        table.do(c.MakeMove(ours))
        table.do(c.ByCompanion(c.MakeMove(theirs)))
    table.do(c.Undo())
    assert (len(table.moves), table.view.turn) == (2, BLACK)


def test_the_plain_clock_runs_for_the_player_to_move_until_their_time_is_out():
    table = ReversiTable(board=Board.UNSEEN, clock=60)
    table.press("white")
    table.wait(10)
    table.press("black")
    table.wait(25)
    assert (table.view.clocks.black, table.view.clocks.white) == (50, 35)
    table.press("cube")
    assert table.wait(99) == []
    table.press("cube")
    assert table.wait(35) == ["game_over"]
    assert (table.view.result.winner, table.view.result.ending) == (BLACK, Ending.TIME)
    table.do(c.Undo())
    assert table.wait(1) == []
