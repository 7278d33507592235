"""What has been seen of each square or point, as costs: how unlikely each thing is to lie there, in nats."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vision.evidence import Flags, Floats

Pieces = NDArray[np.intp]  # what lies on each place, as a column of the costs

LEAST = 1e-4  # no reading is trusted further than this
STALE = 0.3  # the most that a hidden place counts for, from when it was last seen
TOLD = 30.0  # the cost of contradicting a player's correction


@dataclass(frozen=True, eq=False)
class Places:
    """Rows are places in the camera's order."""

    costs: Floats
    read: Pieces  # the likeliest, as last seen
    hidden: Flags
    changed: Flags  # read otherwise than before, and so new evidence
    told: Mapping[int, tuple[int, int]] = field(default_factory=dict)  # a misreading, and the truth
    latest: frozenset[int] = frozenset()  # the places that changed last, however long ago

    @classmethod
    def unseen(cls, empty: Pieces, columns: int) -> Self:
        everywhere = np.ones(len(empty), bool)
        return cls(np.zeros((len(empty), columns)), empty, everywhere, everywhere)

    def after(self, likelihoods: Floats, hidden: Flags) -> Self:
        """A correction holds for as long as the camera goes on misreading the place alike."""
        costs = -np.log(np.maximum(likelihoods / likelihoods.max(axis=1, keepdims=True), LEAST))
        costs[hidden] = np.minimum(self.costs[hidden], STALE)
        read = np.where(hidden, self.read, costs.argmin(axis=1))
        told = {place: pair for place, pair in self.told.items() if hidden[place] or read[place] == pair[0]}
        for place, (_, truth) in told.items():
            costs[place], read[place] = self._only(truth), truth
        changed = read != self.read
        latest = frozenset(map(int, np.flatnonzero(changed))) or self.latest
        return type(self)(costs, read, hidden, changed, told, latest)

    def stirred_since(self, before: Self) -> bool:
        """A piece has moved, or a hand has come over one."""
        return bool(self.changed.any() or (self.hidden & ~before.hidden).any())

    def afresh(self) -> Self:
        """With all that is in sight to be weighed again."""
        return replace(self, changed=~self.hidden)

    def corrected(self, place: int, truth: int) -> Self:
        costs, read = self.costs.copy(), self.read.copy()
        costs[place], read[place] = self._only(truth), truth
        misread = self.told[place][0] if place in self.told else int(self.read[place])
        changed = self.changed | (np.arange(len(read)) == place)
        return type(self)(costs, read, self.hidden, changed, {**self.told, place: (misread, truth)})

    def _only(self, truth: int) -> Floats:
        return np.where(np.arange(self.costs.shape[1]) == truth, 0.0, TOLD)


def picked(costs: Floats, pieces: Pieces) -> Floats:
    """The cost at each place of one board, or of each of several."""
    return costs[np.arange(len(costs)), pieces]
