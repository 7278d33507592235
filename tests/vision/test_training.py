"""The parts of training that need no PyTorch."""

import numpy as np
import pytest

from tools.training import store
from tools.training.fitting import climb
from vision.calibration import FITTED


def test_a_resumed_run_renders_only_the_missing_shards(tmp_path):
    asked = []

    def render(seed):
        asked.append(seed)
        return [seed]

    store.rendered(tmp_path / "kind", render, 100, shards=1)
    assert store.rendered(tmp_path / "kind", render, 100, shards=2) == list(range(100, 200))
    assert asked == list(range(100, 200))


def test_constants_climb_to_the_likeliest_from_either_side(monkeypatch):
    monkeypatch.setitem(FITTED, "trial", [])
    climb(lambda: -1000 * (np.log(np.divide(FITTED["trial"], (5, 0.2))) ** 2).sum(), trial=(1, 1))
    assert FITTED["trial"] == pytest.approx([5, 0.2], rel=0.07)
