"""Saves the settled frames and the events, so that `transcribe` can replay a misread."""

import json
import re
import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from companion.app.cropping import cropped, outlines_of
from companion.app.eye import Glimpse
from companion.errors import CompanionError
from hardware.frame import Image
from vision.evidence import Sight

MOST_BYTES = 250 * 10**6  # of photos: the oldest make room, as it is the latest that show the misread
MOST_EVENT_BYTES = 5 * 10**6  # in each of two files
PHOTO = re.compile(r"look-([0-9]{7})\.jpg")
EVENTS, EARLIER_EVENTS = "events.jsonl", "events-earlier.jsonl"
QUALITY = 92


class Recorder:
    """Goes on from an earlier recording in the same folder, and deletes no file but its own photos."""

    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self.trouble: str | None = None  # why the last write failed
        self._folder, self._most_bytes = folder, most_bytes
        self._sight = Sight.NO_BOARD
        self._writing = threading.Lock()  # photos come from the vision thread, and events from the loop's
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / EVENTS).touch()
            photos = sorted(path for path in folder.iterdir() if PHOTO.fullmatch(path.name))
            self._photos = deque((path, path.stat().st_size) for path in photos)
        except OSError as error:
            cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CompanionError(f"Cannot record in {folder}: {cause}") from error
        self._number = int(photos[-1].stem.removeprefix("look-")) if photos else 0
        self._bytes = sum(size for _, size in self._photos)

    def watch(self, image: Image, glimpse: Glimpse, tapped: bool = False) -> None:
        """Call for every frame. Where the corners were `tapped`, the photos keep them in their places."""
        if glimpse.look:
            self.photograph(cropped(image, outlines_of(glimpse.look), in_place=tapped), glimpse)
        elif glimpse.sight is not self._sight:
            self.note({"event": "sight", "t": round(glimpse.t, 3), "sight": glimpse.sight})
        self._sight = glimpse.sight

    def photograph(self, image: Image, glimpse: Glimpse) -> None:
        import cv2

        data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
        self._number += 1
        path, draft = self._folder / f"look-{self._number:07}.jpg", self._folder / ".look.part"
        with self._trying():
            while self._photos and self._bytes + len(data) > self._most_bytes:
                oldest, size = self._photos.popleft()
                oldest.unlink(missing_ok=True)
                self._bytes -= size
            draft.write_bytes(data)
            draft.replace(path)  # half a photo would spoil the replay
            self._photos.append((path, len(data)))
            self._bytes += len(data)
            self.note({"event": "look", "t": round(glimpse.t, 3), "file": path.name, "photo": glimpse.photo})

    def note(self, *lines: Mapping[str, object]) -> None:
        path = self._folder / EVENTS
        with self._writing, self._trying():
            with path.open("a") as file:
                file.writelines(json.dumps(line) + "\n" for line in lines)
            if path.stat().st_size > MOST_EVENT_BYTES:
                path.replace(self._folder / EARLIER_EVENTS)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
            self.trouble = None
        except OSError as error:
            self.trouble = f"Cannot record in {self._folder}: {error.strerror}"
