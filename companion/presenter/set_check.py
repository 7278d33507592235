"""Check my set: how well the camera reads these pieces and dice, and what to change if it does not."""

import math
from dataclasses import dataclass, field

import numpy as np

from companion.language import _
from companion.presenter.shades import brightness
from companion.presenter.wording import TROUBLES
from companion.referee.layout import BAR_PLACE, LAYOUTS
from companion.rules.backgammon import Variant
from companion.rules.player import Player
from companion.rules.reversi import SIZES, Position
from companion.rules.reversi import Variant as ReversiVariant
from vision.evidence import BackgammonLook, Look, ReversiLook

THROWS = 4
DIE_SHARE = 0.03  # of the field's width: a 16 mm die on a usual board
SMALLEST_DIE = 20  # pixels across a face, below which vision misreads them
SMALLEST_SQUARE = 24  # pixels, for a square or a point
LEAST_CONTRAST = 0.2  # in brightness, between the two sides


@dataclass
class SetCheck:
    """First the pieces are looked at, and then in backgammon a few throws."""

    pieces: Look | None = None  # as they were set out
    troubles: tuple[str, ...] = ()  # with the picture, at that time
    throws: list[bool] = field(default_factory=list)  # whether each was read right
    _judged: Look | None = None  # the look of the last of those

    @property
    def done(self) -> bool:
        return self.pieces is not None and (
            len(self.throws) == THROWS or isinstance(self.pieces, ReversiLook)
        )

    def take_pieces(self, look: Look, troubles: tuple[str, ...]) -> None:
        self.pieces, self.troubles = look, troubles

    def dice(self, look: Look | None) -> tuple[int | None, ...]:
        """What is read of a throw that has not been judged yet."""
        thrown = look.dice if isinstance(look, BackgammonLook) else ()
        judged = self._judged.dice if isinstance(self._judged, BackgammonLook) else ()
        moved = len(thrown) != len(judged) or any(
            math.dist((a.x, a.y), (b.x, b.y)) > DIE_SHARE / 2 for a, b in zip(thrown, judged, strict=True)
        )
        return tuple(die.face for die in thrown if die.chance > 0.5) if moved else ()

    def take_throw(self, look: Look | None, right: bool) -> None:
        self.throws.append(right)
        self._judged = look

    def verdict(self) -> tuple[bool, str, list[str]]:
        """Whether all went well, how well in a line, and then what was found and what to change."""
        assert self.pieces
        wrong, missed = misread_places(self.pieces), self.throws.count(False)
        unsure = not self.pieces.sure
        if wrong or missed > 1:
            title = _("This set will often be misread")
        else:
            title = _("This set will mostly work") if unsure or missed else _("This set is read well")
        found = [
            _("Places read wrong: {count}.").format(count=wrong)
            if wrong
            else _("Every piece was read right.")
        ]
        if self.throws:
            found.append(
                _("Throws read right: {right} of {count}.").format(right=THROWS - missed, count=THROWS)
            )
            found.append(_("Pick up the dice before you play."))
        advice = [
            f"{_(words[0])}. {_(words[1])}" for name, words in TROUBLES.items() if name in self.troubles
        ]
        advice += [_about_pieces(self.pieces)] * (wrong > 0 or unsure) + [_about_dice(self.pieces)] * (
            missed > 0
        )
        return not (wrong or unsure or missed), title, [" ".join(found), *advice]


def misread_places(look: Look) -> int:
    """How many squares or points differ from the start of a game, whichever way round it is set out."""
    if isinstance(look, ReversiLook):
        read, size = look.squares.argmax(axis=2), len(look.squares)
        rows = Position.start(ReversiVariant(size if size in SIZES else 8)).rows
        start = np.array([[".BW".index(mark) for mark in row] for row in rows])
        return min(int((read != each).sum()) for each in (start, start[::-1]))
    assert isinstance(look, BackgammonLook)
    counts = look.likeliest_counts
    starts = (
        [
            side[layout.point(Player.WHITE, place)] - side[layout.point(Player.BLACK, place)]
            for place in range(BAR_PLACE)
        ]
        for layout in LAYOUTS
        for side in {variant.start.mover for variant in Variant}
    )
    return min(int((counts != start).sum()) for start in starts) + int(look.bar.argmax(axis=1).any())


def _width(look: Look) -> float:
    """Of the field's narrower edge, in pixels."""
    top_left, top_right, bottom_right, bottom_left = look.corners
    return min(math.dist(top_left, top_right), math.dist(bottom_left, bottom_right))


def _about_pieces(look: Look) -> str:
    across = len(look.squares) if isinstance(look, ReversiLook) else 13
    if _width(look) / across < SMALLEST_SQUARE:
        return _("The board is too small in the picture: lower the camera.")
    if look.palette and brightness(look.palette.light) - brightness(look.palette.dark) < LEAST_CONTRAST:
        return _("The two sides look too much alike: add light, or use pieces that differ more.")
    return _("Some pieces are hard to make out: light the board evenly, with no hard shadow.")


def _about_dice(look: Look) -> str:
    if _width(look) * DIE_SHARE < SMALLEST_DIE:
        return _("The dice are too small: lower the camera, or use the screen's dice.")
    return _(
        "The dice are hard to read: use larger ones that stand out from the board, or the screen's dice."
    )
