"""What confirmed looks teach, on readings made up for the purpose."""

import numpy as np
import pytest

from tests.vision.tables import backgammon_table
from vision.evidence import CLEAR, MOST_CHECKERS, Confirmed
from vision.learning import MOST, PresenceCorrection
from vision.network import sigmoid
from vision.watcher import Watcher


def test_a_stain_stops_passing_for_a_checker_but_one_elsewhere_is_still_seen():
    presence, odds = PresenceCorrection(), np.array([1.0, 3.0])
    features = np.array([(0.1, 0.1, 4, 4, 4), (0.2, 0.1, 4, 4, 4)])
    for _ in range(5):
        presence.learn(features, sigmoid(odds + presence(features)), np.array([False, True]))
    stain, checker = sigmoid(odds + presence(features))
    assert stain < 1 - CLEAR and checker > CLEAR


def test_no_amount_of_teaching_outweighs_clear_evidence():
    presence, features = PresenceCorrection(), np.zeros((1, 5))
    for _ in range(500):
        presence.learn(features, sigmoid(12 + presence(features)), np.array([False]))
    assert presence(features) == pytest.approx(-MOST)


@pytest.mark.parametrize("latest", [True, False])
def test_a_watcher_learns_only_from_its_latest_look(latest):
    picture, watcher = backgammon_table().picture(), Watcher("backgammon")
    watcher.confirm(Confirmed.as_read(watcher.glance(picture)))
    first, second = watcher.glance(picture), watcher.glance(picture)
    watcher.confirm(Confirmed(second if latest else first, (0,) * 26))  # as if the board were bare
    gained = watcher.glance(picture).points[:, MOST_CHECKERS].sum() - second.points[:, MOST_CHECKERS].sum()
    assert (gained > 1e-9) == latest
