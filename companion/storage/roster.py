"""The people who play here: their names, and what is kept for each.

A game's events keep its names as they were written, and its seats say who those people are. So renaming
or merging people changes no game. A former name leads to its person until it is freed.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.storage import database, seats
from companion.storage.seats import GUEST, spelling
from companion.text import phrase

LONGEST_NAME = 60
PEOPLE = """SELECT id, name, count(game) FROM players LEFT JOIN seats ON player = id WHERE {} GROUP BY id
    ORDER BY coalesce(max(game), 1 << 62) DESC, id DESC"""


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    games: int = 0


@dataclass(frozen=True)
class Standing:
    """With one puzzle."""

    streak: int  # right answers in a row
    tried: float  # when last, in seconds of Unix time


class Roster:
    """Every method raises StorageError. Whoever has no name is the guest, who is not listed."""

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self._connection, self._folder = connection, folder

    def people(self) -> list[Person]:
        """Whoever is new or played last comes first."""
        return [Person(*row) for row in self._rows(PEOPLE.format(f"id != {GUEST}"))]

    def person(self, id: int) -> Person:
        if not (rows := self._rows(PEOPLE.format("id = ?"), id)):
            raise CompanionError(phrase("There is no such player."))
        return Person(*rows[0])

    def find(self, name: str) -> Person | None:
        rows = self._rows("SELECT player FROM spellings WHERE spelling = ?", spelling(name))
        return self.person(rows[0][0]) if rows else None

    def enrol(self, name: str) -> Person:
        """The person of that name, who is added if new."""
        with self._writing():
            return self.person(seats.enrolled(self._connection, name))

    def add(self, name: str) -> Person:
        """As `enrol`, but somebody's former name is freed for the newcomer."""
        with self._writing():
            self._free(self._checked(name))
            return self.person(seats.enrolled(self._connection, name))

    def rename(self, id: int, name: str) -> None:
        """The old name still leads to them."""
        with self._writing():
            self._free(name := self._checked(name if self.person(id).name else ""))
            if (holder := self.find(name)) and holder.id != id:
                raise CompanionError(phrase("{name} is a player already. Merge the two instead.", name=name))
            self._rows("UPDATE players SET name = ? WHERE id = ?", name, id)
            self._rows("INSERT OR IGNORE INTO spellings VALUES (?, ?)", spelling(name), id)

    def former_names(self, id: int) -> list[str]:
        """In lower case."""
        name, rows = self.person(id).name, self._rows("SELECT spelling FROM spellings WHERE player = ?", id)
        return sorted(each for (each,) in rows if name and each != spelling(name))

    def free(self, name: str) -> None:
        """A former name no longer leads to anybody. Its games stay with the person who played them."""
        with self._writing():
            self._free(name)

    def merge(self, id: int, other: int) -> None:
        """The other's games, spellings, lessons and puzzles become this person's."""
        with self._writing():
            if id == other or not (self.person(id).name and self.person(other).name):
                raise CompanionError(phrase("It takes two different players to merge."))
            if self._rows(
                "SELECT 1 FROM seats a JOIN seats b USING (game) WHERE (a.player, b.player) = (?, ?)",
                id,
                other,
            ):
                raise CompanionError(phrase("Those two have played each other, so they are not one person."))
            own, theirs = self.preferences(id), self.preferences(other)
            done = sorted({*own.get("lessons_done", ()), *theirs.get("lessons_done", ())})
            self._keep(id, theirs | own | ({"lessons_done": done} if done else {}))
            for table in ("seats", "spellings", "practice"):
                self._rows(f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", id, other)
            self._forget(other)

    def remove(self, id: int) -> None:
        with self._writing():
            if (person := self.person(id)).games or not person.name:
                raise CompanionError(phrase("Only a player with no stored games can be removed."))
            self._forget(id)

    def preferences(self, id: int) -> dict[str, Any]:
        rows = self._rows("SELECT preferences FROM players WHERE id = ? AND json_valid(preferences)", id)
        return kept if rows and isinstance(kept := json.loads(rows[0][0]), dict) else {}

    def keep_preferences(self, id: int, changes: Mapping[str, object]) -> None:
        if (new := json.loads(json.dumps((old := self.preferences(id)) | dict(changes)))) != old:
            self._keep(id, new)

    def standings(self, id: int) -> dict[str, Standing]:
        rows = self._rows("SELECT puzzle, streak, tried FROM practice WHERE player = ?", id)
        return {puzzle: Standing(streak, tried) for puzzle, streak, tried in rows}

    def note_attempt(self, id: int, puzzle: str, right: bool, now: float) -> None:
        self._rows(
            "INSERT INTO practice VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET streak = (streak + 1) * ?3, tried = ?4",
            *(id, puzzle, right, now),
        )

    def _checked(self, name: str) -> str:
        if not 0 < len(name := seats.tidy(name)) <= LONGEST_NAME:
            raise CompanionError(phrase("A name has 1 to {count} letters.", count=LONGEST_NAME))
        return name

    def _free(self, name: str) -> None:
        if (holder := self.find(name)) and spelling(name) in self.former_names(holder.id):
            self._rows("DELETE FROM spellings WHERE spelling = ?", spelling(name))

    def _keep(self, id: int, preferences: Mapping[str, object]) -> None:
        self._rows("UPDATE players SET preferences = ? WHERE id = ?", json.dumps(preferences), id)

    def _forget(self, id: int) -> None:
        for table, column in (("spellings", "player"), ("practice", "player"), ("players", "id")):
            self._rows(f"DELETE FROM {table} WHERE {column} = ?", id)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with database.explaining(self._folder):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with database.explaining(self._folder), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield
