"""The reviews that the screen and the phone page are waiting for. No call waits for an engine."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.analysis.analysing import analysing, analysing_games
from companion.analysis.cache import AnalysisCache, Source
from companion.analysis.review import Review
from companion.app.worker import Worker
from companion.errors import CompanionError
from companion.game.record import Record
from companion.referee.view import GameView
from companion.storage.log import Log
from companion.text import phrase

AT_ONCE = 2  # one for the screen, and one for a phone
LATEST = 20  # games, which are analysed unasked
QUIET = {False: 20.0, True: 600.0}  # seconds with no move before that begins: between games, and during one
BEGUN = Review("", progress=0.0)
CUT_SHORT = phrase("The analysis was cut short.")


class Reviews:
    """Ask for a review again and again, until its progress is 1."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder no game is stored."""
        self._folder, self._cache = folder, AnalysisCache(folder)
        self._workers: dict[Hashable, Worker[Review]] = {}
        self._backlog: Worker[Review] | None = None
        self._tried: set[Source | None] = set()  # by the backlog, which is not to go round for ever
        self._table: object = None
        self._quiet_since = math.inf

    def of(self, id: int) -> Review | None:
        """A stored game's review, as far as it has come."""
        if not (self._folder and (source := self._source(id))):
            return None
        return self._cache.review(source) or self._growing(
            source, partial(analysing_games, self._folder, [id])
        )

    def of_unstored(self, record: Record[Any]) -> Review:
        return self._growing(tuple(record.events), partial(analysing, record, None, None))

    def catch_up(self, ids: Sequence[int]) -> None:
        """Analyse these stored games, unless others are being analysed."""
        if self._folder and not (self._backlog and self._backlog.working):
            sources = {id: self._source(id) for id in ids}
            if games := [id for id, source in sources.items() if source not in self._tried]:
                self._tried |= set(sources.values())
                self._backlog = Worker(partial(analysing_games, self._folder, games), BEGUN)

    def follow(self, view: GameView | None, now: float) -> None:
        """Call on every beat. The latest games are analysed while the table is quiet, and only then."""
        if (table := (view.game, view.moves, view.phase) if view else ()) != self._table:
            self._table, self._quiet_since = table, now
            self._stop_backlog()
        elif self._folder and now - self._quiet_since > QUIET[bool(view and view.moves and not view.result)]:
            self._quiet_since = math.inf
            with suppress(CompanionError), Log(self._folder) as log:
                known = self._cache.sources()
                for deleted in [id for id in known if not log.stamp(id)]:
                    self._cache.forget(deleted)
                latest = [game.id for game in log.summaries(0, LATEST, newest_first=True) if game.finished]
                self.catch_up([id for id in latest if known.get(id) != log.stamp(id)])

    def stop(self, id: int) -> None:
        """End the work that could store more about this game."""
        for key in [key for key in self._workers if isinstance(key, Source) and key.game == id]:
            self._workers.pop(key).stop()
        self._stop_backlog()

    def close(self) -> None:
        for worker in self._workers.values():
            worker.stop()
        self._stop_backlog()
        self._cache.close()

    def _stop_backlog(self) -> None:
        if self._backlog and self._backlog.working:
            self._backlog.stop()
            self._tried.clear()

    def _source(self, id: int) -> Source | None:
        try:
            return Source.of_game(self._folder, id) if self._folder else None
        except CompanionError:  # which has a notice of its own
            return None

    def _growing(self, key: Hashable, work: Callable[[], Iterator[Review]]) -> Review:
        worker = self._workers.pop(key, None) or Worker(work, BEGUN)
        review = (
            replace(worker.latest, progress=1.0, trouble=CUT_SHORT) if worker.cut_short else worker.latest
        )
        if not review.trouble:  # which is told once, and tried again at the next asking
            self._workers[key] = worker
        for old in list(self._workers)[:-AT_ONCE]:
            self._workers.pop(old).stop()
        return review
