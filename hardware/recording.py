"""A video, several videos or a folder of photos: each is iterated for its frames."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from hardware.errors import BadRecording, BadRecordings
from hardware.folder import Folder
from hardware.frame import Frame
from hardware.video import Gap, Video

GAP = 0.1  # seconds from one video's last frame to the next one's first


class Videos:
    """One film in several files, whose times run on. A bad file is reported after the others are played."""

    settled = False

    def __init__(self, paths: Sequence[Path], open_video: Callable[[Path], Video]) -> None:
        self._videos: list[Video] = []
        self._unopened: list[BadRecording] = []
        for path in paths:
            try:
                if path.is_dir():
                    raise BadRecording(path, "a folder of photos must be given alone")
                self._videos.append(open_video(path))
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


def open_recording(path: Path, *more: Path, gap: Gap | None = None, spare_cores: bool = False) -> Recording:
    """Raises BadRecording. Its `length` is in the time of its frames. The options are as for a Video."""
    open_video = partial(Video, gap=gap, spare_cores=spare_cores)
    if more:
        return Videos([path, *more], open_video)
    return Folder(path) if path.is_dir() else open_video(path)
