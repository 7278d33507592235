"""Settles doubts in a lone photo by a set's number of checkers and dice. In a game, the referee does that."""

from dataclasses import replace

import numpy as np

from vision.evidence import MOST_CHECKERS, Die, Floats

SMALLEST_SET = 12  # checkers a side
# The odds of a side showing each number of checkers. Most of a game passes with all fifteen on the board.
TOTALS = np.array([0.1] * MOST_CHECKERS + [1.0] + [0.01] + [0.001] * (2 * MOST_CHECKERS - 1))
DICE = np.array([1, 0.2, 1, 0.03, 0.3] + [0.01] * 8)  # the same for dice on the field, which come in pairs


def counted(points: Floats, bar: Floats) -> tuple[Floats, Floats]:
    """The likelihoods of a look, each weighed by what it would make of its side's total."""
    weighed_points, weighed_bar = points.copy(), bar.copy()
    for side, step in enumerate((1, -1)):
        own = points[:, MOST_CHECKERS::step].copy()
        own[:, 0] = 1 - own[:, 1:].sum(axis=1)
        support = _support(np.vstack([own, bar[side]]), TOTALS)
        weights = support[:-1, 1:] / support[:-1, :1]
        # Doubt about colour is shared by all the points, so counting must not settle it.
        whose = own[:, 1:].sum(axis=1) / (1 - points[:, MOST_CHECKERS] + 1e-9)
        weights[(whose > 0.01) & (whose < 0.99)] = 1
        weighed_points[:, MOST_CHECKERS + step :: step] *= weights
        weighed_bar[side] *= support[-1]
    return (
        weighed_points / weighed_points.sum(axis=1, keepdims=True),
        weighed_bar / weighed_bar.sum(axis=1, keepdims=True),
    )


def paired(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """A lone die lends belief to a second, and a pair casts doubt on a third."""
    chances = np.array([(1 - die.chance, die.chance) for die in dice])
    weighed = chances * _support(chances, DICE) if dice else chances
    return tuple(
        replace(die, chance=float(odds[1] / odds.sum())) for die, odds in zip(dice, weighed, strict=True)
    )


def some_missing(counts: list[int], bar: list[int]) -> bool:
    """A side is short of checkers, and yet not gathered in one quarter as for bearing off."""
    quarters = np.maximum(np.multiply.outer((1, -1), counts), 0).reshape(2, 4, 6).sum(axis=2)
    totals, spread = quarters.sum(axis=1) + bar, np.count_nonzero(quarters, axis=1) > 1
    whole = max(totals.max(), SMALLEST_SET) if spread.all() else MOST_CHECKERS
    return bool((spread & (totals < whole)).any())


def _support(places: Floats, totals: Floats) -> Floats:
    """How well each count at each place suits all the other places."""
    spectra = np.fft.rfft(places, 512)  # sums of counts are convolutions
    others = [np.fft.irfft(np.delete(spectra, place, axis=0).prod(axis=0)) for place in range(len(places))]
    odds = np.lib.stride_tricks.sliding_window_view(totals, places.shape[1])
    return np.asarray(np.array(others)[:, : len(odds)].clip(1e-12) @ odds)
