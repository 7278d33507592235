"""Scores the positions that are being studied, on a thread of its own."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from companion.analysis.analysing import scored
from companion.analysis.decision import Advice, Decision
from companion.engines.outside import PATIENCE, Engines

REMEMBERED = 200
ABANDONED = 1.0  # seconds with no asking, after which a position gives way to another

log = logging.getLogger(__name__)


class Scoring:
    """For one thread. Ask again and again, until a position is ready."""

    def __init__(self, folder: Path | None) -> None:
        """Reviews in `folder` may have done the work."""
        self._folder, self._engines = folder, Engines.installed(PATIENCE)
        self._thread = ThreadPoolExecutor(1, "study")
        self._known: dict[Decision, Advice | None] = {}
        self._work: tuple[Decision, Future[Advice | None]] | None = None
        self._wanted_at = 0.0  # when that was last asked for

    def is_ready(self, decision: Decision, now: float) -> bool:
        """Begins the work, unless another position's is still wanted."""
        if self._work and self._work[1].done():
            self._known = dict([*self._known.items(), (self._work[0], self._work[1].result())][-REMEMBERED:])
            self._work = None
        if decision in self._known:
            return True
        if self._work and self._work[0] != decision and now - self._wanted_at > ABANDONED:
            self._engines.close()  # a Reversi ending can take minutes
            self._engines, self._work = Engines.installed(PATIENCE), None
        self._work = self._work or (decision, self._thread.submit(self._score, decision, self._engines))
        if self._work[0] == decision:
            self._wanted_at = now
        return False

    def of(self, decision: Decision) -> Advice | None:
        """None until it is ready, and if it went wrong."""
        return self._known.get(decision)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._engines.close()
        self._thread.shutdown()

    def _score(self, decision: Decision, engines: Engines) -> Advice | None:
        try:
            return scored(decision, engines, self._folder)
        except Exception:  # the moves can still be tried
            log.exception("Could not score %s", decision.id)
            return None
