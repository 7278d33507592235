"""The people who play here, for the screen, the phone page and the command line alike."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from companion.analysis.cache import AnalysisCache
from companion.analysis.progress import progress_of
from companion.app.store import Store
from companion.errors import CompanionError
from companion.presenter.players import Profile
from companion.storage.roster import Person, Roster
from companion.storage.seats import GUEST
from companion.teaching.practice import own
from companion.text import phrase


class Players:
    """Every method raises CompanionError."""

    def __init__(self, store: Store, changed: Callable[[Roster], None] = lambda roster: None) -> None:
        """`changed` is told when people have been renamed, merged or removed."""
        self._store, self._changed = store, changed

    def people(self) -> list[Person]:
        with self._store.reader() as log:
            return log.roster.people()

    def named(self, name: str) -> Person:
        """With no name, the guest."""
        with self._store.reader() as log:
            if person := log.roster.find(name):
                return person
        cause = phrase("Nobody is called {name}", name=repr(name[:60]))
        raise CompanionError(cause, advice="`companion players` lists the names")

    def at_screen(self, name: str) -> int:
        """Whose lessons and puzzles these are."""
        with self._store.reader() as log:
            return person.id if (person := log.roster.find(name)) else GUEST

    def profile(self, id: int) -> Profile:
        with self._store.reader() as log, AnalysisCache(self._store.folder) as cache:
            progress, standings = progress_of(id, log, cache), log.roster.standings(id)
            former_names = log.roster.former_names(id)
        puzzles = [puzzle for game, error in progress.errors for puzzle in own.puzzles_of(game, [error])]
        solved = sum(standing.streak >= own.SOLVED for standing in standings.values())
        due, next_due = own.due(puzzles, standings, now := time.time()), own.next_due(puzzles, standings, now)
        return Profile(progress, tuple(due), next_due, solved, tuple(former_names))

    def add(self, name: str) -> Person:
        with self._store.writer() as log:
            return log.roster.add(name)

    def rename(self, id: int, name: str) -> None:
        with self._editing() as roster:
            roster.rename(id, name)

    def merge(self, id: int, other: int) -> None:
        with self._editing() as roster:
            roster.merge(id, other)

    def remove(self, id: int) -> None:
        with self._editing() as roster:
            roster.remove(id)

    def free(self, name: str) -> None:
        with self._store.writer() as log:
            log.roster.free(name)

    def note(self, id: int, attempts: Sequence[tuple[str, bool]]) -> None:
        """Each is a puzzle, and whether it was solved."""
        with self._store.writer() as log:
            for puzzle, right in attempts:
                log.roster.note_attempt(id, puzzle, right, time.time())

    @contextmanager
    def _editing(self) -> Iterator[Roster]:
        with self._store.writer() as log:
            yield log.roster
            self._changed(log.roster)
