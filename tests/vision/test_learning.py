"""What confirmed looks teach, on readings made up for the purpose."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tables import reversi_table
from vision.evidence import BLACK, CLEAR, EMPTY, Confirmed, Die
from vision.learning import MOST, LearntDice, LearntDiscs, Presence
from vision.network import sigmoid
from vision.watcher import Watcher

RED, IVORY = (200, 30, 30), (240, 230, 200)


def die(x, face, colour=RED, chance=0.99, second=None):
    faces = np.full(6, 0.001)
    faces[face - 1] = 1
    if second:
        faces[second - 1] = 0.7
    return Die(x, 0.5, tuple(faces / faces.sum()), colour, chance)


def rolls(learnt, turns, *always, **roll):
    """Each turn one die lands somewhere new, and is played as a four."""
    for turn in range(turns):
        seen = learnt.corrected([die(0.6 + 0.04 * turn, **roll), *always])
        learnt.learn(seen, [(seen[0], 4)])


def test_inlay_that_is_never_played_stops_passing_for_a_die():
    learnt, inlay = LearntDice(), die(0.2, 1, IVORY, chance=0.95)
    rolls(learnt, 4, inlay, face=4)
    there, elsewhere = learnt.corrected([inlay, replace(inlay, x=0.3)])
    assert there.chance < 0.5
    assert elsewhere.chance == pytest.approx(0.95)


def test_the_next_roll_lying_in_a_confirmed_look_is_not_taken_for_inlay():
    learnt, following = LearntDice(), die(0.2, 1, IVORY, chance=0.95)
    rolls(learnt, 1, following, face=4)
    assert learnt.corrected([following])[0].chance == pytest.approx(0.95)


def test_faint_dice_are_believed_once_their_like_have_been_played():
    learnt = LearntDice()
    rolls(learnt, 5, face=4, chance=0.5)
    alike, other = learnt.corrected([die(0.1, 4, chance=0.5), die(0.2, 4, IVORY, chance=0.5)])
    assert alike.chance > CLEAR
    assert other.chance == pytest.approx(0.5)


def test_a_face_that_is_always_misread_is_put_right_and_clear_ones_are_left_alone():
    learnt = LearntDice()
    rolls(learnt, 4, face=5, second=4)
    assert [each.face for each in learnt.corrected([die(0.1, 5, second=4), die(0.2, 5)])] == [4, 5]


def test_a_stain_stops_passing_for_a_disc_but_a_disc_on_it_is_still_seen():
    learnt, spots, colours = LearntDiscs(), np.array([(0.1, 0.1), (0.2, 0.1)]), np.full((2, 3), 40)
    for _ in range(5):
        learnt.corrected(np.array([1.0, 9]), spots, colours)
        learnt.learn((EMPTY, BLACK))
    assert learnt.corrected(np.array([1.0, 9]), spots, colours)[0] < 1 - CLEAR
    assert learnt.corrected(np.array([9.0, 9]), spots, colours).min() > CLEAR


def test_no_amount_of_teaching_outweighs_clear_evidence():
    presence, features = Presence(), np.zeros((1, 5))
    for _ in range(500):
        presence.learn(features, sigmoid(12 + presence(features)), np.array([False]))
    assert presence(features) == pytest.approx(-MOST)


@pytest.mark.parametrize("latest", [True, False])
def test_a_watcher_learns_only_from_its_latest_look(latest):
    picture, watcher = reversi_table().picture(), Watcher("reversi")
    first, second = watcher.glance(picture), watcher.glance(picture)
    watcher.confirm(Confirmed(second if latest else first, (BLACK,) * 64))
    gained = second.squares[..., EMPTY].sum() - watcher.glance(picture).squares[..., EMPTY].sum()
    assert (gained > 1e-9) == latest
