"""Real dice from look to look: which two belong together, what they show, and when they are lifted.

Each account says for itself what a new throw is: a roll, the same dice pushed aside, or no dice at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist, log
from typing import Self

import numpy as np

from companion.referee.backgammon import costs
from companion.rules.backgammon import ROLLS, Dice
from vision.evidence import BackgammonLook, Die, Floats

NEAR = 0.02  # of the field: a die that is still where it was
LEAST = 5e-4  # no face is trusted further than this
LIKELY = 0.5
CLEAR_ROLL = 2.0  # nats to the next likeliest
MOST_LITTER = 8
FALSE_FACE = 0.1  # a doubtful die that turns out to be part of a roll was a die after all, as a rule
ANY_FACE = 0.2  # a die that is torn between two faces often shows neither
_HIGH, _LOW = np.array(ROLLS).T - 1


@dataclass(frozen=True)
class Throw:
    """Two dice as a rule, one if the other cannot be seen, and none if it was never seen at all."""

    number: int = 0
    dice: tuple[Die, ...] = ()
    told: tuple[int | None, int | None] = (None, None)  # faces that are known for certain
    gone: bool = False
    kept: int = 0  # how many of its dice lie just as they did in the throw before

    @classmethod
    def of(cls, dice: Dice) -> Self:
        """A roll that is known, but is not on the field."""
        return cls(told=dice)

    @cached_property
    def faces(self) -> Floats:
        """[die, face]"""
        faces = np.full((2, 6), 1 / 6)
        for index, die in enumerate(self.dice):
            least = max(LEAST, ANY_FACE * (1 - max(die.faces)) * max(die.faces))
            faces[index] = np.maximum(
                np.multiply(die.faces, die.chance) + (1 - die.chance) / 6 * FALSE_FACE, least
            )
        for index, face in enumerate(self.told):
            if face:
                faces[index] = np.arange(1, 7) == face
        return faces

    @cached_property
    def rolls(self) -> Floats:
        """The cost of each of ROLLS."""
        one, other = self.faces
        chances = one[_HIGH] * other[_LOW] + (_HIGH != _LOW) * one[_LOW] * other[_HIGH]
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(chances.max() / chances))

    @property
    def shown(self) -> tuple[int | None, int | None]:
        """Each die's face, where it is clear."""
        first, second, *_ = (*(die.face for die in self.dice), None, None)
        return self.told[0] or first, self.told[1] or second

    @property
    def cocked(self) -> float:
        return max((die.cocked for die in self.dice), default=0.0)

    @property
    def belief(self) -> float:
        """The cost of there being no dice where these were seen."""
        return sum(min(-log(max(1 - die.chance, 1e-9)), costs.PHANTOM) for die in self.dice)

    @property
    def right(self) -> float | None:
        """The share of its dice that lie in the right half of the picture."""
        return sum(die.x > 0.5 for die in self.dice) / len(self.dice) if self.dice else None

    def corrected(self, index: int, face: int | None) -> Self:
        """With no `face`, one more than was read."""
        known = self.told[index] or index < len(self.dice)
        face = face or ((int(self.faces[index].argmax()) + 1) % 6 + 1 if known else 1)
        return replace(self, told=(self.told[0], face) if index else (face, self.told[1]))


def clear_roll(rolls: Floats) -> Dice | None:
    best, second = np.argsort(rolls)[:2]
    return ROLLS[best] if rolls[second] - rolls[best] >= CLEAR_ROLL else None


@dataclass(frozen=True)
class Floor:
    """The dice on the field."""

    throw: Throw = Throw()  # the latest
    litter: tuple[Die, ...] = ()  # dice left lying, and things that merely look like dice

    def after(self, look: BackgammonLook) -> Self:
        throw = self.throw
        own = {index: die for index, old in enumerate(throw.dice) if (die := _found(old, look.dice))}
        others = [die for die in look.dice if die not in own.values()]
        fresh = [die for die in others if not _found(die, self.litter)]
        fresh.sort(key=lambda die: -die.chance * (1 + max(die.faces)))
        # A mark on the board passes for a die in one look and not in the next.
        litter = [
            old
            for old in self.litter
            if _found(old, others) or old.chance < LIKELY or look.covers(old.x, old.y)
        ]
        covered = [die for index, die in enumerate(throw.dice) if index not in own and not throw.gone]
        covered = [die for die in covered if look.covers(die.x, die.y)]
        lying = sorted(own.values(), key=lambda die: -die.chance)
        # One stray die beside a hand is no new throw while the hand may hide the old one.
        pair = _new_pair(lying, fresh) if len(fresh) > 1 or not covered else ()
        if pair:
            left = [die for die in (*lying, *fresh) if die not in pair]
            new = Throw(throw.number + 1, pair, kept=sum(die in lying for die in pair))
            return type(self)(new, (*left, *litter)[:MOST_LITTER])
        dice = tuple(_clearer(old, own.get(index, old)) for index, old in enumerate(throw.dice))
        likeliest = min(LIKELY, max((die.chance for die in dice), default=0))
        there = (
            index in own or throw.dice[index] in covered
            for index, die in enumerate(dice)
            if die.chance >= likeliest
        )
        return type(self)(replace(throw, dice=dice, gone=bool(dice) and not any(there)), tuple(litter))


def _new_pair(lying: list[Die], fresh: list[Die]) -> tuple[Die, ...]:
    """The dice of a new throw, if there is one. `lying` are the last throw's. Both are likeliest first."""
    if not fresh:
        return ()
    if len(fresh) > 1 and (not lying or fresh[1].chance >= min(lying[0].chance, LIKELY)):
        return fresh[0], fresh[1]
    if len(lying) < 2 or fresh[0].chance > lying[1].chance + 0.2:
        return (*lying[:1], fresh[0])
    return ()  # a third die waits for a fourth


def _found(die: Die, dice: Sequence[Die]) -> Die | None:
    """The one among `dice` that lies where this one did, and could be showing the same face."""
    for other in dice:
        alike = sum(a * b for a, b in zip(die.faces, other.faces, strict=True)) > 0.02
        if alike and dist((die.x, die.y), (other.x, other.y)) < NEAR:
            return other
    return None


def _clearer(old: Die, new: Die) -> Die:
    """Looks at one die err alike, so they are not multiplied."""
    if old.faces.index(max(old.faces)) == new.faces.index(max(new.faces)):
        faces = max(old.faces, new.faces, key=max)
    else:
        between = np.sqrt(np.maximum(old.faces, LEAST) * np.maximum(new.faces, LEAST))
        faces = tuple((between / between.sum()).tolist())
    return replace(new, faces=faces, chance=max(old.chance, new.chance))
