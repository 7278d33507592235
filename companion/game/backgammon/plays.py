"""A record's rolls, and the play that a line holds as the rules describe it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.game import events as e
from companion.game.backgammon.state import MatchState
from companion.game.lines import Line
from companion.game.record import Record
from companion.rules.backgammon import (
    BAR,
    OFF,
    Dice,
    Play,
    Position,
    Reason,
    Step,
    diagnose,
    parse_steps,
    shifts_between,
)
from companion.rules.errors import Invalid


class MadePlay(NamedTuple):
    board: Position  # before it, with its player on roll
    play: Play
    fault: Reason | None  # it was illegal, and stood


def play_in(line: Line[MatchState]) -> MadePlay | None:
    """None where the line has no play, or its board is not known."""
    if not (made := line.find(e.PlayMade)):
        return None
    board, after = line.before.position_of(made.player), Position.from_id(made.position_id)
    fault = diagnose(board, made.dice, after) if board else None
    if not board or (fault and not made.stood):  # the log skips something, so the play itself must tell
        board = _before(after, made.move) or board or after
        fault = diagnose(board, made.dice, after)
    return MadePlay(board, play_between(board, made.dice, after), fault.reason if fault else None)


def rolls_of(record: Record[MatchState]) -> tuple[e.Roll, ...]:
    """Those that count: not one that was corrected or thrown again, or only chose who starts."""
    rolls: list[e.Roll] = []
    for event, before in zip(record.standing, record.states, strict=False):
        if isinstance(event, e.Roll | e.Reroll) and before.dice:
            rolls.pop()
        if isinstance(event, e.Roll) and not before.is_toss(event):
            rolls.append(event)
    return tuple(rolls)


def play_between(before: Position, dice: Dice, after: Position) -> Play:
    """The legal play that leads there, or else the mover's checkers that changed places."""
    if legal := next((play for play in before.legal_plays(dice) if play.result == after), None):
        return legal
    moved = [(start, end) for own, start, end in shifts_between(before, after) if own]
    steps = (Step(start, end, before.against(end) == 1 and not after.against(end)) for start, end in moved)
    return Play(tuple(steps), after)


def with_hits(board: Position, steps: Sequence[Step]) -> tuple[Step, ...]:
    """The steps, with a hit marked on just the first that lands on each blot."""
    ends = [step.end for step in steps]
    return tuple(
        Step(start, end, OFF < end < BAR and board.against(end) == 1 and ends.index(end) == nth)
        for nth, (start, end, _hit) in enumerate(steps)
    )


def _before(after: Position, notation: str) -> Position | None:
    mover, opponent = map(list, after)
    try:
        for start, end, hit in parse_steps(notation):
            mover[start], mover[end] = mover[start] + 1, mover[end] - 1
            if hit:
                opponent[BAR - end], opponent[BAR] = opponent[BAR - end] + 1, opponent[BAR] - 1
        return Position.of(dict(enumerate(mover)), dict(enumerate(opponent))).checked()
    except Invalid:
        return None
