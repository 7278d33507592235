"""What the loop's thread and the server's thread share while the page is switched on."""

import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.app.live import App
from companion.presenter.scene import Scene
from companion.presenter.snapshot import Snapshot
from companion.web.addresses import Address
from companion.web.keys import Keys, Role

AIMING_SECONDS = 3.0  # for which the camera's picture is kept fresh after a phone has asked for it


@dataclass(frozen=True, eq=False)
class Broadcast:
    """What the live pages are drawn from. Any thread may read it."""

    snapshot: Snapshot
    for_spectators: Callable[[], Scene | None]
    chances: float | None  # White's
    has_camera: bool


class Connection:
    def __init__(self, app: App, folder: Path, listener: socket.socket, host: str) -> None:
        self.ask = app.ask
        self.folder, self.listener, self.keys = folder, listener, Keys(folder)
        self.address = Address(host, listener.getsockname()[1])
        self.broadcast: Broadcast | None = None
        self.wake: Callable[[], object] = lambda: None  # the server's: the broadcast or the keys have changed
        self.closing = threading.Event()
        self.aiming_until = 0.0

    def aim(self) -> None:
        self.aiming_until = time.monotonic() + AIMING_SECONDS

    def url(self, address: Address, role: Role) -> str:
        return f"http://{address}/{'watch' * (role is Role.SPECTATOR)}?key={self.keys[role]}"

    def game_url(self, address: Address, id: int) -> str:
        """For the guests at the table."""
        return f"http://{address}/game?key={self.keys.for_game(id)}"
