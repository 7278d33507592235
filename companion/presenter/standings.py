"""An event, such as a club night: its matches, and who leads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.language import N_, _
from companion.presenter.listing import GAMES, Listed, listed, names_of
from companion.rules.player import SEATS
from companion.storage.seats import GUEST
from companion.storage.summaries import Summary

COLUMNS = (N_("Played"), N_("Won"), N_("Lost"), N_("Score"))


class Placing(NamedTuple):
    place: int  # players who are level share one
    name: str
    figures: tuple[str, ...]  # one for each column


class Standings(NamedTuple):
    game: str
    columns: tuple[str, ...]
    rows: tuple[Placing, ...]


@dataclass(frozen=True)
class Evening:
    name: str
    note: str
    tables: tuple[Standings, ...]  # one for each game that has a result
    matches: tuple[Listed, ...]


@dataclass
class _Results:
    name: str = ""
    played: int = 0
    won: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0

    @property
    def rank(self) -> tuple[int, int, int]:
        """A draw is half a win. Then fewer losses, and then the margin."""
        return self.played + self.won - self.lost, -self.lost, self.scored - self.conceded


def evening(name: str, games: Sequence[Summary]) -> Evening:
    """The games come newest first."""
    matches = tuple(map(listed, games))
    tables = (
        Standings(
            _(title), tuple(map(_, COLUMNS)), tuple(_rows([each for each in games if each.game == game]))
        )
        for game, title in GAMES.items()
    )
    note = [_("Games: {count}").format(count=len(games)), *(each.day for each in matches[:1])]
    return Evening(
        name, " · ".join(filter(None, note)), tuple(table for table in tables if table.rows), matches
    )


def _rows(games: Sequence[Summary]) -> Iterator[Placing]:
    """Finished games between people count, for those who have a name."""
    people = defaultdict[int, _Results](_Results)
    for game in (game for game in games if game.finished and None not in game.players):
        score = game.score or (0, 0)
        for seat, (id, name) in enumerate(zip(game.players, names_of(game), strict=True)):
            if id is not None and id != GUEST:
                person = people[id]
                person.name = name
                person.played += 1
                person.won += game.winner is SEATS[seat]
                person.lost += game.winner is SEATS[1 - seat]
                person.scored += score[seat]
                person.conceded += score[1 - seat]
    for person in sorted(people.values(), key=lambda each: ([-part for part in each.rank], each.name)):
        place = 1 + sum(other.rank > person.rank for other in people.values())
        figures = person.played, person.won, person.lost, f"{person.scored}–{person.conceded}"
        yield Placing(place, person.name, tuple(map(str, figures)))
