"""What is made of doubtful counts, apart from any picture of a board."""

import numpy as np
import pytest

from tests.vision.tables import BOTTOM, TOP
from vision.checkers import CheckerMarks
from vision.count_prior import counted, missing, overlooked, overruled, paired
from vision.evidence import MOST_CHECKERS, BackgammonLook, Die, Palette
from vision.tally import ConfirmedStacks, tally

START = TOP + BOTTOM
NO_BAR = np.eye(MOST_CHECKERS + 1)[[0, 0]]


def likelihoods(counts, doubts=()):
    points = np.eye(2 * MOST_CHECKERS + 1)[np.array(counts) + MOST_CHECKERS] + 1e-9
    for place, count, chance in doubts:
        points[place] *= 1 - chance
        points[place, count + MOST_CHECKERS] += chance
    return points


def test_a_faint_sixteenth_checker_is_none_and_a_faint_fifteenth_is_one():
    points, _ = counted(likelihoods(START, [(1, 1, 0.5), (4, -2, 0.4)]), NO_BAR)
    assert points[1, MOST_CHECKERS] > 0.9
    assert points[4, MOST_CHECKERS - 3] > 0.9


def test_a_sixteenth_checker_of_doubtful_colour_is_none():
    points, _ = counted(likelihoods(START, [(1, 1, 0.4), (1, -1, 0.5)]), NO_BAR)
    assert points[1, MOST_CHECKERS] > 0.9


@pytest.mark.parametrize(("chance", "against"), [(0.16, True), (0.45, False), (0.7, False)])
def test_counting_that_picks_what_looked_unlikely_has_overruled_the_picture(chance, against):
    seen = likelihoods([*START[:4], -2, *START[5:]], [(4, -3, chance)]), NO_BAR
    settled = counted(*seen)
    assert settled[0][4].argmax() == MOST_CHECKERS - 3
    assert overruled(seen, settled) is against


def test_a_missing_checker_does_not_make_a_clear_stack_unclear():
    points, _ = counted(likelihoods([*START[:4], -2, *START[5:]], [(4, -3, 0.02)]), NO_BAR)
    assert points[4, MOST_CHECKERS - 2] > 0.9


@pytest.mark.parametrize(
    ("light", "stacks", "on_bar", "may_hide"),
    [
        ((40, 160, 40), (4, 4, 3), 0, False),
        ((200, 180, 140), (4, 4, 3), 0, True),  # the colour of half the points
        ((40, 160, 40), (5, 3, 3), 0, True),
        ((40, 160, 40), (4, 3, 3), 1, True),
        ((40, 160, 40), (4, 3, 3), 0, True),  # two are missing
    ],
)
def test_one_missing_checker_is_off_the_board_only_if_it_has_nowhere_to_hide(light, stacks, on_bar, may_hide):
    counts = np.zeros(24, int)
    counts[[0, 7, 14]], counts[[3, 10, 20]] = stacks, -4
    look = BackgammonLook(
        points=likelihoods(counts),
        bar=np.eye(MOST_CHECKERS + 1)[[on_bar, 0]],
        hidden=np.zeros(25, bool),
        palette=Palette((220, 220, 220), light, (20, 20, 20), ((200, 180, 140), (140, 50, 40))),
    )
    assert overlooked(look) is may_hide


def test_a_set_of_twelve_is_counted_to_twelve():
    twelve = [count - np.sign(count) * (abs(count) > 2) for count in START]
    points, _ = counted(likelihoods(twelve, [(0, 3, 0.45)]), NO_BAR)
    assert points[0, MOST_CHECKERS + 4] > 0.9


def test_counting_does_not_settle_doubt_about_colour():
    points, _ = counted(likelihoods(START, [(0, -5, 0.3)]), NO_BAR)
    assert points[0, MOST_CHECKERS + 5] == pytest.approx(0.7, abs=0.01)


@pytest.mark.parametrize(
    ("counts", "short"),
    [
        (START, False),
        ([4, *START[1:]], True),
        ([0, *START[1:12], 0, *START[13:]], True),  # a whole column has been overlooked
        ([4, 5, 5] + [0] * 9 + [-5, -5, -2] + [0] * 9, False),  # both are bearing off
        ([count - np.sign(count) * (abs(count) > 2) for count in START], False),  # a set of twelve
    ],
)
def test_a_side_may_be_short_only_when_bearing_off(counts, short):
    assert missing(likelihoods(counts), NO_BAR).any() == short


def test_a_lone_die_lends_belief_to_a_second_and_a_pair_casts_doubt_on_a_third():
    plain, faint = (Die(0.2, 0.5, (1 / 6,) * 6, chance=chance) for chance in (0.999, 0.7))
    assert paired((plain, faint))[1].chance > 0.9
    assert paired((plain, plain, faint))[2].chance < 0.1
    assert paired(()) == ()


def test_a_side_lacks_one_checker_more_often_than_two():
    short = [*START[:4], -1, *START[5:]]
    points, _ = counted(likelihoods(short, [(4, -2, 0.8)]), NO_BAR)
    assert points[4, MOST_CHECKERS - 2] > 0.9


def test_a_faint_checker_goes_by_its_colour_where_the_network_cannot_tell_which_set_is_lighter():
    green, red = (60, 140, 90), (40, 50, 190)
    colours, strength = np.array([green] * 4 + [red] * 4 + [green], float), np.array([1.0] * 8 + [0.38])
    places = np.array([0, 0, 6, 6, 3, 3, 9, 9, 11])
    checkers = CheckerMarks(
        place=places,
        top=np.zeros((9, 2)),
        clues=np.vstack([strength, np.zeros((8, 9))]),
        lightness=np.array([1.0] * 4 + [-1.0] * 5),
        colour=colours,
        reach=np.full(9, 0.05),
        spot=np.column_stack([places / 12, np.full(9, 0.05)]),
        placed=np.ones(9),
    )
    assert 0.1 < checkers.chance[-1] < 0.5
    light = tally(checkers, ConfirmedStacks(), np.zeros(24, bool)).light
    assert light[-1] == pytest.approx(light[0], abs=0.05)
