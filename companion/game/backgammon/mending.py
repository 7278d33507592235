"""Which lines of backgammon may follow which, and the events that they stand for."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import events as e
from companion.game.backgammon.plays import with_hits
from companion.game.backgammon.state import MatchState
from companion.game.lines import Entry, Kind
from companion.game.mending import Misfit, Wanted
from companion.game.options import Options
from companion.language import N_
from companion.rules.backgammon import ROLLS, Dice, Play, Position, Refusal, Win, parse_steps
from companion.rules.backgammon.match import HIGHEST_CUBE
from companion.rules.ending import Ending
from companion.rules.errors import RulesError
from companion.rules.player import Player

NO_DOUBLE = {
    Refusal.NO_CUBE: N_("This game is played without the cube."),
    Refusal.CRAWFORD: N_("Nobody may double in the Crawford game."),
    Refusal.BEFORE_OPENING_ROLL: N_("Nobody may double before the opening roll."),
    Refusal.NOT_YOUR_CUBE: N_("The cube is the other player's."),
    Refusal.DEAD_CUBE: N_("The cube is dead at this score."),
    Refusal.ALREADY_ROLLED: N_("You may double only before you roll."),
}


def footing(state: MatchState, entry: Entry) -> object:
    """A turn does not depend on the cube or the score."""
    return state.position, state.mover, state.phase, state.decided, entry.kind is Kind.TURN or state.match


def outcome(state: MatchState) -> Entry | None:
    if not state.decided or state.result:
        return None
    if state.match.doubler:
        return Entry(Kind.RESULT, state.match.doubler, ending=Ending.DROPPED)
    if state.last and (win := Position.from_id(state.last.position_id).win):
        return Entry(Kind.RESULT, state.last.player, times=int(min(win, state.match.rules.variant.best_win)))
    return None


def write(state: MatchState, wanted: Wanted, options: Options) -> list[e.Event]:
    kind, player, match = wanted.entry.kind, wanted.entry.player, state.match
    if kind is Kind.GAME:
        if not state.result:
            raise Misfit("The game before this one has no result.")
        if match.winner:
            raise Misfit("The match is already over.")
        return [
            e.NextGame("backgammon", state.number + 1),
            *(event for event in wanted.events if isinstance(event, e.Tie) or state.is_toss(event)),
        ]
    if player is None:
        raise Misfit("A game of backgammon cannot be drawn.")
    if kind is Kind.RESULT:
        return [_result(state, wanted, player)]
    if kind in (Kind.TAKE, Kind.DROP):
        if match.doubler is not player.opponent:
            raise Misfit("There is no double for {name} to answer.", name=options.name(player))
        return [e.Take(player) if kind is Kind.TAKE else e.Drop(player)]
    if kind is Kind.BEAVER:
        taken = state.just_taken and match.cube.owner is player and match.cube.value < HIGHEST_CUBE
        if not (taken and match.rules.money):
            raise Misfit("A beaver comes straight after that player's take, in money play.")
        return [e.Beaver(player, match.cube.value * 2)]
    if match.doubler:
        raise Misfit("The double before this has no answer.")
    if state.mover not in (None, player) and not state.closed_out:
        raise Misfit("It is {name} who is to play here.", name=options.name(player.opponent))
    if kind is Kind.DOUBLE:
        if refusal := match.why_not_double(player, state.mover and player, rolled=bool(state.dice)):
            raise Misfit(NO_DOUBLE.get(refusal, N_("That cannot be done just now.")))
        return [e.Double(player, match.cube.value * 2)]
    return _turn(state, wanted, player)


def moves(state: MatchState, entry: Entry) -> list[str]:
    """The legal plays of the entry's roll. One that is empty is no move at all."""
    board = state.position_of(entry.player) if entry.player else None
    if not (board and entry.dice):
        return []
    plays = sorted(board.legal_plays(entry.dice), key=lambda play: sorted(play.steps)[::-1], reverse=True)
    return [str(play) for play in plays] or [""]


def alternatives(state: MatchState, wanted: Wanted) -> Iterator[Entry]:
    entry, stored = wanted.entry, wanted.find(e.PlayMade)
    if entry.kind is Kind.RESULT and entry.player:
        for player in (entry.player, entry.player.opponent):
            yield from (
                replace(entry, player=player, times=int(win)) for win in state.match.rules.variant.wins
            )
    elif entry.kind in (Kind.TAKE, Kind.DROP):
        yield replace(entry, kind=Kind.DROP if entry.kind is Kind.TAKE else Kind.TAKE)
    elif entry.kind is Kind.TURN and entry.player and (board := state.position_of(entry.player)):
        for dice in ROLLS:
            if stored and (play := _leading_to(board, dice, stored)) and {*dice} != {*(entry.dice or ())}:
                yield replace(entry, dice=dice, move=str(play))
        yield from (replace(entry, move=move) for move in moves(state, entry))


def _turn(state: MatchState, wanted: Wanted, player: Player) -> list[e.Event]:
    dice, notation, rolled = wanted.entry.dice, wanted.entry.move, wanted.find(e.Roll)
    ended = not (wanted.stored and wanted.stored.unended)
    if dice is None and notation is None:
        return [e.TurnEnded(player, state.closed_out and player is state.mover)] * ended
    if dice is None or wanted.entry.kind is not Kind.TURN:
        raise Misfit("A play needs its roll.")
    opening = state.mover is None and state.match.rules.variant.plays_opening_roll
    if opening and dice[0] == dice[1]:
        raise Misfit("The opening roll cannot be a double.")
    roll = e.Roll(player, dice, bool(rolled and rolled.electronic), opening)
    if notation is None:
        return [roll, *[e.TurnEnded(player)] * ended]
    board = state.position_of(player)
    if board is None:
        if wanted.typed:
            raise Misfit("The board is not known here, so no play can be checked.")
        return [roll, wanted.find(e.PlayMade) or e.TurnEnded(player, written=notation)]
    try:
        play = _play(board, dice, notation, wanted)
    except RulesError:
        said = (
            N_("{move} is not a legal play of {roll} here.") if notation else N_("{roll} can be played here.")
        )
        raise Misfit(said, move=notation, roll="{}-{}".format(*dice)) from None
    legal = play.result in ([each.result for each in board.legal_plays(dice)] or [board])
    return [roll, e.PlayMade(player, dice, str(play), play.result.id, stood=not legal)]


def _play(board: Position, dice: Dice, notation: str, wanted: Wanted) -> Play:
    if wanted.stands:  # just as it is written, on the board as it is now
        steps = parse_steps(notation)
        return Play(with_hits(board, steps), board.moved(steps))
    # The camera sees positions and infers plays. So a play that nobody rewrote heads for the position seen.
    stored = wanted.find(e.PlayMade)
    seen = _leading_to(board, dice, stored) if stored and not wanted.typed else None
    return seen or board.find_play(dice, notation)


def _leading_to(board: Position, dice: Dice, stored: e.PlayMade) -> Play | None:
    after = Position.from_id(stored.position_id)
    return next((play for play in board.legal_plays(dice) or [Play((), board)] if play.result == after), None)


def _result(state: MatchState, wanted: Wanted, winner: Player) -> e.GameOver:
    entry, match = wanted.entry, state.match
    if entry.ending is Ending.DROPPED and not state.decided:
        raise Misfit("No double was dropped before this result.")
    if entry.times not in match.rules.variant.wins:
        raise Misfit("In tavla a backgammon counts as a gammon.")
    if entry.ending is Ending.DROPPED and match.doubler:
        return state.ending(match.drop())
    if entry.ending is Ending.TIME:
        return state.ending(match.forfeit(winner.opponent))
    return state.ending(match.result(winner, Win(entry.times), entry.ending))
