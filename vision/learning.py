"""Learns one table's checkers, dice and empty ground from the looks that the referee confirms.

The networks are left as they are. What is learnt is their error on this table, which is added to their logits
for things that are like the confirmed ones: of the same colour, or of the same colour and in the same spot.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from math import dist, inf

import numpy as np

from vision.checkers import BAR, Checkers
from vision.evidence import CLEAR, EMPTY, Die, Flags, Floats
from vision.network import sigmoid, softmax
from vision.tally import FULL

STEP = 4.0  # log odds by which one outright error is corrected
MOST = 5.0  # log odds that all corrections add up to, so that clear evidence still wins
SLIGHT = 0.02  # a smaller error is not worth keeping
KEPT = 200  # errors, the latest

# How far apart two things may be, and still count as alike.
SPOT = 0.015  # as a share of the field
COLOUR = 0.25  # in each channel's logarithm
FACES = 0.4  # in the square roots of a die's likelihoods


class Correction:
    """Logistic regression with a Gaussian kernel, fitted by one gradient step for each confirmed look."""

    def __init__(self, *spreads: float, outputs: int = 1) -> None:
        """There is a spread for each feature. An infinite one leaves its feature out."""
        self._spreads = np.array(spreads)
        self._examples, self._steps = np.zeros((0, len(spreads))), np.zeros((0, outputs))

    def __call__(self, features: Floats) -> Floats:
        """What to add to the logits, [thing, output]."""
        return np.asarray(
            (_likeness(features / self._spreads, self._examples) @ self._steps).clip(-MOST, MOST)
        )

    def learn(self, features: Floats, errors: Floats) -> None:
        """`errors` are the truth less the chances that were given, corrections included."""
        examples, errors = features / self._spreads, errors.reshape(len(features), self._steps.shape[1])
        # Fifteen checkers that are alike share one step between them.
        steps = STEP * errors / _likeness(examples, examples).sum(axis=1, keepdims=True)
        kept = np.abs(errors).max(axis=1) > SLIGHT
        self._examples = np.vstack([self._examples, examples[kept]])[-KEPT:]
        self._steps = np.vstack([self._steps, steps[kept]])[-KEPT:]


def _likeness(these: Floats, those: Floats) -> Floats:
    return np.asarray(np.exp(-((these[:, None] - those) ** 2).sum(axis=2) / 2))


def _features(spots: Floats, colours: Floats) -> Floats:
    return np.hstack([np.reshape(spots, (-1, 2)), np.log(np.reshape(colours, (-1, 3)) + 12)])


class Presence:
    """Corrects the log odds that a thing is there at all."""

    def __init__(self) -> None:
        self._pieces = Correction(inf, inf, *[COLOUR] * 3)
        self._ground = Correction(SPOT, SPOT, *[COLOUR] * 3)

    def __call__(self, features: Floats) -> Floats:
        return np.asarray((self._pieces(features) + self._ground(features))[:, 0])

    def learn(self, features: Floats, chances: Floats, there: Flags) -> None:
        """A real piece tells of all that have its colour. A false one tells only of its own spot."""
        self._pieces.learn(features[there], 1 - chances[there])
        self._ground.learn(features[~there], -chances[~there])


class LearntCheckers:
    def __init__(self) -> None:
        self._presence = Presence()
        self._latest: Checkers | None = None

    def corrected(self, checkers: Checkers) -> Checkers:
        self._latest = replace(checkers, learnt=self._presence(_features(checkers.spot, checkers.colour)))
        return self._latest

    def learn(self, pieces: Sequence[int]) -> None:
        """Each point's likeliest checkers, as many as it truly holds, were real, and the rest were not."""
        if (checkers := self._latest) is None:
            return
        chance, place = checkers.chance, checkers.place
        counts = np.append(np.abs(pieces[:BAR]), np.abs(pieces[BAR:]).sum())[place]
        likelier = ((place[:, None] == place) & (chance[:, None] < chance)).sum(axis=1)
        # In a pile there is no telling which are concealed.
        plain = (counts <= FULL) & (checkers.placed >= CLEAR)
        features = _features(checkers.spot, checkers.colour)
        self._presence.learn(features[plain], chance[plain], (likelier < counts)[plain])


class LearntDice:
    def __init__(self) -> None:
        self._presence = Presence()
        self._faces = Correction(inf, inf, *[2 * COLOUR] * 3, *[FACES] * 6, outputs=6)
        self._read: deque[Die] = deque(maxlen=KEPT)  # uncorrected, the latest first
        self._unplayed: list[Die] = []  # in the last confirmed look
        self._played: list[Die] = []

    def corrected(self, dice: Sequence[Die]) -> tuple[Die, ...]:
        self._read.extendleft(dice)
        chances, faces = self._judged(dice)
        return tuple(
            replace(die, chance=float(chance), faces=tuple(likelihoods.tolist()))
            for die, chance, likelihoods in zip(dice, chances, faces, strict=True)
        )

    def learn(self, seen: Sequence[Die], played: Sequence[tuple[Die, int]]) -> None:
        """`seen` are in the confirmed look. The `played` ones may have been lifted by then."""
        rolled = [die for die, _ in played]
        unplayed = [die for die in seen if not _at(die, rolled)]
        # A die that is seen once and not played may be the next roll's. One that stays is part of the board.
        false = [(die, 0) for die in unplayed if _at(die, self._unplayed)]
        true = [(die, face) for die, face in played if die not in self._played]
        self._unplayed, self._played = unplayed, rolled
        known = [(read, face) for die, face in true + false if (read := _at(die, self._read))]
        dice, truth = [die for die, _ in known], np.array([face for _, face in known], int)
        (chances, faces), features, there = self._judged(dice), _dice_features(dice), truth > 0
        self._presence.learn(features[:, :5], chances, there)
        self._faces.learn(features[there], np.eye(6)[truth[there] - 1] - faces[there])

    def _judged(self, dice: Sequence[Die]) -> tuple[Floats, Floats]:
        """Their chances, and their faces' likelihoods."""
        features, chances = _dice_features(dice), np.clip([die.chance for die in dice], 1e-9, 1 - 1e-9)
        faces = np.log(np.reshape([die.faces for die in dice], (-1, 6)) + 1e-12)
        odds = np.log(chances / (1 - chances)) + self._presence(features[:, :5])
        return sigmoid(odds), softmax(faces + self._faces(features))


def _dice_features(dice: Sequence[Die]) -> Floats:
    spots, colours = np.array([(die.x, die.y) for die in dice]), np.array([die.colour for die in dice])
    return np.hstack([_features(spots, colours), np.sqrt(np.reshape([die.faces for die in dice], (-1, 6)))])


def _at(die: Die, others: Sequence[Die]) -> Die | None:
    """The first of the others that lies in this one's spot."""
    return next((other for other in others if dist((die.x, die.y), (other.x, other.y)) < SPOT), None)


class LearntDiscs:
    """Whether a square holds a disc. Its colour is for discs.py."""

    def __init__(self) -> None:
        self._presence = Presence()
        self._features: Floats = np.zeros((0, 5))
        self._chances: Floats = np.zeros(0)

    def corrected(self, odds: Floats, spots: Floats, colours: Floats) -> Floats:
        """Each square's chance of a disc, from the network's log odds."""
        self._features = _features(spots, colours)
        self._chances = sigmoid(odds + self._presence(self._features))
        return self._chances

    def learn(self, pieces: Sequence[int]) -> None:
        if len(pieces) == len(self._chances):
            self._presence.learn(self._features, self._chances, np.not_equal(pieces, EMPTY))
