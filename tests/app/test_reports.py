"""That was wrong, and `--record`."""

import json
import zipfile

import cv2
import numpy as np
import pytest

from companion.app import reports, tape
from companion.app.reports import Recorder, saved_reports
from companion.app.tape import Tape
from companion.cli import main
from companion.errors import CompanionError
from companion.game.codec import to_json
from companion.game.state import Phase
from companion.referee import commands as c
from tests.app.rig import TRACKER, running
from tests.app.stills import stills
from tests.app.test_camera import filming, show
from vision.evidence import ReversiLook

PICTURE = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
NOWHERE = np.zeros((8, 8), bool)
LOOK = ReversiLook(
    squares=np.zeros((8, 8, 3)), hidden=NOWHERE, astray=NOWHERE, corners=((5, 5), (59, 5), (59, 43), (5, 43))
)


def replayed(report, capsys):
    assert main(["transcribe", str(report), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def as_printed(events):
    return json.loads(json.dumps([to_json(event) for event in events]))


def report(rig):
    rig.menu()
    rig.choose("That was wrong")
    assert "Saved as report 1" in rig.screen.ui.canvas.written


def test_a_camera_games_report_has_its_pictures_and_replays_exactly(data_folder, capsys):
    with filming(stills()[0]) as rig:
        for moves in range(4):
            show(rig, moves)
        rig.do(c.Undo())
        report(rig)
    assert replayed(data_folder / "reports/1.zip", capsys) == as_printed(rig.events)
    with zipfile.ZipFile(data_folder / "reports/1.zip") as saved:
        photos = [saved.read(name) for name in saved.namelist() if name.endswith(".jpg")]
    assert photos
    for photo in photos:
        assert cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR).size < stills()[0].size


def play_some_turns(rig):
    """It ends before a roll."""
    for _turn in range(4):
        while rig.view.phase is not Phase.MOVE:
            rig.press(rig.view.turn or "white")
        rig.press(rig.view.turn)


def test_presses_and_electronic_dice_replay_exactly_in_a_resumed_match(data_folder, capsys):
    with running(wanted=TRACKER, flags={"match_length": 5, "clock": True}) as rig:
        play_some_turns(rig)
    with running(wanted=TRACKER) as rig:
        rig.press("cube")
        rig.press(rig.view.turn)
        rig.do(c.Undo())
        rig.press(rig.view.turn)
        play_some_turns(rig)
        before = len(rig.events)
        rig.table.report()
    assert {"double", "take", "roll", "takeback"} <= {event.kind for event in rig.events}
    assert replayed(data_folder / "reports/1.zip", capsys) == as_printed(rig.events[:before])


def test_a_full_tape_begins_again_from_the_game_so_far(data_folder, capsys, monkeypatch):
    with running(wanted=TRACKER) as rig:
        play_some_turns(rig)
        with monkeypatch.context() as patch:
            patch.setattr(tape, "MOST_BYTES", -1)
            rig.app.beat()
        before = len(rig.events)
        play_some_turns(rig)
        rig.table.report()
    assert replayed(data_folder / "reports/1.zip", capsys) == as_printed(rig.events[before:])


def test_only_the_latest_reports_are_kept(data_folder):
    with running(wanted=TRACKER) as rig:
        for _report in range(reports.KEPT + 2):
            rig.table.report()
    assert [int(path.stem) for path in saved_reports(data_folder)] == [*range(reports.KEPT + 2, 2, -1)]


def test_a_report_that_cannot_be_saved_says_so(data_folder):
    (data_folder / "reports").touch()
    with running(wanted=TRACKER) as rig:
        rig.press("help", "cube")
        rig.choose("That was wrong")
        assert any("could not be saved" in text for text in rig.screen.ui.canvas.written)


@pytest.mark.parametrize("contents", [{"holiday.jpg": b"mine"}, {reports.INPUTS: b"\x1f\x8b cut"}])
def test_another_zip_file_is_refused_in_one_line(contents, tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr(*next(iter(contents.items())))
    assert main(["transcribe", str(tmp_path / "other.zip")]) == 1
    assert capsys.readouterr().err.endswith("no report of ours, or it is damaged\n")


def test_the_oldest_photos_make_room_and_other_files_stay(tmp_path):
    (tmp_path / "holiday.jpg").write_bytes(b"mine")
    for run in range(2):
        recorder = Recorder(tmp_path, Tape(), most_bytes=12_000)
        for t in range(10):
            recorder.photograph(PICTURE, LOOK, t + run / 2)
    photos = sorted(tmp_path.glob("look-*.jpg"))
    assert sum(photo.stat().st_size for photo in photos) <= 12_000
    assert photos[-1].name == "look-000009500.jpg"
    assert (tmp_path / "earlier/look-000009000.jpg").exists()
    assert (tmp_path / "holiday.jpg").read_bytes() == b"mine"


def test_a_folder_that_goes_away_is_trouble_but_no_crash(tmp_path):
    recorder = Recorder(tmp_path / "stick", Tape())
    (tmp_path / "stick").rename(tmp_path / "pulled out")
    recorder.photograph(PICTURE, LOOK, 0)
    assert "Cannot record" in recorder.trouble


def test_a_file_is_no_place_to_record(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CompanionError, match="not a folder"):
        Recorder(tmp_path / "file", Tape())
