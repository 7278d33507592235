"""The reviews that the screen and the phone page are waiting for. No call waits for an engine."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from companion.errors import CompanionError
from companion.records.convert import record_of
from companion.referee.events import Event, start_of
from companion.tutor.analyses import Analyses, Source
from companion.tutor.analyst import Analyst, Order
from companion.tutor.report import Review

AT_ONCE = 2  # one for the screen, and one for a phone


class Reviews:
    def __init__(self, folder: Path | None) -> None:
        """With no folder no game is stored."""
        self.analyses = Analyses(folder)
        self._folder = folder
        self._analysts: dict[Hashable, Analyst] = {}
        self._shown: Analyst | Review | None = None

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

    def close(self) -> None:
        for analyst in self._analysts.values():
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
