import random
import re
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from companion.config import Config, ConfigError, load_config
from hardware.rig import Optics, Wiring

TEMPLATE = (Path(__file__).parents[2] / "systemd" / "companion.toml").read_text()
EVERY_KEY = re.sub(r"^#(\w)", r"\1", TEMPLATE, flags=re.MULTILINE)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "rig.toml"))

    def load(text, encoding="utf-8"):
        (tmp_path / "rig.toml").write_bytes(text.encode(encoding))
        return load_config()

    return load


def test_the_installed_file_shows_every_key_with_its_default(load):
    assert load(TEMPLATE) == load(EVERY_KEY) == Config()
    keys = {name: set(table) for name, table in tomllib.loads(EVERY_KEY).items()}
    assert keys == {name: set(table) for name, table in asdict(Config()).items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_read(load, encoding):
    text = '# Blå kabel\r\n[camera]\r\nsource = "usb:1"\r\nsize = [640, 480]\r\n'
    text += '[pins]\r\nbuzzer = "none"\r\nwhite_led = 12\r\n'
    assert load(text, encoding) == Config(Optics("usb:1", (640, 480)), Wiring(buzzer=None, white_led=12))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[pins]\n# buzer\nbuzer = 4", "line 3: pins.buzer is unknown: did you mean buzzer?"),
        ("\n[pin]\nbuzzer = 4", "line 2: pin is unknown: did you mean pins?"),
        ("buzzer = 4", "line 1: buzzer belongs under [pins]"),
        ("[camera]\nbuzzer = 4", "line 2: camera.buzzer belongs under [pins]"),
        ("pins = 4", "line 1: pins must be a heading"),
        ("[pins]\n\nbuzzer = 32", "line 3: pins.buzzer must be a whole number from 2 to 27, not 32"),
        ("[pins]\nbuzzer = true", "line 2: pins.buzzer must be a whole number"),
        ("[pins]\nbuzzer = 17", "line 2: pins.buzzer uses pin 17, which is already white_led's"),
        ("[pins]\nbuzzer = 4\nwhite_led = 4", "line 3: pins.white_led uses pin 4"),
        ("[pins]\nwhite_button = 12", "line 2: pins.white_button uses pin 12"),
        ('\npins.buzzer_kind = "loud"', 'line 2: pins.buzzer_kind must be "passive" or "active"'),
        ("[camera]\nsize = [641, 480]", "line 2: camera.size must be two even numbers"),
        ('[camera]\nsize = "640x480"', "line 2: camera.size must be a list of 2"),
        ('[camera]\nsource = "usb"', 'line 2: camera.source must be "auto"'),
        ("[camera]\nsource = picamera", "line 2: invalid value in 'source = picamera' (text goes in quotes)"),
        ("[pins]\nchip = 1\nchip = 2\n", "line 3: cannot overwrite a value in 'chip = 2'"),
        ("[pins]\nchip = -1\n[camera]\nsize = 1", "line 2: pins.chip"),
        ("#" * 30_000, "over the limit"),
    ],
    ids=range(18),
)
def test_a_mistake_is_named_by_line_and_key(load, text, complaint):
    with pytest.raises(ConfigError, match=re.escape(complaint)):
        load(text)


def test_a_named_file_must_exist(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "gone.toml"))
    with pytest.raises(ConfigError, match="gone.toml: No such file"):
        load_config()


def test_random_typing_gives_a_config_or_one_line_with_its_line_number(load):
    rng, complaints = random.Random(4), []
    for _ in range(200):
        text, at = EVERY_KEY, rng.randrange(len(EVERY_KEY))
        try:
            load(text[:at] + rng.choice('[]"=.,\n0ø\0{') + text[at + rng.randrange(4) :])
        except ConfigError as error:
            complaints.append(str(error))
    assert len(complaints) > 50
    assert all(re.fullmatch(r".*, line \d+: .*", complaint) for complaint in complaints)
