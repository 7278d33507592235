"""A learner's review: one thing done well, one moment to try again, and the lesson that teaches it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.analysis.decision import Decision, joined
from companion.analysis.diagram import Diagram, Marks
from companion.analysis.games import SUBJECTS
from companion.analysis.review import Mistake, Review
from companion.game.options import colour
from companion.game.record import Record
from companion.rules.player import Player
from companion.teaching.backgammon import skills as backgammon
from companion.teaching.lessons import Lesson, LessonStep, named
from companion.teaching.reversi import skills as reversi
from companion.teaching.skill import Skill
from companion.text import Text, phrase

SKILLS = {"reversi": reversi.SKILLS, "backgammon": backgammon.SKILLS}
MOMENT = "moment"  # the name of its lesson, which is in no list


@dataclass(frozen=True)
class LookBack:
    player: Player
    praise: Text
    diagram: Diagram  # of the move that is praised
    moment: Lesson | None  # of one step
    lesson: Lesson


def look_backs(record: Record[Any], review: Review) -> tuple[LookBack, ...]:
    """On the record's last game, for each person who had a choice to make in it."""
    items = [item for item in SUBJECTS[record.game].items(record) if item.decision]
    game = max((item.game for item in items), default=0)
    made = [
        (item.decision, item.move)
        for item in items
        if item.game == game and item.decision and not item.decision.of_cube and len(item.decision.moves) > 1
    ]
    errors = [error for error in review.errors if error.game == game]
    people = dict.fromkeys(decision.player for decision, _move in made)
    return tuple(
        _look_back(
            record.game,
            [each for each in made if each[0].player is player],
            [error for error in errors if error.player is player],
        )
        for player in people
        if player is not record.options.companion
    )


def _look_back(game: str, made: Sequence[tuple[Decision, str]], errors: Sequence[Mistake]) -> LookBack:
    skills, faulted = SKILLS[game], {error.position for error in errors}
    first, move = made[0]
    begun = phrase("You have begun a new game, and that is the hardest part.")
    praise, diagram = next(
        _praise(skills, [each for each in made if each[0].id not in faulted]),
        (begun, replace(first.diagram(move), marks=Marks())),
    )
    moment, lesson = next(_moments(game, errors), (None, named(skills[0].lesson)))
    return LookBack(first.player, praise, diagram, moment, lesson)


def _praise(skills: Sequence[Skill], good: Sequence[tuple[Decision, str]]) -> Iterator[tuple[Text, Diagram]]:
    for skill in skills:
        yield from ((skill.praise, turn.diagram(move)) for turn, move in good if move in skill.moves(turn))
    yield from ((phrase("Here you found a good move."), turn.diagram(move)) for turn, move in good)


def _moments(game: str, errors: Sequence[Mistake]) -> Iterator[tuple[Lesson, Lesson]]:
    """The plainest skill first, and of its errors the biggest. Any move that shows the skill is right."""
    for skill in SKILLS[game]:
        for error in sorted(errors, key=lambda error: -error.loss):
            decision = SUBJECTS[game].decision_of(error.position)
            answers = () if decision.of_cube else skill.moves(decision)
            if error.better.move in answers and error.move not in answers:
                lesson = named(skill.lesson)
                yield _exercise(decision, skill, answers, lesson), lesson


def _exercise(decision: Decision, skill: Skill, answers: tuple[str, ...], lesson: Lesson) -> Lesson:
    board = decision.lesson_board()
    side = phrase("You are {colour}.", colour=colour(board.get("turn", Player.WHITE)))
    step = replace(
        LessonStep.read(board | {"task": "", "praise": ""}),
        task=joined(side, skill.task),
        praise=skill.praise,
        retry=phrase("That move is allowed, but it is not the one. Try again, or ask for a hint."),
        hint=phrase("The marks show where to begin."),
        answers=answers,
    )
    return Lesson(MOMENT, lesson.game, phrase("From your game"), teaches_it(lesson), (step,))


def teaches_it(lesson: Lesson) -> Text:
    return phrase("You can learn more in the lesson “{title}”.", title=lesson.title)
