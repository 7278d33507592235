"""Analysing a record, with what is stored of it already. `python -m` runs an order from `Analyst`."""

import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import msgspec

from companion.errors import CompanionError
from companion.records.convert import record_of
from companion.records.files import Record
from companion.records.log import Log
from companion.referee.events import start_of
from companion.rules.player import Player
from companion.tutor.analyses import Analyses, Source
from companion.tutor.analyst import Order
from companion.tutor.engines import PATIENCE, Engines
from companion.tutor.report import Review
from companion.tutor.review import Grade, graded, reviewing
from companion.tutor.subject import Moment


def analysing(
    record: Record,
    source: Source | None,
    folder: Path | None,
    outside: bool = True,
    companion: Player | None = None,
    notes: tuple[str, ...] = (),
) -> Iterator[Review]:
    """The review as it grows. Each grade is kept as it is made, so that work cut short is not lost."""
    with (
        Analyses(folder, outside) as analyses,
        Engines.installed(PATIENCE) if outside else Engines() as engines,
    ):
        sound = True

        def grade(moment: Moment) -> Grade:
            nonlocal sound
            key = sha256(repr((moment.decision, moment.move, moment.roll, moment.number == 1)).encode())
            if known := analyses.grade(key.hexdigest(), Grade):
                return known
            failures, made = engines.failures, graded(moment, engines)
            if engines.failures == failures:
                analyses.keep_grade(key.hexdigest(), made, source.game if source else None)
            else:  # the built-in engine stood in, and the next analysis is to try again
                sound = False
            return made

        for review in reviewing(record, grade, companion):
            review = replace(review, notes=notes)
            if review.progress == 1 and source and sound:
                analyses.keep_review(source, review)
            yield review


def analysing_game(folder: Path, id: int, outside: bool = True) -> Iterator[Review]:
    """Raises CompanionError."""
    source = Source.of_game(folder, id)  # first: should the game go on meanwhile, the review is then stale
    with Log(folder) as log:
        events = log.events(id)
    return analysing(record_of(events), source, folder, outside, start_of(events).options.companion)


def _fulfil(order: Order) -> Iterator[Review]:
    if order.record:
        yield from analysing(order.record, None, order.folder, order.outside, order.companion)
    for id in order.games:
        assert order.folder
        try:
            yield from analysing_game(order.folder, id, order.outside)
        except CompanionError as error:
            yield Review("", trouble=str(error))


def _stand_back(niceness: int) -> None:
    """From the game in play, and so do the engines that this process starts."""
    os.nice(niceness)
    with suppress(OSError):  # short of memory, Linux is to end this and not the game
        Path("/proc/self/oom_score_adj").write_text("1000")


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # it ends quietly with the program that ordered it
    _stand_back(int(sys.argv[1]))
    for grown in _fulfil(pickle.load(sys.stdin.buffer)):
        sys.stdout.buffer.write(msgspec.json.encode(grown) + b"\n")
        sys.stdout.buffer.flush()
