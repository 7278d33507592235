"""Stores the game in play, and lets it go on when the disk will not."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from companion.app.store import Store
from companion.game.events import Event, GameOver, Start
from companion.game.options import Board
from companion.game.record import Record
from companion.storage import backups, reserve
from companion.storage.database import Damaged, StorageError
from companion.storage.log import Log
from companion.storage.salvage import Salvaged, salvage
from companion.text import phrase

RETRY_SECONDS = 5.0
BUSY_SECONDS = 0.5  # for an import that is writing at the same time
SALVAGE_SECONDS = 10.0  # for which the loop waits; a longer salvage goes on beside the game


@dataclass(eq=False)
class _Held:
    events: list[Event] = field(default_factory=list)
    id: int | None = None
    stored: int = 0


class GameStore(Store):
    """Events that could not be stored are held, `trouble` says why, and `retry` stores them later."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__(folder)
        self.trouble: StorageError | None = None
        self.salvaged: Salvaged | None = None  # what became of a damaged file
        self._log: Log | None = None
        self._playing: dict[str, _Held] = {}
        self._unsaved: list[_Held] = []
        self._leaving = False
        self._next_try = 0.0
        self._keeper = ThreadPoolExecutor(1, "store")  # for work that reads the whole file
        self._backup: Future[None] | None = None
        self._salvage: Future[Salvaged | None] | None = None
        self._flush()
        self._back_up()
        if folder and not self.trouble:
            reserve.keep(folder)

    def close(self) -> None:
        if self.trouble:
            self._flush()
        self._drop_log()
        self._keeper.shutdown()

    def reader(self) -> AbstractContextManager[Log]:
        """Raises StorageError. Stored games can be read even where no more can be added."""
        return nullcontext(self._log) if self._log else Log(self.folder)

    def writer(self) -> AbstractContextManager[Log]:
        """Raises StorageError while the game in play is not wholly stored."""
        self._flush()
        if self.trouble:
            raise self.trouble
        return self.reader()

    def last_in_play(self, board: Board | None = None) -> tuple[int, list[Event]] | None:
        """The game that was in play when the program last ran. Raises CompanionError."""
        with self.reader() as log:
            id = log.in_play(board)
            return None if id is None else (id, log.events(id))

    def resume(self, id: int, events: Sequence[Event]) -> None:
        record = self._playing[Record(events).game] = _Held(list(events), id, len(events))
        self._mark_unsaved(record)  # to make it the one that the next start opens on
        self._flush()

    def id_of(self, game: str) -> int | None:
        """Of the latest record of this game to have been in play."""
        return self._playing[game].id if game in self._playing else None

    def delete(self, id: int) -> None:
        if self._salvage:
            self._await_salvage(0)
        if self.folder:
            self._drop_log()
        super().delete(id)
        self._unsaved = [record for record in self._unsaved if record.id != id]
        self._forget(id)
        self._flush()

    def mend(self, id: int, events: Sequence[Event], appendix: Sequence[Event], undoing: bool) -> bool:
        if mended := super().mend(id, events, appendix, undoing):
            self._forget(id)
        return mended

    def append(self, game: str, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Start):
                self._playing[game] = _Held()
            self._playing[game].events.append(event)
            self._mark_unsaved(self._playing[game])
        self._flush()
        if any(isinstance(event, GameOver) for event in events):
            self._back_up()

    def leave_game(self) -> None:
        self._leaving = True
        self._flush()

    def retry(self) -> None:
        """Call on every beat."""
        backed_up = self._backup and self._backup.done()
        if backed_up or (self.trouble and time.monotonic() >= self._next_try):
            self._flush()

    def _forget(self, id: int) -> None:
        """Should a referee go on with that game as it was, it is stored anew."""
        for record in self._playing.values():
            if record.id == id:
                record.id, record.stored = None, 0

    def _mark_unsaved(self, record: _Held) -> None:
        self._leaving = False
        if record not in self._unsaved:
            self._unsaved.append(record)

    def _flush(self) -> None:
        try:
            if self._salvage:
                self._await_salvage(0)
            try:
                self._heed_backup()
                self._write()
            except Damaged:
                self._drop_log()
                assert self.folder
                self._salvage = self._keeper.submit(salvage, self.folder)
                self._await_salvage(SALVAGE_SECONDS)
                self._write()
            self.trouble = None
        except StorageError as error:
            self.trouble, self._next_try = error, time.monotonic() + RETRY_SECONDS
            self._drop_log()  # a disk that is mounted again needs a new connection

    def _write(self) -> None:
        if not self._log:
            self._log = Log(self.folder, write=True)
            self._log.set_busy_timeout(BUSY_SECONDS)
        while self._unsaved:
            record = self._unsaved[0]
            record.id = self._log.append(record.id, record.events, record.stored)
            record.stored = len(record.events)
            del self._unsaved[0]
        if self._leaving:
            self._log.leave_game()
            self._leaving = False

    def _back_up(self) -> None:
        if self.folder and not (self.trouble or self._backup):
            self._backup = self._keeper.submit(backups.keep, self.folder)

    def _heed_backup(self) -> None:
        """It reads the whole file, and so finds damage that no game has met. Else it is tried again later."""
        if self._backup and self._backup.done():
            error, self._backup = self._backup.exception(), None
            if isinstance(error, Damaged):
                raise error

    def _await_salvage(self, seconds: float) -> None:
        """Raises StorageError."""
        assert self._salvage
        if not wait([self._salvage], seconds).done:
            raise StorageError(phrase("The damaged games are being salvaged"))
        finished, self._salvage = self._salvage, None
        if salvaged := finished.result():
            self.salvaged = salvaged
            for record in (*self._playing.values(), *self._unsaved):
                record.stored = 0  # we hold these whole, whatever the file did
            self._unsaved[:0] = [
                each for each in self._playing.values() if each.id and each not in self._unsaved
            ]

    def _drop_log(self) -> None:
        if self._log:
            self._log.close()
            self._log = None
