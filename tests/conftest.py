"""Keeps every test away from the real screen, speaker, pins and data folder."""

import os
from pathlib import Path

import pytest

from companion.language import set_language

# Set before anything imports pygame, and inherited by the commands that tests start.
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "COMPANION_POWER_OFF"):
    os.environ.pop(name, None)

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a skipped test, unless it needs ../shared")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI a missing engine must not turn its test into a quiet skip."""
    report = yield
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and item.config.getoption("--no-skips") and "../shared" not in report.longrepr[2]:
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_machine(tmp_path_factory):
    """Also covers fixtures that outlive one test."""
    folder = tmp_path_factory.mktemp("machine")
    (folder / "companion.toml").write_text('[speaker]\ndevice = "none"\n')
    (folder / "alsa.conf").touch()  # no sound device at all, for tests that bring their own rig
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.app.worker.NICENESS", 0)  # or a test's own waiting would starve it
        patch.setenv("COMPANION_DATA", str(folder / "data"))
        patch.setenv("COMPANION_CONFIG", str(folder / "companion.toml"))
        patch.setenv("ALSA_CONFIG_PATH", str(folder / "alsa.conf"))
        yield


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    """A file that takes the place of ALSA's default device."""
    played = tmp_path / "played.raw"
    (tmp_path / "alsa.conf").write_text(
        f'pcm.default {{ type file slave.pcm {{ type null }} file "{played}" }}'
    )
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    return played


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """This test's own empty COMPANION_DATA."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("COMPANION_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """Other people's photos, films and match files, which may not be copied into this repository."""
    if not (SHARED / "conformance").is_dir():
        pytest.skip("needs other people's photos and match files in ../shared, which is absent")
    return SHARED


@pytest.fixture(autouse=True)
def english():
    """The language belongs to the whole program, so a test that changes it would change the next one's."""
    yield
    set_language("en")
