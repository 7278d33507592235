"""Lessons are TOML files in a folder for each game, taken in the order of their names."""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.teaching.views import LessonTitle
from companion.text import Text

FOLDER = Path(__file__).parent
GAMES = ("reversi", "backgammon")


@dataclass(frozen=True)
class LessonStep:
    """A move to make or, where there are `options`, a question to answer."""

    board: dict[str, Any]  # the keys that only its game understands
    intro: Text | None  # told before anything is asked
    task: Text
    praise: Text
    retry: Text | None
    hint: Text | None  # `retry` serves, where there is no other
    answers: tuple[str, ...]  # the right moves; none where any legal move will do
    options: tuple[Text, ...]
    answer: int | None
    set_up: bool  # on the real board, as every move is; a question may be asked of the screen's alone

    @classmethod
    def read(cls, keys: dict[str, Any]) -> "LessonStep":
        options = tuple(Text(option["text"]) for option in keys.pop("options", ()))
        intro, retry, hint = (
            Text(keys.pop(key)) if key in keys else None for key in ("intro", "retry", "hint")
        )
        task, praise = Text(keys.pop("task")), Text(keys.pop("praise"))
        answers, answer = tuple(keys.pop("answers", ())), keys.pop("answer", None)
        set_up = keys.pop("set_up", not options)
        return cls(keys, intro, task, praise, retry, hint or retry, answers, options, answer, set_up)


@dataclass(frozen=True)
class Lesson:
    name: str  # "reversi/01-trap-a-disc"
    game: str
    title: Text
    summary: Text
    steps: tuple[LessonStep, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(_read(path) for game in GAMES for path in sorted((FOLDER / game).glob("*.toml")))


def _read(path: Path) -> Lesson:
    game = path.parent.name
    try:
        keys = tomllib.loads(path.read_text("utf-8"))
        steps = tuple(map(LessonStep.read, keys["steps"]))
        return Lesson(f"{game}/{path.stem}", game, Text(keys["title"]), Text(keys["summary"]), steps)
    except (tomllib.TOMLDecodeError, KeyError) as error:
        raise CompanionError(f"{path} is not a lesson: {error}") from error


def titles(game: str | None = None) -> tuple[LessonTitle, ...]:
    return tuple(
        LessonTitle(each.name, each.game, each.title) for each in lessons() if game in (None, each.game)
    )


def named(name: str) -> Lesson:
    for lesson in lessons():
        if lesson.name == name:
            return lesson
    raise CompanionError(f"there is no lesson called {name!r}")


def following(lesson: Lesson) -> Lesson | None:
    pairs = pairwise(each for each in lessons() if each.game == lesson.game)
    return next((later for earlier, later in pairs if earlier.name == lesson.name), None)
