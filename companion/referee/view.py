"""All that the screen, the LEDs and the tutor need. Views of an unchanged table are equal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from companion.game.events import GameOver, Move, PlayMade, Roll
from companion.game.options import Options
from companion.game.state import Phase
from companion.referee.commands import Button, Command
from companion.referee.layout import Layout
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.text import Text
from vision.evidence import Palette, Sight


@dataclass(frozen=True)
class Slip:
    """A warning: what is wrong, how to mend it, and the rule in one sentence."""

    reason: str
    message: Text
    fix: Text
    rule: Text
    player: Player | None = None


@dataclass(frozen=True)
class Clocks:
    """Whole seconds left, rounded up."""

    white: int
    black: int
    delay: int
    running: Player | None
    paused: bool


@dataclass(frozen=True, kw_only=True)
class GameView:
    game: ClassVar[str]
    options: Options
    phase: Phase
    turn: Player | None  # who is waited for
    prompt: Text  # what to do next; always there, and never a reproach
    warning: Slip | None = None  # never set in record mode
    remark: Text | None = None  # for a few seconds: why the last command was refused, or what it undid
    buttons: Mapping[Button, Text] = field(default_factory=dict)  # those that do something now
    allowed: frozenset[type[Command]] = frozenset()  # for menus: the other commands that make sense now
    clocks: Clocks | None = None
    result: GameOver | None = None
    flagged: Player | None = None  # has lost on time, while the game is played out
    moves: int = 0  # in this record
    doubts: int = 0  # in this record, and not yet settled
    expected: str | None = None  # the companion's move, still to be made on the board
    restoring: bool = False  # after an undo, the board is yet to be put back
    sight: Sight = Sight.NO_BOARD
    palette: Palette | None = None


@dataclass(frozen=True, kw_only=True)
class ReversiView(GameView):
    game = "reversi"
    position: reversi.Position  # after the last whole move
    squares: tuple[tuple[str, ...], ...]  # [row][column] as the camera sees them: their names
    rows: tuple[str, ...]  # what lies there, as `.`, `B` and `W`
    last: Move | None = None
    placed: str | None = None  # the disc of a move in progress
    to_flip: tuple[str, ...] = ()
    repair: Mapping[str, Player | None] = field(default_factory=dict)  # what should lie on these squares


@dataclass(frozen=True)
class Arrow:
    """A checker's way between two places, numbered as in `Layout`."""

    player: Player
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class BackgammonView(GameView):
    """Pairs are (white, black). With the board unseen, `position` is None and `points` is empty."""

    game = "backgammon"
    match: backgammon.Match  # once a game is over, as the next will begin
    played: backgammon.Match  # with the cube and the Crawford state of the game that is shown
    mover: Player | None = None  # whose turn it is, even while the other answers an offer
    position: backgammon.Position | None = None  # before this turn's play, `mover` (else White) on roll
    layout: Layout = Layout()
    points: tuple[int, ...] = ()  # what lies on places 0-23 now, white positive
    bar: tuple[int, int] = (0, 0)
    off: tuple[int, int] = (0, 0)
    pips: tuple[int, int] | None = None  # never in record mode: tournaments forbid the aid
    dice: tuple[int | None, ...] = ()  # None for an unclear die; an opening roll has White's first
    dice_left: tuple[int, ...] = ()
    dice_unseen: bool = False  # the camera has seen none for two turns
    throws: int = 0  # changes with each throw, so that the same faces are animated again
    offered: int | None = None  # the cube's value if taken, or the `times` of a resignation
    last: PlayMade | None = None
    last_dice: tuple[int, ...] = ()
    last_arrows: tuple[Arrow, ...] = ()
    lifted: int | None = None  # the place that the checker in the hand came from
    landings: tuple[int, ...] = ()  # where it may land
    repair: tuple[Arrow, ...] = ()  # also for set-up, an undo and the companion's move
    rolls: tuple[Roll, ...] = ()  # all that count in this match

    def lying(self, mover: Player) -> backgammon.Position:
        """The checkers as they lie just now."""

        def side(player: Player) -> tuple[int, ...]:
            seat, sign = (0, 1) if player is Player.WHITE else (1, -1)
            places = (self.layout.place(player, point) for point in range(1, backgammon.BAR))
            return self.off[seat], *(max(sign * self.points[place], 0) for place in places), self.bar[seat]

        return backgammon.Position(side(mover), side(mover.opponent))
