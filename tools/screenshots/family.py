"""Made-up players and a puzzle, for the screenshots."""

import random
from dataclasses import replace
from functools import cache

from companion.analysis.progress import Form, Progress, Rating, Rival, Score
from companion.engines.outside import Engines
from companion.presenter.players import Profile
from companion.rules.reversi import Position
from companion.storage.roster import Person
from companion.teaching.practice.session import Practice
from companion.teaching.practice.themes import generated
from companion.teaching.views import LessonView, PickPlace

PEOPLE = Person(1, "Åse", 23), Person(2, "Bjørn", 19), Person(3, "Kari", 4), Person(4, "Ola")


def person(name: str) -> Person:
    return Person(len(PEOPLE) + 1, name)


def profile(id: int) -> Profile:
    rivals = Rival(PEOPLE[1], Score(4, 0, 3)), Rival(None, Score(2, 1, 1)), Rival(PEOPLE[2], Score(1, 0, 0))
    forms = tuple(
        Form(game, Score(7, 1, 4), rivals, tuple(Rating(1, "", value) for value in values), values[-2])
        for game, values in (
            ("reversi", (96, 80, 88, 61, 66, 47, 52)),
            ("backgammon", (19.2, 14.1, 16, 11.4, 9.8)),
        )
    )
    return Profile(Progress(PEOPLE[id - 1], forms * (id < 4), (), (), ()), (), 3 * 3600, 6, ())


def make(practice: Practice, decision, move: str) -> None:
    """By touching the screen."""
    marks = decision.diagram(move).marks
    if isinstance(practice.view.diagram.position, Position):
        places = [marks.square, *(disc for line in marks.lines for disc in line.discs)]
    else:
        places = [place for step in marks.steps for place in step[:2]]
    for place in places:
        practice.do(PickPlace(place))


@cache
def refuted(lesson: str) -> LessonView:
    puzzle = generated(lesson, random.Random(1), Engines())
    practice = Practice([puzzle], camera=False)
    practice.follow(wait=True)
    make(
        practice, puzzle.decision, next(move for move in puzzle.decision.moves if move not in puzzle.answers)
    )
    practice.follow(wait=True)
    practice.close()
    return replace(practice.view, steps=5)
