"""Backgammon players good enough to make points, close boards and give up a lost race, and their slips."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.rules.backgammon import BAR, OFF, Dice, Play, Position, Reason, Step, Win, diagnose
from companion.rules.errors import Invalid
from companion.rules.player import Player

IMAGINED = 40  # races, before a game is given up


class Turn(NamedTuple):
    player: Player
    before: Position
    dice: Dice
    play: Play


def roll(rng: Random) -> Dice:
    return rng.randint(1, 6), rng.randint(1, 6)


def chosen_turn(rng: Random, player: Player, position: Position, dice: Dice) -> Turn:
    plays = position.legal_plays(dice) or [Play((), position)]
    return Turn(player, position, dice, max(plays, key=lambda play: _worth(play.result) + rng.uniform(0, 2)))


def play_on(rng: Random, player: Player, position: Position, dice: Dice) -> list[Turn]:
    turns = [chosen_turn(rng, player, position, dice)]
    while not (last := turns[-1]).play.result.win:
        turns.append(chosen_turn(rng, last.player.opponent, last.play.result.swapped(), roll(rng)))
    return turns


def play_out(rng: Random) -> list[Turn]:
    player, (first, second) = rng.choice(list(Player)), rng.sample(range(1, 7), 2)
    return play_on(rng, player, Position.start(), (first, second))


def lead(position: Position) -> float:
    """The mover's, as a share of their pips."""
    own, theirs = position.pips
    return (theirs - own) / max(own, 1)


def settled(rng: Random, player: Player, position: Position) -> tuple[Player, Win] | None:
    """The result, if it is the same every time that the players play the race out in their heads."""
    if position.has_contact or min(position.pips) > 30:
        return None
    results = set()
    for _ in range(IMAGINED):
        last = play_on(rng, player, position, roll(rng))[-1]
        results.add((last.player, last.play.result.win or Win.SINGLE))
        if len(results) > 1:
            return None
    return results.pop()


def swapped_checkers(rng: Random, position: Position) -> Position | None:
    """The board with one or two checkers of each side in each other's places."""
    mover, opponent = position
    pairs = [(a, b) for a in range(1, BAR) for b in range(1, BAR) if 0 < mover[a] == opponent[BAR - b] <= 2]
    if not pairs:
        return None
    own, theirs = rng.choice(pairs)
    mine, others = dict(enumerate(mover)), dict(enumerate(opponent))
    mine[theirs], others[BAR - own] = mine.pop(own), others.pop(BAR - theirs)
    return Position.of(mine, others)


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
    if reason is Reason.BLOCKED_POINT:
        landings = [(point, point - die) for point in held for die in (high, low)]
        open_blocks = [(start, end) for start, end in landings if 1 < before.against(end) < 5]
        yield from (_put(before, *landing) for landing in open_blocks)
    for attempt in attempts.get(reason, []):
        try:
            yield before.moved(attempt)
        except Invalid:
            continue
    if reason is Reason.OPPONENT_MOVED:
        free = (point for point in theirs if not result.swapped().against(point - 1))
        yield from (result.swapped().moved([Step(point, point - 1)]).swapped() for point in free)
    if reason is Reason.BLOT_NOT_LIFTED and result.opponent[BAR] > before.opponent[BAR]:
        yield result.swapped().moved([Step(BAR, OFF)]).swapped()  # exactly beneath the hitter
        hit = [step.end for step in steps if step.hit and result.mover[step.end]]
        yield from (_put(result.swapped(), BAR, BAR - point).swapped() for point in hit)


def _put(position: Position, start: int, end: int) -> Position:
    """With one of the mover's checkers moved, whatever lies where it lands."""
    mover = dict(enumerate(position.mover))
    mover[start], mover[end] = mover[start] - 1, mover[end] + 1
    return Position.of(mover, dict(enumerate(position.opponent)))
