"""The stored games, for the screen, the phone page and the command line alike."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from companion.app.store import Store
from companion.errors import CompanionError, Stale
from companion.formats.dates import read_date
from companion.formats.text import RecordError, one_line
from companion.game import events as e
from companion.game.by_hand import HandResult
from companion.game.draft import Change, Draft, rewriting
from companion.game.options import Heading
from companion.game.record import Record
from companion.presenter.listing import listed
from companion.presenter.standings import Evening, evening
from companion.storage import backups, reserve
from companion.storage.database import StorageError
from companion.storage.log import Brought
from companion.storage.seats import spelling
from companion.storage.summaries import Summary
from companion.text import phrase

BATCH = 50  # games in one transaction: few enough that a game in play need not wait to store its move
NAMED = ("white_name", "black_name", "event")
CHANGED = phrase("This game has been changed meanwhile. Look again.")


class Games:
    """Every method raises CompanionError. A game's `version` is how many events it had when it was read."""

    def __init__(
        self, store: Store, changing: Callable[[int], AbstractContextManager[object]] = nullcontext
    ) -> None:
        """`changing` is entered while a game is mended or deleted."""
        self._store, self._changing = store, changing

    def summaries(self, offset: int = 0, limit: int = -1, *, newest_first: bool = False) -> list[Summary]:
        with self._store.reader() as log:
            return log.summaries(offset, limit, newest_first=newest_first)

    def search(self, text: str) -> list[Summary]:
        """Newest first, those with all of these words in their entry in the list, or in their own names."""
        patterns = [_pattern(word) for word in spelling(text).split()]
        games = self.summaries(newest_first=True)
        return [game for game in games if not patterns or _matches(game, patterns)]

    def evenings(self) -> list[Evening]:
        """The games of each event, the latest event first."""
        found: dict[str, list[Summary]] = {}
        for game in self.summaries(newest_first=True):
            found.setdefault(spelling(game.event), []).append(game)
        return [evening(games[0].event, games) for name, games in found.items() if name]

    def evening(self, name: str) -> Evening:
        games = self.summaries(newest_first=True)
        return evening(
            name, [game for game in games if game.event and spelling(game.event) == spelling(name)]
        )

    def enter(self, result: HandResult) -> None:
        tidied: dict[str, Any] = {key: one_line(getattr(result, key)) for key in NAMED}
        with self._store.writer() as log:
            log.add([replace(result, **tidied).events()])

    def summary(self, id: int) -> Summary:
        with self._store.reader() as log:
            return log.summary(id)

    def record(self, id: int) -> Record[Any]:
        with self._store.reader() as log:
            return Record(log.events(id))

    def dated(self, id: int) -> Record[Any]:
        """For a file. A game that was played here is dated by the day on which it was stored."""
        with self._store.reader() as log:
            record, date = Record[Any](log.events(id)), log.summary(id).date
        record.add(e.OptionsChanged(record.options, date))
        return record

    def add(
        self, found: Iterable[Record[Any] | RecordError]
    ) -> Iterator[tuple[Record[Any], Brought] | RecordError]:
        """Store one file's games, but for those that are stored already. Its errors are passed on."""
        found, met = iter(found), Counter[str]()
        while batch := list(islice(found, BATCH)):
            brought = []
            if games := [each.events for each in batch if isinstance(each, Record)]:
                with self._store.writer() as log:
                    brought = log.add_once(games, met)
            yield from ((each, brought.pop(0)) if isinstance(each, Record) else each for each in batch)

    def back_up(self) -> None:
        """After adding games. If it fails they are stored all the same, and the next start tries again."""
        if folder := self._store.folder:
            reserve.keep(folder)
            with suppress(StorageError):
                backups.keep(folder)

    def draft(self, id: int, version: int | None = None, changes: Sequence[Change] = ()) -> Draft:
        with self._store.reader() as log:
            if version is not None and log.revised_since(id, version):
                raise Stale(CHANGED)
            record, date = Record[Any](log.events(id)), log.summary(id).date
        return Draft(
            record,
            [replace(each, heading=each.heading and _tidy(each.heading, record, date)) for each in changes],
        )

    def save(self, id: int, draft: Draft) -> bool:
        """False if the draft says just what is stored."""
        if appendix := draft.appendix():
            self._mend(id, draft.record, appendix)
        return bool(appendix)

    def can_undo(self, id: int) -> bool:
        with self._store.reader() as log:
            return log.before_mending(id) is not None

    def undo(self, id: int, version: int) -> Record[Any]:
        """Undo the last mend. Returns the record as it was with that mend."""
        with self._store.reader() as log:
            record, before = Record[Any](log.events(id)), log.before_mending(id)
        if len(record.events) != version:
            raise Stale(CHANGED)
        if before is None:
            raise Stale(phrase("There is nothing to undo."))
        self._mend(id, record, rewriting(record, Record(record.events[:before])), undoing=True)
        return record

    def set_dealt(self, id: int, moves: int) -> None:
        """So many of its first moves were dealt. Its review, ratings and puzzles then leave them out."""
        with self._store.writer() as log:
            log.set_dealt(id, moves)

    def delete(self, id: int) -> None:
        with self._changing(id):
            self._store.delete(id)

    def _mend(self, id: int, record: Record[Any], appendix: Sequence[e.Event], undoing: bool = False) -> None:
        with self._changing(id):
            if not self._store.mend(id, record.events, appendix, undoing):
                raise Stale(CHANGED)


def _pattern(word: str) -> re.Pattern[str]:
    """A number is matched whole, so that `#1` is not `#10` and `3 Dec` is not `30 Dec`."""
    number = re.fullmatch(r"(#?[0-9]+)\.?", word)
    return re.compile(rf"(?<![\w#:–-]){number[1]}(?!\w)" if number else re.escape(word))


def _matches(game: Summary, patterns: Sequence[re.Pattern[str]]) -> bool:
    shown = listed(game)
    words = f"#{game.id}", shown.title, *game.written_names, shown.kind, game.event, shown.day, game.date
    text = spelling(" ".join(words))
    return all(pattern.search(text) for pattern in patterns)


def _tidy(heading: Heading, record: Record[Any], shown_date: str) -> Heading:
    """As people type them. A date that is left as it was shown stays as it is stored."""
    date = read_date(heading.date, day_first=True)
    if date.problem:
        raise CompanionError(phrase("Write the date year first, such as 2025-12-31."))
    names: dict[str, Any] = {key: one_line(getattr(heading, key)) for key in NAMED}
    return replace(heading, date=(record.start.date or "") if date.iso == shown_date else date.iso, **names)
