"""The phone page on loopback, beside the tracker's screen and pins"""

import json
import multiprocessing
import os
import selectors
import socket
import subprocess
import sys
import tempfile
import threading
import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from statistics import median

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.app.assembly import Plan, assembled
from companion.app.live import App
from companion.app.session import WantedGame
from companion.cli.running import SWITCH_SECONDS
from companion.game.options import Board
from companion.screen.screen import Screen
from companion.settings import data_folder
from companion.web.addresses import Address
from companion.web.connection import Connection
from companion.web.keys import Role
from companion.web.phone import Phone
from tools.benchmark.figures import Figure
from tools.benchmark.live import PRESSES, answers

SPECTATORS = 50
RUNS = 5


def measure() -> Iterator[Figure]:
    for page, flags in {"off": [], "on": ["--listen", "127.0.0.1:0"]}.items():
        seconds, megabytes = map(median, zip(*(_start(flags) for _ in range(RUNS)), strict=True))
        yield Figure(f"page {page}: `dice` until it is at rest", seconds, "s")
        yield Figure(f"page {page}: its peak memory", megabytes, "MB")
    sys.setswitchinterval(SWITCH_SECONDS)
    pins = MockFactory(revision="c04170", pin_class=MockPWMPin)
    plan = Plan(
        source="none",
        wanted=WantedGame(Board.UNSEEN, "backgammon"),
        flags={"phone": True},
        screen=Screen,
        pin_factory=pins,
        remote=lambda app: Phone(app, data_folder(), Address("127.0.0.1", 0)),
    )
    with assembled(plan, lambda *_: None, lambda _: None) as app:
        yield from _watched(app, pins)


def _start(flags: list[str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes, once it has stopped loading."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := f"{folder}/notify")
        systemd.settimeout(60)
        command = [sys.executable, "-m", "companion", "dice", *flags]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": address}, **quiet) as child:
            try:
                assert systemd.recv(64) == b"READY=1"
                process, peak, before = Path(f"/proc/{child.pid}"), 0, None
                while peak != before:
                    time.sleep(0.5)
                    before, peak = peak, int((process / "status").read_text().split("VmHWM:")[1].split()[0])
                ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
                return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), peak / 1024
            finally:
                child.terminate()


def _watched(app: App, pins: MockFactory) -> Iterator[Figure]:
    connection, session = app.remote.connection, app.table.session
    app.beat()
    alone = answers(app, pins, thinking=False)
    yield Figure("no spectators, button to stored and drawn: median (wall)", median(alone) * 1000, "ms")
    yield Figure("no spectators, button to stored and drawn: worst (wall)", max(alone) * 1000, "ms")
    stored: list[float] = []
    session.listeners.append(lambda _events, _referee: stored.append(time.monotonic()))
    ours, theirs = multiprocessing.Pipe()
    watching = _request(connection, Role.SPECTATOR, "GET /api/watch")
    crowd = multiprocessing.get_context("spawn").Process(
        target=_crowd, args=[connection.address, watching, theirs], daemon=True
    )
    crowd.start()
    app.run(until=ours.poll)
    ours.recv()
    server = next(thread for thread in threading.enumerate() if thread.name == "phone")
    began = time.clock_gettime(clock := time.pthread_getcpuclockid(server.ident))
    drawn = answers(app, pins, thinking=False)
    on_cpu, changes = time.clock_gettime(clock) - began, len(stored)
    answered = _from_a_phone(app, connection)
    ours.send("stop")
    arrivals, stalled_bytes = ours.recv()
    # For each change, how long the last of the spectators waited for it.
    pushed = [max(times[bisect(times, t)] for times in arrivals) - t for t in stored]
    for name, seconds, most in (
        ("button to stored and drawn", drawn, 50),
        ("the owner's tap to its answer", answered, 50),
        ("stored to the last spectator", pushed, 200),
    ):
        yield Figure(f"{SPECTATORS} spectators, {name}: median (wall)", median(seconds) * 1000, "ms")
        yield Figure(f"{SPECTATORS} spectators, {name}: worst (wall)", max(seconds) * 1000, "ms", most)
    yield Figure(f"{SPECTATORS} spectators, the server's work for each change", on_cpu * 1000 / changes, "ms")
    yield Figure("sent to the one that stalled, before it was passed over", stalled_bytes / 1000, "kB")


def _request(connection: Connection, role: Role, line: str, body: str = "") -> bytes:
    cookie = f"companion-{role}-{connection.address.port}={connection.keys[role]}"
    headers = f"Host: {connection.address}\r\nCookie: {cookie}\r\nContent-Length: {len(body)}"
    return f"{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


def _from_a_phone(app: App, connection: Connection) -> list[float]:
    taken: list[float] = []

    def tap() -> None:
        with socket.create_connection(connection.address, 10) as phone:
            for number in range(PRESSES):
                scene = connection.broadcast.snapshot.scene
                button = next((card.player for card in scene.cards if card.lit), "white")
                press = json.dumps({"scene": scene.number, "command": "Press", "fields": {"button": button}})
                began = time.monotonic()
                phone.sendall(_request(connection, Role.OWNER, "POST /api/act", press))
                answer = b""
                while not answer.endswith(b"null"):
                    answer += phone.recv(4096) or sys.exit("the tap was refused")
                taken.append(time.monotonic() - began)
                time.sleep(0.1 + number % 7 / 500)
        time.sleep(1)  # for the last change to reach everybody

    tapping = threading.Thread(target=tap, daemon=True)
    tapping.start()
    app.run(until=lambda: not tapping.is_alive())
    assert len(taken) == PRESSES
    return taken


def _crowd(address: Address, request: bytes, pipe: Pipe) -> None:
    """In a process of its own. The first spectator reads nothing until the end."""
    stalled, *others = spectators = [socket.socket() for _ in range(SPECTATORS)]
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    for spectator in spectators:
        spectator.connect(address)
        spectator.sendall(request)
        assert spectator.recv(12) == b"HTTP/1.1 200"
    ready, arrivals = selectors.DefaultSelector(), [[] for _ in others]
    for spectator, times in zip(others, arrivals, strict=True):
        ready.register(spectator, selectors.EVENT_READ, times)
    pipe.send("watching")
    while not pipe.poll():
        for key, _mask in ready.select(0.1):
            if b'"scene"' in key.fileobj.recv(2**16):
                key.data.append(time.monotonic())
    received = 0
    stalled.settimeout(1)
    with suppress(OSError):
        while chunk := stalled.recv(2**16):
            received += len(chunk)
    pipe.send((arrivals, received))
