"""A live camera that keeps only its newest frame, and finds its way back after any fault."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Protocol, Self

from hardware.errors import CameraError, CameraFault
from hardware.frame import Frame, Image
from hardware.rig import Optics


class Device(Protocol):
    """An open camera. Its calls block, and raise CameraError."""

    name: str

    def capture(self) -> Image: ...
    def adjust(self) -> None: ...
    def close(self) -> None: ...


def open_device(optics: Optics) -> Device:
    # Imported here, on the camera's thread, to keep OpenCV out of the first screen's way.
    from hardware.picamera import PiCamera
    from hardware.webcam import Webcam

    if optics.source == "picamera":
        return PiCamera(optics)
    if optics.source != "auto":
        return Webcam(optics)
    errors = []
    for kind in (PiCamera, Webcam):
        try:
            return kind(optics)
        except CameraError as error:
            errors.append(error)
    absent = CameraError(CameraFault.ABSENT, "No camera was found")
    raise next((error for error in errors if error.fault is not CameraFault.ABSENT), absent)


class Camera:
    """Captures on a thread of its own from `with` onwards. No method waits for the device."""

    RETRY_SECONDS = 2.0
    HUNG_SECONDS = 3.0
    OPENING_SECONDS = 20.0  # importing picamera2 from a cold SD card is slow
    WEDGED_SECONDS = 60.0
    CLOSING_SECONDS = 3.0

    def __init__(self, optics: Optics, opener: Callable[[Optics], Device] = open_device) -> None:
        self.name: str | None = None
        self._open = partial(opener, optics)
        self._newest: Frame | None = None
        self._arrival = threading.Condition()
        self._error: CameraError | None = None
        self._due = time.monotonic() + self.OPENING_SECONDS  # when the thread should next be heard from
        self._adjusting = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def __enter__(self) -> Self:
        self._expect(self.OPENING_SECONDS)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(self.CLOSING_SECONDS)

    def take(self, timeout: float = 0) -> Frame | None:
        """The newest frame, if one has come since the last call or comes in time. It is yours to keep."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, timeout)
            frame, self._newest = self._newest, None
        return frame

    def adjust(self) -> None:
        """Set exposure and focus afresh, as after the camera has been aimed."""
        self._adjusting.set()

    @property
    def error(self) -> CameraError | None:
        """Why no frames are coming. None while they do, and while the camera first opens."""
        if self._error is None and time.monotonic() > self._due:
            return CameraError(CameraFault.HUNG, "The camera has stopped answering")
        return self._error

    @property
    def wedged(self) -> bool:
        """Stuck in the driver, which only a new process cures. Leave by os._exit: atexit would stick too."""
        late = self._stopping.is_set() or time.monotonic() > self._due + self.WEDGED_SECONDS
        return late and self._thread.is_alive()

    def _expect(self, seconds: float) -> None:
        self._due = time.monotonic() + seconds

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._expect(self.OPENING_SECONDS)
            try:
                with closing(self._open()) as device:
                    self.name = device.name
                    self._stream(device)
            except CameraError as error:
                self._error = error
            except Exception as error:  # drivers raise what they like, and this thread must outlive it
                self._error = CameraError(CameraFault.UNUSABLE, f"The camera failed: {error}")
            self._stopping.wait(self.RETRY_SECONDS)

    def _stream(self, device: Device) -> None:
        while not self._stopping.is_set():
            if self._adjusting.is_set():
                self._adjusting.clear()
                device.adjust()
            frame = Frame(device.capture(), time.monotonic())
            self._expect(self.HUNG_SECONDS)
            with self._arrival:
                self._newest, self._error = frame, None
                self._arrival.notify_all()
