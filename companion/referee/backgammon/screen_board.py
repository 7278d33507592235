"""Backgammon played on the screen's own board."""

from collections.abc import Iterator

from companion.game import events as e
from companion.game.state import Phase
from companion.language import N_
from companion.referee import commands as c
from companion.referee.backgammon.game import BackgammonGame
from companion.referee.backgammon.picture import with_board, with_progress
from companion.referee.game import Handlers, Refused
from companion.referee.layout import OFF_PLACE, Layout
from companion.referee.view import BackgammonView
from companion.rules.backgammon import OFF, Dice, Play, Position, Step, landings, progress
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player

LAYOUT = Layout()


def legal_play(position: Position, dice: Dice, notation: str) -> Play:
    try:
        return position.find_play(dice, notation)
    except RulesError:
        raise Refused("That is not a legal play of these dice.") from None


class ScreenBoard(BackgammonGame):
    _trial: Position | None = None  # the board, once a checker has been moved in this turn
    _lifted: int | None = None  # the mover's point

    @property
    def _electronic(self) -> bool:
        return True

    @property
    def _turn(self) -> tuple[Player, Position, Dice]:
        state = self.state
        assert state.mover and state.position and state.dice
        return state.mover, state.position, state.dice

    def _record(self, event: e.Event) -> None:
        if not isinstance(event, e.ClockMark):
            self._trial = self._lifted = None
        super()._record(event)

    def _handlers(self) -> Handlers:
        handlers = super()._handlers()
        if self.state.phase is Phase.MOVE:
            handlers[c.Touch] = self._touch
            handlers[c.MakeMove] = self._make
        return handlers

    def _undo(self) -> None:
        if self._trial:
            self._trial = self._lifted = None
        else:
            super()._undo()

    def _make(self, made: c.MakeMove) -> None:
        mover, position, dice = self._turn
        self.emit_all(self.state.making(mover, dice, legal_play(position, dice, made.move)))

    def _end_turn(self, player: Player) -> None:
        _, position, dice = self._turn
        stage = progress(position, dice, board := self._trial or position)
        if not stage or not stage.complete:
            raise Refused("Play your dice first.")
        self.emit_all(self.state.making(player, dice, Play(stage.steps, board)))

    def _touch(self, touch: c.Touch) -> None:
        mover, position, dice = self._turn
        board, lifted = self._trial or position, self._lifted
        point = LAYOUT.point(mover, touch.place) if 0 <= touch.place <= OFF_PLACE else None
        if lifted is not None and point is not None and point in landings(position, dice, board, lifted):
            # Where either order of the dice gets there, a blot on the way is spared.
            self._trial = min(self._journeys(board, lifted, point), key=lambda after: after.opponent[-1])
            self._lifted = None
            if self._trial.win:  # the game is over, so the clock must not wait for a button
                self._end_turn(mover)
        elif point == lifted:
            self._lifted = None
        elif point and landings(position, dice, board, point):
            self._lifted = point
        else:
            raise Refused(
                "That checker cannot land there." if lifted else N_("No checker can move from there.")
            )

    def _journeys(self, board: Position, start: int, end: int) -> Iterator[Position]:
        _, position, dice = self._turn
        stage = progress(position, dice, board)
        if stage and start == end:
            yield board
        elif stage and start > end:
            for die in set(dice):  # a checker borne off does not always tell which die is left
                landing = max(start - die, OFF)
                try:
                    yield from self._journeys(board.moved([Step(start, landing, False)]), landing, end)
                except Invalid:
                    continue

    def describe(self) -> BackgammonView:
        state, view = self.state, super().describe()
        if state.position is None:  # a replayed game that the camera lost sight of
            return view
        board, mover = self._trial or state.position, state.mover or Player.WHITE
        view = with_board(view, board, mover, LAYOUT)
        return with_progress(view, board, self._lifted) if state.dice else view
