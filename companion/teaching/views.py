"""What the tutor asks the screen to draw. All of it is immutable, and compares by value."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from companion.analysis.diagram import Diagram, Marks
from companion.rules.player import Player
from companion.text import Text


class Topic(StrEnum):
    """What the tutor's text is about."""

    IDEA = "idea"  # the first step of a hint; Help shows the move
    HINT = "hint"  # the move and its reason; Help puts it away
    RULE = "rule"  # of a guided game; it stays for one turn
    OFFER = "offer"  # a take-back after a blunder, to be answered yes or no
    OPPONENT = "opponent"  # the companion's own move or cube action
    WRONG_MOVE = "wrong_move"  # another move was made for the companion than the one it chose


@dataclass(frozen=True)
class Teaching:
    """The tutor's part of the game screen. `marks` go over the referee's board and are the mover's."""

    marks: Marks = Marks()
    topic: Topic | None = None
    text: Text | None = None
    engine: Text | None = None  # whose advice or move this is
    thinking: bool = False
    can_hint: bool = False  # whether Help does anything just now
    opponent: Player | None = None  # the side that the companion plays
    title: Text | None = None  # of a rule or an offer
    guide: Text | None = None  # a quiet line on what to do now
    asked: Player | None = None  # whom an offer is for


@dataclass(frozen=True)
class LessonTitle:
    name: str
    game: str
    title: Text


class LessonPhase(StrEnum):
    INTRO = "intro"  # what the pupil needs to know first; Next goes on
    SET_UP = "set_up"  # build the diagram on the real board; the marks say what still differs
    TASK = "task"  # make a move, or answer a question
    RIGHT = "right"  # praise; Next goes on
    WRONG = "wrong"  # why not; put the board back, or press Next, to try again
    DONE = "done"  # the lesson's summary; Next begins the following lesson


class LessonAction(StrEnum):
    NEXT = "next"  # go on; in SET_UP, do this exercise on the screen instead
    HINT = "hint"
    END_TURN = "end_turn"  # backgammon: "this is my play"
    AGAIN = "again"  # put back checkers moved on the screen


@dataclass(frozen=True)
class PickPlace:
    """A place touched on the screen: a square, a checker to lift, or its landing."""

    place: int


@dataclass(frozen=True)
class PickOption:
    option: int  # an index into `LessonView.options`


LessonInput = LessonAction | PickPlace | PickOption


@dataclass(frozen=True)
class LessonView:
    name: str
    title: Text
    step: int  # from 1
    steps: int
    phase: LessonPhase
    text: Text  # at most 200 characters
    diagram: Diagram
    actions: tuple[LessonAction, ...] = ()  # the buttons to offer, the main one first
    options: tuple[Text, ...] = ()  # up to three short answers to a question
    places: tuple[int, ...] = ()  # what may be picked now; buttons and keys step through these
    last: bool = False  # no lesson follows this one
    position: str = ""  # of a puzzle that has been answered, for study
