"""Naming what is wrong with a backgammon play, and saying how to mend it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.language import N_
from companion.referee.backgammon.stories import Turn
from companion.referee.backgammon.throws import Throw
from companion.referee.options import Options
from companion.referee.text import Text
from companion.referee.view import Slip
from companion.rules.backgammon import BAR, OFF, Dice, Position, Reason, Shift, diagnose, shifts_between
from companion.rules.player import Player

OUT_OF_TURN = "out_of_turn"
BOARD_CHANGED = "board_changed"
NOT_COMPANIONS_MOVE = "not_companions_move"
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


class Finding(NamedTuple):
    reason: str
    dice: Dice
    table: Position
    target: Position  # the table, mended


def find(turn: Turn, throw: Throw, table: Position, wanted: Position | None, blinded: bool) -> Finding:
    """Name the slip on a table that shows no legal play, or not the one `wanted` for the companion."""
    position, dice = turn.position, turn.nearest(throw).dice
    fault = diagnose(position, dice, table)
    if fault is None:
        return Finding(NOT_COMPANIONS_MOVE if wanted else BOARD_CHANGED, dice, table, wanted or position)
    if table != position and Turn(turn.reading, turn.mover.opponent, position.swapped()).stories(throw):
        return Finding(OUT_OF_TURN, dice, table, position)
    if fault.reason is Reason.OPPONENT_MOVED:
        # A blot that has vanished is more likely under the checker that hit it than hidden in a pile.
        bare = turn.reading.table(position, turn.mover, conserve=False)
        if (other := diagnose(position, dice, bare)) and other.reason is Reason.BLOT_NOT_LIFTED:
            table, fault = bare, other
    if fault.reason is Reason.BLOT_NOT_LIFTED and fault.point and fault.point in turn.mixed:
        # Both lie on the point, though only one colour is counted there.
        left = list(fault.play.result.opponent)
        left[BAR], left[BAR - fault.point] = left[BAR] - 1, 1
        table = Position(fault.play.result.mover, tuple(left))
    unseen = blinded and fault.reason is Reason.OPPONENT_MOVED
    return Finding(BOARD_CHANGED if unseen else fault.reason, dice, table, wanted or fault.play.result)


def worded(finding: Finding, mover: Player, options: Options) -> Slip:
    reason, dice, table, target = finding
    message, rule = WORDS[reason]
    names = {"name": options.name(mover), "other": options.name(mover.opponent)}
    said = Text.of(message, roll=f"{max(dice)}-{min(dice)}", **names)
    player = None if reason == BOARD_CHANGED else mover.opponent if reason == OUT_OF_TURN else mover
    return Slip(str(reason), said, _fix(shifts_between(table, target), mover), Text(rule), player)


def _fix(repair: Sequence[Shift], mover: Player) -> Text:
    if len(repair) == 1:
        own, start, end = repair[0]
        if (mover is Player.WHITE) == own:
            return Text.of(
                N_("Move a white checker from {start} to {end}."), start=_place(start), end=_place(end)
            )
        return Text.of(
            N_("Move a black checker from {start} to {end}."), start=_place(start), end=_place(end)
        )
    if 0 < len(repair) <= 4 and all(shift.own for shift in repair):
        names = {BAR: "bar", OFF: "off"}
        moves = " ".join(f"{names.get(start, start)}/{names.get(end, end)}" for _, start, end in repair)
        return Text.of(N_("Move the checkers as the arrows show: {moves}."), moves=moves)
    return Text(N_("Make the board match the picture, or accept it as it is."))


def _place(point: int) -> Text:
    """As the checker's own side numbers it."""
    if point in (BAR, OFF):
        return Text(N_("the bar") if point == BAR else N_("the tray"))
    return Text.of(N_("point {number}"), number=point)
