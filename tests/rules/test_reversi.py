import doctest
import random

import pytest

from companion.rules import reversi
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import IllegalMove, Outcome, Position, Reason, Variant, perft


def board(text, turn=Player.BLACK, **variant):
    return Position.from_rows(text.split(), turn, Variant(**variant))


def test_the_packages_example_is_true():
    failed, attempted = doctest.testmod(reversi)
    assert attempted and not failed


def test_perft_agrees_to_depth_8():
    assert [perft(Position.start(), n) for n in range(1, 9)] == [4, 12, 56, 244, 1396, 8200, 55092, 390216]


@pytest.mark.parametrize(
    ("size", "black", "white"), [(6, "d3 c4", "c3 d4"), (8, "e4 d5", "d4 e5"), (10, "f5 e6", "e5 f6")]
)
def test_every_size_starts_in_the_middle(size, black, white):
    start = Position.start(Variant(size))
    assert start.names(reversi.squares_in(start.black)) == black.split()
    assert start.names(reversi.squares_in(start.white)) == white.split()


def test_white_may_start():
    start = Position.start(Variant(first=Player.WHITE))
    assert start.names(start.legal_moves) == ["e3", "f4", "c5", "d6"]


def test_a_move_captures_along_every_closed_line_and_flips_do_not_chain():
    position = board("""
        .WWB..
        WW....
        WWB...
        .W....
        .B....
        ......""")
    lines = position.lines(position.square("a1"))
    assert {(*position.names(discs), position.name(anchor)) for discs, anchor in lines} == {
        ("b1", "c1", "d1"),
        ("b2", "c3"),
    }
    assert position.play(position.square("a1")).rows[:4] == ("BBBB..", "WB....", "WWB...", ".W....")


def test_a_line_does_not_wrap_round_the_edge():
    assert board("....BW ...... ...... ...... ...... ......").legal_moves == ()


@pytest.mark.parametrize(
    ("name", "reason"),
    [("d4", Reason.OCCUPIED), ("a1", Reason.NOT_ADJACENT), ("c3", Reason.NOTHING_CAPTURED)],
)
def test_an_illegal_move_says_why(name, reason):
    start = Position.start()
    with pytest.raises(IllegalMove) as error:
        start.play(start.square(name))
    assert error.value.reason is reason


def test_a_pass_is_forced_or_not_allowed():
    stuck = board("BW.... ...... ...... ...... ...... ......", Player.WHITE)
    assert stuck.must_pass and stuck.passed().turn is Player.BLACK
    with pytest.raises(IllegalMove) as error:
        stuck.passed().passed()
    assert error.value.reason is Reason.MUST_MOVE


def test_the_game_ends_when_neither_can_move_and_reverse_turns_the_result():
    rows = "BBB... ...... ...... ...... ...... .....W"
    assert board(rows).why_illegal(10) is Reason.GAME_OVER
    assert (board(rows).outcome.winner, board(rows).outcome.tournament) == (Player.BLACK, (35, 1))
    assert board(rows, reverse=True).outcome.winner is Player.WHITE


def test_a_draw_shares_the_empty_squares():
    assert (Outcome(31, 31, 2).winner, Outcome(31, 31, 2).tournament) == (None, (32, 32))


@pytest.mark.parametrize("name", ["i1", "a9", "a0", "", "f55", "5f"])
def test_a_name_off_the_board_is_invalid(name):
    with pytest.raises(Invalid):
        Position.start().square(name)


@pytest.mark.parametrize("size", reversi.SIZES)
def test_the_move_list_and_the_flips_agree_through_random_games(size):
    rng = random.Random(size)
    for _ in range(3):
        position = Position.start(Variant(size))
        while not position.is_over:
            assert position.legal_moves == tuple(n for n in range(size * size) if position.flips(n))
            assert Position.from_rows(position.rows, position.turn) == position
            position = position.after(rng.choice(position.legal_moves))
