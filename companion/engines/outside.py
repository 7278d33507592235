"""The outside engines, where they are installed and working."""

import logging
import time
from collections.abc import Callable
from typing import Generic, Protocol, Self, TypeVar

from companion.engines.backgammon.gnubg import Gnubg
from companion.engines.process import TIMEOUT, EngineError, Process
from companion.engines.programs import find_program
from companion.engines.reversi.rhino import Rhino
from companion.rules import backgammon, reversi

PATIENCE = 900.0  # seconds for an answer that no game waits for: a busy Pi solves a Reversi ending slowly
REST = 60.0  # seconds before an engine that failed twice running is tried again

log = logging.getLogger(__name__)


class Outside(Protocol):
    process: Process


Engine = TypeVar("Engine", bound=Outside)
Answer = TypeVar("Answer")


class Seat(Generic[Engine]):
    """The place of an engine that may be absent or unwell."""

    def __init__(self, engine: Engine | None) -> None:
        self.engine = engine
        self.trouble: str | None = None if engine else "not installed"
        self.unanswered = 0  # questions, though the engine is installed
        self._failures = 0
        self._back_at = 0.0

    def ask(self, question: Callable[[Engine], Answer]) -> Answer | None:
        """None where the built-in engine must answer instead."""
        answer = self._ask(self.engine, question) if self.engine else None
        self.unanswered += self.engine is not None and answer is None
        return answer

    def _ask(self, engine: Engine, question: Callable[[Engine], Answer]) -> Answer | None:
        if time.monotonic() < self._back_at:
            return None
        try:
            answer = question(engine)
        except EngineError as error:
            log.info("%s", error)
            engine.process.close()
            self.trouble, self._failures = str(error), self._failures + 1
            if self._failures > 1:
                self._back_at = time.monotonic() + REST
            return None
        self.trouble, self._failures = None, 0
        return answer

    def close(self) -> None:
        engine, self.engine = self.engine, None
        if engine:
            engine.process.close()


class Engines:
    """For one thread at a time. No program is started before it is needed."""

    def __init__(self, gnubg: Gnubg | None = None, rhino: Rhino | None = None) -> None:
        self.gnubg, self.rhino = Seat(gnubg), Seat(rhino)

    @classmethod
    def installed(cls, timeout: float = TIMEOUT) -> Self:
        gnubg, rhino = find_program("gnubg"), find_program("gtp-rhino")
        return cls(Gnubg([gnubg], timeout) if gnubg else None, Rhino([rhino], timeout) if rhino else None)

    @property
    def failures(self) -> int:
        return self.gnubg.unanswered + self.rhino.unanswered

    def close(self) -> None:
        self.gnubg.close()
        self.rhino.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def probe() -> list[tuple[str, str | None]]:
    """Ask each outside engine for a move: its program's name, and what went wrong if anything."""
    with Engines.installed() as engines:
        opening = backgammon.Situation(backgammon.Position.start(), dice=(3, 1))
        engines.gnubg.ask(lambda gnubg: gnubg.plays(opening))
        engines.rhino.ask(lambda rhino: rhino.best(reversi.Position.start()))
        return [("gnubg", engines.gnubg.trouble), ("gtp-rhino", engines.rhino.trouble)]
