"""The camera's pictures of a game's turns and doubts: `pictures/GAME/MILLISECOND.jpg` in the data folder."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.game.events import Double, Doubt, Event, Move, PlayMade, Roll, Take

FOLDER = "pictures"
MOST_BYTES = 200 * 10**6  # the oldest games' pictures make room
SPARE_BYTES = 200 * 10**6  # of the disk, which pictures and uploads leave to the log


def moments(events: Iterable[Event]) -> set[float]:
    """The times of which these events should have a picture."""
    times = (
        event.at if isinstance(event, Doubt) else event.t
        for event in events
        if isinstance(event, Doubt | Move | PlayMade | Roll | Double | Take)
    )
    return {t for t in times if t > 0}


def file_name(t: float) -> str:
    return f"{round(t * 1000)}.jpg"


class Pictures:
    """They are a help and no record, so what the disk refuses is simply left out."""

    def __init__(self, data_folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most_bytes = data_folder / FOLDER, most_bytes
        self._sizes: dict[int, int] = {}  # of the games that this object has measured

    def folder_of(self, game: int) -> Path:
        return self._folder / str(game)

    def names(self, game: int) -> set[str]:
        return {path.name for path in self.folder_of(game).glob("*.jpg")}

    def add(self, game: int, t: float, jpeg: bytes) -> None:
        with suppress(OSError):
            folder = self.folder_of(game)
            folder.mkdir(parents=True, exist_ok=True)
            if self._make_room(game, len(jpeg)) and shutil.disk_usage(folder).free > SPARE_BYTES:
                (draft := folder / ".part").write_bytes(jpeg)
                draft.replace(folder / file_name(t))
                self._sizes[game] += len(jpeg)

    def delete(self, game: int) -> None:
        shutil.rmtree(self.folder_of(game), ignore_errors=True)

    def _make_room(self, game: int, size: int) -> bool:
        games = sorted(int(path.name) for path in self._folder.iterdir() if path.name.isdecimal())
        self._sizes = {each: self._sizes.get(each) or self._measure(each) for each in games}
        for oldest in games:
            if oldest != game and sum(self._sizes.values()) + size > self._most_bytes:
                self.delete(oldest)
                del self._sizes[oldest]
        return sum(self._sizes.values()) + size <= self._most_bytes

    def _measure(self, game: int) -> int:
        return sum(path.stat().st_size for path in self.folder_of(game).glob("*.jpg"))
