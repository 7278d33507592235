"""Naming what is wrong with a play from the board it left, and the least that puts it right."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from companion.rules.backgammon.partial import progress, without
from companion.rules.backgammon.position import Play, Position
from companion.rules.backgammon.steps import BAR, HOME, OFF, Dice, Side, dice_to_play, single_steps


class Reason(StrEnum):
    BLOCKED_POINT = "blocked_point"
    BAR_FIRST = "bar_first"
    DIE_UNPLAYED = "die_unplayed"
    LARGER_DIE = "larger_die"
    WRONG_DISTANCE = "wrong_distance"
    BACKWARDS = "backwards"
    BEARING_OFF_EARLY = "bearing_off_early"
    BLOT_NOT_LIFTED = "blot_not_lifted"
    OPPONENT_MOVED = "opponent_moved"
    CHECKER_MISSING = "checker_missing"


class Shift(NamedTuple):
    """One checker to put elsewhere, between places as its own side numbers them."""

    own: bool  # the mover's checker, not the opponent's
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Fault:
    reason: Reason
    play: Play  # the nearest legal play; it has no steps where nothing could move
    repair: tuple[Shift, ...]  # from the board as seen to that play's result
    dice_left: tuple[int, ...] = ()  # the dice still to play, for DIE_UNPLAYED and LARGER_DIE
    point: int | None = None  # the mover's number for the blocked point, or for the blot's


def shifts_between(seen: Position, wanted: Position) -> tuple[Shift, ...]:
    """The fewest checkers to move, to make one board into the other."""

    def surplus(side: Side, other: Side) -> list[int]:
        return [place for place in range(BAR, -1, -1) for _ in range(side[place] - other[place])]

    return tuple(
        Shift(own, start, end)
        for own, has, needs in zip((True, False), seen, wanted, strict=True)
        if has != needs
        for start, end in zip(surplus(has, needs), surplus(needs, has), strict=True)
    )


def diagnose(position: Position, dice: Dice, seen: Position) -> Fault | None:
    """None if `seen`, with the mover still on roll, is the result of a legal play."""
    plays = position.legal_plays(dice) or [Play((), position)]
    if any(play.result == seen for play in plays):
        return None

    def fault(
        reason: Reason, among: list[Play] = plays, dice_left: tuple[int, ...] = (), point: int | None = None
    ) -> Fault:
        play = min(among, key=lambda play: _effort(position, seen, play))
        return Fault(reason, play, shifts_between(seen, play.result), dice_left, point)

    if stage := progress(position, dice, seen):
        onward = [play for play in plays if _only_advanced(seen.mover, play.result.mover)]
        return fault(Reason.DIE_UNPLAYED, onward, stage.dice_left)
    for die in dict.fromkeys(dice):
        if any(Position(mover, opponent) == seen for _, mover, opponent in single_steps(*position, die)):
            # A lawful step in itself, but one that strands the other die.
            reason = Reason.LARGER_DIE if len(plays[0].steps) == 1 else Reason.DIE_UNPLAYED
            return fault(reason, dice_left=without(dice, die))
    for play in plays:
        for step in play.steps:
            if step.hit and seen in _with_blot_left(play.result, step.end):
                return fault(Reason.BLOT_NOT_LIFTED, [play], point=step.end)
    if alike := [play for play in plays if play.result.mover == seen.mover]:
        return fault(_opponents_fault(position, seen) or Reason.OPPONENT_MOVED, alike)
    reason, point = _movers_fault(position, dice, seen, plays)
    return fault(reason, point=point)


def _effort(position: Position, seen: Position, play: Play) -> tuple[int, int, int]:
    """Fewest checkers first; then leave alone those that the player left alone; then the shortest way."""
    shifts = shifts_between(seen, play.result)
    untouched = sum(own and seen.mover[start] <= position.mover[start] for own, start, _ in shifts)
    return len(shifts), untouched, sum(abs(start - end) for _, start, end in shifts)


def _only_advanced(before: Side, after: Side) -> bool:
    return all(was <= now for was, now in zip(accumulate(before), accumulate(after), strict=True))


def _shifted(side: Side, start: int, end: int) -> Side:
    return tuple(count - (place == start) + (place == end) for place, count in enumerate(side))


def _with_blot_left(result: Position, point: int) -> list[Position]:
    """How a hit looks with the blot still there: both on the point, or either one hiding the other."""
    blot_there = _shifted(result.opponent, BAR, BAR - point)
    return [
        Position(result.mover, blot_there),
        Position(result.mover, _shifted(result.opponent, BAR, OFF)),
        Position(_shifted(result.mover, point, OFF), blot_there),
    ]


def _opponents_fault(position: Position, seen: Position) -> Reason | None:
    """What has happened to the opponent's checkers, apart from blots going to the bar."""
    if seen.opponent[OFF] > position.opponent[OFF]:
        return Reason.CHECKER_MISSING
    shifts = shifts_between(position, Position(position.mover, seen.opponent))
    hits_only = all(end == BAR and start != OFF and position.opponent[start] == 1 for _, start, end in shifts)
    return None if hits_only else Reason.OPPONENT_MOVED


def _movers_fault(
    position: Position, dice: Dice, seen: Position, plays: list[Play]
) -> tuple[Reason, int | None]:
    before, after = position.mover, seen.mover
    for point in range(1, BAR):
        if after[point] and position.against(point) > 1:
            return Reason.BLOCKED_POINT, point
    if reason := _opponents_fault(position, seen):
        return reason, None
    if not _only_advanced(before, after):
        return Reason.BACKWARDS, None
    if after[OFF] > before[OFF] and not seen.all_home:
        if _route(before, after, dice, lambda side, start, die: True) is not None:
            return Reason.BEARING_OFF_EARLY, None
        boards = [before, *(play.result.mover for play in plays)]
        mislaid = any(_shifted(board, place, OFF) == after for board in boards for place in range(1, BAR + 1))
        from_home = sum(after[: HOME + 1]) == sum(before[: HOME + 1])
        return Reason.BEARING_OFF_EARLY if from_home and not mislaid else Reason.CHECKER_MISSING, None
    if after[BAR] and not _only_entered(before, after):
        return Reason.BAR_FIRST, None
    for end in _route(before, after, dice, _within_bear_off_rules) or ():
        if position.against(end) > 1:
            return Reason.BLOCKED_POINT, end
    return Reason.WRONG_DISTANCE, None


def _only_entered(before: Side, after: Side) -> bool:
    return all(after[point] >= before[point] for point in range(1, BAR)) and after[1:19] == before[1:19]


def _within_bear_off_rules(side: Side, start: int, die: int) -> bool:
    return start > die or not any(side[(HOME if start == die else start) + 1 :])


def _route(
    before: Side, after: Side, dice: Dice, allowed: Callable[[Side, int, int], bool]
) -> tuple[int, ...] | None:
    """The places landed on in some way of getting there by the dice, were the opponent not in the way."""

    def search(side: Side, left: tuple[int, ...]) -> tuple[int, ...] | None:
        if side == after:
            return ()
        for die in dict.fromkeys(left):
            for start in range(BAR, OFF, -1):
                if side[start] > after[start] and allowed(side, start, die):
                    end = max(start - die, OFF)
                    rest = search(_shifted(side, start, end), without(left, die))
                    if rest is not None:
                        return (end, *rest)
        return None

    return search(before, dice_to_play(dice))
