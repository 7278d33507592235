"""A recording, followed to its end: the games in it, or why there are none."""

from collections import Counter
from collections.abc import Iterable

from companion.language import N_, _
from companion.loop.cropping import Outlines, outlines_of
from companion.loop.eye import Glimpse
from companion.loop.pipeline import Told, follow
from companion.loop.timeline import Timeline
from companion.referee.events import Doubt, Edit, Event, Start, count_moves, standing
from companion.settings import Settings
from hardware.errors import BadRecording
from hardware.folder import Folder
from hardware.frame import Frame
from hardware.recording import Recording
from vision.evidence import Sight

OBSTACLES = {
    Sight.NO_BOARD: N_("no game was found, as no board is in view; try `companion read` on one picture"),
    Sight.DARK: N_("no move was seen, as the picture is too dark"),
    Sight.BLURRED: N_("no move was seen, as the picture is too blurred"),
    Sight.HAND: N_("no move was seen, as something covers the board"),
    Sight.MOVING: N_("no move was seen, as the board is never still; for a time-lapse, give its speed"),
}


class Transcription:
    def __init__(self, recording: Recording, settings: Settings, speed: float = 1) -> None:
        self._recording, self._settings, self._speed = recording, settings, speed
        self._records: list[list[Event]] = []
        self._sights: Counter[Sight] = Counter()
        self.outlines: list[tuple[float, Outlines]] = []  # of each look, with its time in the recording
        self.damage: BadRecording | None = None  # what could be read in spite of it is still worth having

    def follow(self, frames: Iterable[Frame]) -> Told:
        """`frames` are the recording's own, which the caller may count on their way."""
        recording, playing = self._recording, dict[str, list[Event]]()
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
                        playing[referee.game] = []
                        self._records.append(playing[referee.game])
                    playing[referee.game].append(event)
                yield events, referee
        except BadRecording as error:
            self.damage = error

    @property
    def games(self) -> list[list[Event]]:
        """The events of each game or match that has a move."""
        return [events for events in self._records if count_moves(standing(events))]

    @property
    def moves(self) -> int:
        return sum(count_moves(standing(events)) for events in self._records)

    @property
    def doubts(self) -> int:
        return sum(isinstance(event, Doubt) for events in self.games for event in standing(events))

    @property
    def breaks(self) -> int:
        """Positions that no legal move led to: slips that stood, and boards that were joined or rebuilt."""
        events = (event for events in self.games for event in standing(events))
        return sum(isinstance(event, Edit) or getattr(event, "stood", False) for event in events)

    def why_no_moves(self) -> str:
        ((usual, _frames),) = self._sights.most_common(1) or [(Sight.NO_BOARD, 0)]
        if usual is Sight.NO_BOARD and self._settings.game != "auto":
            return _("no game of {game} was found; try `companion read` on one picture").format(
                game=self._settings.game
            )
        if usual in OBSTACLES:
            return _(OBSTACLES[usual])
        if self._records:
            return _("the board is in view, but no move was made on it")
        return _("the board is in view, but it was never set up, and no play was seen on it")

    def _note(self, glimpse: Glimpse) -> None:
        self._sights[glimpse.sight] += 1
        if glimpse.look:
            self.outlines.append((glimpse.t / self._speed, outlines_of(glimpse.look)))
