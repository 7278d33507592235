from itertools import count, islice

import numpy as np
import pytest

from tests.vision.tables import BOTTOM, TOP, backgammon_table, in_a_room, rendered
from tools.benchmark import learning
from tools.simulator.table import Cube, Die, Hand
from vision.channels import CUBE_FACES
from vision.evidence import CLEAR
from vision.geometry import UNIT_SQUARE, between, mapped, warped
from vision.reader import NoBoard, read
from vision.sides import deal, shades


def either_way(top, bottom):
    return [top + bottom, (top + bottom)[::-1]]


@pytest.mark.parametrize("seed", range(1_000_300, 1_000_304))
def test_an_unseen_set_is_read_with_its_dice(seed):
    look = read(
        backgammon_table(seed, dice=[Die(0.2, 0.5, seed % 6 + 1), Die(0.8, 0.5, 6, light=False)]).picture()
    )
    assert look.counts in either_way(TOP, BOTTOM)
    assert look.on_bar == [0, 0]
    assert sorted(die.face for die in look.dice) == [seed % 6 + 1, 6]
    assert look.sure


def test_long_stacks_and_the_bar_are_counted():
    top, bottom = [7, 0, 0, 0, -3, 0, -6, 0, 0, 1, 0, 0], [0, 0, -1, 0, 3, 0, 3, 0, 0, 0, 0, -2]
    look = read(backgammon_table(top=top, bottom=bottom, bar=(1, 2)).picture())
    assert look.counts in either_way(top, bottom)
    assert look.on_bar == [1, 2]


def test_the_cube_and_a_cup_are_no_dice():
    look = read(backgammon_table(cube=Cube(0.75, 0.5, 4), cup=(0.25, 0.5)).picture())
    assert look.dice == () and CUBE_FACES[np.argmax(look.cube.faces)] == 4  # though so bold, it may be a logo
    assert look.covered


def test_with_every_checker_in_sight_a_cup_leaves_a_photo_sure_and_a_hand_does_not():
    cupped = read(backgammon_table(cup=(0.75, 0.25)).picture())
    reached_into = read(backgammon_table().picture([Hand(0.75, 0.25, player=0)]))
    assert cupped.covered and cupped.sure and cupped.counts in either_way(TOP, BOTTOM)
    assert not reached_into.sure


@pytest.mark.parametrize(
    ("seed", "owner", "value"), [(1_000_300, None, 64), (1_000_301, 0, 2), (1_000_302, 1, 4)]
)
def test_the_cube_is_found_where_it_rests(seed, owner, value):
    table = backgammon_table(seed)
    table.lay(TOP, BOTTOM, cube=Cube(*(spot := table.cube_spot(owner)), value))
    look = read(table.picture(), corners=tuple(table.corners))
    seen = mapped(between(UNIT_SQUARE, look.corners), (look.cube.x, look.cube.y))
    assert mapped(between(table.corners, UNIT_SQUARE), seen) == pytest.approx(spot, abs=0.05)
    assert (look.cube.value, look.dice) == (value, ())


def test_a_clock_and_a_score_card_are_never_clearly_the_cube():
    tables = (backgammon_table(seed) for seed in count(1_000_300))
    for table in islice((table for table in tables if len(table.spares) == 2), 3):
        cube = read(table.picture()).cube
        assert cube is None or cube.chance < CLEAR


@pytest.mark.parametrize(
    "seed",
    [
        1_000_300,
        1_000_302,
    ],
)
def test_a_die_on_a_checker_is_seen_and_the_checker_still_counts(seed):
    table = backgammon_table(seed)
    table.lay(TOP, BOTTOM, dice=[Die(*table.checker_spot(np.random.default_rng(0), 0), 3), Die(0.8, 0.5, 5)])
    look = read(table.picture())
    assert {die.face for die in look.dice} == {3, 5}
    assert look.counts in either_way(TOP, BOTTOM)


def test_two_dice_that_touch_are_both_read():
    table = backgammon_table()
    gap = table.dice_styles[0].size * 1.25 / table.size[0]
    table.lay(TOP, BOTTOM, dice=[Die(0.75, 0.5, 2), Die(0.75 + gap, 0.5, 5)])
    assert sorted(die.face for die in read(table.picture()).dice if die.chance >= CLEAR) == [2, 5]


def test_the_side_of_a_die_seen_from_low_down_is_no_second_die():
    assert sorted(die.face or 0 for die in read(rendered("dice-from-low-down")).dice) == [1, 2]


def test_a_big_red_one_on_the_field_is_a_die_and_not_the_cubes_logo():
    assert [die.face for die in read(rendered("big-red-ones")).dice if die.chance > 0.5] == [1, 1]


def test_covered_points_are_empty_where_the_whole_set_is_in_sight_but_that_is_not_sure():
    look = read(backgammon_table().picture([Hand(0.75, 0.7)]))
    assert look.counts in either_way(TOP, BOTTOM)
    assert look.covered
    assert not look.sure


def test_a_hand_over_the_checkers_is_never_sure():
    look = read(backgammon_table().picture([Hand(0.58, 0.7)]))
    assert look.hidden.any()
    assert None in look.counts
    assert not look.sure


def test_more_checkers_than_a_set_has_is_never_sure():
    assert not read(backgammon_table(top=[*TOP[:2], 3, *TOP[3:]]).picture()).sure


def test_it_is_not_taken_for_reversi():
    with pytest.raises(NoBoard):
        read(backgammon_table().picture(), "reversi")


def test_a_dark_stack_in_glare_stays_dark_though_brighter_than_a_light_one_in_shade():
    spots = np.array([(x, y) for x in (0.05, 0.35, 0.65, 0.95) for y in (0.1, 0.9)])
    light = np.array([0, 1, 1, 0, 1, 0, 0, 1], bool)
    colours = np.where(light[:, None], (140, 190, 220), (70, 105, 150)) * (1.3 - 0.7 * spots[:, :1])
    assert colours[0].sum() > colours[7].sum()
    counts = np.array([5, 5, 3, 3, 5, 5, 2, 2])
    sides = deal(shades(colours, np.where(light, 3, 0)), spots, counts, None, np.zeros(8))
    assert np.abs(sides.light - light).max() < 0.1


def test_a_stack_that_lies_as_it_did_keeps_its_side_when_the_lamp_changes():
    spots = np.array([(x, y) for x in (0.05, 0.35, 0.65, 0.95) for y in (0.1, 0.9)])
    was, counts = np.array([-1, 1, 1, -1, 1, -1, -1, 1]), np.array([3, 3, 3, 3, 2, 2, 2, 2])
    colours = np.where(was[:, None] > 0, (110, 150, 180), (90, 120, 160))
    known = deal(shades(colours, was), spots, counts, None, 0 * was).shades
    relit = shades(colours * np.append(1.3, np.ones(7))[:, None], np.append(1, was[1:]))
    assert deal(relit, spots, counts, known, 0 * was).light[0] > 0.9
    assert ((deal(relit, spots, counts, known, was).light > 0.5) == (was > 0)).all()


@pytest.mark.parametrize(
    ("dark", "opinion", "swapped"), [((30, 30, 40), 3, True), ((108, 148, 178), 0, False)]
)
def test_only_sides_that_differ_plainly_are_believed_to_have_swapped_colours(dark, opinion, swapped):
    spots = np.array([(x, y) for x in (0.05, 0.35, 0.65, 0.95) for y in (0.1, 0.9)])
    now, counts = np.array([-1, 1, 1, -1, 1, -1, -1, 1]), np.array([5, 5, 3, 3, 5, 5, 2, 2])
    shade = shades(np.where(now[:, None] > 0, (110, 150, 180), dark), opinion * now)
    known = np.array([shade[1], shade[0]])
    light = deal(shade, spots, counts, known, was=-now).light
    assert ((light > 0.5) == ((now > 0) == swapped)).all()


def test_one_stack_that_lies_where_the_last_game_left_another_does_not_swap_the_sides():
    spots = np.array([(x, y) for x in (0.05, 0.35, 0.65, 0.95) for y in (0.1, 0.9)])
    now, counts = np.array([-1, 1, 1, -1, 1, -1, -1, 1]), np.array([5, 5, 3, 3, 5, 5, 2, 2])
    shade = shades(np.where(now[:, None] > 0, (110, 150, 180), (95, 130, 156)), 0.3 * now)
    light = deal(shade, spots, counts, np.array([shade[1], shade[0]]), was=-now * (np.arange(8) == 7)).light
    assert ((light > 0.5) == (now > 0)).all()


def test_a_checker_that_leans_over_a_flat_bar_is_not_counted_on_it():
    turn = next(learning.backgammon(1_000_600))
    look = read(turn.picture)
    assert look.on_bar == [0, 0]
    assert look.counts in either_way(turn.pieces.tolist(), [])


def test_a_half_that_is_fitted_a_point_out_is_not_sure():
    turn = next(islice(learning.backgammon(1_000_604), 6, None))  # a tall bar hides a column
    look = read(turn.picture)
    assert not look.sure or look.counts in either_way(turn.pieces.tolist(), [])


def test_a_small_board_in_a_large_picture_is_found():
    assert read(in_a_room(backgammon_table().picture(), (1500, 100))).counts in either_way(TOP, BOTTOM)


def test_a_whole_set_is_counted_though_the_near_points_run_out_of_sight():
    table = backgammon_table()
    upright = between(UNIT_SQUARE * (700, 680) + 50, table.corners)
    picture = warped(table.picture(), upright, (800, 780))
    assert read(picture[:712]).counts in either_way(TOP, BOTTOM)


def test_a_stack_that_is_dealt_against_its_colour_to_make_fifteen_a_side_is_overruled():
    spots = np.array([(x, y) for x in (0.05, 0.35, 0.65, 0.95) for y in (0.1, 0.9)])
    truth, counts = np.array([-1, 1, 1, -1, 1, -1, -1, 1]), np.array([5, 5, 3, 3, 5, 5, 2, 2])
    for looks, overruled in ((truth, False), (np.append(1, truth[1:]), True)):
        shade = shades(np.where(looks[:, None] > 0, (110, 150, 180), (85, 115, 145)), looks)
        sides = deal(shade, spots, counts, None, np.zeros(8))
        assert ((sides.light > 0.5) == (truth > 0)).all()
        assert sides.overruled is overruled


def test_a_photo_of_a_roll_with_a_cocked_die_is_not_sure():
    table = backgammon_table()
    table.lay(TOP, BOTTOM, dice=[Die(*table.checker_spot(np.random.default_rng(0), 0), 3), Die(0.8, 0.5, 5)])
    look = read(table.picture())
    assert look.counts in either_way(TOP, BOTTOM)
    assert not look.sure
