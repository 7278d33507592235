"""What a family's table has that a club's has not, on rendered boards."""

import numpy as np
import pytest

from tests.vision.films import Film
from tests.vision.tables import BOTTOM, MIDDLE_GAME, TOP, backgammon_table, reversi_table
from tools.simulator.table import BackgammonTable, Die
from vision.scan import PLAIN_HAND, Scan

STILL = 20  # frames


@pytest.mark.parametrize("seed", [1_000_310, 1_000_311, 4_000_003])
def test_dice_beside_the_board_are_read_once_each_and_missed_when_lifted(seed):
    table, film = BackgammonTable(seed, (1280, 960), beside=True), Film("backgammon")
    rng = np.random.default_rng(seed)
    for faces in (), (4, 3), (), (6, 1):
        dice = []
        table.lay(TOP, BOTTOM)
        for face in faces:
            dice.append(Die(*table.spot_beside(rng), face))
            table.lay(TOP, BOTTOM, dice=dice)
        look = film.show(*[table.picture()] * STILL)[-1]
        likely = [die for die in look.dice if die.chance > 0.5]
        assert sorted(die.face for die in likely) == sorted(faces)
        assert not any(die.on_field for die in likely)


@pytest.mark.parametrize("seed", [1_000_300, 1_000_301, 1_000_302])
def test_a_checker_on_a_point_of_the_other_colour_is_seen_beside_them(seed):
    table, film = backgammon_table(seed), Film("backgammon")
    film.show(*[table.picture()] * STILL)
    table.lay([4, *TOP[1:]], BOTTOM, intruders={4: 1})
    look = film.show(*[table.picture()] * STILL)[-1]
    likeliest = np.column_stack([look.points.argmax(axis=1), look.intruders.argmax(axis=1)]) - 15
    assert [pair for pair in likeliest.tolist() if pair[1]] == [[-3, 1]]


@pytest.mark.parametrize("seed", [1_000_300, 1_000_301, 1_000_302])
def test_borne_off_checkers_heaped_on_the_empty_half_are_on_no_point(seed):
    top, bottom = [0] * 6 + [0, 0, -2, -3, -2, -3], [0] * 6 + [0, 2, 2, 0, 3, 2]
    table, film = backgammon_table(seed, top, bottom), Film("backgammon")
    film.show(*[table.picture()] * STILL)
    table.lay(top, bottom, off=(6, 5), heaped=(0, 1))
    look = film.show(*[table.picture()] * STILL)[-1]
    assert (look.points.argmax(axis=1) - 15).tolist() in (top + bottom, (top + bottom)[::-1])


def test_many_discs_that_change_with_no_hand_near_are_a_cut_and_one_is_not():
    table, film = reversi_table(), Film("reversi")
    film.show(*[table.picture()] * STILL * 2)
    for rows, cut in (
        (["W.......", *MIDDLE_GAME[1:]], False),
        (["W.B..W.B", *MIDDLE_GAME[1:7], "B..W..W."], True),
    ):
        table.lay(rows)
        assert any(look.jumped for look in film.show(*[table.picture()] * STILL * 2)) == cut


@pytest.mark.parametrize("seed", [1_000_445, 1_000_449])
def test_a_big_red_one_beside_the_board_is_a_die(seed):
    table, film = BackgammonTable(seed, (1280, 960), beside=True), Film("backgammon")
    table.lay(TOP, BOTTOM)
    film.show(*[table.picture()] * STILL)
    table.lay(TOP, BOTTOM, dice=[Die(*table.spot_beside(np.random.default_rng(seed)), 1)])
    assert [die.face for die in film.show(*[table.picture()] * STILL)[-1].dice if die.chance > 0.5] == [1]


def test_dice_that_are_lifted_from_ground_that_passes_for_skin_are_gone(monkeypatch):
    scanned = Scan.elsewhere

    def all_hand(*arguments):
        scan = scanned(*arguments)
        scan.hand = np.full_like(scan.hand, PLAIN_HAND)
        return scan

    monkeypatch.setattr(Scan, "elsewhere", all_hand)
    table, film = BackgammonTable(1_000_310, (1280, 960), beside=True), Film("backgammon")
    for dice in [], [Die(*table.spot_beside(np.random.default_rng(0)), 4)], []:
        table.lay(TOP, BOTTOM, dice=dice)
        look = film.show(*[table.picture()] * STILL)[-1]
        assert sum(die.chance > 0.5 for die in look.dice) == len(dice)
