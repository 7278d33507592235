"""The model of a study, and the games that begin from one."""

from itertools import pairwise
from threading import Event

import pytest

from companion.analysis.games import SUBJECTS
from companion.errors import CompanionError
from companion.formats import files
from companion.formats.pasted import any_position
from companion.game import events as e
from companion.game.draft import Draft
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.rules import reversi
from companion.rules.backgammon import Situation
from companion.rules.player import Player
from companion.teaching.study import scoring
from companion.teaching.study.study import STUDIED, Bookmark, Origin, Study
from tests.formats.random_records import backgammon_record, reversi_record
from tests.hardware.waiting import eventually

BOARD = "XGID=-BBB--CAC-a-bAb--c-e-bA---:"
MOMENTS = {
    "White's cube": BOARD + "1:-1:-1:26:2:4:0:7:10",
    "Black's cube": BOARD + "2:1:1:00:0:0:1:0:10",
    "Crawford": BOARD + "0:0:1:26:2:6:1:7:10",
    "post-Crawford": BOARD + "0:0:1:00:2:6:0:7:10",
    "redoubled": BOARD + "1:1:1:D:0:3:0:9:10",
}
RECORDS = [(reversi_record, 1), (reversi_record, 2), (backgammon_record, 0), (backgammon_record, 5)]


@pytest.mark.parametrize(("make", "seed"), RECORDS)
def test_a_study_holds_every_decision_of_a_review_and_each_move_leads_to_the_next_position(make, seed):
    record = make(seed)
    study = Study.of_record(record, Origin(1))
    ids, lines = {study.rules.id(ply.position) for ply in study.plies}, record.lines
    assert {item.decision.id for item in SUBJECTS[record.game].items(record) if item.decision} <= ids
    followed = 0
    for ply, following in pairwise(study.plies):
        between = lines[ply.line : following.line]
        if ply.game == following.game and not any(
            line.stood or line.find(e.Edit) or line.find(e.Beaver) for line in between
        ):
            reached = study.rules.after(ply.position, ply.move)
            if getattr(following.position, "dice", None) and not reached.dice:
                reached = study.rules.after(reached, "{}{}".format(*following.position.dice))
            assert reached == following.position or following.move and lines[following.line].stood
            followed += 1
    assert followed > len(study.plies) / 2


def test_a_move_that_is_tried_leaves_the_game_and_the_one_that_was_played_keeps_to_it():
    study = Study.of_record(next(files.read("f5d6c3d3")), Origin(1, line=2))
    assert (study.opening, study.played(study.opening)) == (Bookmark(1), "d6")
    assert study.moved(study.opening, "d6", "c3") == Bookmark(3)
    tried = study.moved(study.opening, "f6", "e6")
    assert study.position(tried) == any_position("f5f6e6") and study.played(tried) is None
    assert study.back(study.back(tried)) == study.opening
    for nowhere in (Bookmark(5), Bookmark(-1), Bookmark(0, ("a1",)), Bookmark(0, ("take",))):
        with pytest.raises(CompanionError):
            study.position(nowhere)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("f5d6c3d3c4f4c5", reversi.Position),
        ("-" * 27 + "OX------XO" + "-" * 27, reversi.Position),
        ("4HPwATDgc/ABMA", Situation),
        ("Position ID: 4HPwATDgc/ABMA Match ID: cIkFAAAAAAAA", Situation),
        (" " + MOMENTS["Crawford"][5:], Situation),
    ],
)
def test_a_pasted_position_tells_which_game_it_is_of(text, kind):
    assert isinstance(any_position(text), kind)


@pytest.mark.parametrize("text", ["", "hello", "f5f5", "XGID=-", "A" * 14, "-" * 64, "\x00" * 40])
def test_what_is_no_position_is_refused(text):
    with pytest.raises(CompanionError):
        Study.of_position(Origin(position=text))


@pytest.mark.parametrize("name", MOMENTS)
def test_a_game_from_a_position_has_its_score_and_cube_also_when_exported_and_cannot_be_undone(name):
    now = any_position(MOMENTS[name])
    record = Record(STUDIED["backgammon"].beginning(now, Options(board=Board.SCREEN, length=3, cube=False)))
    assert Study.of_record(record, Origin(1)).plies[-1].position == now
    assert record.last_action() in (None, len(record.events) - 1)
    assert not isinstance(record.standing[record.last_action() or 0], e.Edit | e.CubeSet)
    record.add(*[e.Take(now.turn.opponent)] * bool(now.match.doubler))
    record.add(*[e.Roll(now.turn, (2, 6))] * (not now.dice))
    record.add(*record.state.making(now.turn, (2, 6), now.position.legal_plays((2, 6))[0]))
    assert Draft(record).misfit is None
    graded = [item.decision for item in SUBJECTS["backgammon"].items(record)]
    assert STUDIED["backgammon"].decision(now) in graded
    for format in files.WRITERS["backgammon"]:
        (read,) = files.read(files.write(record, format))
        assert (read.state.match, read.state.position) == (record.state.match, record.state.position), format
        assert read.doubts == []


def test_a_position_that_is_no_longer_asked_about_gives_way_and_its_cut_off_scores_are_not_kept(monkeypatch):
    begun, stopped = Event(), Event()

    def scored(decision, engines, folder):
        if decision == "slow" and not begun.is_set():
            engines.close = stopped.set
            begun.set()
            stopped.wait(30)
            return "cut off"
        return f"{decision}'s scores"

    monkeypatch.setattr(scoring, "scored", scored)
    scores = scoring.Scoring(None)
    assert not scores.is_ready("slow", now=0) and begun.wait(30)
    assert not scores.is_ready("quick", now=0.5) and not stopped.is_set()
    eventually(lambda: scores.is_ready("quick", now=2))
    eventually(lambda: scores.is_ready("slow", now=2))
    assert (scores.of("quick"), scores.of("slow")) == ("quick's scores", "slow's scores")
    scores.close()


def test_a_position_at_match_point_that_is_not_the_crawford_game_keeps_its_cube():
    events = STUDIED["backgammon"].beginning(any_position(BOARD + "0:0:1:00:0:6:0:7:10"), Options())
    assert Record(events).state.match.why_not_double(Player.BLACK, Player.BLACK) is None
