"""Which lines of backgammon may follow which, and the events that they stand for."""

from collections.abc import Iterator
from dataclasses import replace

from companion.language import N_
from companion.mending.lines import Entry, Kind, Line, Misfit
from companion.records.backgammon import play_between
from companion.referee import events as e
from companion.referee.backgammon.state import MatchState
from companion.referee.options import Options
from companion.rules.backgammon import Dice, Play, Position, Refusal, Result, Win, parse_steps
from companion.rules.backgammon.match import HIGHEST_CUBE
from companion.rules.errors import RulesError
from companion.rules.player import Player

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
NO_DOUBLE = {
    Refusal.NO_CUBE: N_("This game is played without the cube."),
    Refusal.CRAWFORD: N_("Nobody may double in the Crawford game."),
    Refusal.BEFORE_OPENING_ROLL: N_("Nobody may double before the opening roll."),
    Refusal.NOT_YOUR_CUBE: N_("The cube is the other player's."),
    Refusal.DEAD_CUBE: N_("The cube is dead at this score."),
    Refusal.ALREADY_ROLLED: N_("You may double only before you roll."),
}


def blank(options: Options) -> MatchState:
    return MatchState.of(options)


def footing(state: MatchState, entry: Entry) -> object:
    """All that a line depends on. A turn does not depend on the cube or the score."""
    return state.position, state.mover, state.phase, state.decided, entry.kind is Kind.TURN or state.match


def outcome(state: MatchState) -> Entry | None:
    """The result that a drop or the last checker has settled."""
    if not state.decided or state.result:
        return None
    if state.match.doubler:
        return Entry(Kind.RESULT, state.match.doubler, ending=e.Ending.DROPPED)
    board = state.position_of(state.last.player) if state.last else None
    return (
        Entry(Kind.RESULT, state.last.player, times=int(state.match.result(state.last.player, board.win).win))
        if state.last and board and board.win
        else None
    )


def write(state: MatchState, line: Line, options: Options) -> list[e.Event]:
    """Raises Misfit."""
    kind, player, match = line.entry.kind, line.entry.player, state.match
    if kind is Kind.GAME:
        if not state.result:
            raise Misfit(N_("The game before this one has no result."))
        if match.winner:
            raise Misfit(N_("The match is already over."))
        return [
            e.NextGame("backgammon", state.number + 1),
            *(event for event in line.events if isinstance(event, e.Tie) or state.is_toss(event)),
        ]
    if player is None:
        raise Misfit(N_("A game of backgammon cannot be drawn."))
    if kind is Kind.RESULT:
        return [_result(state, line, player)]
    if kind in (Kind.TAKE, Kind.DROP):
        if match.doubler is not player.opponent:
            raise Misfit(N_("There is no double for {name} to answer."), name=options.name(player))
        return [e.Take(player) if kind is Kind.TAKE else e.Drop(player)]
    if kind is Kind.BEAVER:
        taken = state.just_taken and match.cube.owner is player and match.cube.value < HIGHEST_CUBE
        if not (taken and match.rules.money):
            raise Misfit(N_("A beaver comes straight after that player's take, in money play."))
        return [e.Beaver(player, match.cube.value * 2)]
    if match.doubler:
        raise Misfit(N_("The double before this has no answer."))
    if state.mover not in (None, player) and not state.closed_out:
        raise Misfit(N_("It is {name} who is to play here."), name=options.name(player.opponent))
    if kind is Kind.DOUBLE:
        if refusal := match.why_not_double(player, state.mover and player, rolled=bool(state.dice)):
            raise Misfit(NO_DOUBLE.get(refusal, N_("That cannot be done just now.")))
        return [e.Double(player, match.cube.value * 2)]
    return _turn(state, line, player)


def moves(state: MatchState, entry: Entry) -> list[str]:
    """The legal plays of the entry's roll. One that is empty is no move at all."""
    board = state.position_of(entry.player) if entry.player else None
    if not (board and entry.dice):
        return []
    plays = sorted(board.legal_plays(entry.dice), key=lambda play: sorted(play.steps)[::-1], reverse=True)
    return [str(play) for play in plays] or [""]


def alternatives(state: MatchState, line: Line) -> Iterator[Entry]:
    """What else may have happened, likeliest first. They are not yet checked."""
    entry, stored = line.entry, line.find(e.Play)
    if entry.kind is Kind.RESULT and entry.player:
        for player in (entry.player, entry.player.opponent):
            yield from (
                replace(entry, player=player, times=int(win)) for win in state.match.rules.variant.wins
            )
    elif entry.kind in (Kind.TAKE, Kind.DROP):
        yield replace(entry, kind=Kind.DROP if entry.kind is Kind.TAKE else Kind.TAKE)
    elif stored and entry.player and (board := state.position_of(entry.player)):
        for dice in ROLLS:
            if (play := _leading_to(board, dice, stored)) and {*dice} != {*(entry.dice or ())}:
                yield replace(entry, dice=dice, move=str(play))
        yield from (replace(entry, move=move) for move in moves(state, entry))


def _turn(state: MatchState, line: Line, player: Player) -> list[e.Event]:
    dice, notation, rolled = line.entry.dice, line.entry.move, line.find(e.Roll)
    if dice is None and notation is None:
        return [] if line.unended else [e.TurnEnded(player, state.closed_out and player is state.mover)]
    if dice is None or line.entry.kind is not Kind.TURN:
        raise Misfit(N_("A play needs its roll."))
    opening = state.mover is None and state.match.rules.variant.plays_opening_roll
    if opening and dice[0] == dice[1]:
        raise Misfit(N_("The opening roll cannot be a double."))
    roll = e.Roll(player, dice, bool(rolled and rolled.electronic), opening)
    if notation is None:
        return [roll] if line.unended else [roll, e.TurnEnded(player)]
    board, stored = state.position_of(player), line.find(e.Play)
    if board is None:
        if not stored or (stored.dice, stored.move) != (dice, notation):
            raise Misfit(N_("The board is not known here, so no play can be checked."))
        return [roll, stored]
    try:
        play = _play(board, dice, notation, line)
    except RulesError:
        said = (
            N_("{move} is not a legal play of {roll} here.") if notation else N_("{roll} can be played here.")
        )
        raise Misfit(said, move=notation, roll="{}-{}".format(*dice)) from None
    legal = play.result in ([each.result for each in board.legal_plays(dice)] or [board])
    return [roll, e.Play(player, dice, str(play), play.result.id, stood=not legal)]


def _play(board: Position, dice: Dice, notation: str, line: Line) -> Play:
    stored = line.find(e.Play)
    if line.stands:
        as_stored = stored and stored.move == notation
        after = (
            Position.from_id(stored.position_id)
            if stored and as_stored
            else board.moved(parse_steps(notation))
        )
        return play_between(board, dice, after)
    # The camera sees positions and infers plays. So a play that nobody rewrote heads for the position seen.
    seen = _leading_to(board, dice, stored) if stored and line.before else None
    return seen or board.find_play(dice, notation)


def _leading_to(board: Position, dice: Dice, stored: e.Play) -> Play | None:
    after = Position.from_id(stored.position_id)
    return next((play for play in board.legal_plays(dice) or [Play((), board)] if play.result == after), None)


def _result(state: MatchState, line: Line, winner: Player) -> e.GameOver:
    entry, match = line.entry, state.match
    if entry.ending is e.Ending.DROPPED and not state.decided:
        raise Misfit(N_("No double was dropped before this result."))
    if entry.times not in match.rules.variant.wins:
        raise Misfit(N_("In tavla a backgammon counts as a gammon."))
    if entry.ending is e.Ending.DROPPED:
        result = match.drop()
    elif entry.ending is e.Ending.TIME and not match.rules.money:
        result = Result(winner, match.rules.length - match.score(winner))
    else:
        result = match.result(winner, Win(entry.times))
    match = match.scored(result)
    final, score = match.winner is not None, (match.white, match.black)
    return e.GameOver(winner, entry.ending, final, points=result.points, times=int(result.win), score=score)
