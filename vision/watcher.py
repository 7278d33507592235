"""Follows a board through a stream of frames, reading it only when it has changed and settled."""

from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from vision.board_reader import BoardReader
from vision.evidence import Corners, Floats, Look, Sight
from vision.geometry import Image
from vision.motion import Motion, Thumbnail
from vision.reader import READERS, NoBoard, search, too_dark

SETTLE = 0.15  # seconds of stillness before a look
SHIMMER = 7  # grey levels by which an encoder stirs a dim, still picture
FIDGET = 1.0  # seconds after which a small, unending movement no longer holds a look back
SLIGHT = 0.01  # the share of the board that such a movement covers
SEARCH_EVERY = 1.0  # seconds between searches that keep failing
SECOND_LOOK = 0.5  # seconds after an unsure look


class Watcher:
    def __init__(self, game: str | None = None, corners: Corners | None = None) -> None:
        self.sight = Sight.NO_BOARD
        self.look: Look | None = None
        self._readers = {name: reader() for name, reader in READERS.items() if game in (None, name)}
        self._tapped = corners
        self._motion: Motion | None = None
        self._still: Thumbnail | None = None  # since which nothing has moved
        self._read: Thumbnail | None = None  # at the last reading
        self._still_since = self._stirred_at = 0.0
        self._search_at = -inf
        self._again_at = inf
        self._seen = Sight.NO_BOARD  # at the last reading

    def see(self, frame: Image, t: float) -> Look | None:
        """A look at the board, if it has changed and settled by this frame."""
        if self._motion is None or self._motion.shape != frame.shape or t < self._still_since:
            self._motion, self._still, self._read, self._search_at = Motion(frame.shape), None, None, -inf
        thumbnail = self._motion.thumbnail(frame)
        moved = 1.0 if self._still is None else self._motion.changed(self._still, thumbnail, SHIMMER)
        if moved:
            self._still, self._still_since = thumbnail, t
            self._again_at = inf
        if moved > SLIGHT:
            self._stirred_at = t
        if t - self._still_since < SETTLE and t - self._stirred_at < FIDGET:
            if self._seen in (Sight.CLEAR, Sight.HAND):
                self.sight = Sight.MOVING
            return None
        self._stirred_at, self.sight = t, self._seen
        again = t >= self._again_at
        if not again and (self._read is self._still or t < self._search_at):
            return None
        if not again and self._read is not None and not self._motion.changed(self._read, thumbnail):
            self._read = self._still  # a hand came and went, and left all as it was
            return None
        look = self._look(frame, thorough=again)
        self._search_at = t + SEARCH_EVERY if look is None and self._seen is not Sight.HAND else -inf
        unsure = look is None or look.doubtful
        self._again_at = t + SECOND_LOOK if unsure and not again else inf
        self._motion = Motion(frame.shape, None if look is None else np.array(look.corners))
        self._still = self._read = self._motion.thumbnail(frame)
        return look

    def glance(self, photo: Image) -> Look | None:
        """A look at one settled photo. The camera may have moved since the last."""
        return self._look(photo, thorough=True, follow=False)

    def confirm(self, look: Look) -> None:
        """The referee has found this look right, so it shows this set's colours in this light."""
        if self.look and look.corners == self.look.corners:
            self._readers[look.game].learn()

    def _look(self, frame: Image, thorough: bool, follow: bool = True) -> Look | None:
        look = self._follow(frame, thorough) if follow else None
        if look is None:
            look = self._refind(frame, thorough)
        if look is None:
            self._seen = (
                Sight.DARK if too_dark(frame) else Sight.HAND if self._under_hand(frame) else Sight.NO_BOARD
            )
        else:
            self.look, self._seen = look, Sight.HAND if look.hidden.any() else Sight.CLEAR
        self.sight = self._seen
        return look

    def _follow(self, frame: Image, thorough: bool) -> Look | None:
        if self.look is None or too_dark(frame):
            return None
        reader = self._readers[self.look.game]
        found = reader.locate(frame, np.array(self.look.corners))
        look = reader.read(*found, thorough) if found else None
        return look if look and look.hidden.shape == self.look.hidden.shape else None

    def _refind(self, frame: Image, thorough: bool) -> Look | None:
        try:
            reader, scan, outline = search(frame, self._readers, self._tapped, tries=6 if thorough else 2)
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
        return replace(look, refound=True)

    def _under_hand(self, frame: Image) -> bool:
        if self.look is None:
            return False
        return bool(
            (self._readers[self.look.game].scan(frame, np.array(self.look.corners)).hand > 0).mean() > 0.1
        )


def _turned_like(corners: Floats, before: Floats, reader: BoardReader[Any]) -> Floats:
    """The corners, numbered so that the board has turned as little as it can have."""
    turns = [np.roll(corners, turn, axis=0) for turn in range(0, 4, reader.turns)]
    return max(turns, key=lambda quad: float((quad * (before - before.mean(axis=0))).sum()))
