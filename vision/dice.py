"""Reads the top faces of the dice that lie on a backgammon board's field."""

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


def find_dice(scan: Scan, points: Points, thorough: bool) -> tuple[Die, ...]:
    spots, strength = peaks(scan.maps[Backgammon.DIE], 0.06)
    dice, taken = [], np.empty((0, 2))
    for i in np.argsort(-strength)[:MOST]:
        x, y = points.to_board(mapped(scan.to_image, spots[i]))
        on_bar = abs(x - points.width / 2) < points.bar / 2 - 0.1
        on_field = -0.2 < x < points.width + 0.2 and -0.02 < y < 1.02
        if on_bar or not on_field or (np.linalg.norm(taken - spots[i], axis=1) < 8).any():
            continue
        crop = warped(scan.image, die_crop(scan.to_image, spots[i]), (DIE_SIZE, DIE_SIZE))
        classes = _classes(crop, thorough)
        odds = np.log((1 - classes[NOT_A_DIE] + 1e-4) / (classes[NOT_A_DIE] + 1e-4))
        # On busy inlay a die is a faint mark in the scan, and only a certain face makes up for that.
        if min(odds, 3) + 2 * (classes[1:].max() > 0.995) + 14 * (strength[i] - 0.38) < 0:
            continue
        faces = classes[1:7] + 1e-4 * classes[1:7].sum() + 1e-9
        middle = crop[DIE_SIZE // 3 : -DIE_SIZE // 3, DIE_SIZE // 3 : -DIE_SIZE // 3].reshape(-1, 3)
        dice.append(
            Die(
                float(x / points.width),
                float(y),
                tuple((faces / faces.sum()).tolist()),
                typical(middle, (0, 0, 0)),
            )
        )
        taken = np.vstack([taken, spots[i]])
    return tuple(sorted(dice, key=lambda die: die.x))


def _classes(crop: Image, thorough: bool) -> Floats:
    """Averaged over turns and mirror images of the crop, unless the first sight is beyond doubt."""
    logits = _network(crop)
    if thorough or softmax(logits).max() < 0.998:
        others = [np.rot90(crop, turn) for turn in (1, 2, 3)] + [
            np.rot90(crop[::-1], turn) for turn in range(4)
        ]
        logits = np.vstack([logits, *map(_network, others)])
    return softmax(logits.mean(axis=0))
