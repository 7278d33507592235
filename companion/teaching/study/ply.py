"""What a study needs to know of a game. `reversi` and `backgammon` each provide it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from companion.analysis.decision import Decision
from companion.game.events import Event
from companion.game.options import Options
from companion.game.record import Record
from companion.rules.player import Player
from vision.evidence import Look

SWAP = "swap"  # tried as if it were a move: the other side is to move instead


@dataclass(frozen=True)
class StudiedPly:
    """A position, and what was done in it."""

    position: Any  # Reversi's `Position`, or backgammon's `Situation`
    move: str | None = None  # as `StudiedGame.after` takes it, unless it was illegal
    line: int = 0  # the move's, in the record
    game: int = 1  # of a match
    number: int = 1  # of the move in its game


class StudiedGame(Protocol):
    def plies(self, record: Record[Any]) -> Iterator[StudiedPly]:
        """Those whose board is known. Each game ends with the position in which it was left."""

    def turn(self, position: Any) -> Player | None:
        """Who has something to decide. None once the game is over."""

    def decision(self, position: Any) -> Decision | None:
        """What an engine can score here, if anything."""

    def after(self, position: Any, move: str) -> Any:
        """Raises RulesError for what cannot be done there."""

    def id(self, position: Any) -> str:
        """As it can be pasted."""

    def ways(self, look: Look, options: Options, state: Any) -> tuple[Sequence[Any], int]:
        """The positions that a board may show, by how it lies, and which of them is likeliest.

        There are none if it cannot be read. `state` is that of the game in play on it, if any.
        """

    def shows(self, look: Look, position: Any) -> bool: ...

    def lesson_board(self, position: Any) -> dict[str, Any]:
        """In the keys of a lesson's step, with each side in its own colour."""

    def beginning(self, position: Any, options: Options) -> list[Event]:
        """The first events of a game from here. The position's own rules replace those of the options."""
