"""Learning from the table: turns 7 to 14 on hard rendered tables"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

import numpy as np

from tools.benchmark.figures import Figure
from tools.simulator.table import BackgammonTable, Die, ReversiTable
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, Confirmed, Look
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
    pieces: np.ndarray  # squares' states, or points' counts
    dice: tuple[Die, ...] = ()


def backgammon(seed: int) -> Iterator[Turn]:
    """Two checkers move at each turn, to any open point."""
    rng, counts = np.random.default_rng(seed), np.array(START)
    table = BackgammonTable(seed, RESOLUTION, wild=True)
    for turn in range(TURNS):
        side, dice = 1 - 2 * (turn % 2), []
        for _ in range(2):
            counts[rng.choice(np.flatnonzero(counts * side > 0))] -= side
            counts[rng.choice(np.flatnonzero((counts * side >= 0) & (counts * side < 5)))] += side
        for _ in range(2):
            table.lay(counts[:12], counts[12:], dice=dice)
            dice.append(Die(*table.free_spot(rng, turn % 2), int(rng.integers(1, 7)), light=side > 0))
        table.lay(counts[:12], counts[12:], dice=dice)
        yield Turn(table.picture(), table.corners, counts.copy(), tuple(dice))


def reversi(seed: int) -> Iterator[Turn]:
    """Three squares get a disc of either colour at each turn."""
    rng, states = np.random.default_rng(seed), np.zeros((8, 8), int)
    states[3:5, 3:5] = [[2, 1], [1, 2]]
    table = ReversiTable(seed, 8, RESOLUTION, wild=True)
    for _ in range(TURNS):
        table.lay(["".join(".BW"[state] for state in row) for row in states])
        yield Turn(table.picture(), table.corners, states.copy())
        states.flat[rng.choice(64, 3)] = rng.integers(1, 3, 3)


def judged(look: Look, turn: Turn) -> tuple[Counter[str], Confirmed | None]:
    """The verdict, and what a referee that knew the truth would confirm."""
    first = int(np.linalg.norm(turn.corners - look.corners[0], axis=1).argmin())
    verdict: Counter[str] = Counter()
    played = []
    if isinstance(look, BackgammonLook):
        counts = turn.pieces[:: -1 if first == 2 else 1]
        pieces = (*counts.tolist(), 0, 0)
        truth = np.append(look.points[range(24), counts + MOST_CHECKERS], look.bar[:, 0])
        for true in turn.dice:
            x, y = (1 - true.x, 1 - true.y) if first == 2 else (true.x, true.y)
            near = [die for die in look.dice if np.hypot(die.x - x, die.y - y) < 0.04]
            played += [(die, true.face) for die in sorted(near, key=lambda die: -die.chance)[:1]]
        believed = Counter(die.face for die in look.dice if die.chance >= CLEAR and die.face)
        faces = Counter(die.face for die in turn.dice)
        verdict.update(
            {"rolls clear and right": believed == faces, "with a false die": bool(believed - faces)}
        )
    elif look.hidden.size == turn.pieces.size:
        pieces = tuple(np.rot90(turn.pieces, first).ravel().tolist())
        truth = look.squares.reshape(-1, 3)[range(len(pieces)), pieces]
    else:
        return verdict, None
    right = bool(truth.min() >= CLEAR)  # two of numpy's truths add up to one
    verdict.update({"boards clear and right": right, "boards sure but wrong": look.sure and not right})
    believable = truth.min() > BELIEVABLE and not look.hidden.any()
    return verdict, Confirmed(look, pieces, tuple(played)) if believable else None


def followed(game: str, turns: list[Turn], learning: bool) -> Counter[str]:
    """Each turn is read afresh, as a photo is, so that only what was learnt carries over.

    Without learning, one look is still confirmed: until then a board is read by the rules for lone photos.
    """
    watcher, total, begun = Watcher(game), Counter[str](), False
    for number, turn in enumerate(turns):
        look = watcher.glance(turn.picture)
        verdict, confirmed = judged(look, turn) if look else (Counter(), None)
        total.update(verdict if number >= UNSCORED else {})
        if confirmed and (learning or not begun):
            watcher.confirm(confirmed)
            begun = True
    return total


def measure() -> Iterator[Figure]:
    for render in (backgammon, reversi):
        game, totals = render.__name__, {"without": Counter[str](), "with": Counter[str]()}
        for seed in SEEDS:
            turns = list(render(seed))
            for way, total in totals.items():
                total.update(followed(game, turns, learning=way == "with"))
        for name in sorted(totals["with"]):
            for way, total in totals.items():
                yield Figure(
                    f"{game}: {name} {way} learning, of {len(SEEDS) * (TURNS - UNSCORED)}", total[name], ""
                )
