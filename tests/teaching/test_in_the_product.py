"""Teaching in the whole live companion, worked by its four buttons."""

from companion.game.state import Phase
from companion.rules.player import Player
from companion.teaching import opponent
from companion.teaching.lessons import named
from companion.teaching.views import LessonPhase, Topic
from tests.app.rig import running
from tests.app.test_camera import filming
from tests.teaching.learner import learner
from tests.teaching.test_lessons import solution
from tools.simulator.table import ReversiTable


def test_a_lesson_is_set_up_and_answered_under_the_camera():
    table = ReversiTable(1_000_200, resolution=(640, 480))
    table.lay(["." * 8] * 8)
    with filming(table.picture()) as rig:
        rig.until(lambda: rig.table.feed.sight is not None)
        for item in ("Learn", "Reversi", "2. Whole rows"):
            rig.choose(item)
        tutor = rig.table.tutor
        assert tutor.lesson.phase is LessonPhase.SET_UP
        start = tutor.lesson.diagram
        for position, phase in [
            (start.position, LessonPhase.TASK),
            (solution(named(tutor.lesson.name).steps[0], start)[1], LessonPhase.RIGHT),
        ]:
            table.lay(position.rows)
            rig.lens.picture = table.picture()
            rig.until(lambda: tutor.lesson.phase is phase)  # noqa: B023
        rig.choose("Next")
        assert (tutor.lesson.step, tutor.lesson.phase, rig.events) == (2, LessonPhase.SET_UP, [])


def test_a_lesson_goes_on_at_the_same_step_after_a_restart_for_that_person_alone():
    def step_on_opening(rig):
        rig.choose("4. Where you may play")
        step = rig.table.tutor.lesson.step
        rig.screen.ui.close()
        return step

    with running(flags={"first_start_done": True}) as rig:
        rig.app.change_settings({"person": "Kari"})
        rig.choose("Learn", "Reversi", "4. Where you may play", "No", "Next")
    with running(flags={"first_start_done": True}) as rig:
        rig.choose("Learn", "Reversi")
        for person, step in (("Kari", 2), ("Ola", 1), ("Kari", 2)):
            rig.app.change_settings({"person": person})
            assert step_on_opening(rig) == step


def test_a_hidden_game_is_not_spoken_until_it_is_shown_again():
    with learner("buttons", "en") as child:
        child.begin("reversi")
        child.ui.close(1)
        child.rig.choose("Learn", "Reversi", "2. Whole rows")
        child.transcript.clear()
        child.ui.close(1)
        child.wait()
        assert child.transcript == []
        child.rig.screen.show_game()
        child.wait()
        assert ("voice", "Your turn.") in child.transcript


def test_a_game_against_the_companion_with_hints_is_then_reviewed(monkeypatch):
    monkeypatch.setattr(opponent, "PAUSE", 0)
    flags = {
        "first_start_done": True,
        "game": "reversi",
        "variant": "6x6",
        "mode": "teach",
        "opponent": "white",
    }
    with running(flags=flags | {"black_help": "hints"}) as rig:
        tutor = rig.table.tutor
        rig.choose("New game")
        rig.choose("Play on the screen")
        rig.until(lambda: tutor.teaching and tutor.teaching.can_hint)
        for topic in (Topic.IDEA, Topic.HINT):
            rig.press("help")
            rig.until(lambda: tutor.teaching.topic is topic)  # noqa: B023
        assert tutor.teaching.marks.square in rig.view.position.legal_moves
        while rig.view.phase is not Phase.OVER:
            rig.choose(rig.view.position.name(rig.view.position.legal_moves[0]))
            rig.until(lambda: rig.view.turn is not Player.WHITE)
        rig.press("help")
        rig.until(lambda: rig.app.review().progress == 1)
        review = rig.app.review()
        assert len(review.lead) == rig.view.moves + 1
        assert [mistake.player for mistake in review.mistakes] == [Player.BLACK] * 3
        rig.until(lambda: "Biggest mistakes" in rig.screen.ui.canvas.written)
        assert "The companion" in rig.screen.ui.canvas.written
