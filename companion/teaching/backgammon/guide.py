"""Backgammon's view, as the coach sees it."""

from dataclasses import replace

from companion.analysis.backgammon.decision import (
    Accepting,
    CheckerPlay,
    Doubling,
    Taking,
)
from companion.analysis.decision import Decision, joined
from companion.analysis.diagram import Marks
from companion.game.options import Board
from companion.game.state import Phase
from companion.language import N_
from companion.referee.view import BackgammonView
from companion.rules.backgammon import (
    OFF,
    Situation,
    Step,
    landings,
    shifts_between,
)
from companion.rules.player import Player
from companion.teaching.backgammon.marks import STUCK, movable
from companion.text import Text, phrase

ON_SCREEN = phrase("Choose a checker with a ring."), phrase("Choose a plus, to move it there.")
ON_BOARD = phrase("Lift a checker with a ring."), phrase("Put it down on a plus.")
PILE = 5  # checkers; from a point with more, the camera cannot tell that one is lifted
FROM_A_PILE = phrase("From a tall pile, count for yourself or press Hint.")
TO_THE_BAR = phrase("If you hit a checker, put that one on the bar in the middle.")


def _situation(view: BackgammonView) -> Situation | None:
    if view.position is None:
        return None
    dice = [die for die in view.dice if die]
    rolled = len(dice) == 2 and view.phase in (Phase.MOVE, Phase.RESIGNING)
    return Situation(
        view.position, view.match, view.mover or Player.WHITE, (dice[0], dice[1]) if rolled else None
    )


def decision(view: BackgammonView) -> Decision | None:
    if (now := _situation(view)) is None:
        return None
    match view.phase:
        case Phase.MOVE if now.dice:
            return CheckerPlay(now)
        case Phase.ROLL if not now.match.why_not_double(now.turn, now.turn):
            return Doubling(now)
        case Phase.DOUBLED:
            return Taking(now)
        case Phase.RESIGNING:
            return Accepting(now)
    return None


def guide(view: BackgammonView) -> tuple[Marks, Text | None]:
    if view.phase is Phase.OPENING and None not in view.dice and len(set(view.dice)) == 2:
        # The camera sees two dice, but not who threw which.
        return Marks(), phrase("Who rolled the higher die? Press that player's button.")
    if view.phase is Phase.DOUBLED:
        text = N_("Take, and play on for {taken} points. Or drop, and lose {dropped} now.")
        return Marks(), phrase(text, taken=2 * view.match.cube.value, dropped=view.match.cube.value)
    now = _situation(view)
    if view.phase is not Phase.MOVE or not (now and now.dice):
        return Marks(), None
    on_board, lying = view.options.board is Board.CAMERA, view.lying(now.turn)
    lift, put_down = ON_BOARD if on_board else ON_SCREEN
    if view.lifted is not None:
        point, *ends = (view.layout.point(now.turn, place) for place in (view.lifted, *view.landings))
        if on_board and view.options.guided:  # one die at a time, so that no hit on the way is overlooked
            ends = [end for end in ends if any(end == max(point - die, OFF) for die in view.dice_left)]
        if on_board and any(end and lying.against(end) for end in ends):
            put_down = joined(put_down, TO_THE_BAR)
        return Marks(lifted=point, landings=tuple(ends)), put_down if ends else STUCK
    # A checker that is borne off may have used one die or both. The dice are shown as both used.
    points = movable(now.position, now.dice, lying) if view.dice_left else ()
    if on_board and any(lying.mover[point] > PILE for point in points):
        lift = joined(lift, FROM_A_PILE)
    return Marks(legal=points), lift if points else None


def rest_of(view: BackgammonView, shown: Marks) -> Marks:
    now = _situation(view)
    if not (now and now.dice and shown.steps) or (table := view.lying(now.turn)) == now.position:
        return shown
    shifts = shifts_between(table, now.position.moved(shown.steps))
    steps = tuple(Step(start, end) for own, start, end in shifts if own)
    on_course = all(step.end in landings(now.position, now.dice, table, step.start) for step in steps)
    return replace(shown, steps=steps if on_course else ())


def still_open(view: BackgammonView, decision: Decision) -> tuple[str, ...]:
    return tuple(move for move in decision.moves if rest_of(view, decision.diagram(move).marks).steps)


def move_made(view: BackgammonView, decision: Decision) -> str | None:
    last = view.last
    if not isinstance(decision, CheckerPlay) or not last or last.stood or last.player is not decision.player:
        return None
    if sorted(last.dice) != sorted(decision.situation.dice or ()):
        return None
    return next((move for move, play in decision.plays.items() if play.result.id == last.position_id), None)
