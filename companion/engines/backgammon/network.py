"""The built-in judge of backgammon positions: a small network, trained by tools/tutor/train.py."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from companion.engines.backgammon.inputs import Boards, Floats, inputs
from companion.rules.backgammon import Position

WEIGHTS = Path(__file__).with_name("network.npz")

# The columns of a row of chances. Wins include gammons, and gammons include backgammons.
WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
POINTS = np.array([2, 1, 1, -1, -1], dtype=np.float32)


def boards_of(positions: Sequence[Position]) -> Boards:
    return np.array([(position.mover, position.opponent) for position in positions], dtype=np.int8)[:, :, 1:]


def equity(chances: Floats) -> Floats:
    """The points to expect with no cube."""
    return chances @ POINTS - np.float32(1)


def turned(chances: Floats) -> Floats:
    """The same chances, for the other player."""
    other = chances[..., [WIN, LOSE_GAMMON, LOSE_BACKGAMMON, WIN_GAMMON, WIN_BACKGAMMON]]
    other[..., WIN] = 1 - other[..., WIN]
    return other


class Network:
    def __init__(self, layers: Sequence[tuple[Floats, Floats]]) -> None:
        self.layers = layers

    def before_roll(self, boards: Boards) -> Floats:
        """The chances of the side that is about to roll."""
        signal = inputs(boards)
        for weights, bias in self.layers[:-1]:
            signal = np.maximum(signal @ weights + bias, 0)
        weights, bias = self.layers[-1]
        chances = 0.5 + 0.5 * np.tanh((signal @ weights + bias) / 2)  # the logistic curve, free of overflow
        return _by_the_rules(chances.astype(np.float32), boards)

    def after_play(self, boards: Boards) -> Floats:
        """The chances of the side that has just played."""
        return turned(self.before_roll(boards[:, ::-1]))


def _by_the_rules(chances: Floats, boards: Boards) -> Floats:
    """Replace estimates by what is certain: a checker off saves the gammon, and the last one wins."""
    own, other = boards.sum(axis=2).T
    chances[other < 15, WIN_GAMMON : WIN_BACKGAMMON + 1] = 0
    chances[own < 15, LOSE_GAMMON:] = 0
    lost = other == 0
    chances[lost] = 0
    chances[lost & (own == 15), LOSE_GAMMON] = 1
    chances[lost & (own == 15) & boards[:, 0, 18:].any(axis=1), LOSE_BACKGAMMON] = 1
    return chances


@cache
def trained() -> Network:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[f"arr_{number}"].astype(np.float32) for number in range(len(stored.files))]
    return Network(list(zip(arrays[::2], arrays[1::2], strict=True)))
