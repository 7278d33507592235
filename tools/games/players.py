"""Backgammon players good enough to make points, hit and close boards, and the slips that they make."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.rules.backgammon import BAR, OFF, Dice, Play, Position, Reason, Step, diagnose
from companion.rules.errors import Invalid
from companion.rules.player import Player


class Turn(NamedTuple):
    player: Player
    before: Position
    dice: Dice
    play: Play


def roll(rng: Random) -> Dice:
    return rng.randint(1, 6), rng.randint(1, 6)


def play_out(rng: Random) -> list[Turn]:
    player, position, turns = rng.choice(list(Player)), Position.start(), []
    first, second = rng.sample(range(1, 7), 2)
    dice = first, second
    while position.opponent[OFF] < 15:
        plays = position.legal_plays(dice) or [Play((), position)]
        play = max(plays, key=lambda play: _worth(play.result) + rng.uniform(0, 2))
        turns.append(Turn(player, position, dice, play))
        player, position, dice = player.opponent, play.result.swapped(), roll(rng)
    return turns


def _worth(position: Position) -> float:
    mover, opponent = position
    worth = 4 * mover[OFF] + 4 * opponent[BAR] - 0.5 * sum(mover[7:])
    for point in range(1, BAR):
        if mover[point] > 1:
            worth += (5 if point <= 7 else 1) - 0.3 * max(mover[point] - 4, 0)
        elif mover[point]:
            worth -= 1.5
    return worth


def slip(rng: Random, turn: Turn, reason: Reason) -> Position | None:
    """A board that shows this fault and that a table can hold, if the turn has room for one."""
    boards = list(dict.fromkeys(_wrong_boards(turn, reason)))
    rng.shuffle(boards)
    for board in boards:
        fault = diagnose(turn.before, turn.dice, board)
        # With none of their checkers moved, a player who lifts the dice is only rolling again.
        if fault and fault.reason is reason and board.mover != turn.before.mover and not board.win:
            return board
    return None


def _wrong_boards(turn: Turn, reason: Reason) -> Iterator[Position]:
    before, (steps, result) = turn.before, turn.play
    if not steps:
        return
    *early, (start, end, _) = steps
    high, low = max(turn.dice), min(turn.dice)
    held = [point for point in range(1, BAR) if before.mover[point]]
    theirs = [point for point in range(2, BAR) if result.opponent[point]]
    attempts = {
        Reason.DIE_UNPLAYED: [early],
        Reason.WRONG_DISTANCE: [[*early, Step(start, to)] for to in (end - 1, end + 1) if OFF < to < start],
        Reason.BACKWARDS: [[*early, Step(start, 2 * start - end)]] * (2 * start - end < BAR),
        Reason.BLOCKED_POINT: [[Step(point, point - high - low)] for point in held if point > high + low],
        Reason.BAR_FIRST: [[Step(point, point - high)] for point in held if point > high],
        Reason.BEARING_OFF_EARLY: [[*early, Step(die, OFF)] for die in turn.dice],
        Reason.CHECKER_MISSING: [[*steps, Step(point, OFF)] for point in held if point > 6],
    }
    for attempt in attempts.get(reason, []):
        try:
            yield before.moved(attempt)
        except Invalid:
            continue
    if reason is Reason.OPPONENT_MOVED:
        free = (point for point in theirs if not result.swapped().against(point - 1))
        yield from (result.swapped().moved([Step(point, point - 1)]).swapped() for point in free)
    if reason is Reason.BLOT_NOT_LIFTED and result.opponent[BAR] > before.opponent[BAR]:
        yield result.swapped().moved([Step(BAR, OFF)]).swapped()
