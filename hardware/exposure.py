"""Holds a Pi camera's exposure, colour and focus still, so that a passing hand changes none of them."""

from collections.abc import Mapping
from typing import Any

from hardware.rig import Optics

Controls = dict[str, Any]  # by libcamera's names
FOCUS_MANUAL, FOCUS_CONTINUOUS = 0, 2  # AfMode
SCANNING = 1  # AfState

STEADY_SECONDS = 2.0
STEADY = 1.05  # the most that a settled exposure wanders, as a ratio
DRIFT_SECONDS = 4.0  # longer than a hand takes to move a piece
DRIFT = 1.3
BLINDING = 2.0  # a lamp was switched: do not wait for long
BLINDING_SECONDS = 1.0


class ExposureLock:
    """Lets the camera meter until it is steady, locks it there, and meters again when the light drifts."""

    def __init__(self, optics: Optics) -> None:
        self.flicker_period = 10**6 // (2 * optics.mains_hertz)  # microseconds
        self._optics = optics
        self._locked = False
        self._level: float | None = None  # the exposure while metering, the picture's brightness when locked
        self._since = 0.0

    @property
    def automatic(self) -> Controls:
        """The controls for metering, apart from exposure and gain, which start out automatic."""
        centimetres = self._optics.focus_centimetres
        if centimetres:
            return {"AwbEnable": True, "AfMode": FOCUS_MANUAL, "LensPosition": 100 / centimetres}
        return {"AwbEnable": True, "AfMode": FOCUS_CONTINUOUS}

    def release(self) -> Controls:
        self._locked, self._level = False, None
        return {"ExposureTime": 0, "AnalogueGain": 0.0, **self.automatic}

    def follow(self, metadata: Mapping[str, Any], brightness: float, now: float) -> Controls:
        """The controls to set after this frame: mostly none."""
        if not self._optics.lock_exposure or not {"ExposureTime", "AnalogueGain"} <= metadata.keys():
            return {}
        if self._locked:
            return self._watch(brightness, now)
        exposure = metadata["ExposureTime"] * metadata["AnalogueGain"]
        focusing = metadata.get("AfState") == SCANNING
        if self._level is None or focusing or _ratio(exposure, self._level) > STEADY:
            self._level, self._since = exposure, now
        if now - self._since < STEADY_SECONDS:
            return {}
        self._locked, self._level, self._since = True, brightness, now
        return self._holding(metadata)

    def _watch(self, brightness: float, now: float) -> Controls:
        change = _ratio(brightness, self._level or 0)
        if change < DRIFT:
            self._since = now
        patience = BLINDING_SECONDS if change > BLINDING else DRIFT_SECONDS
        return self.release() if now - self._since >= patience else {}

    def _holding(self, metadata: Mapping[str, Any]) -> Controls:
        time, gain = metadata["ExposureTime"], metadata["AnalogueGain"]
        # A whole number of flickers leaves no bands. Rounding down lets the gain, at least 1, make up for it.
        whole = int(time / self.flicker_period + 0.02) * self.flicker_period or time
        controls = {"ExposureTime": whole, "AnalogueGain": gain * time / whole}
        if "ColourGains" in metadata:
            controls |= {"AwbEnable": False, "ColourGains": metadata["ColourGains"]}
        if "LensPosition" in metadata:
            controls |= {"AfMode": FOCUS_MANUAL, "LensPosition": metadata["LensPosition"]}
        return controls


def _ratio(a: float, b: float) -> float:
    return (max(a, b) + 1) / (min(a, b) + 1)
