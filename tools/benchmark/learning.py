"""Learning from the table: turns 7 to 14 on hard rendered tables"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

import numpy as np

from tools.benchmark.figures import Figure
from tools.simulator.table import BackgammonTable
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, Confirmed
from vision.watcher import Watcher

SEEDS = range(1_000_600, 1_000_612)
TURNS, UNSCORED = 14, 6
RESOLUTION = (800, 600)
BELIEVABLE = exp(-6)  # the referee confirms no look that finds the truth less likely than this anywhere
START = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]


@dataclass(frozen=True)
class Turn:
    picture: np.ndarray
    corners: np.ndarray
    pieces: np.ndarray  # the points' counts


def backgammon(seed: int) -> Iterator[Turn]:
    """Two checkers move at each turn, to any open point."""
    rng, counts = np.random.default_rng(seed), np.array(START)
    table = BackgammonTable(seed, RESOLUTION, wild=True)
    for turn in range(TURNS):
        side = 1 - 2 * (turn % 2)
        for _ in range(2):
            counts[rng.choice(np.flatnonzero(counts * side > 0))] -= side
            counts[rng.choice(np.flatnonzero((counts * side >= 0) & (counts * side < 5)))] += side
        table.lay(counts[:12], counts[12:])
        yield Turn(table.picture(), table.corners, counts.copy())


def judged(look: BackgammonLook, turn: Turn) -> tuple[Counter[str], Confirmed | None]:
    """The verdict, and what a referee that knew the truth would confirm."""
    first = int(np.linalg.norm(turn.corners - look.corners[0], axis=1).argmin())
    counts = turn.pieces[:: -1 if first == 2 else 1]
    truth = np.append(look.points[range(24), counts + MOST_CHECKERS], look.bar[:, 0])
    right = bool(truth.min() >= CLEAR)  # two of numpy's truths add up to one
    verdict = Counter({"boards clear and right": right, "boards sure but wrong": look.sure and not right})
    believable = truth.min() > BELIEVABLE and not look.hidden.any()
    return verdict, Confirmed(look, (*counts.tolist(), 0, 0)) if believable else None


def followed(turns: list[Turn], learning: bool) -> Counter[str]:
    """Each turn is read afresh, as a photo is, so that only what was learnt carries over.

    Without learning, one look is still confirmed: until then a board is read by the rules for lone photos.
    """
    watcher, total, begun = Watcher("backgammon"), Counter[str](), False
    for number, turn in enumerate(turns):
        look = watcher.glance(turn.picture)
        verdict, confirmed = judged(look, turn) if look else (Counter(), None)
        total.update(verdict if number >= UNSCORED else {})
        if confirmed and (learning or not begun):
            watcher.confirm(confirmed)
            begun = True
    return total


def measure() -> Iterator[Figure]:
    totals = {"without": Counter[str](), "with": Counter[str]()}
    for seed in SEEDS:
        turns = list(backgammon(seed))
        for way, total in totals.items():
            total.update(followed(turns, learning=way == "with"))
    for name in sorted(totals["with"]):
        for way, total in totals.items():
            yield Figure(f"{name} {way} learning, of {len(SEEDS) * (TURNS - UNSCORED)}", total[name], "")
