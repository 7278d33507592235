"""The screen's own colours."""

from companion.presenter.shades import Colour, brightness

NIGHT = (22, 30, 38)
SHELF = (15, 21, 27)
CARD = (38, 50, 62)
EDGE = (70, 87, 103)
TEXT = (243, 240, 232)
QUIET = (163, 177, 189)
FAINT = (96, 112, 126)
INK = (24, 30, 36)
PAPER = (250, 245, 233)
GOLD = (255, 205, 98)
SKY = (126, 205, 245)
MINT = (132, 220, 170)
CORAL = (255, 122, 102)
BRICK = (158, 44, 38)
SHADOW = (0, 0, 0, 70)

GAP = 10
ROUND = 14


def ink_on(colour: Colour) -> Colour:
    return INK if brightness(colour) > 0.5 else TEXT
