"""Finds roughly where in a picture a board lies, and of which game."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.channels import GAMES
from vision.evidence import Floats
from vision.geometry import FINDER_SIZE, Image, plausible, upright
from vision.network import STRIDE, Network, sigmoid

_network = Network("finder")
SMALL = 0.45  # a board that spans less of the picture than this gets a closer look


def outlines(image: Image, game: str | None) -> Iterator[tuple[str, Floats]]:
    """Games and rough corners to try, likeliest first. Later ones cost more."""
    size = np.array(image.shape[1::-1], float)
    # The whole picture; from further off, for a board that fills it; then its parts, for a small one.
    windows = [(size / 2, size), (size / 2, size * 1.5)]
    windows += [
        (size * (x, y), size * 0.6) for x, y in ((0.5, 0.6), (0.3, 0.7), (0.7, 0.7), (0.3, 0.3), (0.7, 0.3))
    ]
    for centre, extent in windows:
        for name, corners in _search(image, centre, extent, game)[:2]:
            span = np.ptp(corners, axis=0).max()
            if span < SMALL * extent.max():
                yield from _search(image, corners.mean(axis=0), np.full(2, span * 1.7), name)[:1]
            yield name, corners


def _search(image: Image, centre: Floats, extent: Floats, game: str | None) -> list[tuple[str, Floats]]:
    scale = FINDER_SIZE / extent.max()
    width, height = (np.ceil(extent * scale / 32 - 0.01) * 32).astype(int)
    origin = centre - np.array([width, height]) / 2 / scale
    shrink = 1.0
    while scale / shrink < 0.4:
        image, shrink = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), shrink / 2
    warp = np.column_stack([np.eye(2) * scale / shrink, -origin * scale])
    found = []
    for name, logits in zip(GAMES, _network(cv2.warpAffine(image, warp, (width, height)))[0], strict=True):
        if game not in (None, name):
            continue
        field = sigmoid(logits)
        least = np.clip(field.max() / 2, 0.15, 0.5)
        mask = (cv2.resize(logits, None, fx=STRIDE, fy=STRIDE) > np.log(least / (1 - least))).view(np.uint8)
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, wide, high = cv2.boundingRect(contour // STRIDE)
            hull = cv2.convexHull(contour.astype(np.float32))
            if len(hull) < 4 or cv2.contourArea(hull) < 300:
                continue
            corners = _quadrilateral(hull) / scale + origin
            if plausible(corners):
                found.append((float((field[y : y + high, x : x + wide] ** 3).sum()), name, upright(corners)))
    return [(name, corners) for _, name, corners in sorted(found, key=lambda each: -each[0])]


def _quadrilateral(hull: Image) -> Floats:
    corners = np.asarray(cv2.approxPolyN(hull, 4), float).reshape(-1, 2)
    if len(corners) != 4:
        corners = np.asarray(cv2.boxPoints(cv2.minAreaRect(hull)), float)
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x))]
