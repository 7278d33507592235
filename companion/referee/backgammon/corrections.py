"""What it does to the accounts when a player accepts the board, or corrects a point, a die or the turn."""

from dataclasses import replace

from companion.game import events as e
from companion.game.backgammon.state import MatchState
from companion.game.state import Phase
from companion.referee import commands as c
from companion.referee.account import Signal
from companion.referee.backgammon import bad_plays, joining, turns
from companion.referee.backgammon import between_turns as between
from companion.referee.backgammon.board import BLACK_BAR, EMPTY, INTRUDERS, WHITE_BAR, as_seen, position_of
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.plays import with_roll
from companion.referee.backgammon.slips import BadPlay
from companion.referee.backgammon.table import MatchAccount, Stage, Table, Turn, before_the_roll, with_turn
from companion.referee.backgammon.throws import Throw
from companion.referee.follower import Beliefs, Said, ranked
from companion.referee.layout import BAR_PLACE
from companion.referee.lull import Lull
from companion.rules.player import Player
from vision.evidence import Sight

MatchBeliefs = Beliefs[MatchState, Table]


def accepted(account: MatchAccount, seen: Seen) -> MatchAccount | None:
    state, wrong = account.state, account.wrong
    if wrong and isinstance(wrong.fault, BadPlay):
        return bad_plays.standing(account, seen)
    if state.phase is Phase.SETUP:
        joined = min(joining.joined(account, seen), key=lambda each: each.cost, default=None)
        return joined and joined.back_to(joined.history.length - 1)  # vouched for, and so without its doubt
    if state.phase not in (Phase.OPENING, Phase.ROLL, Phase.MOVE):
        return None
    mover, laid = state.mover or Player.WHITE, between.handled(account, seen)
    board = position_of(laid.pieces, mover, account.table.layout)
    if board == state.position or not between.is_game(board):
        return account.left_standing(seen.t) if wrong else None
    if between.is_start(laid.pieces) and (set_up := next(between.set_up(laid, seen), None)):
        return set_up
    turn = account.table.turn
    moved = turn and turn.throw.known and state.position and board.mover != state.position.mover
    if moved and not account.lost and (ended := _as_a_play(account, seen)):
        return ended
    edited = with_turn(laid._replace(wrong=None), None)
    if state.dice and state.electronic:  # the same roll is given again, so an edit can't win a new one
        roll = next(event for event in reversed(account.history.events) if isinstance(event, e.Roll))
        edited = before_the_roll(edited).then(seen.t, e.Edit(board.id, mover), roll)
        return with_turn(edited, Turn(mover, Throw.of(state.dice)))
    return edited.then(seen.t, e.Edit(board.id, mover))


def _as_a_play(account: MatchAccount, seen: Seen) -> MatchAccount | None:
    """The turn ends here, whether or not its play is legal."""
    done = replace(seen, signal=Signal.DONE, lull=Lull(sight=Sight.CLEAR), thrown=False, cube_moved=False)
    ended = (
        each.showing(each.pieces, seen.places.costs)
        for each in turns.steps_of_turn(account, done, lambda cost: True)
        if each.wrong or each.state.last is not account.state.last
    )
    best = min(ended, key=lambda each: each.cost, default=None)
    if best is None or (as_seen(best.pieces, seen.places.costs, seen.places) != best.pieces).any():
        return None
    return bad_plays.standing(best, seen) if best.wrong else best


def corrected(
    beliefs: MatchBeliefs, seen: Seen | None, said: Said[MatchState]
) -> tuple[MatchBeliefs, Seen | None]:
    best, state = beliefs[0], said.told.state
    match said.command:
        case c.Expect(move) if best.table.turn and best.state.position == state.position:
            assert state.position and state.dice
            wanted = state.position.find_play(state.dice, move).result
            return ranked([with_turn(best, best.table.turn._replace(wanted=wanted))]), seen
        case c.SwapTurn():
            return ranked([_swapped(best, said)]), seen
        case c.CorrectDie(die, face):
            account = _with_die(beliefs, said, die, face)
            return ranked([account]), seen and replace(seen, places=seen.places.afresh())
        case c.CorrectPoint(place, checkers) if seen:
            bars = {WHITE_BAR: checkers} if checkers > 0 else {BLACK_BAR: checkers}
            bars = bars if checkers else {WHITE_BAR: 0, BLACK_BAR: 0}
            places = seen.places
            for each, count in (
                bars if place == BAR_PLACE else {place: checkers, INTRUDERS + place: 0}
            ).items():
                places = places.corrected(each, EMPTY + count)
            return beliefs, replace(seen, places=places)
    return beliefs, seen


def _swapped(best: MatchAccount, said: Said[MatchState]) -> MatchAccount:
    turn, account = best.table.turn, before_the_roll(best._replace(history=said.told, wrong=None, choices=()))
    position, mover = account.state.position, account.state.mover
    if not (position and mover):
        return with_turn(account, turn)
    account = account.then(said.t, e.Edit(position.swapped().id, mover.opponent))
    return with_turn(account, turn and _going_on(turn)._replace(mover=mover.opponent))


def _with_die(beliefs: MatchBeliefs, said: Said[MatchState], die: int, face: int | None) -> MatchAccount:
    state = said.told.state
    rolled = (
        each
        for each in beliefs
        if each.table.turn and (each.state.position, each.state.last) == (state.position, state.last)
    )
    account = next(rolled, with_turn(beliefs[0]._replace(history=said.told), None))
    turn = _going_on(account.table.turn or Turn(state.mover or Player.WHITE))
    turn = turn._replace(throw=turn.throw.corrected(die, face), earlier=None, wanted=None)
    account = with_turn(account._replace(wrong=None, choices=()), turn)
    return with_roll(account, said.t) if state.mover else account


def _going_on(turn: Turn) -> Turn:
    """A turn that ended in a slip is to be judged again."""
    return turn._replace(stage=Stage.FINISHING) if turn.stage is Stage.SLIPPED else turn
