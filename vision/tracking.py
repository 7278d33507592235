"""Follows a board that has been found: each part is read when it alone has changed and come to rest."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision.board_reader import FOUND, STEADY, BoardOutline, BoardReader, as_corners
from vision.changes import grown
from vision.cuts import CutDetector
from vision.evidence import Flags, Floats, Look, Sight
from vision.geometry import Image, side_lengths
from vision.ledger import LEDGERS, Ledger
from vision.mosaic import Mosaic
from vision.scan import HAND, Scan
from vision.stream import BoardLost, SteadiedFrames

# Seconds.
LINGER = 0.6  # of stillness for a patch that is joined to something moving, or may be an arm
RETELL = 0.3  # between two looks that only tell what a hand has uncovered
SECOND_LOOK = 0.4  # of quiet before what was unclear is read again
GAP = 0.06  # the least between two frames that are looked at,
BUSY_GAP = 0.16  # while an arm is on the move or has just left,
QUIET_GAP = 0.26  # and while nothing is going on

ARM = 0.015  # the least share of the view that an arm covers
LARGE = 0.1  # a change of this share may be the board itself moving
LEAN = 4  # cells between a die's top face and its foot, at the most
SPECK = 5  # cells: so small a change is neither a hand nor the cube, and in dim light noise makes many


class ReadReason(Enum):
    """A patch is read."""

    CHANGED = auto()
    UNCLEAR = auto()
    RECOUNT = auto()  # the pieces no longer add up as they did, or the referee disputes them


class ReadingPace(NamedTuple):
    settle: float  # seconds of stillness before a patch is read
    pause: float  # seconds for which it waits for others, to be read with them
    context: int  # cells round it that the network needs
    skips: bool  # whether BUSY_GAP applies


# Discs don't tumble as dice do, and the next player may cover them within half a second.
PACES = {"reversi": ReadingPace(0.075, 0.22, 7, False), "backgammon": ReadingPace(0.15, 0.6, 3, True)}


class BoardTracker:
    def __init__(
        self, reader: BoardReader[Any], scan: Scan, outline: BoardOutline, look: Look, t: float
    ) -> None:
        self.sight = Sight.MOVING
        self.ledger: Ledger[Any] = LEDGERS[look.game](look, scan, outline)
        self._reader, self._outline = reader, outline
        self._settle, self._pause, context, self._skips = PACES[look.game]
        self._mosaic, self._stream = Mosaic(scan, context), SteadiedFrames(scan, t)
        self._field = self.ledger.field
        self._began = self._stirred_at = self._told_at = self._read_at = t
        self._recent = np.ones_like(self._field)  # touched since the last second look
        self._totals: tuple[int, ...] | None = self.ledger.totals  # when the table was last quiet
        self._unchecked = True  # whether the board may have moved since its fit was checked
        self._given_up = False
        self._refound, self._jumped = look.refound, False
        self._cuts = CutDetector(self._field.shape)
        self._news = True  # something has been read that no look has told
        self._untold = look.hidden.ravel()  # the places that no look has shown since the last reading
        self._told_calm = False  # the last look left nothing on the field waiting to be read

    @property
    def corners(self) -> Floats:
        return self._stream.steadier.moved(self._outline.corners)

    def give_up(self) -> None:
        """The board is lost for good, however later frames look."""
        self._given_up = True

    def look_again(self) -> None:
        """Read every place afresh, once the table is quiet: in dim light a piece can move with no change."""
        self._totals = None
        self._recent |= self.ledger.places >= 0

    def gap(self, t: float) -> float:
        """For how long after the latest frame others may be skipped."""
        if self.sight is Sight.CLEAR and t - self._stirred_at > LINGER:
            return QUIET_GAP
        moving = np.count_nonzero(self._stream.changes.moving & self._field)
        settling = self.sight is not Sight.CLEAR and moving <= ARM * self._field.size
        return BUSY_GAP if self._skips and not settling else GAP

    def see(self, frame: Image, t: float, lapse: bool) -> Look | None:
        """In a `lapse`, frames are too far apart to wait for stillness."""
        stream = self._stream
        if self._given_up:
            raise BoardLost
        if not (stream.advance(frame, t) and self._read_what_is_due(frame, t, lapse)):
            self.sight = Sight.BLURRED
            return None
        self._news |= self.ledger.look_round(frame, t, stream, lapse)
        unseen = stream.outside | _filled(stream.changes.changed)
        hidden = self.ledger.hidden(unseen)
        stirring = not lapse and (self._stirring(t) & self._field).any()
        self.sight = Sight.MOVING if stirring else Sight.HAND if hidden.any() else Sight.CLEAR
        return self._look(unseen, hidden, t) if lapse or t - self._began >= self._settle else None

    def _read_what_is_due(self, frame: Image, t: float, lapse: bool) -> bool:
        """False if the frame is too blurred for that."""
        stream = self._stream
        changed = stream.changes.changed & ~stream.outside
        if np.count_nonzero(stream.changes.moving) > SPECK:
            self._stirred_at = t
        if not lapse:
            self._cuts.see(stream.changes.moving, stream.changes.changed, t)
        due, why = changed if lapse else self._settled(changed, t), ReadReason.CHANGED
        if not due.any() and t - self._stirred_at >= SECOND_LOOK and self._recent.any():
            # A checker of its point's own colour can come or go with no change that shows.
            why = ReadReason.UNCLEAR if self.ledger.totals == self._totals else ReadReason.RECOUNT
            due = (
                self._recent & self.ledger.unclear() if why is ReadReason.UNCLEAR else self.ledger.places >= 0
            )
            due &= ~changed & ~stream.outside
        if due.any():
            if not stream.in_focus(t):
                return False
            self._read(frame, due, why)
            self._read_at = t
        if why is not ReadReason.CHANGED:
            self._totals = self.ledger.totals
        if why is ReadReason.UNCLEAR:
            self._recent[:] = False
            self._check_fit()
        return True

    def _stirring(self, t: float) -> Flags:
        changes = self._stream.changes
        return changes.changed & (changes.moved_at > t - self._settle)

    def _settled(self, changed: Flags, t: float) -> Flags:
        """The changed cells that are to be read now."""
        moved_at, nothing = self._stream.changes.moved_at, np.zeros_like(changed)
        stirring = self._stirring(t)
        settled, overdue = changed & ~stirring, changed & self._field & (moved_at <= t - self._pause)
        if not settled.any():
            return nothing
        if (stirring & self._field).any() and not (overdue.any() and self._stream.changes.moving.any()):
            return nothing
        # An arm comes in from the view's edge. Until it has lain still for a while, it is not worth reading.
        count, labels = cv2.connectedComponents(changed.view(np.uint8))
        blobs = labels.astype(np.intp)
        arriving = changed & (self._mosaic.scan.hand <= HAND)
        large = np.bincount(blobs[arriving], minlength=count) > ARM * blobs.size
        arriving[1:-1, 1:-1] = False
        waiting = large & (np.bincount(blobs[arriving], minlength=count) > 0)
        waiting[blobs[stirring]] = True
        restless = grown(moved_at > t - LINGER, 3)
        settled &= ~(waiting.take(blobs) & restless)
        if (changed & ~settled & self._field).any():
            return settled if (settled & overdue).any() and t - self._read_at >= self._pause else nothing
        worth_it = (settled & self._field).any() or np.count_nonzero(settled & ~restless) > SPECK
        return settled if worth_it else nothing

    def _read(self, frame: Image, due: Flags, why: ReadReason) -> None:
        stream, scan = self._stream, self._mosaic.scan
        cells = grown(due, 3) & (due | ~_filled(stream.changes.changed & ~due)) & ~stream.outside
        self._mosaic.patch(
            frame, cells, stream.steadier.motion, stream.changes.gain, why is ReadReason.UNCLEAR
        )
        stream.steadier.forget_landmarks()
        covered = grown(scan.hand > HAND, 1)
        touched = stream.changes.mark_read(cells, covered) | (
            due & ~covered & (why is not ReadReason.CHANGED)
        )
        self._recent |= touched
        self._unchecked |= bool(touched.mean() > LARGE / 4)
        if touched.mean() > LARGE:
            self._check_fit()
        scan.fresh = grown(cells & grown(self._recent, 1), LEAN)
        scan.recount = self.ledger.awaits(touched)
        reading = self._reader.read(scan, self._outline, thorough=False)
        before = self.ledger.pieces
        self.ledger.enter(reading, touched, self._recent, stream.changes.moving)
        moved = (self.ledger.pieces != before) & ~reading.hidden.ravel()
        self._jumped |= self._cuts.found(
            cells & ~covered, lambda some: int((self.ledger.at(some) & moved).sum())
        )
        self._news = True

    def _check_fit(self) -> None:
        """A board is made of repeats, so one that is pushed by a square or a point can seem to lie still."""
        scan, corners = self._mosaic.scan, self._outline.corners
        if not self._unchecked or (hands := (scan.hand > HAND).mean()) > LARGE:
            return
        self._unchecked = bool(hands > ARM)
        fit = self._reader.fit(scan)
        allowed = STEADY * side_lengths(corners).mean() * (3 if self._unchecked else 1)
        if fit is None or fit.fit < FOUND or np.abs(fit.corners - corners).max() > allowed:
            self.give_up()
            raise BoardLost

    def _look(self, unseen: Flags, hidden: Flags, t: float) -> Look | None:
        """A look, if it tells something that the last ones did not."""
        calm = not (unseen & self._field).any()
        untold = self._untold & hidden
        uncovered = (untold != self._untold).any() and (t - self._told_at >= RETELL or not untold.any())
        if not (self._news or uncovered or (calm and not self._told_calm)):
            return None
        self._untold = hidden if self._news else untold
        self._news, self._told_at, self._told_calm = False, t, calm
        look: Look = self.ledger.shown(unseen)
        look = replace(look, corners=as_corners(self.corners), refound=self._refound, jumped=self._jumped)
        self._refound = self._jumped = False
        return look.weakened() if self._stream.soft else look


def _filled(cells: Flags) -> Flags:
    """With the gaps closed where a hand is the colour of what it hides."""
    if not cells.any():
        return cells
    return cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)).view(bool)
