"""Naming what is wrong at a backgammon board, and saying how to mend it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.game.options import Options
from companion.language import N_
from companion.referee.account import WrongBoard
from companion.referee.backgammon.game import NO_DOUBLE
from companion.referee.view import Slip
from companion.rules.backgammon import (
    BAR,
    OFF,
    Dice,
    Play,
    Position,
    Reason,
    Refusal,
    Shift,
    Step,
    diagnose,
    shifts_between,
)
from companion.rules.player import Player
from companion.text import Text, phrase

OUT_OF_TURN = "out_of_turn"
BOARD_CHANGED = "board_changed"
NOT_COMPANIONS_MOVE = "not_companions_move"
ILLEGAL_DOUBLE = "illegal_double"
MOST_MISPLAYED = 6  # checkers to put right; with more, it was no play at all
DOUBLING = N_("You may double on your own turn, before you roll, unless the cube is the opponent's.")
WORDS: dict[str, tuple[str, str]] = {  # the message, and the rule
    Reason.BLOCKED_POINT: (
        N_("{name} landed on a blocked point."),
        N_("You may not land where the opponent has two or more checkers."),
    ),
    Reason.BAR_FIRST: (
        N_("{name} still has a checker on the bar."),
        N_("Bring every checker in from the bar before you move another."),
    ),
    Reason.DIE_UNPLAYED: (
        N_("{name} has not played all of {roll}."),
        N_("Play as many dice as you can; a double is played four times."),
    ),
    Reason.LARGER_DIE: (
        N_("{name} has to play the larger die of {roll}."),
        N_("If you can play only one of the dice, it must be the larger."),
    ),
    Reason.WRONG_DISTANCE: (
        N_("{name} did not move what the dice show: {roll}."),
        N_("Each die moves one checker exactly that many points."),
    ),
    Reason.BACKWARDS: (
        N_("{name} moved a checker backwards."),
        N_("Checkers move only towards your own home board."),
    ),
    Reason.BEARING_OFF_EARLY: (
        N_("{name} bore off too early."),
        N_("You may bear off only when all your checkers are home."),
    ),
    Reason.BLOT_NOT_LIFTED: (
        N_("{name} hit a checker, but did not put it on the bar."),
        N_("A lone checker that is hit goes on the bar."),
    ),
    Reason.OPPONENT_MOVED: (
        N_("A checker belonging to {other} has been moved."),
        N_("Move only your own checkers, except to put a hit one on the bar."),
    ),
    Reason.CHECKER_MISSING: (
        N_("A checker is missing."),
        N_("A checker leaves the board only when it is borne off."),
    ),
    OUT_OF_TURN: (N_("{other} played out of turn."), N_("You must play your roll if you can.")),
    BOARD_CHANGED: (
        N_("The board is not as I last saw it."),
        N_("Checkers move only by the dice."),
    ),
    NOT_COMPANIONS_MOVE: (
        N_("That is not the move I chose."),
        N_("Make my move on the board just as it is shown."),
    ),
}


class BadPlay(NamedTuple):
    """The board at the end of a turn. Positions are the mover's."""

    mover: Player
    position: Position
    dice: Dice
    board: Position
    wanted: Position | None  # what the companion's play leaves
    dice_seen: bool  # or else they are only the nearest to fit


class Disturbance(NamedTuple):
    """Checkers moved between turns. Positions are White's."""

    position: Position
    board: Position


class BadDouble(NamedTuple):
    doubler: Player
    refusal: Refusal


class Finding(NamedTuple):
    reason: str
    board: Position
    target: Position  # the board, mended


@lru_cache(maxsize=16)
def named(play: BadPlay) -> Finding:
    _, position, dice, board, wanted, _ = play
    fault = diagnose(position, dice, board)
    if fault is None:
        return Finding(NOT_COMPANIONS_MOVE if wanted else BOARD_CHANGED, board, wanted or position)
    if board != position and any(
        reply.result == board.swapped() for reply in position.swapped().legal_plays(dice)
    ):
        return Finding(OUT_OF_TURN, board, position)
    if len(fault.repair) > MOST_MISPLAYED:
        return Finding(BOARD_CHANGED, board, position)
    return Finding(fault.reason, board, wanted or fault.play.result)


def one_colour_a_point(before: Position, board: Position) -> Position:
    """A record cannot hold two colours on a point, so a blot counts as hit, and an intruder as not moved."""
    mover, opponent = map(list, board)
    for point in (point for point in range(1, BAR) if board.mover[point] and board.against(point)):
        if board.against(point) == 1:
            opponent[BAR - point], opponent[BAR] = 0, opponent[BAR] + 1
            continue
        for _ in range(board.mover[point]):
            start = next((n for n in range(BAR, OFF, -1) if mover[n] < before.mover[n] and n != point), BAR)
            mover[point], mover[start] = mover[point] - 1, mover[start] + 1
    return Position(tuple(mover), tuple(opponent))


def as_played(before: Position, after: Position) -> Play:
    """The checkers' journeys from one board to the other, whatever the dice."""
    moves = [(start, end) for own, start, end in shifts_between(before, after) if own]
    hits = {
        BAR - point for point in range(1, BAR) if before.opponent[point] == 1 and not after.opponent[point]
    }
    return Play(tuple(Step(start, end, end in hits) for start, end in moves), after)


def worded(wrong: WrongBoard, options: Options) -> Slip:
    fault = wrong.fault
    mover = Player.WHITE if isinstance(fault, Disturbance) else fault[0]
    names = {"name": options.name(mover), "other": options.name(mover.opponent)}
    if isinstance(fault, BadDouble):
        message = phrase(NO_DOUBLE.get(fault.refusal, N_("That cannot be done just now.")), **names)
        return Slip(ILLEGAL_DOUBLE, message, phrase("Put the cube back where it was."), Text(DOUBLING), mover)
    if isinstance(fault, Disturbance):
        finding, roll = Finding(BOARD_CHANGED, fault.board, fault.position), ""
    else:
        finding, roll = named(fault), f"{max(fault.dice)}-{min(fault.dice)}"
    reason, board, target = finding
    template, rule = WORDS[reason]
    if "{roll}" in template and isinstance(fault, BadPlay) and not fault.dice_seen:
        template = N_("No roll allows the play that {name} made.")
    player = None if reason == BOARD_CHANGED else mover.opponent if reason == OUT_OF_TURN else mover
    fix = _fix(shifts_between(board, target), mover)
    return Slip(str(reason), phrase(template, roll=roll, **names), fix, Text(rule), player)


def _fix(repair: Sequence[Shift], mover: Player) -> Text:
    if len(repair) == 1:
        own, start, end = repair[0]
        if (mover is Player.WHITE) == own:
            return phrase("Move a white checker from {start} to {end}.", start=_place(start), end=_place(end))
        return phrase("Move a black checker from {start} to {end}.", start=_place(start), end=_place(end))
    if 0 < len(repair) <= 4 and all(shift.own for shift in repair):
        names = {BAR: "bar", OFF: "off"}
        moves = " ".join(f"{names.get(start, start)}/{names.get(end, end)}" for _, start, end in repair)
        return phrase("Move the checkers as the arrows show: {moves}.", moves=moves)
    return phrase("Make the board match the picture, or accept it as it is.")


def _place(point: int) -> Text:
    """As the checker's own side numbers it."""
    if point in (BAR, OFF):
        return phrase("the bar" if point == BAR else N_("the tray"))
    return phrase("point {number}", number=point)
