"""Positions as the simulator lays them and as perfect vision sees them."""

import numpy as np

from companion.referee.layout import Layout
from companion.rules import reversi
from companion.rules.player import Player
from vision.evidence import MOST_CHECKERS, BackgammonLook, ReversiLook

USUAL = Layout()


def counts(position, layout=USUAL):
    """White is the mover."""
    points = [0] * 24
    for point in range(1, 25):
        points[layout.place(Player.WHITE, point)] = position.mover[point] - position.against(point)
    return points, (position.mover[25], position.opponent[25])


def certain(values, choices):
    return np.eye(choices)[values] * (1 - choices * 1e-6) + 1e-6


def look_at(position, turned=0, layout=USUAL, **more):
    if isinstance(position, reversi.Position):
        discs = np.rot90([[".BW".index(mark) for mark in row] for row in position.rows], turned)
        none = np.zeros(discs.shape, bool)
        return ReversiLook(**{"squares": certain(discs, 3), "hidden": none, "astray": none} | more)
    points, bar = counts(position, layout)
    seen = {
        "points": certain(np.array(points) + MOST_CHECKERS, 2 * MOST_CHECKERS + 1),
        "bar": certain(list(bar), MOST_CHECKERS + 1),
        "hidden": np.zeros(25, bool),
    }
    return BackgammonLook(**seen | more)
