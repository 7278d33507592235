"""The people who play here: their names, their seats in the stored games, and what is kept for each.

A game's events keep its names as they were written. Each spelling leads to one person, so that merging
two people changes no game.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.language import _
from companion.records import database, seats
from companion.records.seats import GUEST, spelling
from companion.rules.player import Player

LONGEST_NAME = 60
PEOPLE = """SELECT id, name, count(game) FROM players LEFT JOIN seats ON player = id WHERE {} GROUP BY id
    ORDER BY coalesce(max(game), 1 << 62) DESC, id DESC"""
GAMES = """SELECT games.id, games.game, own.side, other.player, players.name,
        finished, white_score, black_score,
        coalesce((SELECT json_extract(event, '$.date') FROM events WHERE events.game = games.id AND number = 0
            AND json_valid(event)), substr(started, 1, 10)),
        (SELECT event FROM events WHERE events.game = games.id AND event LIKE '%"kind":"game_over"%'
            AND json_valid(event) ORDER BY number DESC LIMIT 1)
    FROM seats own JOIN games ON games.id = own.game
    JOIN seats other ON other.game = own.game AND other.side != own.side
    LEFT JOIN players ON players.id = other.player
    WHERE own.player = ? AND (moves > 0 OR finished) ORDER BY games.id DESC"""


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    games: int = 0


@dataclass(frozen=True)
class Played:
    """A stored game or match, from one person's side."""

    id: int
    game: str
    date: str
    side: Player
    opponent: Person | None  # None is the companion
    score: tuple[int, int] | None  # theirs first
    result: int | None  # 1 is a win, 0 a draw and -1 a loss; None while it is unfinished


@dataclass(frozen=True)
class Standing:
    """With one puzzle."""

    streak: int  # right answers in a row
    tried: float  # when last, in seconds of Unix time


class Roster:
    """Every method raises StorageError. Whoever has no name is the guest, who is not listed."""

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self._connection, self._folder = connection, folder
        if not self._rows("SELECT 1 FROM pragma_table_info('seats')"):  # an older file, opened only to read
            with self._writing(locking=False):
                seats.create(connection, "TEMP")

    def people(self) -> list[Person]:
        """Whoever is new or played last comes first."""
        return [Person(*row) for row in self._rows(PEOPLE.format(f"id != {GUEST}"))]

    def person(self, id: int) -> Person:
        if not (rows := self._rows(PEOPLE.format("id = ?"), id)):
            raise CompanionError(_("There is no such player."))
        return Person(*rows[0])

    def find(self, name: str) -> Person | None:
        rows = self._rows("SELECT player FROM spellings WHERE spelling = ?", spelling(name))
        return self.person(rows[0][0]) if rows else None

    def enrol(self, name: str) -> Person:
        """The person of that name, who is added if new."""
        with self._writing():
            return self.person(seats.enrolled(self._connection, name))

    def rename(self, id: int, name: str) -> None:
        """The old name still leads to them."""
        name = seats.tidy(name)
        with self._writing():
            if not (self.person(id).name and 0 < len(name) <= LONGEST_NAME):
                raise CompanionError(_("A name has 1 to {count} letters.").format(count=LONGEST_NAME))
            if (holder := self.find(name)) and holder.id != id:
                raise CompanionError(
                    _("{name} is a player already. Merge the two instead.").format(name=name)
                )
            self._rows("UPDATE players SET name = ? WHERE id = ?", name, id)
            self._rows("INSERT OR IGNORE INTO spellings VALUES (?, ?)", spelling(name), id)

    def merge(self, id: int, other: int) -> None:
        """The other's games, spellings, lessons and puzzles become this person's."""
        with self._writing():
            if id == other or not (self.person(id).name and self.person(other).name):
                raise CompanionError(_("It takes two different players to merge."))
            if self._rows(
                "SELECT 1 FROM seats a JOIN seats b USING (game) WHERE (a.player, b.player) = (?, ?)",
                id,
                other,
            ):
                raise CompanionError(_("Those two have played each other, so they are not one person."))
            own, theirs = self.preferences(id), self.preferences(other)
            done = sorted({*own.get("lessons_done", ()), *theirs.get("lessons_done", ())})
            self._keep(id, theirs | own | ({"lessons_done": done} if done else {}))
            for table in ("seats", "spellings", "practice"):
                self._rows(f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", id, other)
            self._forget(other)

    def remove(self, id: int) -> None:
        with self._writing():
            if (person := self.person(id)).games or not person.name:
                raise CompanionError(_("Only a player with no stored games can be removed."))
            self._forget(id)

    def preferences(self, id: int) -> dict[str, Any]:
        rows = self._rows("SELECT preferences FROM players WHERE id = ? AND json_valid(preferences)", id)
        return kept if rows and isinstance(kept := json.loads(rows[0][0]), dict) else {}

    def keep_preferences(self, id: int, changes: Mapping[str, object]) -> None:
        if (new := json.loads(json.dumps((old := self.preferences(id)) | dict(changes)))) != old:
            self._keep(id, new)

    def games(self, id: int) -> list[Played]:
        """Newest first."""
        return [_played(*row) for row in self._rows(GAMES, id)]

    def stamp(self, game: int) -> str | None:
        with database.explaining(self._folder):
            return database.stamp(self._connection, game)

    def standings(self, id: int) -> dict[str, Standing]:
        rows = self._rows("SELECT puzzle, streak, tried FROM practice WHERE player = ?", id)
        return {puzzle: Standing(streak, tried) for puzzle, streak, tried in rows}

    def note_attempt(self, id: int, puzzle: str, right: bool, now: float) -> None:
        self._rows(
            "INSERT INTO practice VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET streak = (streak + 1) * ?3, tried = ?4",
            *(id, puzzle, right, now),
        )

    def _keep(self, id: int, preferences: Mapping[str, object]) -> None:
        self._rows("UPDATE players SET preferences = ? WHERE id = ?", json.dumps(preferences), id)

    def _forget(self, id: int) -> None:
        for table, column in (("spellings", "player"), ("practice", "player"), ("players", "id")):
            self._rows(f"DELETE FROM {table} WHERE {column} = ?", id)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with database.explaining(self._folder):
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def _writing(self, locking: bool = True) -> Iterator[None]:
        with database.explaining(self._folder), self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if locking else "BEGIN")
            yield


def _played(
    id: int,
    game: str,
    side: str,
    other: int | None,
    name: str,
    finished: int,
    white: int | None,
    black: int | None,
    date: str,
    last_result: str | None,
) -> Played:
    score = None if white is None or black is None else (white, black) if side == "white" else (black, white)
    result, last = None, json.loads(last_result or "{}")
    if finished and score and not last.get("final", True):  # money play, which has no last game
        result = (score[0] > score[1]) - (score[0] < score[1])
    elif finished:
        result = 0 if not last.get("winner") else 1 if last["winner"] == side else -1
    return Played(id, game, date, Player(side), None if other is None else Person(other, name), score, result)
