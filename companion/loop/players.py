"""What the screen and the phone page ask about people. It is the host's `players`."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.errors import CompanionError
from companion.loop import personal
from companion.loop.game_store import GameStore
from companion.loop.preferences import Preferences
from companion.loop.reviews import Reviews
from companion.records.roster import Person, Roster
from companion.records.seats import GUEST
from companion.settings import Settings
from companion.tutor.progress import Progress, progress_of


@dataclass(frozen=True)
class Players:
    """Every method raises CompanionError."""

    store: GameStore
    reviews: Reviews
    preferences: Preferences
    save: Callable[[Settings], None]

    def people(self) -> Sequence[Person]:
        with self.store.reader() as log:
            return log.roster.people()

    def current(self) -> int:
        """Whose lessons and puzzles these are."""
        with self.store.reader() as log:
            person = log.roster.find(self.preferences.settings.person)
        return person.id if person else GUEST

    def progress(self, id: int) -> Progress:
        """Asking begins the analysis of the games that it lacks."""
        with self.store.reader() as log:
            progress = progress_of(id, log.roster, self.reviews.analyses)
        self.reviews.catch_up(progress.unreviewed)
        return progress

    def add(self, name: str) -> Person:
        with self.store.writer() as log:
            return log.roster.enrol(name)

    def rename(self, id: int, name: str) -> None:
        self._edit(lambda roster: roster.rename(id, name))

    def merge(self, id: int, other: int) -> None:
        self._edit(lambda roster: roster.merge(id, other))

    def remove(self, id: int) -> None:
        self._edit(lambda roster: roster.remove(id))

    def note(self, id: int, attempts: Sequence[tuple[str, bool]]) -> None:
        with self.store.writer() as log:
            for puzzle, right in attempts:
                log.roster.note_attempt(id, puzzle, right, time.time())

    def following(self, settings: Settings) -> Settings:
        """With the own settings of whoever has just been named. Without the roster, they stay as they are."""
        if not personal.concerns_people(self.preferences.settings, settings):
            return settings
        try:
            with self.store.writer() as log:
                return personal.changed(self.preferences.settings, settings, log.roster)
        except CompanionError:  # the store has a notice of its own
            return settings

    def _edit(self, edit: Callable[[Roster], None]) -> None:
        """The names in the settings are then spelt as the roster spells them, and lessons are merged."""
        settings = self.preferences.settings
        with self.store.writer() as log:
            roster = log.roster
            personal.changed(settings, settings, roster)
            edit(roster)
            people = {owner: roster.find(getattr(settings, owner)) for owner in personal.OWNERS}
            names: dict[str, Any] = {owner: person.name if person else "" for owner, person in people.items()}
            done = roster.preferences(person.id if (person := people["person"]) else GUEST).get(
                "lessons_done", ()
            )
        self.save(replace(settings, lessons_done=tuple(done), **names))
