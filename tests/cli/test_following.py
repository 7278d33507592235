"""transcribe, play and demo."""

import json
import re
import signal
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.app.session import WantedGame
from companion.cli.demo import RECORDINGS
from companion.game.options import Board
from companion.settings import Settings, save_settings
from hardware.recording import open_recording
from tests.app.rig import running
from tests.app.stills import first_moves, folder_of, played, stills, truth
from tests.cli.running import started


@pytest.fixture
def photos(tmp_path):
    return folder_of(stills()[:4], tmp_path / "photos")


class Excerpt:
    settled = False

    def __init__(self, frames):
        self.frames = frames

    def __iter__(self):
        return self.frames


def moves(result):
    return played([event["move"] for event in result.events("move")])


def test_transcribe_writes_only_its_output(companion, photos, tmp_path, data_folder):
    result = companion("transcribe", photos, "-o", tmp_path / "game.txt", "--json")
    assert (result.status, moves(result)) == (0, first_moves(3))
    assert [event["t"] for event in result.lines] == [0, 1, 2, 3]
    assert (tmp_path / "game.txt").read_text() == "".join(
        event["move"] for event in result.events("move")
    ) + "\n"
    assert not any(data_folder.iterdir())


def test_a_bad_photo_costs_only_itself(companion, photos, tmp_path):
    Path(photos, "2.jpg").write_bytes(b"")
    result = companion("transcribe", photos, "-o", tmp_path / "game.txt", "--json")
    assert (result.status, moves(result)) == (1, first_moves(3))
    assert "2.jpg: the file is empty" in result.err
    assert len((tmp_path / "game.txt").read_text().strip()) == 6


def test_a_recording_with_no_game_leaves_the_output_as_it_was(companion, tmp_path):
    blank = folder_of([np.full((480, 640, 3), 128, np.uint8)], tmp_path / "blank")
    (output := tmp_path / "game.txt").write_text("mine")
    result = companion("transcribe", blank, "-o", output)
    assert (result.status, output.read_text()) == (1, "mine")
    assert "no game was found" in result.err


@pytest.mark.parametrize(
    ("picture", "cause"),
    [(lambda: stills()[0], "no move was made"), (lambda: stills()[0] // 40, "too dark")],
    ids=["idle", "dark"],
)
def test_a_record_with_no_moves_fails_with_the_real_cause(companion, tmp_path, picture, cause):
    result = companion("transcribe", folder_of([picture()] * 2, tmp_path / "in"), "-o", tmp_path / "game.txt")
    assert (result.status, (tmp_path / "game.txt").exists()) == (1, False)
    assert cause in result.err


def test_a_time_lapse_in_two_files_is_one_game_told_in_the_films_time(companion, tmp_path):
    pictures, films = stills(), [tmp_path / "1.avi", tmp_path / "2.avi"]
    for film, part in zip(films, (pictures[:3], pictures[4:]), strict=True):  # one move is not filmed
        writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), 30, part[0].shape[1::-1])
        for picture in part:
            for _ in range(4):
                writer.write(picture)
        writer.release()
    result = companion("transcribe", *films, "--speed", "15", "--json")
    assert (result.status, moves(result), result.events("illegal")) == (0, first_moves(6), [])
    assert 0.7 < result.lines[-1]["t"] < 0.9
    closing = companion("transcribe", *films, "--speed", "15", "-o", tmp_path / "game.pgn").out.splitlines()[
        -1
    ]
    assert closing.endswith("game.pgn: 6 moves, no doubts")
    assert (tmp_path / "game.pgn").read_text().startswith("[")


def test_the_recording_itself_is_never_the_output(companion, tmp_path):
    (film := tmp_path / "film.mp4").write_bytes(before := (RECORDINGS / "reversi.mp4").read_bytes())
    assert companion("transcribe", film, "-o", film).status == 1
    assert film.read_bytes() == before


@pytest.mark.parametrize("command", [["transcribe"], ["play", "--source"]])
def test_an_unusable_recording_is_named_in_one_line(companion, tmp_path, command, data_folder):
    (tmp_path / "cut.mp4").write_bytes((RECORDINGS / "reversi.mp4").read_bytes()[:999])
    (tmp_path / "empty").mkdir()
    for name, cause in {"cut.mp4": "cut short", "empty": "no photos", "absent": "no such file"}.items():
        result = companion(*command, tmp_path / name)
        assert (result.status, result.err.count("\n")) == (1, 1)
        assert cause in result.err
    assert not any(data_folder.iterdir())


def test_play_tells_what_transcribe_tells_and_its_recording_replays(companion, photos, tmp_path, data_folder):
    save_settings(Settings(variant="white_starts", mode="record"), data_folder)  # a recording ignores these
    live = companion("play", "--source", photos, "--fast", "--json", "--record", tmp_path / "report")
    assert (live.status, moves(live)) == (0, first_moves(3))
    assert live.lines == companion("transcribe", photos, "--json").lines
    assert live.lines == companion("transcribe", tmp_path / "report", "--json").lines
    noted = map(json.loads, (tmp_path / "report" / "events.jsonl").read_text().splitlines())
    assert list(noted) == live.lines
    assert [game["moves"] for game in companion("games", "--json").lines] == [3]


def test_the_replay_of_a_recording_knows_how_long_discs_lay_unflipped(companion, tmp_path):
    missed = next(fault for fault in truth("demo-reversi")["faults"] if fault["kind"] == "missed flip")
    opening = takewhile(lambda frame: frame.t < missed["to"] + 1, open_recording(RECORDINGS / "reversi.mp4"))
    with running(source=Excerpt(opening), fast=True, record=tmp_path, wanted=WantedGame(Board.CAMERA)) as rig:
        rig.until(lambda: rig.table.feed.ended)
    replayed = companion("transcribe", tmp_path, "--json")
    assert [(line["event"], line["t"]) for line in replayed.lines] == [
        (each.kind, each.t) for each in rig.events
    ]
    assert replayed.events("illegal")[-1]["reason"] == "missed_flip"


def test_play_resumes_a_game_unless_the_board_is_set_up_afresh(companion, photos, tmp_path):
    rest = folder_of(stills()[3:], tmp_path / "rest")
    for source in (photos, rest, photos):
        assert not companion("play", "--source", source, "--fast", "--json").events("illegal")
    assert [game["moves"] for game in companion("games", "--json").lines] == [6, 3]


def test_play_runs_on_without_a_display_and_says_so(companion, photos, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    result = companion("play", "--source", photos, "--fast", "--language", "en")
    assert (result.status, result.out.count(" plays ")) == (0, 3)
    assert "without a display" in result.err


def test_play_fails_at_its_end_if_the_game_could_not_be_stored(companion, photos, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "file"))
    result = companion("play", "--source", photos, "--fast", "--json")
    assert (result.status, moves(result)) == (1, first_moves(3))
    assert "not being saved" in result.err


@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_the_demo_shows_a_whole_game_with_its_slips_and_stores_nothing(companion, data_folder, game):
    result, true = companion("demo", game, "--fast", "--json"), truth(f"demo-{game}")
    assert (result.status, len(result.events("move"))) == (0, len(true["moves"]))
    slips = [fault["kind"].replace(" ", "_") for fault in true["faults"]]
    assert [event["reason"] for event in result.events("illegal")] == slips
    assert true["result"].items() <= result.events("game_over")[0].items()
    assert not any(data_folder.iterdir())


@pytest.mark.parametrize(
    ("command", "stop", "status"),
    [
        (["transcribe"], signal.SIGINT, 130),
        (["play", "--source"], signal.SIGINT, 0),
        (["play", "--source"], signal.SIGTERM, 0),
    ],
)
def test_being_stopped_leaves_no_traceback(command, stop, status):
    with started(*command, RECORDINGS / "reversi.mp4", "--json") as child:
        assert json.loads(child.stdout.readline())["event"] == "start"
        child.send_signal(stop)
        assert "Traceback" not in child.communicate(timeout=60)[1]
    assert child.returncode == status


def test_transcribe_and_read_load_no_screen_or_pins():
    program = "import sys, companion.cli.transcribe, companion.cli.read\n"
    program += "print({'pygame', 'gpiozero'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_film_that_begins_at_a_score_is_written_from_it(companion, tmp_path):
    film, match = RECORDINGS / "backgammon.mp4", tmp_path / "match.mat"
    assert companion("transcribe", film, "--length", "3", "--score", "3-1").status == 2
    result = companion("transcribe", film, "--length", "9", "--score", "3-1", "--json", "-o", match)
    (over,) = result.events("game_over")
    assert sum(over["score"]) == 4 + over["points"]
    assert re.search(r"White : 3 +Black : 1", match.read_text())
