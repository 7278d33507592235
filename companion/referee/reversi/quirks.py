"""Squares that the camera misreads, learnt from positions that were known to be right."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from companion.referee.reversi.reading import STATES, Misreadings, Reading
from companion.rules.reversi import Position, Square

MEMORY = 6  # right readings in a row, after which a square is trusted again


class Quirk(NamedTuple):
    misread: int
    truth: int
    told: bool = False  # a player said so, and it holds until the next confirmed position
    memory: int = MEMORY


@dataclass(frozen=True)
class Quirks:
    known: Mapping[Square, Quirk] = field(default_factory=dict)

    @property
    def misreadings(self) -> Misreadings:
        return {square: (q.misread, q.truth if q.told else None) for square, q in self.known.items()}

    def told(self, square: Square, misread: int, truth: int) -> Self:
        return type(self)({**self.known, square: Quirk(misread, truth, told=True)})

    def after(self, reading: Reading, position: Position) -> Self:
        """What is known once this reading has been confirmed as this position."""
        known = {}
        for square, read in enumerate(reading.raw):
            truth, old = STATES[position.at(square)], self.known.get(square)
            if reading.astray >> square & 1:
                continue
            if read != truth:
                known[square] = Quirk(read, truth)
            elif old and (memory := old.memory - (read != old.misread)):
                known[square] = old._replace(told=False, memory=memory)
        return type(self)(known)
