"""Dice, cube, score and clock. This is all that the dice tracker needs."""

from functools import partial

from companion.errors import CompanionError
from companion.game import events as e
from companion.game.backgammon.plays import rolls_of
from companion.game.backgammon.state import GAME, MatchState
from companion.game.narration import WINS
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.game.state import Phase
from companion.language import N_
from companion.referee import commands as c
from companion.referee.backgammon.electronic_dice import Die, next_roll
from companion.referee.game import ButtonAction, Game, Handlers, Refused
from companion.referee.view import BackgammonView
from companion.rules.backgammon import Refusal, Result, Win
from companion.rules.backgammon.match import HIGHEST_CUBE
from companion.rules.player import Player
from companion.text import Text, phrase

NO_DOUBLE = {
    Refusal.BEFORE_OPENING_ROLL: N_("Nobody may double before the opening roll."),
    Refusal.ALREADY_ROLLED: N_("You may double only before you roll."),
    Refusal.NO_CUBE: N_("This game is played without the cube."),
    Refusal.CRAWFORD: N_("Nobody may double in the Crawford game."),
    Refusal.NOT_YOUR_CUBE: N_("Only {other} may double now: the cube is theirs."),
    Refusal.DEAD_CUBE: N_("The cube is dead: doubling would gain {name} nothing."),
}


class BackgammonGame(Game[MatchState]):
    name = GAME

    def __init__(self, options: Options, die: Die) -> None:
        super().__init__(options, MatchState.of(options))
        self._die = die
        self.asking_who_doubles = False

    @property
    def _delay(self) -> float:
        return self.options.delay

    @property
    def _electronic(self) -> bool:
        return self.options.electronic_dice

    @property
    def _full_time(self) -> float:
        length = self.options.length
        return self.options.clock * (self.state.match.points_needed / length if length else 1)

    @property
    def _open(self) -> bool:
        return super()._open or self.options.board is not Board.CAMERA

    @property
    def _only_scoring(self) -> bool:
        """With real dice, no camera and no clock, players need not press for their turns."""
        unseen = self.options.board is Board.UNSEEN and not self._electronic
        return unseen and not self._clock and self.state.mover is None

    def _handlers(self) -> Handlers:
        handlers, phase = super()._handlers(), self.state.phase
        if self._open and not self.state.result:
            handlers[c.EnterResult] = self._enter_result
        if phase in (Phase.SETUP, Phase.OPENING, Phase.ROLL, Phase.MOVE) and not self.options.guided:
            handlers[c.SetScore] = self._set_score
            if self._open and self.options.cube:
                handlers[c.SetCube] = lambda cube: self.emit(e.CubeSet(cube.value, cube.owner))
        if phase in (Phase.OPENING, Phase.ROLL, Phase.MOVE):
            handlers[c.Resign] = lambda resign: self.emit(
                e.Resignation(resign.player, self._win(resign.times).value)
            )
        return handlers

    def _button(self, button: c.Button) -> ButtonAction | Refused:
        state, player = self.state, button.player
        if state.phase is Phase.RESIGNING:
            if player is state.turn:
                accept = partial(self._score, state.match.accept())
                return ButtonAction(N_("Accept"), accept, player)
            return (
                self._awaiting_answer()
                if player
                else ButtonAction(N_("Refuse"), self._refuse_resignation, state.turn)
            )
        if state.phase is Phase.DOUBLED:
            if player and player is state.turn:
                return ButtonAction(N_("Take"), partial(self.emit, e.Take(player)), player)
            return self._awaiting_answer() if player else ButtonAction(N_("Drop"), self._drop, state.turn)
        if state.result:
            label = N_("New match") if state.result.final else N_("Next game")
            return self._going_on(button, ButtonAction(label, self._next_game))
        return self._player_button(player) if player else self._cube_button()

    def _player_button(self, player: Player) -> ButtonAction | Refused:
        state = self.state
        if self.asking_who_doubles and self._only_scoring:
            return self._double(player, player)
        if state.mover and player is not state.mover:
            if state.closed_out and self._electronic:
                return ButtonAction(N_("Roll"), partial(self._roll_again, player), player)
            return self._not_your_turn()
        if self._electronic and state.phase is not Phase.MOVE:
            return ButtonAction(N_("Roll"), self.roll, state.mover)
        # A person moves the companion's real checkers, and so may say that it is done.
        by = player if self.options.board is Board.SCREEN else None
        return ButtonAction(N_("Done"), partial(self._end_turn, player), by)

    def _cube_button(self) -> ButtonAction | Refused:
        state, match = self.state, self.state.match
        value, mover = match.cube.value * 2, state.mover or Player.WHITE
        if state.just_taken and match.rules.money and match.rules.beavers and value <= HIGHEST_CUBE:
            return ButtonAction(
                N_("Beaver"), partial(self.emit, e.Beaver(mover.opponent, value)), mover.opponent
            )
        if not self._only_scoring:
            return self._double(mover, state.mover)
        able = [player for player in Player if not match.why_not_double(player, player)] or [mover]
        return (
            ButtonAction(N_("Double"), self.ask_who_doubles) if able[1:] else self._double(able[0], able[0])
        )

    def _double(self, player: Player, turn: Player | None) -> ButtonAction | Refused:
        state, name = self.state, self.options.name
        if refusal := state.match.why_not_double(player, turn, rolled=state.phase is Phase.MOVE):
            return Refused(NO_DOUBLE[refusal], name=name(player), other=name(player.opponent))
        label = N_("I double") if self.asking_who_doubles else N_("Double")
        return ButtonAction(label, partial(self.emit, state.doubling(player)), player)

    def ask_who_doubles(self) -> None:
        """Until a player's button answers, or the game goes on. Asking again withdraws the question."""
        self.asking_who_doubles = not self.asking_who_doubles

    def _record(self, event: e.Event) -> None:
        self.asking_who_doubles &= isinstance(event, e.ClockMark)
        super()._record(event)

    def _awaiting_answer(self) -> Refused:
        assert self.state.turn
        return Refused("{name} has to answer first.", name=self.options.name(self.state.turn))

    def roll(self) -> None:
        state = self.state
        dice = next_roll(self.record.events, state.mover, self._die)
        if state.mover:
            self.emit(e.Roll(state.mover, dice, electronic=True))
        elif dice[0] == dice[1]:
            self.emit(state.tying(dice[0], electronic=True))
        else:
            self.emit(e.Roll(Player.WHITE if dice[0] > dice[1] else Player.BLACK, dice, True, opening=True))

    def _roll_again(self, player: Player) -> None:
        self.emit(e.TurnEnded(player.opponent, closed_out=True))
        self.roll()

    def _end_turn(self, player: Player) -> None:
        self.emit(e.TurnEnded(player))

    def _drop(self) -> None:
        self.emit_all(self.state.dropping())

    def _refuse_resignation(self) -> None:
        assert self.state.turn
        self.emit(e.ResignationRefused(self.state.turn))

    def _enter_result(self, entered: c.EnterResult) -> None:
        if entered.winner is None:
            raise Refused("A game of backgammon cannot be drawn.")
        self._score(self.state.match.result(entered.winner, self._win(entered.times)))

    def _set_score(self, command: c.SetScore) -> None:
        try:
            options = self.options.from_score(command.score, command.crawford)
        except CompanionError:
            raise Refused("That cannot be done just now.") from None
        if self._begun:
            self.emit(e.ScoreSet(options.score, options.match.crawford))
        elif self._open:
            self.amend(options)
        else:  # the camera will begin the record with these
            self.options, self.record = options, Record(blank=MatchState.of(options))
            self._clock = self._wound()

    def _forfeit(self, loser: Player) -> None:
        self._score(self.state.match.forfeit(loser))

    def _score(self, result: Result) -> None:
        self.emit(self.state.ending(result))

    def _next_game(self) -> None:
        self.emit(self.state.next_game(self.options))

    def _prompt(self) -> Text:
        state, turn = self.state, self.state.turn
        if state.result and state.result.winner:
            won = N_("{name} wins the match!") if state.result.final else N_("{name} wins!")
            return self._winning(state.result.winner, won)
        if self.asking_who_doubles:
            return phrase("Who doubles? Press your own button.")
        if turn is None and self.options.board is Board.UNSEEN and not self._electronic:
            return phrase("Roll for the start, play, and press your button.")
        if turn is None:
            return phrase("A tie: roll again." if state.tie else N_("Roll one die each to see who starts."))
        if state.match.resignation:
            win = Text(WINS[state.match.resignation[1]])
            return self.say(N_("{name} offers to resign {win}."), turn.opponent, win=win)
        if state.match.doubler:
            return self.say(
                N_("{name}: take the cube at {value}, or drop?"), turn, value=state.match.cube.value * 2
            )
        if state.closed_out:
            return self.say(N_("{name} is closed out, and need not roll."), turn)
        if state.toss:
            return self.say(N_("{name} starts, and rolls both dice."), turn)
        if state.phase is Phase.ROLL and (state.seen or self._electronic):
            return self.say(N_("{name} is to roll."), turn)
        if state.position and state.dice and not state.position.legal_plays(state.dice):
            return self.say(N_("{name} cannot move."), turn)
        return self.say(N_("{name} is to play."), turn)

    def describe(self) -> BackgammonView:
        state, match = self.state, self.state.match
        dice = state.dice or state.toss or ((state.tie,) * 2 if state.tie else ())
        offered = (
            int(match.resignation[1])
            if match.resignation
            else match.cube.value * 2
            if match.doubler
            else None
        )
        return BackgammonView(
            options=self.options,
            phase=Phase.OPENING if state.phase is Phase.SETUP else state.phase,
            turn=state.turn,
            prompt=self._prompt(),
            result=state.result,
            match=match,
            played=state.ended or match,
            mover=state.mover,
            position=state.position,
            dice=dice,
            dice_left=state.dice * (1 + (state.dice[0] == state.dice[1])) if state.dice else (),
            throws=sum(isinstance(event, e.Roll | e.Tie) for event in self.record.events),
            offered=offered,
            last=state.last,
            last_dice=state.lying or (),
            rolls=rolls_of(self.record),
        )

    def _win(self, times: int) -> Win:
        if times not in WINS:
            raise Refused("A game is won as a single game, a gammon or a backgammon.")
        if times not in self.options.variant.wins:
            raise Refused("In tavla a backgammon counts as a gammon.")
        return Win(times)
