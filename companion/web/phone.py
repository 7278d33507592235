"""The page's end of the live loop: it opens and closes the port, and tells the page what to show."""

import math
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from companion.app import notices
from companion.app.live import App
from companion.errors import CompanionError
from companion.language import _
from companion.presenter.scene import spectators_scene
from companion.presenter.snapshot import Link, Notice, PhoneStatus, Snapshot
from companion.web.addresses import Address, listen, reachable
from companion.web.chances import Chances
from companion.web.connection import Broadcast, Connection
from companion.web.keys import Role

BOX = Address("0.0.0.0", 8080)  # where the screen's switch has it listen
RECHECK_SECONDS = 5.0  # a Pi's Wi-Fi may come up after the program


class Phone:
    """The loop's `Remote`. While the page is off it holds no port and no thread."""

    def __init__(
        self,
        app: App,
        folder: Path,
        address: Address | None = None,
        announce: Callable[[str, str], None] = lambda owner, watch: None,
    ) -> None:
        """An `address` is listened on at once, and its links are announced. Raises CompanionError."""
        self.status = PhoneStatus()
        self.connection: Connection | None = None
        self._app, self._folder, self._address = app, folder, address or BOX
        self._chances, self._announce = Chances(), announce if address else None
        self._reachable: Address | None = None
        self._next_check = 0.0
        self._shown: object = None
        if address:
            self._tell_links(self._open())

    @property
    def wants_camera(self) -> bool:
        return self.connection is not None and time.monotonic() < self.connection.aiming_until

    def show(self, snapshot: Snapshot) -> None:
        self._follow_settings()
        if not (connection := self.connection):
            return
        self._update_links(connection, snapshot)
        table, view = self._app.table, self._app.table.session.view
        wanted = snapshot.settings.show_chances and snapshot.scene and snapshot.scene.board
        chances = self._chances.follow(view if wanted else None, snapshot.id)
        connection.broadcast = Broadcast(
            snapshot,
            lambda: spectators_scene(view, snapshot.sight) if view else None,
            chances,
            table.feed.watching,
        )
        at_table = snapshot.scene, snapshot.setting_out, snapshot.id
        shown = at_table, snapshot.settings, snapshot.aiming, snapshot.notices, chances
        if shown != self._shown:
            self._shown = shown
            connection.wake()

    def renew_links(self) -> None:
        if connection := self.connection:
            try:
                connection.keys.renew()
            except CompanionError as error:
                self._app.notices.post("keys", Notice(notices.KEYS_UNSAVED, str(error)), passing=True)
            connection.wake()
            self._tell_links(connection)

    def _follow_settings(self) -> None:
        if not self._app.settings.phone:
            self.close()
        elif time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + RECHECK_SECONDS
            try:
                self._reachable = reachable((self.connection or self._open()).address)
            except CompanionError as error:
                self.status = PhoneStatus(problem=str(error))

    def _open(self) -> Connection:
        self.connection = Connection(self._app, self._folder, listen(self._address), self._address.host)
        self._server = threading.Thread(target=_serve, args=[self.connection], name="phone", daemon=True)
        self._server.start()
        return self.connection

    def close(self) -> None:
        if self.connection:
            self.connection.closing.set()
            self.connection.wake()
            self._server.join(5)
            self._chances.close()
            self.connection = None
        self.status, self._next_check = PhoneStatus(), -math.inf

    def _update_links(self, connection: Connection, snapshot: Snapshot) -> None:
        if (address := self._reachable) is None:
            self.status = PhoneStatus(problem=_("This computer is on no network."))
            return
        owner, watch = (link_to(connection.url(address, role)) for role in (Role.OWNER, Role.SPECTATOR))
        ended = snapshot.id if snapshot.scene and snapshot.scene.over else None
        self.status = PhoneStatus(
            str(address), owner, watch, link_to(connection.game_url(address, ended)) if ended else None
        )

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
