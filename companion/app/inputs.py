"""All that a referee can be told, as data, so that it can be written down and told again."""

from base64 import b64decode, b64encode
from typing import Any

import msgspec
import numpy as np

from companion.game.codec import Json
from companion.game.events import Event
from companion.game.options import Options
from companion.referee import commands as c
from companion.referee.referee import Referee
from vision.evidence import BackgammonLook, Look, ReversiLook, Sight

LOOKS: dict[str, type[Look]] = {look.game: look for look in (ReversiLook, BackgammonLook)}
COMMANDS = {command.__name__: command for command in c.Command.__subclasses__()}


class Input(msgspec.Struct, tag=True, omit_defaults=True, kw_only=True):
    kept: int | None = None  # so many of the events that it brought were used, if not all

    def tell(self, referee: Referee) -> list[Event]:
        return []


class Began(Input):
    """A new referee, which has these events as it would after a restart."""

    game: str
    options: Options
    events: list[Json]


class Returned(Input):
    """The referee of this game goes on, as its board has come back into view."""

    game: str


class Threw(Input):
    """An electronic die, for the input that follows."""

    face: int


class Saw(Input):
    t: float
    game: str
    look: Any  # a `Look`, or as it was read from a file
    photo: bool = False

    def tell(self, referee: Referee) -> list[Event]:
        look = (
            self.look
            if isinstance(self.look, Look)
            else msgspec.convert(self.look, LOOKS[self.game], dec_hook=_array)
        )
        return referee.see(look, self.t, photo=self.photo)


class Waited(Input):
    times: list[float]
    sight: Sight

    def tell(self, referee: Referee) -> list[Event]:
        return [event for t in self.times for event in referee.tick(t, self.sight)]


class Commanded(Input):
    t: float
    command: str
    fields: Any
    by_companion: bool = False

    @classmethod
    def of(cls, command: c.Command, t: float) -> "Commanded":
        inner = command.command if isinstance(command, c.ByCompanion) else command
        return cls(t, type(inner).__name__, inner, inner is not command)

    def tell(self, referee: Referee) -> list[Event]:
        known = isinstance(self.fields, c.Command)
        command = self.fields if known else msgspec.convert(self.fields, COMMANDS[self.command])
        return referee.do(c.ByCompanion(command) if self.by_companion else command, self.t)


class Amended(Input):
    t: float
    options: Options

    def tell(self, referee: Referee) -> list[Event]:
        return referee.amend(self.options, self.t)


class Finished(Input):
    t: float

    def tell(self, referee: Referee) -> list[Event]:
        return referee.finish(self.t)


def _plain(value: Any) -> Any:
    """Likelihoods are kept bit for bit."""
    if isinstance(value, np.ndarray):
        return [value.dtype.str, value.shape, b64encode(value.tobytes()).decode()]
    return value.item()  # one of numpy's numbers


def _array(_type: type, value: Any) -> Any:
    kind, shape, data = value
    return np.frombuffer(b64decode(data), kind).reshape(shape).copy()


encode = msgspec.json.Encoder(enc_hook=_plain).encode
decode = msgspec.json.Decoder(Began | Returned | Threw | Saw | Waited | Commanded | Amended | Finished).decode
