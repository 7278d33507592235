"""Reads a board from one picture, with nothing known beforehand."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np

from vision.backgammon import BackgammonReader
from vision.board_reader import BoardOutline, BoardReader
from vision.evidence import Corners, Floats, Look
from vision.finder import outlines
from vision.geometry import Image, plausible, upright
from vision.network import brightness
from vision.reversi import ReversiReader
from vision.scan import Scan

READERS: dict[str, type[BoardReader[Any]]] = {"reversi": ReversiReader, "backgammon": BackgammonReader}
SMALLEST = 64  # pixels on a picture's short side
CONVINCING = 0.85  # a fit that ends the search
TOO_DARK = 14  # the level of a picture's brightest parts, out of 255


class NoBoard(Exception):  # noqa: N818
    """No board was found; the message says why."""


def read(image: Image, game: str | None = None, corners: Corners | None = None) -> Look:
    readers = {name: reader() for name, reader in READERS.items() if game in (None, name)}
    reader, scan, outline = search(image, readers, corners)
    return reader.read(scan, outline, thorough=True)


def search(
    image: Image,
    readers: dict[str, BoardReader[Any]],
    corners: Corners | None = None,
    tries: float = inf,
) -> tuple[BoardReader[Any], Scan, BoardOutline]:
    """The board that fits best, and the reader for its game. Given corners are tried first.

    Each game has its own `tries`, so that false leads for one never cost the other its board.
    """
    if min(image.shape[:2]) < SMALLEST or max(image.shape[:2]) > 12 * min(image.shape[:2]):
        raise NoBoard("No board found: the picture is too small to show one.")
    if too_dark(image):
        raise NoBoard("No board found: the picture is too dark.")
    best, left = None, dict.fromkeys(readers, tries)
    for name, rough in _guesses(image, list(readers), corners):
        if not left[name]:
            continue
        reader, left[name] = readers[name], left[name] - 1
        for turn in range(reader.turns):
            found = reader.locate(image, upright(np.roll(rough, turn, axis=0), reader.turns))
            if found and (best is None or found[1].fit > best[2].fit):
                best = reader, *found
            if best and best[2].fit > CONVINCING:
                return best
        if not any(left.values()):
            break
    if best is None:
        kinds = " or ".join(name.replace("reversi", "Reversi") for name in readers)
        raise NoBoard(
            f"No board found: no {kinds} board is in view. Show all of it, from above, in even light."
        )
    return best


def too_dark(image: Image) -> bool:
    return brightness(image[::16, ::16]) < TOO_DARK


def _guesses(image: Image, games: list[str], corners: Corners | None) -> Iterator[tuple[str, Floats]]:
    if corners:
        tapped = np.array(corners, float)
        x, y = (tapped - tapped.mean(axis=0)).T
        tapped = tapped[np.argsort(np.arctan2(y, x))]
        if plausible(tapped):
            yield from ((game, upright(tapped)) for game in games)
    yield from outlines(image, games)
