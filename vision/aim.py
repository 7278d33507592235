"""Says what is wrong with how the camera is aimed, or with the light."""

from enum import StrEnum

import cv2
import numpy as np

from vision.evidence import Floats, Look
from vision.geometry import Image, UprightView, inside, warped
from vision.network import brightness

_VIEW = UprightView((320, 320), (0, 0))
DIM = 45  # the level of the board's brightest parts, out of 255
GLARING = 0.015  # the share of the board in burnt-out patches larger than a piece
SOFT = 0.16  # how much of an edge's contrast lies between neighbouring pixels
STEEPEST = {"reversi": 52, "backgammon": 40}  # degrees
SHAPE = {"reversi": 1.0, "backgammon": 0.95}  # height over width


class Trouble(StrEnum):
    NO_BOARD = "no_board"
    CUT_OFF = "cut_off"
    DARK = "dark"
    GLARE = "glare"
    BLURRED = "blurred"
    STEEP = "steep"


def troubles(frame: Image, look: Look | None) -> list[Trouble]:
    """What to mend, the most pressing first."""
    corners = np.array(look.corners) if look else None
    picture = (
        cv2.resize(frame, _VIEW.size, interpolation=cv2.INTER_AREA)
        if corners is None
        else warped(frame, _VIEW.to_image(corners), _VIEW.size)
    )
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    dark = brightness(picture[::4, ::4]) < DIM
    found = {
        Trouble.DARK: dark,
        Trouble.CUT_OFF: corners is not None and not inside(frame, corners).all(),
        Trouble.BLURRED: not dark and _sharpness(grey) < SOFT,
        Trouble.NO_BOARD: look is None,
        Trouble.GLARE: look is not None and _burnt_out(grey) > GLARING,
        Trouble.STEEP: look is not None
        and _tilt(np.array(look.corners), SHAPE[look.game]) > STEEPEST[look.game],
    }
    return [trouble for trouble, present in found.items() if present]


def _sharpness(grey: Image) -> float:
    """1 for a picture with no edges to judge by."""
    smooth = cv2.blur(grey, (2, 2))
    near, wide = (
        np.percentile(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((size, size), np.uint8)), 99)
        for size in (2, 15)
    )
    return float(near / wide) if wide > 20 else 1.0


def _burnt_out(grey: Image) -> float:
    white = (grey > 247).astype(np.uint8)
    return float(cv2.morphologyEx(white, cv2.MORPH_OPEN, np.ones((40, 40), np.uint8)).mean())


def _tilt(corners: Floats, shape: float) -> float:
    """Degrees from straight down, judged by how foreshortened the board is."""
    across = corners[1] - corners[0] + corners[2] - corners[3]
    down = corners[3] - corners[0] + corners[2] - corners[1]
    long, short = np.linalg.svd(np.array([across, down / shape]), compute_uv=False)
    return float(np.degrees(np.arccos(short / long)))
