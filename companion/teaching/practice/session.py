"""Puzzles, one after another. Each is run as a lesson of one step, on the screen or on the real board."""

import random
from collections.abc import Callable, Sequence
from concurrent import futures
from dataclasses import replace

from companion.analysis.decision import Refutation, joined
from companion.engines.outside import PATIENCE, Engines
from companion.rules.player import Player
from companion.teaching.lessons import Lesson, LessonStep, named
from companion.teaching.lessons.runner import PUT_BACK, Runner
from companion.teaching.practice.puzzle import Puzzle
from companion.teaching.practice.themes import generated
from companion.teaching.views import LessonAction, LessonInput, LessonPhase, LessonView, PickOption, PickPlace
from companion.text import Text, phrase
from vision.evidence import Look

NAME = "puzzles"
ROUND = 5  # puzzles, which the progress bar counts
PONDERING = phrase("Let me see…"), None
LAST = phrase("That was the last one for now.")


class Practice:
    """No call waits for an engine, but `follow` may be told to. `view` is None while there is no puzzle."""

    def __init__(
        self, puzzles: str | Sequence[Puzzle], camera: bool, rng: random.Random | None = None
    ) -> None:
        """`puzzles` are a person's own, or the name of the lesson whose puzzles are to be made."""
        self._attempts: list[tuple[str, bool]] = []
        self._own = () if isinstance(puzzles, str) else puzzles
        self._title = named(puzzles).title if isinstance(puzzles, str) else phrase("Your own mistakes")
        self._camera, self._rng, self._engines = camera, rng or random.Random(), Engines.installed(PATIENCE)
        self._thread = futures.ThreadPoolExecutor(1, "puzzles")
        self._supply: Callable[[int], Puzzle] = (
            (lambda _count: generated(puzzles, self._rng, self._engines))
            if isinstance(puzzles, str)
            else puzzles.__getitem__
        )
        self._count = 0
        self._coming: futures.Future[Puzzle] = self._thread.submit(self._supply, 0)
        self._current: _Try | None = None
        self._moving_on = True
        self._look: Look | None = None

    @property
    def game(self) -> str | None:
        return self._current.puzzle.game if self._current else None

    def follow(self, wait: bool = False) -> bool:
        """Take up what has been worked out since the last call, and say whether there was anything."""
        if self._moving_on and (wait or self._coming.done()):
            self._moving_on, self._current = False, None
            if not self._coming.exception():  # as there is after the last
                self._count += 1
                self._current = _Try(self._coming.result(), self._camera, self._look, self._refute)
                self._coming = self._thread.submit(self._supply, self._count)
            return True
        return self._current is not None and self._current.follow(wait)

    def see(self, look: Look) -> bool:
        self._look = look
        confirmed = self._current is not None and self._current.see(look)
        self._take_note()
        return confirmed

    def do(self, asked: LessonInput) -> None:
        if not (attempt := self._current):
            return
        if attempt.solved:
            self._moving_on = self._moving_on or asked is LessonAction.NEXT
        else:
            attempt.do(asked)
            if self._own and isinstance(asked, PickPlace):  # whoever has played a game knows how to flip
                attempt.flip()
            self._camera = attempt.camera
            self._take_note()

    @property
    def view(self) -> LessonView | None:
        if not self._current:
            return None
        view, steps = self._current.view, len(self._own) or ROUND
        if self._current.solved and self._count == len(self._own):
            view = replace(view, text=joined(view.text, LAST))
        return replace(view, title=self._title, step=(self._count - 1) % steps + 1, steps=steps)

    def take_attempts(self) -> list[tuple[str, bool]]:
        """New first answers to own puzzles: each position, and whether it was solved unaided."""
        attempts, self._attempts = self._attempts, []
        return attempts

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._engines.close()

    def _refute(self, puzzle: Puzzle, move: str) -> futures.Future[Refutation]:
        return self._thread.submit(puzzle.refutation, self._engines, move)

    def _take_note(self) -> None:
        if self._own and (attempt := self._current) and attempt.move and not attempt.noted:
            attempt.noted = True
            self._attempts.append((attempt.puzzle.position, attempt.solved and not attempt.hints))


class _Try:
    """The lesson's runner follows the pieces and teaches the rules. A legal move is answered here."""

    def __init__(
        self,
        puzzle: Puzzle,
        camera: bool,
        look: Look | None,
        refute: Callable[[Puzzle, str], futures.Future[Refutation]],
    ) -> None:
        self.puzzle, self.hints, self.noted = puzzle, 0, False
        self.move: str | None = None
        self._refuting: futures.Future[Refutation] | None = None
        self._refutation: Refutation = PONDERING
        self._refute = refute
        self._restart(camera, look)

    def _restart(self, camera: bool, look: Look | None) -> None:
        decision = self.puzzle.decision
        keys = decision.lesson_board() | {"task": "", "praise": ""}
        options = tuple(Text("{move}", {"move": decision.label(move)}) for move in decision.moves)
        side = Player(keys.get("turn", Player.WHITE))
        step = replace(LessonStep.read(keys), task=self.puzzle.question(side))
        if decision.of_cube:
            step = replace(step, options=options, set_up=False)
        else:
            step = replace(step, answers=self.puzzle.answers)
        self._runner = Runner(Lesson(NAME, self.puzzle.game, Text(""), Text(""), (step,)), camera, look)
        self._look, self.move, self._refuting, self._refutation = look, None, None, PONDERING

    @property
    def camera(self) -> bool:
        return self._runner.camera

    @property
    def solved(self) -> bool:
        return self.move in self.puzzle.answers

    def follow(self, wait: bool) -> bool:
        if not (self._refuting and (wait or self._refuting.done())):
            return False
        self._refutation, self._refuting = self._refuting.result(), None
        return True

    def see(self, look: Look) -> bool:
        self._look = look
        confirmed = self._runner.see(look)
        if self.move and not self.solved and not self.puzzle.decision.of_cube:
            again = Runner(self._runner.lesson, self.camera, look)
            if again.view.phase is LessonPhase.TASK:  # the pieces have been put back
                self._restart(self.camera, look)
        self._grade()
        return confirmed

    def do(self, asked: LessonInput) -> None:
        moves = self.puzzle.decision.moves
        wrong = self.move or self._runner.view.phase is LessonPhase.WRONG
        if wrong and asked in (LessonAction.NEXT, LessonAction.HINT):
            self._restart(self.camera, self._look)
        elif isinstance(asked, PickOption) and 0 <= asked.option < len(self.view.options):
            self._answer(moves[asked.option])
        elif asked is not LessonAction.HINT and not self.move:
            self._runner.do(asked)
            self._grade()
        if asked is LessonAction.HINT and self._runner.view.phase is LessonPhase.TASK:  # or it would not show
            self.hints += 1

    def flip(self) -> None:
        for line in () if self.move else self._runner.view.diagram.marks.lines:
            for disc in line.discs:
                self.do(PickPlace(disc))

    def _grade(self) -> None:
        view = self._runner.view
        move = None if self.move else self.puzzle.decision.move_to(view.diagram)
        if move and view.phase is (LessonPhase.RIGHT if move in self.puzzle.answers else LessonPhase.WRONG):
            self._answer(move)

    def _answer(self, move: str) -> None:
        self.move = move
        if not self.solved:
            self._refuting = self._refute(self.puzzle, move)

    @property
    def view(self) -> LessonView:
        view, puzzle = self._runner.view, self.puzzle
        if not self.move:
            return self._hinted(view) if self.hints and view.phase is LessonPhase.TASK else view
        view = replace(view, actions=(LessonAction.NEXT,), options=(), places=(), position=puzzle.position)
        if self.solved:
            return replace(view, phase=LessonPhase.RIGHT, text=puzzle.why)
        words, reply = self._refutation
        put_back = PUT_BACK if self.camera and not puzzle.decision.of_cube else None
        return replace(
            view,
            phase=LessonPhase.WRONG,
            text=joined(words, put_back),
            diagram=reply or view.diagram,
            actions=(LessonAction.NEXT, LessonAction.HINT),
        )

    def _hinted(self, view: LessonView) -> LessonView:
        """First the idea, and then the move."""
        decision, best = self.puzzle.decision, self.puzzle.answers[0]
        if self.hints == 1:
            return replace(view, text=decision.merit(best).idea or view.text)
        answer = decision.diagram(best)
        untouched = view.diagram.position == answer.position and view.diagram.marks.lifted is None
        diagram = replace(view.diagram, marks=answer.marks) if untouched else view.diagram
        return replace(view, text=phrase("Best: {move}.", move=decision.label(best)), diagram=diagram)
