"""What to say, and when it has gone stale.

Each topic has one line at a time. *News* comes from an event, and once begun is heard to its end.
A *caption* reads out what the screen shows, and breaks off when the screen moves on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from companion.language import _, current_language
from companion.presenter.host import State
from companion.referee import events as e
from companion.referee.narration import narrate
from companion.referee.options import Board, Mode
from companion.referee.view import BackgammonView, Phase, View
from companion.speech.ear import for_the_ear
from companion.tutor import views as tutor


class Level(IntEnum):
    """The least setting at which a line is said."""

    OFF = 0
    WARNINGS = 1
    USUAL = 2
    EVERYTHING = 3


class Topic(Enum):
    WARNING = auto()
    MOVE = auto()
    PASS = auto()
    DICE = auto()
    CUBE = auto()
    DOUBT = auto()
    RESULT = auto()
    REFUSAL = auto()
    PROMPT = auto()
    TEACHING = auto()
    LESSON = auto()
    PAGE = auto()


@dataclass(eq=False)
class Line:
    """The script sets the flags, and the reader's thread heeds them."""

    words: str
    language: str
    stale: bool = False  # not to be begun
    hushed: bool = False  # not to be finished either


CAPTIONS = (Topic.WARNING, Topic.REFUSAL, Topic.PROMPT, Topic.TEACHING, Topic.LESSON, Topic.PAGE)
CUBE = (e.Double, e.Take, e.Drop, e.Beaver, e.Resignation, e.ResignationRefused)
# What else an event makes stale, besides the last line of its own topic.
OUTDATES: dict[type[e.Event], Sequence[Topic]] = {
    e.Play: (Topic.DICE, Topic.CUBE),
    e.Move: (Topic.PASS,),
    e.TurnEnded: (Topic.DICE, Topic.CUBE),
    **dict.fromkeys((e.Start, e.NextGame, e.Takeback), tuple(set(Topic) - set(CAPTIONS))),
}


class Script:
    def __init__(self) -> None:
        self.level = Level.USUAL
        self._lines: dict[Topic, Line] = {}  # oldest first
        self._new: list[Line] = []
        self._guidance: set[str] = set()  # each standing instruction is read only once

    def take(self) -> list[Line]:
        """The lines that have come up since the last call."""
        new, self._new = self._new, []
        return new

    def hear(self, events: Sequence[e.Event], view: View) -> None:
        if view.options.mode is Mode.RECORD:
            return
        for event in events:
            for topic in OUTDATES.get(type(event), ()):
                self._drop(topic)
            if isinstance(event, e.Illegal):
                self._interrupt()
                self._say(Topic.WARNING, f"{event.message} {event.fix}", Level.WARNINGS)
            elif news := _news(event, view):
                self._say(*news)

    def follow(self, state: State) -> None:
        view = None if state.lesson or (state.game and state.game.options.mode is Mode.RECORD) else state.game
        teaching = (view and state.teaching) or tutor.Teaching()
        if not (view and view.warning):
            self._drop(Topic.WARNING)
        self._caption(Topic.LESSON, _lesson_words(state.lesson), Level.USUAL)
        self._caption(Topic.REFUSAL, str(view.refusal or "") if view else "", Level.USUAL)
        self._caption(Topic.PROMPT, *_prompt(view, teaching))
        words, level = str(teaching.text or ""), Level.USUAL
        if teaching.topic is tutor.Topic.RULE:
            words = f"{teaching.title}. {words} " + _("Press a button to go on.")
        if teaching.topic is tutor.Topic.GUIDE:
            level = Level.USUAL if words not in self._guidance else Level.OFF
            self._guidance.add(words)
        self._caption(Topic.TEACHING, words, level)

    def again(self) -> None:
        """Say what matters most just now, at any level but off."""
        standing = {topic: line for topic, line in self._lines.items() if line.words}
        first = (Topic.PAGE, Topic.LESSON, Topic.WARNING, Topic.TEACHING)
        news = [topic for topic in standing if topic not in CAPTIONS]
        topics = [topic for topic in first if topic in standing][:1] or news[-1:]
        if Topic.PROMPT in standing and not set(topics) & set(first):
            topics.append(Topic.PROMPT)
        self._interrupt()
        for topic in topics if self.level else ():
            self._lines[topic] = replace(standing[topic], stale=False, hushed=False)
            self._new.append(self._lines[topic])

    def read_page(self, words: str) -> None:
        """Words that only the screen knows of. With none, their page has closed."""
        if words:
            self._interrupt()
        self._caption(Topic.PAGE, words, Level.USUAL)

    def _caption(self, topic: Topic, words: str, level: Level) -> None:
        line = self._lines.get(topic)
        if for_the_ear(words) != (line.words if line else ""):
            self._say(topic, words, level)

    def _say(self, topic: Topic, words: str, level: Level) -> None:
        """A line that is above the level is kept unsaid, to be had by asking. So is one of level OFF."""
        self._drop(topic)
        line = self._lines[topic] = Line(for_the_ear(words), current_language())
        if line.words and Level.OFF < level <= self.level:
            self._new.append(line)

    def _drop(self, topic: Topic) -> None:
        if line := self._lines.pop(topic, None):
            line.stale = True
            line.hushed |= topic in CAPTIONS

    def _interrupt(self) -> None:
        for line in self._lines.values():
            line.stale = line.hushed = True


def _news(event: e.Event, view: View) -> tuple[Topic, str, Level] | None:
    options = view.options
    words = narrate(event, options) or ""
    own = options.companion is not None and getattr(event, "player", None) is options.companion
    match event:
        case e.Repaired() | e.Stands():
            return Topic.DOUBT, words, Level.WARNINGS
        case e.Doubt():
            return Topic.DOUBT, str(event.message), Level.USUAL
        case e.Roll() | e.Tie():
            return Topic.DICE, words, Level.USUAL if event.electronic else Level.EVERYTHING
        case e.Move() | e.Play():  # on a real board, the companion has asked for its move already
            return (
                Topic.MOVE,
                words,
                Level.USUAL if own and options.board is Board.SCREEN else Level.EVERYTHING,
            )
        case e.Pass():
            return Topic.PASS, words, Level.USUAL
        case e.Takeback() | e.Edit():
            return Topic.MOVE, words, Level.USUAL
        case e.Start() | e.NextGame():
            return Topic.RESULT, words, Level.EVERYTHING
        case e.GameOver():
            return (
                Topic.RESULT,
                " ".join([*_how_it_ended(event), words, *_standing(event, view)]),
                Level.USUAL,
            )
    return (Topic.CUBE, words, Level.USUAL) if isinstance(event, CUBE) and not own else None


def _how_it_ended(over: e.GameOver) -> list[str]:
    ending = {e.Ending.TIME: _("Time ran out.")}.get(over.ending)
    size = {2: _("A gammon!"), 3: _("A backgammon!")}.get(over.times or 1)
    return [words for words in (ending, size) if words]


def _standing(over: e.GameOver, view: View) -> list[str]:
    """Of a backgammon match."""
    if not (view.options.length and over.points and over.score and over.winner):
        return []
    if over.final:
        return [_("{name} wins the match!").format(name=view.options.name(over.winner))]
    return [_("The score is {first} to {second}.").format(first=max(over.score), second=min(over.score))]


def _prompt(view: View | None, teaching: tutor.Teaching) -> tuple[str, Level]:
    """Nothing, where a warning, the result or the tutor says what to do."""
    if not view or view.warning or view.result or teaching.topic not in (None, tutor.Topic.GUIDE):
        return "", Level.OFF
    if view.turn and view.turn is view.options.companion and not view.restoring:
        return "", Level.OFF
    if isinstance(view, BackgammonView) and view.dice_unseen:  # they believe that they are being refereed
        return str(view.prompt), Level.WARNINGS
    needed = view.options.guided or view.restoring or view.phase in (Phase.DOUBLED, Phase.RESIGNING)
    return str(view.prompt), Level.USUAL if needed else Level.EVERYTHING


def _lesson_words(lesson: tutor.LessonView | None) -> str:
    if lesson is None or not lesson.options:
        return str(lesson.text) if lesson else ""
    *first, last = map(str, lesson.options)
    return f"{lesson.text} " + _("{first}, or {last}?").format(first=", ".join(first), last=last)
