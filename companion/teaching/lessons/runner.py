"""One lesson being taken, step by step. Looks and presses go in, and a view comes out."""

from dataclasses import replace
from typing import Any

from companion.analysis.decision import joined
from companion.analysis.diagram import Marks
from companion.teaching.backgammon.exercise import CheckerExercise
from companion.teaching.exercise import Correctness, Exercise, Verdict
from companion.teaching.lessons import Lesson, LessonStep, following
from companion.teaching.reversi.exercise import DiscExercise
from companion.teaching.views import LessonAction, LessonInput, LessonPhase, LessonView, PickOption, PickPlace
from companion.text import Text, phrase
from vision.evidence import Look

EXERCISES: dict[str, type[Exercise[Any]]] = {"reversi": DiscExercise, "backgammon": CheckerExercise}
SET_UP = phrase("Make your board look like this. Put the other pieces beside the board.")
NOT_YET = {
    "reversi": phrase(
        "Make your board look like this. Add a disc at a plus, remove one at a cross, and flip one at"
        " an arrow."
    ),
    "backgammon": phrase(
        "Make your board look like this. The numbers say how many checkers to add or take away."
    ),
}
UNCLEAR = phrase("I cannot see every piece clearly. Please straighten them a little.")
PUT_BACK = phrase("Put the pieces back, and try again.")
NOT_THIS = phrase("That move is legal, but there is a better one.")


class Runner:
    def __init__(self, lesson: Lesson, camera: bool, look: Look | None = None, step: int = 1) -> None:
        self.lesson = lesson
        self.camera = camera  # until the pupil chooses the screen
        self.look = look
        self._begin(0, None)
        for number in range(1, min(step, len(lesson.steps))):  # a step may go on from the last one's board
            self._begin(number, self._exercise.start if self._step.options else self._exercise.solved)

    def _begin(self, number: int, before: object) -> None:
        self._number = number
        step = self._step
        self._exercise = EXERCISES[self.lesson.game].of(step.board, step.answers, before)
        self._hinted = False
        self._restart()
        if step.intro:
            self._phase = LessonPhase.INTRO

    def _restart(self) -> None:
        self._table = self._exercise.start
        self._held: int | None = None
        self._to_set_up = Marks()
        self._verdict = self._exercise.judge(self._table, None, final=False)
        self._phase = LessonPhase.SET_UP if self.camera and self._step.set_up else LessonPhase.TASK
        if self.look and self._phase is LessonPhase.SET_UP:
            self.see(self.look)  # a board that nobody touches gives no new look

    @property
    def _step(self) -> LessonStep:
        return self.lesson.steps[self._number]

    def see(self, look: Look) -> bool:
        """True if the look is known to be right, so that vision may learn the set's colours from it."""
        exercise = self._exercise
        if not self.camera or not (reading := exercise.read(look)):
            return False
        self.look, tables = look, (*reading.tables, *reading.lenient)
        if self._phase is LessonPhase.SET_UP:
            nearest = min(tables, key=lambda table: len(exercise.misplaced(table)))
            self._to_set_up = exercise.to_set_up(nearest)
            if not exercise.misplaced(nearest):
                self._phase = LessonPhase.TASK
            return self._phase is LessonPhase.TASK and nearest in reading.tables
        if self._phase in (LessonPhase.TASK, LessonPhase.WRONG) and not self._step.options:
            # The board may lie any way round: take the way that makes most sense of it.
            judged = [(exercise.judge(table, None, final=False), table) for table in tables]
            verdict, self._table = max(judged, key=lambda pair: self._sense(reading.tables, *pair))
            fair = reading.clear or verdict.grade in (Correctness.UNDER_WAY, Correctness.RIGHT)
            self._grade(verdict if fair else Verdict(Correctness.UNDER_WAY, UNCLEAR))
            return verdict.grade is Correctness.RIGHT and self._table in reading.tables
        return False

    def _sense(
        self, read: tuple[object, ...], verdict: Verdict, table: object
    ) -> tuple[bool, bool, int, int]:
        right = verdict.grade is Correctness.RIGHT
        return right, table in read, -len(self._exercise.misplaced(table)), verdict.grade.value

    def do(self, asked: LessonInput) -> None:
        """Whatever the view does not offer just now is ignored."""
        view = self.view
        if isinstance(asked, PickOption) and 0 <= asked.option < len(view.options):
            self._grade(
                Verdict(Correctness.RIGHT if asked.option == self._step.answer else Correctness.OTHER_MOVE)
            )
        elif isinstance(asked, PickPlace) and view.places:
            self._table, self._held = self._exercise.pick(self._table, self._held, asked.place)
            self._grade(self._exercise.judge(self._table, self._held, final=False))
        elif asked in view.actions:
            self._act(asked)

    def _act(self, action: LessonInput) -> None:
        if action is LessonAction.HINT and self._phase is LessonPhase.WRONG:
            self._restart()
            self._hinted = True
        elif action is LessonAction.HINT:
            self._hinted = not self._hinted
        elif action is LessonAction.END_TURN:
            self._grade(self._exercise.judge(self._table, None, final=True))
        elif self._phase is LessonPhase.SET_UP:
            self.camera = False
            self._restart()
        elif self._phase in (LessonPhase.INTRO, LessonPhase.TASK, LessonPhase.WRONG):
            self._restart()
        elif self._number + 1 < len(self.lesson.steps):
            self._begin(self._number + 1, self._table)
        else:
            self._phase = LessonPhase.DONE

    def _grade(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._phase = {Correctness.RIGHT: LessonPhase.RIGHT, Correctness.UNDER_WAY: LessonPhase.TASK}.get(
            verdict.grade, LessonPhase.WRONG
        )

    @property
    def view(self) -> LessonView:
        lesson, step, phase = self.lesson, self._step, self._phase
        text, marks, actions = self._shown()
        diagram = self._exercise.diagram(self._table, marks)
        if phase is LessonPhase.SET_UP:  # nothing but what to change
            diagram = replace(diagram, marks=self._to_set_up, dice=())
        elif phase in (LessonPhase.INTRO, LessonPhase.DONE):
            diagram = replace(diagram, dice=())
        picking = phase is LessonPhase.TASK and not step.options and not self.camera
        return LessonView(
            lesson.name,
            lesson.title,
            self._number + 1,
            len(lesson.steps),
            phase,
            text,
            diagram,
            actions,
            step.options if phase is LessonPhase.TASK else (),
            self._exercise.places(self._table, self._held) if picking else (),
            last=following(lesson) is None,
        )

    def _shown(self) -> tuple[Text, Marks | None, tuple[LessonAction, ...]]:
        step, verdict = self._step, self._verdict
        match self._phase:
            case LessonPhase.INTRO if step.intro:
                return step.intro, Marks(), (LessonAction.NEXT,)
            case LessonPhase.SET_UP:
                return (
                    SET_UP if self._to_set_up == Marks() else NOT_YET[self.lesson.game],
                    None,
                    (LessonAction.NEXT,),
                )
            case LessonPhase.RIGHT:
                return step.praise, verdict.marks, (LessonAction.NEXT,)
            case LessonPhase.DONE:
                return self.lesson.summary, None, (LessonAction.NEXT,)
            case LessonPhase.WRONG:
                put_back = PUT_BACK if self.camera and not step.options else None
                return (
                    joined(verdict.text or step.retry or NOT_THIS, put_back),
                    verdict.marks,
                    (LessonAction.NEXT, LessonAction.HINT),
                )
        if step.options:
            return step.hint if self._hinted and step.hint else step.task, verdict.marks, (LessonAction.HINT,)
        moved = self._table != self._exercise.start
        actions = (LessonAction.HINT, *((LessonAction.END_TURN, LessonAction.AGAIN) if moved else ()))
        if self._hinted and step.hint and not (verdict.marks.lifted or verdict.marks.lines):
            return step.hint, replace(verdict.marks, legal=self._exercise.starts(self._table)), actions
        return verdict.text or step.task, verdict.marks, actions
