"""How a person has done: results, head-to-head scores and a rating over time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.analysis.cache import AnalysisCache, Source
from companion.analysis.review import Mistake, Review, Tally
from companion.language import _
from companion.rules.player import SEATS, Player
from companion.storage.log import Log
from companion.storage.roster import Person
from companion.storage.summaries import Summary

RATED = 50  # the latest games of each kind
LATELY = 10
GAMES = ("reversi", "backgammon")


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
class Score:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    def __str__(self) -> str:
        text = _("{won} won, {drawn} drawn, {lost} lost") if self.drawn else _("{won} won, {lost} lost")
        return text.format(**vars(self))


@dataclass(frozen=True)
class Rival:
    person: Person | None  # None is the companion
    score: Score

    @property
    def name(self) -> str:
        return _("The companion") if self.person is None else self.person.name or _("Guest")


@dataclass(frozen=True)
class Rating:
    id: int  # of the stored game
    date: str
    value: float  # PR, or discs lost


@dataclass(frozen=True)
class Form:
    """In one kind of game."""

    game: str
    score: Score
    rivals: tuple[Rival, ...]  # the most played first
    ratings: tuple[Rating, ...]  # oldest first
    lately: float | None  # the rating over the latest games

    @property
    def measure(self) -> str:
        return _("PR") if self.game == "backgammon" else _("Discs lost")


@dataclass(frozen=True)
class Progress:
    person: Person
    forms: tuple[Form, ...]
    games: tuple[Played, ...]  # newest first
    unreviewed: tuple[int, ...]  # finished games that have yet to be analysed
    errors: tuple[tuple[str, Mistake], ...]  # their own, each with its kind of game


def progress_of(id: int, log: Log, cache: AnalysisCache) -> Progress:
    games = [
        _played(game, seat) for game in log.summaries_of(id) for seat in (0, 1) if game.players[seat] == id
    ]
    forms, unreviewed, errors = [], [], list[tuple[str, Mistake]]()
    for game in GAMES:
        played, reviewed = [each for each in games if each.game == game], []
        for each in played[:RATED]:
            if review := cache.review(Source(log.stamp(each.id) or ""), current=False):
                reviewed.append((each, review))
                errors += [(game, error) for error in review.errors if error.player is each.side]
            elif each.result is not None:
                unreviewed.append(each.id)
        if played:
            forms.append(_form(game, played, reviewed))
    waiting = tuple(sorted(set(unreviewed), reverse=True))
    return Progress(log.roster.person(id), tuple(forms), tuple(games), waiting, tuple(errors))


def _played(game: Summary, seat: int) -> Played:
    side, other = SEATS[seat], game.players[1 - seat]
    opponent = None if other is None else Person(other, game.names[1 - seat] if other else "")
    score = game.score and (game.score[seat], game.score[1 - seat])
    result = None if not game.finished else 0 if not game.winner else 1 if game.winner is side else -1
    return Played(game.id, game.game, game.date, side, opponent, score, result)


def _form(game: str, played: Sequence[Played], reviewed: Sequence[tuple[Played, Review]]) -> Form:
    def rating(tallies: Sequence[Tally]) -> float:
        total = sum(tallies, Tally())
        return total.pr if game == "backgammon" else total.lost / len(tallies)

    finished = [each for each in played if each.result is not None]
    rivals = (
        Rival(person, _score([each for each in finished if each.opponent == person]))
        for person, _count in Counter(each.opponent for each in finished).most_common()
    )
    tallies = [
        (each, tally)
        for each, review in reversed(reviewed)
        if each.result is not None and (tally := review.cards[SEATS.index(each.side)].total).decisions
    ]
    ratings = tuple(Rating(each.id, each.date, rating([tally])) for each, tally in tallies)
    lately = rating([tally for _each, tally in tallies[-LATELY:]]) if tallies else None
    return Form(game, _score(finished), tuple(rivals), ratings, lately)


def _score(games: Sequence[Played]) -> Score:
    results = Counter(each.result for each in games)
    return Score(results[1], results[0], results[-1])
