import io
import json
import random
from contextlib import closing

import pytest

from companion.analysis.analysing import analysing
from companion.analysis.decision import Strength
from companion.analysis.reversi.decision import DiscMove
from companion.cli import main
from companion.engines.outside import Engines
from companion.game.record import Record
from companion.rules import reversi
from companion.rules.backgammon import Position, Situation
from companion.rules.player import Player
from companion.storage.roster import Standing
from companion.teaching.lessons import titles
from companion.teaching.opponent import LEVELS, choose
from companion.teaching.practice import own
from companion.teaching.practice.puzzle import Puzzle
from companion.teaching.practice.session import Practice
from companion.teaching.practice.themes import CLEAR, THEMES, generated
from companion.teaching.views import LessonAction, LessonPhase, PickOption, PickPlace
from companion.text import Text
from tests.teaching.looks import look_at
from tests.teaching.mistakes import poor_game
from tools.screenshots.family import make
from tools.tutor import benchmark


@pytest.fixture(scope="module")
def engines():
    with Engines.installed() as engines:
        yield engines


@pytest.fixture(scope="module")
def mistakes():
    """Black's poor 6-1, and then Black's wrong drop."""
    *_, review = analysing(Record(poor_game()), None, None, outside=False)
    puzzles = own.puzzles_of("backgammon", review.errors)
    return sorted(puzzles, key=lambda puzzle: puzzle.decision.of_cube)


def started(puzzles, camera=False):
    practice = Practice(puzzles, camera, random.Random(1))
    practice.follow(wait=True)
    return closing(practice)


def test_every_lesson_has_its_puzzles():
    assert list(THEMES) == [title.name for title in titles()]


@pytest.mark.parametrize("lesson", THEMES)
def test_a_generated_puzzles_answer_is_legal_and_the_engines_best_by_a_clear_margin(lesson, engines):
    puzzle = generated(lesson, random.Random(lesson), engines)
    decision, (answer,) = puzzle.decision, puzzle.answers  # as read back from its ID
    advice = decision.advice(engines)
    assert answer in decision.moves and advice.best.move == answer
    assert advice.margin >= CLEAR * decision.blunder
    assert "{" not in f"{puzzle.task} {puzzle.why}"
    with started([puzzle]) as practice:
        practice.do(PickOption(decision.moves.index(answer))) if decision.of_cube else make(
            practice, decision, answer
        )
        assert practice.view.phase is LessonPhase.RIGHT


def test_half_of_the_right_play_is_not_taken_for_the_whole_of_another():
    bearing_off = Situation(Position.of({5: 1, 2: 1, 1: 1}, {1: 2}), turn=Player.WHITE, dice=(5, 2))
    with started([Puzzle("backgammon", bearing_off.xgid, Text(""), ("5/off 2/off",), Text(""))]) as practice:
        for place, phase in zip(
            (5, 0, 2, 0),
            (LessonPhase.TASK, LessonPhase.TASK, LessonPhase.TASK, LessonPhase.RIGHT),
            strict=True,
        ):
            practice.do(PickPlace(place))
            assert practice.view.phase is phase


def test_easy_puzzles_never_run_out():
    with started("reversi/01-trap-a-disc") as practice:
        for count in range(7):
            position = practice.view.diagram.position
            assert (practice.view.phase, practice.view.step) == (LessonPhase.TASK, count % 5 + 1)
            for square in (*position.legal_moves, *position.flips(position.legal_moves[0])):
                practice.do(PickPlace(square))
            practice.do(LessonAction.NEXT)
            practice.follow(wait=True)
        assert practice.take_attempts() == []


def test_a_wrong_answer_is_refuted_and_only_the_first_answer_counts(mistakes):
    play, cube = mistakes
    with started(mistakes) as practice:
        assert not practice.view.position  # to study it would be to see the answer
        make(practice, play.decision, "8/2 6/5")
        assert practice.view.position == play.position
        practice.follow(wait=True)
        view = practice.view
        assert (
            view.phase is LessonPhase.WRONG
            and "gains most with" in str(view.text)
            and "13/7" not in str(view.text)
        )
        assert view.diagram.marks.player is Player.BLACK and any(
            step.hit for step in view.diagram.marks.steps
        )
        practice.do(LessonAction.NEXT)
        make(practice, play.decision, "13/7 8/7")
        assert "In the game you played 8/2 6/5" in str(practice.view.text)
        practice.do(LessonAction.NEXT)
        practice.follow(wait=True)
        assert "doubled" in str(practice.view.text) and [*map(str, practice.view.options)] == ["take", "drop"]
        practice.do(PickOption(0))
        assert "last one" in str(practice.view.text)
        assert practice.take_attempts() == [(play.position, False), (cube.position, True)]
        practice.do(LessonAction.NEXT)
        practice.follow(wait=True)
        assert practice.view is None


def test_a_puzzle_solved_with_hints_is_not_yet_solved(mistakes):
    with started(mistakes) as practice:
        practice.do(LessonAction.HINT)
        assert "13/7" not in str(practice.view.text)
        practice.do(LessonAction.HINT)
        assert {step.end for step in practice.view.diagram.marks.steps} == {7}
        make(practice, mistakes[0].decision, "13/7 8/7")
        assert practice.take_attempts() == [(mistakes[0].position, False)]


def test_a_hint_is_shown_after_an_illegal_tap_and_costs_the_credit_only_when_shown():
    puzzle = generated("reversi/07-corners", random.Random(1), Engines())
    start = puzzle.decision.position
    illegal = next(square for square in range(64) if not start.at(square) and not start.flips(square))
    with started([puzzle]) as practice:
        practice.do(PickPlace(illegal))
        assert practice.view.phase is LessonPhase.WRONG
        practice.do(LessonAction.HINT)
        assert practice.view.text == puzzle.decision.merit(puzzle.answers[0]).idea
    with started([puzzle], camera=True) as practice:
        practice.do(LessonAction.HINT)  # while the board is still to be set up
        for position in (start, start.play(start.square(puzzle.answers[0]))):
            practice.see(look_at(position))
        assert practice.take_attempts() == [(puzzle.position, True)]


def test_a_puzzle_says_which_side_is_yours_on_the_board_that_it_shows(mistakes):
    white_to_move = DiscMove(reversi.Position.start().with_turn(Player.WHITE))
    disc = Puzzle("reversi", white_to_move.id, Text(""), ("c5",), Text(""))
    corner = generated("reversi/07-corners", random.Random(1), Engines())
    for puzzle, side in zip((*mistakes, disc, corner), ("White", "White", "White", "Black"), strict=True):
        with started([puzzle]) as practice:
            assert str(practice.view.text).startswith(f"You play {side}.")
            assert practice.view.diagram.player == side.lower()


def test_a_puzzle_is_set_up_refuted_put_back_and_solved_on_the_real_board():
    puzzle = generated("reversi/07-corners", random.Random(1), Engines())
    start, (right,) = puzzle.decision.position, puzzle.answers
    wrong = next(move for move in puzzle.decision.moves if move != right)
    with started([puzzle], camera=True) as practice:
        for position, phase in [
            (reversi.Position.start(), LessonPhase.SET_UP),
            (start, LessonPhase.TASK),
            (start.play(start.square(wrong)), LessonPhase.WRONG),
            (start, LessonPhase.TASK),
            (start.play(start.square(right)), LessonPhase.RIGHT),
        ]:
            practice.see(look_at(position))
            practice.follow(wait=True)
            assert practice.view.phase is phase
            if phase is LessonPhase.WRONG:
                assert practice.view.diagram.marks.square in position.legal_moves  # White's answer


def test_a_mistake_comes_back_at_longer_and_longer_intervals_until_it_is_solved(mistakes):
    def due(streak, waited):
        return mistakes[1] in own.due(mistakes, {mistakes[1].position: Standing(streak, 1e9)}, 1e9 + waited)

    assert [due(0, 60), due(0, 700)] == [due(1, 80_000), due(1, 90_000)] == [False, True]
    assert [due(2, 3 * own.DAY), due(2, 5 * own.DAY), due(3, 999 * own.DAY)] == [False, True, False]
    assert due(1, -5000)  # a Pi with no network may have lost the time
    assert own.due(mistakes * 2, {mistakes[1].position: Standing(0, 0)}, 1e9) == mistakes[::-1]


def test_the_next_puzzle_is_the_first_to_come_back(mistakes):
    def next_due(*standings):
        return own.next_due(
            mistakes, dict(zip((each.position for each in mistakes), standings, strict=True)), 1e9
        )

    assert next_due(Standing(1, 1e9 - 400), Standing(0, 1e9 - 60)) == 540
    assert next_due(Standing(1, 1e9 - 400), Standing(3, 1e9)) == own.DAY - 400
    assert next_due(Standing(3, 0), Standing(0, 0)) is None


def test_puzzles_are_solved_on_the_command_line(capsys, monkeypatch):
    asked = ["puzzles", "--lesson", "backgammon/7", "--seed", "1", "--count", "1"]
    assert main([*asked, "--json"]) == 0
    (answer,) = json.loads(capsys.readouterr().out)["answers"]
    monkeypatch.setattr("sys.stdin", io.StringIO(f"24/1\n{answer}\n"))
    assert main(asked) == 0
    assert "not a legal move" in (out := capsys.readouterr().out) and "Right!" in out
    assert main(["puzzles", "--lesson", "chess/1"]) == main(["puzzles", "Nobody"]) == 1


def test_the_adaptive_opponent_keeps_a_beginners_games_closer_than_its_best_play_does():
    def margins(level):
        rng = random.Random(1)

        def companion(turn):
            return choose(turn, turn.advice(Engines(), Strength.GLANCE), LEVELS[level], rng)

        policies = {Player.WHITE: companion, Player.BLACK: benchmark.greedy(rng)}
        ends = ([*benchmark.reversi_game(policies, reversi.Variant(6))][-1].position for _ in range(8))
        return sum(abs(end.count(Player.WHITE) - end.count(Player.BLACK)) for end in ends)

    assert margins(0) < margins(5) / 2
