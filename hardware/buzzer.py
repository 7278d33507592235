"""Short tunes on a piezo buzzer, played without keeping the caller waiting."""

import threading
from enum import Enum
from queue import SimpleQueue
from typing import Any

REST = 0
IDLE_HERTZ = 100  # lgpio times every cycle in software, the silent ones too


class Sound(Enum):
    """Notes as (hertz, seconds). Rhythm tells them apart too, as an active buzzer has one pitch."""

    TICK = ((1320, 0.03),)
    REPAIRED = ((880, 0.06), (REST, 0.03), (1320, 0.09))
    LOW_TIME = ((1760, 0.05), (REST, 0.05), (1760, 0.05), (REST, 0.05), (1760, 0.05))
    WARNING = ((660, 0.25), (REST, 0.08), (494, 0.35))
    FANFARE = ((784, 0.1), (REST, 0.03), (988, 0.1), (REST, 0.03), (1175, 0.1), (REST, 0.03), (1568, 0.3))


class Buzzer:
    """Plays on gpiozero's PWMOutputDevice if passive, else on its Buzzer. A new sound cuts off the last."""

    def __init__(self, device: Any, passive: bool) -> None:
        self._device, self._passive = device, passive
        self._sounds: SimpleQueue[Sound | None] = SimpleQueue()
        self._interrupted = threading.Event()
        self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, sound: Sound | None) -> None:
        self._interrupted.set()
        self._sounds.put(sound)

    def close(self) -> None:
        self.play(None)
        self._thread.join()

    def _run(self) -> None:
        while sound := self._sounds.get():
            self._interrupted.clear()
            for hertz, seconds in sound.value:
                if not self._sounds.empty():
                    break
                self._sound(hertz)
                self._interrupted.wait(seconds)
            self._sound(REST)
            if self._passive:
                self._device.frequency = IDLE_HERTZ

    def _sound(self, hertz: int) -> None:
        if hertz == REST:
            self._device.off()
        elif self._passive:
            self._device.frequency, self._device.value = hertz, 0.5
        else:
            self._device.on()
