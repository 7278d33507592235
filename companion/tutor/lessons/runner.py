"""One lesson being taken, step by step. Looks and presses go in, and a view comes out."""

from dataclasses import replace
from typing import Any

from companion.language import N_
from companion.referee.text import Text
from companion.tutor.backgammon.exercise import CheckerExercise
from companion.tutor.decision import joined
from companion.tutor.lessons import Lesson, Step, following
from companion.tutor.lessons.exercise import Exercise, Grade, Verdict
from companion.tutor.reversi.exercise import DiscExercise
from companion.tutor.views import Action, Answer, LessonInput, LessonView, Marks, Phase, Pick
from vision.evidence import Look

EXERCISES: dict[str, type[Exercise[Any]]] = {"reversi": DiscExercise, "backgammon": CheckerExercise}
SET_UP = Text(N_("Make your board look like this. Put the other pieces beside the board."))
NOT_YET = {
    "reversi": Text(
        N_(
            "Make your board look like this. Add a disc at a plus, remove one at a cross, and flip one at"
            " an arrow."
        )
    ),
    "backgammon": Text(
        N_("Make your board look like this. The numbers say how many checkers to add or take away.")
    ),
}
UNCLEAR = Text(N_("I cannot see every piece clearly. Please straighten them a little."))
PUT_BACK = Text(N_("Put the pieces back, and try again."))
NOT_THIS = Text(N_("That move is legal, but there is a better one."))


class Runner:
    def __init__(self, lesson: Lesson, camera: bool, look: Look | None = None) -> None:
        self.lesson = lesson
        self.camera = camera  # until the pupil chooses the screen
        self._look = look
        self._begin(0, None)

    def _begin(self, number: int, before: object) -> None:
        self._number = number
        step = self._step
        self._exercise = EXERCISES[self.lesson.game].of(step.board, step.answers, before)
        self._hinted = False
        self._restart()
        if step.intro:
            self._phase = Phase.INTRO

    def take_up(self, camera: bool) -> None:
        """Go on with the step that was left. The real board may have changed meanwhile."""
        self.camera, self._look = camera, None
        if self._phase not in (Phase.INTRO, Phase.RIGHT):
            self._restart()

    def _restart(self) -> None:
        self._table = self._exercise.start
        self._held: int | None = None
        self._to_set_up = Marks()
        self._verdict = self._exercise.judge(self._table, None, final=False)
        self._phase = Phase.SET_UP if self.camera and self._step.set_up else Phase.TASK
        if self._look and self._phase is Phase.SET_UP:
            self.see(self._look)  # a board that nobody touches gives no new look

    def following(self) -> "Runner | None":
        """The game's next lesson, taken in the same way."""
        lesson = following(self.lesson)
        return Runner(lesson, self.camera, self._look) if lesson else None

    @property
    def _step(self) -> Step:
        return self.lesson.steps[self._number]

    def see(self, look: Look) -> bool:
        """True if the look is known to be right, so that vision may learn the set's colours from it."""
        exercise = self._exercise
        if not self.camera or not (reading := exercise.read(look)):
            return False
        self._look = look
        if self._phase is Phase.SET_UP:
            nearest = min(reading.tables, key=lambda table: len(exercise.misplaced(table)))
            self._to_set_up = exercise.to_set_up(nearest)
            if not exercise.misplaced(nearest):
                self._phase = Phase.TASK
            return self._phase is Phase.TASK
        if self._phase in (Phase.TASK, Phase.WRONG) and not self._step.options:
            # The board may lie any way round: take the way that makes most sense of it.
            judged = [(exercise.judge(table, None, final=False), table) for table in reading.tables]
            verdict, self._table = max(judged, key=lambda pair: self._sense(*pair))
            fair = reading.clear or verdict.grade in (Grade.UNDER_WAY, Grade.RIGHT)
            self._grade(verdict if fair else Verdict(Grade.UNDER_WAY, UNCLEAR))
            return verdict.grade is Grade.RIGHT
        return False

    def _sense(self, verdict: Verdict, table: object) -> tuple[bool, int, int]:
        return verdict.grade is Grade.RIGHT, -len(self._exercise.misplaced(table)), verdict.grade.value

    def do(self, asked: LessonInput) -> None:
        """Whatever the view does not offer just now is ignored."""
        view = self.view
        if isinstance(asked, Answer) and 0 <= asked.option < len(view.options):
            self._grade(Verdict(Grade.RIGHT if asked.option == self._step.answer else Grade.OTHER_MOVE))
        elif isinstance(asked, Pick) and view.places:
            self._table, self._held = self._exercise.pick(self._table, self._held, asked.place)
            self._grade(self._exercise.judge(self._table, self._held, final=False))
        elif asked in view.actions:
            self._act(asked)

    def _act(self, action: LessonInput) -> None:
        if action is Action.HINT and self._phase is Phase.WRONG:
            self._restart()
            self._hinted = True
        elif action is Action.HINT:
            self._hinted = not self._hinted
        elif action is Action.END_TURN:
            self._grade(self._exercise.judge(self._table, None, final=True))
        elif self._phase is Phase.SET_UP:
            self.camera = False
            self._restart()
        elif self._phase in (Phase.INTRO, Phase.TASK, Phase.WRONG):
            self._restart()
        elif self._number + 1 < len(self.lesson.steps):
            self._begin(self._number + 1, self._table)
        else:
            self._phase = Phase.DONE

    def _grade(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._phase = {Grade.RIGHT: Phase.RIGHT, Grade.UNDER_WAY: Phase.TASK}.get(verdict.grade, Phase.WRONG)

    @property
    def view(self) -> LessonView:
        lesson, step, phase = self.lesson, self._step, self._phase
        text, marks, actions = self._shown()
        diagram = self._exercise.diagram(self._table, marks)
        if phase is Phase.SET_UP:  # nothing but what to change
            diagram = replace(diagram, marks=self._to_set_up, dice=())
        elif phase in (Phase.INTRO, Phase.DONE):
            diagram = replace(diagram, dice=())
        picking = phase is Phase.TASK and not step.options and not self.camera
        return LessonView(
            lesson.name,
            lesson.title,
            self._number + 1,
            len(lesson.steps),
            phase,
            text,
            diagram,
            actions,
            step.options if phase is Phase.TASK else (),
            self._exercise.places(self._table, self._held) if picking else (),
            last=following(lesson) is None,
        )

    def _shown(self) -> tuple[Text, Marks | None, tuple[Action, ...]]:
        step, verdict = self._step, self._verdict
        match self._phase:
            case Phase.INTRO if step.intro:
                return step.intro, Marks(), (Action.NEXT,)
            case Phase.SET_UP:
                return (
                    SET_UP if self._to_set_up == Marks() else NOT_YET[self.lesson.game],
                    None,
                    (Action.NEXT,),
                )
            case Phase.RIGHT:
                return step.praise, verdict.marks, (Action.NEXT,)
            case Phase.DONE:
                return self.lesson.summary, None, (Action.NEXT,)
            case Phase.WRONG:
                put_back = PUT_BACK if self.camera and not step.options else None
                return (
                    joined(verdict.text or step.retry or NOT_THIS, put_back),
                    verdict.marks,
                    (Action.NEXT, Action.HINT),
                )
        if step.options:
            return step.hint if self._hinted and step.hint else step.task, verdict.marks, (Action.HINT,)
        moved = self._table != self._exercise.start
        actions = (Action.HINT, *((Action.END_TURN, Action.AGAIN) if moved else ()))
        if self._hinted and step.hint and not (verdict.marks.lifted or verdict.marks.lines):
            return step.hint, replace(verdict.marks, legal=self._exercise.starts(self._table)), actions
        return verdict.text or step.task, verdict.marks, actions
