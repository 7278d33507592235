"""What is made of doubtful counts, apart from any picture of a board."""

import numpy as np
import pytest

from tests.vision.tables import BOTTOM, TOP
from vision.count_prior import counted, paired, some_missing
from vision.evidence import MOST_CHECKERS, Die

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


def test_a_set_of_twelve_is_counted_to_twelve():
    twelve = [count - np.sign(count) * (abs(count) > 2) for count in START]
    points, _ = counted(likelihoods(twelve, [(0, 3, 0.45)]), NO_BAR)
    assert points[0, MOST_CHECKERS + 4] > 0.9


def test_counting_does_not_settle_doubt_about_colour():
    points, _ = counted(likelihoods(START, [(0, -5, 0.3)]), NO_BAR)
    assert points[0, MOST_CHECKERS + 5] == pytest.approx(0.7, abs=0.01)


@pytest.mark.parametrize(
    ("counts", "missing"),
    [
        (START, False),
        ([4, *START[1:]], True),
        ([0, *START[1:12], 0, *START[13:]], True),  # a whole column has been overlooked
        ([4, 5, 5] + [0] * 9 + [-5, -5, -2] + [0] * 9, False),  # both are bearing off
        ([count - np.sign(count) * (abs(count) > 2) for count in START], False),  # a set of twelve
    ],
)
def test_a_side_may_be_short_only_when_bearing_off(counts, missing):
    assert some_missing(counts, [0, 0]) is missing


def test_a_lone_die_lends_belief_to_a_second_and_a_pair_casts_doubt_on_a_third():
    plain, faint = (Die(0.2, 0.5, (1 / 6,) * 6, chance=chance) for chance in (0.999, 0.7))
    assert paired((plain, faint))[1].chance > 0.9
    assert paired((plain, plain, faint))[2].chance < 0.1
    assert paired(()) == ()
