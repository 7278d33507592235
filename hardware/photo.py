"""One photo, upright and in 8-bit colour however it was saved."""

from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from hardware.files import Unusable, inspecting
from hardware.frame import Frame, Image
from hardware.opencv import quieten
from hardware.photo_headers import inspect_photo

MOST_MEGAPIXELS = 65
MOST_MEGABYTES = 150
ENOUGH_PIXELS = 2000  # along the longer side: more shows nothing new on a board
REDUCED_JPEG = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}


def load_photo(path: Path) -> Frame:
    """Raises BadRecording. Multiply a place in the image by the frame's `scale` to find it in the photo."""
    quieten()
    with inspecting(path) as (file, length):
        if length > MOST_MEGABYTES * 10**6:
            raise Unusable(f"{length // 10**6} MB is over the limit of {MOST_MEGABYTES} MB for a photo")
        with mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            name, size = inspect_photo(data, MOST_MEGAPIXELS)
        scale, flags = 1, cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH
        if name == "JPEG":  # the one format that can be decoded small without first being decoded large
            scale = max(n for n in REDUCED_JPEG if n == 1 or max(size) >= n * ENOUGH_PIXELS)
            flags = REDUCED_JPEG[scale]
        try:
            image = cv2.imdecode(np.frombuffer(file.read(), np.uint8), flags)
        except cv2.error:
            image = None
        if image is None:
            raise Unusable(f"the {name} is damaged or cut short")
    return Frame(_eight_bit(image), scale=scale)


def _eight_bit(image: cv2.typing.MatLike) -> Image:
    if image.dtype == np.uint8:
        return cast(Image, image)
    # Cameras store 10, 12 or 14 bits in a 16-bit file, which would look black if all 16 were assumed.
    white = 1 if image.dtype.kind == "f" else 2 ** max(int(image.max()).bit_length(), 8) - 1
    return cast(Image, cv2.convertScaleAbs(image, alpha=255 / white))
