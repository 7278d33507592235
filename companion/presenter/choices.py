"""What a control can do. The screen and the page show these, and send back the chosen action."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.presenter.guard import REACTION
from companion.referee.commands import Button, Command
from companion.rules.player import Player
from companion.teaching.study.study import Bookmark, PlayOn
from companion.teaching.views import LessonInput


class Destination(StrEnum):
    """A page, which the screen and the browser each draw in their own way."""

    GAME = auto()
    MENU = auto()
    CORRECT_BOARD = auto()
    CORRECT_DICE = auto()
    CLOCKS = auto()
    SCORE = auto()
    RESULT = auto()
    FAIRNESS = auto()
    REVIEW = auto()
    LOOK_BACK = auto()  # a learner's review
    CAMERA = auto()
    REPORT = auto()


class Tutoring(StrEnum):
    HINT = auto()
    TAKE_BACK = auto()
    PLAY_ON = auto()


@dataclass(frozen=True)
class Question:
    title: str
    answers: tuple[Choice, ...]
    footnote: str = ""
    counts: bool = False  # its answers are numbers of checkers, each of its `player`'s colour


Action = Command | Tutoring | LessonInput | Destination | Question | Bookmark | PlayOn


@dataclass(frozen=True)
class Choice:
    label: str
    action: Action
    icon: str = ""
    note: str = ""
    player: Player | None = None
    button: Button | None = None  # gives this answer at once
    pause: float = REACTION  # a button that has just come to mean this is ignored for so many seconds


@dataclass(frozen=True)
class Adjustment:
    """A page of small steps, each of which takes effect at once and shows on the players' cards."""

    title: str
    steps: tuple[tuple[Choice, ...], ...]  # White's and Black's
    more: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Spot:
    """A square or point that can be touched."""

    place: int
    label: str
    action: Action
    offered: bool = True  # buttons and keys step through these; any other is only told why it is wrong
