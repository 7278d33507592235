"""One position has one figure wherever it is shown, and what is said of it is true.

The positions are seeded. `COMPANION_SAMPLES=50 pytest -s` tries 50 times as many, and prints the counts.
"""

import json
import os
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from companion.analysis.analysing import analysing, scored
from companion.analysis.backgammon.decision import DOUBLE, DROP, ROLL, TAKE, Doubling, Taking
from companion.analysis.decision import Strength, why_better
from companion.analysis.games import SUBJECTS
from companion.analysis.grading import graded
from companion.analysis.reversi import decision as discs
from companion.analysis.subject import ReviewItem
from companion.cli import main
from companion.engines.outside import PATIENCE, Engines
from companion.rules.backgammon import Cube, Match, Rules, Situation
from companion.rules.player import Player
from companion.rules.reversi.variant import STANDARD
from companion.teaching.practice import own
from tests.engines.test_engines import needs_rhino
from tests.formats.reading import one
from tests.gnubg import gnubg, needs_gnubg
from tools.tutor import benchmark

SAMPLES = int(os.environ.get("COMPANION_SAMPLES", "1"))
RESULT = r"you (win|lose) by (?:about )?(\d+)|it is (?:a draw|about level)"


@pytest.fixture(scope="module")
def engines():
    with Engines.installed(PATIENCE) as engines:
        yield engines
        assert not engines.failures


@pytest.fixture
def counted(request):
    yield (counts := Counter())
    print(f"\n{request.node.name}: {dict(counts)}")
    assert counts


@cache
def solved(position):
    """The final margin for the player to move, by trying every line."""
    if outcome := position.outcome:
        black, white = outcome.tournament
        return black - white if position.turn is Player.BLACK else white - black
    if not position.legal_moves:
        return -solved(position.with_turn(position.turn.opponent))
    return max(-solved(position.play(square)) for square in position.legal_moves)


def margins_in(text):
    return [int(discs or 0) * (-1 if way == "lose" else 1) for way, discs in re.findall(RESULT, str(text))]


def turns_with(empties, count, seed):
    rng = random.Random(seed)
    players = dict.fromkeys(Player, lambda turn: rng.choice(turn.moves))
    while count:
        wanted = rng.choice(empties)
        for turn in benchmark.reversi_game(players, STANDARD):
            if turn.position.empties == wanted and len(turn.moves) > 1:
                count -= 1
                yield turn


def reviewed(decision, move, engines):
    return graded(ReviewItem(1, 1, decision, move), engines).advice


@needs_rhino
def test_an_endings_figures_and_replies_are_those_of_perfect_play(engines, counted):
    for turn in turns_with(range(3, 8), 12 * SAMPLES, seed=1):
        position, advice = turn.position, scored(turn, engines)
        truth = {move: -solved(position.play(position.square(move))) for move in turn.moves}
        assert advice.exact and {each.move: each.score for each in advice.choices} == truth
        assert reviewed(turn, turn.moves[0], engines) == advice
        best = advice.best.move
        assert margins_in(turn.why(advice)) in ([truth[best]], [])
        for move in (move for move in truth if truth[move] < truth[best]):
            words, reply = turn.refutation(engines, move, best)
            assert margins_in(words) == [truth[move]]
            assert margins_in(why_better(turn, advice, move)) == [truth[best], truth[move]]
            after = position.play(position.square(move))
            assert bool(reply) == bool(after.legal_moves)
            if reply:
                assert solved(after.play(reply.marks.square)) == truth[move]
                assert set(re.findall(r"corner (\w\d)", str(words))) <= {after.name(reply.marks.square)}
            counted["refutations"] += 1
        counted["positions"] += 1


@needs_rhino
def test_estimates_are_the_same_everywhere_and_agree_with_what_is_proved(engines, counted, monkeypatch):
    """The ending is moved later, to where every line can be tried."""
    monkeypatch.setattr(discs, "PERFECT_FROM", 4)
    monkeypatch.setattr(discs, "WINS_FROM", 7)
    monkeypatch.setitem(discs.SOLVED_FROM, Strength.THOROUGH, 4)
    monkeypatch.setitem(discs.PATTERN_EFFORT, Strength.THOROUGH, 5)
    for turn in turns_with([5, 6, 7, 7, 30, 45], 24 * SAMPLES, seed=2):
        advice = scored(turn, engines)
        assert reviewed(turn, turn.moves[-1], engines) == advice
        for choice in advice.choices:
            if choice.proven:
                truth = -solved(turn.position.play(turn.position.square(choice.move)))
                assert (choice.score > 0, choice.score < 0) == (truth > 0, truth < 0)
                assert choice.score == truth or not advice.exact
                counted["exact" if advice.exact else "proved"] += 1
        for choice in advice.choices[1:4]:
            words, _reply = turn.refutation(engines, choice.move, advice.best.move)
            assert margins_in(words) == [choice.score] and ("perfect" in str(words)) == advice.exact
            better, worse = margins_in(why_better(turn, advice, choice.move))
            assert f" {better - worse} discs" in str(turn.cost(advice, choice.move))
            counted["refutations"] += 1
        counted["positions"] += 1
    assert counted["exact"] and counted["proved"]


@needs_rhino
def test_no_wrong_answer_to_a_puzzle_is_told_that_it_ends_better_than_the_right_one(engines, shared):
    line = (shared / "conformance/reversi-games.txt").read_text().splitlines()[3]
    *_, review = analysing(one(line[:100]), None, None, dealt=49)
    (puzzle,) = own.puzzles_of("reversi", review.errors)
    wrong = [move for move in puzzle.decision.moves if move not in puzzle.answers]
    told = {move: margins_in(puzzle.refutation(engines, move)[0])[0] for move in wrong}
    advice = scored(puzzle.decision, engines)
    assert told == {move: advice.of(move).score for move in wrong}
    assert margins_in(puzzle.why)[0] == 6 and sorted(set(told.values()))[-2:] == [0, 2]


def at_some_score(situation, rng):
    length = rng.choice([0, 0, 3, 5, 7, 11])
    score = [rng.randrange(length or 1) for _side in Player]
    crawford = score.count(length - 1) == 1 and rng.random() < 0.3
    cube = Cube() if crawford else rng.choice([Cube(), Cube(), Cube(2, situation.turn)])
    rules = Rules(length, jacoby=not length and rng.random() < 0.3)
    return replace(situation, match=Match(rules, *score, cube, crawford=crawford))


def situations(count, seed, apart):
    rng = random.Random(seed)
    for turn in islice(benchmark.plays_to_choose(rng), 0, apart * count, apart):
        yield turn, at_some_score(turn.situation, rng)


@pytest.mark.parametrize("outside", [False, pytest.param(True, marks=needs_gnubg)])
def test_a_play_has_the_same_equity_in_a_hint_and_a_review(engines, counted, outside):
    rng, engines = random.Random(3), engines if outside else Engines()
    for turn, situation in situations(5 * SAMPLES, seed=3, apart=5):
        turn = replace(turn, situation=situation)
        advice, move = scored(turn, engines), rng.choice(turn.moves)
        assert sorted(each.move for each in advice.choices if not each.rough) == sorted(turn.moves)
        review = reviewed(turn, move, engines)
        for each in (each for each in review.choices if not each.rough):
            assert each.score == pytest.approx(advice.of(each.move).score, abs=0.00011), turn.id
            counted["figures"] += 1
        counted["a review's best is not the hint's"] += advice.loss(review.best.move) > 0.0001
        assert advice.loss(review.best.move) < turn.least_error(advice)
        if outside and not (best := turn.plays[advice.best.move]).result.win:
            alone = engines.gnubg.engine.deepened(situation, best)  # by its `eval`, which has no filter
            assert advice.best.score == pytest.approx(alone.score, abs=0.00011), turn.id
        counted["positions"] += 1


@needs_gnubg
def test_the_reply_that_refutes_a_play_is_no_error(engines, counted):
    rng = random.Random(4)
    for turn, situation in situations(2 * SAMPLES, seed=4, apart=4):
        turn = replace(turn, situation=situation)
        best, *others = (each.move for each in turn.advice(engines).choices)
        _words, reply = turn.refutation(engines, rng.choice(others), best)
        if reply:
            now = Situation(reply.position.swapped(), situation.match, turn.player.opponent, reply.dice)
            answering = replace(turn, situation=now)
            (move,) = (move for move, play in answering.plays.items() if play.steps == reply.marks.steps)
            advice = answering.graded(engines, move)
            assert advice.loss(move) < answering.least_error(advice), turn.id
            counted["replies"] += 1


@needs_gnubg
def test_a_poor_play_is_charged_with_the_double_that_it_lets_in(engines):
    turn = SUBJECTS["backgammon"].decision_of("XGID=-aB-a-E-B---cF--ac-bbb----:0:0:1:41:7:5:0:11:10")
    scores = [reviewed(turn, move, engines).of(move).score for move in ("8/7 6/2", "8/3")]
    assert scores == pytest.approx([-1, -0.9046], abs=0.001)


@needs_gnubg
def test_a_play_that_is_far_ahead_is_still_judged_at_2_ply(capsys):
    assert main(["hint", "backgammon", "XGID=-BBB--CAC-a-bAb--c-e-bA---:0:0:-1:26:0:0:0:0:10", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["moves"][0]["score"] == pytest.approx(-0.024, abs=0.0005)


def check_cube_reason(decision, advice):
    """Every figure in it is the engine's, and points the same way as the advice. Returns its kinds."""
    said, best, match = str(decision.why(advice)), advice.best, decision.situation.match
    wins, (won, lost) = 100 * decision.wins(best), (100 * chance for chance in best.gammons)
    own, other = decision.situation.position.pips[:: 1 if isinstance(decision, Doubling) else -1]
    at_stake = match.rules.length - match.score(decision.player.opponent) - match.cube.value
    claims = {
        r"You lead the race, with (\d+) steps to go against (\d+)": ({DOUBLE, TAKE}, own < other, own, other),
        r"You trail in the race, with (\d+) steps to go against (\d+)": (
            {ROLL, DROP},
            own > other,
            own,
            other,
        ),
        r"You win about (\d+) games in 100, which is too few to double on": ({ROLL}, wins < 73, wins),
        r"You win about (\d+) games in 100, which is too few to play on for": ({DROP}, wins < 26, wins),
        r"You win about (\d+) games in 100, which is enough to play on for": ({TAKE}, wins > 19, wins),
        r"You win about (\d+) games in 100, (\d+) of them with a gammon": ({DOUBLE}, wins > 50, wins, won),
        r"You win about (\d+) games in 100": ({DOUBLE}, wins > 50, wins),
        r"The other player should drop": ({DOUBLE}, advice.cube.take >= 1),
        r"That is enough to raise the stakes": ({DOUBLE}, advice.cube.hold <= advice.cube.take < 1),
        r"Too good to double: .* about (\d+) games in 100": ({ROLL}, advice.cube.hold > 1, won),
        r"You would lose a gammon in about (\d+) games in 100, at twice the stakes": (
            {DROP},
            lost > 14,
            lost,
        ),
        r"A loss ends the match anyway, so doubling risks nothing": (
            {DOUBLE},
            at_stake <= 0 < match.rules.length,
        ),
        r"A drop would lose the match": ({TAKE}, at_stake <= 0 < match.rules.length),
        r"(?:At this score t|T)hat is worth (\d\.\d+) more in equity": ({best.move}, True, advice.margin),
        r"It makes next to no difference": ({best.move}, advice.margin < 0.002),
    }
    for sentence in re.split(r"\.(?: |$)", said)[:-1]:
        ((pattern, found),) = ((each, found) for each in claims if (found := re.fullmatch(each, sentence)))
        moves, holds, *figures = claims[pattern]
        assert best.move in moves and holds, (decision.id, said)
        for shown, figure in zip(found.groups(), figures, strict=True):
            assert float(shown) == pytest.approx(figure, abs=0.00051 if "." in shown else 0.51)
        yield pattern


@needs_gnubg
def test_a_cube_decision_is_gnubgs_own_and_its_reason_argues_for_it(engines, counted, tmp_path):
    offers = [replace(now, dice=None) for _turn, now in situations(30 * SAMPLES, seed=5, apart=3)]
    offers = [now for now in offers if not now.match.why_not_double(now.turn, now.turn)]
    orders = (f"set matchid {now.match_id}\nset board {now.position.id}\nhint" for now in offers)
    told = gnubg(tmp_path, "set threads 1", "set player 0 human", "set confirm new off", *orders)
    for now, proper in zip(offers, re.findall(r"Proper cube action: ([^(\n]+)", told), strict=True):
        doubling, taking = Doubling(now), Taking(replace(now, match=now.match.double(now.turn)))
        advice, answer = scored(doubling, engines), scored(taking, engines)
        assert advice.cube == answer.cube and reviewed(doubling, ROLL, engines) == advice
        if min(advice.margin, answer.margin) > 0.001:
            proper = re.sub("[Rr]edouble", "double", proper).lower().replace("beaver", "take")
            assert proper.startswith(str(advice.cube.verdict).lower()), now.xgid
            counted[str(advice.cube.verdict)] += 1
        counted.update([*check_cube_reason(doubling, advice), *check_cube_reason(taking, answer)])
        counted["positions"] += 1


@pytest.mark.parametrize("outside", [False, pytest.param(True, marks=needs_gnubg)])
def test_too_good_to_double_is_said(engines, outside):
    decision = SUBJECTS["backgammon"].decision_of("XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:0:0:0:8")
    advice = scored(decision, engines if outside else Engines())
    for said in (decision.why(advice), why_better(decision, advice, DOUBLE), advice.cube.verdict):
        assert "Too good to double" in str(said)


def test_the_player_who_trails_the_race_and_the_match_is_told_the_real_reason_to_double():
    behind = Situation.from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:6:0:7:10")
    behind = replace(behind, position=behind.position.swapped().find_play((6, 5), "24/13").result.swapped())
    said = str(Doubling(behind).why(scored(Doubling(behind), Engines())))
    assert said == "A loss ends the match anyway, so doubling risks nothing."
