"""Settles doubts in a lone photo by a set's number of checkers and dice. In a game, the referee does that."""

from dataclasses import replace

import numpy as np

from vision.evidence import CLEAR, MOST_CHECKERS, TOSS_UP, BackgammonLook, Die, Flags, Floats
from vision.tally import FULL

STANDS_OUT = 0.4  # from the ground, in the logarithms of a colour
SMALLEST_SET = 12  # checkers a side
# The odds of a side showing each number of checkers. Only bearing off leaves it short.
SURPLUS = [0.001] + [0.0001] * (2 * MOST_CHECKERS - 1)
BEARING_OFF = np.array([0.1] * MOST_CHECKERS + [1.0] + SURPLUS)
PUT_AWAY = np.array([1.0] + [0.02] * MOST_CHECKERS + SURPLUS)
SHORT, IN_HAND = 0.005, 0.02  # otherwise it lacks one more often than several
IN_PLAY = np.array([SHORT] * (MOST_CHECKERS - 1) + [IN_HAND, 1.0] + SURPLUS)
SMALL_SET_IN_PLAY = np.array(
    [SHORT] * (SMALLEST_SET - 1) + [IN_HAND, 1.0] + [0.02] * (MOST_CHECKERS - SMALLEST_SET) + SURPLUS
)
DICE = np.array([1, 0.2, 1, 0.03, 0.3] + [0.01] * 8)  # the same for dice on the field, which come in pairs


def counted(points: Floats, bar: Floats) -> tuple[Floats, Floats]:
    """The likelihoods of a look, each weighed by what it would make of its side's total.

    That may settle a doubt, but it raises none: a place that weighing leaves unclear stays as it was seen.
    """
    weighed_bar, weights, shares = bar.copy(), [], []
    counts = _likeliest(points)
    small = (_quarters(counts).sum(axis=1) + bar.argmax(axis=1)).max() <= SMALLEST_SET
    in_play = SMALL_SET_IN_PLAY if small and _spread(counts).all() else IN_PLAY
    gathered = BEARING_OFF if any(counts) else PUT_AWAY
    for side, (step, spread) in enumerate(zip((1, -1), _spread(counts), strict=True)):
        own = points[:, MOST_CHECKERS::step] + 1e-12
        shares.append(own[:, 1:].sum(axis=1, keepdims=True))
        own[:, :1] = 1 - shares[-1]
        support = _support(np.vstack([own, bar[side]]), in_play if spread else gathered)
        weights.append(support[:-1, 1:] / support[:-1, :1])
        weighed_bar[side] *= support[-1]
    # Doubt about colour is shared by all the points, so counting may settle how many lie there but not whose.
    light = shares[0] / (shares[0] + shares[1] + 1e-12)
    either = light * weights[0] + (1 - light) * weights[1]
    weighed_points = points * np.hstack([either[:, ::-1], np.ones_like(light), either])
    return _settled(points, weighed_points), _settled(bar, weighed_bar)


def overruled(seen: tuple[Floats, Floats], settled: tuple[Floats, Floats]) -> bool:
    """Whether counting has chosen, on any point or the bar, a number that what was seen speaks against."""
    return any(
        (before.max(axis=1) > TOSS_UP * before[np.arange(len(before)), after.argmax(axis=1)]).any()
        for before, after in zip(seen, settled, strict=True)
    )


def all_seen(points: Floats, bar: Floats) -> bool:
    """Whether these places clearly hold a whole set, so that none is left to lie anywhere else."""
    totals = _quarters(_likeliest(points)).sum(axis=1) + bar.argmax(axis=1)
    return bool(
        (totals == MOST_CHECKERS).all() and min(points.max(axis=1).min(), bar.max(axis=1).min()) >= CLEAR
    )


def paired(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """A lone die lends belief to a second, and a pair casts doubt on a third."""
    chances = np.array([(1 - die.chance, die.chance) for die in dice])
    weighed = chances * _support(chances, DICE) if dice else chances
    return tuple(
        replace(die, chance=float(odds[1] / odds.sum())) for die, odds in zip(dice, weighed, strict=True)
    )


def missing(points: Floats, bar: Floats) -> Floats:
    """How many checkers each side lacks. One that is gathered in a quarter is bearing off, and lacks none."""
    counts = _likeliest(points)
    totals, spread = _quarters(counts).sum(axis=1) + bar.argmax(axis=1), _spread(counts)
    whole = max(totals.max(), SMALLEST_SET) if spread.all() else MOST_CHECKERS
    return np.asarray(spread * (whole - totals).clip(0))


def overlooked(look: BackgammonLook) -> bool:
    """Whether a missing checker may be on the board after all.

    A single one is taken to be in someone's hand if it has nowhere to hide: in a pile, on the bar or on
    ground of its own colour.
    """
    lacking, palette = missing(look.points, look.bar), look.palette
    if lacking.sum() != 1 or palette is None or palette.points is None:
        return bool(lacking.any())
    sign, colour = (1, palette.light) if lacking[0] else (-1, palette.dark)
    piled = max(sign * count for count in _likeliest(look.points)) >= FULL or look.bar.argmax(axis=1).any()
    apart = np.log(np.add([palette.board, *palette.points], 12) / np.add(colour, 12))
    return bool(piled or np.linalg.norm(apart, axis=1).min() < STANDS_OUT)


def _settled(seen: Floats, weighed: Floats) -> Floats:
    weighed = weighed / weighed.sum(axis=1, keepdims=True)
    return np.where(weighed.max(axis=1, keepdims=True) >= CLEAR, weighed, seen)


def _likeliest(points: Floats) -> list[int]:
    return [int(column) - MOST_CHECKERS for column in points.argmax(axis=1)]


def _quarters(counts: list[int]) -> Floats:
    """Checkers as [light | dark, quarter of the board]."""
    return np.asarray(np.maximum(np.multiply.outer((1, -1), counts), 0).reshape(2, 4, 6).sum(axis=2))


def _spread(counts: list[int]) -> Flags:
    return np.asarray(np.count_nonzero(_quarters(counts), axis=1) > 1)


def _support(places: Floats, totals: Floats) -> Floats:
    """How well each count at each place suits all the other places."""
    spectra = np.fft.rfft(places, 512)  # sums of counts are convolutions
    others = [np.fft.irfft(np.delete(spectra, place, axis=0).prod(axis=0)) for place in range(len(places))]
    odds = np.lib.stride_tricks.sliding_window_view(totals, places.shape[1])
    return np.asarray(np.array(others)[:, : len(odds)].clip(1e-12) @ odds)
