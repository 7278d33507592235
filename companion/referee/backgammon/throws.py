"""Real dice, followed from look to look: which belong together, what they show, and when they are lifted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import dist, log
from typing import Self

from companion.rules.backgammon import ROLLS, Dice
from vision.evidence import CLEAR, Die

NEAR = 0.025  # of the field: a die that is still where it was
NOWHERE = -1.0
ANY_FACE = (1 / 6,) * 6
MOST_THROWS = 4  # kept while a warning holds the game up
MOST_LITTER = 8


def _die(face: int | None) -> Die:
    return Die(NOWHERE, NOWHERE, tuple(float(n == face) for n in range(1, 7)) if face else ANY_FACE)


def _near(one: Die, other: Die) -> bool:
    return dist((one.x, one.y), (other.x, other.y)) < NEAR


def _alike(one: Die, other: Die) -> bool:
    """They could be showing the same face."""
    return sum(a * b for a, b in zip(one.faces, other.faces, strict=True)) > 0.09


def _guess(die: Die) -> int:
    return die.faces.index(max(die.faces)) + 1


@dataclass(frozen=True)
class Throw:
    """Two dice as a rule; one if the other cannot be seen, three if one of them is not a die."""

    dice: tuple[Die, ...] = ()
    gone: bool = False
    told: frozenset[int] = frozenset()  # the dice whose face is known for certain
    watched: bool = False  # it was seen before any checker had moved

    @classmethod
    def of(cls, dice: Dice) -> Self:
        """A roll that is known, but not seen on the field."""
        return cls(tuple(map(_die, dice)), told=frozenset((0, 1)), watched=True)

    @property
    def seen(self) -> bool:
        return any(die.x != NOWHERE for die in self.dice)

    @property
    def faces(self) -> tuple[int | None, int | None]:
        first, second, *_ = (*(die.face for die in self.dice), None, None)
        return first, second

    @property
    def roll(self) -> Dice | None:
        """The roll, where it is clear."""
        first, second = self.faces
        return (first, second) if first and second and len(self.dice) == 2 else None

    @property
    def halves(self) -> frozenset[bool]:
        """Those of the board in which its dice lie."""
        return frozenset(die.x > 0.5 for die in self.dice[:2] if die.x != NOWHERE)

    def rolls(self) -> dict[Dice, float]:
        """The rolls that this may be, and their costs in nats. A clear pair is never read otherwise."""
        if self.roll:
            return {self.roll: 0.0}
        dice = (*self.dice, _die(None), _die(None))[: max(len(self.dice), 2)]
        doubt = 0.02 if len(self.dice) < 2 and not self.told else 0.0  # one alone may not be a die at all
        likelihoods = dict.fromkeys(ROLLS, 0.0)
        for rank, pair in enumerate(combinations(dice, 2)):
            one, other = (_trusted(die, doubt) for die in pair)
            for a, b in ROLLS:
                likelihood = one[a - 1] * other[b - 1] + (a != b) * one[b - 1] * other[a - 1]
                likelihoods[a, b] += likelihood * (0.3 if rank else 1.0)
        best = max(likelihoods.values())
        return {roll: log(best / likelihood) for roll, likelihood in likelihoods.items() if likelihood}

    def corrected(self, index: int, face: int | None) -> Self:
        dice = [*self.dice, _die(None), _die(None)][:2]
        face = face or (_guess(dice[index]) % 6 + 1 if dice[index].faces != ANY_FACE else 1)
        dice[index] = replace(dice[index], faces=_die(face).faces)
        return replace(self, dice=tuple(dice), told=self.told | {index})

    def moved_to(self, found: dict[int, Die]) -> Self:
        """Seen again. Looks at one die err alike, so they are averaged rather than multiplied."""
        dice = list(self.dice)
        for index, die in found.items():
            faces = dice[index].faces
            if index not in self.told and (die.face or not dice[index].face or not _alike(die, dice[index])):
                sharper = die.face and not dice[index].face and _guess(dice[index]) == die.face
                faces = (
                    die.faces
                    if sharper
                    else tuple((a + b) / 2 for a, b in zip(faces, die.faces, strict=True))
                )
            dice[index] = replace(die, faces=faces)
        return replace(self, dice=tuple(dice), gone=False)

    def still_lying(self, dice: Sequence[Die]) -> dict[int, Die]:
        """Those of `dice` that are this throw's own. Two in their places outweigh one misread face."""
        found: dict[int, Die] = {}
        for index, own in enumerate(self.dice):
            near = [die for die in dice if _near(own, die) and die not in found.values()]
            if near:
                found[index] = min(near, key=lambda die: dist((own.x, own.y), (die.x, die.y)))
        same = {i: die for i, die in found.items() if i in self.told or _alike(self.dice[i], die)}
        return found if same and len(found) > 1 else same

    def same_faces(self, dice: Sequence[Die]) -> dict[int, Die] | None:
        orders = ((dice[0], dice[1]), (dice[1], dice[0])) if len(self.dice) == len(dice) == 2 else ()
        return next((dict(enumerate(order)) for order in orders if all(map(_alike, self.dice, order))), None)


UNSEEN = Throw()


def _thrown(dice: list[Die]) -> tuple[Throw, list[Die]]:
    """A new throw from these dice, clearest first, and those that are left over."""
    count = 2 if len(dice) > 2 and dice[1].face and not dice[2].face else 3
    return Throw(tuple(dice[:count])), dice[count:]


def _trusted(die: Die, doubt: float) -> list[float]:
    if max(die.faces) >= CLEAR:
        return [1.0 if face == die.face else doubt for face in range(1, 7)]
    return [max(likelihood, 1e-3) for likelihood in die.faces]


@dataclass(frozen=True)
class Field:
    throws: tuple[Throw, ...] = ()  # those not yet played, oldest first
    spent: Throw = UNSEEN  # the last one played: if it shows again, it was only overlooked
    litter: tuple[Die, ...] = ()  # dice left lying, and things that merely look like dice

    @property
    def first(self) -> Throw | None:
        return self.throws[0] if self.throws else None

    def with_first(self, throw: Throw) -> Self:
        return replace(self, throws=(throw, *self.throws[1:]))

    def before(self, throw: Throw) -> Self:
        return replace(self, throws=(throw, *self.throws))

    def again(self) -> Self:
        """The first throw was lifted, and what lies there now, if anything, is the next."""
        throw = self.first or UNSEEN
        return replace(self, throws=(replace(throw, gone=True), UNSEEN if throw.gone else throw))

    def cleared(self) -> Self:
        return self.played(len(self.throws))

    def played(self, count: int = 1) -> Self:
        done = self.throws[:count]
        lying = (die for throw in done if not throw.gone for die in throw.dice)
        spent = next((throw for throw in reversed(done) if throw.seen), self.spent)
        return type(self)(self.throws[count:], spent, (*self.litter, *lying))

    def after(self, dice: Sequence[Die], covered: bool, finished: bool) -> Self:
        """The field at a new look. `finished`: the board shows a whole play of the latest throw."""
        earlier, latest = self.throws[:-1], self.throws[-1] if self.throws else None
        own = latest.still_lying(dice) if latest else {}
        others = [die for die in dice if die not in own.values()]
        litter = [die for die in others if any(_near(die, old) and _alike(die, old) for old in self.litter)]
        back = self.spent.still_lying(others)
        if len(back) > 1 and all(_alike(self.spent.dice[index], die) for index, die in back.items()):
            litter += [die for die in back.values() if die not in litter]
        fresh = sorted((die for die in others if die not in litter), key=lambda die: -max(die.faces))
        if latest is None:
            throw, extra = _thrown(fresh)
            throws: tuple[Throw, ...] = (throw,) if fresh else ()
        else:
            throws, extra = _continued(latest, own, fresh, covered, finished)
        # A mark on the board passes for a die in one look and not in the next, but never for a clear one.
        unseen = [
            old for old in self.litter if (covered or not old.face) and not any(_near(old, d) for d in litter)
        ]
        throws = (*earlier, *throws)
        kept = throws[: MOST_THROWS - 1] + throws[MOST_THROWS - 1 :][-1:]
        return type(self)(kept, self.spent, (*litter, *extra, *unseen)[:MOST_LITTER])


def _continued(
    throw: Throw, own: dict[int, Die], fresh: list[Die], covered: bool, finished: bool
) -> tuple[tuple[Throw, ...], list[Die]]:
    """What has become of a throw, followed by any new one; and the dice that belong to neither."""
    lying = throw.moved_to(own) if own else throw
    new, extra = _thrown([*own.values(), *fresh] if len(fresh) < 2 else fresh)
    if len(own) > 1:
        if len(own) < len(throw.dice) and not covered and all(die.face for die in own.values()):
            lying = Throw(tuple(lying.dice[index] for index in own), watched=throw.watched)
        if len(fresh) > 1 and fresh[1].face:  # each player has a pair of their own
            return (lying, new), extra
        return (lying,), fresh
    if len(new.dice) < 2:
        pushed = fresh and not finished and any(_alike(fresh[0], die) for die in throw.dice)
        return (lying if own or covered or pushed or not throw.seen else replace(throw, gone=True),), []
    if len(throw.dice) == 1 and throw.seen and (own or not finished):
        return (replace(new, watched=throw.watched),), [*extra, *(own.values() if len(fresh) > 1 else ())]
    same = throw.same_faces(new.dice)
    if same and (own or not finished or not throw.seen):  # pushed aside, or put back
        return (throw.moved_to(same),), extra
    if own and not fresh[0].face:
        return (lying,), []
    return (replace(throw, gone=True), new), extra
