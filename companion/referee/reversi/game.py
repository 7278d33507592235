"""A game of Reversi. With no camera it is played on the screen, or is a plain clock."""

from companion.game import events as e
from companion.game.options import Board, Options
from companion.game.reversi.state import GAME, ReversiState
from companion.game.state import Phase
from companion.language import N_
from companion.referee import commands as c
from companion.referee.game import ButtonAction, Game, Handlers, Refused
from companion.referee.reversi import slips
from companion.referee.view import ReversiView
from companion.rules.ending import Ending
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import Position, Square
from companion.text import Text, phrase


class ReversiGame(Game[ReversiState]):
    name = GAME

    def __init__(self, options: Options) -> None:
        super().__init__(options, ReversiState.of(options))

    @property
    def _position(self) -> Position:
        return self.state.position

    def _handlers(self) -> Handlers:
        handlers = super()._handlers()
        if self.state.playing:
            if self.state.flagged:
                handlers.pop(c.AddTime, None)
            else:
                handlers[c.Resign] = lambda resign: self._end(resign.player.opponent, Ending.RESIGNED)
                handlers[c.EnterResult] = lambda result: self._end(result.winner, Ending.PLAYED_OUT)
            if self.options.board is Board.CAMERA:
                handlers[c.SwapTurn] = lambda _: self._edit(
                    self._position.with_turn(self._position.turn.opponent)
                )
            if self.options.board is Board.SCREEN:
                handlers[c.MakeMove] = lambda made: self._play(self.legal(made.move))
        return handlers

    def _button(self, button: c.Button) -> ButtonAction | Refused:
        if self.state.result and self.options.board is not Board.CAMERA:
            return self._going_on(button, ButtonAction(N_("New game"), self._new_game))
        if button is c.Button.CUBE:
            if self.state.flagged and self.state.playing:
                return ButtonAction(N_("End the game"), lambda: self._end(None, Ending.TIME))
            if self._clock and self._clock.running:
                return ButtonAction(N_("Resume") if self._clock.paused else N_("Pause"), self._pause)
            return Refused("Reversi has no cube.")
        if self.options.board is Board.CAMERA:
            return Refused("Just play on the board: no button is needed.")
        if not self.state.playing:
            return ButtonAction(N_("Start"), self._new_game)
        if self.options.board is Board.SCREEN:
            return Refused("Choose a square on the screen.")
        player = self._position.turn
        if button.player is not player:
            return self._not_your_turn()
        return ButtonAction(N_("Done"), lambda: self.emit(e.TurnEnded(player)))

    def square(self, name: str) -> Square:
        try:
            return self._position.square(name)
        except Invalid:
            raise Refused("There is no square {square}.", square=name[:8]) from None

    def legal(self, name: str) -> Square:
        square = self.square(name)
        if reason := self._position.why_illegal(square):
            raise Refused(slips.WHY_ILLEGAL[reason], square=self._position.name(square))
        return square

    def _play(self, square: Square) -> None:
        self.emit_all(self.state.moving(self._position.turn, square, self._position.play(square)))

    def _edit(self, position: Position) -> None:
        self.emit_all(self.state.editing(position))

    def _end(self, winner: Player | None, ending: Ending) -> None:
        self.emit(self.state.ending(winner, ending, seen=self.options.board is not Board.UNSEEN))

    def _forfeit(self, loser: Player) -> None:
        if self.options.board is Board.UNSEEN:  # no moves would be recorded
            self._end(loser.opponent, Ending.TIME)
        else:
            self.emit(e.FlagFell(loser))

    def _prompt(self) -> Text:
        state = self.state
        if state.phase is Phase.SETUP:
            return phrase("Press your button to start the clock.")
        if state.result:
            winner = state.result.winner
            return self._winning(winner, N_("{name} wins!")) if winner else phrase("It is a draw.")
        turn = state.position.turn
        if state.flagged:
            loser = self.options.name(state.flagged)
            return self.say(N_("{loser} has lost on time. {name} may play on."), turn, loser=loser)
        if state.last and state.last.player is turn:
            other = self.options.name(turn.opponent)
            return self.say(N_("{other} cannot move, so {name} plays again."), turn, other=other)
        return self.say(N_("{name} is to play."), turn)

    def describe(self) -> ReversiView:
        state, size = self.state, self._position.size
        names = state.position.names(range(size * size))
        return ReversiView(
            options=self.options,
            phase=state.phase,
            turn=state.turn,
            prompt=self._prompt(),
            result=state.result,
            flagged=state.flagged,
            position=state.position,
            squares=tuple(tuple(names[start : start + size]) for start in range(0, size * size, size)),
            rows=state.position.rows,
            last=state.last,
        )
