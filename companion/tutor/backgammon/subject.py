"""Backgammon's views and records, as the coach and the reviewer see them."""

from collections.abc import Iterator
from dataclasses import replace

from companion.language import N_
from companion.records.backgammon import BackgammonRecord, Call, Edit, Game, Turn
from companion.referee.text import Text
from companion.referee.view import BackgammonView, Phase
from companion.rules.backgammon import (
    BAR,
    Cube,
    Match,
    Position,
    Situation,
    Step,
    landings,
    shifts_between,
)
from companion.rules.player import Player
from companion.tutor.backgammon.decision import (
    DOUBLE,
    ROLL,
    Accepting,
    CheckerPlay,
    Doubling,
    Taking,
    decision_in,
)
from companion.tutor.backgammon.marks import PUT_DOWN, STUCK, movable
from companion.tutor.decision import Decision
from companion.tutor.subject import Moment, for_white
from companion.tutor.views import Marks

PURE_SKILL = False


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
        return Marks(), Text(N_("Who rolled the higher die? Press that player's button."))
    if view.phase is Phase.DOUBLED:
        text = N_("Take, and play on for {taken} points. Or drop, and lose {dropped} now.")
        return Marks(), Text.of(text, taken=2 * view.match.cube.value, dropped=view.match.cube.value)
    now = _situation(view)
    if view.phase is not Phase.MOVE or not (now and now.dice):
        return Marks(), None
    if view.lifted is not None:
        point, *ends = (view.layout.point(now.turn, place) for place in (view.lifted, *view.landings))
        return Marks(lifted=point, landings=tuple(ends)), PUT_DOWN if ends else STUCK
    points = movable(now.position, now.dice, _table(view, now.turn))
    return Marks(legal=points), Text(N_("Lift a marked checker to see where it can go.")) if points else None


def rest_of(view: BackgammonView, shown: Marks) -> Marks:
    now = _situation(view)
    if not (now and now.dice and shown.steps) or (table := _table(view, now.turn)) == now.position:
        return shown
    shifts = shifts_between(table, now.position.moved(shown.steps))
    steps = tuple(Step(start, end) for own, start, end in shifts if own)
    on_course = all(step.end in landings(now.position, now.dice, table, step.start) for step in steps)
    return replace(shown, steps=steps if on_course else ())


def _table(view: BackgammonView, mover: Player) -> Position:
    """The checkers as they lie just now."""

    def side(player: Player) -> tuple[int, ...]:
        seat, sign = (0, 1) if player is Player.WHITE else (1, -1)
        points = [max(sign * view.points[view.layout.place(player, point)], 0) for point in range(1, BAR)]
        return view.off[seat], *points, view.bar[seat]

    return Position(side(mover), side(mover.opponent))


def move_made(view: BackgammonView, decision: Decision) -> str | None:
    last = view.last
    if not isinstance(decision, CheckerPlay) or not last or last.stood or last.player is not decision.player:
        return None
    if sorted(last.dice) != sorted(decision.situation.dice or ()):
        return None
    return next((move for move, play in decision.plays.items() if play.result.id == last.position_id), None)


def decision_of(id: str) -> Decision:
    return decision_in(Situation.from_xgid(id))


def opening(record: BackgammonRecord) -> str:
    return ""


def moments(record: BackgammonRecord) -> Iterator[Moment]:
    crawford = False
    for count, game in enumerate(record.games, 1):
        match = Match(record.rules, *game.score, Cube(game.cube), crawford)
        yield from _game_moments(count, game, match)
        if game.result:
            crawford = match.scored(game.result).crawford


def _game_moments(count: int, game: Game, match: Match) -> Iterator[Moment]:
    white_view, number = match.rules.variant.start, 0  # the board from White's side

    def seen_by(player: Player, board: Position) -> Position:
        return board if player is Player.WHITE else board.swapped()

    for action in game.actions:
        if isinstance(action, Edit):
            white_view = seen_by(action.turn, action.position)
            continue
        player = action.player
        on_roll = match.doubler or player
        now = Situation(seen_by(on_roll, white_view), match, on_roll)
        may_double = number > 0 and not match.why_not_double(player, player)
        if isinstance(action, Turn):
            if action.play is None:
                break  # the board was not watched, or the game ended here
            number += 1
            if may_double:
                yield Moment(count, number, Doubling(now), ROLL, plotted=False)
            play = CheckerPlay(replace(now, dice=action.dice))
            move = next((move for move, each in play.plays.items() if each.result == action.play.result), "")
            yield Moment(count, number, play if move else None, move, action.fault is not None, roll=play)
            white_view = seen_by(player, action.play.result)
        elif action.call is Call.DOUBLE:
            yield Moment(count, number + 1, Doubling(now) if may_double else None, DOUBLE)
            match = replace(match, doubler=player)
        else:
            answer = Call.DROP if action.call is Call.DROP else Call.TAKE
            yield Moment(count, number + 1, Taking(now) if match.doubler else None, answer.value)
            times = 4 if match.doubler and action.call is Call.BEAVER else 2
            owner = player if match.doubler else match.cube.owner
            match = replace(match, cube=Cube(match.cube.value * times, owner), doubler=None)
    if game.result and number:
        yield Moment(count, number, plotted=False, result=for_white(game.result.winner))
