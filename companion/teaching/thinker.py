"""Thinking on a thread of its own, so that the screen and the camera never wait for an engine."""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

from companion.analysis.decision import Advice, Decision, Strength
from companion.engines.outside import Engines

REMEMBERED = 16

Thought = TypeVar("Thought")
log = logging.getLogger(__name__)


class Thinker:
    """Ask the same question on every beat until it has an answer, which can therefore never be stale."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="tutor")
        self._thoughts: dict[Hashable, Future[Any]] = {}
        self._asked: set[Hashable] = set()
        self.advice = lru_cache(REMEMBERED)(self._advice)  # for use within a thought

    def _advice(self, decision: Decision, strength: Strength) -> Advice:
        return decision.advice(self._engines, strength)

    def judged(self, decision: Decision, move: str) -> Advice:
        """Advice by which this move can be measured against the best. For use within a thought."""
        advice = self.advice(decision, Strength.BEST)
        return decision.graded(self._engines, move) if advice.of(move).rough else advice

    def think(self, thought: Callable[..., Thought], *about: Hashable) -> "Future[Thought | None]":
        """`thought(self, *about)`, begun if it has not been. Its result is None if it went wrong."""
        key = thought, about
        self._asked.add(key)
        if key not in self._thoughts:
            self._thoughts[key] = self._thread.submit(self._safely, thought, about)
        return self._thoughts[key]

    def _safely(self, thought: Callable[..., Thought], about: tuple[Hashable, ...]) -> Thought | None:
        try:
            return thought(self, *about)
        except Exception:  # the game at the table goes on without this advice
            log.exception("The tutor could not think about %s", about)
            return None

    def forget_the_rest(self) -> None:
        """Drop every question that has not been asked since the last call."""
        for key in self._thoughts.keys() - self._asked:
            self._thoughts.pop(key).cancel()
        self._asked = set()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._engines.close()
        self._thread.shutdown()
