"""The reviews that the screen and the phone page are waiting for. No call waits for an engine."""

import math
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.records.convert import record_of
from companion.records.log import Log
from companion.referee.events import Event, start_of
from companion.referee.view import View
from companion.tutor.analyses import Analyses, Source
from companion.tutor.analyst import Analyst, Order
from companion.tutor.report import Review

AT_ONCE = 2  # one for the screen, and one for a phone
LATEST = 20  # games, which are analysed unasked
QUIET = {False: 20.0, True: 600.0}  # seconds with no move before that begins: between games, and during one


class Reviews:
    def __init__(self, folder: Path | None) -> None:
        """With no folder no game is stored."""
        self.analyses = Analyses(folder)
        self._folder = folder
        self._analysts: dict[Hashable, Analyst] = {}
        self._shown: Analyst | Review | None = None
        self._backlog: Analyst | None = None
        self._tried: set[Source | None] = set()  # by the backlog, which is not to go round for ever
        self._table: object = None
        self._quiet_since = math.inf

    @property
    def shown(self) -> Review | None:
        return self._shown.review if isinstance(self._shown, Analyst) else self._shown

    def show(self, id: int | None, events: Sequence[Event]) -> None:
        """`id` is None for a game that is not stored."""
        if source := self._source(id):
            self._shown = self._stored_or_begun(source)
        elif events:
            order = Order(None, record=record_of(events), companion=start_of(events).options.companion)
            self._shown = self._begun(tuple(events), order)
        else:
            self._shown = None

    def of(self, id: int) -> Review | None:
        """A stored game's review, as far as it has come. Asking begins it."""
        found = self._stored_or_begun(source) if (source := self._source(id)) else None
        return found.review if isinstance(found, Analyst) else found

    def catch_up(self, ids: Sequence[int]) -> None:
        """Analyse these stored games, unless others are being analysed."""
        if not (self._backlog and self._backlog.working):
            sources = {id: self._source(id) for id in ids}
            if games := tuple(id for id, source in sources.items() if source not in self._tried):
                self._tried |= set(sources.values())
                self._backlog = Analyst(Order(self._folder, games=games))

    def follow(self, view: View | None, now: float) -> None:
        """Call on every beat. The latest games are analysed while the table is quiet, and only then."""
        if (table := (view.game, view.moves, view.phase) if view else ()) != self._table:
            self._table, self._quiet_since = table, now
            if self._backlog and self._backlog.working:
                self._backlog.stop()
                self._tried.clear()
        elif self._folder and now - self._quiet_since > QUIET[bool(view and view.moves and not view.result)]:
            self._quiet_since = math.inf
            with suppress(CompanionError), Log(self._folder) as log:
                known = self.analyses.sources()
                for deleted in [id for id in known if not log.roster.stamp(id)]:
                    self.analyses.forget(deleted)
                latest = [game.id for game in log.summaries(0, LATEST, newest_first=True) if game.finished]
                self.catch_up([id for id in latest if known.get(id) != log.roster.stamp(id)])

    def stop(self, id: int) -> None:
        """End the work that could store more about this game."""
        for key in [key for key in self._analysts if isinstance(key, Source) and key.game == id]:
            self._analysts.pop(key).stop()
        if self._backlog and self._backlog.working:
            self._backlog.stop()
            self._tried.clear()

    def close(self) -> None:
        for analyst in filter(None, (*self._analysts.values(), self._backlog)):
            analyst.stop()
        self.analyses.close()

    def _source(self, id: int | None) -> Source | None:
        try:
            return Source.of_game(self._folder, id) if self._folder and id else None
        except CompanionError:  # which has a notice of its own
            return None

    def _stored_or_begun(self, source: Source) -> Analyst | Review:
        assert source.game
        return self.analyses.review(source) or self._begun(source, Order(self._folder, games=(source.game,)))

    def _begun(self, key: Hashable, order: Order) -> Analyst:
        analyst = self._analysts.pop(key, None)
        if analyst and analyst.review.trouble:  # told once, and tried again at the next asking
            return analyst
        self._analysts[key] = analyst or Analyst(order)
        for old in list(self._analysts)[:-AT_ONCE]:
            self._analysts.pop(old).stop()
        return self._analysts[key]
