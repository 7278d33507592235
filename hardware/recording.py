"""A video, several videos or a folder of photos: each is iterated for its frames."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hardware.errors import BadRecording, BadRecordings
from hardware.folder import Folder
from hardware.frame import Frame
from hardware.video import Video

GAP = 0.1  # seconds from one video's last frame to the next one's first


class Videos:
    """One film in several files, whose times run on. A bad file is reported after the others are played."""

    settled = False

    def __init__(self, paths: Sequence[Path], *, lazy: bool = False) -> None:
        self._videos: list[Video] = []
        self._unopened: list[BadRecording] = []
        for path in paths:
            try:
                if path.is_dir():
                    raise BadRecording(path, "a folder of photos must be given alone")
                self._videos.append(Video(path, lazy=lazy))
            except BadRecording as error:
                self._unopened.append(error)
        self.length = sum(video.length for video in self._videos)

    def __iter__(self) -> Iterator[Frame]:
        errors, last = list(self._unopened), None
        for video in self._videos:
            began, after_gap = (0.0, False) if last is None else (last + GAP, True)
            try:
                for frame in video:
                    last = round(began + frame.t, 4)
                    yield replace(frame, t=last, after_gap=after_gap or frame.after_gap)
                    after_gap = False
            except BadRecording as error:
                errors.append(error)
        if errors:
            raise BadRecordings(errors)


Recording = Video | Videos | Folder


def open_recording(path: Path, *more: Path, lazy: bool = False) -> Recording:
    """Raises BadRecording. `lazy` is as for a Video."""
    if more:
        return Videos([path, *more], lazy=lazy)
    return Folder(path) if path.is_dir() else Video(path, lazy=lazy)
