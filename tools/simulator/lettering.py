"""Digits and words in many typefaces, for cubes, clocks, score cards and logos."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from tools.simulator.camera import turned
from tools.simulator.materials import blend

Font = int | Path  # one of OpenCV's stroke fonts, or a file
OWN_FONTS: list[Font] = [0, 2, 3, 4, 7, *sorted(Path(__file__).parents[2].glob("companion/**/*.ttf"))]


@cache
def _installed() -> list[Font]:
    return sorted(Path("/usr/share/fonts/truetype").glob("[df][er]*/[DF]*.ttf"))  # DejaVu and FreeFont


def any_font(rng: Generator, wild: bool) -> Font:
    """Only wild tables use the machine's fonts, so that a test's table is the same everywhere."""
    share, fonts = rng.random(), OWN_FONTS + _installed() * wild
    return fonts[int(share * len(fonts))]


@cache
def _typeface(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 50)


@cache
def glyphs(text: str, font: Font, weight: int = 0) -> np.ndarray:
    """The text as a mask, cut close. Weights run from 0 to 2."""
    mask = np.zeros((90, 60 * len(text) + 40), np.uint8)
    if isinstance(font, int):
        cv2.putText(mask, text, (15, 60), font, 1.7, 255, 3 + 2 * weight, cv2.LINE_AA)
    else:
        page = Image.fromarray(mask)
        ImageDraw.Draw(page).text((15, 10), text, 255, _typeface(font), stroke_width=weight)
        mask = np.array(page)
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def stamp(
    image: np.ndarray,
    mask: np.ndarray,
    centre: ArrayLike,
    size: ArrayLike,
    paint: np.ndarray,
    turn: float = 0,
) -> None:
    """Print a mask at this width and height in pixels."""
    size = np.maximum(np.rint(size), 2).astype(int)
    mask = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
    reach = np.hypot(*size) / 2 + 1
    low, high = (np.clip(np.add(centre, way), 0, image.shape[1::-1]).astype(int) for way in (-reach, reach))
    window, linear = image[low[1] : high[1], low[0] : high[0]], turned(np.eye(2), turn).T
    if window.size:
        warp = np.column_stack([linear, centre - low - linear @ (size - 1) / 2])
        layer = np.full_like(window, np.clip(paint, 0, 255))
        blend(window, layer, cv2.warpAffine(mask, warp, window.shape[1::-1]))
