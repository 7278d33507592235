"""Finds the dice on a backgammon board's field, and the doubling cube on or beside it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist

from vision.board_reader import typical
from vision.calibration import chance, likelihoods
from vision.channels import CUBE_FACES, CloseUp
from vision.close_ups import CUBE, DICE, Lean, Magnifier, Mark, Sighting
from vision.evidence import CLEAR, Cube, Die, Floats
from vision.geometry import CLOSE_UP_SIZE, mapped
from vision.points import Points
from vision.scan import Scan

DOUBTFUL = 0.2  # anything less likely is left out
ROOM = 6.0  # view pixels: no two dice have their middles closer
CUBE_ROOM = 12.0  # nor has a die or a second cube its middle this close to the cube's


@dataclass(frozen=True)
class Candidate:
    seen: Sighting
    x: float  # of its foot, from 0 to 1 across the field
    y: float
    chance: float

    def near(self, other: "Candidate", room: float) -> bool:
        return dist(self.seen.top, other.seen.top) < room


def find_dice(scan: Scan, points: Points, thorough: bool) -> tuple[tuple[Die, ...], Cube | None]:
    """The dice from left to right, and the likeliest cube."""
    dice, cubes = candidates(scan, points, thorough)
    dice, cubes = _rivalled(dice, cubes), _rivalled(cubes, dice)
    found = sorted((_die(each) for each in dice), key=lambda die: die.x)
    return tuple(found), _cube(cubes[0]) if cubes else None


def candidates(scan: Scan, points: Points, thorough: bool) -> tuple[list[Candidate], list[Candidate]]:
    """For dice and for the cube, likeliest first."""
    lean = Lean(scan)

    def placed(magnifier: Magnifier, top: Floats) -> tuple[float, float]:
        x, y = points.to_board(mapped(scan.to_image, top + lean.at(top) * magnifier.height))
        return float(x / points.width), float(y)

    def on_field(mark: Mark) -> bool:
        x, y = placed(DICE, mark.place)
        return (points.bar / 2 - 0.1) / points.width < abs(x - 0.5) < 0.5 and -0.01 < y < 1.01

    def examined(magnifier: Magnifier, name: str, marks: Iterable[Mark]) -> list[Candidate]:
        seen = (magnifier.examine(scan, mark, lean.at(mark.place), thorough) for mark in marks)
        return [
            Candidate(each, *placed(magnifier, each.top), float(chance(name, *each.clues))) for each in seen
        ]

    dice = _distinct(examined(DICE, "die", filter(on_field, DICE.marks(scan))), ROOM)
    believed = [die.seen for die in dice if die.chance > 0.5]
    shoulders = [
        mark
        for seen in believed
        if (mark := DICE.shoulder(scan, seen)) and all(dist(mark.place, each.top) > ROOM for each in believed)
    ]
    dice = _distinct(dice + examined(DICE, "die", filter(on_field, shoulders)), ROOM)
    return dice, _distinct(examined(CUBE, "cube", CUBE.marks(scan)), CUBE_ROOM)


def _distinct(found: list[Candidate], room: float) -> list[Candidate]:
    kept: list[Candidate] = []
    for each in sorted(found, key=lambda each: -each.chance):
        if not any(each.near(other, room) for other in kept):
            kept.append(each)
    return kept


def _rivalled(found: list[Candidate], rivals: list[Candidate]) -> list[Candidate]:
    """Those that are still worth reporting, given that one thing can't be both a die and the cube."""
    weighed = []
    for each in found:
        rival = max((other.chance for other in rivals if each.near(other, CUBE_ROOM)), default=0.0)
        weighed.append(replace(each, chance=each.chance * (1 - rival) / (1 - each.chance * rival)))
    return sorted((each for each in weighed if each.chance >= DOUBTFUL), key=lambda each: -each.chance)


def _die(found: Candidate) -> Die:
    third = CLOSE_UP_SIZE // 3
    return Die(
        found.x,
        found.y,
        tuple(likelihoods("die face", found.seen.faces).tolist()),
        typical(found.seen.picture[third:-third, third:-third].reshape(-1, 3), (0, 0, 0)),
        found.chance,
        float(chance("cocked", found.seen.logits[CloseUp.COCKED])),
    )


def _cube(found: Candidate) -> Cube:
    faces = likelihoods("cube face", found.seen.faces)
    value = CUBE_FACES[faces.argmax()] if faces.max() >= CLEAR else None
    return Cube(found.x, found.y, value, found.chance, tuple(faces.tolist()))
