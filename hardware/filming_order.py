"""The order in which a film's several files were filmed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from hardware.errors import BadRecording
from hardware.folder import by_name
from hardware.video import opened

# An iPhone's own tag comes first: sharing a film gives it a new `creation_time`.
TIME_TAGS = ("com.apple.quicktime.creationdate", "creation_time")
GOPRO = re.compile(r"G(?:OPR|[HXLP]([0-9]{2}))([0-9]{4})", re.IGNORECASE)  # the chapter, then the recording


def filmed_at(path: Path) -> datetime | None:
    with suppress(BadRecording, ValueError, StopIteration), opened(path) as container:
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
