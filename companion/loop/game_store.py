"""Stores the game in play, and lets it go on when the disk will not."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from companion.records import database
from companion.records.database import Damaged, StorageError
from companion.records.log import Log
from companion.records.pictures import Pictures
from companion.referee.events import Event, Start, start_of
from companion.referee.options import Board

RETRY_SECONDS = 5.0
BUSY_SECONDS = 0.5  # for an import that is writing at the same time


@dataclass(eq=False)
class _Record:
    events: list[Event] = field(default_factory=list)
    id: int | None = None
    stored: int = 0


class GameStore:
    """Events that could not be stored are held, `trouble` says why, and `retry` stores them later."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder nothing outlives the program."""
        self.trouble: StorageError | None = None
        self.set_aside: Path | None = None  # where a damaged file was put
        self._folder = folder
        self._log: Log | None = None
        self._playing: dict[str, _Record] = {}
        self._unsaved: list[_Record] = []
        self._leaving = False
        self._next_try = 0.0
        self._flush()

    def close(self) -> None:
        if self.trouble:
            self._flush()
        self._drop_log()

    def reader(self) -> AbstractContextManager[Log]:
        """Raises StorageError. Stored games can be read even where no more can be added."""
        return nullcontext(self._log) if self._log else Log(self._folder)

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
        record = self._playing[start_of(events).game] = _Record(list(events), id, len(events))
        self._mark_unsaved(record)  # to make it the one that the next start opens on
        self._flush()

    def id_of(self, game: str) -> int | None:
        """Of the latest record of this game to have been in play."""
        return self._playing[game].id if game in self._playing else None

    def delete(self, id: int) -> None:
        """Raises StorageError."""
        with self.writer() as log:
            log.delete(id)
        if self._folder:
            Pictures(self._folder).delete(id)
        self._forget(id)

    def mend(self, id: int, events: Sequence[Event], appendix: Sequence[Event], undoing: bool) -> bool:
        """As `Log.mend`."""
        with self.writer() as log:
            if mended := log.mend(id, events, appendix, undoing):
                self._forget(id)
        return mended

    def append(self, game: str, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Start):
                self._playing[game] = _Record()
            self._playing[game].events.append(event)
            self._mark_unsaved(self._playing[game])
        self._flush()

    def leave_game(self) -> None:
        self._leaving = True
        self._flush()

    def retry(self) -> None:
        if self.trouble and time.monotonic() >= self._next_try:
            self._flush()

    def _forget(self, id: int) -> None:
        """Should a referee go on with that game as it was, it is stored anew."""
        for record in self._playing.values():
            if record.id == id:
                record.id, record.stored = None, 0

    def _mark_unsaved(self, record: _Record) -> None:
        self._leaving = False
        if record not in self._unsaved:
            self._unsaved.append(record)

    def _flush(self) -> None:
        try:
            try:
                self._write()
            except Damaged:
                self._start_anew()
                self._write()
            self.trouble = None
        except StorageError as error:
            self.trouble, self._next_try = error, time.monotonic() + RETRY_SECONDS
            self._drop_log()  # a disk that is mounted again needs a new connection

    def _write(self) -> None:
        if not self._log:
            self._log = Log(self._folder, write=True)
            self._log.set_busy_timeout(BUSY_SECONDS)
        while self._unsaved:
            record = self._unsaved[0]
            record.id = self._log.append(record.id, record.events, record.stored)
            record.stored = len(record.events)
            del self._unsaved[0]
        if self._leaving:
            self._log.leave_game()
            self._leaving = False

    def _start_anew(self) -> None:
        assert self._folder
        self._drop_log()
        with database.explaining(self._folder):
            self.set_aside = database.set_aside(self._folder)
        for record in (*self._playing.values(), *self._unsaved):
            record.id, record.stored = None, 0

    def _drop_log(self) -> None:
        if self._log:
            self._log.close()
            self._log = None
