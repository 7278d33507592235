"""Where the live loop gets its glimpses. Capture and vision run on other threads, so none of it waits."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.app.album import Album
from companion.app.eye import Aim, Eye, Glimpse
from companion.app.reports import Recorder
from hardware.camera import Camera
from hardware.errors import HardwareError
from hardware.frame import Frame, Image
from vision.evidence import Look, Sight

if TYPE_CHECKING:
    from hardware.recording import Recording

PHOTO_SECONDS = 1.0  # how long each photo of a folder is shown
LATE_SECONDS = 0.25  # a recording's frame that is later than this is dropped
LONGEST_GAP = 0.5  # but not so many in a row that a slow computer sees nothing
SLICE_SECONDS = 0.04  # of a fast recording between two beats
AIMING_SECONDS = 0.5  # between two judgements of the camera's aim


@dataclass(frozen=True, eq=False)
class Preview:
    """The camera's picture, and what is wrong with it."""

    image: Image | None = None
    troubles: tuple[str, ...] = ()


class Feed:
    """No camera at all. The others add to this."""

    watching = False
    shown_beside_board = False

    def __init__(self) -> None:
        self.eye = Eye(Aim())
        self.sight: Sight | None = None
        self.look: Look | None = None
        self._previewing = False
        self.preview = Preview()
        self.recorder: Recorder | None = None
        self.album: Album | None = None
        self.error: Exception | None = None  # why pictures are missing
        self.ended = False
        self.hung = False
        self.fast = False  # the loop is not to rest between beats
        self._origin = time.monotonic()

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def keep_preview(self, wanted: bool) -> None:
        if self._previewing and not wanted:
            self._aimed()
        self._previewing = wanted

    def _aimed(self) -> None:
        """The camera view has been closed."""

    def now(self) -> float:
        """The referee's time."""
        return round(time.monotonic() - self._origin, 3)  # which keeps the tape short

    def glimpses(self) -> Iterator[Glimpse]:
        """Those since the last call. At least one while time passes, for the clocks' sake."""
        yield Glimpse(self.now(), self.sight or Sight.NO_BOARD)


class _Watching(Feed):
    """Passes `_frames` through the eye, on a thread of its own."""

    watching = True

    def __init__(self) -> None:
        super().__init__()
        self.sight = Sight.NO_BOARD
        self._seen: deque[Glimpse] = deque()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True)
        self._judged = 0.0

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(3)

    def _run(self) -> None:
        raise NotImplementedError

    def _watch(self, frame: Frame) -> None:
        glimpse = self.eye.see(frame)
        if glimpse.look and (album := self.album):
            album.add(frame.image, glimpse.look, frame.t)
        self._seen.append(glimpse)
        if glimpse.look and self.recorder:
            self.recorder.photograph(
                frame.image, glimpse.look, frame.t, tapped=self.eye.aim.corners is not None
            )
        self.look = glimpse.look or self.look
        self.preview = self._previewed(frame, glimpse.sight) if self._previewing else Preview()

    def _previewed(self, frame: Frame, sight: Sight) -> Preview:
        from vision.aim import troubles

        found = self.preview.troubles
        if time.monotonic() > self._judged + AIMING_SECONDS:
            found = tuple(troubles(frame.image, None if sight is Sight.NO_BOARD else self.look))
            self._judged = time.monotonic()
        return Preview(frame.image.copy(), found)

    def _drain(self) -> Iterator[Glimpse]:
        for _ in range(len(self._seen)):
            glimpse = self._seen.popleft()
            self.sight = glimpse.sight
            yield glimpse


class CameraFeed(_Watching):
    """Always takes the newest frame, so a slow computer drops frames and never falls behind."""

    def __init__(self, camera: Camera) -> None:
        super().__init__()
        self._camera, self._capturing = camera, ExitStack()
        self._failure: Exception | None = None

    def start(self) -> None:
        self._capturing.enter_context(self._camera)
        super().start()

    def stop(self) -> None:
        super().stop()
        self._capturing.close()
        self.hung = self._camera.wedged

    def _aimed(self) -> None:
        self._camera.adjust()

    def glimpses(self) -> Iterator[Glimpse]:
        self.error, self.hung = self._camera.error or self._failure, self._camera.wedged
        for glimpse in self._drain():
            if glimpse.look:
                yield replace(glimpse, t=self.now())
        if self._camera.error:
            self.sight, self.preview = None, Preview()
        yield from super().glimpses()

    def _run(self) -> None:
        while not self._stopping.is_set():
            if frame := self._camera.take(timeout=0.1):
                try:
                    self._watch(replace(frame, t=frame.t - self._origin))
                    self._failure = None
                except Exception as error:  # one strange picture must not end the game
                    self._failure = error
                    self.eye.forget()
                    self._stopping.wait(1)


class RecordingFeed(_Watching):
    """A video or a folder, at its own pace. The referee's time is the recording's."""

    shown_beside_board = True  # nobody can see its table otherwise

    def __init__(self, recording: "Recording") -> None:
        super().__init__()
        self.eye = Eye(Aim(), settled=recording.settled)
        self._recording = recording
        self._t = 0.0
        self._exhausted = False
        self._crash: Exception | None = None

    def now(self) -> float:
        return super().now() if self.ended else self._t

    def glimpses(self) -> Iterator[Glimpse]:
        if self.ended:
            yield from super().glimpses()
            return
        exhausted = self._exhausted
        for glimpse in self._drain():
            self._t = glimpse.t
            yield glimpse
        if self._crash:
            raise self._crash
        if exhausted:
            self.ended, self.fast, self._origin = True, False, time.monotonic() - self._t

    def _frames(self) -> Iterator[Frame]:
        try:
            yield from self._recording
        except HardwareError as error:
            self.error = error

    def _run(self) -> None:
        photos = self._recording.settled
        began, watched = None, 0.0
        try:
            for frame in self._frames():
                due = frame.t * (PHOTO_SECONDS if photos else 1)
                late = time.monotonic() - began - due if began else 0
                if self._stopping.wait(max(-late, 0)):
                    return
                if photos or late < LATE_SECONDS or frame.t - watched >= LONGEST_GAP:
                    self._watch(frame)
                    # The pace is set once vision has loaded, which takes a while.
                    began, watched = began or time.monotonic() - due, frame.t
        except Exception as error:
            self._crash = error
        self._exhausted = True


class FastFeed(RecordingFeed):
    """Every frame, in step with the referee on the loop's own thread: just what `transcribe` does."""

    shown_beside_board = False  # drawing each frame would take most of the time

    def start(self) -> None:
        self.fast = True
        self._unseen = self._frames()

    def glimpses(self) -> Iterator[Glimpse]:
        deadline = time.monotonic() + SLICE_SECONDS
        while True:
            if frame := next(self._unseen, None):
                self._watch(frame)
            self._exhausted = not frame
            yield from super().glimpses()
            if self.ended or time.monotonic() > deadline:
                return
