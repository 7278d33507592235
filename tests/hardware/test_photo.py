import os
import random
import struct
import zlib
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest

from hardware.errors import BadRecording
from hardware.photo import capture_time, load_photo

FORMATS = [".jpg", ".png", ".webp", ".bmp", ".tif"]
HEIC = Path(__file__).with_name("turned.heic")  # red at the top left, marked as turned a quarter, with a time
RED = (0, 0, 255)


def picture(width=96, height=64):
    """Grey noise with a red top left corner."""
    image = np.random.default_rng(1).integers(100, 140, (height, width, 3), np.uint8)
    image[: height // 4, : width // 4] = RED
    return image


def encoded(suffix, image=None, *options):
    return cv2.imencode(suffix, picture() if image is None else image, options)[1].tobytes()


def with_exif(jpeg, orientation, thumbnail=b""):
    exif = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, orientation, 0) + thumbnail
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]


@pytest.fixture
def load(tmp_path):
    def load(data, name="photo.jpg"):
        (tmp_path / name).write_bytes(data)
        return load_photo(tmp_path / name)

    return load


def is_red(pixel):
    return np.abs(pixel.astype(int) - RED).max() < 30


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_format_is_known_by_its_content_whatever_the_name(load, suffix):
    frame = load(encoded(suffix), "Blåbær på bordet.JPG")
    assert (frame.image.shape, frame.scale) == ((64, 96, 3), 1)
    assert is_red(frame.image[4, 4])


@pytest.mark.parametrize(("orientation", "corner"), [(3, (-4, -4)), (6, (4, -4)), (8, (-4, 4))])
def test_a_phone_photo_is_turned_upright(load, orientation, corner):
    assert is_red(load(with_exif(encoded(".jpg"), orientation)).image[corner])


@pytest.mark.parametrize("format", ["WEBP", "PNG", "AVIF", "TIFF"])
def test_other_formats_are_turned_upright_too(load, format):
    exif, file = PIL.Image.Exif(), BytesIO()
    exif[0x112] = 6
    PIL.Image.fromarray(picture()[..., ::-1]).save(file, format, exif=exif)
    image = load(file.getvalue()).image
    assert image.shape == (96, 64, 3) and is_red(image[4, -4])


def test_a_heic_is_turned_once_and_tells_its_time():
    image = load_photo(HEIC).image
    assert image.shape == (96, 64, 3) and is_red(image[4, -4])
    assert capture_time(HEIC) == "20250304120500.25"


def test_48_megapixels_are_decoded_small_and_upright(load):
    big = np.zeros((6000, 8000), np.uint8)
    big[:1000, :1000] = 255
    frame = load(with_exif(encoded(".jpg", big), 6))
    assert (frame.image.shape, frame.scale) == ((2000, 1500, 3), 4)
    assert frame.image[100, -100].min() > 250


@pytest.mark.parametrize(
    "image",
    [
        np.full((8, 8), 200, np.uint8),
        np.full((8, 8, 4), 200, np.uint8),
        np.full((8, 8), 200 * 257, np.uint16),
        np.full((8, 8, 3), 200 * 257, np.uint16),
        np.full((8, 8, 3), 3212, np.uint16),
    ],
    ids=["grey", "alpha", "16-bit grey", "16-bit colour", "12 bits of 16"],
)
@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_any_depth_becomes_8_bit_colour(load, image, suffix):
    loaded = load(encoded(suffix, image)).image
    assert (loaded.shape, loaded.dtype) == ((8, 8, 3), np.uint8)
    assert loaded.min() > 150 if image.shape[-1] == 4 else (loaded == 200).all()


def test_a_progressive_jpeg_with_a_film_clip_appended_is_whole(load):
    jpeg = encoded(".jpg", None, cv2.IMWRITE_JPEG_PROGRESSIVE, 1)
    assert is_red(load(jpeg + b"\0\0\0\x18ftypmp42" + bytes(500)).image[4, 4])


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("kept", [0.02, 0.5, 0.95])
def test_a_truncated_photo_is_refused_in_our_words_alone(load, suffix, kept, capfd):
    data = encoded(suffix)
    with pytest.raises(BadRecording, match="cut short"):
        load(data[: int(len(data) * kept)])
    assert capfd.readouterr() == ("", "")


def test_a_whole_thumbnail_does_not_hide_a_truncated_jpeg(load):
    with pytest.raises(BadRecording, match="cut short"):
        load(with_exif(encoded(".jpg"), 1, thumbnail=encoded(".jpg", picture(8, 8)))[:-200])


def giant(suffix):
    data = bytearray(encoded(suffix))
    if suffix == ".png":
        struct.pack_into(">II", data, 16, 25_000, 25_000)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    elif suffix == ".jpg":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, 25_000, 25_000)
    elif suffix == ".bmp":
        struct.pack_into("<ii", data, 18, 25_000, -25_000)
    elif suffix == ".webp":
        struct.pack_into("<I", data, 21, 2**28 - 1)
    else:
        for tag in (256, 257):
            struct.pack_into("<H", data, data.rindex(struct.pack("<HHI", tag, 3, 1)) + 8, 25_000)
    return bytes(data)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_giant_is_refused_from_its_header(load, suffix, monkeypatch):
    data = giant(suffix)
    monkeypatch.delattr(cv2, "imdecode")
    monkeypatch.delattr(PIL.Image.Image, "load")
    with pytest.raises(BadRecording, match="over the limit of 65 megapixels"):
        load(data)


def test_a_200_megabyte_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.jpg").open("wb") as file:
        file.truncate(200 * 10**6)
    with pytest.raises(BadRecording, match="200 MB is over the limit"):
        load_photo(tmp_path / "big.jpg")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<html>Not found</html>", "not a photo"),
        (HEIC.read_bytes()[:500], "HEIC is damaged or cut short"),
        (encoded(".png")[:100] + b"?" * 50 + encoded(".png")[150:], "PNG is damaged"),
    ],
    ids=["empty", "web page", "HEIC", "overwritten"],
)
def test_what_is_no_photo_is_named_with_the_cause(load, data, cause):
    with pytest.raises(BadRecording, match=f"photo.jpg: .*{cause}"):
        load(data)


def test_a_missing_file_a_folder_and_a_pipe_are_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("gone", "no such file"), (".", "a folder"), ("pipe", "a pipe")]:
        with pytest.raises(BadRecording, match=cause):
            load_photo(tmp_path / name)


@pytest.mark.parametrize("suffix", FORMATS)
def test_random_damage_gives_a_picture_or_our_error(load, suffix):
    rng, whole, refused = random.Random(5), encoded(suffix, picture(16, 16)), 0
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(-60, 60)] = rng.randrange(256)
        try:
            assert load(bytes(data)).image.dtype == np.uint8
        except BadRecording:
            refused += 1
    assert refused
