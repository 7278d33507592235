import json
import random
import shutil
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from companion.analysis.backgammon.decision import Accepting, CheckerPlay, Doubling, Taking
from companion.analysis.decision import BUILT_IN, Strength
from companion.analysis.grading import graded, reviewing
from companion.analysis.reversi.decision import DiscMove
from companion.cli import main
from companion.engines import outside as engines_module
from companion.engines.backgammon.cube import match_equity
from companion.engines.backgammon.gnubg import Gnubg
from companion.engines.outside import Engines, probe
from companion.engines.programs import find_program
from companion.engines.reversi import patterns
from companion.engines.reversi.rhino import Rhino
from companion.game.options import Options
from companion.game.record import Record
from companion.rules import backgammon, reversi
from companion.rules.backgammon import Cube, Match, Rules, Situation, Variant, Win
from companion.rules.player import Player
from companion.rules.reversi.variant import STANDARD
from companion.teaching.lessons.rulebook import rules_of
from tests.game import records
from tests.gnubg import needs_gnubg
from tools.tutor import benchmark

needs_rhino = pytest.mark.skipif(not find_program("gtp-rhino"), reason="gtp-rhino is not installed")
START = backgammon.Position.start()
OPENING = CheckerPlay(Situation(START, dice=(3, 1)))
ENDING = DiscMove(reversi.Position.from_rows("--OXXOO-" + "OOXXOOXX" * 6 + "-OXXOO--"))
BOOK = {"31": "8/5 6/5", "42": "8/4 6/4", "53": "8/3 6/3", "61": "13/7 8/7", "65": "24/13"}


@pytest.fixture(scope="module", params=["builtin", pytest.param("gnubg", marks=needs_gnubg)])
def engines(request):
    with Engines.installed() if request.param == "gnubg" else Engines() as engines:
        yield engines
        assert request.param == "builtin" or engines.gnubg.trouble is None


def hint(capsys, *arguments):
    assert main(["hint", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("engine", ["builtin", pytest.param("gnubg", marks=needs_gnubg)])
@pytest.mark.parametrize("roll", BOOK)
def test_hint_gives_the_book_opening(capsys, engine, roll):
    answer = hint(capsys, "backgammon", START.id, roll, "--engine", engine.replace("gnubg", "auto"))
    plays = {str(play): play.result.id for play in START.legal_plays(backgammon.parse_dice(roll))}
    scores = [move["score"] for move in answer["moves"]]
    assert (answer["engine"], answer["moves"][0]["move"]) == (engine, BOOK[roll])
    assert {move["move"]: move["position_id"] for move in answer["moves"]} == plays
    assert scores == sorted(scores, reverse=True)


@needs_rhino
def test_hint_scores_every_move_of_an_ending_exactly(capsys, shared):
    board, *scored = (
        (shared / "conformance/reversi-endgames.obf").read_text().splitlines()[4].rstrip("; ").split("; ")
    )
    scores = {move.lower(): int(score) for move, score in (each.split(":") for each in scored)}
    answer = hint(capsys, "reversi", *board.split())
    assert (answer["engine"], answer["exact"]) == ("gtp-rhino", True)
    assert {move["move"]: move["score"] for move in answer["moves"]} == scores


def test_the_patterns_search_makes_the_rules_own_moves():
    rng = random.Random(5)
    for turn in benchmark.reversi_game(dict.fromkeys(Player, lambda turn: rng.choice(turn.moves)), STANDARD):
        now = turn.position
        for position in (now, now.with_turn(now.turn.opponent)):
            sides = position.turn, position.turn.opponent
            owns, others, _ = patterns.children(
                *(np.array([position.discs(side)], np.uint64) for side in sides)
            )
            afters = [position.play(square) for square in position.legal_moves] or [position]
            assert [*zip(others.tolist(), owns.tolist(), strict=True)] == [
                tuple(map(after.discs, sides)) for after in afters
            ]


def test_hint_for_people_gives_the_reason_and_takes_a_board_that_looks_like_an_option(capsys):
    assert (
        main(["hint", "reversi", "--engine", "builtin", "-" * 9 + "O" + "-" * 8 + "X" + "-" * 45, "X"]) == 0
    )
    assert "a1: It wins the game." in capsys.readouterr().out


def test_hint_with_nothing_to_move_lists_no_moves(capsys):
    closed_out = backgammon.Position.of({25: 1}, dict.fromkeys(range(1, 7), 2))
    assert hint(capsys, "backgammon", closed_out.id, "31")["moves"] == []
    assert hint(capsys, "reversi", "X" * 8 + "-" * 56, "O")["moves"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["backgammon", "nonsense", "31"], "not a position ID"),
        (["backgammon", START.id, "71"], "not a roll"),
        (["backgammon", "AAAAAAAAAAAAAA", "31"], "the game is over"),
        (["reversi", "--XO", "X"], "not 4"),
        (["reversi", "-" * 63 + "?", "X"], "neither a disc"),
        (["reversi", "-" * 64, "Z"], "side to move"),
    ],
)
def test_hint_names_what_is_wrong_with_its_input(capsys, arguments, cause):
    assert main(["hint", *arguments]) == 1
    assert cause in capsys.readouterr().err


def race(own, other, **match):
    return Situation(backgammon.Position.of(own, other), Match(**match), Player.WHITE)


EVEN, AHEAD = {4: 5, 5: 5, 6: 5}, {3: 3, 4: 3, 5: 4}


@pytest.mark.parametrize(
    ("decision", "best"),
    [
        (Doubling(Situation(START)), "roll"),
        (Taking(Situation(START)), "take"),
        (Doubling(race(AHEAD, EVEN)), "double"),
        (Taking(race(AHEAD, EVEN)), "drop"),
        (Doubling(race(EVEN, AHEAD, cube=Cube(2, Player.WHITE))), "roll"),
        (Doubling(race(AHEAD, EVEN, cube=Cube(2, Player.WHITE))), "double"),
        # The last roll: 19 of 36 bear both off.
        (Doubling(race({5: 1, 2: 1}, {1: 1})), "double"),
        (Taking(race({5: 1, 2: 1}, {1: 1})), "take"),
        # After the Crawford game the trailer doubles at once.
        (Doubling(Situation(START, Match(Rules(7), 2, 6), Player.WHITE)), "double"),
        # A drop would lose the match, so any chance will do.
        (
            Taking(
                race({4: 4, 5: 4, 6: 4}, EVEN, rules=Rules(7), white=5, black=4, cube=Cube(2, Player.WHITE))
            ),
            "take",
        ),
        # Too good: a gammon is nearly sure. Under the Jacoby rule it would not count.
        (Doubling(race({1: 2, 2: 2, 3: 2}, {13: 8, 18: 7})), "roll"),
        (Doubling(race({1: 2, 2: 2, 3: 2}, {13: 8, 18: 7}, rules=Rules(jacoby=True))), "double"),
    ],
)
def test_cube_action(engines, decision, best):
    assert decision.advice(engines).best.move == best


@pytest.mark.parametrize(("times", "best"), [(Win.SINGLE, "refuse"), (Win.GAMMON, "accept")])
def test_a_resignation_must_be_worth_what_the_game_is(times, best):
    gammonish = race({1: 2, 2: 2}, {13: 15}, resignation=(Player.BLACK, times))
    assert Accepting(gammonish).advice(Engines()).best.move == best


def test_in_a_lost_race_the_gammon_is_saved_and_the_most_checkers_go_off(engines):
    lost = replace(race({1: 2, 2: 2, 3: 2, 4: 4, 5: 2, 6: 3}, {3: 2}), dice=(3, 4))
    advice = CheckerPlay(lost).advice(engines)
    assert (advice.best.move, advice.engine == BUILT_IN) == ("4/off 3/off", engines.gnubg.engine is None)


def test_match_equities_are_near_the_published_ones():
    published = {(1, 2): 0.68, (1, 3): 0.75, (2, 3): 0.60, (2, 4): 0.67, (3, 7): 0.76, (5, 5): 0.5}
    for (away, other), chance in published.items():
        assert match_equity(away, other, True) == pytest.approx(chance, abs=0.02)
        assert match_equity(other, away, True) == pytest.approx(1 - match_equity(away, other, True))


@pytest.mark.parametrize("score", [(0, 0), (999, 0), (0, 999), (500, 520)])
def test_a_very_long_match_is_advised_on(engines, score):
    situation = Situation(START, Match(Rules(1000), *score), Player.WHITE, (3, 1))
    assert CheckerPlay(situation).advice(engines).best.move in OPENING.moves


@needs_gnubg
def test_gnubg_values_a_game_with_no_cube_by_its_chances_alone():
    cubeless = CheckerPlay(Situation(START, Match(Rules(cube=False)), dice=(3, 1)))
    with Engines.installed() as engines:
        plain, cubeful = (each.graded(engines, "6/2") for each in (cubeless, OPENING))
        assert cubeless.luck(engines, opening=False) == pytest.approx(0.08, abs=0.02)
    assert plain.engine == Gnubg.name and cubeful.best.score > plain.best.score + 0.03
    for choice in (plain.best, plain.of("6/2")):
        won, lost = choice.gammons
        assert choice.score == pytest.approx(choice.lead + won - lost, abs=0.012)  # but for backgammons


@needs_gnubg
def test_the_built_in_engine_plays_nearly_as_gnubg_does():
    with benchmark.judge() as judge:
        turns = islice(benchmark.plays_to_choose(random.Random(1_000_001)), 0, 60, 3)
        losses = [benchmark.judged(turn, judge, turn.advice(Engines()).best.move) for turn in turns]
    assert sum(losses) / len(losses) <= 0.02


@pytest.mark.parametrize(
    "variant",
    [reversi.Variant(6), reversi.Variant(10, first=Player.WHITE), reversi.Variant(reverse=True)],
    ids=str,
)
def test_the_built_in_engine_wins_the_variants_against_chance(variant):
    rng = random.Random(1)

    def glance(turn):
        return turn.advice(Engines(), Strength.GLANCE).best.move

    assert benchmark.reversi_wins(glance, lambda turn: rng.choice(turn.moves), 4, variant) == 4


@needs_rhino
def test_both_reversi_engines_count_an_ending_alike():
    rng = random.Random(2)
    with Engines.installed() as engines:
        for _ in range(4):
            turns = benchmark.reversi_game(dict.fromkeys(Player, benchmark.greedy(rng)), reversi.Variant())
            for turn in (turn for turn in turns if turn.moves and turn.position.empties in (3, 6)):
                theirs, ours = turn.advice(engines), turn.advice(Engines())
                assert (theirs.engine, set(theirs.choices)) == (Rhino.name, set(ours.choices))


def test_the_variants_never_go_to_rhino():
    with Engines(rhino=Rhino(["/nonexistent"])) as engines:
        for variant in (reversi.Variant(6), reversi.Variant(reverse=True)):
            assert DiscMove(reversi.Position.start(variant)).advice(engines, Strength.BEST).engine == BUILT_IN
        assert engines.rhino.trouble is None


def pretend(source):
    return [sys.executable, "-S", "-u", "-c", source]


ANSWERS = "import sys\nfor line in sys.stdin:\n    if {last!r} in line: print({answer!r})"
HINT = "Position ID: {}\n 1. Cubeful 2-ply {}  Eq.: +0.2\n  0.5 0.1 0.0 - 0.5 0.1 0.0\nThe prompt is"


@pytest.mark.parametrize(
    ("source", "trouble"),
    [
        ("import time; time.sleep(60)", "no answer"),
        ("pass", "stopped|Broken pipe"),
        ("while True: print('y' * 9999)", "no end"),
        (ANSWERS.format(last="prompt", answer=HINT.format(START.id, "24/13")), "not legal"),
        (ANSWERS.format(last="prompt", answer=HINT.format(START.id, "8/5 6/5")), "did not list"),
        (ANSWERS.format(last="prompt", answer=HINT.format("sGfwATDgc/ABMA", "8/5 6/5")), "did not take"),
    ],
)
def test_the_built_in_engine_answers_for_a_broken_gnubg(source, trouble):
    with Engines(Gnubg(pretend(source), timeout=0.3 if "sleep" in source else 30)) as engines:
        advice = OPENING.advice(engines)
        assert (advice.engine, advice.best.move) == (BUILT_IN, "8/5 6/5")
        assert any(words in engines.gnubg.trouble for words in trouble.split("|"))


@pytest.mark.parametrize(
    "answer", ["=\n\n=\n\n= B+\n\n=1", "=\n\n= pass\n\n=1", "? syntax error\n\n= F5\n\n=1"]
)
def test_an_answer_of_rhino_that_does_not_fit_is_never_shown(answer):
    with Engines(rhino=Rhino(pretend(ANSWERS.format(last="komi", answer=answer)))) as engines:
        assert ENDING.advice(engines).engine == BUILT_IN
        assert "gtp-rhino" in engines.rhino.trouble


@needs_rhino
def test_an_engine_lives_on_between_questions_and_is_replaced_when_it_dies():
    with Engines.installed() as engines:
        process = engines.rhino.engine.process
        ENDING.advice(engines)
        first = process._child
        ENDING.advice(engines)
        assert process._child is first
        first.kill()
        first.wait()
        assert DiscMove(ENDING.position.with_turn(Player.WHITE)).advice(engines).engine == Rhino.name
        second = process._child
    assert second is not first and second.poll() is not None


def test_an_engine_that_keeps_failing_is_given_a_rest(tmp_path, monkeypatch):
    starts = tmp_path / "starts"
    with Engines(Gnubg(pretend(f"open({str(starts)!r}, 'a').write('x')"))) as engines:
        for _ in range(4):
            OPENING.advice(engines, Strength.BEST)
        assert starts.read_text() == "xx"
        later = engines_module.time.monotonic() + engines_module.REST
        monkeypatch.setattr(engines_module, "time", type("Later", (), {"monotonic": lambda: later}))
        OPENING.advice(engines, Strength.BEST)
        assert starts.read_text() == "xxx"


@needs_gnubg
def test_gnubg_needs_no_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "no" / "home"))
    assert probe()[0] == ("gnubg", None)


def test_the_probe_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    assert probe() == [("gnubg", "not installed"), ("gtp-rhino", "not installed")]


@pytest.mark.parametrize("length", [0, 7])
def test_a_backgammon_is_worth_a_gammon_in_tavla(engines, length):
    def best(variant, loser):
        rules = Rules(length, cube=False, variant=variant)
        position = backgammon.Position.of({1: 3}, loser)
        return CheckerPlay(Situation(position, Match(rules), dice=(2, 1))).advice(engines).best.score

    trapped, escaped = {22: 15}, {13: 15}
    assert best(Variant.STANDARD, trapped) > best(Variant.STANDARD, escaped) + 0.5
    assert best(Variant.TAVLA, trapped) == pytest.approx(best(Variant.TAVLA, escaped), abs=0.02)


@pytest.mark.parametrize(
    ("variant", "dice", "good", "bad"),
    [
        (Variant.NACKGAMMON, (6, 1), "13/7 8/7", "13/7 6/5"),
        (Variant.TAVLA, (6, 6), "24/18(2) 13/7(2)", "13/7 8/2(3)"),
    ],
)
def test_a_variant_is_reviewed_from_its_own_start(engines, variant, dice, good, bad):
    plays = records.turn(Player.WHITE, *dice, bad), records.turn(Player.BLACK, 3, 1, "8/5 6/5")
    record = Record(records.match(*plays, variant=variant, cube=variant.has_cube))
    *_, review = reviewing(record, lambda item: graded(item, engines))
    error = review.errors[0]
    assert (error.better.move, review.stood) == (good, ())
    assert Situation.from_xgid(error.position).position == variant.start


def test_the_rule_book_tells_the_variant_in_play():
    def book(variant):
        return rules_of("backgammon", Options(variant=variant, length=5))

    standard, tavla = (
        " ".join(str(rule.text) for rule in book(each)) for each in (Variant.STANDARD, Variant.TAVLA)
    )
    for words in ("three times", "double the stake", "plays both numbers"):
        assert words in standard and words not in tavla
    assert "rolls both dice again" in tavla and "rolls both dice again" not in standard
    assert book(Variant.NACKGAMMON)[0].example.position == Variant.NACKGAMMON.start
