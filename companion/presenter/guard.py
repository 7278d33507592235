"""Recognises a press that was meant for an earlier scene: one that comes twice, or a moment too late."""

import math
from collections.abc import Hashable
from typing import NamedTuple

REACTION = 0.4  # seconds: nobody sees a change and answers it sooner than this
WEIGHTY = 1.5  # for a press that gives up a game or puts its result away


class _Meaning(NamedTuple):
    label: str = ""
    pause: float = 0.0
    since: float = -math.inf


class Guard:
    def __init__(self) -> None:
        self._last: tuple[Hashable, object, float] = None, None, -math.inf  # control, scene and time
        self._meanings: dict[Hashable, _Meaning] = {}
        self._ignored_at = -math.inf

    def is_double(self, control: Hashable, scene: object, now: float) -> bool:
        """Notes a use. True if the same control was used a moment ago, and the scene has changed since."""
        last_control, last_scene, then = self._last
        double = control == last_control and now - then < REACTION and scene != last_scene
        self._last = control, last_scene if double else scene, now
        if double:
            self._ignored_at = now
        return double

    def show(self, button: Hashable, label: str, pause: float, now: float) -> None:
        """Notes what a button does now."""
        before = self._meanings.setdefault(button, _Meaning(label, pause))
        if label != before.label:
            # A player may be waiting for their turn with a finger on an idle button, so it works at once.
            at_once = not before.label and pause <= REACTION
            self._meanings[button] = _Meaning(label, pause, -math.inf if at_once else now)

    def wait(self, button: Hashable, now: float) -> float:
        """Seconds until the button is heeded."""
        _label, pause, since = self._meanings.get(button, _Meaning())
        if pause > REACTION:  # each ignored press starts the wait again, so drumming never gets through
            since = max(since, self._ignored_at)
        return max(0.0, since + pause - now)

    def is_late(self, button: Hashable, now: float) -> bool:
        """Notes a press. True if the button meant something else a moment ago."""
        if late := self.wait(button, now) > 0:
            self._ignored_at = now
        return late
