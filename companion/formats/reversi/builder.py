"""Turns what a file says of a game of Reversi into events, whatever the file's format."""

from copy import copy
from dataclasses import replace
from typing import Self

from companion.formats.dates import read_date
from companion.formats.lines import WrittenDoubt, doubted, read_doubt
from companion.game import events as e
from companion.game.options import Board, Options, colour
from companion.game.record import Record
from companion.game.reversi.state import GAME, ReversiState
from companion.language import N_
from companion.rules.ending import Ending
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant
from companion.rules.reversi.variant import STANDARD
from companion.text import Text, phrase, text_of

PASS = "pass"
MOST_EVENTS = 1000


class GameBuilder:
    """Told what a file says, in order. Raises `Invalid` where that cannot be."""

    def __init__(
        self, variant: Variant = STANDARD, names: tuple[str, str] = ("", ""), event: str = ""
    ) -> None:
        options = Options(board=Board.SCREEN, white_name=names[0], black_name=names[1], event=event)
        self.record = Record[ReversiState]([e.Start(GAME, options, date="")])
        self.ending: tuple[Player | None, Ending] | None = None  # who won and how, if not by the board
        self.continues = ""  # the edits that join it to the file's previous game, if it is a part of that
        self._of_result: tuple[e.Doubt, ...] = ()
        self._stated: tuple[WrittenDoubt, ...] = ()
        self._miscoloured = False  # said once a game, since every later move may be so too
        self.begin(variant)

    def copy(self) -> Self:
        other = copy(self)
        other.record = self.record.copy()
        return other

    def finish(self) -> Record[ReversiState]:
        record = self.record.copy()
        record.add(
            *[record.state.ending(*self.ending)] if self.ending else record.state.outcome_of(self.position)
        )
        record.add(*self._of_result)
        return Record(doubted(record.lines, self._stated)) if self._stated else record

    @property
    def position(self) -> Position:
        return self.record.state.position

    @property
    def begun(self) -> bool:
        return any(isinstance(event, e.Move | e.Edit) for event in self.record.events)

    @property
    def over(self) -> bool:
        return self.position.is_over or self.ending is not None

    def begin(self, variant: Variant) -> None:
        first = variant.first is Player.WHITE
        options = replace(self.record.options, size=variant.size, reverse=variant.reverse, white_starts=first)
        self.record = Record([replace(self.record.start, options=options), *self.record.doubts])

    def date(self, text: str, day_first: bool | None = None) -> None:
        date = read_date(text, day_first)
        self.record = Record([replace(self.record.start, date=date.iso), *self.record.events[1:]])
        if date.problem:
            self.doubt(date.problem)

    def set_up(self, position: Position) -> None:
        """Go on from this board. Before the first move, it also gives the game its size."""
        if not self.record.moves:
            variant = replace(self.position.variant, size=position.size)
            at_start = position.rows == Position.start(variant).rows
            self.begin(replace(variant, first=position.turn) if at_start else variant)
        elif position.size != self.position.size:
            raise Invalid(phrase("the board changes its size"))
        if (position := replace(position, variant=self.position.variant).past_any_pass()) != self.position:
            self.edit(position)

    def edit(self, position: Position) -> None:
        self._add(e.Edit("".join(position.rows), position.turn))

    def place(self, player: Player, square: Square, result: Position) -> None:
        """A move that left this board, whatever the rules say."""
        self._add(*self.record.state.moving(player, square, result))

    def play(self, move: str, player: Player | None = None) -> None:
        """A square or `PASS`. Forced passes are already made, so a written one only has to be true."""
        position = self.position
        try:
            if move == PASS:
                if not (position.is_over or position.with_turn(position.turn.opponent).must_pass):
                    position.passed()
                return
            square = position.square(move)
            after = position.play(square)
        except RulesError as error:
            raise self.blame(move, error) from error
        flips = tuple(position.names(position.flips(square)))
        made = e.Move(position.turn, position.name(square), flips, "".join(after.rows))
        self._add(made, *[e.Pass(after.turn)] * after.must_pass)
        if player is position.turn.opponent and not self._miscoloured:
            self._miscoloured, sides = True, {"written": colour(player), "mover": colour(position.turn)}
            self.doubt(phrase("{move} is written as {written}'s, but {mover} is to move", move=move, **sides))

    def blame(self, move: str, error: RulesError) -> Invalid:
        count, mover = self.record.moves + 1, colour(self.position.turn)
        template = N_("move {count}, {move} by {mover}, is illegal: {cause}")
        return Invalid(phrase(template, count=count, move=move, mover=mover, cause=text_of(error)))

    def doubt(self, cause: Text) -> None:
        self.record.add(e.Doubt(cause))

    def doubt_result(self, cause: Text) -> None:
        self._of_result += (e.Doubt(cause),)

    def comment(self, text: str) -> None:
        """Our own files have their doubts in comments."""
        self._stated += tuple(filter(None, [read_doubt(text, self.record.moves)]))

    def end(self, winner: Player | None, ending: Ending) -> None:
        outcome = self.position.outcome
        if not outcome or ending is Ending.TIME:  # a flag may fall on the last move
            self.ending = winner, ending
        elif winner and outcome.winner is not winner:
            cause = phrase(
                "{loser} is said to have resigned, but did not lose on the board",
                loser=colour(winner.opponent),
            )
            self.doubt_result(cause)

    def go_on_as(self, other: Self) -> None:
        """With the moves and the end of a game that begins where this one has come to."""
        self._add(*(event for event in other.record.events if isinstance(event, e.Move | e.Pass)))
        self.ending, self._of_result = other.ending, other._of_result
        self._stated += other._stated

    def _add(self, *events: e.Event) -> None:
        """The result waits for `finish`, as the file may give another."""
        if len(self.record.events) > MOST_EVENTS:
            raise Invalid(phrase("a game may have {count} moves and edits at most", count=MOST_EVENTS))
        self.record.add(*(event for event in events if not isinstance(event, e.GameOver)))
