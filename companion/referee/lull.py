"""Time, as the referee counts it: for how long the table has lain still. Every wait is measured by this."""

from typing import NamedTuple

from vision.evidence import Sight

GRACE = 0.8  # seconds before anything counts as left so: a hand that only paused will move again by then
CALM = 2.0  # seconds after which nothing more is coming, and a hand on the board is only resting there
UNDOING = 1.0  # each second of motion undoes so many still ones, so that a mere tremble loses little


class Lull(NamedTuple):
    seconds: float = 0.0
    weighed: float = 0.0  # as many of them as the follower has been told of
    sight: Sight = Sight.NO_BOARD
    hand: bool = False  # in the last look it hides some of the board
    photo: bool = False  # that look stands for a table that has lain still for some time

    @property
    def still(self) -> bool:
        """The last look is how the table is now."""
        return self.sight is Sight.CLEAR or (self.sight is Sight.HAND and self.hand)

    def later(self, seconds: float) -> "Lull":
        pace = 1 if self.still else -UNDOING if self.sight is Sight.MOVING else 0
        lain = max(self.seconds + pace * seconds, 0.0)
        return self._replace(seconds=lain, weighed=min(self.weighed, lain))

    def broken(self) -> "Lull":
        return self._replace(seconds=0.0, weighed=0.0)

    @property
    def calm(self) -> bool:
        return self.still and not self.hand and (self.photo or self.seconds >= CALM)

    @property
    def busy(self) -> bool:
        """A player is visibly at the board."""
        return not self.still or (self.hand and self.seconds < CALM)

    def lasts(self, wait: float) -> bool:
        return self.still and self.seconds >= self._needed(wait)

    def reaches(self, wait: float) -> bool:
        """It has only just lasted so long."""
        return self.lasts(wait) and self.weighed < self._needed(wait)

    def _needed(self, wait: float) -> float:
        return max(wait, 0.0 if self.photo else GRACE, CALM * self.hand)
