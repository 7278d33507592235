"""A loudspeaker, through ALSA's aplay. Each clip opens it anew, so it may be plugged in at any time."""

import io
import re
import subprocess
import tempfile
import time
import wave
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Self

from hardware.errors import NoSpeaker

CARDS = Path("/proc/asound/cards")
POLL_SECONDS = 0.03
HDMI_SECONDS = 1.5  # that a screen may take to lock on after each opening, losing what is played
GRACE_SECONDS = 5.0  # beyond a clip's length, before the device counts as hung


class Clip(NamedTuple):
    """Sound in one channel of 16 bits."""

    rate: int
    samples: bytes

    @classmethod
    def of_wav(cls, data: bytes) -> Self:
        """Raises ValueError."""
        try:
            with wave.open(io.BytesIO(data)) as file:
                if (file.getnchannels(), file.getsampwidth()) != (1, 2):
                    raise ValueError("the sound is not 16-bit mono")
                # A header that was written to a pipe cannot know the length.
                return cls(file.getframerate(), file.readframes(len(data)))
        except (wave.Error, EOFError) as error:
            raise ValueError("the sound is not a WAV file") from error

    @property
    def seconds(self) -> float:
        return len(self.samples) / 2 / self.rate

    def at_volume(self, percent: int) -> Self:
        """Squared, so that the steps sound even. It is done here since HDMI has no volume of its own."""
        gain = (percent / 100) ** 2
        quieter = array("h", (round(sample * gain) for sample in array("h", self.samples)))
        return self._replace(samples=quieter.tobytes())

    def after_silence(self, seconds: float) -> Self:
        return self._replace(samples=bytes(2 * round(seconds * self.rate)) + self.samples)

    @property
    def wav(self) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(self.samples)
        return data.getvalue()


class Speaker:
    def __init__(self, device: str = "auto") -> None:
        self._device = device

    def devices(self) -> list[str]:
        """Those to try, in order. A Pi's default is HDMI or its jack, even with nothing plugged in."""
        if self._device != "auto":
            return [self._device]
        # A webcam's microphone is a USB card too, but it will not open for playing. `sysdefault` is a
        # card's own default, which stays where PipeWire or a sound HAT has redefined `default`.
        return [
            *(f"sysdefault:CARD={name}" for name, driver in _cards().values() if driver == "USB-Audio"),
            "default",
        ]

    def play(self, clip: Clip, stop: Callable[[], bool] = lambda: False) -> str:
        """Returns the device's name once the clip has ended, or `stop` says so. Raises NoSpeaker."""
        causes = []
        for device in self.devices():
            if not (cause := _play(device, clip.after_silence(HDMI_SECONDS * _is_hdmi(device)), stop)):
                return device
            causes.append(f"{device}: {cause}")
        raise NoSpeaker("; ".join(causes))


def _cards() -> dict[str, tuple[str, str]]:
    """The name and driver of each, by its number."""
    try:
        found = re.findall(r"^ *(\d+) \[(\S+) *\]: (\S+)", CARDS.read_text(), re.MULTILINE)
    except OSError:
        return {}
    return {number: (name, driver) for number, name, driver in found}


def _is_hdmi(device: str) -> bool:
    """A device names its card, or gives its number. One that does neither plays on card 0."""
    card = found[1] if (found := re.search(r":(?:CARD=)?(\w+)", device)) else "0"
    return "hdmi" in " ".join((device, *_cards().get(card, ()))).lower()


def _play(device: str, clip: Clip, stop: Callable[[], bool]) -> str:
    """What went wrong, if anything."""
    deadline = time.monotonic() + clip.seconds + GRACE_SECONDS
    with tempfile.TemporaryFile() as sound, tempfile.TemporaryFile() as complaints:
        sound.write(clip.wav)
        sound.seek(0)
        try:
            player = subprocess.Popen(
                ["aplay", "--quiet", f"--device={device}"], stdin=sound, stdout=complaints, stderr=complaints
            )
        except FileNotFoundError:
            raise NoSpeaker("aplay is not installed (apt install alsa-utils)") from None
        while player.poll() is None and not stop() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        if player.poll() is None:
            player.kill()
            player.wait()
            return "" if stop() else "it does not finish playing"
        complaints.seek(0)
        last = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
        return re.sub(r"^aplay: \w+:\d+: ", "", last or "aplay failed") if player.returncode else ""
