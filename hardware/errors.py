"""What can go wrong with a device or a recording. Each message is one line that names the cause."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path


class HardwareError(Exception):
    """The root of this package's errors."""


class BadRecording(HardwareError):
    """A photo, video or folder that cannot be used."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.paths, self.cause = [path], cause


class BadRecordings(BadRecording):
    """Those of a film's files that could not be used in full."""

    def __init__(self, errors: Sequence[BadRecording]) -> None:
        HardwareError.__init__(self, "; ".join(map(str, errors)))
        self.paths, self.cause = [path for error in errors for path in error.paths], errors[0].cause


class CameraFault(StrEnum):
    ABSENT = "absent"
    BUSY = "busy"
    UNPLUGGED = "unplugged"
    HUNG = "hung"
    UNUSABLE = "unusable"  # no permission, a broken driver, or pictures in an unknown format


class CameraError(HardwareError):
    def __init__(self, fault: CameraFault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class NoPins(HardwareError):
    """The buttons, LEDs and buzzer cannot be reached."""


class NotAPi(NoPins):
    """There are none to reach."""


class NoSpeaker(HardwareError):
    """No sound device will play."""
