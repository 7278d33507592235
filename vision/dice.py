"""Finds the dice and the doubling cube in a scan of a backgammon table."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist

from vision.board_reader import typical
from vision.calibration import chance, likelihoods
from vision.channels import CUBE_FACES, CloseUpOutput
from vision.close_ups import CloseUp, examine, marks, shoulder
from vision.evidence import CLEAR, Cube, Die, Floats
from vision.geometry import CLOSE_UP_SIZE, mapped
from vision.lean import Lean
from vision.points import PointsOutline
from vision.scan import Scan

DOUBTFUL = 0.2  # anything less likely is left out
HEIGHTS = {CloseUpOutput.DIE: 2.0, CloseUpOutput.CUBE: 3.5}  # as a rule, in checkers
CUBE_SHOWS = (0.3, 0.2, 0.1, 0.04, 0.03, 0.33)  # each face so often, as few games get past 8
ROOM = 6.0  # view pixels: no two dice have their middles closer


@dataclass(frozen=True)
class PlacedCloseUp:
    seen: CloseUp
    x: float  # of its foot, from 0 to 1 across the field
    y: float
    chance: float


def dice_and_cube(
    seen: list[CloseUp], scan: Scan, points: PointsOutline, lean: Lean
) -> tuple[tuple[Die, ...], Cube | None]:
    """The dice from left to right, and the likeliest cube."""

    def candidates(kind: CloseUpOutput, the_cube: CloseUp | None = None) -> Iterator[PlacedCloseUp]:
        for each in seen:
            likely = _chance(each, kind, the_cube is not None and each is not the_cube)
            if likely >= DOUBTFUL:
                x, y = points.to_board(mapped(scan.to_image, _foot(each, kind, lean)))
                yield PlacedCloseUp(each, float(x / points.width), float(y), likely)

    cube = max(candidates(CloseUpOutput.CUBE), key=lambda each: each.chance, default=None)
    plain_cube = cube.seen if cube and cube.chance >= CLEAR else None
    dice = sorted(candidates(CloseUpOutput.DIE, plain_cube), key=lambda die: die.x)
    return tuple(map(_die, dice)), _cube(cube) if cube else None


def sightings(scan: Scan, lean: Lean, thorough: bool) -> list[CloseUp]:
    """One for each thing that may be a die or the cube."""
    found = _distinct([examine(scan, mark, lean.at(mark.place), thorough) for mark in marks(scan)], lean)
    dice = [seen for seen in found if _chance(seen, CloseUpOutput.DIE) > 0.5]
    for die in dice:
        if (mark := shoulder(scan, die)) and all(dist(mark.place, each.top) > ROOM for each in dice):
            found.append(examine(scan, mark, lean.at(mark.place), thorough))
    return _distinct(found, lean)


def _chance(seen: CloseUp, kind: CloseUpOutput, cube_elsewhere: bool = False) -> float:
    return float(chance(kind.name.lower(), *seen.clues(kind, cube_elsewhere)))


def _foot(seen: CloseUp, kind: CloseUpOutput, lean: Lean) -> Floats:
    return seen.top + lean.at(seen.top) * HEIGHTS[kind]


def _distinct(found: list[CloseUp], lean: Lean) -> list[CloseUp]:
    """Without those on the top of a likelier one, or on the side that it turns to the camera."""
    kept: list[CloseUp] = []
    taken: list[Floats] = []
    for each in sorted(found, key=lambda each: -max(_chance(each, kind) for kind in HEIGHTS)):
        if all(dist(each.top, place) >= ROOM for place in taken):
            kept.append(each)
            taken += each.top, _foot(each, CloseUpOutput.DIE, lean)
    return kept


def _die(found: PlacedCloseUp) -> Die:
    edge = CLOSE_UP_SIZE * 3 // 8
    return Die(
        found.x,
        found.y,
        tuple(likelihoods("die face", found.seen.faces(CloseUpOutput.DIE)).tolist()),
        typical(found.seen.picture[edge:-edge, edge:-edge].reshape(-1, 3), (0, 0, 0)),
        found.chance,
        float(chance("cocked", found.seen.logits[CloseUpOutput.COCKED])),
    )


def _cube(found: PlacedCloseUp) -> Cube:
    faces = likelihoods("cube face", found.seen.faces(CloseUpOutput.CUBE))
    odds = faces * CUBE_SHOWS
    value = CUBE_FACES[odds.argmax()] if odds.max() >= CLEAR * odds.sum() else None
    return Cube(found.x, found.y, value, found.chance, tuple(faces.tolist()))
