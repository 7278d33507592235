"""A learner's review: one thing done well, one moment to try again, and the lesson that teaches it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Any

from companion.analysis.decision import Decision, joined
from companion.analysis.diagram import Diagram, Marks
from companion.analysis.games import SUBJECTS
from companion.game.options import colour
from companion.game.record import Record
from companion.rules.player import Player
from companion.teaching.backgammon import skills as backgammon
from companion.teaching.lessons import Lesson, LessonStep, named
from companion.teaching.reversi import skills as reversi
from companion.teaching.skill import Skill
from companion.teaching.thinker import Thinker
from companion.text import Text, phrase

Made = tuple[Decision, str]

SKILLS = {"reversi": reversi.SKILLS, "backgammon": backgammon.SKILLS}
MOMENT = "moment"  # the name of its lesson, which is in no list


@dataclass(frozen=True)
class LookBack:
    player: Player
    praise: Text
    diagram: Diagram  # of the move that is praised
    moment: Lesson | None  # of one step
    lesson: Lesson


def choices_in(record: Record[Any]) -> tuple[Made, ...]:
    """The moves of its last game that a person made, and had to choose."""
    items = list(SUBJECTS[record.game].items(record))
    made = ((item.decision, item.move) for item in items if item.decision and item.game == items[-1].game)
    return tuple(
        (decision, move)
        for decision, move in made
        if len(decision.moves) > 1
        and not decision.of_cube
        and decision.player is not record.options.companion
    )


def look_backs(thinker: Thinker, game: str, made: Sequence[Made]) -> tuple[LookBack, ...]:
    """One for each person. A review takes minutes, so only the few moves that it may speak of are judged."""
    people = dict.fromkeys(decision.player for decision, _move in made)
    return tuple(
        _look_back(thinker, SKILLS[game], [each for each in made if each[0].player is player])
        for player in people
    )


def _look_back(thinker: Thinker, skills: Sequence[Skill], made: Sequence[Made]) -> LookBack:
    first, move = made[0]
    begun = phrase("You have begun a new game, and that is the hardest part.")
    unmarked = replace(first.diagram(move), marks=Marks())
    praise, diagram = next(_praise(thinker, skills, made), (begun, unmarked))
    moment, lesson = next(_moments(thinker, skills, made), (None, named(skills[0].lesson)))
    return LookBack(first.player, praise, replace(diagram, cube=None), moment, lesson)


def _praise(
    thinker: Thinker, skills: Sequence[Skill], made: Sequence[Made]
) -> Iterator[tuple[Text, Diagram]]:
    skilful = (
        (skill.praise, turn, move) for skill in skills for turn, move in made if move in skill.moves(turn)
    )
    others = ((phrase("Here you found a good move."), turn, move) for turn, move in made)
    for praise, turn, move in chain(skilful, others):
        if not _better(thinker, turn, move):
            yield praise, turn.diagram(move)


def _moments(
    thinker: Thinker, skills: Sequence[Skill], made: Sequence[Made]
) -> Iterator[tuple[Lesson, Lesson]]:
    """Errors where the best move shows a skill that the one played does not. Any that shows it is right."""
    for skill, (turn, move) in product(skills, made):
        answers = skill.moves(turn)
        if answers and move not in answers and _better(thinker, turn, move) in answers:
            lesson = named(skill.lesson)
            yield _exercise(turn, skill, answers, lesson), lesson


def _better(thinker: Thinker, decision: Decision, move: str) -> str | None:
    """The best move, if this one is an error."""
    advice = thinker.judged(decision, move)
    return advice.best.move if advice.loss(move) >= decision.least_error(advice) else None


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
