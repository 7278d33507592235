"""What each network's output channels mean. Training and reading share these."""

from enum import IntEnum

GAMES = ("reversi", "backgammon")  # the finder marks each game's field in a channel of its own


class ReversiMap(IntEnum):
    CENTRE = 0  # a blob in the middle of each square
    HAND = 1
    ASTRAY = 2
    EMPTY = 3
    BLACK = 4
    WHITE = 5


class BackgammonMap(IntEnum):
    CHECKER = 0  # blobs on the top faces of checkers that rest on the board,
    PILED = 1  # on other checkers,
    PILED_HIGH = 2  # and on piled ones
    BLOCK = 3  # a die or the cube, which only a close-up tells apart
    TOP_BASE = 4  # blobs on the ends of the points
    TOP_TIP = 5
    BOTTOM_TIP = 6
    BOTTOM_BASE = 7
    HAND = 8
    LIGHT = 9
    ON_BAR = 10
    FOOT_X = 11  # in cells, from a checker's top face to the spot on the floor beneath it
    FOOT_Y = 12


class CloseUpOutput(IntEnum):
    """Those before COCKED are classes, of which one is true."""

    NOTHING = 0
    DIE = 1  # the first of six faces
    CUBE = 7  # likewise
    COCKED = 13
    AIM_X = 14  # from the middle to the nearest top face, in AIM_STEPs
    AIM_Y = 15


AIM_STEP = 9  # pixels of a close-up

DIE_FACES = (1, 2, 3, 4, 5, 6)
CUBE_FACES = (2, 4, 8, 16, 32, 64)  # a logo counts as 64
