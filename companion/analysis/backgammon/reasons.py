"""Why a backgammon play is good or bad. Each generator gives what is true of the play, weightiest first.

A merit is one that some other play lacks, and a flaw is one that the better play is free of, or has less of.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from companion.analysis.decision import Fact, reason
from companion.language import N_
from companion.rules.backgammon import BAR, OFF, Play, Position

HOME, THEIR_HOME = 6, 19
COMPARED = 20  # plays, at most, whose shots are counted: that is slow
ROLLS = {(high, low): 1 if high == low else 2 for high in range(1, 7) for low in range(1, high + 1)}


def merits(position: Position, play: Play, plays: Sequence[Play]) -> Iterator[Fact]:
    after = play.result

    def stands_out(measure: Callable[[Position], int]) -> bool:
        return any(measure(other.result) < measure(after) for other in plays)

    if after.win:
        yield reason("wins", N_("It wins the game."), N_("You can win the game with this move."))
    if len(plays) == 1:
        yield reason("only", N_("It is the only legal play."), N_("There is only one legal play. Find it!"))
    if stands_out(lambda each: each.opponent[BAR]):
        text = N_("It hits a blot, which must start all over from the bar.")
        yield reason("hits", text, N_("Can you hit one of the other player's blots?"), _hits(position, after))
    if after.has_contact:
        yield from _points_won(position, after, plays)
    if stands_out(lambda each: each.mover[OFF]):
        off = after.mover[OFF] - position.mover[OFF]
        text = N_("It bears off a checker.") if off == 1 else N_("It bears off {count} checkers.")
        yield reason("bears_off", text, N_("Can you bear off a checker?"), count=off)
    if stands_out(lambda each: not each.has_contact) and after.pips[0] < after.pips[1]:
        text = N_("It gets past the other player while you lead the race, so nothing more can be hit.")
        yield reason("breaks_contact", text, N_("Can you get all your checkers past the other player?"))
    if stands_out(lambda each: -_back(each)):
        text = N_("It gets a checker out of the other player's home board.")
        yield reason("runs", text, N_("Look at your back checkers. Can one get out?"))
    rolls = shots(after)
    if after.has_contact and not rolls and any(shots(other.result) for other in plays[:COMPARED]):
        text = N_("It is safe: no roll can hit you.")
        yield reason("safe", text, N_("Look for a play that leaves nothing to be hit."))
    if not after.has_contact and stands_out(_home):
        home = _home(after) - _home(position)
        text = N_("It brings a checker home.") if home == 1 else N_("It brings {count} checkers home.")
        yield reason("comes_home", text, N_("It is a race now. Bring your checkers home."), count=home)
    others = (shots(other.result) for other in plays if other != play)
    if rolls and 1 < len(plays) <= COMPARED and all(count > rolls for count in others):
        text = N_("No play is safer: {rolls} of the 36 rolls can hit you.")
        yield reason("safest", text, N_("Look for the play that the fewest rolls can hit."), rolls=rolls)
    start = max(step.start for step in play.steps)
    idea = N_("Start with your checker on the bar.") if start == BAR else N_("Try moving a marked checker.")
    yield reason("looks_ahead", N_("Looking ahead, no other move does better."), idea, (start,))


def _points_won(position: Position, after: Position, plays: Sequence[Play]) -> Iterator[Fact]:
    made = _points(after) - _points(position) - set.intersection(*(_points(each.result) for each in plays))
    if not made or len(_points(after)) < len(_points(position)):
        return
    point = min(made, key=lambda point: abs(point - 5))
    idea = N_("Can you make a point, with two checkers together?")
    if len(wall := _wall(after, point)) >= 4 and wall[0] > _their_rear(after):
        text = N_("It makes a wall of {length} points in a row.")
        yield reason("wall", text, idea, wall, length=len(wall))
    if point >= THEIR_HOME:
        text = N_("It makes an anchor: a safe point in the other player's home board.")
        yield reason("anchor", text, idea, (point,))
    text = N_("It makes your {point}-point, where the other player cannot land.")
    yield reason("makes_point", text, idea, (point,), point=point)


def flaws(position: Position, play: Play, better: Play) -> Iterator[Fact]:
    after, instead = play.result, better.result
    if (hits := _hits(position, instead)) and not _hits(position, after):
        yield reason("misses_hit", N_("It misses the chance to hit a blot."), places=hits)
    elif len(hits) > len(_hits(position, after)):
        yield reason("fewer_hits", N_("It hits fewer blots than it could."), places=hits)
    rolls, fewer = shots(after), shots(instead)
    if rolls > fewer + 3:
        text = (
            N_("It leaves a blot open to {rolls} rolls of 36 instead of {fewer}.")
            if fewer
            else N_("It leaves a blot open to {rolls} rolls of 36.")
        )
        yield reason("leaves_blot", text, places=_exposed(after), rolls=rolls, fewer=fewer)
    if after.has_contact and instead.has_contact and len(_points(instead)) > len(_points(after)):
        held = _points(position)
        # Where both give up a point, it is the new one that tells them apart.
        lacking = (_points(instead) - _points(after)) - (set() if held <= _points(instead) else held)
        point = min(lacking, key=lambda point: abs(point - 5), default=None)
        if point in held:
            yield reason("breaks_point", N_("It gives up your {point}-point."), places=(point,), point=point)
        elif point:
            text = N_("It misses the chance to make your {point}-point.")
            yield reason("misses_point", text, places=(point,), point=point)
    if instead.mover[OFF] > after.mover[OFF]:
        yield reason("fewer_off", N_("It bears off fewer checkers than it could."))
    if after.has_contact and _back(instead) < _back(position) <= _back(after):
        yield reason("stays_back", N_("It gets no checker out of the other player's home board."))
    if after.has_contact and instead.has_contact and sum(after.mover[1:3]) > sum(instead.mover[1:3]):
        text = N_("It puts more checkers deep in your home board, where they are out of play.")
        yield reason("buries", text, places=tuple(point for point in (1, 2) if after.mover[point]))
    if not position.has_contact and _home(instead) > _home(after):
        yield reason("fewer_home", N_("It brings fewer checkers home than it could."))


def shots(after: Position) -> int:
    """How many of the opponent's 36 rolls can hit."""
    return sum(ROLLS[roll] for roll, points in _hits_by_roll(after).items() if points)


def _exposed(after: Position) -> tuple[int, ...]:
    return tuple(sorted({point for points in _hits_by_roll(after).values() for point in points}))


@lru_cache(maxsize=32)
def _hits_by_roll(after: Position) -> dict[tuple[int, int], set[int]]:
    if 1 not in after.mover[_their_rear(after) + 1 : BAR]:
        return {}
    reply = after.swapped()
    return {
        roll: {BAR - point for play in reply.legal_plays(roll) for point in _hits(reply, play.result)}
        for roll in ROLLS
    }


def _hits(before: Position, after: Position) -> tuple[int, ...]:
    if before.opponent == after.opponent:
        return ()
    return tuple(point for point in range(1, BAR) if before.against(point) > after.against(point))


def _points(position: Position) -> set[int]:
    return {point for point in range(1, BAR) if position.mover[point] >= 2}


def _wall(position: Position, point: int) -> tuple[int, ...]:
    points, low, high = _points(position), point, point
    while low - 1 in points:
        low -= 1
    while high + 1 in points:
        high += 1
    return tuple(range(low, high + 1))


def _home(position: Position) -> int:
    return sum(position.mover[: HOME + 1])


def _back(position: Position) -> int:
    return sum(position.mover[THEIR_HOME:])


def _their_rear(position: Position) -> int:
    """The opponent's last checker, by the mover's numbering: 0 on the bar."""
    return BAR - max(place for place, count in enumerate(position.opponent) if count)
