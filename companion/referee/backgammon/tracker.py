"""Dice, cube, score and clock. The board on the screen and the camera referee are built on this."""

from collections.abc import Callable
from functools import partial
from math import inf

from companion.language import N_
from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.backgammon.fair import Die, next_roll
from companion.referee.backgammon.state import MatchState
from companion.referee.base import Action, Handlers, Referee, Refused
from companion.referee.narration import WINS
from companion.referee.options import Board, Options
from companion.referee.text import Text
from companion.referee.view import BackgammonView, Phase, View
from companion.rules.backgammon import Dice, Play, Refusal, Result, Win
from companion.rules.backgammon.match import HIGHEST_CUBE
from companion.rules.player import Player

# The Cube button both makes and turns down offers, so a second press must wait this long after the first.
ANSWER_SECONDS = 1.5
NO_DOUBLE = {
    Refusal.BEFORE_OPENING_ROLL: N_("Nobody may double before the opening roll."),
    Refusal.ALREADY_ROLLED: N_("You may double only before you roll."),
    Refusal.CRAWFORD: N_("Nobody may double in the Crawford game."),
    Refusal.NOT_YOUR_CUBE: N_("Only {other} may double now: the cube is theirs."),
    Refusal.DEAD_CUBE: N_("The cube is dead: doubling would gain {name} nothing."),
}


class Tracker(Referee[MatchState]):
    game = "backgammon"

    def __init__(self, options: Options, die: Die) -> None:
        super().__init__(options, MatchState.of(options))
        self._die = die
        self._answer_from = -inf

    @property
    def _delay(self) -> float:
        return self.options.delay

    @property
    def _electronic(self) -> bool:
        return self.options.electronic_dice

    def _handlers(self) -> Handlers:
        handlers, phase = super()._handlers(), self._state.phase
        if self._playing:
            handlers[c.EnterResult] = self._enter_result
        if phase in (Phase.OPENING, Phase.ROLL, Phase.MOVE):
            handlers[c.Resign] = lambda resign: self._offer(
                e.Resignation(resign.player, _win(resign.times).value)
            )
        return handlers

    def _button(self, button: c.Button) -> Action | Refused:
        state, player = self._state, button.player
        if state.phase is Phase.RESIGNING:
            if player is state.turn:
                accept = partial(self._score, state.match.accept(), e.Ending.RESIGNED)
                return Action(N_("Accept"), accept, player)
            return self._awaiting_answer() if player else self._no(N_("Refuse"), self._refuse_resignation)
        if state.phase is Phase.DOUBLED:
            if player and player is state.turn:
                return Action(N_("Take"), partial(self._emit, e.Take(player)), player)
            return self._awaiting_answer() if player else self._no(N_("Drop"), self._drop)
        if state.result:
            label = N_("New match") if state.result.final else N_("Next game")
            return Action(label, self._next_game) if player else Refused(N_("The game is over."))
        return self._player_button(player) if player else self._cube_button()

    def _player_button(self, player: Player) -> Action | Refused:
        state = self._state
        if state.mover and player is not state.mover:
            if state.closed_out and self._electronic:
                return Action(N_("Roll"), partial(self._roll_again, player), player)
            return self._not_your_turn()
        if self._electronic and state.phase is not Phase.MOVE:
            return Action(N_("Roll"), self._roll, state.mover)
        # A person moves the companion's real checkers, and so may say that it is done.
        by = player if self.options.board is Board.SCREEN else None
        return Action(N_("Done"), partial(self._end_turn, player), by)

    def _cube_button(self) -> Action | Refused:
        state, match = self._state, self._state.match
        value, mover = match.cube.value * 2, state.mover or Player.WHITE
        if state.just_taken and match.rules.money and match.rules.beavers and value <= HIGHEST_CUBE:
            return Action(N_("Beaver"), partial(self._emit, e.Beaver(mover.opponent, value)), mover.opponent)
        if refusal := match.why_not_double(mover, state.mover, rolled=state.phase is Phase.MOVE):
            return Refused(
                NO_DOUBLE[refusal], name=self.options.name(mover), other=self.options.name(mover.opponent)
            )
        return Action(N_("Double"), partial(self._offer, e.Double(mover, value)), mover)

    def _offer(self, offer: e.Double | e.Resignation) -> None:
        self._emit(offer)
        self._answer_from = (self._now or 0.0) + ANSWER_SECONDS

    def _no(self, label: str, turn_down: Callable[[], None]) -> Action:
        """The Cube button's answer to an offer."""
        answerer = self._state.turn

        def answer() -> None:
            now = self._now or 0.0
            if now < self._answer_from and not self._is_companions(answerer):
                self._answer_from = now + ANSWER_SECONDS  # so that drumming on the button never gets through
                raise self._awaiting_answer()
            turn_down()

        return Action(label, answer, answerer)

    def _awaiting_answer(self) -> Refused:
        assert self._state.turn
        return Refused(N_("{name} has to answer first."), name=self.options.name(self._state.turn))

    def _roll(self) -> None:
        state = self._state
        dice = next_roll(self.events, state.mover, self._die)
        if state.mover:
            self._emit(e.Roll(state.mover, dice, electronic=True))
        elif dice[0] == dice[1]:
            self._tie(dice[0])
        else:
            self._emit(e.Roll(Player.WHITE if dice[0] > dice[1] else Player.BLACK, dice, True, opening=True))

    def _tie(self, die: int) -> None:
        match = self._state.match
        self._emit(e.Tie(die, self._electronic, doubles=match.opening_tie() != match))

    def _roll_again(self, player: Player) -> None:
        self._emit(e.TurnEnded(player.opponent, closed_out=True))
        self._roll()

    def _end_turn(self, player: Player) -> None:
        self._emit(e.TurnEnded(player))

    def _play(self, player: Player, dice: Dice, play: Play, stood: bool = False) -> None:
        self._emit(e.Play(player, dice, str(play), play.result.id, stood))
        if win := play.result.win:
            self._score(self._state.match.result(player, win), e.Ending.PLAYED_OUT)

    def _drop(self) -> None:
        result = self._state.match.drop()
        self._emit(e.Drop(result.winner.opponent))
        self._score(result, e.Ending.DROPPED)

    def _refuse_resignation(self) -> None:
        assert self._state.turn
        self._emit(e.ResignationRefused(self._state.turn))

    def _enter_result(self, entered: c.EnterResult) -> None:
        if entered.winner is None:
            raise Refused(N_("A game of backgammon cannot be drawn."))
        self._score(self._state.match.result(entered.winner, _win(entered.times)), e.Ending.PLAYED_OUT)

    def _forfeit(self, loser: Player) -> None:
        """Running out of time loses the whole match, or a single game of money play."""
        match, winner = self._state.match, loser.opponent
        points = match.cube.value if match.rules.money else match.rules.length - match.score(winner)
        self._score(Result(winner, points), e.Ending.TIME)

    def _score(self, result: Result, ending: e.Ending) -> None:
        match = self._state.match.scored(result)
        final, score = match.winner is not None, (match.white, match.black)
        self._emit(
            e.GameOver(result.winner, ending, final, points=result.points, times=int(result.win), score=score)
        )

    def _next_game(self) -> None:
        state = self._state
        over = state.phase is Phase.SETUP or state.match.winner
        self._emit(e.Start(self.game, self.options) if over else e.NextGame(self.game, state.number + 1))

    def _prompt(self) -> Text:
        state, turn = self._state, self._state.turn
        if state.result and state.result.winner:
            won = N_("{name} wins the match!") if state.result.final else N_("{name} wins!")
            return self._say(won, state.result.winner)
        if turn is None:
            return Text(N_("A tie: roll again.") if state.tie else N_("Roll one die each to see who starts."))
        if state.match.resignation:
            win = Text(WINS[state.match.resignation[1]])
            return self._say(N_("{name} offers to resign {win}."), turn.opponent, win=win)
        if state.match.doubler:
            return self._say(
                N_("{name}: take the cube at {value}, or drop?"), turn, value=state.match.cube.value * 2
            )
        if state.closed_out:
            return self._say(N_("{name} is closed out, and need not roll."), turn)
        if state.phase is Phase.ROLL:
            return self._say(N_("{name} is to roll."), turn)
        if state.position and state.dice and not state.position.legal_plays(state.dice):
            return self._say(N_("{name} cannot move."), turn)
        return self._say(N_("{name} is to play."), turn)

    def _describe(self) -> View:
        return self._draw()

    def _draw(self) -> BackgammonView:
        state, match = self._state, self._state.match
        dice = state.dice or ((state.tie,) * 2 if state.tie else ())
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
            mover=state.mover,
            position=state.position,
            dice=dice,
            dice_left=state.dice * (1 + (state.dice[0] == state.dice[1])) if state.dice else (),
            throws=sum(isinstance(event, e.Roll | e.Tie) for event in self.events),
            offered=offered,
            last=state.last,
            rolls=self._rolls(),
        )

    def _rolls(self) -> tuple[e.Roll, ...]:
        """Those that count: not one that was corrected, or thrown again."""
        rolls: list[e.Roll] = []
        for event, before in zip(self._journal.standing, self._journal.states, strict=False):
            if isinstance(event, e.Roll | e.Reroll) and before.dice:
                rolls.pop()
            if isinstance(event, e.Roll):
                rolls.append(event)
        return tuple(rolls)


def _win(times: int) -> Win:
    if times not in WINS:
        raise Refused(N_("A game is won as a single game, a gammon or a backgammon."))
    return Win(times)
