"""What the screen and the phone page are told, and what they may ask for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.records.roster import Person
from companion.referee.commands import Command
from companion.referee.options import Board
from companion.referee.view import View
from companion.settings import Settings
from companion.tutor.progress import Progress
from companion.tutor.report import Review
from companion.tutor.views import LessonInput, LessonView, Teaching
from vision.evidence import Corners, Look, Sight


@dataclass(frozen=True)
class Notice:
    """A fault that lasts. `text` is translated when shown; `detail` is the cause as the system gave it."""

    text: str
    detail: str = ""


@dataclass(frozen=True)
class StoredGame:
    id: int
    game: str
    moves: int
    finished: bool
    title: str = ""
    result: str = ""
    date: str = ""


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
class State:
    settings: Settings
    game: View | None = None
    teaching: Teaching | None = None
    lesson: LessonView | None = None
    review: Review | None = None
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


class Players(Protocol):
    """Every method raises CompanionError."""

    def people(self) -> Sequence[Person]: ...

    def current(self) -> int:
        """The id of whoever is at the screen."""

    def progress(self, id: int) -> Progress: ...

    def add(self, name: str) -> Person: ...

    def rename(self, id: int, name: str) -> None: ...

    def merge(self, id: int, other: int) -> None: ...

    def remove(self, id: int) -> None: ...


class Host(Protocol):
    """Whoever runs the game. Every call returns at once, and its effect comes in a later state."""

    @property
    def players(self) -> Players: ...

    def command(self, command: Command) -> None: ...

    def new_game(self, board: Board, game: str | None) -> None:
        """Begin a game or match by the settings. With no `game`, the camera tells which it is."""

    def first_game(self, board: Board, game: str, alone: bool) -> None:
        """Begin a guided game: against the companion if `alone`, and else between two people."""

    def save_settings(self, settings: Settings, next_game_only: bool = False) -> None:
        """Names, mode, opponent and dice also change in the game in play, unless `next_game_only`."""

    def set_corners(self, corners: Corners | None) -> None:
        """The board's corners in the frame's pixels, or None to find them unaided."""

    def test_lights(self, names: frozenset[str] | None) -> None:
        """Switch on just these of white, black, warning, sight and buzzer. None ends the test."""

    def games(self, offset: int, limit: int) -> Sequence[StoredGame]:
        """Newest first."""

    def replay(self, id: int) -> Sequence[View]:
        """The referee's view at the start of a stored game and after each move."""

    def can_resume(self, id: int) -> bool: ...

    def resume(self, id: int) -> None:
        """Leave the game in play for a stored one."""

    def delete(self, id: int) -> None: ...

    def review(self, id: int | None) -> None:
        """Begin to review a stored game or, given None, the one just played."""

    def help(self) -> None:
        """The next step of a hint, or go on from a rule."""

    def teach(self, answer: bool) -> None:
        """Answer the offer of a take-back."""

    def say_again(self) -> None: ...

    def read_aloud(self, words: str) -> None:
        """Words on a page of the screen's own. Empty ones end the reading."""

    def lesson(self, name: str | None) -> None:
        """Begin a lesson or, given None, leave it."""

    def practise(self, lesson: str | None) -> None:
        """Begin a lesson's easy puzzles or, given None, one's own mistakes. They come as a lesson."""

    def lesson_input(self, given: LessonInput) -> None: ...

    def renew_links(self) -> None:
        """Give the phone page new keys."""

    def shut_down(self) -> None: ...

    def quit(self) -> None: ...
