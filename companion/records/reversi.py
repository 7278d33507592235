"""A game of Reversi as a record holds it."""

from dataclasses import dataclass, field
from typing import ClassVar

from companion.records.doubt import Doubt
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant

PASS = "pass"


@dataclass(frozen=True, slots=True)
class Move:
    """`position` is what the move left, with the next player to place a disc on turn: passes are implied."""

    player: Player
    square: Square
    position: Position
    stood: bool = False  # it was not legal, or not rightly flipped, and the players went on

    def follows(self, before: Position) -> bool:
        """The rules lead from that position to this one."""
        legal = not self.stood and self.player is before.turn and bool(before.flips(self.square))
        return legal and before.after(self.square) == self.position


@dataclass(frozen=True, slots=True)
class Edit:
    """A position that no move led to: a game joined in progress, or a correction."""

    position: Position


@dataclass(frozen=True, slots=True)
class Forfeit:
    """The game ended before the board decided it."""

    loser: Player
    on_time: bool = False  # or else by resignation

    def __str__(self) -> str:
        return f"{self.loser.title()} {'lost on time' if self.on_time else 'resigned'}"


@dataclass(frozen=True, slots=True)
class ReversiRecord:
    """Pairs are (white, black)."""

    game: ClassVar[str] = "reversi"
    variant: Variant = Variant()
    actions: tuple[Move | Edit, ...] = ()
    names: tuple[str, str] = ("", "")
    date: str = ""  # as much of 2025-12-31 as is known
    forfeit: Forfeit | None = None
    doubts: tuple[Doubt, ...] = field(default=(), compare=False)
    event: str = ""  # the tournament or club night

    @property
    def position(self) -> Position:
        return self.actions[-1].position if self.actions else Position.start(self.variant)

    @property
    def moves(self) -> list[Move]:
        return [action for action in self.actions if isinstance(action, Move)]

    @property
    def finished(self) -> bool:
        return self.position.is_over or self.forfeit is not None

    def stretches(self) -> list[tuple[Position, list[str]]]:
        """The runs of legal moves and passes, each with the position that it begins from."""
        stretches: list[tuple[Position, list[str]]] = [(Position.start(self.variant), [])]
        before = stretches[0][0]
        for action in self.actions:
            if isinstance(action, Move) and action.follows(before):
                passed = action.position.turn is action.player and not action.position.is_over
                stretches[-1][1].extend([before.name(action.square), *[PASS] * passed])
            else:
                if not stretches[-1][1] and isinstance(action, Edit):
                    stretches.pop()
                stretches.append((action.position, []))
            before = action.position
        return stretches

    @property
    def summary(self) -> dict[str, object]:
        discs = {player.value: self.position.count(player) for player in (Player.BLACK, Player.WHITE)}
        return {"game": self.game, "moves": len(self.moves), **discs, "finished": self.finished}
