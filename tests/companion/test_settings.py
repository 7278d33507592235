import errno
import json
import os
import random
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from companion.settings import Settings, SettingsError, data_folder, load_settings, save_settings

CHOSEN = Settings(
    white_name='Åse "1"', match_length=7, rotation=90, lessons_done=("flips",), corners=((1, 2.5),) * 4
)


def test_settings_come_back_as_saved(tmp_path):
    assert load_settings(tmp_path / "new") == (Settings(), None)
    save_settings(CHOSEN, tmp_path / "new")
    assert load_settings(tmp_path / "new") == (CHOSEN, None)
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["settings.json"]


def test_a_file_of_format_1_opens_and_keeps_keys_that_this_release_lacks(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"format": 1, "language": "nb", "volume": 3}', encoding="utf-8-sig")
    assert load_settings(tmp_path) == (Settings(language="nb"), None)
    save_settings(CHOSEN, tmp_path)
    assert json.loads(path.read_text())["volume"] == 3


@pytest.mark.parametrize(
    "data", [b"", b'{"format": 1, "ga', b"\0" * 99, b"[]", b"{}", b"\xff\xfe\xfd", b"[" * 9999]
)
def test_a_damaged_file_is_reported_and_never_overwritten(tmp_path, data):
    for number in (1, 2):
        (tmp_path / "settings.json").write_bytes(data)
        settings, problem = load_settings(tmp_path)
        assert settings == Settings() and "damaged" in str(problem)
        assert (tmp_path / "settings.json").read_bytes() == data
        save_settings(CHOSEN, tmp_path)
        assert (tmp_path / f"settings.damaged-{number}.json").read_bytes() == data
        assert load_settings(tmp_path) == (CHOSEN, None)


def test_one_bad_value_costs_only_that_setting(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 1, "rotation": 45, "language": "nb"}')
    settings, problem = load_settings(tmp_path)
    assert settings == Settings(language="nb")
    assert "rotation must be 0 or 90 or 180 or 270, not 45" in str(problem)


def test_a_newer_file_is_refused_untouched(tmp_path):
    (tmp_path / "settings.json").write_text(text := '{"format": 2, "language": "nb"}')
    settings, problem = load_settings(tmp_path)
    assert settings == Settings() and "newer release" in str(problem)
    with pytest.raises(SettingsError, match="newer release"):
        save_settings(CHOSEN, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_leaves_the_old_settings(tmp_path, monkeypatch, code):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    save_settings(CHOSEN, tmp_path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SettingsError, match=os.strerror(code)):
        save_settings(replace(CHOSEN, sound=False), tmp_path)
    assert load_settings(tmp_path) == (CHOSEN, None)


def test_any_values_load_as_settings_that_can_be_saved_and_loaded_again(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    rng = random.Random(3)
    odd = [
        None,
        True,
        -1,
        5,
        10**400,
        1.0,
        float("nan"),
        "",
        "nb",
        "\ud800",
        [],
        {},
        [[1]] * 4,
        [[1, "2"]] * 4,
    ]
    for _ in range(60):
        values = {key: rng.choice(odd) for key in asdict(CHOSEN)}
        (tmp_path / "settings.json").write_text(json.dumps(values | {"format": 1}))
        settings = load_settings(tmp_path)[0]
        save_settings(settings, tmp_path)
        assert load_settings(tmp_path) == (settings, None)
        assert type(settings.level) is int and (settings.white_name + "!").encode()


def test_the_data_folder_follows_the_environment(monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", "here")
    assert data_folder() == Path.cwd() / "here"
    monkeypatch.delenv("COMPANION_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    assert data_folder() == Path("/data/companion")
