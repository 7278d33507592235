"""Where the page listens, and by which address a phone reaches it."""

import fcntl
import socket
import struct
from contextlib import suppress
from typing import NamedTuple

from companion.errors import CompanionError

EVERY_INTERFACE = ("0.0.0.0", "::")
SIOCGIFADDR = 0x8915  # Linux


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def listen(address: Address) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        return socket.create_server(address, family=family, dualstack_ipv6=address.host == "::")
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CompanionError(f"Cannot listen on {address}: {cause}") from error


def reachable(address: Address) -> Address | None:
    """None where it listens on every interface, but this computer is on no network."""
    if address.host not in EVERY_INTERFACE:
        return address
    return next(
        (address._replace(host=host) for host in _own_addresses() if not host.startswith("127.")), None
    )


def _own_addresses() -> list[str]:
    """Wi-Fi first, then cables, then whatever else there is."""
    names = sorted(
        (name for _index, name in socket.if_nameindex()), key=lambda name: (name[0] != "w", name[0] != "e")
    )
    found = []
    with socket.socket() as probe:
        for name in names:
            with suppress(OSError):  # it has no address
                found.append(
                    socket.inet_ntoa(
                        fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24]
                    )
                )
    return found
