"""Learns one table's checkers and empty ground from the looks that the referee confirms.

The network is left as it is. What is learnt is its error on this table, which is added to its logits
for things that are like the confirmed ones: of the same colour, or of the same colour and in the same spot.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

import numpy as np

from vision.checkers import CheckerMarks
from vision.evidence import CLEAR, Flags, Floats
from vision.tally import FULL

STEP = 4.0  # log odds by which one outright error is corrected
MOST = 5.0  # log odds that all corrections add up to, so that clear evidence still wins
SLIGHT = 0.02  # a smaller error is not worth keeping
KEPT = 200  # errors, the latest

# How far apart two things may be, and still count as alike.
SPOT = 0.015  # as a share of the field
COLOUR = 0.25  # in each channel's logarithm


class KernelCorrection:
    """Logistic regression with a Gaussian kernel, fitted by one gradient step for each confirmed look."""

    def __init__(self, *spreads: float) -> None:
        """There is a spread for each feature. An infinite one leaves its feature out."""
        self._spreads = np.array(spreads)
        self._examples, self._steps = np.zeros((0, len(spreads))), np.zeros(0)

    def __call__(self, features: Floats) -> Floats:
        """What to add to each thing's logit."""
        return np.asarray(
            (_likeness(features / self._spreads, self._examples) @ self._steps).clip(-MOST, MOST)
        )

    def learn(self, features: Floats, errors: Floats) -> None:
        """`errors` are the truth less the chances that were given, corrections included."""
        examples = features / self._spreads
        # Fifteen checkers that are alike share one step between them.
        steps, kept = STEP * errors / _likeness(examples, examples).sum(axis=1), np.abs(errors) > SLIGHT
        self._examples = np.vstack([self._examples, examples[kept]])[-KEPT:]
        self._steps = np.append(self._steps, steps[kept])[-KEPT:]


def _likeness(these: Floats, those: Floats) -> Floats:
    return np.asarray(np.exp(-((these[:, None] - those) ** 2).sum(axis=2) / 2))


def _features(spots: Floats, colours: Floats) -> Floats:
    return np.hstack([np.reshape(spots, (-1, 2)), np.log(np.reshape(colours, (-1, 3)) + 12)])


class PresenceCorrection:
    """Corrects the log odds that a thing is there at all."""

    def __init__(self) -> None:
        self._pieces = KernelCorrection(inf, inf, *[COLOUR] * 3)
        self._ground = KernelCorrection(SPOT, SPOT, *[COLOUR] * 3)

    def __call__(self, features: Floats) -> Floats:
        return self._pieces(features) + self._ground(features)

    def learn(self, features: Floats, chances: Floats, there: Flags) -> None:
        """A real piece tells of all that have its colour. A false one tells only of its own spot."""
        self._pieces.learn(features[there], 1 - chances[there])
        self._ground.learn(features[~there], -chances[~there])


class LearntCheckers:
    def __init__(self) -> None:
        self._presence = PresenceCorrection()
        self._latest: CheckerMarks | None = None

    def corrected(self, checkers: CheckerMarks) -> CheckerMarks:
        self._latest = replace(checkers, learnt=self._presence(_features(checkers.spot, checkers.colour)))
        return self._latest

    def learn(self, pieces: Sequence[int]) -> None:
        """Each point's likeliest checkers, as many as it truly holds, were real, and the rest were not."""
        if (checkers := self._latest) is None:
            return
        # In a pile there is no telling which are concealed.
        plain = (checkers.held(pieces) <= FULL) & (checkers.placed >= CLEAR)
        features = _features(checkers.spot, checkers.colour)
        self._presence.learn(features[plain], checkers.chance[plain], checkers.likeliest(pieces)[plain])
