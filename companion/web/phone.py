"""The page's end of the live loop: it opens and closes the port, and does what the page asks."""

import math
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from companion.errors import CompanionError
from companion.language import _
from companion.loop import notices
from companion.loop.controller import Controller
from companion.presenter.host import Link, Notice, PhoneStatus, State
from companion.web.addresses import Address, listen, reachable
from companion.web.chances import Chances
from companion.web.keys import Keys, Role

BOX = Address("0.0.0.0", 8080)  # where the screen's switch has it listen
RECHECK_SECONDS = 5.0  # a Pi's Wi-Fi may come up after the program
AIMING_SECONDS = 3.0  # for which the camera's picture is kept fresh after a phone has asked for it

Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class Snapshot:
    """What the live pages are drawn from. Any thread may read it."""

    state: State
    id: int | None  # of the game in play
    chances: float | None  # White's
    has_camera: bool


class Connection:
    """One spell of the page being on: all that the loop's thread and the server's share."""

    def __init__(self, folder: Path, listener: socket.socket, host: str) -> None:
        self.folder, self.listener, self.keys = folder, listener, Keys(folder)
        self.address = Address(host, listener.getsockname()[1])
        self.snapshot: Snapshot | None = None
        self.wake: Callable[[], object] = lambda: None  # the server's: the snapshot or the keys have changed
        self.closing = threading.Event()
        self.aiming_until = 0.0
        self.requests: SimpleQueue[tuple[Callable[[Controller], Any], Future[Any]]] = SimpleQueue()

    def ask(self, request: Callable[[Controller], Answer]) -> "Future[Answer]":
        """Have the loop's thread do this at its next beat."""
        answer: Future[Answer] = Future()
        self.requests.put((request, answer))
        return answer

    def aim(self) -> None:
        self.aiming_until = time.monotonic() + AIMING_SECONDS

    def url(self, address: Address, role: Role) -> str:
        return f"http://{address}/{'watch' * (role is Role.SPECTATOR)}?key={self.keys[role]}"

    def game_url(self, address: Address, id: int) -> str:
        """For the guests at the table."""
        return f"http://{address}/game?key={self.keys.for_game(id)}"


class Phone:
    """The loop's `Remote`. While the page is off it holds no port and no thread."""

    def __init__(
        self,
        controller: Controller,
        folder: Path,
        address: Address | None = None,
        announce: Callable[[str, str], None] = lambda owner, watch: None,
    ) -> None:
        """An `address` is listened on at once, and its links are announced. Raises CompanionError."""
        self.status = PhoneStatus()
        self.connection: Connection | None = None
        self._controller, self._folder, self._address = controller, folder, address or BOX
        self._chances, self._announce = Chances(), announce if address else None
        self._reachable: Address | None = None
        self._next_check = 0.0
        self._shown: object = None
        if address:
            self._tell_links(self._open())

    @property
    def wants_camera(self) -> bool:
        return self.connection is not None and time.monotonic() < self.connection.aiming_until

    def take_requests(self) -> None:
        self._follow_settings()
        if not (connection := self.connection):
            return
        while not connection.requests.empty():
            request, answer = connection.requests.get()
            if answer.set_running_or_notify_cancel():
                try:
                    result = request(self._controller)
                    self._update_links(connection)  # before the answer, which may need the new key
                    answer.set_result(result)
                except Exception as error:  # it is the page's to report, and the game goes on
                    answer.set_exception(error)
        self._update_links(connection)

    def show(self, state: State) -> None:
        if not (connection := self.connection):
            return
        id, chances = self._controller.session.id, self._chances.follow(state)
        connection.snapshot = Snapshot(state, id, chances, self._controller.feed.watching)
        shown = (
            state.game,
            state.teaching,
            state.settings,
            state.sight,
            state.troubles,
            state.notices,
            self.status,
        )
        if (*shown, id, chances) != self._shown:
            self._shown = (*shown, id, chances)
            connection.wake()

    def close(self) -> None:
        self._shut()

    def _follow_settings(self) -> None:
        if not self._controller.preferences.settings.phone:
            self._shut()
        elif time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + RECHECK_SECONDS
            try:
                self._reachable = reachable((self.connection or self._open()).address)
            except CompanionError as error:
                self.status = PhoneStatus(problem=str(error))

    def _open(self) -> Connection:
        self.connection = Connection(self._folder, listen(self._address), self._address.host)
        self._server = threading.Thread(target=_serve, args=[self.connection], name="phone", daemon=True)
        self._server.start()
        return self.connection

    def _shut(self) -> None:
        if self.connection:
            self.connection.closing.set()
            self.connection.wake()
            self._server.join(5)
            self._chances.close()
            self.connection = None
        self.status, self._next_check = PhoneStatus(), -math.inf

    def _update_links(self, connection: Connection) -> None:
        controller, address = self._controller, self._reachable
        if controller.renewing_links:
            controller.renewing_links = False
            try:
                connection.keys.renew()
            except CompanionError as error:
                controller.notices.post("keys", Notice(notices.KEYS_UNSAVED, str(error)), passing=True)
            connection.wake()
            self._tell_links(connection)
        if address is None:
            self.status = PhoneStatus(problem=_("This computer is on no network."))
            return
        owner, view, id = connection.url(address, Role.OWNER), controller.session.view, controller.session.id
        record = link_to(connection.game_url(address, id)) if id and view and view.result else None
        watch = link_to(connection.url(address, Role.SPECTATOR))
        self.status = PhoneStatus(str(address), link_to(owner), watch, record)

    def _tell_links(self, connection: Connection) -> None:
        """With no screen, this is the owner's only way in."""
        if self._announce:
            reached = reachable(connection.address) or connection.address._replace(host="127.0.0.1")
            self._announce(connection.url(reached, Role.OWNER), connection.url(reached, Role.SPECTATOR))


def _serve(connection: Connection) -> None:
    from companion.web.server import serve  # aiohttp loads here, out of the loop's way

    serve(connection)


@lru_cache(4)
def link_to(url: str) -> Link:
    import segno

    return Link(url, tuple(map(bytes, segno.make_qr(url, error="l").matrix)))
