"""Telling a press that was meant for an earlier scene: one that comes twice, or a moment too late."""

import math
from collections.abc import Hashable

REACTION = 0.4  # seconds: nobody has seen a change, and chosen to answer it, sooner than this
WEIGHTY = 1.5  # for a press that gives up a game or puts its result away


class Guard:
    def __init__(self) -> None:
        self._uses: dict[Hashable, tuple[Hashable, float]] = {}  # each control's last: its scene and its time
        self._labels: dict[Hashable, tuple[str, float, float]] = {}  # with its pause, and when that began

    def is_double(self, control: Hashable, scene: Hashable, now: float) -> bool:
        """Notes a use. It is the second half of a double press if the first has just changed the scene."""
        before, then = self._uses.get(control, (scene, -math.inf))
        double = now - then < REACTION and before != scene
        self._uses[control] = before if double else scene, now
        return double

    def show(self, button: Hashable, label: str, pause: float, now: float) -> None:
        """A button that was idle is heeded at once, since a player may well be waiting for their turn."""
        before = self._labels.get(button, (label, pause, -math.inf))
        if before[0] == label:
            self._labels[button] = before
        else:
            self._labels[button] = label, pause, now if before[0] or pause > REACTION else -math.inf

    def is_late(self, button: Hashable, now: float) -> bool:
        """The button meant something else a moment ago. Drumming on it never gets through."""
        label, pause, since = self._labels.get(button, ("", 0.0, -math.inf))
        if late := now - since < pause:
            self._labels[button] = label, pause, now if pause > REACTION else since
        return late
