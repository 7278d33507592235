"""What the buttons and the menu's corrections do at a real backgammon board."""

from dataclasses import replace
from functools import partial

from companion.game import events as e
from companion.game.backgammon.state import MatchState
from companion.game.state import Phase
from companion.language import N_
from companion.referee import commands as c
from companion.referee.account import Signal
from companion.referee.backgammon import costs
from companion.referee.backgammon.between_turns import handled, misfit
from companion.referee.backgammon.board import outcomes, position_of
from companion.referee.backgammon.game import BackgammonGame
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.plays import FITS
from companion.referee.backgammon.screen_board import legal_play
from companion.referee.backgammon.table import DICE_UNSEEN, Stage, Table
from companion.referee.backgammon.throws import clear_roll
from companion.referee.game import ButtonAction, Controls, Handlers, Refused
from companion.referee.layout import BAR_PLACE
from companion.referee.places import picked
from companion.referee.policy import close
from companion.referee.watch import BLIND, Watch
from companion.rules.backgammon import CHECKERS, Position, progress
from companion.rules.player import Player

MatchWatch = Watch[MatchState, Table, Seen]
SET_OUT = N_("Set out the checkers as shown.")


def controls(watch: MatchWatch) -> Controls:
    buttons = {c.Button(player): _player_button(watch, player) for player in Player}
    buttons[c.Button.CUBE] = _cube_button(watch)
    return Controls({button: action for button, action in buttons.items() if action}, _handlers(watch))


def board_now(watch: MatchWatch, mover: Player) -> Position | None:
    """What lies on the board, from that player's side."""
    if watch.seen is None:
        return None
    return position_of(handled(watch.best, watch.seen).pieces, mover, watch.best.table.layout)


def is_complete(watch: MatchWatch) -> bool:
    """The board shows a whole play of the dice."""
    state = watch.game.state
    if not (state.mover and state.position and state.dice and (board := board_now(watch, state.mover))):
        return False
    stage = progress(state.position, state.dice, board)
    return stage is not None and stage.complete


def _may_be_next(watch: MatchWatch, player: Player) -> bool:
    """The opponent's play is whole or said to be, or would be with what is hidden."""
    likely = close(watch.beliefs, costs.UNSIGNALLED.cost + FITS)
    # An account that lags behind the log is still in that player's last turn.
    ahead = (each for each in likely if not watch.told.begins_with(each.history))
    signalled = watch.best.table.turn is not None and watch.best.table.turn.stage is Stage.FINISHING
    return signalled or is_complete(watch) or any(each.state.mover is player for each in ahead)


def _handlers(watch: MatchWatch) -> Handlers:
    state, electronic = watch.game.state, watch.game.options.electronic_dice
    handlers: Handlers = {c.CorrectPoint: partial(_correct_point, watch)} if watch.seen else {}
    if state.phase in (Phase.OPENING, Phase.ROLL, Phase.MOVE) and state.position:
        if not electronic:
            handlers[c.CorrectDie] = partial(_correct_die, watch)
        if state.phase is Phase.MOVE:
            handlers[c.Expect] = partial(_expect, watch)
        if state.mover and not (electronic and state.dice):
            handlers[c.SwapTurn] = watch.hear
    return handlers


def _player_button(watch: MatchWatch, player: Player) -> ButtonAction | Refused | None:
    """None leaves the button to the game, as on a board that is not seen."""
    game, best = watch.game, watch.best
    state, electronic = game.state, game.options.electronic_dice
    if best.choices:
        return ButtonAction(N_("That's right"), partial(watch.hear, c.Answer(agreed=True)))
    if _game(watch).asking_who_doubles:
        return ButtonAction(N_("I double"), partial(_double, watch, player), player)
    if (
        watch.sight in BLIND
        or not watch.seen
        or not state.position
        or state.phase in (Phase.DOUBLED, Phase.RESIGNING)
    ):
        return None
    if (
        state.mover is None
        and board_now(watch, Player.WHITE) != state.start
        and (electronic or not state.playing)
    ):
        return Refused(SET_OUT)
    if (
        state.phase is Phase.OPENING
        and state.match.rules.variant.plays_opening_roll
        and best.table.turn
        and (roll := clear_roll(best.table.turn.rolls))
        and roll[0] != roll[1]
    ):
        return ButtonAction(
            N_("I start"), partial(game.emit, e.Roll(player, roll, opening=True))
        )  # it was their higher die
    if not state.playing or (electronic and state.phase is not Phase.MOVE):
        return (
            ButtonAction(N_("Roll"), partial(_roll, watch, player), player)
            if best.wrong and player is state.mover
            else None
        )
    if player is state.mover or state.mover is None:
        if watch.warning and best.wrong:
            return Refused("Mend the board first, or accept it as it is.")
        return ButtonAction(N_("Done"), partial(_end_turn, watch, player))
    if electronic and (best.wrong or _may_be_next(watch, player)):
        return ButtonAction(N_("Roll"), partial(_roll, watch, player), player)
    if dice_unseen(watch) and not watch.warning:
        return ButtonAction(N_("Screen's dice"), partial(_use_electronic_dice, watch))
    return None


def dice_unseen(watch: MatchWatch) -> bool:
    table, game = watch.best.table, watch.game
    thrown = table.turn and table.turn.throw.dice
    return table.unseen >= DICE_UNSEEN and game.state.playing and not (thrown or game.options.electronic_dice)


def _use_electronic_dice(watch: MatchWatch) -> None:
    watch.signal(Signal.PLAYED_ON)
    watch.game.amend(replace(watch.game.options, electronic_dice=True))


def _cube_button(watch: MatchWatch) -> ButtonAction | None:
    best, state = watch.best, watch.game.state
    if best.choices:
        first = best.choices[0]
        label = (
            N_("Other roll")
            if first.state.number == state.number and first.state.playing
            else N_("Other result")
        )
        return ButtonAction(label, partial(watch.hear, c.Answer(agreed=False)))
    if not state.mover or state.phase not in (Phase.ROLL, Phase.MOVE):
        return None
    waiting = state.mover.opponent
    if state.match.why_not_double(waiting, waiting):
        return None
    if state.closed_out and not state.match.why_not_double(state.mover, state.mover):
        # Either may be reaching for the cube, as the one who is closed out need not roll.
        return ButtonAction(N_("Double"), _game(watch).ask_who_doubles)
    if state.closed_out or (best.table.turn and best.wrong) or _may_be_next(watch, waiting):
        return ButtonAction(N_("Double"), partial(_double, watch, waiting), waiting)
    return None


def _game(watch: MatchWatch) -> BackgammonGame:
    assert isinstance(watch.game, BackgammonGame)
    return watch.game


def _turn_comes_to(watch: MatchWatch, player: Player) -> bool:
    """End the opponent's turn, as rolling or doubling does."""
    state = watch.game.state
    if state.closed_out and player is not state.mover:
        watch.game.emit(e.TurnEnded(player.opponent, closed_out=True))
    elif not state.closed_out:
        watch.signal(Signal.PLAYED_ON)
    return watch.game.state.mover is player and watch.game.state.phase is Phase.ROLL


def _roll(watch: MatchWatch, player: Player) -> None:
    if _turn_comes_to(watch, player):
        _game(watch).roll()


def _double(watch: MatchWatch, player: Player) -> None:
    if _turn_comes_to(watch, player):
        watch.game.emit(watch.game.state.doubling(player))


def _end_turn(watch: MatchWatch, player: Player) -> None:
    state, best = watch.game.state, watch.best
    assert watch.seen
    if state.closed_out and not best.table.turn:
        watch.game.emit(e.TurnEnded(player, closed_out=True))
        return
    unmoved = board_now(watch, player) == state.position_of(player) and misfit(best, watch.seen) < FITS
    if (
        unmoved
        and watch.lull.still
        and not watch.seen.places.hidden.any()
        and not _may_show_a_play(watch, player)
    ):
        raise Refused("Play your dice first.")
    watch.signal(Signal.DONE)


def _may_show_a_play(watch: MatchWatch, player: Player) -> bool:
    """The roll cannot be played, or its checkers may be where the camera is unsure."""
    state = watch.game.state
    if not (watch.seen and state.position and state.dice):
        return False
    _, pieces = outcomes(state.position, state.dice, player, watch.best.table.layout)
    return bool(picked(watch.seen.places.costs, pieces).sum(axis=1).min() < FITS)


def _expect(watch: MatchWatch, expect: c.Expect) -> None:
    state = watch.game.state
    assert state.position and state.dice
    legal_play(state.position, state.dice, expect.move)
    watch.hear(expect)


def _correct_die(watch: MatchWatch, correction: c.CorrectDie) -> None:
    if correction.die not in (0, 1) or correction.face not in (None, *range(1, 7)):
        raise Refused("A die shows 1 to 6.")
    watch.hear(correction)


def _correct_point(watch: MatchWatch, correction: c.CorrectPoint) -> None:
    if not 0 <= correction.place <= BAR_PLACE or abs(correction.checkers) > CHECKERS:
        raise Refused("That cannot be done just now.")
    watch.hear(correction)
