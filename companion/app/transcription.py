"""A recording, followed to its end: the games in it, or why there are none."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from companion.app.album import Album
from companion.app.eye import Glimpse
from companion.app.pipeline import Told, follow
from companion.app.reports import inputs_of, is_report
from companion.app.tape import replay
from companion.errors import CompanionError
from companion.game.events import Edit, Start
from companion.game.record import Record
from companion.language import N_, _
from companion.referee.referee import Referee
from companion.settings import Settings
from companion.text import phrase
from hardware.errors import BadRecording
from hardware.frame import Frame
from hardware.recording import open_recording
from vision.evidence import BackgammonLook, Look, Sight

LONGEST_GAP = 0.15  # seconds at the table between two frames, which is close enough to follow play
QUIET_GAP = 0.25  # while a backgammon board lies clear; a disc is played too quickly for that
SETTLED_PACE = 3.0  # seconds of work after which the time left can be told
OBSTACLES = {
    Sight.NO_BOARD: N_("no game was found, as no board is in view"),
    Sight.DARK: N_("no move was seen, as the picture is too dark"),
    Sight.BLURRED: N_("no move was seen, as the picture is too blurred"),
    Sight.HAND: N_("no move was seen, as something covers the board"),
    Sight.MOVING: N_("no move was seen, as the board is never still; for a time-lapse, give its speed"),
}


def time_left_text(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return (
        _("About {count} min left").format(count=round(seconds / 60))
        if seconds > 60
        else _("Under a minute left")
    )


class Transcription:
    def __init__(
        self, sources: Sequence[Path], settings: Settings, speed: float = 1, spare_cores: bool = False
    ) -> None:
        """The source may be a report. A time-lapse is shown `speed` times too fast. Raises BadRecording."""
        self._report = sources[0] if len(sources) == 1 and is_report(sources[0]) else None
        self._recording = (
            None if self._report else open_recording(*sources, gap=self._gap, spare_cores=spare_cores)
        )
        self.photos = self._recording is not None and self._recording.settled
        self.album: Album | None = None  # if given, it gets the table's pictures
        self.progress = 0.0  # from 0 to 1
        self._settings, self._speed = settings, 1 if self.photos else speed
        self._began = time.monotonic()
        self._records: list[Record[Any]] = []
        self._sights: Counter[Sight] = Counter()
        self._look: Look | None = None
        self._quiet = False
        self.damage: BadRecording | None = None  # what could be read in spite of it is still worth having

    def follow(self) -> Told:
        playing: dict[Referee, Record[Any]] = {}
        try:
            for events, referee in self._told():
                if referee and referee not in playing:  # a report may take a game up in the middle
                    self._records.append(
                        playing.setdefault(referee, Record(() if events else referee.record.events))
                    )
                for event in events:
                    assert referee
                    if isinstance(event, Start):
                        playing[referee] = Record()
                        self._records.append(playing[referee])
                    playing[referee].add(event)
                yield events, referee
        except BadRecording as error:
            self.damage = error

    @property
    def seconds_left(self) -> float | None:
        spent = time.monotonic() - self._began
        return spent * (1 - self.progress) / self.progress if self.progress and spent > SETTLED_PACE else None

    @property
    def games(self) -> list[Record[Any]]:
        """Each game or match that has a move."""
        return [record for record in self._records if record.moves]

    @property
    def moves(self) -> int:
        return sum(record.moves for record in self._records)

    @property
    def doubts(self) -> int:
        return sum(len(record.doubts) for record in self.games)

    @property
    def breaks(self) -> int:
        """Positions that no legal move led to: slips that stood, and boards that were joined or rebuilt."""
        events = (event for record in self.games for event in record.standing)
        return sum(isinstance(event, Edit) or getattr(event, "stood", False) for event in events)

    @property
    def replayed(self) -> bool:
        """It was a report, which is worth replaying even if it has no move."""
        return self._report is not None

    def why_no_moves(self) -> CompanionError:
        ((usual, _frames),) = self._sights.most_common(1) or [(Sight.NO_BOARD, 0)]
        if usual is Sight.NO_BOARD and self._settings.game != "auto":
            cause = phrase("no game of {game} was found", game=self._settings.game)
        elif usual in OBSTACLES:
            cause = phrase(OBSTACLES[usual])
        elif any(record.events for record in self._records):
            cause = phrase("the board is in view, but no move was made on it")
        else:
            cause = phrase("the board is in view, but it was never set up, and no play was seen on it")
        return CompanionError(cause, advice="try `companion read` on one picture" * (usual is Sight.NO_BOARD))

    def _told(self) -> Told:
        if self._report:
            with inputs_of(self._report) as inputs:
                yield from replay(inputs)
        elif self._recording:
            yield from follow(
                self._recording, self._settings, settled=self.photos, speed=self._speed, note=self._note
            )

    def _gap(self) -> float:
        return (QUIET_GAP if self._quiet else LONGEST_GAP) / self._speed

    def _note(self, frame: Frame, glimpse: Glimpse) -> None:
        self._look = glimpse.look or self._look
        self._quiet = glimpse.sight is Sight.CLEAR and isinstance(self._look, BackgammonLook)
        self._sights[glimpse.sight] += 1
        if self._recording and self._recording.length:
            self.progress = min(frame.t / self._recording.length, 1.0)
        if self.album and glimpse.look:
            self.album.add(frame.picture, glimpse.look, frame.t)
