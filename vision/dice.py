"""Reads the top faces of the dice that lie on a backgammon board's field."""

from typing import NamedTuple

import numpy as np

from vision.board_reader import typical
from vision.channels import NOT_A_DIE, Backgammon
from vision.evidence import Die, Floats
from vision.geometry import DIE_SIZE, Image, die_crop, mapped, warped
from vision.network import Network, peaks, softmax
from vision.points import Points
from vision.scan import Scan

_network = Network("dice")
MOST = 8  # candidates examined
FAINT = 0.06  # the strength below which a mark is examined only for want of a second die
CERTAIN = 0.99
VOUCHED = 2.0  # the belief that a certain face adds, until there is a pair


class Candidate(NamedTuple):
    belief: float  # the log odds that it is a die
    spot: Floats
    die: Die


def find_dice(scan: Scan, points: Points, thorough: bool) -> tuple[Die, ...]:
    """Dice come in pairs, so a lone one lends belief to a second, and a third is looked at with suspicion."""
    spots, strength = peaks(scan.maps[Backgammon.DIE], 0.02)
    seen: list[Candidate] = []
    for i in np.argsort(-strength)[:MOST]:
        found = [each for each in seen if each.belief > 0]
        if strength[i] < FAINT and len(found) != 1:
            break
        if all(np.linalg.norm(each.spot - spots[i]) >= 8 for each in found):
            seen += _examined(scan, points, spots[i], strength[i], thorough)
    for index in range(2, len(seen)):
        if sum(each.belief > 0 for each in seen[:index]) > 1:
            seen[index] = seen[index]._replace(belief=seen[index].belief - VOUCHED)
    seen.sort(key=lambda each: (each.belief <= 0, -max(each.die.faces)))
    found = [each for each in seen if each.belief > 0]
    if len(found) == 1:
        found += [each for each in seen[1:] if each.belief > -1 and max(each.die.faces) > CERTAIN][:1]
    if len(found) == 3 and any(np.linalg.norm(each.spot - found[2].spot) < 14 for each in found[:2]):
        found.pop()  # a big die, seen twice
    return tuple(sorted((each.die for each in found), key=lambda die: die.x))


def _examined(scan: Scan, points: Points, spot: Floats, strength: float, thorough: bool) -> list[Candidate]:
    """Nothing, if the spot is not on the field."""
    x, y = points.to_board(mapped(scan.to_image, spot))
    on_bar = abs(x - points.width / 2) < points.bar / 2 - 0.1
    if on_bar or not (-0.2 < x < points.width + 0.2 and -0.02 < y < 1.02):
        return []
    crop = warped(scan.image, die_crop(scan.to_image, spot), (DIE_SIZE, DIE_SIZE))
    classes = _classes(crop, thorough)
    odds = np.log((1 - classes[NOT_A_DIE] + 1e-4) / (classes[NOT_A_DIE] + 1e-4))
    # On busy inlay a die is a faint mark in the scan, and only a certain face makes up for that.
    belief = min(odds, 3) + VOUCHED * (classes[1:].max() > CERTAIN) + 14 * (strength - 0.38)
    faces = classes[1:] + 1e-4 * classes[1:].sum() + 1e-9
    middle = crop[DIE_SIZE // 3 : -DIE_SIZE // 3, DIE_SIZE // 3 : -DIE_SIZE // 3].reshape(-1, 3)
    die = Die(
        float(x / points.width), float(y), tuple((faces / faces.sum()).tolist()), typical(middle, (0, 0, 0))
    )
    return [Candidate(belief, spot, die)]


def _classes(crop: Image, thorough: bool) -> Floats:
    """Averaged over turns and mirror images of the crop, until they leave no doubt."""
    views = (np.rot90(side, turn) for turn in (0, 2, 1, 3) for side in (crop, crop[::-1]))
    logits = []
    for count, view in enumerate(views, 1):
        logits.append(_network(view)[0])
        classes = softmax(np.mean(logits, axis=0))
        settled = classes.max() > 0.998 if count == 1 else classes.max() > CERTAIN or classes[NOT_A_DIE] > 0.8
        if not thorough and (settled or count == 4):
            break
    return classes
