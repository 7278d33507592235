"""The backgammon referee at a real board: setting up, the players' corrections, and what is shown."""

from dataclasses import replace
from functools import partial
from typing import Self

from companion.language import N_
from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.backgammon.picture import arrows, for_white, play_arrows, with_board
from companion.referee.backgammon.reading import Quirks, Reading, counts_of
from companion.referee.backgammon.state import START
from companion.referee.backgammon.stories import Turn
from companion.referee.backgammon.throws import Throw
from companion.referee.backgammon.touch import legal_play
from companion.referee.backgammon.turns import MOST_TAKEN_BACK, UNSEEN, Turns
from companion.referee.base import Action, Handlers, Refused
from companion.referee.layout import BAR_PLACE, LAYOUTS, Layout
from companion.referee.text import Text
from companion.referee.view import BackgammonView, Phase, View
from companion.referee.watching import BLIND
from companion.rules.backgammon import BAR, CHECKERS, OFF, Position, landings, progress, shifts_between
from companion.rules.player import Player
from vision.evidence import BackgammonLook, Look

WHITE = Player.WHITE
MOST_SHIFTS = 10  # checkers that two turns can displace; with more, the board has been swept or rebuilt
MOST_MISPLACED = 4  # at set-up; with more, and dice thrown, a game is under way


class BackgammonReferee(Turns):
    _layout = Layout()
    _oriented = False
    _swept = False  # the board has nothing to do with the game any longer
    _lifted: tuple[int, Position] | None = (
        None  # the mover's point, and the board with its checker still there
    )

    def _read(self, layout: Layout | None = None) -> Reading:
        assert self._look
        return Reading(self._look, layout or self._layout, self._quirks if layout is None else Quirks())

    def _misfit(self, layout: Layout, board: Position) -> tuple[int, bool]:
        return len(self._read(layout).wrong(counts_of(board, WHITE))), layout != self._layout

    def _take_in(self, look: Look) -> None:
        assert isinstance(look, BackgammonLook)
        board = self._state.position_of(WHITE) if self._playing else START
        turned = look.refound or not self._oriented or self._state.mover is None or not self._playing
        if board and not look.hidden.any() and (turned or self._misfit(self._layout, board)[0] > MOST_SHIFTS):
            layout = min(LAYOUTS, key=lambda layout: self._misfit(layout, board))
            if turned or self._misfit(layout, board)[0] <= 4:
                self._layout, self._oriented = layout, True
        if self._electronic or self._state.phase is Phase.OVER:
            return
        turn, throws = self._turn(self._read()), self._field.throws
        finished = len(throws) > 1 or bool(turn and throws and turn.stories(throws[0]))
        right, bottom = self._layout.homes_right, self._layout.white_bottom
        dice = [replace(d, x=d.x if right else 1 - d.x, y=d.y if bottom else 1 - d.y) for d in look.dice]
        field = self._field.after(dice, look.covered, finished)
        self._field = replace(field, throws=field.throws[:2] + field.throws[2:][-2:])

    def _turn(self, reading: Reading) -> Turn | None:
        """The turn in hand. The opening one is theirs whose checkers have moved."""
        state = self._state
        if state.position is None:
            return None
        if state.mover:
            return Turn(reading, state.mover, state.position)
        turns = [Turn(reading, player, state.position) for player in Player]
        moved = [turn for turn in turns if turn.table().mover != turn.position.mover]
        if len(moved) == 2:
            first, reply, *_ = (*self._field.throws, UNSEEN, UNSEEN)
            return next((turn for turn in moved if turn.with_reply(first, reply)), moved[0])
        return (
            moved[0]
            if moved
            else min(turns, key=lambda turn: turn.nearest(UNSEEN).play.result != turn.table())
        )

    def _judge(self) -> None:
        if self._look is None:
            return
        earlier, self._view = self._table, None
        while self._prepare() and (turn := self._turn(self._read())) and self._weigh(turn):
            pass
        self._find_lifted(earlier)

    def _prepare(self) -> bool:
        """Deal with all that is not a turn. True if there is then a turn to weigh."""
        assert self._look
        state, hidden = self._state, self._look.hidden.any()
        if not self._playing:
            return not hidden and self._set_up()
        if state.phase in (Phase.DOUBLED, Phase.RESIGNING):
            return self._answer_by_rolling()
        mover = state.mover or WHITE
        if state.position is None:
            if (
                state.phase is Phase.ROLL
                and self._look.sure
                and not hidden
                and self._is_game(self._as_seen())
            ):
                self._emit(e.Edit(for_white(self._as_seen(), mover).id, mover))
            return self._state.position is not None
        if hidden:
            return not self._swept
        table, board = self._as_seen(), for_white(state.position, mover)
        was_swept, self._swept = self._swept, len(shifts_between(table, board)) > MOST_SHIFTS
        if len(self._journal.last_moves(MOST_TAKEN_BACK + 1)) > MOST_TAKEN_BACK or state.edited:
            self._swept |= table == START != board
        if self._swept and not self._restoring:
            return self._rebuilt(table, board, was_swept)
        return True

    def _rebuilt(self, table: Position, board: Position, was_swept: bool) -> bool:
        """Nobody is blamed for a swept board. Once dice are thrown on it, the game goes on from there."""
        self._table, self._target = table, board
        if self._played_on():
            self._swept = False
            return False
        self._suspicion = self._suspicion if self._journal.warned else None
        throw = self._field.throws[-1] if self._field.throws else UNSEEN
        if not was_swept or self._restoring or len(throw.dice) < 2 or throw.gone:
            self._field = self._field.played(
                sum(not t.watched or t.gone for t in self._field.throws) and len(self._field.throws)
            )
            return False
        if throw.watched or self._state.mover is None:
            return False
        self._take_as_seen()
        self._field = replace(self._field, throws=(throw,), litter=())
        return not self._swept

    def _set_up(self) -> bool:
        state, reading = self._state, self._read()
        table = reading.table(START, WHITE, conserve=False)
        self._table, self._target = table, START
        ready = Turn(reading, WHITE, START).shows(START)
        if state.phase is Phase.SETUP:
            field, misplaced = self._field, len(shifts_between(table, START))
            thrown = field.first is not None and len(field.first.dice) > 1
            opened = (
                thrown
                and misplaced <= MOST_MISPLACED
                and (turn := self._turn(reading))
                and turn.stage(field.throws[0])
            )
            if ready or opened:
                self._next_game()
            elif thrown and self._look and self._look.sure and (misplaced > MOST_MISPLACED or self._silent):
                self._take_as_seen()
            self._field = field if self._playing else replace(field, throws=field.throws[-1:])
        elif ready:
            self._next_game()
        return self._playing

    def _answer_by_rolling(self) -> bool:
        """A doubler who rolls again has had the cube taken, and any roll refuses a resignation."""
        throw, turn = self._field.first, self._state.turn
        if turn is None or throw is None or not throw.seen or not throw.roll or self._state.dice:
            return False
        self._emit(e.Take(turn) if self._state.phase is Phase.DOUBLED else e.ResignationRefused(turn))
        return True

    def _as_seen(self) -> Position:
        return self._read().table(self._state.position_of(WHITE) or START, WHITE, conserve=False)

    @staticmethod
    def _is_game(table: Position) -> bool:
        return all(side[OFF] < CHECKERS for side in table)

    def _acceptable(self) -> bool:
        if self._look is None or self._state.phase not in (
            Phase.SETUP,
            Phase.OPENING,
            Phase.ROLL,
            Phase.MOVE,
        ):
            return False
        board = self._state.position_of(WHITE)
        return self._journal.warned or (self._table not in (None, board) and self._is_game(self._as_seen()))

    def _take_as_seen(self) -> None:
        joining, swept = not self._playing, self._swept
        if joining or (swept and any(not self._misfit(layout, START)[0] for layout in LAYOUTS)):
            # Checkers gather towards home, so the way of reading the board with the fewest pips is the true one.
            self._layout = min(
                LAYOUTS,
                key=lambda layout: sum(
                    self._read(layout).table(START, WHITE, weakly=True, conserve=False).pips
                ),
            )
        self._swept = self._restoring = False
        self._wanted = self._expected = None
        table, turn = self._as_seen(), self._turn(self._read())
        if joining or (swept and table == START):
            self._next_game()
            if table != START and self._is_game(table):
                self._emit(e.Edit(table.id, WHITE))
        elif (
            turn
            and not swept
            and (self._suspicion or (self._state.dice and turn.table().mover != turn.position.mover))
        ):
            if self._suspicion:
                self._stand(turn, turn.table(self._field.first))
            else:
                self._pressed = self._hurried = True
                self._judge()
                self._hurried = False
                if self._suspicion:
                    self._stand(turn, turn.table(self._field.first))
        elif self._is_game(table):
            self._edit(table)

    def _edit(self, table: Position, mover: Player | None = None) -> None:
        """Change the position, but not a roll that has been made in it."""
        state = self._state
        self._end_warning(e.Stands)
        self._emit(e.Edit(for_white(table, turn := mover or state.mover or WHITE).id, turn))
        if state.dice and self._electronic and turn is state.mover:
            self._emit(e.Roll(turn, state.dice))

    def _learn_from(self, twin: Self) -> None:
        self._field, self._layout, self._quirks = twin._field, twin._layout, twin._quirks

    def _wake(self) -> None:
        if self._sight in BLIND:
            self._blinded = True
        elif (
            self._pressed
            and self._up_to_date
            and not self._suspicion
            and not self._asking
            and not self._waited
        ):
            self._waited = True
            self._judge()

    _waited = True  # the look has been weighed since the button was pressed and the hand left

    def finish(self, t: float) -> list[e.Event]:
        self._advance(t)
        self._hurried = True
        self._judge()
        return super().finish(t)

    def _rewind(self, kept: int) -> None:
        boards = {state.position_of(WHITE) for state in self._journal.states[kept + 1 :]}
        self._undone = frozenset(board for board in boards if board) | (
            self._undone if self._restoring else frozenset()
        )
        self._field = self._field.played(len(self._field.throws))
        super()._rewind(kept)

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
        assert state.mover and state.position and state.dice
        play = legal_play(state.position, state.dice, expect.move)
        self._expected, self._wanted = str(play), for_white(play.result, state.mover)
        self._judge()

    def _correct_die(self, correction: c.CorrectDie) -> None:
        if correction.die not in (0, 1) or correction.face not in (None, *range(1, 7)):
            raise Refused(N_("A die shows 1 to 6."))
        throw = (self._field.first or Throw()).corrected(correction.die, correction.face)
        self._field, self._restoring = self._field.with_first(throw), False
        self._wanted = self._expected = self._twin = None
        if throw.roll and self._state.mover:
            self._announce_roll(self._state.mover, throw.roll)
        self._judge()

    def _correct_point(self, correction: c.CorrectPoint) -> None:
        place, checkers = correction.place, correction.checkers
        if not 0 <= place <= BAR_PLACE or abs(checkers) > CHECKERS:
            raise Refused(N_("That cannot be done just now."))
        indices = [self._layout.point(WHITE, place)]
        if place == BAR_PLACE:
            indices = [BAR] if checkers > 0 else [OFF] if checkers < 0 else [OFF, BAR]
        for index in indices:
            self._quirks = self._quirks.told(index, self._read().raw[index], checkers)
        self._twin = None
        self._judge()

    def _player_button(self, player: Player) -> Action | Refused:
        state = self._state
        if self._asking:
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
            return Refused(N_("Set out the checkers as shown."))
        if self._electronic and state.phase is Phase.MOVE and player is not state.mover:
            if self._silent or self._complete:
                return Action(N_("Roll"), partial(self._roll_after, player))
        return super()._player_button(player)

    def _cube_button(self) -> Action | Refused:
        state = self._state
        if self._asking:
            return Action(N_("Other roll"), self._next_roll)
        if state.mover and (self._journal.warned or state.closed_out):
            # The mover is done, and the cube is in the opponent's hand.
            doubler = state.mover.opponent
            if not state.match.why_not_double(doubler, doubler):
                return Action(N_("Double"), partial(self._double_after, doubler))
        return super()._cube_button()

    def _answer(self) -> None:
        self._field = self._field.with_first(replace(Throw.of(self._asking[0].dice), gone=True))
        self._judge()

    def _next_roll(self) -> None:
        self._asking = (*self._asking[1:], self._asking[0])

    def _end_turn(self, player: Player) -> None:
        state = self._state
        if state.closed_out and not self._field.throws:
            self._emit(e.TurnEnded(player, closed_out=True))
        elif self._sight in BLIND or state.position is None or self._look is None:
            self._end_warning(e.Stands)
            super()._end_turn(player)
        else:
            self._pressed, self._waited = True, self._up_to_date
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
            self._emit(e.Double(player, self._state.match.cube.value * 2))

    @property
    def _complete(self) -> bool:
        state = self._state
        if not (state.mover and state.position and state.dice and self._table):
            return False
        stage = progress(state.position, state.dice, for_white(self._table, state.mover))
        return stage is not None and stage.complete

    def _find_lifted(self, earlier: Position | None) -> None:
        """One of the mover's checkers is off a board that was on the way to a legal play."""
        state, table = self._state, self._table
        earlier, self._lifted = self._lifted[1] if self._lifted else earlier, None
        if not (state.mover and state.position and state.dice and table) or self._target:
            return
        now = for_white(table, state.mover)
        if progress(state.position, state.dice, now):
            return
        for board in filter(None, (earlier, for_white(state.position, state.mover))):
            shifts = shifts_between(for_white(board, state.mover), now)
            if len(shifts) == 1 and shifts[0].own and shifts[0].end == OFF:
                self._lifted = shifts[0].start, board
                return

    def _sketch(self) -> View:
        state, view = self._state, self._draw()
        board = state.position_of(WHITE)
        setting_up = state.mover is None and not self._field.throws or state.phase is Phase.SETUP
        table = self._table or board
        if state.phase is Phase.OVER and table and table.mover[OFF] + table.opponent[OFF] > 6:
            table = board
        elif state.phase is Phase.OVER and table != board:
            setting_up = True
        if table is None or (board is None and self._playing):
            return view
        view = with_board(view, table, WHITE, self._layout)
        target = START if setting_up else self._target
        if (
            target
            and target != table
            and (setting_up or self._restoring or self._warning or not self._suspicion)
        ):
            view = replace(view, repair=arrows(shifts_between(table, target), WHITE, self._layout))
            if setting_up:
                view = replace(view, prompt=Text(N_("Set out the checkers as shown.")))
            elif not self._warning:
                view = replace(
                    view, prompt=Text(N_("Put the board back, accept it, or enter the game's result."))
                )
        if state.phase is Phase.SETUP and self._sight not in BLIND:
            view = replace(view, phase=Phase.SETUP)
        return self._with_turn(view)

    def _with_turn(self, view: BackgammonView) -> BackgammonView:
        state, throw = self._state, self._field.first
        if self._asking:
            dice = self._asking[0].dice
            return replace(
                view,
                dice=dice,
                dice_left=(),
                prompt=Text.of(N_("Was the roll {roll}?"), roll="{}-{}".format(*dice)),
            )
        if throw and len(throw.dice) > 1 and not state.dice and self._playing:
            view = replace(view, dice=throw.faces)
            if None in throw.faces:
                return replace(view, prompt=Text(N_("I cannot read a die. Play on, or correct it.")))
            if state.mover is None:
                tied = throw.faces[0] == throw.faces[1]
                return replace(
                    view, prompt=Text(N_("A tie: roll again.") if tied else N_("The higher die plays both."))
                )
        if not (state.phase is Phase.MOVE and state.mover and state.position and state.dice):
            return view
        board = self._lifted[1] if self._lifted else self._table
        now = for_white(board, state.mover) if board else state.position
        if stage := progress(state.position, state.dice, now):
            view = replace(view, dice_left=stage.dice_left)
            if stage.complete and stage.steps:
                done = (
                    N_("{name}, press your button.") if self._electronic else N_("{name}, pick up your dice.")
                )
                view = replace(view, prompt=self._say(done, state.mover))
        if self._lifted:
            place = partial(self._layout.place, state.mover)
            points = landings(state.position, state.dice, now, self._lifted[0])
            view = replace(view, lifted=place(self._lifted[0]), landings=tuple(map(place, points)))
        if self._wanted and self._expected and not self._warning:
            repair = arrows(shifts_between(for_white(now, state.mover), self._wanted), WHITE, self._layout)
            if now == state.position:
                repair = play_arrows(self._expected, state.mover, self._layout)
            view = replace(
                view, repair=repair, prompt=Text.of(N_("Please play {move} for me."), move=self._expected)
            )
        return view
