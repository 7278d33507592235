"""The four buttons, the four LEDs and the buzzer."""

import time
from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

from hardware.buzzer import Buzzer, Sound
from hardware.errors import NoPins, NotAPi
from hardware.rig import Wiring

GPIO_DEVICES = Path("/sys/bus/gpio/devices")
HEADER_CHIPS = {b"raspberrypi,rp1-gpio", b"raspberrypi,bcm2711-gpio", b"raspberrypi,bcm2835-gpio"}
HEADER_CHIPS |= {b"brcm,bcm2711-gpio", b"brcm,bcm2835-gpio"}
BOUNCE_SECONDS = 0.02  # lgpio waits this long for a steady level, so more would swallow quick presses
HOLD_SECONDS = 0.8


class PanelButton(StrEnum):
    WHITE = "white"
    BLACK = "black"
    CUBE = "cube"
    HELP = "help"


class Light(StrEnum):
    WHITE = "white"
    BLACK = "black"
    WARNING = "warning"
    SIGHT = "sight"


@dataclass(frozen=True)
class PanelPress:
    button: PanelButton
    held: bool = False  # only Help can be held


class Panel:
    """Raises NoPins. `pin_factory` is gpiozero's, and the Pi's own header if left out."""

    def __init__(self, wiring: Wiring, pin_factory: Any = None) -> None:
        # Callbacks only queue: they share one lgpio thread, which a single exception would end.
        self._edges: SimpleQueue[tuple[PanelButton, bool, float]] = SimpleQueue()
        self._buttons: dict[PanelButton, Any] = {}
        self._leds: dict[Light, Any] = {}
        self._lit: set[str] = set()
        self._buzzer: Buzzer | None = None
        self._help_since = inf  # while it is down, and not yet reported
        self._parts = ExitStack()
        try:
            self._connect(wiring, pin_factory or self._header(wiring.chip))
        except Exception as error:  # lgpio's errors have no root but Exception
            self.close()
            raise error if isinstance(error, NoPins) else NoPins(f"The pins do not open: {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def presses(self) -> list[PanelPress]:
        """Those made since the last call, in order."""
        presses, now = [], time.monotonic()
        for button, down, t in [self._edges.get() for _ in range(self._edges.qsize())]:
            if button is not PanelButton.HELP:
                presses += [PanelPress(button)] * down
            elif down:
                self._help_since = t
            elif self._help_since < inf:
                presses.append(PanelPress(button, held=t - self._help_since >= HOLD_SECONDS))
                self._help_since = inf
        if now - self._help_since >= HOLD_SECONDS:
            presses.append(PanelPress(PanelButton.HELP, held=True))
            self._help_since = inf
        return presses

    @property
    def down(self) -> list[PanelButton]:
        return [name for name, button in self._buttons.items() if button.is_active]

    def light(self, lights: Collection[str]) -> None:
        """Light just these. Touches no pin unless something changes."""
        if set(lights) != self._lit:
            self._lit = set(lights)
            for name, led in self._leds.items():
                led.value = name in self._lit

    def play(self, sound: Sound) -> None:
        """Returns at once."""
        if self._buzzer:
            self._buzzer.play(sound)

    def close(self) -> None:
        self._parts.close()

    def _header(self, chip: int | None) -> Any:
        chip = header_chip() if chip is None else chip
        try:
            # By name, because gpiozero's own search falls back on libraries that fail on a Pi 5.
            from gpiozero.pins.lgpio import LGPIOFactory
        except (ImportError, AttributeError):  # PyPI has an empty lgpio for some Pythons
            raise NoPins("The pins need apt's python3-lgpio") from None
        except OSError:
            raise NoPins("lgpio must be started in a folder that it can write to") from None
        factory = LGPIOFactory(chip=chip)
        self._parts.callback(factory.close)
        return factory

    def _connect(self, wiring: Wiring, factory: Any) -> None:
        import gpiozero

        def fit(kind: Any, pin: int, **options: object) -> Any:
            return self._parts.enter_context(kind(pin, pin_factory=factory, **options))

        for name in PanelButton:
            if (pin := getattr(wiring, f"{name}_button")) is not None:
                # Not gpiozero's Button, whose callback raises if it is pressed while being set up.
                button = fit(gpiozero.DigitalInputDevice, pin, pull_up=True, bounce_time=BOUNCE_SECONDS)
                button.when_activated = self._reporter(name, down=True)
                button.when_deactivated = self._reporter(name, down=False)
                self._buttons[name] = button
        for light in Light:
            if (pin := getattr(wiring, f"{light}_led")) is not None:
                self._leds[light] = fit(gpiozero.LED, pin)
        if wiring.buzzer is not None:
            passive = wiring.buzzer_kind == "passive"
            self._buzzer = Buzzer(
                fit(gpiozero.PWMOutputDevice if passive else gpiozero.Buzzer, wiring.buzzer), passive
            )
            self._parts.callback(self._buzzer.close)

    def _reporter(self, name: PanelButton, down: bool) -> Callable[[], None]:
        return lambda: self._edges.put((name, down, time.monotonic()))


def header_chip() -> int:
    """The number of the header's GPIO chip, which on a Pi 5 depends on the kernel."""
    for chip in sorted(GPIO_DEVICES.glob("gpiochip*")):
        compatible = chip / "of_node" / "compatible"
        if compatible.exists() and HEADER_CHIPS & set(compatible.read_bytes().split(b"\0")):
            return int(chip.name.removeprefix("gpiochip"))
    raise NotAPi("This computer has no Raspberry Pi pins")
