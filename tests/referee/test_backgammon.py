from dataclasses import replace

import numpy as np
import pytest

from companion.game.events import Edit, Start
from companion.game.options import Board, Mode
from companion.referee import commands as c
from companion.referee.games import resume
from companion.referee.layout import BAR_PLACE, LAYOUTS, Layout
from companion.referee.view import Arrow
from companion.rules.backgammon import Position
from companion.rules.player import Player
from tests.referee.tables import BLACK, WHITE, BackgammonTable, die
from vision.evidence import Sight

CLOSED = {6: 3, 5: 3, 4: 2, 3: 2, 2: 2, 1: 2, 13: 1}
SHUT_OUT = {25: 1, 6: 5, 5: 5, 4: 4}


def opened(dice=(), **options):
    """White has made the five point, and Black is to roll."""
    table = BackgammonTable(dice, **options)
    table.show()
    if dice:
        table.press("white")
        table.move(WHITE, "8/5 6/5")
        table.press("white")
    else:
        table.turn(WHITE, (3, 1), "8/5 6/5")
    return table


def electronic(**options):
    return opened((3, 1, 6, 4, 5, 2), electronic_dice=True, **options)


def laid(white, black, turn=WHITE, **options):
    table = BackgammonTable(**options)
    table.lay(white, black, turn)
    return table


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("player", [WHITE, BLACK])
def test_the_start_position_gives_the_direction_and_whoever_moves_made_the_opening_roll(layout, player):
    table = BackgammonTable(layout=layout)
    assert table.show() + table.roll(3, 1) == ["start"]
    assert table.move(player, "8/5 6/5") + table.lift() == ["roll", "play"]
    assert (table.last("play").player, table.last("play").position_id) == (player, "4HPwATCwZ/ABMA")
    assert table.view.layout == layout


def test_a_misplaced_checker_is_shown_at_set_up():
    table = BackgammonTable()
    assert table.move(WHITE, "8/7") == []
    assert table.view.repair == (Arrow(WHITE, Layout().place(WHITE, 7), Layout().place(WHITE, 8)),)


def test_tied_opening_dice_are_thrown_again():
    table = BackgammonTable()
    table.show()
    assert table.roll(2, 2) + table.lift() + table.turn(BLACK, (6, 5), "24/13") == ["tie", "roll", "play"]


def test_moves_may_be_tried_and_put_back_until_the_dice_are_lifted():
    table = opened()
    assert table.roll(6, 4) + table.move(BLACK, "24/18") == ["roll"]
    assert table.view.dice_left == (4,)
    assert table.move(BLACK, "18/14") + table.move(BLACK, "14/24 13/2", seconds=30) == []
    assert table.move(BLACK, "2/13 8/2 6/2") + table.lift() == ["play"]
    assert table.last("play").move == "8/2 6/2"


@pytest.mark.parametrize(
    ("reason", "played", "mending"),
    [
        ("die_unplayed", "24/18", "18/14"),
        ("wrong_distance", "24/18 13/10", "10/9"),
        ("backwards", "24/18 6/10", "10/2"),
        ("checker_missing", "24/18 13/9 13/off", "off/13"),
    ],
)
def test_an_illegal_play_is_named_once_and_reported_when_mended(reason, played, mending):
    table = opened()
    assert table.turn(BLACK, (6, 4), played) + table.wait(9) + table.show() == ["roll", "illegal"]
    assert (table.view.warning.reason, len(table.view.repair)) == (reason, 1)
    assert table.move(BLACK, mending) == ["repaired", "play"]


def test_a_blot_left_under_the_checker_that_hit_it_is_sent_to_the_bar():
    table = laid({13: 10, 8: 5}, {18: 1, 6: 14})
    table.roll(6, 5)
    table.board = Position.of({13: 8, 8: 6, 7: 1}, {18: 1, 6: 14})
    assert table.lift() == ["illegal"]
    assert table.view.warning.reason == "blot_not_lifted"
    assert table.view.repair == (Arrow(BLACK, Layout().place(WHITE, 7), BAR_PLACE),)


def test_moving_the_opponents_checker_is_not_taken_for_their_turn():
    table = opened()
    table.roll(6, 4)
    table.shift(WHITE, "13/9")
    assert table.move(BLACK, "24/14") + table.lift() == ["illegal"]
    assert table.reasons == ["opponent_moved"]


@pytest.mark.parametrize("faces", [(5, 2), (6, 4)])
def test_a_quick_lift_is_seen_from_the_opponents_dice_even_with_the_same_faces(faces):
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/14")
    assert table.roll(*faces) == ["play", "roll"]


def test_dice_pushed_aside_in_the_middle_of_a_play_are_the_same_roll():
    table = opened()
    assert table.roll(6, 4) + table.move(BLACK, "24/18") + table.roll(4, 6, seconds=9) == ["roll"]


def test_each_player_may_have_a_pair_of_dice_and_leave_it_lying():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/14")
    table.dice += [die(0.55, 0.4, 5), die(0.6, 0.6, 2)]
    assert table.show() + table.move(WHITE, "13/6") == ["play", "roll"]
    assert table.lift() == ["play"]


def test_dice_lifted_with_nothing_moved_are_a_re_roll():
    table = opened()
    assert table.roll(6, 4) + table.lift() + table.roll(2, 1) == ["roll", "reroll", "roll"]
    assert [roll.dice for roll in table.view.rolls] == [(3, 1), (2, 1)]


def test_dice_picked_up_before_they_are_played_still_count():
    table = opened()
    table.roll(6, 4)
    table.lift()
    assert table.move(BLACK, "24/18") + table.move(BLACK, "18/14") == ["takeback", "play"]
    assert table.last("play").dice == (6, 4)


def test_dice_overlooked_for_a_moment_change_nothing_in_the_end():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/14")
    table.show(dice=[])
    table.show()
    table.move(BLACK, "14/18 13/9")
    table.lift()
    assert [play.move for play in table.moves[1:]] == ["24/18 13/9"]
    assert table.reasons == []


def test_a_phantom_die_is_left_out():
    table = opened()
    table.throw_dice(6, 4)
    phantom = die(0.9, 0.2, (1, 2))
    assert table.show(dice=[phantom, *table.dice]) == ["roll"]
    table.move(BLACK, "24/14")
    assert table.show(dice=[phantom]) == ["play"]


def test_a_phantom_beside_a_hand_that_hides_one_die_is_no_new_throw():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/14")
    assert table.show(dice=[table.dice[0], die(0.2, 0.2, 3)], covered=True) + table.show() == []


def test_an_unclear_die_is_inferred_where_only_one_roll_fits():
    table = opened()
    assert table.turn(BLACK, (6, (2, 4, 5)), "24/18 13/9") == ["roll", "play"]
    assert sorted(table.last("play").dice) == [4, 6]


def test_where_several_rolls_fit_the_players_are_asked():
    table = opened()
    assert table.turn(BLACK, ((5, 6), (3, 4)), "13/4") == []
    offered = table.view.dice
    table.press("cube")
    chosen = table.view.dice
    assert table.press("black") == ["roll", "play"]
    assert {offered, chosen} == {(6, 3), (5, 4)} and table.last("play").dice == chosen


def test_a_question_left_unanswered_does_not_hold_the_game_up():
    table = opened()
    table.turn(BLACK, ((5, 6), (3, 4)), "13/4")
    assert table.roll(2, 1) == ["roll", "play", "doubt", "roll"]


def test_a_misread_die_is_corrected():
    table = opened()
    assert table.turn(BLACK, (6, 3), "24/18 13/9") == ["roll", "illegal"]
    assert table.do(c.CorrectDie(1)) == ["repaired", "roll", "play"]


def test_a_miscounted_point_is_corrected():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/14")
    assert table.lift(misread={12: -4}, seconds=5) == ["illegal"]
    assert table.do(c.CorrectPoint(Layout().place(WHITE, 12), -5)) == ["repaired", "play"]


def test_a_sixteenth_checker_is_a_misreading_and_a_pile_may_conceal_one():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/14")
    assert table.lift(misread={10: 1}) == ["play"]
    table.roll(5, 2)
    table.move(WHITE, "13/6")
    table.lift()
    table.roll(5, 2)
    table.move(BLACK, "13/6")
    assert table.lift(misread={19: -5}) == ["play"]


def test_an_arm_that_rests_on_two_points_does_not_hide_a_slip_elsewhere():
    table = opened()
    table.roll(6, 4, hidden=(2, 3), seconds=4)
    table.move(BLACK, "24/18", hidden=(2, 3))
    table.lift(hidden=(2, 3), covered=False, seconds=3)
    assert table.reasons == ["die_unplayed"]


def test_a_play_under_a_hand_waits_for_a_clear_look():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/18")
    table.shift(BLACK, "13/9")
    assert table.lift(hidden=set(range(7, 24)), covered=False, seconds=30) == []
    assert table.show() == ["play"]


def test_a_roll_that_cannot_be_played_is_reported_as_empty():
    table = laid({25: 1, 6: 14}, {6: 2, 5: 2, 13: 11})
    table.roll(6, 5)
    assert str(table.view.prompt) == "White cannot move."
    assert table.lift() == ["play"]
    assert table.last("play").move == ""


@pytest.mark.parametrize("bothers", [True, False])
def test_a_closed_out_player_need_not_roll(bothers):
    table = laid(SHUT_OUT, CLOSED)
    skipped = table.roll(4, 2) + table.lift() if bothers else []
    kinds = skipped + table.turn(BLACK, (2, 1), "13/10")
    assert kinds == (["roll", "play"] if bothers else ["turn_ended"]) + ["roll", "play"]
    assert table.last("play").player is BLACK


def test_a_turn_whose_dice_were_never_seen_is_followed():
    table = opened()
    assert table.move(BLACK, "24/18 13/9") + table.turn(WHITE, (2, 1), "13/10") == ["roll", "play"] * 2


def test_a_turn_played_in_the_dark_is_followed_with_a_doubt():
    table = opened()
    table.wait(9, Sight.DARK)
    table.shift(BLACK, "24/18 13/9")
    table.shift(WHITE, "13/11")
    assert table.roll(2, 1) == ["roll", "play", "doubt", "roll"]


@pytest.mark.parametrize("rolled", [False, True])
def test_many_turns_in_the_dark_are_a_doubt_and_nobodys_slip(rolled):
    table = opened()
    if rolled:
        table.roll(6, 4)
    table.wait(90, Sight.DARK)
    table.shift(BLACK, "13/4(2) 13/5(2) 8/3")
    table.shift(WHITE, "13/4(2) 13/7(2) 8/3")
    table.turn(WHITE, (2, 1), "6/4 6/5")
    assert table.last("doubt") and not table.reasons
    assert (table.moves[-1].player, table.moves[-1].move) == (WHITE, "6/5 6/4")


def test_a_play_may_be_taken_back_or_changed():
    table = opened()
    table.turn(BLACK, (6, 4), "24/14")
    assert table.move(BLACK, "14/18 13/9") == ["takeback", "play"]
    assert table.move(BLACK, "18/24 9/13") == ["takeback"]
    assert table.move(BLACK, "8/2 6/2") == ["play"]
    assert len(table.moves) == 2


def test_record_mode_lets_an_illegal_play_stand_when_the_opponent_rolls():
    table = opened(mode=Mode.RECORD)
    assert table.turn(BLACK, (6, 4), "24/18") == ["roll", "illegal"]
    assert (table.view.warning, table.view.repair, table.view.turn) == (None, (), WHITE)
    assert table.roll(2, 1) == ["stands", "play", "roll"]
    assert (table.last("play").move, table.last("play").stood) == ("24/18", True)


def test_a_warning_outlasts_the_opponents_turn_while_the_record_goes_on():
    table = opened()
    table.turn(BLACK, (6, 4), "24/18")
    assert table.turn(WHITE, (2, 1), "13/10") + table.wait(9) == ["play", "doubt", "roll", "play"]
    assert table.view.warning.reason == "die_unplayed"
    assert table.press("white")[0] == "stands"
    assert (table.view.warning, table.view.doubts, len(table.moves)) == (None, 0, 3)
    assert table.turn(BLACK, (2, 1), "13/10") == ["roll", "play"]


@pytest.mark.parametrize("restart", [False, True])
def test_a_slip_that_both_have_played_past_stands_by_itself_and_a_restart_loses_nothing(restart):
    table = opened()
    table.turn(BLACK, (6, 4), "24/18")
    table.turn(WHITE, (2, 1), "13/10")
    if restart:
        table.restart()
        table.show()
    table.turn(BLACK, (2, 1), "13/10")
    assert [play.move for play in table.moves] == ["8/5 6/5", "24/18", "13/10", "13/10"]
    assert (table.view.warning, table.reasons) == (None, ["die_unplayed"])
    assert table.turn(WHITE, (6, 5), "13/7") == ["roll", "illegal"]


def test_mending_a_play_after_the_opponents_turn_follows_both():
    table = opened()
    table.turn(BLACK, (6, 4), "24/18")
    table.turn(WHITE, (2, 1), "13/10")
    assert table.move(BLACK, "13/9") == ["repaired", "takeback", "play", "roll", "play"]
    assert [play.move for play in table.moves[1:]] == ["24/18 13/9", "13/10"]


def test_the_last_play_needs_no_signal_and_the_start_position_begins_the_next_game():
    table = laid({2: 1, 1: 1}, {6: 15}, length=5)
    assert table.roll(6, 5) + table.move(WHITE, "2/off 1/off") == ["roll", "play", "game_over"]
    assert table.view.result.points == 2
    table.board = Position.of({6: 5}, {13: 3})
    assert table.lift(seconds=9) == []
    table.board, table.layout = Position.start(), Layout(homes_right=False)
    assert table.show() + table.turn(BLACK, (3, 1), "24/20") == ["next_game", "roll", "play"]


def test_checkers_of_the_two_sides_swapped_between_turns_are_noticed():
    table = opened()
    table.turn(BLACK, (6, 4), "24/18 13/9")
    table.board = Position.of({24: 2, 13: 5, 8: 2, 7: 1, 6: 3, 5: 2}, {24: 1, 13: 4, 9: 1, 8: 3, 6: 5, 21: 1})
    assert table.show(seconds=9) == ["illegal"]
    assert table.view.warning.reason == "board_changed"


def test_two_blots_that_change_colour_between_turns_are_noticed():
    table = laid({13: 9, 8: 5, 10: 1}, {13: 9, 8: 5, 10: 1})
    table.board = Position.of({13: 9, 8: 5, 15: 1}, {13: 9, 8: 5, 15: 1})
    assert table.show(seconds=9) == ["illegal"]
    assert len(table.view.repair) == 2


def test_accepting_a_late_bear_off_keeps_the_direction_of_play():
    table = laid({6: 2, 1: 1}, {3: 2, 2: 2})
    table.board = Position.of({6: 1}, {2: 1})
    table.show(seconds=9)
    table.do(c.Accept())
    assert (table.view.layout, table.view.pips) == (Layout(), (6, 2))


def test_a_game_in_progress_is_joined_once_dice_are_thrown():
    table = BackgammonTable(layout=LAYOUTS[3])
    table.board = Position.of({6: 5, 5: 4, 4: 3, 8: 3}, {6: 6, 3: 4, 2: 3, 9: 2})
    table.show()
    table.turn(BLACK, (3, 1), "9/6 9/8")
    assert [(play.player, play.move) for play in table.moves] == [(BLACK, "9/8 9/6")]


def test_the_cube_is_turned_by_button_and_a_roll_implies_the_take():
    table = opened()
    assert table.press("cube") + table.roll(6, 4) == ["double", "take", "roll"]


def test_electronic_dice_are_played_on_the_real_board():
    table = electronic()
    assert table.press("black", "black") == ["roll"]
    assert str(table.view.remark) == "Play your dice first."
    table.move(BLACK, "24/18")
    assert table.press("black") + table.wait(1) == ["illegal"]
    assert table.press("black") == []
    assert table.move(BLACK, "18/14") == ["repaired", "play"]


def test_the_opponents_button_ends_a_finished_turn_and_rolls():
    table = electronic()
    table.press("black")
    table.move(BLACK, "24/14")
    assert table.press("white") == ["play", "roll"]


def test_the_opponents_button_rolls_though_a_sleeve_hides_where_the_last_checker_landed():
    table = electronic()
    table.press("black")
    table.move(BLACK, "24/18 13/9", hidden=(16,))
    assert table.press("white") == ["play", "roll"]


def test_the_cube_button_doubles_for_the_player_on_turn_though_an_arm_rests_on_the_last_play():
    table = electronic()
    table.press("black")
    table.move(BLACK, "24/18 13/9", hidden=(16,))
    assert table.press("black") + table.wait(1) == ["play"]
    assert table.press("cube") == ["double"]
    assert table.last("double").player is WHITE


def test_a_button_pressed_before_the_hand_has_left_waits_for_the_camera():
    table = electronic()
    table.press("black")
    table.move(BLACK, "24/18")
    table.wait(1, Sight.MOVING)
    assert table.press("black") + table.wait(2) == []
    assert table.move(BLACK, "18/14") == ["play"]


def test_the_tracker_lives_on_without_the_camera_and_takes_the_board_up_again():
    table = electronic()
    table.wait(1, Sight.NO_BOARD)
    assert table.press("black", "black", "white", "white") == ["roll", "turn_ended"] * 2
    table.shift(BLACK, "24/14")
    assert table.move(WHITE, "13/6") == ["edit"]
    assert table.view.turn is BLACK


def test_accepting_the_board_grants_no_new_roll():
    table = electronic()
    table.press("black")
    table.move(WHITE, "13/9")
    table.do(c.Accept())
    table.do(c.Undo())
    table.do(c.Undo())
    table.move(WHITE, "9/13")
    table.press("black")
    assert table.view.dice == (6, 4)


def test_a_lifted_checker_shows_where_it_may_land():
    table = electronic(mode=Mode.TEACH)
    table.press("black")
    table.move(BLACK, "13/off")
    assert table.view.lifted == Layout().place(BLACK, 13)
    assert set(table.view.landings) == {Layout().place(BLACK, point) for point in (9, 7, 3)}


def test_the_companions_play_is_drawn_checked_and_needs_no_signal():
    table = electronic(companion=BLACK)
    table.do(c.ByCompanion(c.Press(c.Button.BLACK)))
    table.do(c.Expect("8/2 6/2"))
    assert len(table.view.repair) == 2
    assert table.move(BLACK, "24/14", seconds=3) == ["illegal"]
    assert table.move(BLACK, "14/24 8/2 6/2") == ["repaired", "play"]


def test_after_undo_the_play_is_to_be_put_back():
    table = opened()
    table.turn(BLACK, (6, 4), "24/14")
    assert table.do(c.Undo()) + table.show(seconds=9) == ["takeback"]
    assert (table.view.restoring, len(table.view.repair)) == (True, 1)
    assert table.move(BLACK, "14/24") + table.move(BLACK, "8/2 6/2") == ["play"]


def test_a_restart_in_the_middle_of_a_turn_keeps_its_roll_and_finds_the_board_turned():
    table = opened()
    table.roll(6, 4)
    table.restart()
    table.layout = Layout(False, False)
    assert table.move(BLACK, "24/14", refound=True) + table.lift() == ["play"]


def test_unclear_dice_lifted_unplayed_were_a_dance_if_the_next_land_in_the_other_half():
    table = laid(SHUT_OUT, {6: 3, 5: 3, 4: 2, 3: 2, 2: 2, 13: 3})
    table.dice = [die(0.7, 0.5, 6), replace(die(0.8, 0.5, 3), faces=(0.4, 0, 0.6, 0, 0, 0))]
    table.show()
    table.lift()
    table.dice = [die(0.2, 0.5, 6), die(0.3, 0.5, 5)]
    table.show()
    assert (table.last("play").player, table.last("play").move) == (WHITE, "")
    assert table.last("roll").player is BLACK


def test_a_blot_that_vanishes_when_hit_is_not_looked_for_in_a_pile():
    table = laid({13: 2, 6: 5, 5: 4, 4: 4}, {16: 1, 6: 7, 5: 4, 4: 3})
    table.roll(3, 1)
    table.board = Position.of({13: 1, 9: 1, 6: 5, 5: 4, 4: 4}, {6: 7, 5: 4, 4: 3})
    table.lift(seconds=4)
    assert table.reasons == ["blot_not_lifted"]


def test_the_button_ends_a_turn_under_a_sleeve_if_only_one_play_fits():
    table = electronic()
    table.press("black")
    table.move(BLACK, "24/18 13/9", hidden=(7,))
    assert table.press("black") == ["play"]
    assert table.last("play").move == "24/18 13/9"


def test_a_cup_at_the_edge_does_not_keep_lifted_dice_in_play():
    table, cover = opened(), np.zeros((28, 13), bool)
    cover[12:16, 0] = True
    table.dice = [die(0.7, 0.5, 6), die(0.8, 0.5, 5)]
    table.show(covered=True, cover=cover)
    table.move(BLACK, "24/13", covered=True, cover=cover)
    assert table.lift(covered=True, cover=cover) == ["play"]


def test_a_slip_beside_a_closed_out_player_who_did_not_roll_is_the_opponents():
    table = laid(SHUT_OUT, CLOSED)
    table.roll(3, 2)
    table.shift(BLACK, "13/8")
    table.move(WHITE, "6/5")
    table.lift(seconds=4)
    assert [(event.reason, event.player) for event in table.log if event.kind == "illegal"] == [
        ("opponent_moved", BLACK)
    ]


def test_the_button_ends_a_turn_whose_checkers_moved_where_the_camera_is_unsure():
    table = electronic()
    table.press("black")
    table.show(weak=(1, 11))  # Black's 24/14, too dim to tell
    assert table.press("black") + table.wait(3) == ["play"]
    assert table.last("play").move == "24/14"


def test_a_second_look_is_asked_for_once_before_a_warning():
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/18")
    assert not table.referee.disputes()
    assert table.lift(seconds=0.5) == []
    assert [table.referee.disputes() for _ in range(2)] == [True, False]
    assert table.wait(1) == ["illegal"]
    assert not table.referee.disputes()


def test_a_second_look_is_asked_for_when_dice_are_lifted_with_nothing_moved():
    table = opened()
    assert table.roll(6, 4) + table.lift() == ["roll", "reroll"]
    assert [table.referee.disputes() for _ in range(2)] == [True, False]


def test_a_die_that_is_torn_between_two_faces_may_show_a_third():
    table = opened()
    table.dice = [die(0.7, 0.5, 6), die(0.8, 0.5, (3, 4), likelihood=0.999)]
    table.show()
    table.move(BLACK, "24/13")
    table.lift(seconds=4)
    assert (table.reasons, table.last("play").dice) == ([], (6, 5))


def test_a_roll_that_no_play_bears_out_is_a_doubt_if_its_rivals_add_up():
    table = BackgammonTable()
    table.lay({25: 1, 6: 14}, {1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 13: 5})
    table.dice = [die(0.7, 0.5, 5), die(0.8, 0.5, 3, likelihood=0.8)]
    table.show()
    table.lift()
    table.roll(6, 1)
    assert (table.last("play").dice, table.last("play").move) == ((5, 3), "")
    assert "It may have been" in str(table.last("doubt").message)


@pytest.mark.parametrize("misread", [{13: 7}, {19: -4}, {19: -7}])
def test_a_slip_is_warned_of_though_another_point_flickers(misread):
    table = opened()
    table.roll(6, 4)
    table.move(BLACK, "24/18")
    table.lift(seconds=0.2)
    for _ in range(3):
        table.show(0.2, misread=misread)
        table.show(0.2)
    table.wait(3)
    assert table.reasons == ["die_unplayed"]


@pytest.mark.parametrize("player", Player)
def test_lifting_the_opening_dice_ends_the_turn_of_a_player_who_pressed_to_start(player):
    table = BackgammonTable()
    table.show()
    table.roll(3, 2)
    table.press(player)
    table.move(player, "24/21 24/22")
    assert table.lift() == ["play"]


def test_a_checker_may_be_in_the_hand_while_a_hit_blot_still_lies_on_its_point():
    table = BackgammonTable()
    table.lay({13: 5, 8: 5, 6: 5}, {16: 1, 6: 5, 5: 5, 4: 4})
    table.roll(4, 1)
    table.board = table.board._replace(mover=Position.of({13: 4, 9: 1, 8: 4, 6: 5}, {}).mover)
    table.show()
    assert (table.view.turn, table.view.lifted) == (WHITE, None)


def test_on_the_screen_a_checker_borne_off_by_one_die_leaves_the_other_to_play():
    table = BackgammonTable((6, 1), board=Board.SCREEN)
    table.referee = resume(
        [Start("backgammon", table.view.options), Edit(Position.of({6: 1, 5: 2}, {1: 2}).id, WHITE)],
        table.throw,
    )
    table.press("white")
    for point in (6, 0, 5, 4):
        table.do(c.Touch(Layout().place(WHITE, point)))
    assert table.view.lying(WHITE).mover[4:7] == (1, 1, 0)


def test_a_checker_that_is_lifted_again_goes_on_from_where_it_had_landed():
    table = opened()
    table.roll(4, 2)
    table.move(BLACK, "13/9")
    table.move(BLACK, "9/off", seconds=3)
    view = table.view
    assert [view.layout.point(BLACK, place) for place in (view.lifted, *view.landings)] == [9, 7]
