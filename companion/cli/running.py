"""What `play`, `dice`, `serve` and `demo` share: running the live loop as this process's one job."""

import math
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from companion.app.assembly import Plan, assembled
from companion.app.devices import Monitor
from companion.app.live import App
from companion.cli.commentary import Commentary
from companion.cli.output import complain
from companion.settings import data_folder
from companion.web.addresses import Address
from companion.web.phone import Phone

# A busy thread keeps Python's lock this long each time the screen needs it back, which is dozens of times
# in one drawing. The usual 5 ms would make buttons slow while an engine thinks.
SWITCH_SECONDS = 0.0002


def run_live(
    plan: Plan, commentary: Commentary, linger: float = math.inf, listen: tuple[str, int] | None = None
) -> int:
    """After a recording the screen stays for `linger` seconds or, if it has been used, until closed."""
    sys.setswitchinterval(SWITCH_SECONDS)
    if not plan.dry_run:
        plan = replace(plan, remote=partial(_phone, commentary, Address(*listen) if listen else None))
    with assembled(plan, commentary.tell, complain) as app, _stopped_by_signals(app.quit):
        feed = app.table.feed
        app.run(until=lambda: feed.ended)
        if (app.devices.screen or listen) and not plan.fast:
            _linger(app, linger)
    if feed.hung:  # the driver would hang the interpreter's exit too
        complain("the camera's driver is stuck, so the program must start afresh")
        os._exit(1)
    if unwritten := plan.speak_to and app.speaking.notice:
        complain(f"Cannot write speech in {plan.speak_to}: {unwritten.detail}")
    return int(bool(unwritten or app.table.session.store.trouble or (feed.ended and feed.error)))


def screen(fullscreen: bool) -> Callable[[App, str], Monitor]:
    from companion.screen.screen import Screen  # `serve` needs no pygame

    return partial(Screen, fullscreen=fullscreen)


def _phone(commentary: Commentary, address: Address | None, app: App) -> Phone:
    return Phone(app, data_folder(), address, commentary.listening)


def _linger(app: App, seconds: float) -> None:
    screen, until = app.devices.screen, time.monotonic() + seconds
    app.run(until=lambda: time.monotonic() > until and not (screen and screen.used))


@contextmanager
def _stopped_by_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Ctrl-C and systemd's stop end the loop between two beats."""
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    before = [signal.signal(number, lambda *_: stop()) for number in stops]
    try:
        yield
    finally:
        for number, handler in zip(stops, before, strict=True):
            signal.signal(number, handler or signal.SIG_DFL)
