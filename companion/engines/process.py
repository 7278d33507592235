"""An outside engine as a long-lived subprocess that is replaced when it hangs or dies."""

import os
import select
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

from companion.errors import CompanionError

LONGEST_ANSWER = 1 << 20
TIMEOUT = 30.0  # seconds; far more than a Pi 4 should need


class EngineError(CompanionError):
    """An engine died, hung, or gave an answer that does not fit the position."""


class Process:
    """Started by the first question, and again by the first one after a failure."""

    def __init__(
        self, command: Sequence[str], greeting: str = "", timeout: float = TIMEOUT, *, logs: bool = False
    ) -> None:
        """With `logs`, what it writes to standard error is part of its answer."""
        self._command, self._greeting, self._timeout, self._logs = command, greeting, timeout, logs
        self._child: subprocess.Popen[bytes] | None = None

    def ask(self, question: str, until: str) -> str:
        """Everything that the engine prints before `until`."""
        try:
            if self._child is None or self._child.poll() is not None:
                self._start()
                question = self._greeting + question
            return self._exchange(question, until.encode())
        except (OSError, ValueError) as error:  # ValueError: closed by another thread
            self.close()
            raise EngineError(f"{self._command[0]}: {error}") from error

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()

    def _start(self) -> None:
        self.close()
        self._child = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if self._logs else subprocess.DEVNULL,
            bufsize=0,
            env=os.environ | {"LC_ALL": "C", "LANGUAGE": "C"},
        )

    def _exchange(self, question: str, until: bytes) -> str:
        child = self._child
        if not (child and child.stdin and child.stdout):
            raise ConnectionError("it was closed")
        child.stdin.write(question.encode())
        answer, deadline = b"", time.monotonic() + self._timeout
        while until not in answer:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([child.stdout], [], [], left)[0]:
                raise TimeoutError(f"no answer in {self._timeout:g} s")
            if not (more := child.stdout.read(1 << 16)):
                raise ConnectionError("it stopped")
            if len(answer := answer + more) > LONGEST_ANSWER:
                raise ConnectionError("its answer has no end")
        return answer.partition(until)[0].decode(errors="replace")
