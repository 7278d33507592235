"""A video file as frames, each with its own time."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import cast

import cv2

from hardware.errors import BadRecording
from hardware.files import Unusable, inspecting
from hardware.frame import Frame, Image
from hardware.opencv import quieten
from hardware.video_headers import is_whole
from hardware.video_index import last_picture_time

MOST_MEGAPIXELS = 35  # 8K
MOST_BAD_FRAMES = 300  # in a row; OpenCV reports a bad frame and the end alike
NOTHING_LEFT = (
    "the file is cut short, and none of it can be played; copy it again, "
    "or if the filming was cut off, rebuild its index with a tool such as untrunc"
)


class Video:
    """Raises BadRecording on opening, or after the last frame if the video was damaged or cut short."""

    settled = False

    def __init__(self, path: Path, *, lazy: bool = False) -> None:
        """A `lazy` frame is converted to colour, which is a third of the work, only by its `load`."""
        self.path, self._lazy = path, lazy
        capture = self._open()
        self._interval = 1 / fps if 0 < (fps := capture.get(cv2.CAP_PROP_FPS)) <= 1000 else 1 / 25
        self.length = max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)  # frames; 0 where unknown
        self._unplayed: cv2.VideoCapture | None = capture

    def __iter__(self) -> Iterator[Frame]:
        """Every frame is decoded into the same array, which saves a sixth of the time: copy to keep one."""
        capture, self._unplayed = self._unplayed or self._open(), None
        t: float | None = None
        damaged_at: float | None = None
        image, misses = None, 0
        try:
            while misses < MOST_BAD_FRAMES:
                load = partial(_retrieved, capture, image) if self._lazy and image is not None else None
                decoded, pixels = (capture.grab(), image) if load else capture.read(image)
                if not decoded:
                    misses += 1
                    continue
                if misses and damaged_at is None:
                    damaged_at = t or 0
                image, after_gap, misses = pixels, misses > 0, 0
                # Phones vary their frame rate, so trust the file's times wherever they run forwards.
                stated = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t = max(stated, 0) if t is None else stated if stated > t else t + self._interval
                yield Frame(cast(Image, image), round(t, 4), after_gap=after_gap, load=load)
        finally:
            capture.release()
        if not self._whole:
            raise BadRecording(
                self.path, NOTHING_LEFT if t is None else f"the file is cut short at {t:.0f} s"
            )
        if t is None:
            raise BadRecording(self.path, "no picture can be decoded: it is damaged, or in the AV1 codec")
        if damaged_at is None and self._ended_early(t):
            damaged_at = t
        if damaged_at is not None:
            raise BadRecording(self.path, f"the video is damaged at {damaged_at:.0f} s")

    def _ended_early(self, t: float) -> bool:
        """OpenCV's length may count trimmed frames, or sound that runs on, so the packets decide."""
        if t + 1 >= 0.9 * self.length * self._interval:
            return False
        last = last_picture_time(self.path)
        return last is None or t + 1 < 0.9 * last

    def _open(self) -> cv2.VideoCapture:
        quieten()
        with inspecting(self.path) as (file, length):
            self._whole = is_whole(file, length)
            file.seek(0)
            # By descriptor, since FFmpeg takes a colon in a name for a protocol, and OpenCV crashes
            # on a name that is not UTF-8. A second thread would cost CPU and memory, and delay frames.
            descriptor = Path(f"/dev/fd/{file.fileno()}")
            name = str(descriptor if descriptor.exists() else self.path.absolute())
            capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
            width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            if not capture.isOpened() or not width:
                damaged = "the video is damaged, holds only sound, or uses an unknown codec"
                raise Unusable(damaged if self._whole else NOTHING_LEFT)
            if width * height > MOST_MEGAPIXELS * 10**6:
                raise Unusable(
                    f"{width:.0f}x{height:.0f} pixels is over the limit of {MOST_MEGAPIXELS} megapixels"
                )
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture


def _retrieved(capture: cv2.VideoCapture, earlier: cv2.typing.MatLike) -> Image:
    retrieved, image = capture.retrieve(earlier)
    return cast(Image, image if retrieved else earlier)
