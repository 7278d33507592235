"""The real cube, concessions, and setting up between the games of a match."""

import pytest

from companion.referee import commands as c
from companion.referee.layout import LAYOUTS
from companion.rules.backgammon import Cube, Position
from tests.referee.tables import BLACK, WHITE, BackgammonTable
from vision.evidence import Cube as CubeSeen

WON_RACE = {2: 2, 1: 2}, {6: 5, 5: 5, 4: 3}
SHUT_OUT = {25: 1, 6: 5, 5: 5, 4: 4}, {6: 3, 5: 3, 4: 2, 3: 2, 2: 2, 1: 2, 13: 1}
OPEN_RACE = {6: 2, 5: 2, 4: 2}, {6: 2, 5: 2, 4: 2}


def opened(**options):
    """White has played, and Black may double."""
    table = BackgammonTable(**options)
    table.put_cube("centre")
    table.turn(WHITE, (3, 1), "8/5 6/5")
    return table


def set_up(table):
    """In several goes, as people do."""
    kinds = []
    for white, black in (({6: 5, 8: 3}, {6: 5}), ({6: 5, 8: 3, 13: 5}, {6: 5, 8: 3, 24: 2})):
        table.board = Position.of(white, black)
        kinds += table.lift(seconds=5)
    table.board = Position.start()
    return kinds + table.show(seconds=3)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_cube_is_offered_on_the_field_taken_to_ones_own_end_and_offered_again(layout):
    table = opened(layout=layout)
    assert table.put_cube("field") + table.put_cube(WHITE) == ["double", "take"]
    table.turn(BLACK, (6, 4), "24/14")
    assert table.put_cube("field") + table.put_cube(BLACK) == ["double", "take"]
    assert (table.last("double").player, table.view.match.cube) == (WHITE, Cube(4, BLACK))


def test_players_may_keep_the_cube_at_the_other_ends_or_out_of_view():
    table = opened()
    assert table.put_cube("field") + table.put_cube(BLACK) == ["double", "take"]
    table.turn(BLACK, (6, 4), "24/14")
    assert table.put_cube("field") + table.put_cube(None) + table.roll(3, 1) == ["double", "take", "roll"]
    table.move(WHITE, "13/9")
    assert table.lift() + table.put_cube("field") == ["play", "double"]


def test_a_double_is_dropped_by_setting_up_again():
    table = opened(length=5)
    assert table.put_cube("field") + table.put_cube("centre") + set_up(table) == [
        "double",
        "drop",
        "game_over",
        "next_game",
    ]
    assert (table.last("game_over").winner, table.last("game_over").score) == (BLACK, (0, 1))


def test_a_cube_that_is_taken_away_or_straightened_means_nothing():
    table = opened()
    assert table.put_cube(None, 9) + table.put_cube("centre", 9) == []


def test_a_take_whose_offer_was_never_seen_is_recorded_with_a_doubt():
    table = opened()
    assert table.put_cube(WHITE) + table.turn(BLACK, (6, 4), "24/14")[:1] == [
        "double",
        "take",
        "doubt",
        "roll",
    ]


def test_a_score_card_that_passes_for_the_cube_is_no_take():
    table = opened()
    table.cube = CubeSeen(-0.2, 0.9, faces=(0.02, 0.9, 0.02, 0.02, 0.02, 0.02), chance=0.99)
    assert table.show() + table.turn(BLACK, (6, 4), "24/14") == ["roll", "play"]


def test_a_faintly_seen_double_and_take_are_not_passed_over_in_silence():
    table = opened()
    for spot in ((0.3, 0.5), (-0.06, 0.9)):
        table.cube = CubeSeen(*spot, faces=(0.02, *[0.196] * 5), chance=0.4)
        table.show(seconds=3)
    table.turn(BLACK, (6, 4), "24/14")
    table.finish()
    assert table.view.match.cube == Cube(2, WHITE) or "doubles" in str(table.last("doubt").message)


def test_a_cube_action_that_stays_in_doubt_delays_no_later_play():
    table = opened()
    table.cube = CubeSeen(0.3, 0.5, faces=(0.05, 0.75, 0.05, 0.05, 0.05, 0.05), chance=0.72)
    table.show()
    table.cube = None
    table.turn(BLACK, (6, 4), "24/14")
    table.turn(WHITE, (3, 1), "13/9")
    assert table.turn(BLACK, (2, 1), "13/10") == ["roll", "play"]
    assert table.finish()[-1] == "doubt"


@pytest.mark.parametrize("crawford", [False, True])
def test_an_illegal_double_is_warned_of_until_the_cube_is_put_back(crawford):
    table = opened(length=2 if crawford else 5)
    if crawford:
        table.do(c.EnterResult(WHITE, 1))
        set_up(table)
        table.turn(WHITE, (3, 1), "8/5 6/5")
    else:
        table.put_cube("field")
        table.put_cube(WHITE)
        table.turn(BLACK, (6, 4), "24/14")
        table.turn(WHITE, (3, 1), "13/9")
    assert table.put_cube("field", seconds=5) == ["illegal"]
    assert (table.view.warning.reason, table.view.warning.player) == ("illegal_double", BLACK)
    assert table.put_cube("centre" if crawford else WHITE) == ["repaired"]


def test_an_illegal_double_that_is_taken_all_the_same_is_a_doubt():
    table = opened(length=5, score=(0, 4))
    table.put_cube("field", seconds=5)
    assert "doubt" in table.put_cube(WHITE) + table.turn(BLACK, (6, 4), "24/14")
    assert table.view.match.cube == Cube()


@pytest.mark.parametrize("doubler", [WHITE, BLACK])
def test_either_player_may_double_by_button_when_one_is_closed_out(doubler):
    table = BackgammonTable()
    table.lay(*SHUT_OUT)
    assert table.press("cube", doubler)[-1] == "double"
    assert table.last("double").player is doubler


@pytest.mark.parametrize("doubler", [WHITE, BLACK])
def test_the_real_cube_shows_who_doubled_by_where_it_is_taken(doubler):
    table = BackgammonTable()
    table.put_cube("centre")
    table.lay(*SHUT_OUT)
    table.put_cube("field")
    table.put_cube(doubler.opponent)
    table.finish()
    assert (table.view.match.cube, table.view.turn) == (Cube(2, doubler.opponent), doubler)
    assert "doubt" not in [event.kind for event in table.log]


def test_a_game_given_up_when_its_result_is_all_but_certain_is_recorded_and_blames_nobody():
    table = BackgammonTable(length=5)
    table.lay(*WON_RACE)
    assert set_up(table) == ["game_over", "next_game"]
    assert table.last("game_over").score == (1, 0)
    assert table.turn(BLACK, (3, 1), "24/20") == ["roll", "play"]


def test_where_the_result_was_open_the_players_are_asked():
    table = BackgammonTable(length=5)
    table.lay(*OPEN_RACE)
    assert set_up(table) == []
    assert str(table.view.prompt) == "Who won, and how much? White, a single game?"
    table.press("cube")
    assert table.press("black") == ["game_over", "next_game"]
    assert table.last("game_over").score == (0, 1)


def test_the_result_may_also_be_entered_from_the_menu():
    table = BackgammonTable(length=5)
    table.lay(*OPEN_RACE)
    set_up(table)
    assert table.do(c.EnterResult(BLACK, 2)) + table.show() == ["game_over", "next_game"]
    assert table.last("game_over").score == (0, 2)


@pytest.mark.parametrize("ending", ["play on", "end"])
def test_with_no_answer_the_likeliest_result_is_recorded_with_a_doubt(ending):
    table = BackgammonTable(length=5)
    table.lay(*OPEN_RACE)
    set_up(table)
    kinds = table.turn(BLACK, (3, 1), "24/20") if ending == "play on" else table.finish()
    assert kinds[:3] == ["game_over", "doubt", "next_game"]


@pytest.mark.parametrize(("race", "kinds"), [(WON_RACE, ["game_over", "doubt"]), (OPEN_RACE, [])])
def test_a_recording_that_ends_in_a_settled_game_gets_its_result_with_a_doubt(race, kinds):
    table = BackgammonTable(length=5)
    table.lay(*race)
    assert table.finish() == kinds


def test_a_settled_game_gets_its_result_if_the_recording_ends_on_a_set_up_that_is_misread():
    table = BackgammonTable(length=5)
    table.lay(*WON_RACE)
    table.board = Position.of({24: 2, 13: 4, 8: 3, 6: 5}, {6: 5})
    table.show(jumped=True)
    table.board = Position.start()
    assert table.show(misread={13: 4}) + table.finish() == ["game_over"]
    assert table.last("game_over").score == (1, 0)


def test_a_game_given_up_after_a_roll_that_moved_nothing_has_a_doubt():
    table = BackgammonTable(length=5)
    table.lay(*WON_RACE)
    assert table.roll(2, 1) + table.lift() == ["roll", "reroll"]
    assert set_up(table)[:2] == ["doubt", "game_over"]
    assert "may have been played" in str(table.last("doubt").message)


def test_a_double_during_a_turn_is_not_warned_of_while_checkers_keep_moving():
    table = opened(length=5)
    table.roll(6, 4)
    kinds = table.put_cube("field")
    for step in ("13/11", "11/10", "10/9", "9/7"):  # as when it was dropped, and they are being set up
        kinds += table.move(BLACK, step)
    assert "illegal" not in kinds
    assert table.wait(3) == ["illegal"]
