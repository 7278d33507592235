import itertools
import os
import shutil
import subprocess
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest

from hardware import video
from hardware.errors import BadRecording
from hardware.filming_order import in_filming_order
from hardware.recording import open_recording

CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".avi": "MJPG", ".mkv": "mp4v"}
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to make the video")


def shade(level):
    return np.random.default_rng(level).integers(level, level + 9, (48, 64, 3), np.uint8)


def film(path):
    """Four seconds at ten frames a second, each frame 5 brighter than the last."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*CODECS[path.suffix]), 10, (64, 48))
    for index in range(40):
        writer.write(shade(5 * index))
    writer.release()
    return path


def converted(folder, name, *options):
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", film(folder / "in.mp4"), *options, folder / name], check=True
    )
    return folder / name


def times(path):
    return [frame.t for frame in open_recording(path)]


@pytest.mark.parametrize("suffix", CODECS)
def test_a_video_gives_every_frame_with_its_time(tmp_path, suffix):
    recording = open_recording(film(tmp_path / f"game{suffix}"))
    assert (recording.length, recording.settled) == (4, False)
    for _ in range(2):
        seen = [(frame.t, frame.image.mean()) for frame in recording]
        assert [t for t, _ in seen] == [index / 10 for index in range(40)]
        assert [level for _, level in seen] == pytest.approx([5 * index + 3 for index in range(40)], abs=4)


@pytest.mark.parametrize("name", ["Blåbær 50%d.MP4", "kl 12:30.mp4", os.fsdecode(b"bl\xe5.mp4"), "no suffix"])
def test_a_video_may_have_any_name(tmp_path, name):
    assert len(times(film(tmp_path / "game.mp4").rename(tmp_path / name))) == 40


@needs_ffmpeg
def test_a_varying_frame_rate_keeps_its_true_times(tmp_path):
    path = converted(tmp_path, "phone.mp4", "-vf", "select='lt(n,3)+gt(n,36)'", "-vsync", "vfr")
    assert times(path) == [0, 0.1, 0.2, 3.7, 3.8, 3.9]


@needs_ffmpeg
def test_a_phone_video_is_turned_upright(tmp_path):
    data = bytearray(converted(tmp_path, "phone.mp4", "-c", "copy").read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = np.array([0, 1 << 16, 0, -1 << 16, 0], ">i4").tobytes()
    (tmp_path / "phone.mp4").write_bytes(data)
    assert {frame.image.shape for frame in open_recording(tmp_path / "phone.mp4")} == {(64, 48, 3)}
    both = zip(
        *(open_recording(tmp_path / "phone.mp4", gap=gap) for gap in (None, lambda: 0.15)), strict=True
    )
    for eager, lazy in itertools.islice(both, 1, None, 3):
        assert (lazy.t, lazy.load().tolist()) == (eager.t, eager.image.tolist())


@needs_ffmpeg
@pytest.mark.parametrize(
    "recipe", ["a.webm", "a.ts", "a.h264", "a.mp4 -movflags frag_keyframe+empty_moov -g 5", "a.mkv -live 1"]
)
def test_other_containers_play_with_time_running_forwards(tmp_path, recipe):
    played = times(converted(tmp_path, *recipe.split()))
    assert len(played) == 40
    assert played == sorted(set(played))
    assert played[-1] - played[0] == pytest.approx(3.9, abs=0.21)


@pytest.mark.parametrize(
    ("suffix", "kept"), [*((suffix, 0.003) for suffix in CODECS), (".mp4", 0.5), (".mov", 0.9)]
)
def test_a_video_cut_off_before_its_first_picture_or_its_index_is_refused(tmp_path, suffix, kept):
    path = film(tmp_path / f"game{suffix}")
    os.truncate(path, max(int(path.stat().st_size * kept), 13))
    with pytest.raises(BadRecording, match="cut short, and none of it can be played"):
        times(path)


@needs_ffmpeg
@pytest.mark.parametrize(
    "recipe", ["a.mp4 -movflags faststart", "a.mp4 -movflags frag_keyframe+empty_moov", "a.mkv", "a.avi"]
)
def test_any_other_that_was_cut_off_is_played_as_far_as_it_goes(tmp_path, recipe):
    path = converted(tmp_path, *recipe.split(), "-g", "1", "-c:v", "mpeg4", "-q:v", "1")
    os.truncate(path, int(path.stat().st_size * 0.75))
    played = []
    with pytest.raises(BadRecording, match="cut short at [234] s"):
        played.extend(frame.t for frame in open_recording(path))
    assert 15 < len(played) < 40


def test_several_videos_are_one_film_and_a_bad_one_costs_only_itself(tmp_path):
    recording = open_recording(
        film(tmp_path / "a.mp4"), tmp_path / "b.mp4", tmp_path, film(tmp_path / "c.mkv")
    )
    played = []
    with pytest.raises(BadRecording, match="b.mp4: .*no such file.* must be given alone"):
        played.extend((frame.t, frame.after_gap) for frame in recording)
    assert (recording.length, played) == (8, [(index / 10, index == 40) for index in range(80)])


def test_what_a_phone_appends_to_a_video_is_passed_over(tmp_path):
    path = film(tmp_path / "game.mp4")
    path.write_bytes(path.read_bytes() + b"\xff\xff\xff\xf0SEFT")
    assert len(times(path)) == 40


@needs_ffmpeg
@pytest.mark.parametrize(("start", "end"), [(0.4, 0.6), (0.5, 1)], ids=["middle", "end"])
def test_a_damaged_stretch_is_reported_after_the_rest_is_played(tmp_path, start, end):
    path = converted(tmp_path, "game.mp4", "-c:v", "libx264", "-g", "1", "-crf", "5")
    data = bytearray(path.read_bytes())
    start, end = (int((data.index(b"moov") - 4) * part) for part in (start, end))
    data[start:end] = bytes(end - start)
    path.write_bytes(data)
    played = []
    with pytest.raises(BadRecording, match="damaged at [12] s"):
        played.extend(frame.t for frame in open_recording(path))
    assert len(played) > 15


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"#EXTM3U\nother.mp4\n", "not a video"),
        (cv2.imencode(".jpg", shade(0))[1].tobytes(), "a photo, not a video"),
        (b"\0\0\0\x08moov\0\0\0\x08mdat", "damaged"),
    ],
    ids=["empty", "playlist", "photo", "hollow"],
)
def test_what_is_no_video_is_named_with_the_cause(tmp_path, data, cause):
    (tmp_path / "game.mp4").write_bytes(data)
    with pytest.raises(BadRecording, match=f"game.mp4: .*{cause}"):
        open_recording(tmp_path / "game.mp4")


def test_a_video_over_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "MOST_MEGAPIXELS", 0.003)
    with pytest.raises(BadRecording, match="64x48 pixels is over the limit"):
        open_recording(film(tmp_path / "game.mp4"))


def photograph(folder, *names):
    for index, name in enumerate(names):
        (folder / name).write_bytes(cv2.imencode(".png", np.full((8, 8), index, np.uint8))[1].tobytes())


def test_a_folder_gives_its_photos_in_natural_order_and_passes_over_strays(tmp_path):
    photograph(tmp_path, "1.png", "IMG_2.JPG", "img_2 (2).jpeg", "img_10.png", "Ås.png")
    for stray in ("notes.txt", "Thumbs.db", ".DS_Store", "._img_10.png"):
        (tmp_path / stray).write_text("stray")
    (tmp_path / "old.jpg").mkdir()
    recording = open_recording(tmp_path)
    assert (recording.length, recording.settled) == (5, True)
    assert [(frame.t, frame.image.max()) for frame in recording] == [(index, index) for index in range(5)]


def in_order(folder):
    return [photo.stem for photo in open_recording(folder).photos]


def test_a_folder_goes_by_capture_time_where_there_is_one(tmp_path):
    shots = {"z": ("59", "5"), "z2": None, "IMG_E0003": ("59", "75"), "b": ("59", "8"), "a": ("60", "")}
    for name, shot in shots.items():
        exif = PIL.Image.Exif()
        if shot:
            exif.get_ifd(0x8769).update({0x9003: f"2025:03:04 12:05:{shot[0]}", 0x9291: shot[1]})
        PIL.Image.new("RGB", (8, 8)).save(tmp_path / f"{name}.jpg", exif=exif)
    assert in_order(tmp_path) == list(shots)


def test_a_phones_names_keep_their_order_without_capture_times(tmp_path):
    names = ["IMG_9998", "IMG_E9998", "IMG_9999", "IMG_0001", "IMG_E0002", "IMG_0003"]
    photograph(tmp_path, *(f"{name}.png" for name in names))
    assert in_order(tmp_path) == names


def test_a_bad_photo_is_reported_after_the_others_are_played(tmp_path):
    photograph(tmp_path, "1.png", "3.png")
    (tmp_path / "2.png").touch()
    played = []
    with pytest.raises(BadRecording, match=r"2.png: the file is empty \(1 of 3"):
        played.extend(frame.t for frame in open_recording(tmp_path))
    assert played == [0, 2]


def test_a_folder_without_photos_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(BadRecording, match="holds no photos"):
        open_recording(tmp_path)


def test_a_film_that_was_trimmed_on_a_phone_is_whole():
    assert len(times(Path(__file__).with_name("trimmed.mp4"))) == 75


@needs_ffmpeg
@pytest.mark.parametrize("name", ["a.mkv", "a.webm", "a.ts", "a.mp4"])
def test_a_film_whose_sound_runs_on_is_whole(tmp_path, name):
    assert len(times(converted(tmp_path, name, "-f", "lavfi", "-i", "sine=duration=9"))) == 40


@needs_ffmpeg
@pytest.mark.parametrize(
    "hours",
    [
        {"z.mp4": 18, "a.mkv": 19, "m.mov": 20},
        {"GX010041.mp4": 18, "GX020041.mp4": 18, "GX010042.mp4": 19},
        dict.fromkeys(["GOPR0041.mp4", "GP010041.mp4", "GOPR0042.mp4"]),
        {"2.mp4": 20, "9.mp4": None, "10.mp4": 18},
    ],
)
def test_films_go_by_when_they_were_filmed_and_else_by_their_names(tmp_path, hours):
    stamps = {
        name: f"creation_time=2025-03-04T{hour}:00:00Z" if hour else "title=x" for name, hour in hours.items()
    }
    paths = [converted(tmp_path, name, "-metadata", stamp) for name, stamp in stamps.items()]
    ordered = in_filming_order(paths[::-1])
    assert [(path.name, time and time.hour) for path, time in ordered] == list(hours.items())


@needs_ffmpeg
def test_a_film_in_av1_is_played(tmp_path):
    assert len(times(converted(tmp_path, "a.mp4", "-c:v", "libaom-av1", "-cpu-used", "8"))) == 40


@needs_ffmpeg
def test_a_phones_ten_bit_film_keeps_its_shades(tmp_path):
    hdr = [
        "-pix_fmt",
        "yuv420p10le",
        "-color_trc",
        "arib-std-b67",
        "-color_primaries",
        "bt2020",
        "-colorspace",
        "bt2020nc",
    ]
    path = converted(tmp_path, "a.mov", "-c:v", "libx265", "-x265-params", "log-level=0", *hdr)
    levels = [frame.image.mean() for frame in open_recording(path)]
    assert levels == pytest.approx([5 * index + 3 for index in range(40)], abs=5)


@needs_ffmpeg
@pytest.mark.parametrize(
    ("coding", "most"), [("bframes=3:b-pyramid=normal", 70), ("bframes=7:b-pyramid=none", 120)]
)
def test_frames_are_skipped_only_while_enough_are_left(tmp_path, coding, most):
    path = converted(
        tmp_path, "a.mp4", "-r", "30", "-c:v", "libx264", "-x264-params", f"{coding}:b-adapt=0:scenecut=0"
    )
    every = {frame.t: frame.image.mean() for frame in open_recording(path)}
    some = {frame.t: frame.picture.mean() for frame in open_recording(path, gap=lambda: 0.15)}
    assert len(some) <= most and some.items() <= every.items()
    assert max(np.diff([t for t in some if t > 1])) < 0.15


@needs_ffmpeg
def test_a_slow_film_is_thinned_only_while_a_longer_gap_is_allowed(tmp_path):
    path = converted(tmp_path, "a.mp4", "-c:v", "libx264", "-x264-params", "bframes=3:b-adapt=0:scenecut=0")
    played = [0]
    for frame in open_recording(path, gap=lambda: 0.25 if played[-1] < 2 else 0.15):
        played.append(frame.t)
    assert np.diff([t for t in played if 0.5 < t < 2]) == pytest.approx(0.2)
    assert [t for t in played if t > 2.55] == pytest.approx(np.arange(26, 40) / 10)
