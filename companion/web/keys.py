"""The links' keys. They outlast a restart, so that a stream's overlay keeps its address."""

import hmac
import json
import os
import re
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

from companion.errors import CompanionError

FILE = "keys.json"
KEY_BYTES = 16
GAME_HOURS = 24  # for which a key to one game is good
# The game's id, the last hour in which the key is good, and a signature.
GAME_KEY = re.compile(r"([0-9]{1,18})\.([0-9]{1,9})\.[\w-]{16}", re.ASCII)


class Role(StrEnum):
    OWNER = auto()
    SPECTATOR = auto()


class Keys:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._keys: dict[Role, str]
        try:
            stored = json.loads(self._path.read_bytes())
            self._keys = {role: re.findall(r"^[\w-]{22}$", stored[role], re.ASCII)[0] for role in Role}
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            with suppress(CompanionError):  # on a read-only disk they last as long as the program
                self.renew()

    def __getitem__(self, role: Role) -> str:
        return self._keys[role]

    def role_of(self, key: str) -> Role | None:
        given = key.encode(errors="replace")
        return next(
            (role for role, own in self._keys.items() if secrets.compare_digest(given, own.encode())), None
        )

    def for_game(self, id: int) -> str:
        """It is signed with the owner's key, so none is stored, and new links end them all."""
        return self._signed(f"{id}.{_hour() + GAME_HOURS}")

    def game_of(self, key: str) -> int | None:
        found = GAME_KEY.fullmatch(key)
        if found and secrets.compare_digest(key, self._signed(f"{found[1]}.{found[2]}")):
            return int(found[1]) if _hour() <= int(found[2]) else None
        return None

    def _signed(self, words: str) -> str:
        signature = hmac.digest(self._keys[Role.OWNER].encode(), words.encode(), "sha256")
        return f"{words}.{urlsafe_b64encode(signature[:12]).decode()}"

    def renew(self) -> None:
        """Raises CompanionError, with the new keys in force until the program ends."""
        self._keys = {role: secrets.token_urlsafe(KEY_BYTES) for role in Role}
        try:
            self._path.unlink(missing_ok=True)
            with open(self._path, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                json.dump(self._keys, file)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise CompanionError(f"Cannot save {self._path}: {error.strerror}") from error


def _hour() -> int:
    return int(time.time() // 3600)
