"""A report of something that went wrong: the tape, the events that it brought, and the latest pictures.

**That was wrong** saves one as a zip file in the data folder. `--record` keeps one in a folder.
"""

import re
import time
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from companion.app.album import Album
from companion.app.cropping import cropped, outlines_of
from companion.app.tape import Tape
from companion.errors import CompanionError
from companion.text import phrase
from hardware.frame import Image
from vision.evidence import Look

FOLDER = "reports"
INPUTS, EVENTS = "tape.jsonl.gz", "events.jsonl"
PHOTO = re.compile(r"look-([0-9]{9})\.jpg")  # by its millisecond
KEPT = 10
PICTURED_SECONDS = 300.0
MOST_PHOTO_BYTES = 250 * 10**6  # in a folder: the oldest make room, as it is the latest that show the misread
SAVING_SECONDS = 10.0
QUALITY = 92


def saved_reports(data_folder: Path) -> list[Path]:
    """Newest first."""
    paths = (path for path in data_folder.glob(f"{FOLDER}/*.zip") if path.stem.isdecimal())
    return sorted(paths, key=lambda path: -int(path.stem))


def save_report(data_folder: Path, tape: Tape, album: Album | None, now: float) -> Path:
    earlier = saved_reports(data_folder)
    path = data_folder / FOLDER / f"{int(earlier[0].stem) + 1 if earlier else 1}.zip"
    draft = path.with_name(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(draft, "w") as report:
            report.writestr(zipfile.ZipInfo(INPUTS), tape.inputs())
            report.writestr(zipfile.ZipInfo(EVENTS), tape.events())
            for t, jpeg in album.since(now - PICTURED_SECONDS) if album else ():
                report.writestr(zipfile.ZipInfo(_photo_name(t)), jpeg)
        draft.replace(path)
        for old in earlier[KEPT - 1 :]:
            old.unlink()
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise CompanionError(
            phrase("The report could not be saved: {cause}", cause=error.strerror or "")
        ) from error
    return path


def is_report(path: Path) -> bool:
    return (path / INPUTS).is_file() or (path.is_file() and path.suffix.casefold() == ".zip")


@contextmanager
def inputs_of(report: Path) -> Iterator[IO[bytes]]:
    """Raises CompanionError, also for a ValueError inside."""
    try:
        with (report / INPUTS if report.is_dir() else zipfile.Path(report, INPUTS)).open("rb") as file:
            yield file
    except (ValueError, OSError, KeyError, zipfile.BadZipFile) as error:
        raise CompanionError(f"{report}: this is no report of ours, or it is damaged") from error


class Recorder:
    """Keeps a report up to date in a folder. It deletes no file but a report's own."""

    def __init__(self, folder: Path, tape: Tape, most_bytes: int = MOST_PHOTO_BYTES) -> None:
        self.trouble: str | None = None  # why the last write failed
        self._folder, self._tape, self._most_bytes = folder, tape, most_bytes
        self._photos: deque[tuple[Path, int]] = deque()
        self._due = 0.0
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._set_aside()
            (folder / EVENTS).touch()
        except OSError as error:
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CompanionError(f"Cannot record in {folder}: {cause}") from error

    def photograph(self, image: Image, look: Look, t: float, tapped: bool = False) -> None:
        """For the vision thread. Where the corners were `tapped`, the photos keep them in their places."""
        import cv2

        shown = cropped(image, outlines_of(look), in_place=tapped)
        data = cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
        with self._trying():
            while self._photos and sum(size for _path, size in self._photos) + len(data) > self._most_bytes:
                self._photos.popleft()[0].unlink(missing_ok=True)
            self._photos.append((self._write(_photo_name(t), data), len(data)))

    def keep_up(self) -> None:
        """Call on every beat."""
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + SAVING_SECONDS
            self.close()

    def close(self) -> None:
        with self._trying():
            self._write(INPUTS, self._tape.inputs())
            self._write(EVENTS, self._tape.events())

    def _set_aside(self) -> None:
        """The report of the run before moves to `earlier/`, in place of any that was there."""
        earlier = self._folder / "earlier"
        if own := _own_files(self._folder):
            earlier.mkdir(exist_ok=True)
            for path in _own_files(earlier):
                path.unlink()
            for path in own:
                path.replace(earlier / path.name)

    def _write(self, name: str, data: bytes) -> Path:
        (draft := self._folder / f".{name}.part").write_bytes(data)
        return draft.replace(self._folder / name)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
            self.trouble = None
        except OSError as error:
            self.trouble = f"Cannot record in {self._folder}: {error.strerror}"


def _own_files(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name in (INPUTS, EVENTS) or PHOTO.fullmatch(path.name)]


def _photo_name(t: float) -> str:
    return f"look-{round(t * 1000):09}.jpg"
