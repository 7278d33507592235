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
    CUBE = 4
    TOP_BASE = 5  # blobs on the ends of the points
    TOP_TIP = 6
    BOTTOM_TIP = 7
    BOTTOM_BASE = 8
    HAND = 9
    LIGHT = 10
    ON_BAR = 11
    FOOT_X = 12  # in cells, from a checker's top face to the spot on the floor beneath it
    FOOT_Y = 13


class CloseUp(IntEnum):
    """Of the dice's network and the cube's. Those before COCKED are classes, of which one is true."""

    NOTHING = 0
    FACES = 1  # the first of six
    COCKED = 7
    AIM_X = 8  # from the middle to the nearest top face, in AIM_STEPs
    AIM_Y = 9


AIM_STEP = 8  # pixels of a close-up

DIE_FACES = (1, 2, 3, 4, 5, 6)
CUBE_FACES = (2, 4, 8, 16, 32, 64)  # a logo counts as 64
