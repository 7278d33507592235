"""Replaying a game of Reversi through the rules, whatever the file's format."""

from dataclasses import replace

from companion.records.dates import read_date
from companion.records.doubt import Doubt
from companion.records.reversi import PASS, Edit, Forfeit, Move, ReversiRecord
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position

MOST_ACTIONS = 1000
WRONG_COLOUR = "is written as"  # said once a game, since every later move may be so too


class Replay:
    """Goes on with a record, told what its file says in order. Raises `Invalid` where that cannot be."""

    def __init__(self, record: ReversiRecord) -> None:
        self._record = record
        self.actions, self.position = list(record.actions), record.position

    @property
    def record(self) -> ReversiRecord:
        return replace(self._record, actions=tuple(self.actions))

    def add(self, action: Move | Edit) -> None:
        if len(self.actions) >= MOST_ACTIONS:
            raise Invalid(f"a game may have {MOST_ACTIONS} moves and edits at most")
        self.actions.append(action)
        self.position = action.position

    def set_up(self, position: Position) -> None:
        """Go on from this board. Before the first move, it also gives the game its size."""
        if not any(isinstance(action, Move) for action in self.actions):
            variant = replace(self._record.variant, size=position.size)
            if position.rows == Position.start(variant).rows:
                variant = replace(variant, first=position.turn)
            self._record = replace(self._record, variant=variant)
            self.actions, self.position = [], Position.start(variant)
        elif position.size != self.position.size:
            raise Invalid("the board changes its size")
        position = replace(position, variant=self._record.variant).past_any_pass()
        if position != self.position:
            self.add(Edit(position))

    def play(self, move: str, player: Player | None = None) -> None:
        """A square or `PASS`. Forced passes are already made, so a written one only has to be true."""
        position = self.position
        try:
            if move == PASS:
                if not (position.is_over or position.with_turn(position.turn.opponent).must_pass):
                    position.passed()
                return
            square = position.square(move)
            action = Move(position.turn, square, position.after(square))
        except RulesError as error:
            raise Invalid(self.blame(move, error)) from error
        if player is position.turn.opponent and not any(
            WRONG_COLOUR in doubt.message for doubt in self._record.doubts
        ):
            self.doubt(f"{move} {WRONG_COLOUR} {player.title()}'s, but {position.turn.title()} is to move")
        self.add(action)

    def blame(self, move: str, error: RulesError) -> str:
        count = sum(isinstance(action, Move) for action in self.actions) + 1
        return f"move {count}, {move} by {self.position.turn.title()}, is illegal: {error}"

    def doubt(self, message: str) -> None:
        self._record = replace(self._record, doubts=(*self._record.doubts, Doubt(message, len(self.actions))))

    def forfeit(self, loser: Player, on_time: bool) -> None:
        if on_time or not self.position.is_over:  # a flag may fall on the last move
            self._record = replace(self._record, forfeit=Forfeit(loser, on_time))
        elif (outcome := self.position.outcome) and outcome.winner is not loser.opponent:
            self.doubt(f"{loser.title()} is said to have resigned, but did not lose on the board")

    def date(self, text: str, day_first: bool | None = None) -> None:
        date = read_date(text, day_first)
        self._record = replace(self._record, date=date.iso)
        if date.problem:
            self.doubt(date.problem)
