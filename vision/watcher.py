"""Finds a board in a stream of frames, has it followed, and finds it again whenever it is lost."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any

import cv2
import numpy as np

from vision.board_reader import BoardOutline, BoardReader
from vision.evidence import Confirmed, Corners, Floats, Look, Sight
from vision.geometry import Image
from vision.reader import READERS, NoBoard, search, too_dark
from vision.scan import HAND, Scan
from vision.stream import BoardLost
from vision.tracking import BoardTracker

LAPSE = 0.4  # seconds: frames this far apart can't show what is still
BLINK = 0.35  # the most that skipping may leave between two frames, or a quick hand is missed
GRACE = 0.09  # seconds for which a lost board may turn up by itself
SEARCH_EVERY = 0.2, 1.0  # seconds between searches that keep failing: at first, and at the most
SAME_SCENE = 12  # grey levels by which a thumbnail must differ to be worth another search
Found = tuple[BoardReader[Any], Scan, BoardOutline, Look]


class Watcher:
    def __init__(self, game: str | None = None, corners: Corners | None = None) -> None:
        self.sight = Sight.NO_BOARD
        self.look: Look | None = None
        self._readers = {name: reader() for name, reader in READERS.items() if game in (None, name)}
        self._tapped = corners
        self._tracker: BoardTracker | None = None
        self._shape: tuple[int, ...] = ()
        self._t = self._looked_at = -inf
        self._next_at = -inf  # frames are skipped until then
        self._search_at: float | None = None  # while the board is lost
        self._failures = 0
        self._searched: Image | None = None  # a thumbnail of the last frame searched in vain

    def see(self, frame: Image, t: float, load: Callable[[], Image] | None = None) -> Look | None:
        """A look, if this frame shows anything new. `t` is real time, even in a time-lapse.

        `load` gets the frame in its place. It is not called if the frame comes too soon to be looked at.
        """
        since, self._t = t - self._t, t
        if since >= 0 and t < self._next_at and t + since - self._looked_at < BLINK:
            return None
        self._looked_at = t
        frame, lapse = load() if load else frame, LAPSE <= since < inf
        if frame.shape != self._shape or since < 0:
            self._shape, self._tracker, self._search_at, self._next_at = frame.shape, None, None, t
        with suppress(BoardLost):
            look = self._follow(frame, t, lapse)
            if self.sight is not Sight.BLURRED or not too_dark(frame):
                return look
        if too_dark(frame):
            self.sight = Sight.DARK
            if self._tracker:
                self._tracker.give_up()  # anything may happen in the dark
            return None
        if self._search_at is None:
            self._search_at = t + GRACE * (self._tracker is not None and not lapse)
            self._failures, self._searched = 0, None
            self.sight = Sight.MOVING if self._tracker else self.sight
        if t < self._search_at or not self._worth_searching(frame):
            return None
        if found := self._find(frame, self._tracker.corners if self._tracker else None):
            self._tracker = BoardTracker(*found, t)
            return self._follow(frame, t, lapse)
        self._search_at = t + min(SEARCH_EVERY[0] * 2 ** min(self._failures, 9), SEARCH_EVERY[1])
        self._failures += 1
        return None

    def glance(self, photo: Image) -> Look | None:
        """A look at one settled photo. The camera may have moved since the last."""
        if not (found := self._find(photo, None, thorough=True)):
            return None
        reader, scan, outline, look = found
        self.look = reader.widened(look, scan, outline)
        self.sight = Sight.HAND if self.look.hidden.any() else Sight.CLEAR
        return self.look

    def confirm(self, confirmed: Confirmed) -> None:
        """Learn this set from what the referee knows that a look showed."""
        if confirmed.look is self.look:  # or else the table has been read again since
            self._readers[confirmed.look.game].learn(confirmed)

    def look_again(self) -> None:
        if self._tracker:
            self._tracker.look_again()

    def _follow(self, frame: Image, t: float, lapse: bool) -> Look | None:
        if self._tracker is None:
            raise BoardLost
        look = self._tracker.see(frame, t, lapse)
        self.look, self.sight, self._search_at = look or self.look, self._tracker.sight, None
        self._next_at = t + self._tracker.gap(t)
        return look

    def _worth_searching(self, frame: Image) -> bool:
        thumbnail = cv2.resize(frame[::8, ::8], (16, 12), interpolation=cv2.INTER_AREA)
        searched = self._searched
        if (
            self._failures > 1
            and searched is not None
            and cv2.norm(thumbnail, searched, cv2.NORM_INF) < SAME_SCENE
        ):
            return False
        self._searched = thumbnail
        return True

    def _find(self, frame: Image, corners: Floats | None, thorough: bool = False) -> Found | None:
        """Where the board last lay, if its `corners` are given, or else anywhere in the picture."""
        if self.look and corners is not None:
            reader = self._readers[self.look.game]
            if located := reader.locate(frame, corners):
                look = reader.read(*located, thorough)
                if look.hidden.shape == self.look.hidden.shape:
                    return reader, *located, look
        found = self._search(frame, thorough)
        if found is None:
            self.sight = (
                Sight.DARK if too_dark(frame) else Sight.HAND if self._under_hand(frame) else Sight.NO_BOARD
            )
        return found

    def _search(self, frame: Image, thorough: bool) -> Found | None:
        tries = 6 if thorough or self._failures % 4 == 1 else 2
        try:
            reader, scan, outline = search(frame, self._readers, self._tapped, tries)
        except NoBoard:
            return None
        if self.look and self._readers[self.look.game] is reader:
            corners = _turned_like(outline.corners, np.array(self.look.corners), reader)
            if not np.array_equal(corners, outline.corners):
                scan, outline = reader.locate(frame, corners) or (scan, outline)
        reader.forget()
        look = reader.read(scan, outline, thorough or self.look is None)
        if self.look and look.hidden.any() and look.hidden.shape != self.look.hidden.shape:
            return None  # what a hand leaves in sight can pass for a smaller board
        return reader, scan, outline, replace(look, refound=True)

    def _under_hand(self, frame: Image) -> bool:
        if self.look is None:
            return False
        scan = self._readers[self.look.game].scan(frame, np.array(self.look.corners))
        return bool((scan.hand > HAND).mean() > 0.1)


def _turned_like(corners: Floats, before: Floats, reader: BoardReader[Any]) -> Floats:
    """The corners, numbered so that the board has turned as little as it can have."""
    turns = [np.roll(corners, turn, axis=0) for turn in range(0, 4, reader.turns)]
    return max(turns, key=lambda quad: float((quad * (before - before.mean(axis=0))).sum()))
