"""The screen's own colours, and the themes that they are drawn in."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.presenter.colours import STARK, Colours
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


@dataclass(frozen=True, eq=False)
class Theme:
    """Pages name the standard colours and sizes, and the canvas puts the theme's in their place."""

    shades: Mapping[Colour, Colour] = field(default_factory=dict)
    board: Colours | None = None  # in place of the set's own colours
    large: bool = False  # cards are outlined, and pages leave out ornament to make room for words
    smallest: float = 14  # text is made smaller only where it would otherwise be cut short
    coordinates: float = 14  # the size of a board's letters and numbers

    def shade(self, colour: Colour) -> Colour:
        return self.shades.get(colour, colour)

    def grown(self, size: float) -> float:
        return max(size * 1.2, 24) if self.large else size


STANDARD = Theme()
# Marks differ in lightness or along the blue-yellow axis, which red-green colour blindness spares.
LARGE = Theme(
    {
        **dict.fromkeys((NIGHT, SHELF, INK), (0, 0, 0)),
        **dict.fromkeys((TEXT, PAPER), (255, 255, 255)),
        CARD: (20, 24, 32),
        EDGE: (84, 92, 106),
        QUIET: (228, 232, 238),
        FAINT: (168, 174, 184),
        GOLD: (255, 228, 40),
        SKY: (130, 220, 255),
        MINT: (150, 240, 230),
        CORAL: (255, 196, 176),
        BRICK: (112, 0, 16),
    },
    STARK,
    large=True,
    smallest=20,
    coordinates=19,
)
THEMES = {"standard": STANDARD, "large": LARGE}
