"""From likelihoods to what a referee asks of them. Each row is one place, over all that it might hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from vision.evidence import CLEAR, Flags, Floats

CLEAR_IN_POOR_LOOK = 0.98  # where some places are unclear, those beside them are overrated
RULED_OUT = 0.01
LEAST = 1e-4  # no reading is trusted further than this
MEMORY = 6  # right readings, after which a place is trusted again


def cost_of(likelihoods: Floats) -> Floats:
    """How much less likely than the best reading each one is, in nats."""
    logs = np.log(np.maximum(likelihoods, LEAST))
    costs: Floats = logs.max(axis=-1, keepdims=True) - logs
    return costs


def denied_by(likelihoods: Floats, sure: bool) -> Flags:
    """The readings that the rules may not choose: all but a clear one, and any that is all but impossible."""
    best = likelihoods.max(axis=-1, keepdims=True)
    clear = best >= (CLEAR if sure else CLEAR_IN_POOR_LOOK)
    denied: Flags = (likelihoods < best) & (clear | (likelihoods < RULED_OUT * best))
    return denied


class Quirk(NamedTuple):
    misread: int
    truth: int
    nearly: bool = False  # it was read right, but only just
    told: bool = False  # a player said so, and it holds until the next confirmed position
    memory: int = MEMORY


@dataclass(frozen=True)
class Quirks:
    """Places that the camera misreads, learnt from positions that were known to be right."""

    known: Mapping[int, Quirk] = field(default_factory=dict)

    def told(self, place: int, misread: int, truth: int) -> Self:
        return type(self)({**self.known, place: Quirk(misread, truth, told=True)})

    def after(self, readings: Sequence[int], truths: Sequence[int], leanings: Sequence[int] = ()) -> Self:
        """What is known once a look is confirmed. `leanings` are what each place was nearly read as."""
        known = {}
        for place, (read, truth) in enumerate(zip(readings, truths, strict=True)):
            old = self.known.get(place)
            if read != truth:
                known[place] = Quirk(read, truth)
            elif old and (memory := old.memory - (read != old.misread)):
                known[place] = old._replace(told=False, memory=memory)
            elif leanings and leanings[place] != truth:
                known[place] = Quirk(leanings[place], truth, nearly=True)
        return type(self)(known)
