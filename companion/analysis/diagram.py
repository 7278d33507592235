"""A board to draw, with marks on it.

A *place* is a Reversi square, or a backgammon point by the mover's numbering (25 is the bar, 0 is off).
"""

from dataclasses import dataclass

from companion.rules import backgammon, reversi
from companion.rules.player import Player


@dataclass(frozen=True)
class Marks:
    """What to draw over a board."""

    legal: tuple[int, ...] = ()  # squares that may be played, or points from which a checker may move
    lifted: int | None = None  # the point whose checker is in the hand
    landings: tuple[int, ...] = ()  # where that checker may land
    square: int | None = None  # a Reversi move that is being shown
    lines: tuple[reversi.Capture, ...] = ()  # the lines that capture from `square`, with the discs they flip
    steps: tuple[backgammon.Step, ...] = ()  # a backgammon play that is being shown, as arrows
    made: tuple[backgammon.Step, ...] = ()  # one that the board already shows, as trails
    route: bool = False  # the mover's way round a backgammon board
    notice: tuple[int, ...] = ()  # places that the text speaks of
    wrong: tuple[int, ...] = ()  # places to put right
    # What the real board needs, to match the diagram. A place is named once for each piece.
    add: tuple[int, ...] = ()
    remove: tuple[int, ...] = ()
    flip: tuple[int, ...] = ()
    player: Player | None = None  # whose points these are, where that need not be the mover


@dataclass(frozen=True)
class Diagram:
    """A board to draw. In backgammon `position.mover` and all places are `player`'s."""

    position: reversi.Position | backgammon.Position
    player: Player
    marks: Marks = Marks()
    dice: tuple[int, ...] = ()
    cube: backgammon.Cube | None = None
    dice_left: tuple[int, ...] | None = None  # where the play is under way
    aside: tuple[int, int] = (0, 0)  # of the mover's and the other's checkers, those not in the lesson at all

    @property
    def game(self) -> str:
        return "reversi" if isinstance(self.position, reversi.Position) else "backgammon"
