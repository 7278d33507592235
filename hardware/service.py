"""Talking to systemd: readiness, the watchdog and powering off. Outside the service, none applies."""

import faulthandler
import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from hardware.errors import HardwareError


class Service:
    def __init__(self) -> None:
        # Taken out of the environment so that the engines we start cannot speak for us.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = os.environ.pop("WATCHDOG_USEC", "")
        self._interval = int(microseconds) / 10**6 / 4 if microseconds.isdigit() else None
        self._next_ping = 0.0
        # An unprivileged service cannot power off. It makes this file, which a path unit waits for.
        self._power_switch = os.environ.get("COMPANION_POWER_OFF")
        if self.supervised and sys.__stderr__:
            faulthandler.enable(sys.__stderr__)  # a missed ping brings SIGABRT: log where each thread stood

    @property
    def supervised(self) -> bool:
        """Whether systemd will start us again if we exit."""
        return bool(self._address)

    @property
    def can_power_off(self) -> bool:
        return bool(self._power_switch)

    def ready(self) -> None:
        self._notify("READY=1")

    def ping(self) -> None:
        """Call on every turn of the main loop: it sends only as often as the watchdog needs."""
        if self._interval and (now := time.monotonic()) >= self._next_ping:
            self._next_ping = now + self._interval
            self._notify("WATCHDOG=1")

    def stopping(self) -> None:
        self._notify("STOPPING=1")

    def power_off(self) -> None:
        """Ask for a clean shutdown, which then ends this process with SIGTERM."""
        if not self._power_switch:
            raise HardwareError("Only the installed service can switch the computer off")
        try:
            Path(self._power_switch).touch()
        except OSError as error:
            raise HardwareError(f"Cannot ask for a shutdown: {error.strerror}") from error

    def _notify(self, state: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(state.encode(), socket.MSG_DONTWAIT, self._address)
