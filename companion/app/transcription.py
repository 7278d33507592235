"""A recording, followed to its end: the games in it, or why there are none."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from companion.app.cropping import Outlines, outlines_of
from companion.app.eye import Glimpse
from companion.app.pipeline import Told, follow
from companion.app.timeline import Timeline
from companion.errors import CompanionError
from companion.game.events import Edit, Start
from companion.game.record import Record
from companion.language import N_
from companion.settings import Settings
from companion.text import phrase
from hardware.errors import BadRecording
from hardware.folder import Folder
from hardware.frame import Frame
from hardware.recording import Recording
from vision.evidence import Sight

OBSTACLES = {
    Sight.NO_BOARD: N_("no game was found, as no board is in view"),
    Sight.DARK: N_("no move was seen, as the picture is too dark"),
    Sight.BLURRED: N_("no move was seen, as the picture is too blurred"),
    Sight.HAND: N_("no move was seen, as something covers the board"),
    Sight.MOVING: N_("no move was seen, as the board is never still; for a time-lapse, give its speed"),
}


class Transcription:
    def __init__(self, recording: Recording, settings: Settings, speed: float = 1) -> None:
        self._recording, self._settings, self._speed = recording, settings, speed
        self._records: list[Record[Any]] = []
        self._sights: Counter[Sight] = Counter()
        self.outlines: list[tuple[float, Outlines]] = []  # of each look, with its time in the recording
        self.damage: BadRecording | None = None  # what could be read in spite of it is still worth having

    def follow(self, frames: Iterable[Frame]) -> Told:
        """`frames` are the recording's own, which the caller may count on their way."""
        recording, playing = self._recording, dict[str, Record[Any]]()
        timeline = Timeline(recording.photos) if isinstance(recording, Folder) else None
        told = follow(
            frames,
            self._settings,
            settled=recording.settled,
            timeline=timeline,
            speed=self._speed,
            note=self._note,
        )
        try:
            for events, referee in told:
                for event in events:
                    if isinstance(event, Start):
                        playing[referee.game] = Record()
                        self._records.append(playing[referee.game])
                    playing[referee.game].add(event)
                yield events, referee
        except BadRecording as error:
            self.damage = error

    @property
    def frames(self) -> int:
        """How many it has followed."""
        return self._sights.total()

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

    def why_no_moves(self) -> CompanionError:
        ((usual, _frames),) = self._sights.most_common(1) or [(Sight.NO_BOARD, 0)]
        if usual is Sight.NO_BOARD and self._settings.game != "auto":
            cause = phrase("no game of {game} was found", game=self._settings.game)
        elif usual in OBSTACLES:
            cause = phrase(OBSTACLES[usual])
        elif self._records:
            cause = phrase("the board is in view, but no move was made on it")
        else:
            cause = phrase("the board is in view, but it was never set up, and no play was seen on it")
        return CompanionError(cause, advice="try `companion read` on one picture" * (usual is Sight.NO_BOARD))

    def _note(self, glimpse: Glimpse) -> None:
        self._sights[glimpse.sight] += 1
        if glimpse.look:
            self.outlines.append((glimpse.t / self._speed, outlines_of(glimpse.look)))
