"""All that the screen and the phone page are told on each beat."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.presenter.lesson import LessonScene
from companion.presenter.scene import Scene
from companion.presenter.wording import camera_advice
from companion.settings import Settings
from vision.evidence import Look, Sight


@dataclass(frozen=True)
class Notice:
    """A fault that lasts. `text` is translated when shown; `detail` is the cause as the system gave it."""

    text: str
    detail: str = ""


@dataclass(frozen=True)
class Link:
    url: str
    modules: tuple[bytes, ...]  # its QR code, row by row: 1 is dark


@dataclass(frozen=True)
class PhoneStatus:
    """It has links only while the phone page is on and can be reached."""

    address: str = ""
    owner: Link | None = None
    watch: Link | None = None
    record: Link | None = None  # the owner's, straight to the game that has just ended
    problem: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    settings: Settings
    scene: Scene | None = None
    id: int | None = None  # of the game in play, once it is stored
    lesson: LessonScene | None = None
    setting_out: LessonScene | None = None  # the position that a game is about to go on from
    sight: Sight | None = None  # None without a camera
    look: Look | None = None
    frame: NDArray[np.uint8] | None = None  # BGR; this and `troubles` only while the screen wants the camera
    troubles: tuple[str, ...] = ()
    recording: bool = False  # the table is in a film, so its picture is shown beside the board
    notices: tuple[Notice, ...] = ()
    gpio: bool = False
    speaks: bool = False  # speech is on, and the rig has not been told to do without
    can_shut_down: bool = False
    phone: PhoneStatus | None = None  # None where there can be no phone page, as in the demo

    @property
    def aiming(self) -> tuple[str, str, str]:
        return camera_advice(self.sight, self.look, self.troubles)
