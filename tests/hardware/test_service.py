import configparser
import os
import re
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

from hardware import service as module
from hardware.errors import HardwareError
from hardware.service import Service

UNITS = Path(__file__).parents[2] / "systemd"


@pytest.fixture(params=["", "@"] if sys.platform == "linux" else [""])
def systemd(request, monkeypatch):
    """A real datagram socket, named by a path or an abstract name."""
    monkeypatch.setattr(module.faulthandler, "enable", lambda file: None)  # pytest has its own
    # Not in tmp_path, which can be too long for a socket's name.
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        address = f"{request.param}{folder}/notify"
        listener.bind(address.replace("@", "\0"))
        listener.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", address)
        monkeypatch.setenv("WATCHDOG_USEC", "30000000")
        yield listener


def test_systemd_hears_ready_then_pings_within_half_the_watchdog_time(systemd, monkeypatch):
    service = Service()
    service.ready()
    for second in range(100, 130):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda second=second: second))
        service.ping()
    service.stopping()
    assert [systemd.recv(99) for _ in range(6)] == [b"READY=1", *[b"WATCHDOG=1"] * 4, b"STOPPING=1"]
    assert "NOTIFY_SOCKET" not in os.environ


def test_the_units_own_command_is_ready_without_a_camera_and_ends_on_sigterm(systemd, monkeypatch):
    command = re.search(r"^ExecStart=\S+ (.*)", (UNITS / "companion.service").read_text(), re.MULTILINE)[1]
    monkeypatch.setenv("WATCHDOG_USEC", "200000")
    arguments = [sys.executable, "-m", "companion", *command.split(), "--source", "usb:999"]
    with subprocess.Popen(arguments, cwd=UNITS.parent) as process:
        try:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        finally:
            process.terminate()
        assert set(iter(lambda: systemd.recv(99), b"STOPPING=1")) <= {b"WATCHDOG=1"}
    assert process.returncode == 0


def test_a_full_or_closed_socket_stops_nothing(systemd):
    service = Service()
    for _ in range(1000):
        service.ready()
    systemd.close()
    service.ping()
    assert service.supervised


def test_outside_the_service_nothing_is_switched_off():
    service = Service()
    service.ready()
    service.ping()
    assert not service.supervised and not service.can_power_off
    with pytest.raises(HardwareError, match="Only the installed service"):
        service.power_off()


def test_power_off_makes_the_file_that_it_is_given(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_POWER_OFF", str(tmp_path / "power-off"))
    Service().power_off()
    assert (tmp_path / "power-off").exists()


def test_the_path_unit_waits_for_the_file_that_the_service_may_write():
    unit = configparser.ConfigParser()
    unit.read(UNITS / "companion-poweroff.path")
    switch, service = Path(unit["Path"]["PathExists"]), (UNITS / "companion.service").read_text().split()
    assert f"COMPANION_POWER_OFF={switch}" in service
    assert f"RuntimeDirectory={switch.parent.relative_to('/run')}" in service
