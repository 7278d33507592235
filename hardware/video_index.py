"""What a video's container says, which OpenCV does not pass on. PyAV is loaded only when it is asked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.folder import by_name

if TYPE_CHECKING:
    from av.container import InputContainer

# An iPhone's own tag comes first: sharing a film gives it a new `creation_time`.
TIME_TAGS = ("com.apple.quicktime.creationdate", "creation_time")
GOPRO = re.compile(r"G(?:OPR|[HXLP]([0-9]{2}))([0-9]{4})", re.IGNORECASE)  # the chapter, then the recording


def filmed_at(path: Path) -> datetime | None:
    with suppress(ValueError, StopIteration), _opened(path) as container:
        time = datetime.fromisoformat(
            next(container.metadata[tag] for tag in TIME_TAGS if tag in container.metadata)
        )
        return time if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def in_filming_order(paths: Sequence[Path]) -> list[tuple[Path, datetime | None]]:
    """By their times if all have one. Names settle the rest, as between the chapters of one recording."""
    chapters = {path: (found[2], found[1] or "") for path in paths if (found := GOPRO.fullmatch(path.stem))}
    named = sorted(by_name(list(paths)), key=lambda path: chapters.get(path, ("", "")))
    times = {path: time for path in named if (time := filmed_at(path))}
    ordered = sorted(named, key=times.__getitem__) if len(times) == len(named) else named
    return [(path, times.get(path)) for path in ordered]


def last_picture_time(path: Path) -> float | None:
    """In seconds, without what was trimmed away. None if the packets stop before the file should end."""
    with suppress(ValueError), _opened(path) as container:
        ends = {"video": 0.0}
        for packet in container.demux():
            if (stamp := packet.dts if packet.pts is None else packet.pts) is not None and packet.time_base:
                kind, seconds = packet.stream.type, float(stamp * packet.time_base)
                ends[kind] = max(ends.get(kind, 0), seconds - (container.start_time or 0) / 10**6)
        return ends["video"] if max(ends.values()) + 1 >= 0.9 * (container.duration or 0) / 10**6 else None
    return None


@contextmanager
def _opened(path: Path) -> Iterator["InputContainer"]:
    """Raises ValueError. By an open file, since FFmpeg takes a colon in a name for a protocol."""
    import av

    try:
        with path.open("rb") as file, av.open(file, "r", metadata_errors="replace") as container:
            yield container
    except (OSError, av.FFmpegError) as error:
        raise ValueError(error) from error
