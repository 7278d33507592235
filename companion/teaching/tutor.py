"""The tutor as the live loop meets it. No call waits for an engine, and all come from one thread."""

import random
from collections.abc import Sequence
from typing import Any, Self

from companion.engines.outside import Engines
from companion.referee.commands import Command
from companion.referee.view import GameView
from companion.settings import Settings
from companion.teaching import lessons
from companion.teaching.coach import Coach
from companion.teaching.lessons import Lesson
from companion.teaching.lessons.first_game import FirstGame
from companion.teaching.lessons.runner import Runner
from companion.teaching.look_back import LookBack, Made, look_backs
from companion.teaching.practice.puzzle import Puzzle
from companion.teaching.practice.session import Practice
from companion.teaching.thinker import Thinker
from companion.teaching.views import LessonAction, LessonInput, LessonPhase, LessonView, Teaching
from vision.evidence import Look


class Tutor:
    def __init__(self, engines: Engines | None = None, rng: random.Random | None = None) -> None:
        self.lesson: LessonView | None = None
        self._thinker = Thinker(engines or Engines.installed())
        self._coach = Coach(self._thinker, rng or random.Random())
        self._runner: Runner | None = None
        self._practice: Practice | None = None
        self._settings = Settings()  # as of the last beat

    def follow(self, view: GameView | None, settings: Settings, now: float) -> None:
        """Call on every beat, with or without a game: finished thinking is picked up here."""
        self._settings = settings
        self._coach.follow(None if self._runner or self._practice else view, settings, now)
        if self._practice and self._practice.follow():
            self.lesson = self._practice.view
        self._thinker.forget_the_rest()

    @property
    def teaching(self) -> Teaching | None:
        return self._coach.teaching

    def commands(self) -> list[Command]:
        """What the referee is to do for the opponent, or for a take-back."""
        commands, self._coach.commands = self._coach.commands, []
        return commands

    def help(self) -> None:
        self._coach.help()

    def answer(self, take_back: bool) -> None:
        self._coach.answer(take_back)

    def start_lesson(self, name: str | None, camera: bool = False) -> None:
        self.take_lesson(lessons.named(name) if name else None, camera)

    def take_lesson(self, lesson: Lesson | None, camera: bool, look: Look | None = None) -> None:
        """One that was left unfinished goes on at the same step."""
        steps = dict(self._settings.lesson_steps)
        self._teach(Runner(lesson, camera, look, steps.get(lesson.name, 1)) if lesson else None)

    def progress(self) -> dict[str, Any]:
        """The settings that are to change, so that they keep how far the pupil has come."""
        view, kept = self.lesson, self._settings
        if not view or view.name not in (each.name for each in lessons.lessons()):
            return {}
        finished = view.phase is LessonPhase.DONE
        steps = dict(kept.lesson_steps) | {view.name: 1 if finished else view.step}
        wanted = {
            "lessons_done": tuple(dict.fromkeys((*kept.lessons_done, *[view.name] * finished))),
            "lesson_steps": tuple((name, step) for name, step in steps.items() if step > 1),
        }
        return {key: value for key, value in wanted.items() if value != getattr(kept, key)}

    def start_first_game(self) -> None:
        self._coach.first_game = FirstGame()

    def look_back(self, game: str, made: tuple[Made, ...]) -> tuple[LookBack, ...] | None:
        """Ask on every beat, until it is no longer None."""
        thought = self._thinker.think(look_backs, game, made)
        return (thought.result() or ()) if thought.done() else None

    def start_practice(self, puzzles: str | Sequence[Puzzle], camera: bool = False) -> None:
        """They are shown, and left, as a lesson is."""
        self.start_lesson(None)
        self._practice = Practice(puzzles, camera)

    def take_attempts(self) -> list[tuple[str, bool]]:
        return self._practice.take_attempts() if self._practice else []

    @property
    def lesson_game(self) -> str | None:
        if self._practice:
            return self._practice.game
        return self._runner.lesson.game if self._runner else None

    def see(self, look: Look) -> bool:
        """True if the lesson confirms the look."""
        if self._practice:
            confirmed, self.lesson = self._practice.see(look), self._practice.view
            return confirmed
        confirmed = self._runner is not None and self._runner.see(look)
        self._teach(self._runner)
        return confirmed

    def lesson_input(self, asked: LessonInput) -> None:
        if self._practice:
            self._practice.do(asked)
            self.lesson = self._practice.view
        if not self._runner or not self.lesson:
            return
        if asked is LessonAction.NEXT and self.lesson.phase is LessonPhase.DONE:
            runner = self._runner
            self.take_lesson(lessons.following(runner.lesson), runner.camera, runner.look)
        else:
            self._runner.do(asked)
            self._teach(self._runner)

    def _teach(self, runner: Runner | None) -> None:
        if self._practice:
            self._practice.close()
        self._practice = None
        self._runner, self.lesson = runner, runner.view if runner else None

    def close(self) -> None:
        self._teach(None)
        self._thinker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
