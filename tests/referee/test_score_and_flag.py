"""Under the camera: a starting score, a corrected cube, and Reversi after a flag has fallen."""

import pytest

from companion.referee import commands as c
from companion.rules.backgammon import Cube, Position
from companion.rules.ending import Ending
from tools.screenshots.tables import BLACK, WHITE, BackgammonTable, ReversiTable, Table


@pytest.mark.parametrize("set_out", [False, True])
def test_the_score_is_set_before_or_after_the_board_is_seen_and_the_camera_scores_from_it(set_out):
    table = BackgammonTable.__new__(BackgammonTable)
    Table.__init__(table, "backgammon", length=25)
    if set_out:
        table.lay_checkers(Position.start())
    table.do(c.SetScore((3, 2), crawford=False))
    table.lay_checkers(Position.start())
    table.roll()
    table.do(c.SetCube(2, WHITE))
    for _turn in range(400):
        if table.view.result:
            break
        table.roll()
        view = table.view
        assert view.match.cube == Cube(2, WHITE) and not view.warning
        for play in view.position.legal_plays(view.dice)[:1]:
            table.lay_checkers(play.result)
        if table.view.dice == view.dice and not table.view.result:
            table.press(view.turn)
    result, record = table.view.result, table.referee.record
    assert record.options.score == (3, 2) and not record.doubts
    assert sum(result.score) == 5 + result.points and result.points == 2 * result.times


def test_the_camera_follows_reversi_to_its_end_after_a_flag_has_fallen():
    table = ReversiTable(3, clock=60)
    loser = table.view.turn
    table.wait(61)
    assert (table.view.flagged, table.view.result) == (loser, None)
    while not (position := table.view.position).is_over:
        table.lay_discs(position.play(min(position.legal_moves)))
        assert table.view.position != position
    result = table.view.result
    assert (result.winner, result.ending) == (loser.opponent, Ending.TIME)
    assert (result.black, result.white) == (position.count(BLACK), position.count(WHITE))


def test_undo_takes_back_a_fallen_flag():
    table = ReversiTable(3, clock=60)
    table.wait(61)
    table.do(c.Undo())
    assert table.view.flagged is None and table.view.clocks.running and table.view.moves == 3
