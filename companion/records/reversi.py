"""A game of Reversi as a record holds it."""

from dataclasses import dataclass
from typing import ClassVar

from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant


@dataclass(frozen=True, slots=True)
class Move:
    """`position` is what the move left, with the next player to place a disc on turn: passes are implied."""

    player: Player
    square: Square
    position: Position
    stood: bool = False  # it was not legal, or not rightly flipped, and the players went on


@dataclass(frozen=True, slots=True)
class Edit:
    """A position that no move led to: a game joined in progress, or a correction."""

    position: Position


@dataclass(frozen=True, slots=True)
class ReversiRecord:
    game: ClassVar[str] = "reversi"
    variant: Variant = Variant()
    actions: tuple[Move | Edit, ...] = ()

    @property
    def position(self) -> Position:
        return self.actions[-1].position if self.actions else Position.start(self.variant)

    @property
    def moves(self) -> list[Move]:
        return [action for action in self.actions if isinstance(action, Move)]

    @property
    def finished(self) -> bool:
        return self.position.is_over

    @property
    def summary(self) -> dict[str, object]:
        discs = {player.value: self.position.count(player) for player in (Player.BLACK, Player.WHITE)}
        return {"game": self.game, "moves": len(self.moves), **discs, "finished": self.finished}
