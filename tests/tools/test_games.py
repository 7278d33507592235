import numpy as np
import pytest

from companion.rules.backgammon import Position
from tools.games.backgammon import backgammon_script
from tools.games.film import Filming, frames
from tools.games.judge import judge, referee
from tools.games.looks import glimpses
from tools.games.match import match_script
from tools.games.reversi import reversi_script


@pytest.fixture(scope="module")
def followed():
    script = reversi_script(1_000_001)
    return script.truth, referee(script, glimpses(script))


@pytest.mark.parametrize("doubt", [0, 0.003])
@pytest.mark.parametrize(
    ("write", "seed"),
    [(reversi_script, 1_000_000 + n) for n in range(5, 10)]
    + [(match_script, seed) for seed in (1_000_000, 1_000_001, 1_000_003)],
)
def test_the_referee_follows_a_whole_game_with_its_slips_and_disturbances(write, seed, doubt):
    script = write(seed)
    assert len(script.faults) >= 3
    events = referee(script, glimpses(script, doubt))
    failures = judge(script.truth, events).failures
    if (write, seed, doubt) == (match_script, 1_000_001, 0.003):
        # A die is torn between 3 and 4, and neither can be played. Nothing could tell, so we must say so.
        assert [what.split(" [")[0] for _, what in failures] == ["missed white", "invented white"]
        said = "I recorded: White cannot move with 3-1. It may have been: White cannot move with 4-1."
        assert said in [event["message"] for event in events if event["event"] == "doubt"]
    else:
        assert failures == []


@pytest.mark.parametrize(
    ("seed", "doubt"),
    [
        pytest.param(1_000_358, 0.02, id="a finished board is cleared in poor light"),
        pytest.param(4_200_014, 0, id="the last move is a slip, and the board is cleared at once"),
        pytest.param(1_000_337, 0, id="a disc is knocked aside"),
        pytest.param(1_000_352, 0.003, id="a disc is laid out of turn in poor light"),
    ],
)
def test_the_referee_follows_games_of_reversi_with_a_tempting_wrong_account(seed, doubt):
    script = reversi_script(seed)
    assert judge(script.truth, referee(script, glimpses(script, doubt))).failures == []


@pytest.mark.parametrize(
    ("kind", "change", "counts"),
    [
        ("move", None, {"missed"}),
        ("move", {"move": "a1"}, {"missed", "invented"}),
        ("move", {"flips": []}, {"missed", "invented"}),
        ("illegal", None, {"uncaught"}),
        ("illegal", {"reason": "other"}, {"uncaught"}),
        ("illegal", {"t": 0}, {"uncaught", "false"}),
        ("game_over", None, {"stuck", "wrong result"}),
        ("game_over", {"black": 99}, {"wrong result"}),
    ],
)
def test_the_judge_notices_one_event_lost_or_changed(followed, kind, change, counts):
    truth, events = followed
    index = next(n for n, event in enumerate(events) if event["event"] == kind)
    spoilt = events[:index] + ([events[index] | change] if change else []) + events[index + 1 :]
    assert judge(truth, events).counts["perfect"] == 1
    assert set(judge(truth, spoilt).counts - judge(truth, events).counts) - {"silent"} == counts


def test_a_backgammon_scripts_truth_is_a_legal_game():
    position = Position.start()
    for move in backgammon_script(1_000_002).moves:
        results = [play.result for play in position.legal_plays(move["dice"])] or [position]
        assert Position.from_id(move["position_id"]) in results
        position = Position.from_id(move["position_id"]).swapped()
    assert position.swapped().win


def test_the_frames_of_a_failure_are_those_of_the_run():
    script, camera = reversi_script(1_000_001), Filming((160, 120), fps=5, noise=0, distortion=0.1)
    whole = next(frame for frame in frames(script, camera) if frame.t >= 8)
    assert np.array_equal(next(frames(script, camera, since=8)).image, whole.image)
