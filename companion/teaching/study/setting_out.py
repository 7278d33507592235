"""Setting out a position on the real board, guided as a lesson's is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.analysis.diagram import Marks
from companion.game.events import Event, Start
from companion.game.options import Board
from companion.teaching.lessons import Lesson, LessonStep
from companion.teaching.lessons.runner import SET_UP, Runner
from companion.teaching.study.study import STUDIED
from companion.teaching.views import LessonPhase, LessonView
from companion.text import Text, phrase
from vision.evidence import Look

MOST_MARKED = 6  # places


class SettingOut:
    def __init__(self, game: str, position: Any, events: Sequence[Event], look: Look | None) -> None:
        """`events` are those with which the game is to begin."""
        self.game, self.events = game, events
        step = LessonStep.read(STUDIED[game].lesson_board(position) | {"task": "", "praise": ""})
        self._runner = Runner(Lesson("", game, phrase("Play on from here"), Text(""), (step,)), True, look)

    @property
    def view(self) -> LessonView:
        """What to change is marked only near the end: before that, it is not known how the board will lie."""
        view = replace(self._runner.view, actions=())
        marks = view.diagram.marks
        if len({*marks.add, *marks.remove, *marks.flip}) > MOST_MARKED:
            return replace(view, text=SET_UP, diagram=replace(view.diagram, marks=Marks()))
        return view

    @property
    def on_the_screen(self) -> list[Event]:
        start, *rest = self.events
        assert isinstance(start, Start)
        return [
            replace(start, options=replace(start.options, board=Board.SCREEN, electronic_dice=True)),
            *rest,
        ]

    @property
    def done(self) -> bool:
        return self._runner.view.phase is not LessonPhase.SET_UP

    def see(self, look: Look) -> bool:
        """True if the look is known to be right."""
        return self._runner.see(look)
