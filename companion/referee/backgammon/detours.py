"""Looks that are not the turn in hand, and yet no slip: a take-back, or a turn that went by unseen."""

from typing import NamedTuple

from companion.referee import events as e
from companion.referee.backgammon.reading import Reading
from companion.referee.backgammon.state import MatchState
from companion.referee.backgammon.stories import Story, Turn
from companion.referee.backgammon.throws import UNSEEN, Throw
from companion.referee.journal import Journal
from companion.rules.backgammon import BAR, Position

MOST_TAKEN_BACK = 4
MAY_BE_BLOCKED = 0.1


class TakenBack(NamedTuple):
    kept: int  # events
    turn: Turn
    instead: Story | None  # the play that was made in its place


def taken_back(reading: Reading, journal: Journal[MatchState], may_change: bool) -> TakenBack | None:
    """The board is as before a recent play or, if the last `may_change`, shows another in its place."""
    for back, index in enumerate(journal.last_moves(MOST_TAKEN_BACK)):
        before, played = journal.states[index], journal.standing[index]
        if any(isinstance(event, e.Double) for event in journal.standing[index:]):
            break
        if not (before.position and before.dice and isinstance(played, e.Play)):
            break
        turn = Turn(reading, played.player, before.position)
        if played.move and turn.shows(before.position):
            return TakenBack(index, turn, None)
        if may_change and back == 0 and (stories := turn.stories(Throw.of(before.dice))):
            return TakenBack(index, turn, stories[0])
    return None


def only_opponent_moved(turn: Turn) -> bool:
    table = turn.table()
    return table.pips[1] < turn.position.pips[1] and _same_but_for_hits(turn.position, table)


def replies(turn: Turn, table: Position, throw: Throw) -> bool:
    """The opponent is playing on from `table`: with `throw` if that is lying there, or with unseen dice."""
    reply = Turn(turn.reading, turn.mover.opponent, table.swapped())
    return bool(reply.stage(throw) if throw.seen and not throw.gone else reply.stories(UNSEEN))


def before_reply(turn: Turn, throw: Throw, reply: Throw) -> Story | None:
    """This turn with `throw`, where the look already shows some of the opponent's with `reply`."""
    table, tried = turn.table(), set()
    if table.opponent == turn.position.opponent:
        return None
    for story in sorted(turn.options(throw)):
        result = story.play.result
        if result not in tried and _same_but_for_hits(result, table):
            tried.add(result)
            then = Turn(turn.reading, turn.mover.opponent, result.swapped())
            replied = any(s.play.steps for s in then.stories(reply)) or (reply.dice and then.stage(reply))
            if replied and not then.shows(then.position):
                return story
    return None


def danced(turn: Turn, dropped: Throw, throw: Throw) -> Story | None:
    """Unclear dice that were lifted unplayed had no play, if the next land in the other player's half."""
    if len(dropped.halves) == len(throw.halves) == 1 and dropped.halves != throw.halves:
        return turn.dance(dropped) if turn.blocked(dropped) > MAY_BE_BLOCKED else None
    return None


def gone_by(
    turn: Turn, throw: Throw | None, dropped: Throw, moved_early: bool, blinded: bool
) -> Story | None:
    """This turn, if it is over although `throw`, the dice on the field, is the opponent's.

    `dropped` were lifted with nothing moved, and may have been this turn's. A throw that was seen before
    any checker moved can be the opponent's only if the mover could not move.
    """
    watched = throw is not None and throw.watched
    shut_out = turn.position.closed_out and turn.table().opponent != turn.position.opponent
    if shut_out or only_opponent_moved(turn):
        dance = turn.dance(dropped)
        if throw and dance and (turn.position.closed_out or dropped.dice):
            return dance  # whoever moves has rolled, whether they move rightly or not
    for own in (dropped, UNSEEN):
        if (story := before_reply(turn, own, throw or UNSEEN)) and not (watched and story.play.steps):
            return story
    if throw is None or watched:
        return None
    if moved_early and (story := next((s for s in turn.stories(UNSEEN) if s.play.steps), None)):
        return story
    return before_reply(turn, UNSEEN, UNSEEN) if blinded else None


def _same_but_for_hits(result: Position, table: Position) -> bool:
    pairs = zip(result.mover[:BAR], table.mover[:BAR], strict=True)
    return all(played == now or (played, now) == (1, 0) for played, now in pairs)
