"""Finds roughly where in a picture a board lies, and of which game."""

from collections.abc import Collection, Iterator
from heapq import nlargest
from operator import itemgetter

import cv2
import numpy as np

from vision.channels import GAMES
from vision.evidence import Floats
from vision.geometry import FINDER_SIZE, Image, plausible, upright
from vision.network import STRIDE, Network, sigmoid

_network = Network("finder")
# The whole picture as it is; from further off, for a board that fills it; then ever closer, for a small one.
ZOOMS = 1, 0.67, 1.8, 3.3
RIVALS = 2  # fields of one game that are tried at each zoom
SMALL = 0.45  # of FINDER_SIZE: a board that spans less gets a closer look


def outlines(image: Image, games: Collection[str]) -> Iterator[tuple[str, Floats]]:
    """Games and rough corners to try, likeliest first. Each game gets the same ones as it would alone."""
    size = np.array(image.shape[1::-1], float)
    for zoom in ZOOMS:
        scale = zoom * FINDER_SIZE / size.max()
        if zoom > 2 and scale > 1:  # a board so small would have too few pixels to be read
            break
        for game, corners in _fields(image, size / 2, size / min(zoom, 1), scale, games):
            span = np.ptp(corners, axis=0).max()
            if span * scale < SMALL * FINDER_SIZE:
                extent = np.full(2, span * 1.7)
                yield from _fields(image, corners.mean(axis=0), extent, FINDER_SIZE / extent[0], [game])[:1]
            yield game, corners


def _fields(
    image: Image, centre: Floats, extent: Floats, scale: float, games: Collection[str]
) -> list[tuple[str, Floats]]:
    """Each game's likeliest fields in a part of the picture, which the network sees at this scale."""
    width, height = (np.ceil(extent * scale / 32 - 0.01) * 32).astype(int)
    origin = centre - np.array([width, height]) / 2 / scale
    shrink = 1.0
    while scale / shrink < 0.4:
        image, shrink = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), shrink / 2
    warp = np.column_stack([np.eye(2) * scale / shrink, -origin * scale])
    maps = dict(zip(GAMES, _network(cv2.warpAffine(image, warp, (width, height)))[0], strict=True))
    found = [
        (weight, game, upright(corners / scale + origin))
        for game in games
        for weight, corners in nlargest(RIVALS, _patches(maps[game]), key=itemgetter(0))
    ]
    return [(game, corners) for _, game, corners in sorted(found, key=itemgetter(0), reverse=True)]


def _patches(logits: Image) -> Iterator[tuple[float, Floats]]:
    """The marked patches of one game's map, each as its weight and its corners."""
    field = sigmoid(logits)
    least = np.clip(field.max() / 2, 0.15, 0.5)
    mask = (cv2.resize(logits, None, fx=STRIDE, fy=STRIDE) > np.log(least / (1 - least))).view(np.uint8)
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, wide, high = cv2.boundingRect(contour // STRIDE)
        hull = cv2.convexHull(contour.astype(np.float32))
        if len(hull) >= 4 and cv2.contourArea(hull) >= 300 and plausible(corners := _quadrilateral(hull)):
            yield float((field[y : y + high, x : x + wide] ** 3).sum()), corners


def _quadrilateral(hull: Image) -> Floats:
    corners = np.asarray(cv2.approxPolyN(hull, 4), float).reshape(-1, 2)
    if len(corners) != 4:
        corners = np.asarray(cv2.boxPoints(cv2.minAreaRect(hull)), float)
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x))]
