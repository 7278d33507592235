"""How one particular rig is built. Imports no device library."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

SOURCES = re.compile(r"auto|picamera|usb:[0-9]{1,3}|/dev/.+")  # the names of live cameras
Pin = Annotated[int, Meta(ge=2, le=27)]  # 0 and 1 belong to a HAT's EEPROM
Side = Annotated[int, Meta(ge=240, le=4096)]


@dataclass(frozen=True)
class Optics:
    source: str = "auto"  # one of SOURCES, or none
    size: tuple[Side, Side] | None = None  # None suits the sensor
    frames_per_second: Annotated[int, Meta(ge=2, le=30)] = 15
    mains_hertz: Literal[50, 60] = 50  # lamps flicker at twice this
    swap_red_blue: bool = False
    lock_exposure: bool = True
    focus_centimetres: Annotated[int, Meta(ge=10, le=500)] | None = None  # None focuses by itself


@dataclass(frozen=True)
class Wiring:
    """BCM pin numbers, or None for a part that is not fitted."""

    white_button: Pin | None = 5
    black_button: Pin | None = 6
    cube_button: Pin | None = 16
    help_button: Pin | None = 26
    white_led: Pin | None = 17
    black_led: Pin | None = 27
    warning_led: Pin | None = 22
    sight_led: Pin | None = 23
    buzzer: Pin | None = 12
    buzzer_kind: Literal["passive", "active"] = "passive"
    chip: Annotated[int, Meta(ge=0, le=999)] | None = None  # None finds the header's /dev/gpiochipN


@dataclass(frozen=True)
class Audio:
    device: str | None = "auto"  # as `aplay -L` names it, or None where no speaker is fitted
    piper: str = "/opt/companion/piper"  # a folder with Piper's voices, and perhaps its venv
