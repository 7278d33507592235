"""A video file as frames, each with its own time."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from hardware.errors import BadRecording
from hardware.files import Unusable, check_video, inspecting
from hardware.frame import Frame, Image

MOST_MEGAPIXELS = 35  # 8K
HEAVY = 30 * 10**6  # pixels a second, from which more threads are worth the CPU and memory that they cost
THREADS = (os.cpu_count() or 1) + 4  # a skipped frame takes up a thread's turn, and would leave a core idle
SLACK = 0.2  # seconds by which a whole file's packets may fall short of its stated length
STATING_LENGTH = ("mov", "matroska", "avi")  # the other formats only estimate theirs
NOTHING_LEFT = (
    "the file is damaged or cut short, and none of it can be played; copy it again, "
    "or if the filming was cut off, rebuild its index with a tool such as untrunc"
)

Gap = Callable[[], float]  # the seconds that may lie between two frames just now


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    """Raises BadRecording. By an open file, since FFmpeg takes a colon in a name for a protocol."""
    with inspecting(path) as (file, _length):
        check_video(file)
        with open(file.fileno(), "rb", closefd=False) as nameless:
            nameless.seek(0)
            try:
                container = av.open(nameless, "r", metadata_errors="replace")
            except av.FFmpegError as error:
                raise Unusable(NOTHING_LEFT) from error
            with container:
                yield container


class Video:
    """Raises BadRecording on opening, or after the last frame if the video was damaged or cut short."""

    settled = False

    def __init__(self, path: Path, *, gap: Gap | None = None, spare_cores: bool = False) -> None:
        """With a `gap`, as many frames are skipped as leave no longer one between the others.

        Only frames that no other depends on can be skipped. The rest are put in colour by their `load`.
        """
        self.path, self._gap, self._spare_cores = path, gap, spare_cores
        with opened(path) as container:
            stream = container.streams.video[0] if container.streams.video else None
            if not (stream and stream.codec_context and stream.width):
                raise Unusable(NOTHING_LEFT if not container.streams.audio else "the video holds only sound")
            if stream.width * stream.height > MOST_MEGAPIXELS * 10**6:
                raise Unusable(
                    f"{stream.width}x{stream.height} pixels is over the limit of {MOST_MEGAPIXELS} megapixels"
                )
            rate = float((container.duration and stream.average_rate) or stream.guessed_rate or 0)
            self._interval = 1 / rate if 0 < rate <= 1000 else 1 / 25
            self._heavy = stream.width * stream.height / self._interval > HEAVY
            self.length = (container.duration or 0) / av.time_base  # seconds; 0 where unknown

    def __iter__(self) -> Iterator[Frame]:
        t: float | None = None
        damaged_at: float | None = None
        image, colours, after_gap = None, VideoReformatter(), False
        with opened(self.path) as container:
            stream = container.streams.video[0]
            decoder, start = stream.codec_context, float((stream.start_time or 0) * (stream.time_base or 0))
            decoder.thread_count = THREADS if self._spare_cores and self._heavy else 1
            decoder.thread_type = "AUTO"
            left = 2 * self._interval  # the longest gap that skipping has left
            for picture in (pictures := _Pictures(container, self.path)):
                if picture is None:
                    after_gap, damaged_at = True, (t or 0) if damaged_at is None else damaged_at
                    continue
                # Phones vary their frame rate, so trust the file's times wherever they run forwards.
                stated, before = (picture.time or 0) - start, t
                t = max(stated, 0) if t is None else stated if stated > t else t + self._interval
                left = max(left, 0 if before is None else t - before)
                skipping = self._gap and picture.time is not None and left < self._gap()
                decoder.skip_frame = "NONREF" if skipping else "DEFAULT"
                load = cache(partial(_in_colour, picture, colours))
                image = load() if image is None or self._gap is None else image
                yield Frame(image, round(t, 4), after_gap=after_gap, load=load)
                after_gap = False
        if t is None:
            raise BadRecording(self.path, NOTHING_LEFT)
        if pictures.cut_short:
            raise BadRecording(self.path, f"the file is cut short at {t:.0f} s")
        if damaged_at is not None:
            raise BadRecording(self.path, f"the video is damaged at {damaged_at:.0f} s")


class _Pictures:
    """The decoded pictures, with None for each that is damaged."""

    def __init__(self, container: InputContainer, path: Path) -> None:
        self._container, self._path = container, path
        self.cut_short = False  # known once they have all been read

    def __iter__(self) -> Iterator[av.VideoFrame | None]:
        container, video = self._container, self._container.streams.video[0]
        reached, read = 0.0, 0  # in seconds and bytes, by any stream: the sound may run on after the pictures
        try:
            for packet in container.demux():
                if packet.size:
                    stamp = (packet.dts or 0) if packet.pts is None else packet.pts
                    reached = max(reached, float((stamp + (packet.duration or 0)) * (packet.time_base or 0)))
                    self.cut_short, read = packet.is_corrupt, max(read, (packet.pos or 0) + packet.size)
                    if packet.stream is video:
                        yield from _decoded(video, packet)
        except av.FFmpegError:
            self.cut_short = True
        yield from _decoded(video, None)
        stated = (container.duration or 0) / av.time_base
        self.cut_short |= container.format.name.startswith(STATING_LENGTH) and reached + SLACK < stated
        with self._path.open("rb") as file:
            file.seek(read + 4)
            self.cut_short |= file.read(4) == b"moof"  # another fragment of an MP4 was begun


def _decoded(stream: av.VideoStream, packet: "av.Packet[Any] | None") -> Iterator[av.VideoFrame | None]:
    """With no packet, the pictures that the decoder still holds."""
    try:
        for picture in stream.codec_context.decode(packet):
            picture.time_base = stream.time_base
            yield picture
    except av.FFmpegError:
        yield None


def _in_colour(picture: av.VideoFrame, colours: VideoReformatter) -> Image:
    """Upright, however the phone was held."""
    image = colours.reformat(picture, format="bgr24", threads=1).to_ndarray()
    return cast(Image, np.ascontiguousarray(np.rot90(image, round(picture.rotation / 90))))
