import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from companion.analysis.backgammon.reasons import shots
from companion.engines.outside import Engines
from companion.engines.reversi.search import anchored
from companion.language import set_language
from companion.presenter.games import picture_of
from companion.presenter.pictures import Mark
from companion.referee.layout import LAYOUTS, Layout
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.teaching.lessons import lessons, named, titles
from companion.teaching.lessons.runner import Runner
from companion.teaching.tutor import Tutor
from companion.teaching.views import LessonAction, LessonPhase, PickOption, PickPlace
from tests.teaching.looks import counts, look_at
from tools.simulator.table import BackgammonTable, ReversiTable
from vision.evidence import Confirmed
from vision.watcher import Watcher

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
BLACK, WHITE = Player.BLACK, Player.WHITE


def solution(step, diagram):
    """The places to pick, and the board that they leave."""
    position = diagram.position
    if isinstance(position, reversi.Position):
        square = position.square(step.answers[0]) if step.answers else position.legal_moves[0]
        return [square, *position.flips(square)], position.play(square)
    plays = [position.find_play(diagram.dice, answer) for answer in step.answers]
    play = (plays or position.legal_plays(diagram.dice))[0]
    return [place for hop in play.steps for place in hop[:2]], play.result


def take(lesson, show=None, confirm=lambda look: None):
    """A good pupil, on the screen or at a board that `show` shows. Yields each step's two diagrams."""
    runner = Runner(lesson, camera=show is not None)

    def see(position):
        if runner.see(look := show(position)):
            confirm(Confirmed.as_read(look))

    for step in lesson.steps:
        if step.intro:
            assert (runner.view.phase, runner.view.text) == (LessonPhase.INTRO, step.intro)
            runner.do(LessonAction.NEXT)
        if runner.view.phase is LessonPhase.SET_UP:
            see(runner.view.diagram.position)
        asked = runner.view
        assert asked.phase is LessonPhase.TASK, asked.diagram.marks
        if step.options:
            runner.do(PickOption(step.answer))
        elif show:
            see(solution(step, asked.diagram)[1])
        else:
            for place in solution(step, asked.diagram)[0]:
                assert place in runner.view.places
                runner.do(PickPlace(place))
        assert (runner.view.phase, runner.view.text) == (LessonPhase.RIGHT, step.praise)
        assert runner.view.diagram.marks.notice == asked.diagram.marks.notice
        assert not runner.view.diagram.marks.steps  # arrows would add checkers to a play that is made
        yield asked.diagram, runner.view.diagram
        runner.do(LessonAction.NEXT)
    assert (runner.view.phase, runner.view.text) == (LessonPhase.DONE, lesson.summary)


def test_each_game_has_eight_lessons_or_more_and_each_uses_the_real_board():
    assert min(len(titles("reversi")), len(titles("backgammon"))) >= 8
    assert all(lesson.steps[0].set_up for lesson in lessons())


@every_lesson
def test_a_lesson_can_be_done_on_the_screen(lesson):
    assert len([*take(lesson)]) == len(lesson.steps)


@every_lesson
def test_a_lesson_can_be_done_however_the_board_lies(lesson):
    for turned, layout in enumerate(LAYOUTS):
        assert [*take(lesson, lambda position: look_at(position, turned, layout))]  # noqa: B023


@every_lesson
def test_a_lesson_can_be_done_from_rendered_frames(lesson):
    seed = 1_000_100 + lessons().index(lesson)
    table = {"reversi": ReversiTable, "backgammon": BackgammonTable}[lesson.game](seed, resolution=(800, 600))
    watcher = Watcher(lesson.game)

    def photograph(position):
        if lesson.game == "reversi":
            table.lay(position.rows)
        else:
            points, bar = counts(position)
            table.lay(points[:12], points[12:], bar)
        look = watcher.glance(table.picture())
        assert look, "the board was not found"
        return look

    assert len([*take(lesson, photograph, watcher.confirm)]) == len(lesson.steps)


def replies(position):
    return {position.name(move): len(position.play(move).legal_moves) for move in position.legal_moves}


def flipped(before, after):
    return after.count(before.turn) - before.count(before.turn) - 1


def white_moves(position):
    return position.names(position.with_turn(WHITE).legal_moves)


def safe(position):
    return anchored(position.black, 8).bit_count()


def plays(position, *dice):
    return {str(play) for play in position.legal_plays(dice)}


def points(position):
    return {point for point in range(1, 25) if position.mover[point] > 1}


# What each step's words say of the position before (a) and after (b). None: the words are of the rules alone.
CLAIMS = {
    "reversi/01-trap-a-disc": [
        lambda a, b: a == reversi.Position.start() and flipped(a, b) == 1,
        lambda a, b: a.turn is WHITE and flipped(a, b) == 1,
    ],
    "reversi/02-whole-rows": [
        lambda a, b: flipped(a, b) == 3 and not b.white,
        lambda a, b: flipped(a, b) == 2 and not b.white,
        lambda a, b: flipped(a, b) == 2 and not b.white,
    ],
    "reversi/03-many-lines": [
        lambda a, b: flipped(a, b) == 4 and not b.white and len(a.lines(a.square("d4"))) == 3,
        lambda a, b: flipped(a, b) == 1 and [b.at(b.square(f"d{n}")) for n in "456"] == [BLACK, WHITE, BLACK],
    ],
    "reversi/04-where-you-may-play": [
        lambda a, b: "f4" not in replies(a),
        lambda a, b: [*replies(a)] == ["d4"] and flipped(a, b) == 1,
        lambda a, b: b.rows[4][5] == "B" and a.name(0) == "a1",
    ],
    "reversi/05-passing": [
        lambda a, b: a.turn is BLACK and a.must_pass,
        lambda a, b: a.turn is WHITE and [*replies(a)] == ["e1"],
        lambda a, b: a.turn is BLACK and a.legal_moves,
    ],
    "reversi/06-who-wins": [
        lambda a, b: not b.white and b.empties and b.outcome.winner is BLACK,
        lambda a, b: (a.outcome.black, a.outcome.white) == (5, 3),
        lambda a, b: (a.outcome.black, a.outcome.white) == (3, 3),
        lambda a, b: a.outcome.white == 3 and replace(a.outcome, reverse=True).winner is WHITE,
    ],
    "reversi/07-corners": [
        lambda a, b: b.at(0) is BLACK and len(a.legal_moves) > 1,
        lambda a, b: a.at(0) is BLACK,
        lambda a, b: b.at(63) is BLACK and safe(b) == 4 and len(a.legal_moves) > 1,
    ],
    "reversi/08-danger-squares": [
        lambda a, b: (
            [*replies(a)] == ["b2", "f6"] and "a1" in white_moves(a.play(9)) and white_moves(b) == ["g7"]
        ),
        lambda a, b: a.at(9) is BLACK and b.at(0) is WHITE,
    ],
    "reversi/09-safe-edges": [
        lambda a, b: (safe(a), safe(b), len(a.legal_moves)) == (1, 4, 2),
        lambda a, b: (safe(a), safe(b), len(a.legal_moves)) == (4, 6, 2),
    ],
    "reversi/10-fewer-moves": [
        lambda a, b: a.count(WHITE) == 3 * a.count(BLACK) and not anchored(a.white, 8),
        lambda a, b: (
            replies(a) == {"h3": 2, "f5": 6, "c6": 6, "c4": 8}
            and (flipped(a, b), len(a.flips(a.square("c4")))) == (1, 3)
        ),
    ],
    "backgammon/01-the-race": [
        lambda a, b: a == backgammon.Position.start() and b.pips[0] == 164,
        None,
        None,
    ],
    "backgammon/02-the-dice": [
        lambda a, b: b.mover[13] == b.mover[7] == 1,
        lambda a, b: a.pips[0] - b.pips[0] == 12,
        lambda a, b: b == a.moved(backgammon.parse_steps("13/8 8/6")),
        None,
        None,
    ],
    "backgammon/03-blocked-points": [
        lambda a, b: a.against(10) == a.against(8) == 2 and plays(a, 3, 2) == {"13/11 9/6", "9/4"},
        lambda a, b: not plays(a, 3, 2) and not a.against(8),
    ],
    "backgammon/04-hitting": [
        lambda a, b: b.opponent[25] and {p for p in plays(a, 4, 1) if "*" in p} == {"13/12 13/9*", "13/9*/8"},
        lambda a, b: b.opponent[25] and {p for p in plays(a, 5, 3) if "*" in p} == {"13/5*"},
    ],
    "backgammon/05-the-bar": [
        lambda a, b: plays(a, 6, 3) == {"bar/16", "bar/22 13/7"},
        lambda a, b: not plays(a, 6, 5),
        lambda a, b: a.closed_out,
    ],
    "backgammon/06-use-both-dice": [
        lambda a, b: plays(a, 6, 4) == {"24/20 8/2"} and a.against(18) == a.against(14) == 2,
        lambda a, b: plays(a, 6, 4) == {"24/18"} and not a.against(20) and a.against(14) == 2,
    ],
    "backgammon/07-bearing-off": [
        lambda a, b: not a.all_home,
        lambda a, b: {play for play in plays(a, 4, 3) if "off" in play} == {"8/4 3/off"},
        lambda a, b: plays(a, 6, 5) == {"4/off 2/off"},
        lambda a, b: plays(a, 4, 3) == {"6/off"},
    ],
    "backgammon/08-winning": [
        lambda a, b: b.win is backgammon.Win.SINGLE and len(plays(a, 2, 1)) == 2,
        lambda a, b: a.win is backgammon.Win.GAMMON,
        lambda a, b: a.win is backgammon.Win.BACKGAMMON and a.against(2),
        lambda a, b: [play.result.win for play in a.legal_plays((2, 1))] == [backgammon.Win.SINGLE],
    ],
    "backgammon/09-the-cube": [lambda a, b: 3 * a.pips[0] < a.pips[1], None, None, None],
    "backgammon/10-making-points": [
        lambda a, b: (
            [points(p.result) - points(a) for p in a.legal_plays((3, 1)) if p.result != b] == [set()] * 15
        ),
        lambda a, b: points(b) - points(a) == {7} and {6, 7, 8} <= points(b),
        lambda a, b: (b.mover[24], b.mover[13]) == (1, a.mover[13] + 1),
    ],
    "backgammon/11-playing-safe": [
        lambda a, b: [play.result for play in a.legal_plays((4, 1)) if not shots(play.result)] == [b],
        lambda a, b: shots(a) == 11,
        lambda a, b: a.pips == (12, 9),
    ],
}


@every_lesson
def test_what_a_lesson_says_is_true_of_its_positions(lesson):
    for number, (claim, (before, after)) in enumerate(zip(CLAIMS[lesson.name], take(lesson), strict=True), 1):
        assert claim is None or claim(before.position, after.position), f"step {number}"


@pytest.mark.parametrize("language", ["en", "nb"])
def test_no_presses_crash_a_lesson_or_make_its_text_too_long(language):
    rng, phases = random.Random(language), set()
    set_language(language)
    try:
        for lesson in lessons():
            runner = Runner(lesson, camera=True)
            for _ in range(150):
                view = runner.view
                assert 0 < len(str(view.text)) <= 200 and (view.actions or view.options)
                phases.add(view.phase)
                offered = [
                    *view.actions,
                    *map(PickPlace, view.places),
                    *map(PickOption, range(len(view.options))),
                ]
                runner.do(
                    rng.choice([*offered * 3, *LessonAction, PickPlace(rng.randrange(-1, 70)), PickOption(7)])
                )
    finally:
        set_language("en")
    assert phases == set(LessonPhase)


def at_the_task(name):
    runner = Runner(named(name), camera=True)
    start = runner.view.diagram.position
    runner.see(look_at(start))
    return runner, start


def test_setting_up_marks_what_is_not_right_yet():
    runner = Runner(named("reversi/02-whole-rows"), camera=True)
    wanted = runner.view.diagram.position
    runner.see(look_at(wanted.with_disc(wanted.square("e4"), None), turned=1))
    assert (runner.view.phase, wanted.names(runner.view.diagram.marks.add)) == (LessonPhase.SET_UP, ["e4"])
    runner.see(look_at(reversi.Position.start(reversi.Variant(6))))
    runner.see(look_at(backgammon.Position.start()))
    assert runner.view.phase is LessonPhase.SET_UP
    runner.do(LessonAction.NEXT)
    assert runner.view.phase is LessonPhase.TASK and runner.view.places


@pytest.mark.parametrize(
    ("discs", "phase", "words"),
    [
        ({"a1": BLACK}, LessonPhase.TASK, "Now flip"),
        ({"h8": BLACK}, LessonPhase.WRONG, "traps nothing"),
        ({"a1": WHITE}, LessonPhase.WRONG, "wrong side up"),
        ({"e5": BLACK}, LessonPhase.WRONG, "does not take a corner"),
        ({"a1": BLACK, "b2": BLACK, "d4": BLACK}, LessonPhase.WRONG, "Flip only"),
        ({"a1": BLACK, "e5": BLACK}, LessonPhase.WRONG, "just one new disc"),
    ],
)
def test_a_wrong_disc_is_explained_until_it_is_put_back(discs, phase, words):
    runner, start = at_the_task("reversi/07-corners")
    table = start
    for name, player in discs.items():
        table = table.with_disc(table.square(name), player)
    runner.see(look_at(table))
    assert runner.view.phase is phase and words in str(runner.view.text)
    runner.see(look_at(start))
    assert runner.view.phase is LessonPhase.TASK and runner.view.text == runner.lesson.steps[0].task


@pytest.mark.parametrize("turned", range(4))
def test_a_disc_of_unclear_colour_holds_up_no_step_and_teaches_vision_nothing(turned):
    runner = Runner(named("reversi/07-corners"), camera=True)
    while runner.view.phase is LessonPhase.INTRO:
        runner.do(LessonAction.NEXT)
    start = runner.view.diagram.position
    solved = solution(runner.lesson.steps[0], runner.view.diagram)[1]
    untouched = reversi.squares_in(start.white & solved.white)[0]

    def shaded(position, white):
        look = look_at(position)
        look.squares[divmod(untouched, 8)] = 0, 1 - white, white
        return replace(look, squares=np.rot90(look.squares, turned))

    assert not runner.see(shaded(start, 0.02)) and runner.view.diagram.marks.flip == (untouched,)
    assert not runner.see(shaded(start, 0.4)) and runner.view.phase is LessonPhase.TASK
    assert not runner.see(shaded(solved, 0.4)) and runner.view.phase is LessonPhase.RIGHT


def test_a_hand_or_an_unclear_square_is_no_fault():
    runner, start = at_the_task("reversi/07-corners")
    wrong = look_at(start.with_disc(63, BLACK))
    runner.see(replace(wrong, hidden=np.eye(8, dtype=bool)))
    wrong.squares[7, 7] = 0.4, 0.6, 0
    assert not runner.see(wrong)
    assert runner.view.phase is LessonPhase.TASK and LessonAction.AGAIN in runner.view.actions


@pytest.mark.parametrize(
    ("white", "phase", "words"),
    [
        ({9: 1}, LessonPhase.TASK, "may land"),
        ({11: 1, 9: 1}, LessonPhase.TASK, "rest of your roll"),
        ({13: 1, 12: 1}, LessonPhase.WRONG, "backwards"),
        ({13: 1, 3: 1}, LessonPhase.WRONG, "Count again"),
        ({13: 1, 4: 1}, LessonPhase.RIGHT, "Well done"),
    ],
)
def test_checkers_are_followed_while_they_move(white, phase, words):
    runner, start = at_the_task("backgammon/03-blocked-points")
    runner.see(look_at(backgammon.Position.of(white, {15: 2, 17: 2})))
    assert runner.view.phase is phase and words in str(runner.view.text)
    assert words != "may land" or runner.view.diagram.marks.landings == (11,)


def test_stopping_with_a_die_unplayed_is_explained():
    runner, _ = at_the_task("backgammon/03-blocked-points")
    runner.see(look_at(backgammon.Position.of({11: 1, 9: 1}, {15: 2, 17: 2})))
    runner.do(LessonAction.END_TURN)
    assert runner.view.phase is LessonPhase.WRONG and "all your dice" in str(runner.view.text)


def test_one_lesson_leads_to_the_next_and_the_last_leads_out():
    with Tutor(Engines()) as tutor:
        *_, before_last, last = titles("reversi")
        tutor.start_lesson(before_last.name)
        for lesson in map(named, (before_last.name, last.name)):
            assert (tutor.lesson.name, tutor.lesson_game) == (lesson.name, "reversi")
            for step in lesson.steps:
                picks = (
                    [PickOption(step.answer)]
                    if step.options
                    else map(PickPlace, solution(step, tutor.lesson.diagram)[0])
                )
                for asked in (*picks, LessonAction.NEXT):
                    tutor.lesson_input(asked)
            assert tutor.lesson.last == (lesson.name == last.name)
            tutor.lesson_input(LessonAction.NEXT)
        assert tutor.lesson is None


def test_setting_up_says_what_to_add_remove_and_flip():
    runner = Runner(named("reversi/02-whole-rows"), camera=True)
    wanted = runner.view.diagram.position
    runner.see(look_at(wanted.with_disc(25, None).with_disc(26, BLACK).with_disc(0, WHITE)))
    picture = picture_of(runner.view.diagram)
    assert picture.marks == {(3, 1): Mark.PLACE, (3, 2): Mark.FLIP, (0, 0): Mark.REMOVE}
    assert picture.wanted == {(3, 1): BLACK}
    runner = Runner(named("backgammon/04-hitting"), camera=True)
    runner.see(look_at(backgammon.Position.of({13: 5, 9: 2}, {6: 2})))
    place = Layout().place
    assert picture_of(runner.view.diagram).changes == {
        place(WHITE, 13): (3, 0),
        place(WHITE, 9): (2, 1),
    }


def test_the_first_lessons_begin_with_the_goal_and_terms_are_told_before_they_are_asked():
    discs, checkers = (
        Runner(named(titles(game)[0].name), camera=True).view for game in ("reversi", "backgammon")
    )
    assert "wins" in str(discs.text) and "wins" in str(checkers.text)
    assert picture_of(checkers.diagram).route
    for term in ("gammon.", "Crawford", "doubling cube", "bearing off"):
        steps = (step for lesson in lessons() for step in lesson.steps)
        first = next(step for step in steps if term in f"{step.intro} {step.task} {step.options}")
        assert term in str(first.intro)


def test_the_tray_and_the_dice_show_what_the_words_say():
    _home, (before, after), *_ = take(named("backgammon/07-bearing-off"))
    assert (picture_of(before).off, picture_of(after).off) == ((0, 0), (1, 0))
    (single, _won), (gammon, _same), *_ = take(named("backgammon/08-winning"))
    assert (picture_of(single).off, picture_of(gammon).off) == ((13, 12), (15, 0))
    runner, _start = at_the_task("backgammon/03-blocked-points")
    runner.see(look_at(backgammon.Position.of({11: 1, 9: 1}, {15: 2, 17: 2})))
    assert runner.view.diagram.dice_left == (3,)


def test_every_task_has_a_hint_which_is_also_there_after_a_wrong_answer():
    assert all(step.hint for lesson in lessons() for step in lesson.steps)
    runner = Runner(named("reversi/04-where-you-may-play"), camera=False)
    runner.do(PickOption(0))
    assert runner.view.phase is LessonPhase.WRONG and runner.view.diagram.marks.notice
    runner.do(LessonAction.HINT)
    assert runner.view.options and runner.view.text == runner.lesson.steps[0].hint


@every_lesson
def test_a_lesson_can_be_taken_up_at_any_step(lesson):
    for number, (asked, _answered) in enumerate(take(lesson), 1):
        view = Runner(lesson, camera=False, step=number).view
        assert (view.step, view.diagram.position) == (number, asked.position)


def test_a_right_answer_cannot_be_guessed_by_its_place_or_by_saying_no():
    questions = [step for lesson in lessons() for step in lesson.steps if step.options]
    for count in (2, 3):
        places = Counter(step.answer for step in questions if len(step.options) == count)
        assert len(places) == count and max(places.values()) - min(places.values()) <= 1
    answers = Counter(str(step.options[step.answer]) for step in questions)
    assert answers["Yes"] > 3 and abs(answers["Yes"] - answers["No"]) <= 1
