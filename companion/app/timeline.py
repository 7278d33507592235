"""The time between a recorder's photos. A warning depends on how long the table lay still."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.app.eye import Glimpse
from companion.app.recorder import EARLIER_EVENTS, EVENTS, MOST_EVENT_BYTES
from vision.evidence import Sight


@dataclass
class _Stretch:
    """From one look to the next: moments, in seconds after it, each with any change of sight."""

    began: float
    moments: list[tuple[float, Sight | None]] = field(default_factory=list)


class Timeline:
    """False for any other folder of photos."""

    def __init__(self, photos: Sequence[Path]) -> None:
        self._names = [photo.name for photo in photos]
        self._stretches: dict[str, _Stretch] = {}
        self._now = 0.0
        stretch = _Stretch(0)
        for line in _lines(photos[0].parent):
            with suppress(KeyError, TypeError, ValueError, OverflowError):
                t, kind = float(line["t"]), line["event"]
                if 0 <= t - stretch.began < math.inf:  # time starts afresh with each run
                    stretch.moments.append(
                        (t - stretch.began, Sight(line["sight"]) if kind == "sight" else None)
                    )
                if kind == "look" and not line["photo"]:
                    stretch = self._stretches[line["file"]] = _Stretch(t)

    def __bool__(self) -> bool:
        return bool(self._stretches)

    def replay(self, photo: Glimpse) -> Iterator[Glimpse]:
        """The glimpses that the live loop had from this photo's look until the next."""
        stretch = self._stretches.get(self._names[int(photo.t)])
        began, sight = self._now, photo.sight
        yield replace(photo, t=began, photo=not stretch)
        for after, change in stretch.moments if stretch else [(1, None)]:
            self._now = max(self._now, began + after)
            yield Glimpse(self._now, sight)
            if change:
                yield Glimpse(self._now, sight := change)


def _lines(folder: Path) -> Iterator[Any]:
    for path in (folder / EARLIER_EVENTS, folder / EVENTS):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size < 2 * MOST_EVENT_BYTES:
                for line in path.read_bytes().splitlines():
                    with suppress(ValueError, RecursionError):  # a power cut may have torn it
                        yield json.loads(line)
