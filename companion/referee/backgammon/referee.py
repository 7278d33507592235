"""The backgammon referee at a real board, as the players meet it: buttons, corrections and the view."""

from dataclasses import replace
from functools import partial

from companion.language import N_
from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.backgammon import picture
from companion.referee.backgammon.camera import WHITE, Camera
from companion.referee.backgammon.picture import Lifted, for_white
from companion.referee.backgammon.state import START
from companion.referee.backgammon.throws import UNSEEN, Throw
from companion.referee.backgammon.touch import legal_play
from companion.referee.base import Action, Handlers, Refused
from companion.referee.layout import BAR_PLACE
from companion.referee.text import Text
from companion.referee.view import BackgammonView, Phase, View
from companion.referee.watching import BLIND
from companion.rules.backgammon import BAR, CHECKERS, OFF, progress
from companion.rules.player import Player

SET_OUT = N_("Set out the checkers as shown.")
MOSTLY_SET_OUT = 6  # checkers off the board; with more, the last game is still being cleared away


class BackgammonReferee(Camera):
    _lifted: Lifted | None = None
    _overdue = False  # the button was pressed while the board was in motion

    def _judge(self) -> None:
        earlier = self._lifted.board if self._lifted else self._table
        super()._judge()
        self._lifted = None if self._target else picture.lifted(self._state, earlier, self._table)

    def _wake(self) -> None:
        if self._sight in BLIND:
            self._blinded = True
        elif self._overdue and self._up_to_date:
            self._overdue = False
            self._judge()

    def _handlers(self) -> Handlers:
        handlers, state = super()._handlers(), self._state
        if state.phase in (Phase.OPENING, Phase.ROLL, Phase.MOVE) and state.position:
            if self._look:
                handlers[c.CorrectPoint] = self._correct_point
            if not self._electronic:
                handlers[c.CorrectDie] = self._correct_die
            if state.phase is Phase.MOVE:
                handlers[c.Expect] = self._expect
            if state.mover and not (self._electronic and state.dice):
                handlers[c.SwapTurn] = lambda _: self._swap_turn()
        return handlers

    def _swap_turn(self) -> None:
        state = self._state
        assert state.mover and state.position
        self._edit(for_white(state.position, state.mover), state.mover.opponent)
        self._judge()

    def _expect(self, expect: c.Expect) -> None:
        state = self._state
        assert state.position and state.dice
        play = legal_play(state.position, state.dice, expect.move)
        self._expected, self._notes = str(play), replace(self._notes, wanted=play.result)
        self._judge()

    def _correct_die(self, correction: c.CorrectDie) -> None:
        if correction.die not in (0, 1) or correction.face not in (None, *range(1, 7)):
            raise Refused(N_("A die shows 1 to 6."))
        throw = (self._field.first or UNSEEN).corrected(correction.die, correction.face)
        self._field, self._notes = self._field.with_first(throw), replace(self._notes, wanted=None)
        self._restoring, self._expected, self._twin = False, None, None
        if throw.roll and self._state.mover:
            self._announce(self._state.mover, throw.roll)
        self._judge()

    def _correct_point(self, correction: c.CorrectPoint) -> None:
        place, checkers = correction.place, correction.checkers
        if not 0 <= place <= BAR_PLACE or abs(checkers) > CHECKERS:
            raise Refused(N_("That cannot be done just now."))
        counts = [self._layout.point(WHITE, place)]
        if place == BAR_PLACE:
            counts = [BAR] if checkers > 0 else [OFF] if checkers < 0 else [OFF, BAR]
        for index in counts:
            self._quirks = self._quirks.told(index, self._read().raw[index], checkers)
        self._twin = None
        self._judge()

    def _player_button(self, player: Player) -> Action | Refused:
        state = self._state
        if self._notes.asking:
            return Action(N_("That's right"), self._answer)
        if self._sight in BLIND or state.position is None:
            return super()._player_button(player)
        if self._warning:
            return Refused(N_("Mend the board first, or accept it as it is."))
        if (
            state.mover is None
            and self._table not in (None, START)
            and (self._electronic or not self._playing)
        ):
            return Refused(SET_OUT)
        roll = self._field.first.roll if self._field.first else None
        if state.phase is Phase.OPENING and roll and roll[0] != roll[1] and self._table == START:
            return Action(N_("I start"), partial(self._announce, player, roll))  # it was their higher die
        waiting = self._electronic and state.phase is Phase.MOVE and player is not state.mover
        if waiting and (self._complete or (self._silent and self._table != state.position_of(WHITE))):
            return Action(N_("Roll"), partial(self._roll_after, player), player)
        return super()._player_button(player)

    def _cube_button(self) -> Action | Refused:
        state = self._state
        if self._notes.asking:
            return Action(N_("Other roll"), self._next_roll)
        if state.mover and (self._journal.warned or state.closed_out or self._complete):
            doubler = state.mover.opponent  # the mover is done, so it is they who reach for the cube
            if not state.match.why_not_double(doubler, doubler):
                return Action(N_("Double"), partial(self._double_after, doubler), doubler)
        return super()._cube_button()

    def _answer(self) -> None:
        self._field = self._field.with_first(replace(Throw.of(self._notes.asking[0].dice), gone=True))
        self._judge()

    def _next_roll(self) -> None:
        first, *others = self._notes.asking
        self._notes = replace(self._notes, asking=(*others, first))

    def _end_turn(self, player: Player) -> None:
        state = self._state
        if state.closed_out and not self._field.throws:
            self._emit(e.TurnEnded(player, closed_out=True))
        elif self._sight in BLIND or state.position is None or self._look is None:
            self._end_warning(e.Stands)
            super()._end_turn(player)
        else:
            self._notes, self._overdue = replace(self._notes, pressed=True), not self._up_to_date
        self._judge()

    def _hand_over(self, player: Player) -> bool:
        """End the opponent's turn, as rolling or doubling does. In record mode a slip in it now stands."""
        self._end_turn(player.opponent)
        if self._suspicion and self._silent:
            self._warn()
            self._accept()
        return self._state.mover is player and self._state.phase is Phase.ROLL

    def _roll_after(self, player: Player) -> None:
        if self._hand_over(player):
            self._roll()

    def _double_after(self, player: Player) -> None:
        if self._hand_over(player):
            self._offer(e.Double(player, self._state.match.cube.value * 2))

    @property
    def _complete(self) -> bool:
        state = self._state
        if not (state.mover and state.position and state.dice and self._table):
            return False
        stage = progress(state.position, state.dice, for_white(self._table, state.mover))
        return stage is not None and stage.complete

    def _sketch(self) -> View:
        state, view = self._state, self._draw()
        board = state.position_of(WHITE)
        table = self._table or board
        setting_up = state.phase is Phase.SETUP or (state.phase is Phase.OPENING and not self._field.throws)
        if state.result and table:
            setting_up = table.mover[OFF] + table.opponent[OFF] <= MOSTLY_SET_OUT and table != board
            table = table if setting_up else board
        if table is None or (board is None and self._playing):
            return view
        view = picture.with_board(view, table, WHITE, self._layout)
        if state.phase is Phase.SETUP and self._sight not in BLIND:
            view = replace(view, phase=Phase.SETUP)
        if setting_up and table != START:
            return replace(picture.with_repair(view, table, START), prompt=Text(SET_OUT))
        if (
            self._target
            and self._target != table
            and (self._warning or not self._suspicion)
            and self._playing
        ):
            view = picture.with_repair(view, table, self._target)
            if not self._warning:
                return replace(
                    view, prompt=Text(N_("Put the board back, accept it, or enter the game's result."))
                )
        return self._with_turn(view)

    def _with_turn(self, view: BackgammonView) -> BackgammonView:
        state, notes, throw = self._state, self._notes, self._field.first
        if state.phase not in (Phase.OPENING, Phase.ROLL, Phase.MOVE):
            return view
        if self._silent and self._journal.warned and state.mover:  # it must look as if nothing were wrong
            turn = state.mover.opponent
            prompt = self._say(N_("{name} is to roll."), turn)
            return replace(view, phase=Phase.ROLL, turn=turn, prompt=prompt, dice=(), dice_left=())
        if notes.asking:
            return picture.asking(view, notes.asking[0].dice)
        if throw and len(throw.dice) > 1 and not state.dice:
            return picture.with_throw(view, throw.faces)
        board = self._lifted.board if self._lifted else self._table
        if state.mover and state.position and state.dice:
            now = for_white(board, state.mover) if board else state.position
            view = picture.with_progress(view, now, self._lifted.point if self._lifted else None)
            if notes.wanted and not self._warning:
                view = picture.with_play_to_make(view, now, notes.wanted, self._expected or "")
            elif self._complete and now != state.position:
                done = (
                    N_("{name}, press your button.") if self._electronic else N_("{name}, pick up your dice.")
                )
                view = replace(view, prompt=self._say(done, state.mover))
        return view
