"""A player's rolls against what chance predicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, erfc, exp, pi, sqrt

from companion.game.events import Roll
from companion.game.options import Options
from companion.language import _, ngettext
from companion.rules.player import SEATS

RARE = 0.005  # for each of two checks, so that fair dice are called unusual 1 time in 100
PIPS_A_ROLL = 49 / 6
PIPS_AN_OPENING = 7  # an opening roll is never a double


@dataclass(frozen=True)
class DiceCount:
    name: str
    rolls: str
    faces: tuple[int, ...]
    expected: float  # of each face
    totals: tuple[tuple[str, str], ...]  # each with what was expected
    verdict: str
    reason: str


def dice_counts(rolls: Sequence[Roll], options: Options) -> tuple[DiceCount, ...]:
    return tuple(
        _count(str(options.name(side)), [each for each in rolls if each.player is side]) for side in SEATS
    )


def _count(name: str, rolls: Sequence[Roll]) -> DiceCount:
    dice, openings = [roll.dice for roll in rolls], sum(roll.opening for roll in rolls)
    faces, others = (
        tuple(sum(pair.count(face) for pair in dice) for face in range(1, 7)),
        len(rolls) - openings,
    )
    totals = {
        _("Doubles"): (sum(a == b for a, b in dice), others / 6),
        _("Pips"): (
            sum(4 * a if a == b else a + b for a, b in dice),
            others * PIPS_A_ROLL + openings * PIPS_AN_OPENING,
        ),
    }
    return DiceCount(
        name,
        ngettext("{count} roll", "{count} rolls", len(rolls)).format(count=len(rolls)),
        faces,
        len(rolls) / 3,
        tuple(
            (f"{label}: {seen}", _("expected {count}").format(count=round(due)))
            for label, (seen, due) in totals.items()
        ),
        *_verdict(unevenness(faces), as_far_out(sum(a == b for a, b in dice), others)),
    )


def unevenness(faces: Sequence[int]) -> float | None:
    """How often fair dice give faces at least this uneven, or None with too few rolls to tell."""
    if (expected := sum(faces) / 6) < 5:
        return None
    x = sum((count - expected) ** 2 for count in faces) / expected
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)  # chi-squared, 5 degrees


def as_far_out(doubles: int, rolls: int) -> float:
    """How often fair dice give a number of doubles that is no likelier than this one."""
    ways = [comb(rolls, count) * 5 ** (rolls - count) for count in range(rolls + 1)]
    return float(sum(each for each in ways if each <= ways[doubles]) / 6**rolls)


def _verdict(faces: float | None, doubles: float) -> tuple[str, str]:
    if faces is None:
        return _("Too few rolls to tell"), _("It takes 15.")
    if min(faces, doubles) >= RARE:
        return _("The dice look fair"), _("Faces and doubles fit chance.")
    found = _("The faces are very uneven.") if faces < doubles else _("The doubles are far from chance.")
    return _("These rolls are unusual"), f"{found} " + _("Fair dice get this verdict 1 time in 100.")
