"""Analysing a record, with what is stored of it already."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from companion.analysis.cache import AnalysisCache, Source
from companion.analysis.decision import BUILT_IN, Advice, Decision, Strength
from companion.analysis.grading import Grade, graded, reviewing
from companion.analysis.review import Review
from companion.analysis.subject import ReviewItem
from companion.engines.outside import PATIENCE, Engines
from companion.errors import CompanionError
from companion.game.record import Record
from companion.storage.log import Log
from companion.text import Text, text_of


def scored(decision: Decision, engines: Engines, folder: Path | None = None) -> Advice:
    """Every legal move with the score that a review gives it. A review in `folder` may have done the work."""
    if not decision.moves:
        return Advice(BUILT_IN, ())
    with AnalysisCache(folder, bool(engines.gnubg.engine or engines.rhino.engine)) as analyses:
        known = analyses.grade(_key(decision), Grade)
    return (known and known.advice) or decision.advice(engines, Strength.THOROUGH)


def _key(graded: object) -> str:
    """Only a roll's grade depends on what was played: any other holds the score of every move."""
    return sha256(repr(graded).encode()).hexdigest()


def analysing(
    record: Record[Any],
    source: Source | None,
    folder: Path | None,
    outside: bool = True,
    notes: tuple[Text, ...] = (),
    dealt: int = 0,
) -> Iterator[Review]:
    """The review as it grows. Each grade is kept as it is made, so that work cut short is not lost."""
    with (
        AnalysisCache(folder, outside) as analyses,
        Engines.installed(PATIENCE) if outside else Engines() as engines,
    ):
        sound = True

        def grade(item: ReviewItem) -> Grade:
            nonlocal sound
            key = _key((item.decision, item.move, item.roll, item.opening) if item.roll else item.decision)
            if known := analyses.grade(key, Grade):
                return known
            failures, made = engines.failures, graded(item, engines)
            if engines.failures == failures:
                analyses.keep_grade(key, made, source.game if source else None)
            else:  # the built-in engine stood in, and the next analysis is to try again
                sound = False
            return made

        for review in reviewing(record, grade, dealt):
            review = replace(review, notes=notes)
            if review.progress == 1 and source and sound:
                analyses.keep_review(source, review)
            yield review


def analysing_game(folder: Path, id: int, outside: bool = True) -> Iterator[Review]:
    """Raises CompanionError."""
    source = Source.of_game(folder, id)  # first: should the game go on meanwhile, the review is then stale
    with Log(folder) as log:
        events, dealt = log.events(id), log.dealt(id)
    return analysing(Record(events), source, folder, outside, dealt=dealt)


def analysing_games(folder: Path, ids: Sequence[int]) -> Iterator[Review]:
    for id in ids:
        try:
            yield from analysing_game(folder, id)
        except CompanionError as error:
            yield Review("", trouble=text_of(error))
