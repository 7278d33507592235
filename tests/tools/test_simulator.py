import numpy as np

from tools.simulator.table import BackgammonTable, Die


def test_a_spot_for_a_die_is_given_even_in_a_full_half():
    table = BackgammonTable(1_000_300, (160, 120))
    everywhere = [Die(x, y, 1) for x in np.linspace(0, 0.5, 16) for y in np.linspace(0, 1, 24)]
    table.lay([0] * 12, [0] * 12, dice=everywhere)
    x, y = table.free_spot(np.random.default_rng(0), half=0)
    assert 0 < x < 0.5
    assert 0 < y < 1
