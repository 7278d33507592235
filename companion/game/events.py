"""What happened at the table. A game's state is a fold over these.

A `Start` opens a record: one game of Reversi, or one match of backgammon. Pairs are (white, black).
A Reversi position is its squares from a1, row by row, as `.`, `B` and `W`. A backgammon position is a
GNU Backgammon position ID.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from companion.game.options import Options
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text


@dataclass(frozen=True)
class Event:
    kind: ClassVar[str]  # its name in storage, and in JSON unless `shown_as` gives another
    shown_as: ClassVar[str | None] = None
    t: float = field(default=0.0, kw_only=True)
    # Seconds left to white, to black and of the turn's delay, so that undo and restart restore the clock.
    clock: tuple[float, float, float] | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Start(Event):
    kind = "start"
    game: str
    options: Options
    # As much of 2025-12-31 as a file or a person gave. None: it is played here, on the day that it is stored.
    date: str | None = None


@dataclass(frozen=True)
class OptionsChanged(Event):
    """These replace the `Start`'s options. It is no step of the game, so no take-back removes it."""

    kind = "options"
    options: Options
    date: str | None = None  # replaces the `Start`'s too, unless it is None


@dataclass(frozen=True)
class NextGame(Event):
    """The second or a later game of a match."""

    kind = "next_game"
    shown_as = "start"
    game: str
    number: int


@dataclass(frozen=True)
class Move(Event):
    """A Reversi move. One that `stood` was not legal, and only `position` tells what it left."""

    kind = "move"
    player: Player
    move: str
    flips: tuple[str, ...]
    position: str
    stood: bool = False


@dataclass(frozen=True)
class Pass(Event):
    kind = "pass"
    player: Player


@dataclass(frozen=True)
class Roll(Event):
    """A second roll before the play replaces the first: a die was corrected."""

    kind = "roll"
    player: Player
    dice: tuple[int, int]
    electronic: bool = False
    opening: bool = False  # one die each


@dataclass(frozen=True)
class Tie(Event):
    """Both dice of the opening roll showed `die`."""

    kind = "tie"
    die: int
    electronic: bool = False
    doubles: bool = False  # an automatic double


@dataclass(frozen=True)
class Reroll(Event):
    """The dice were lifted unplayed, so the roll no longer counts."""

    kind = "reroll"
    player: Player


@dataclass(frozen=True)
class PlayMade(Event):
    """A backgammon turn. `position_id` is after it, with the mover still on roll."""

    kind = "play"
    shown_as = "move"
    player: Player
    dice: tuple[int, int]
    move: str
    position_id: str
    stood: bool = False


@dataclass(frozen=True)
class TurnEnded(Event):
    """A turn with no move to report: the board is not known, or a closed-out player did not roll."""

    kind = "turn_ended"
    player: Player
    closed_out: bool = False
    written: str | None = None  # a file's play that could not be followed on the board


@dataclass(frozen=True)
class Double(Event):
    """`value` is what the cube shows if it is taken."""

    kind = "double"
    player: Player
    value: int


@dataclass(frozen=True)
class Take(Event):
    kind = "take"
    player: Player


@dataclass(frozen=True)
class Drop(Event):
    kind = "drop"
    player: Player


@dataclass(frozen=True)
class Beaver(Event):
    """Straight after their `Take`, the taker turns the cube again and keeps it."""

    kind = "beaver"
    player: Player
    value: int


@dataclass(frozen=True)
class Resignation(Event):
    """An offer, answered by `GameOver` or `ResignationRefused`."""

    kind = "resignation"
    player: Player
    times: int


@dataclass(frozen=True)
class ResignationRefused(Event):
    kind = "resignation_refused"
    player: Player


@dataclass(frozen=True)
class Edit(Event):
    """The game goes on from a position that no move led to, with `turn` to move (and on roll in an ID)."""

    kind = "edit"
    position: str
    turn: Player
    chosen: bool = False  # the players chose to begin here, so it is no guess, and nothing undoes it


@dataclass(frozen=True)
class ScoreSet(Event):
    """The match goes on from a score that its results did not lead to."""

    kind = "score"
    score: tuple[int, int]
    crawford: bool = False  # this is the Crawford game


@dataclass(frozen=True)
class CubeSet(Event):
    """The game goes on with a cube that no double led to."""

    kind = "cube"
    value: int
    owner: Player | None = None


@dataclass(frozen=True)
class FlagFell(Event):
    """The player has lost a game of Reversi on time. It may be played out, since its discs count too."""

    kind = "flag"
    player: Player


@dataclass(frozen=True)
class Illegal(Event):
    kind = "illegal"
    reason: str
    message: Text
    fix: Text
    player: Player | None = None


@dataclass(frozen=True)
class Repaired(Event):
    kind = "repaired"


@dataclass(frozen=True)
class Stands(Event):
    kind = "stands"


@dataclass(frozen=True)
class Doubt(Event):
    """What the camera or a file left unclear about the entry before this one, and what was chosen."""

    kind = "doubt"
    message: Text
    at: float = 0.0  # when it happened at the table, which may be well before `t`


@dataclass(frozen=True)
class Takeback(Event):
    """Only the first `kept` of the events that were standing still count."""

    kind = "takeback"
    moves: int
    kept: int


@dataclass(frozen=True)
class ClockMark(Event):
    """Written now and then during a long think, so that a power cut gives little time back."""

    kind = "clock"


@dataclass(frozen=True)
class GameOver(Event):
    kind = "game_over"
    winner: Player | None
    ending: Ending = Ending.PLAYED_OUT
    final: bool = True  # no game follows in this record
    black: int | None = None  # Reversi: discs
    white: int | None = None
    points: int | None = None  # backgammon: what the game scored, cube included
    times: int | None = None  # backgammon: 1 single, 2 gammon, 3 backgammon
    score: tuple[int, int] | None = None  # Reversi's tournament score, or the match score after this game


MOVES = (Move, PlayMade)
REMARKS = (Illegal, Repaired, Stands, ClockMark)  # they are in the log, but are no part of the game


def count_moves(events: Iterable[Event]) -> int:
    return sum(isinstance(event, MOVES) for event in events)


def last_moves(events: Sequence[Event], most: int) -> list[int]:
    """The indices of the latest moves that led to the position after these events, latest first."""
    indices: list[int] = []
    for index in reversed(range(len(events))):
        if len(indices) == most or isinstance(events[index], Start | NextGame | Edit):
            break
        if isinstance(events[index], MOVES):
            indices.append(index)
    return indices
