"""Real dice from look to look: which two belong together, what they show, and when they are lifted.

Each account says for itself what a new throw is: a roll, the same dice pushed aside, or no dice at all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist, log
from typing import Self

import numpy as np

from companion.rules.backgammon import ROLLS, Dice
from vision.evidence import BackgammonLook, Die, Floats

NEAR = 0.02  # of the field: a die that is still where it was
LEAST = 5e-4  # no face is trusted further than this
SUREST = 5.0  # nats: nor is a die's being there, or its being gone
LIKELY = 0.5
CLEAR_ROLL = 2.0  # nats to the next likeliest
MOST_LITTER = 12
FALSE_FACE = 0.1  # a doubtful die that turns out to be part of a roll was a die after all, as a rule
ANY_FACE = 0.2  # a die that is torn between two faces often shows neither
_HIGH, _LOW = np.array(ROLLS).T - 1


@dataclass(frozen=True)
class Throw:
    """Two dice as a rule, one if the other cannot be seen, and none if it was never seen at all."""

    number: int = 0
    dice: tuple[Die, ...] = ()
    beside: tuple[bool, ...] = ()  # each die lies off the floor: on the bar, in a tray or on the table
    told: tuple[int | None, int | None] = (None, None)  # faces that are known for certain
    gone: bool = False
    kept: int = 0  # so many of its dice, the first ones, lie just as they did in the throw before

    @classmethod
    def of(cls, dice: Dice) -> Self:
        """A roll that is known, but is not on the table."""
        return cls(told=dice)

    @property
    def known(self) -> bool:
        return bool(self.dice) or any(self.told)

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

    def belief(self, strictness: float = 0.0) -> float:
        """The cost of these being no roll at all. At a strict table, dice off the floor seldom are one."""
        return sum(
            min(-log(max(1 - die.chance, 1e-9)), SUREST) * (1 - strictness * beside)
            for die, beside in zip(self.dice[self.kept :], self.beside[self.kept :], strict=True)
        )

    @property
    def right(self) -> float | None:
        """The share of its dice that lie in the right half of the picture."""
        return sum(die.x > 0.5 for die in self.dice) / len(self.dice) if self.dice else None

    def corrected(self, index: int, face: int | None) -> Self:
        """With no `face`, one more than was read."""
        known = self.told[index] or index < len(self.dice)
        face = face or ((int(self.faces[index].argmax()) + 1) % 6 + 1 if known else 1)
        return replace(self, told=(self.told[0], face) if index else (face, self.told[1]))

    def after(self, look: BackgammonLook) -> Self:
        """With the clearest reading of each die: looks at one die err alike, so they are not multiplied."""
        found = [_found(die, look.dice) for die in self.dice]
        dice = tuple(max(old, new or old, key=_clarity) for old, new in zip(self.dice, found, strict=True))
        likeliest = min(LIKELY, max((die.chance for die in dice), default=0))
        there = (
            new or (not self.gone and die.on_field and look.covers(die.x, die.y))
            for die, new in zip(dice, found, strict=True)
            if die.chance >= likeliest
        )
        gone = bool(dice) and not any(there)
        return self if (dice, gone) == (self.dice, self.gone) else replace(self, dice=dice, gone=gone)


def clear_roll(rolls: Floats) -> Dice | None:
    best, second = np.argsort(rolls)[:2]
    return ROLLS[best] if rolls[second] - rolls[best] >= CLEAR_ROLL else None


@dataclass(frozen=True)
class Lying:
    """The dice on the table."""

    throw: Throw = Throw()  # the latest
    litter: tuple[Die, ...] = ()  # spare dice, dice left lying, and things that merely look like dice
    beside: float = 0.2  # how many of the latest throws' dice lay off the floor

    @classmethod
    def at_first(cls, look: BackgammonLook) -> Self:
        """Dice that lie off the floor from the first are spare ones."""
        return cls(litter=tuple(die for die in look.dice if not look.on_floor(die)))

    def after(self, look: BackgammonLook) -> Self:
        def merit(die: Die) -> float:
            usual = 1 - self.beside if look.on_floor(die) else self.beside
            return die.chance * min(0.3 + 1.4 * usual, 1)

        throw = self.throw.after(look)
        own = {found for die in self.throw.dice if (found := _found(die, look.dice))}
        others = [die for die in look.dice if die not in own]
        fresh = [die for die in others if not _found(die, self.litter)]
        fresh.sort(key=lambda die: -merit(die) * (1 + max(die.faces)))
        lying = sorted(own, key=merit, reverse=True)
        # A mark on the board passes for a die in one look and not in the next, and so does a hinge.
        litter = [old for old in self.litter if _found(old, others)]
        litter += [old for old in self.litter if old not in litter and _may_remain(old, look)]
        # One stray die beside a hand is no new throw while the hand may hide the old one.
        hidden = not throw.gone and any(
            die.on_field and look.covers(die.x, die.y) for die in throw.dice if not _found(die, look.dice)
        )
        pair = _new_pair(lying, fresh, merit) if len(fresh) > 1 or not hidden else ()
        if not pair and self.throw.gone and not throw.gone and len(throw.dice) > 1:
            pair = tuple(lying)  # they were overlooked, or have landed just as they lay
        if not pair:
            return type(self)(throw, tuple(litter), self.beside)
        beside = tuple(not look.on_floor(die) for die in pair)
        new = Throw(throw.number + 1, pair, beside, kept=sum(die in lying for die in pair))
        left = [die for die in (*lying, *fresh) if die not in pair]
        habit = self.beside + 0.3 * (all(beside) - self.beside) * (len(pair) > 1)
        return type(self)(new, (*left, *litter)[:MOST_LITTER], habit)


def _may_remain(die: Die, look: BackgammonLook) -> bool:
    return die.chance < LIKELY or look.covers(die.x, die.y) or not look.on_floor(die)


def _new_pair(lying: list[Die], fresh: list[Die], merit: Callable[[Die], float]) -> tuple[Die, ...]:
    """The dice of a new throw, if there is one. `lying` are the last throw's. Both are best first."""
    if not fresh:
        return ()
    if len(fresh) > 1 and (not lying or fresh[1].chance >= min(lying[0].chance, LIKELY)):
        return fresh[0], fresh[1]
    if len(lying) < 2 or merit(fresh[0]) > merit(lying[1]) + 0.2:
        return (*lying[:1], fresh[0])
    return ()  # a third die waits for a fourth


def _found(die: Die, dice: Sequence[Die]) -> Die | None:
    """The one among `dice` that lies where this one did, and could be showing the same face."""
    for other in dice:
        if dist((die.x, die.y), (other.x, other.y)) < NEAR and np.dot(die.faces, other.faces) > 0.02:
            return other
    return None


def _clarity(die: Die) -> float:
    return die.chance * max(die.faces)
