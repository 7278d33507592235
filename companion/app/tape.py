"""The tape: all that the referee has been told, from which the same events can be had again."""

import gzip
import json
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

from companion.app.inputs import Began, Input, Returned, Threw, Waited, decode, encode
from companion.game.codec import from_stored, to_json
from companion.game.events import Event
from companion.referee.games import referee_for
from companion.referee.referee import Referee

MOST_BYTES = 20 * 10**6  # compressed, which is several hours of play
MOST_TIMES = 1000  # on one line
LONGEST_LINE = 10**7
GZIP = 31


class Tape:
    """It is kept in memory, compressed as it grows."""

    def __init__(self, whole_run: bool = False) -> None:
        """Unless it is for the `whole_run`, it is wiped for each new game that the players choose."""
        self.whole_run = whole_run
        self.wipe()

    def wipe(self) -> None:
        self._packer, self._packed = zlib.compressobj(1, wbits=GZIP), bytearray()
        self._waited: Waited | None = None
        self._events: list[Event] = []

    @property
    def full(self) -> bool:
        return len(self._packed) > MOST_BYTES

    def add(self, told: Input, events: Sequence[Event] = ()) -> None:
        """Beats that bring nothing share a line."""
        self._events += events
        idle, waited = isinstance(told, Waited) and not events and told.kept is None, self._waited
        if (
            idle
            and waited
            and isinstance(told, Waited)
            and told.sight is waited.sight
            and len(waited.times) < MOST_TIMES
        ):
            waited.times += told.times
            return
        self._waited = told if idle and isinstance(told, Waited) else None
        for each in filter(None, (waited, None if idle else told)):
            self._packed += self._packer.compress(encode(each) + b"\n")

    def inputs(self) -> bytes:
        """As a gzip file of JSON Lines."""
        packer = self._packer.copy()
        last = packer.compress(encode(self._waited) + b"\n") if self._waited else b""
        return bytes(self._packed) + last + packer.flush()

    def events(self) -> bytes:
        """Those that it brought, as `--json` prints them."""
        return "".join(json.dumps(to_json(event)) + "\n" for event in self._events).encode()


def replay(inputs: IO[bytes]) -> Iterator[tuple[list[Event], Referee]]:
    """Raises ValueError for a tape that is damaged, or is none."""
    referees, dice, referee = dict[str, Referee](), deque[int](), None
    try:
        with gzip.open(inputs) as lines:
            for told in map(decode, iter(partial(lines.readline, LONGEST_LINE), b"")):
                if isinstance(told, Began):
                    earlier = list(map(from_stored, told.events))
                    referee = referees[told.game] = referee_for(
                        told.game, told.options, dice.popleft, earlier
                    )
                elif isinstance(told, Returned):
                    referee = referees.get(told.game)
                elif isinstance(told, Threw):
                    dice.append(told.face)
                if referee:
                    yield told.tell(referee)[: told.kept], referee
    except (OSError, EOFError, zlib.error, LookupError, TypeError) as error:
        raise ValueError(error) from error
