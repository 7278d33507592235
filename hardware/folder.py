"""A folder of photos as frames, each one a settled look."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hardware.errors import BadRecording
from hardware.frame import Frame
from hardware.photo import load_photo

# HEIC cannot be read, but passing over it in silence would leave holes in the game.
SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif"}


class Folder:
    """Raises BadRecording on opening, or after the last photo if some could not be used."""

    settled = True

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.photos = sorted(filter(_is_photo, path.iterdir()), key=_natural_order)
        except OSError as error:
            raise BadRecording(path, f"cannot be read: {error.strerror}") from error
        if not self.photos:
            raise BadRecording(path, "the folder holds no photos")
        self.length = len(self.photos)

    def __iter__(self) -> Iterator[Frame]:
        skipped = []
        for index, photo in enumerate(self.photos):
            try:
                yield replace(load_photo(photo), t=index)
            except BadRecording as error:
                skipped.append((photo, error.cause))
        if skipped:
            photo, cause = skipped[0]
            raise BadRecording(photo, f"{cause} ({len(skipped)} of {self.length} photos skipped)")


def _is_photo(path: Path) -> bool:
    # macOS leaves a ._IMG_1.jpg, which is no picture, beside each photo on a memory stick.
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and not path.is_dir()


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """2.jpg comes before 10.jpg, and move.jpg before move (2).jpg."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
