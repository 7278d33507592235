"""Backgammon and Reversi as they are played at a kitchen table, and what happens when we lose track."""

import pytest

from companion.game.options import Mode
from companion.referee import commands as c
from companion.referee.layout import LAYOUTS
from companion.rules import reversi
from companion.rules.backgammon import Position, Variant
from tests.referee.tables import BLACK, WHITE, BackgammonTable, ReversiTable, die
from vision.evidence import Sight

PLAYS = [
    (BLACK, (6, 4), "24/14"),
    (WHITE, (4, 2), "8/4 6/4"),
    (BLACK, (6, 1), "13/7 8/7"),
    (WHITE, (5, 3), "13/10 13/8"),
    (BLACK, (5, 3), "14/6"),
]
SPARE = [die(1.1, 0.46, 2), die(1.1, 0.54, 4)]


def opened(**options):
    """White has made the five point, and Black is to roll."""
    table = BackgammonTable(**options)
    table.show()
    table.turn(WHITE, (3, 1), "8/5 6/5")
    return table


def beside(number, faces):
    return [die(-0.3 + 0.1 * n, 0.3 + 0.07 * number, face) for n, face in enumerate(faces)]


def doubts(table):
    return [str(doubt.message) for doubt in table.referee.record.doubts]


def test_dice_thrown_beside_the_board_are_rolls_and_catch_a_slip():
    table = BackgammonTable()
    table.show()
    for number, (player, faces, play) in enumerate([(WHITE, (3, 1), "8/5 6/5"), *PLAYS[:2]]):
        table.dice = beside(number, faces)
        assert table.show() + table.move(player, play) + table.lift() == ["roll", "play"]
    table.dice = beside(4, (6, 1))
    assert table.show() + table.move(BLACK, "13/7 8/6") + table.lift() == ["roll", "illegal"]
    assert (table.reasons, doubts(table)) == (["wrong_distance"], [])


def test_a_die_that_strays_from_the_board_at_a_club_is_thrown_again_without_remark():
    table = opened()
    for turn in PLAYS[:4]:
        table.turn(*turn)
    table.dice = [die(0.7, 0.5, 6), die(1.2, 0.5, 6)]
    assert table.show() + table.lift() + table.turn(*PLAYS[4]) == ["roll", "play"]
    assert sorted(table.last("play").dice) == [3, 5]


def test_spare_dice_are_no_roll_even_after_a_hand_has_hidden_them():
    table = BackgammonTable()
    table.show(dice=SPARE)
    for player, faces, play in [(WHITE, (3, 1), "8/5 6/5"), *PLAYS[:2]]:
        table.throw_dice(*faces)
        table.dice += SPARE
        assert table.show() + table.move(player, play) + table.lift() == ["roll", "play"]
        assert table.show(dice=SPARE) == []


def test_a_die_that_is_seen_a_moment_after_the_other_counts_though_a_play_fits_without_it():
    table = opened()
    table.throw_dice(4, 5)
    table.show(dice=table.dice[:1])
    table.show()
    table.move(BLACK, "13/8")
    table.lift()
    assert table.reasons == ["die_unplayed"]


def test_with_no_dice_seen_for_two_turns_one_doubt_covers_the_stretch_and_dice_are_offered():
    table = opened()
    for player, _, play in PLAYS:
        table.move(player, play, seconds=5)
    assert len(table.moves) == 6
    assert [doubt[:21] for doubt in doubts(table)] == ["I cannot see the dice"]
    assert "Screen's dice" in map(str, table.view.buttons.values())


def test_with_no_dice_in_sight_a_play_that_no_roll_allows_is_still_caught():
    table = opened()
    for player, _, play in PLAYS[:2]:
        table.move(player, play, seconds=5)
    table.move(BLACK, "8/10", seconds=6)
    assert table.reasons == ["backwards"]


def test_a_checker_put_on_a_point_that_the_opponent_holds_is_named_so():
    table = opened()
    table.roll(5, 2)
    white, black = table.board
    table.board = Position(white, Position.of({24: 1, 19: 1, 13: 4, 11: 1, 8: 3, 6: 5}, {}).mover)
    assert table.lift() == ["illegal"]
    table.board = Position(white, black)
    assert table.move(BLACK, "13/8 13/11") == ["repaired", "play"]
    assert table.reasons == ["blocked_point"]


@pytest.mark.parametrize("missed", [1, 2, 3, 4])
def test_a_cut_in_the_film_blames_nobody_and_leaves_a_doubt(missed):
    table = opened()
    for player, _, play in PLAYS[:missed]:
        table.shift(player, play)
    table.show(jumped=True)
    table.turn(*PLAYS[missed])
    assert (table.reasons, len(doubts(table))) == ([], 1)
    assert not any(move.stood for move in table.moves)
    assert (table.moves[-1].player, table.moves[-1].move) == PLAYS[missed][::2]


def test_checkers_that_seem_to_jump_while_the_dice_lie_still_are_that_turns_play():
    table = opened()
    table.roll(6, 4)
    assert table.move(BLACK, "24/15", jumped=True) + table.lift() == ["illegal"]


def test_a_slip_just_after_we_took_the_game_up_again_is_followed_to_its_mending_without_a_warning():
    table = opened()
    for player, _, play in PLAYS[:3]:
        table.shift(player, play)
    table.show(jumped=True)
    table.roll(5, 3)
    table.move(WHITE, "13/8 13/9")
    table.lift(seconds=5)
    table.move(WHITE, "9/10")
    table.turn(*PLAYS[4])
    assert ([move.move for move in table.moves[-2:]], table.reasons) == (["13/10 13/8", "14/6"], [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_plays_decide_the_direction_and_the_sides_of_a_joined_game(layout):
    table = BackgammonTable(layout=layout)
    table.shift(WHITE, "8/5 6/5")
    table.show()
    for turn in PLAYS:
        table.turn(*turn)
    assert (table.view.layout, table.reasons, len(table.moves)) == (layout, [], 5)
    assert [doubt[:29] for doubt in doubts(table)] == ["I did not see this game begin"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nackgammon_is_known_by_its_set_up(layout):
    table = BackgammonTable(layout=layout)
    table.board = Variant.NACKGAMMON.start
    assert table.show() + table.turn(WHITE, (4, 3), "24/20 23/20") == ["start", "roll", "play"]
    assert table.last("start").options.variant is Variant.NACKGAMMON


def test_in_tavla_the_winner_of_the_opening_roll_throws_again_and_may_throw_a_double():
    table = BackgammonTable(variant=Variant.TAVLA)
    table.show()
    table.roll(5, 2)
    table.lift()
    table.turn(BLACK, (3, 3), "8/5(2) 6/3(2)")
    assert [(move.player, move.dice) for move in table.moves] == [(BLACK, (3, 3))]
    assert (table.reasons, doubts(table)) == ([], [])


def test_a_set_up_that_we_do_not_know_is_called_so():
    table = BackgammonTable()
    side = {24: 3, 18: 3, 13: 3, 8: 3, 6: 3}
    table.board = Position.of(side, side)
    table.show()
    table.turn(WHITE, (3, 2), "13/10 13/11")
    table.turn(BLACK, (5, 2), "13/8 13/11")
    assert (table.reasons, [doubt[:25] for doubt in doubts(table)]) == ([], ["I do not know this set-up"])


def test_a_film_that_ends_on_an_unanswered_double_has_a_doubt():
    table = opened()
    table.put_cube("centre")
    assert table.put_cube("field") + table.finish() == ["double", "doubt"]


def test_a_board_set_up_afresh_after_we_lost_track_of_a_double_is_a_drop_with_a_doubt():
    table = opened()
    table.put_cube("centre")
    table.put_cube("field")
    table.board = Position.of({24: 2, 13: 5}, {13: 5, 6: 5})
    table.show(jumped=True)
    table.board = Position.start()
    assert table.show(seconds=3) == ["drop", "game_over", "doubt", "next_game"]


@pytest.mark.parametrize("accepted", [False, True])
def test_a_slip_that_stands_has_a_doubt_unless_a_player_accepted_it(accepted):
    table = opened()
    table.turn(BLACK, (6, 4), "24/15")
    if accepted:
        table.do(c.Accept())
    table.turn(*PLAYS[1])
    table.turn(*PLAYS[2])
    assert ([move.stood for move in table.moves], len(doubts(table))) == (
        [False, True, False, False],
        not accepted,
    )
    assert table.view.doubts == (not accepted)


def test_record_mode_keeps_its_slips_to_itself_until_one_doubt_at_the_end():
    table = opened(mode=Mode.RECORD)
    for turn in [(BLACK, (6, 4), "24/15"), *PLAYS[1:3], (WHITE, (5, 3), "13/5"), (BLACK, (5, 3), "15/8")]:
        table.turn(*turn)
    table.roll(2, 1)
    assert doubts(table) == []
    table.finish()
    assert [doubt.count("Black did not move") for doubt in doubts(table)] == [2]


def test_undo_during_a_warning_takes_back_only_the_faulty_play():
    table = opened()
    before = table.board
    assert table.turn(BLACK, (6, 4), "24/15") == ["roll", "illegal"]
    assert table.do(c.Undo()) == ["repaired"]
    table.board = before
    table.show()
    table.move(BLACK, "24/14", seconds=5)
    assert [move.move for move in table.moves] == ["8/5 6/5", "24/14"]


def test_the_cube_button_keeps_its_double_while_a_warning_is_up():
    table = opened()
    table.turn(BLACK, (6, 4), "24/15")
    assert "double" in table.press("cube")
    assert table.last("double").player is WHITE


def test_reversis_flipping_time_does_not_delay_backgammons_warnings():
    table = opened(patience=120)
    assert table.turn(BLACK, (6, 4), "24/15") == ["roll", "illegal"]
    table.move(BLACK, "15/14")
    table.shift(WHITE, "13/14")
    table.shift(BLACK, "13/15")
    assert "illegal" in table.show(seconds=5)


def test_a_child_may_lift_each_disc_to_turn_it_and_take_a_while():
    table, position = ReversiTable(), reversi.Position.start()
    table.show(position)
    square = position.square("d3")
    after = position.after(square)
    placed = position.with_disc(square, BLACK)
    for board in (placed, placed.with_disc(position.square("d4"), None)):
        assert table.show(board, seconds=3) + table.wait(1, Sight.MOVING) == []
    assert table.show(after) == ["move"]


def reversi_after(moves):
    position = reversi.Position.start()
    for move in moves.split():
        position = position.after(position.square(move))
    return position


def test_a_long_cut_in_reversi_blames_nobody_and_keeps_the_board_the_same_way_round():
    game = ["f5", "d6", "c3", "d3", "c4", "f4", "c5", "b3", "c2", "e6", "c6", "b4", "b5", "d2", "e3"]
    table = ReversiTable()
    for count in (0, 1, 2, 3, 11, 12, 13, 14, 15):
        table.show(reversi_after(" ".join(game[:count])), jumped=count == 11)
    assert ([move.move for move in table.moves], table.reasons) == (game[:3] + game[11:], [])
    assert len(doubts(table)) == 1


def test_a_game_of_reversi_joined_before_a_move_is_flipped_has_one_doubt():
    game, table = ["f5", "d6", "c3", "d3", "c4", "f4", "c5", "b3", "c2"], ReversiTable()
    before = reversi_after(" ".join(game[:6]))
    table.show(before.with_disc(before.square("c5"), BLACK))
    for count in (7, 8, 9):
        table.show(reversi_after(" ".join(game[:count])))
    assert ([move.move for move in table.moves], table.reasons, len(doubts(table))) == (game[7:], [], 1)
