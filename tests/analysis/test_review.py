import json
import re
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from companion.analysis import analysing as analysis
from companion.analysis import cache
from companion.analysis.backgammon.decision import CheckerPlay, Doubling
from companion.analysis.cache import FILE
from companion.analysis.decision import Advice, Strength
from companion.analysis.games import SUBJECTS
from companion.analysis.grading import Grade, reviewing
from companion.analysis.reversi.decision import PATTERN_EFFORT, DiscMove
from companion.analysis.reversi.openings import opening
from companion.app.players import Players
from companion.app.reviews import BEGUN, CUT_SHORT, Reviews
from companion.app.store import Store
from companion.app.worker import Worker
from companion.cli import main
from companion.engines.candidates import Candidate, ranked
from companion.engines.outside import Engines
from companion.formats import files
from companion.game import events as e
from companion.game.options import Options
from companion.game.record import Record
from companion.rules import backgammon
from companion.rules.player import Player
from companion.storage.seats import GUEST
from tests.engines.test_engines import needs_rhino
from tests.formats.reading import one
from tests.gnubg import gnubg, needs_gnubg
from tests.hardware.waiting import eventually
from tools.screenshots.tables import glanced as reviewed

BLACK, WHITE = Player.BLACK, Player.WHITE
SHORTEST = "f5d6c5f4e3f6g5e6e7"  # Black wipes White out


def begun(**options):
    return Record([e.Start("backgammon", Options(**options))])


def played(record, *plays):
    """White begins."""
    for dice, notation in plays:
        player, steps = record.state.mover or WHITE, backgammon.parse_steps(notation)
        position = record.state.position_of(player)
        legal = position.play_meant(dice, steps)
        play = legal or backgammon.Play(steps, position.moved(steps))
        record.add(e.Roll(player, dice), *record.state.making(player, dice, play, stood=not legal))
    return record


def dropped(*plays, **options):
    """The player on roll doubles far too early, and the other drops."""
    record = played(begun(**options), *plays or (((3, 1), "8/5 6/5"), ((6, 1), "8/2 6/5")))
    record.add(record.state.doubling(record.state.mover))
    record.add(*record.state.dropping())
    return record


def test_the_biggest_mistakes_come_first_with_the_better_move():
    review = reviewed(dropped(white_name="Åse", black_name="{Bo}"))
    drop, *others = review.mistakes
    play = next(mistake for mistake in others if mistake.index == 1)
    assert (drop.player, drop.move, drop.better.move, drop.index) == (BLACK, "drop", "take", 3)
    assert [mistake.loss for mistake in review.mistakes] == sorted(
        (m.loss for m in review.mistakes), reverse=True
    )
    assert review.title(play) == "Move 2: {Bo}, 8/2 6/5" and "Better: 13/7 8/7." in str(play.text)
    assert play.position.startswith("XGID=") and 0.3 < play.played.wins < play.better.wins < 0.6
    assert review.lead[0] == 0 < review.lead[1] < review.lead[2] < review.lead[-1] == 1


def test_a_play_that_stood_is_marked_and_not_graded():
    review = reviewed(dropped(((3, 1), "8/2"), ((6, 1), "13/7 8/7")))
    assert review.stood == (0,) and 0 not in [mistake.index for mistake in review.mistakes]


def test_a_missed_flip_that_stood_is_marked_and_the_game_goes_on_from_it():
    review = reviewed(one("[B:f5 e5=W]d6"))
    assert review.stood == (0,) and len(review.lead) == 3 and review.lead[1] == 0 != review.lead[2]


def test_a_match_has_a_graph_for_each_game_and_no_cube_in_the_crawford_game():
    record = dropped(length=2)
    record.add(e.NextGame("backgammon", 2))
    played(record, ((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7"), ((6, 5), "24/13"))
    review = reviewed(record)
    assert review.starts == (5,) and review.lead[4:6] == (1, 0)
    assert review.title(review.mistakes[0]).startswith("Game 1, move")
    doublings = [item for item in SUBJECTS["backgammon"].items(record) if type(item.decision) is Doubling]
    assert {item.game for item in doublings} == {1}


def test_a_review_grows_in_a_process_of_its_own_and_can_be_stopped():
    work = partial(analysis.analysing, dropped(), None, None, outside=False)
    stopped, worker = Worker(work, BEGUN), Worker(work, BEGUN)
    stopped.stop()
    assert worker.latest.progress == 0
    eventually(lambda: not (worker.working or stopped.working), 120)
    assert worker.latest.mistakes[0].move == "drop" and (stopped.cut_short, worker.cut_short) == (True, False)


def test_a_review_whose_process_was_ended_says_so():
    reviews, record = Reviews(None), dropped()
    assert reviews.of_unstored(record) == BEGUN
    reviews.close()
    assert eventually(lambda: reviews.of_unstored(record).trouble) == CUT_SHORT


def test_the_companions_mistakes_are_counted_but_not_listed():
    record = dropped(((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7"), companion=BLACK)
    *_, review = analysis.analysing(record, None, None, outside=False)
    assert {error.player for error in review.errors} == {WHITE}
    assert review.cards[1].total.lost > 0.5 and not review.cards[1].praise
    assert str(review.cards[0].praise[0]) == "Good moves: 1 of 1."


def test_pr_counts_only_real_decisions():
    def grade(item):
        if not item.decision:
            return Grade()
        if isinstance(item.decision, Doubling):  # White's is far too early to count, and Black's is close
            double = -0.5 if item.decision.player is WHITE else -0.1
            return Grade(Advice("", (Candidate("roll", 0, 0), Candidate("double", double, 0))))
        other = next(move for move in item.decision.moves if move != item.move)
        loss = {1: 0.03, 2: 0.01, 3: 0.0005}[item.number]  # the last makes no difference
        return Grade(Advice("", (Candidate(other, 0, 0), Candidate(item.move, -loss, 0))), luck=0.25)

    record = played(begun(), ((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 5), "24/13"))
    white, black = [*reviewing(record, grade)][-1].cards
    assert (white.total.decisions, white.total.pr, white.luck) == (1, pytest.approx(15.25), 0.5)
    assert (black.moves.pr, black.cube.decisions, black.total.pr) == (5, 1, 2.5)


@pytest.mark.parametrize(("double", "counted"), [(1, 0), (0.9995, 0), (1.0005, 0), (0.9, 1), (1.1, 1)])
def test_pr_leaves_out_a_no_double_that_costs_nothing_either_way(double, counted):
    def grade(item):
        if not isinstance(item.decision, Doubling):
            return Grade()
        return Grade(Advice("", tuple(ranked([Candidate("double", double, 1), Candidate("roll", 1, 1)]))))

    *_, review = reviewing(played(begun(), ((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4")), grade)
    assert review.cards[1].cube.decisions == counted


@needs_gnubg
def test_equity_lost_and_luck_are_gnubgs_own_however_poor_the_play(tmp_path):
    plays = ((3, 1), "8/5 6/5"), ((6, 1), "8/2 6/5"), ((4, 3), "6/2 6/3")
    record = dropped(*plays, length=5, white_name="a", black_name="b")
    (tmp_path / "m.mat").write_text(files.write(record))
    told = gnubg(tmp_path, "set threads 1", "import mat m.mat", "analyse match", "show statistics match")
    lost, luck = (
        re.findall(rf"{row} total EMG \(MWC\) +(\S+) \(.*?\) +(\S+)", told)[-1] for row in ("Error", "Luck")
    )
    *_, review = analysis.analysing(record, None, None)
    assert [-card.total.lost for card in review.cards] == pytest.approx([*map(float, lost)], abs=0.002)
    assert [card.luck for card in review.cards] == pytest.approx([*map(float, luck)], abs=0.02)


@pytest.mark.parametrize("outside", [False, pytest.param(True, marks=needs_gnubg)])
def test_a_poor_play_is_judged_as_deeply_as_the_best(outside):
    turn = CheckerPlay(backgammon.Situation(backgammon.Position.start(), dice=(3, 1)))
    with Engines.installed() if outside else Engines() as engines:
        hint = turn.advice(engines)
        worst = hint.choices[-1].move
        graded = turn.graded(engines, worst)
    assert not graded.best.rough and not graded.of(worst).rough
    assert graded.of(worst).score != hint.of(worst).score


def test_the_move_that_lost_the_game_is_the_last_that_gave_it_away():
    record = one(SHORTEST)
    # White's moves are the even ones: thrown away, handed back, thrown away again, and then hopeless.
    scores = {2: (20, -10), 4: (4, -4), 6: (-4, -30), 8: (-30, -64)}

    def grade(item):
        if not item.decision:
            return Grade()
        best, played = scores.get(item.number, (0, 0))
        other = next(move for move in item.decision.moves if move != item.move)
        choices = Candidate(other, best, 0, proven=True), Candidate(item.move, played, 0, proven=True)
        return Grade(Advice("", choices, exact=True))

    *_, review = reviewing(record, grade)
    assert [(each.number, each.lost_game) for each in review.mistakes] == [(8, False), (2, False), (4, True)]
    assert str(review.mistakes[2].text).startswith("This move lost the game.")
    assert review.cards[0].ending.lost == 30 + 8 + 26 + 34


@needs_rhino
def test_who_wins_is_proved_before_the_scores_are_exact(shared):
    line = (shared / "conformance/reversi-games.txt").read_text().splitlines()[6]
    with Engines.installed(timeout=600) as engines:
        advice = DiscMove(one(line[:82]).state.position).graded(engines, "a4")
    assert advice.best.proven and advice.of("a4").proven and not advice.exact
    assert advice.of("a4").score < 0 < advice.best.score


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("f5d6c3d3c4f4", "Tiger"),
        ("d3c5f6f5e6", "Tiger"),
        ("f5d6c5f4e3c6d3f6e6d7g3", "Rose"),
        ("f5f6e6f4c3", "Buffalo"),
        ("f5f4", "Parallel"),
        ("f5", ""),
    ],
)
def test_an_opening_is_named_however_the_board_is_turned(moves, name):
    assert str(opening(one(moves))) == name


@pytest.fixture
def transcript(tmp_path, monkeypatch):
    monkeypatch.setitem(PATTERN_EFFORT, Strength.THOROUGH, 30)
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


def test_dealt_moves_are_not_graded_and_a_stored_game_remembers_them(transcript, data_folder, capsys):
    def told(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    whole, rest = told("review", transcript), told("review", transcript, "--dealt", "7")
    assert rest["errors"] == [each for each in whole["errors"] if each["number"] > 7] != whole["errors"]
    assert sum(each["decisions"] for each in rest["players"]) == 2 and rest["dealt"] == 7
    told("import", transcript, "--dealt", "7")
    told("import", transcript)
    assert told("review", "1") == rest
    guest = Players(Store(data_folder)).profile(GUEST)
    assert [error.number for _game, error in guest.progress.errors if error.number <= 7] == []
    assert guest.progress.errors and not guest.progress.unreviewed
    assert told("review", "1", "--dealt", "0") == told("review", "1") == whole
    assert main(["review", "2", "--dealt", "1"]) == 1


def test_what_an_older_method_has_stored_is_made_again(transcript, data_folder, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(cache, "METHOD", cache.METHOD - 1)
        assert main(["import", transcript]) == main(["review", "1"]) == 0
    progress = Players(Store(data_folder)).profile(GUEST).progress
    assert (progress.unreviewed, progress.errors) == ((1,), ())
    with closing(Reviews(data_folder)) as reviews:
        for now in (0, 99):  # a quiet table
            reviews.follow(None, now)
        eventually(lambda: Players(Store(data_folder)).profile(GUEST).progress.errors, 120)


def test_errors_are_stepped_through_on_their_boards(transcript, capsys):
    assert main(["review", transcript, "--json"]) == 0
    errors = json.loads(capsys.readouterr().out)["errors"]
    assert main(["review", transcript, "--step"]) == 0
    assert capsys.readouterr().out.count("a b c d e f g h") == len(errors) > 0
    assert main(["hint", "reversi", "--json", errors[-1]["board"]]) == 0
    assert json.loads(capsys.readouterr().out)["moves"][0]["move"] == errors[-1]["better"]
    assert main(["review", transcript, "--error", "99"]) == 1


def test_a_review_is_stored_and_opens_again_without_the_engines(transcript, capsys):
    assert main(["review", transcript, "--json"]) == 0
    again = f"""import sys; from companion.cli import main; main(["review", {transcript!r}, "--json"])
assert not {{"numpy", "companion.rules.reversi"}} & set(sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", again], text=True) == capsys.readouterr().out


def test_only_what_has_changed_is_analysed_again_and_a_damaged_store_is_no_loss(
    transcript, data_folder, tmp_path, monkeypatch
):
    graded, real = [], analysis.graded
    monkeypatch.setattr(analysis, "graded", lambda *given: graded.append(given[0].move) or real(*given))
    (shorter := tmp_path / "shorter.txt").write_text(SHORTEST[:-4])
    (data_folder / FILE).write_text("not a database, by any means" * 50)
    assert main(["review", str(shorter)]) == main(["review", transcript]) == 0
    assert "".join(graded) == SHORTEST


@pytest.mark.parametrize("arguments", [["7"], ["missing.mat"], ["GAME", "-o", "no/such/folder.png"]])
def test_the_command_names_what_it_cannot_use(transcript, capsys, arguments):
    assert main(["review", *(transcript if word == "GAME" else word for word in arguments)]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_real_match_files_can_be_walked_through(shared):
    from companion.cli.stored import load_record

    for name, expected in json.loads((shared / "conformance/matches/expected.json").read_text()).items():
        record, _notes = load_record(str(shared / "conformance/matches" / name))
        items = [*SUBJECTS["backgammon"].items(record)]
        assert all(item.move in item.decision.moves for item in items if item.decision)
        assert sum(item.stood for item in items) == len(expected.get("illegal_plays", ()))
