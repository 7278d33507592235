"""The first half of the pipeline: frames to glimpses."""

from collections import deque
from dataclasses import dataclass

from hardware.frame import Frame
from vision.evidence import Confirmed, Corners, Look, Sight


@dataclass(frozen=True, slots=True)
class Glimpse:
    """What one frame told. It has a look only when the frame showed something new."""

    t: float
    sight: Sight
    look: Look | None = None
    photo: bool = False  # one of separate photos, each of a table at rest


@dataclass(frozen=True)
class Aim:
    """What to look for: with no game, either."""

    game: str | None = None
    corners: Corners | None = None


class Eye:
    """One thread calls `see`; whatever else any thread does takes effect at the next frame."""

    def __init__(self, aim: Aim, *, settled: bool = False) -> None:
        self.aim = aim
        self._settled = settled
        self._confirmed: deque[Confirmed] = deque()
        self._aimed: Aim | None = None
        self._disputed = False

    def see(self, frame: Frame) -> Glimpse:
        if (aim := self.aim) != self._aimed:
            from vision.watcher import Watcher  # OpenCV loads here, out of the first screen's way

            corners = aim.corners and tuple((x / frame.scale, y / frame.scale) for x, y in aim.corners)
            self._aimed, self._watcher = aim, Watcher(aim.game, corners)
            self._confirmed.clear()
        while self._confirmed:
            self._watcher.confirm(self._confirmed.popleft())
        watcher = self._watcher
        if self._disputed:
            self._disputed = False
            watcher.look_again()
        look = watcher.glance(frame.image) if self._settled else watcher.see(frame.image, frame.t, frame.load)
        return Glimpse(frame.t, watcher.sight, look, self._settled)

    def confirm(self, confirmed: Confirmed) -> None:
        """Let vision learn the set from what a look is known to have shown."""
        self._confirmed.append(confirmed)

    def look_again(self) -> None:
        """Have the whole board read afresh, and not only what has changed."""
        self._disputed = True

    def forget(self) -> None:
        """Search for the board afresh."""
        self._aimed = None
