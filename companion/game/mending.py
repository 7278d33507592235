"""What a draft needs to know of one game. Each game's `mending` module provides it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from companion.game import events as e
from companion.game.lines import Entry, Found, Line
from companion.game.options import Options
from companion.text import Text


@dataclass(frozen=True)
class Wanted:
    """A line that a draft is to have, before it is checked against the lines above it."""

    entry: Entry
    stored: Line[Any] | None = None  # the line that it is, or takes the place of
    typed: bool = False  # a person wrote the entry
    stands: bool = False  # to be kept although the rules forbid it
    implied: bool = False  # a result that follows from the line before, and was added for it

    @property
    def events(self) -> tuple[e.Event, ...]:
        return self.stored.events if self.stored else ()

    def find(self, kind: type[Found]) -> Found | None:
        return self.stored.find(kind) if self.stored else None


class Misfit(Exception):
    """A line cannot follow those before it."""

    def __init__(self, template: str, /, **values: str | int | Text) -> None:
        super().__init__(Text(template, values))


class Mending(Protocol):
    def footing(self, state: Any, entry: Entry) -> object:
        """All of the state that such a line depends on."""

    def outcome(self, state: Any) -> Entry | None:
        """The result that play has settled, if it is yet to be written."""

    def write(self, state: Any, wanted: Wanted, options: Options) -> list[e.Event]:
        """Raises Misfit."""

    def moves(self, state: Any, entry: Entry) -> list[str]:
        """Those that the entry's player could legally make."""

    def alternatives(self, state: Any, wanted: Wanted) -> Iterator[Entry]:
        """What else may have happened, likeliest first. They are not yet checked."""
