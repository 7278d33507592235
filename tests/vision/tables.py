"""Rendered tables for the vision tests."""

from pathlib import Path

import cv2
import numpy as np

from tools.simulator.clutter import tabletop
from tools.simulator.table import BackgammonTable, ReversiTable

SMALL = (800, 600)
MIDDLE_GAME = ["........", "..B.W...", "..BBW...", ".WBWWW..", "..BBWB..", "...WB.B.", "....W...", "B......."]
TOP, BOTTOM = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2], [-5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]


def reversi_table(seed=1_000_200, rows=MIDDLE_GAME):
    table = ReversiTable(seed, len(rows), SMALL)
    table.lay(rows)
    return table


def backgammon_table(seed=1_000_300, top=TOP, bottom=BOTTOM, **things):
    table = BackgammonTable(seed, (1024, 768))
    table.lay(top, bottom, **things)
    return table


def in_a_room(picture, corner):
    """The picture, 340 pixels wide, with its top left `corner` at this row and column of one of 2400×1800."""
    room = tabletop(np.random.default_rng(corner), (2400, 1800), wild=False)
    room[corner[0] :, corner[1] :][:255, :340] = cv2.resize(picture, (340, 255), interpolation=cv2.INTER_AREA)
    return room


def rendered(name):
    """A hard frame, kept as a file because the simulator's scripts change."""
    return cv2.imread(str(Path(__file__).with_name("rendered") / f"{name}.jpg"))


def turns(rows):
    """A board as seen from each side."""
    marks = np.array([list(row) for row in rows])
    return [["".join(row) for row in np.rot90(marks, turn)] for turn in range(4)]
