"""The data folder, as the library reaches it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from companion.analysis.cache import AnalysisCache
from companion.game.events import Event
from companion.storage import reserve
from companion.storage.log import Log
from companion.storage.pictures import Pictures


class Store:
    """Opens the log afresh for each use, so any thread or process may have one. Raises StorageError."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder nothing outlives the program."""
        self.folder = folder

    def reader(self) -> AbstractContextManager[Log]:
        return Log(self.folder)

    def writer(self) -> AbstractContextManager[Log]:
        return Log(self.folder, write=True)

    def mend(self, id: int, events: Sequence[Event], appendix: Sequence[Event], undoing: bool) -> bool:
        """As `Log.mend`."""
        with self.writer() as log:
            return log.mend(id, events, appendix, undoing)

    def delete(self, id: int) -> None:
        """With its pictures and analyses, and also on a full disk."""
        if not self.folder:
            with self.writer() as log:
                return log.delete(id)
        with reserve.released(self.folder):
            with Log(self.folder, write=True) as log:
                log.delete(id)
            Pictures(self.folder).delete(id)
            with AnalysisCache(self.folder) as cache:
                return cache.forget(id)
