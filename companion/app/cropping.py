"""Cutting a frame down to the board and its dice, so that no stored picture shows the people round it."""

import numpy as np

from hardware.frame import Image
from vision.evidence import BackgammonLook, Floats, Look

# In widths and heights of the field.
MARGIN = (0.14, 0.1)  # for the board's frame, with its trays and the cube
ROUND_A_DIE = (0.06, 0.08)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
FIELD = (SQUARE + 1) / 2

Outlines = list[Floats]  # each is four corners, in pixels


def outlines_of(look: Look) -> Outlines:
    """Of the board, and of each die and the cube, which may lie on the table beside it."""
    import cv2

    pieces = (*look.dice, look.cube) if isinstance(look, BackgammonLook) else ()
    patches = [FIELD + SQUARE * MARGIN, *((each.x, each.y) + SQUARE * ROUND_A_DIE for each in pieces if each)]
    to_pixels = cv2.getPerspectiveTransform(FIELD.astype(np.float32), np.array(look.corners, np.float32))
    return list(np.asarray(cv2.perspectiveTransform(np.array(patches), to_pixels), float))


def cropped(image: Image, outlines: Outlines, *, in_place: bool = False) -> Image:
    """All outside the outlines is one plain colour. `in_place` cuts nothing off, so no pixel moves."""
    import cv2

    inside = np.zeros(image.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(inside, np.clip(outline, -(2**14), 2**14).round().astype(np.int32), (255,))
    x, y, width, height = cv2.boundingRect(inside)
    if width and not in_place:
        image, inside = (each[y : y + height, x : x + width] for each in (image, inside))
    plain = np.empty_like(image)
    plain[:] = cv2.mean(image, inside)[:3]  # so that the picture is as bright as it was
    cv2.copyTo(image, inside, plain)
    return plain
