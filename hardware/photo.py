"""One photo, upright and in 8-bit colour however it was saved.

Pillow is imported only where a photo is opened, so that following a video does not pay for it.
"""

from __future__ import annotations

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

import cv2
import numpy as np

from hardware.errors import BadRecording
from hardware.files import PHOTO_FORMATS, Unusable, inspecting, photo_format
from hardware.frame import Frame, Image
from hardware.opencv import quieten

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MOST_MEGAPIXELS = 65
MOST_MEGABYTES = 150
ENOUGH_PIXELS = 2000  # along the longer side: more shows nothing new on a board
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error, cv2.error)


def load_photo(path: Path) -> Frame:
    """Raises BadRecording. Multiply a place in the image by the frame's `scale` to find it in the photo."""
    from PIL.ImageOps import exif_transpose

    with _opened(path) as picture:
        if picture.format in ("PNG", "TIFF"):  # these may have 16 bits, of which Pillow keeps the top 8
            picture.verify()  # or libpng would print its own complaint
            return Frame(_decode_deep(path))
        longer = max(picture.size)
        scale = max(n for n in (1, 2, 4, 8) if n == 1 or longer >= n * ENOUGH_PIXELS)
        # A JPEG can be decoded small without first being decoded large.
        drafted = picture.draft("RGB", (max(picture.width // scale, 1), max(picture.height // scale, 1)))
        exif_transpose(picture, in_place=True)
        colour = picture if picture.mode == "RGB" else picture.convert("RGB")
        if drafted:
            scale = round(longer / max(colour.size))
        elif scale > 1:
            colour = colour.reduce(scale)
        return Frame(cast(Image, cv2.cvtColor(np.asarray(colour), cv2.COLOR_RGB2BGR)), scale=scale)


def capture_time(path: Path) -> str | None:
    """When the camera says that it took the photo, as text that sorts by time."""
    from PIL.ExifTags import IFD, Base

    with suppress(BadRecording), _opened(path) as picture:
        if "exif" in picture.info or picture.format == "TIFF":  # asking a PNG without it would decode it
            tags = picture.getexif().get_ifd(IFD.Exif)
            when, fraction = (
                "".join(filter(str.isdigit, str(tags.get(tag, ""))))
                for tag in (Base.DateTimeOriginal, Base.SubsecTimeOriginal)
            )
            if len(when) == 14 and not when.startswith("0000"):
                return f"{when}.{fraction}"
    return None


@contextmanager
def _opened(path: Path) -> Iterator[Picture]:
    """A photo within the limits, of which only the header is read. Damage becomes a BadRecording."""
    import PIL.Image

    PIL.Image.MAX_IMAGE_PIXELS = None  # ours is lower, and names the size
    with inspecting(path) as (file, length), warnings.catch_warnings(action="ignore"):
        if length > MOST_MEGABYTES * 10**6:
            raise Unusable(f"{length // 10**6} MB is over the limit of {MOST_MEGABYTES} MB for a photo")
        name = photo_format(file.read(32))
        if not name:
            raise Unusable(f"this is not a photo (the formats are {', '.join(PHOTO_FORMATS)})")
        if name == "HEIC":
            import pillow_heif

            pillow_heif.register_heif_opener(thumbnails=False, depth_images=False)
        try:
            with PIL.Image.open(file, formats=["HEIF" if name == "HEIC" else name.upper()]) as picture:
                width, height = picture.size
                if width * height > MOST_MEGAPIXELS * 10**6:
                    raise Unusable(
                        f"{width}x{height} pixels is over the limit of {MOST_MEGAPIXELS} megapixels"
                    )
                yield picture
        except DAMAGE as error:
            raise Unusable(
                f"the {name} is damaged or cut short; copy it again from where it was made"
            ) from error


def _decode_deep(path: Path) -> Image:
    quieten()
    image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
    if image is None:
        raise ValueError("OpenCV cannot decode it")
    if image.dtype == np.uint8:
        return cast(Image, image)
    # Cameras store 10, 12 or 14 bits in a 16-bit file, which would look black if all 16 were assumed.
    white = 1 if image.dtype.kind == "f" else 2 ** max(int(image.max()).bit_length(), 8) - 1
    return cast(Image, cv2.convertScaleAbs(image, alpha=255 / white))
