"""A folder of photos as frames, each one a settled look."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hardware.errors import BadRecording
from hardware.frame import Frame
from hardware.photo import capture_time, load_photo

SUFFIXES = re.compile(r"\.(jpe?g|jpe|jfif|hei[cf]|hif|png|webp|avif|bmp|tiff?)", re.IGNORECASE)
COUNTED = re.compile(r"[a-z_]{4}(\d{4})", re.ASCII)  # a camera's own name, such as IMG_0001


class Folder:
    """Raises BadRecording on opening, or after the last photo if some could not be used."""

    settled = True

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.photos = _by_capture_time(by_name(list(filter(_is_photo, path.iterdir()))))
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
    return bool(SUFFIXES.fullmatch(path.suffix)) and not path.name.startswith(".") and not path.is_dir()


def by_name(photos: list[Path]) -> list[Path]:
    """2.jpg comes before 10.jpg, and move.jpg before move (2).jpg."""
    # An iPhone calls the edited copy of IMG_0008 IMG_E0008.
    stems = {photo: re.sub(r"^img_e(?=\d)", "img_", photo.stem.casefold()) for photo in photos}
    counts = {photo: int(found[1]) for photo, stem in stems.items() if (found := COUNTED.fullmatch(stem))}
    wrapped = {count // 1000 for count in counts.values()} == {0, 9}  # IMG_0001 follows IMG_9999

    def order(photo: Path) -> tuple[bool, list[str | int], str]:
        parts = re.split(r"([0-9]+)", stems[photo])
        natural = [int(part) if index % 2 else part for index, part in enumerate(parts)]
        return wrapped and counts.get(photo, 9999) < 1000, natural, photo.name

    return sorted(photos, key=order)


def _by_capture_time(photos: list[Path]) -> list[Path]:
    """A photo with no time of its own stays right after the one that it follows now."""
    times, time = {}, ""
    for photo in photos:
        times[photo] = time = capture_time(photo) or time
    return sorted(photos, key=times.__getitem__)
