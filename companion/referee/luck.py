"""A player's rolls against what chance predicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt
from typing import Self

from companion.referee.events import Roll
from companion.rules.player import Player

PIPS_A_ROLL = 49 / 6
PIPS_AN_OPENING = 7  # an opening roll is never a double


@dataclass(frozen=True)
class Luck:
    rolls: int = 0
    openings: int = 0
    faces: tuple[int, ...] = (0,) * 6
    doubles: int = 0
    pips: int = 0

    @classmethod
    def of(cls, player: Player, rolls: Sequence[Roll]) -> Self:
        own = [roll for roll in rolls if roll.player is player]
        dice = [roll.dice for roll in own]
        return cls(
            rolls=len(own),
            openings=sum(roll.opening for roll in own),
            faces=tuple(sum(pair.count(face) for pair in dice) for face in range(1, 7)),
            doubles=sum(a == b for a, b in dice),
            pips=sum(4 * a if a == b else a + b for a, b in dice),
        )

    @property
    def expected_faces(self) -> float:
        """How often each face should have come up."""
        return self.rolls / 3

    @property
    def expected_doubles(self) -> float:
        return (self.rolls - self.openings) / 6

    @property
    def expected_pips(self) -> float:
        return (self.rolls - self.openings) * PIPS_A_ROLL + self.openings * PIPS_AN_OPENING

    @property
    def chance(self) -> float | None:
        """How often fair dice give faces at least this uneven, or None with too few rolls to tell."""
        if self.expected_faces < 5:
            return None
        x = sum((count - self.expected_faces) ** 2 for count in self.faces) / self.expected_faces
        return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)  # chi-squared, 5 degrees
