import json
import time

import pytest

from companion.cli import main
from companion.records.backgammon import BackgammonRecord, Call, CubeAction, Game, Turn
from companion.records.reversi import Move, ReversiRecord
from companion.rules import backgammon, reversi
from companion.rules.backgammon import Ending, Reason, Result, Rules
from companion.rules.player import Player
from companion.settings import Settings
from companion.tutor.backgammon.decision import Doubling
from companion.tutor.decision import Strength
from companion.tutor.engines import Engines
from companion.tutor.games import SUBJECTS
from companion.tutor.review import Reviewer
from companion.tutor.tutor import Tutor

BLACK, WHITE = Player.BLACK, Player.WHITE
SHORTEST = "f5d6c5f4e3f6g5e6e7"  # Black wipes White out


def reviewed(record):
    reviewer = Reviewer(record)
    while reviewer.review.progress < 1:
        reviewer.step(lambda decision: decision.advice(Engines(), Strength.GLANCE))
    return reviewer.review


def turns(*plays):
    position, player = backgammon.Position.start(), WHITE
    for dice, notation in plays:
        steps = backgammon.parse_steps(notation)
        legal = position.play_meant(dice, steps)
        play = legal or backgammon.Play(steps, position.moved(steps))
        yield Turn(player, dice, play, None if legal else Reason.WRONG_DISTANCE)
        position, player = play.result.swapped(), player.opponent


def dropped(score=(0, 0), *plays):
    """White doubles far too early, and Black drops."""
    cube = CubeAction(WHITE, Call.DOUBLE), CubeAction(BLACK, Call.DROP)
    plays = plays or (((3, 1), "8/5 6/5"), ((6, 1), "8/2 6/5"))
    return Game(score, (*turns(*plays), *cube), Result(WHITE, 1, ending=Ending.DROPPED))


def test_the_biggest_mistakes_come_first_with_the_better_move():
    review = reviewed(BackgammonRecord(names=("Åse", "{Bo}"), games=(dropped(),)))
    drop, *others = review.mistakes
    play = next(mistake for mistake in others if mistake.index == 1)
    assert (drop.player, drop.move, drop.better_move, drop.index) == (BLACK, "drop", "take", 3)
    assert [mistake.loss for mistake in review.mistakes] == sorted(
        (m.loss for m in review.mistakes), reverse=True
    )
    assert str(play.title) == "Move 2: {Bo}, 8/2 6/5" and "Better: 13/7 8/7." in str(play.text)
    assert {step.end for step in play.better.marks.steps} == {7}
    assert review.lead[0] == 0 < review.lead[1] < review.lead[2] < review.lead[-1] == 1


def test_a_play_that_stood_is_marked_and_not_graded():
    review = reviewed(BackgammonRecord(games=(dropped((0, 0), ((3, 1), "8/2"), ((6, 1), "13/7 8/7")),)))
    assert review.stood == (0,) and 0 not in [mistake.index for mistake in review.mistakes]


def test_a_missed_flip_that_stood_is_marked_and_the_game_goes_on_from_it():
    start = reversi.Position.start()
    wrong = start.with_disc(start.square("f5"), BLACK).with_turn(WHITE)
    reply = wrong.legal_moves[0]
    moves = Move(BLACK, start.square("f5"), wrong, stood=True), Move(WHITE, reply, wrong.after(reply))
    review = reviewed(ReversiRecord(actions=moves))
    assert review.stood == (0,) and len(review.lead) == 3 and review.lead[1] == 0 != review.lead[2]


def test_a_match_has_a_graph_for_each_game_and_no_cube_in_the_crawford_game():
    crawford = Game((1, 0), tuple(turns(((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7"), ((6, 5), "24/13"))))
    record = BackgammonRecord(Rules(2), games=(dropped(), crawford))
    review = reviewed(record)
    assert review.starts == (5,) and review.lead[4:6] == (1, 0)
    assert str(review.mistakes[0].title).startswith("Game 1, move")
    doublings = [
        moment for moment in SUBJECTS["backgammon"].moments(record) if type(moment.decision) is Doubling
    ]
    assert {moment.game for moment in doublings} == {1}


def test_a_review_grows_on_the_tutors_thread_and_can_be_left():
    record = BackgammonRecord(games=(dropped(),))
    with Tutor(Engines()) as tutor:
        tutor.start_review(record)
        assert tutor.review.progress == 0
        deadline = time.monotonic() + 60
        while tutor.review.progress < 1 and time.monotonic() < deadline:
            tutor.follow(None, Settings(), 0)
            time.sleep(0.005)
        assert tutor.review.mistakes[0].move == "drop"
        tutor.start_review(None)
        assert tutor.review is None


@pytest.fixture
def transcript(tmp_path):
    (path := tmp_path / "game.txt").write_text(SHORTEST)
    return str(path)


def test_the_command_reviews_a_file_and_draws_it(transcript, tmp_path, capsys):
    picture = tmp_path / "gjennomgang på æøå.png"
    assert main(["review", transcript, "--engine", "builtin", "--json", "-o", str(picture)]) == 0
    review = json.loads(capsys.readouterr().out)
    assert (review["engine"], len(review["lead"]), review["lead"][-1]) == ("builtin", 10, -1)
    assert (review["mistakes"][0]["player"], review["mistakes"][0]["move"]) == ("white", "e6")
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_command_reviews_a_stored_game_for_people(transcript, capsys):
    assert main(["import", transcript]) == main(["review", "1"]) == 0
    out = capsys.readouterr().out
    assert "Who was ahead" in out and "Better:" in out and "Judged by" in out


@pytest.mark.parametrize("arguments", [["7"], ["missing.mat"], ["GAME", "-o", "no/such/folder.png"]])
def test_the_command_names_what_it_cannot_use(transcript, capsys, arguments):
    assert main(["review", *(transcript if word == "GAME" else word for word in arguments)]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_real_match_files_can_be_walked_through(shared):
    from companion.cli.stored import load_record

    for name, expected in json.loads((shared / "conformance/matches/expected.json").read_text()).items():
        record = load_record(str(shared / "conformance/matches" / name))
        moments = [*SUBJECTS["backgammon"].moments(record)]
        assert all(moment.move in moment.decision.moves for moment in moments if moment.decision)
        assert sum(moment.stood for moment in moments) == len(expected.get("illegal_plays", ()))
