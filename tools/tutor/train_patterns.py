"""Learn the worths of Reversi's patterns: python -m tools.tutor.train_patterns

The patterns play themselves, one ply deep, and each position learns from what followed it (TD-lambda).
No other program and no recorded game takes part.
"""

import argparse
from pathlib import Path

import numpy as np

from companion.engines.reversi import patterns
from companion.rules.reversi import Position

TABLES = 256
LAMBDA = 0.6
RATE = 0.009  # all of a position's 83 weights move at once, so much more would overshoot
RANDOM_OPENING = 6  # moves
CARELESS = 0.06  # the share of later moves made at random, so that beginners' positions are met too


def self_play(weights, rng):
    """The positions of `TABLES` games, and the margin that each should be taught."""
    start = Position.start()
    own, other = (np.full(TABLES, discs, np.uint64) for discs in (start.black, start.white))
    turns = []
    while (patterns.moves(own, other) | patterns.moves(other, own)).any():
        owns, others, firsts = patterns.children(own, other)
        margins, counts = -patterns.judged(owns, others, weights), np.diff(firsts, append=len(owns))
        best = np.maximum.reduceat(margins, firsts)
        bests = np.flatnonzero(margins == np.repeat(best, counts))
        careless = rng.random(TABLES) < (1 if len(turns) < RANDOM_OPENING else CARELESS)
        chosen = np.where(careless, firsts + rng.integers(counts), bests[np.searchsorted(bests, firsts)])
        turns.append((own, other, best, margins[chosen] == best))
        own, other = owns[chosen], others[chosen]
    taught, later = [], patterns.judged(own, other, weights)
    for own, other, best, followed in reversed(turns):
        later = np.where(followed, (1 - LAMBDA) * best - LAMBDA * later, best)
        taught.append((own, other, later))
    return map(np.concatenate, zip(*taught, strict=True))


def learn(weights, own, other, margins):
    """Returns the error before learning. A weight that is met often moves by its mean error."""
    found, over = patterns.features(own, other)
    found = found[~over]
    errors = margins[~over] - weights.take(found).sum(axis=1)
    sums = np.bincount(found.ravel(), np.repeat(errors, found.shape[1]), len(weights))
    weights += RATE * sums / (np.bincount(found.ravel(), minlength=len(weights)) + 1)
    return errors.std()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=350, help=f"of {TABLES} games")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, default=patterns.WEIGHTS)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    weights = np.zeros(patterns.STAGES * patterns.STAGE_SIZE, np.float32)
    for done in range(1, options.rounds + 1):
        error = learn(weights, *self_play(weights, rng))
        if done % 50 == 0 or done == options.rounds:
            print(f"{done * TABLES} games: off by {error:.1f} discs", flush=True)
            np.savez_compressed(options.output, weights=np.round(weights / patterns.STORED_UNIT).astype("i2"))


if __name__ == "__main__":
    main()
