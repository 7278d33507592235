"""What each network's output channels mean. Training and reading share these."""

from enum import IntEnum

GAMES = ("reversi", "backgammon")  # the finder marks each game's field in a channel of its own


class Reversi(IntEnum):
    CENTRE = 0  # a blob in the middle of each square
    HAND = 1
    ASTRAY = 2
    EMPTY = 3
    BLACK = 4
    WHITE = 5


class Backgammon(IntEnum):
    CHECKER = 0  # blobs on the top faces of checkers that rest on the board,
    PILED = 1  # on other checkers,
    PILED_HIGH = 2  # and on piled ones
    DIE = 3
    TOP_BASE = 4  # blobs on the ends of the points
    TOP_TIP = 5
    BOTTOM_TIP = 6
    BOTTOM_BASE = 7
    HAND = 8
    LIGHT = 9
    ON_BAR = 10
    FOOT_X = 11  # in cells, from a checker's top face to the spot on the floor beneath it
    FOOT_Y = 12


NOT_A_DIE = 0  # the dice reader's class before the faces 1 to 6
