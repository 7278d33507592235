"""A game of Reversi, as a fold over its events."""

from dataclasses import dataclass, replace
from typing import Self

from companion.game import events as e
from companion.game.options import Board, Options
from companion.game.state import Phase
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant, squares_in

GAME = "reversi"


def start_position(options: Options) -> Position:
    first = Player.WHITE if options.white_starts else Player.BLACK
    position, size = Position.start(Variant(options.size, options.reverse, first)), options.size
    corners = [0, size * size - 1, size - 1, size * (size - 1)]  # in the customary order: a1, h8, h1, a8
    for player, count in zip(Player, options.corners, strict=True):
        for corner in corners[:count]:
            position = position.with_disc(corner, player)
    return position


@dataclass(frozen=True)
class ReversiState:
    position: Position
    phase: Phase = Phase.SETUP
    last: e.Move | None = None
    result: e.GameOver | None = None
    timed: bool = False  # a board can lie ready for hours, so the clock waits for the first move
    edited: bool = False  # no move led here, so whose turn it is may be a guess
    flagged: Player | None = None  # has lost on time, whatever the board comes to

    @classmethod
    def of(cls, options: Options) -> Self:
        """A board on the screen is ready at once, though nothing is stored before the first move."""
        return cls(start_position(options), Phase.MOVE if options.board is Board.SCREEN else Phase.SETUP)

    @property
    def playing(self) -> bool:
        return self.phase is Phase.MOVE

    @property
    def turn(self) -> Player | None:
        return self.position.turn if self.phase is Phase.MOVE else None

    @property
    def on_clock(self) -> Player | None:
        return self.turn if self.timed and not self.flagged else None

    @property
    def decided(self) -> bool:
        return self.position.is_over

    def moving(self, player: Player, square: Square, result: Position) -> list[e.Event]:
        """The events of a move, legal or left standing, and of what follows from it."""
        before, after = self.position, result.with_turn(player.opponent)
        flips = tuple(before.names(squares_in(result.discs(player) & before.discs(player.opponent))))
        legal = player is before.turn and before.flips(square) and before.play(square) == after
        move = e.Move(player, before.name(square), flips, "".join(result.rows), stood=not legal)
        return [move, e.Pass(after.turn)] if after.must_pass else [move, *self.outcome_of(after)]

    def editing(self, position: Position) -> list[e.Event]:
        return [e.Edit("".join(position.rows), position.past_any_pass().turn), *self.outcome_of(position)]

    def ending(self, winner: Player | None, how: Ending, seen: bool = True) -> e.GameOver:
        """An end that the board did not bring. A board that is not `seen` has no discs to count."""
        black, white = (self.position.count(side) if seen else None for side in (Player.BLACK, Player.WHITE))
        if self.flagged:
            winner, how = self.flagged.opponent, Ending.TIME
        return e.GameOver(winner, how, black=black, white=white)

    def outcome_of(self, position: Position) -> list[e.GameOver]:
        """The game's end, if it has come to that position and nobody can move."""
        if not (outcome := position.outcome):
            return []
        if self.flagged:
            return [replace(self, position=position).ending(None, Ending.TIME)]
        black, white = outcome.tournament
        return [e.GameOver(outcome.winner, black=outcome.black, white=outcome.white, score=(white, black))]

    @property
    def verdict(self) -> e.GameOver | None:
        """The result, or the one that a fallen flag has settled."""
        return self.result or (self.ending(None, Ending.TIME) if self.flagged else None)

    def after(self, event: e.Event) -> Self:
        variant = self.position.variant
        match event:
            case e.Start(options=options):
                return type(self)(start_position(options), Phase.MOVE, timed=options.board is Board.UNSEEN)
            case e.Move():
                position = Position.from_rows(event.position, event.player.opponent, variant)
                return replace(self, position=position, last=event, timed=True, edited=False)
            case e.Pass() | e.TurnEnded():
                return replace(self, position=self.position.with_turn(event.player.opponent))
            case e.Edit():
                position = Position.from_rows(event.position, event.turn, variant)
                return replace(self, position=position, last=None, edited=not event.chosen)
            case e.FlagFell():
                return replace(self, flagged=event.player)
            case e.GameOver():
                return replace(self, phase=Phase.OVER, result=event)
        return self
