import json

import numpy as np
import pytest

from companion.app import recorder as recording
from companion.app.eye import Glimpse
from companion.app.recorder import Recorder
from companion.errors import CompanionError
from vision.evidence import Sight

PICTURE = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)


def test_the_oldest_photos_make_room_and_other_files_stay(tmp_path):
    (tmp_path / "holiday.jpg").write_bytes(b"mine")
    for _run in range(2):
        recorder = Recorder(tmp_path, most_bytes=12_000)
        for t in range(10):
            recorder.photograph(PICTURE, Glimpse(t, Sight.CLEAR))
    photos = sorted(tmp_path.glob("look-*.jpg"))
    assert sum(photo.stat().st_size for photo in photos) <= 12_000
    assert photos[-1].name == "look-0000020.jpg"
    assert (tmp_path / "holiday.jpg").read_bytes() == b"mine"


def test_the_events_are_bounded_too(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_EVENT_BYTES", 100)
    recorder = Recorder(tmp_path)
    for t in range(101):
        recorder.note({"event": "move", "t": t})
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 260
    assert json.loads((tmp_path / "events.jsonl").read_text().splitlines()[-1])["t"] == 100


def test_a_folder_that_goes_away_is_trouble_but_no_crash(tmp_path):
    recorder = Recorder(tmp_path / "stick")
    (tmp_path / "stick").rename(tmp_path / "pulled out")
    recorder.photograph(PICTURE, Glimpse(0, Sight.CLEAR))
    assert "Cannot record" in recorder.trouble


def test_a_file_is_no_place_to_record(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CompanionError, match="not a folder"):
        Recorder(tmp_path / "file")
