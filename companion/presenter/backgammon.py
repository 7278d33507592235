"""How backgammon is shown."""

import re
from collections.abc import Mapping

from companion.analysis.diagram import Diagram, Marks
from companion.game.backgammon.state import MatchState
from companion.game.events import PlayMade
from companion.game.lines import CUBE_ACTIONS, Entry, Kind, Line
from companion.game.options import Board, Options
from companion.game.state import Phase
from companion.language import N_, _
from companion.presenter import checkers
from companion.presenter.choices import Choice, Question, Spot
from companion.presenter.colours import BAIZE
from companion.presenter.dice_counts import dice_counts
from companion.presenter.pictures import BackgammonPicture, ShownCube, ShownDie, spending
from companion.presenter.table import TableScene
from companion.presenter.wording import WINS, length_text, points_text
from companion.referee.commands import Button, CorrectPoint, Press, Touch
from companion.referee.layout import BAR_PLACE, OFF_PLACE, Layout
from companion.referee.view import BackgammonView
from companion.rules.backgammon import (
    BAR,
    CHECKERS,
    OFF,
    Cube,
    Match,
    Situation,
    Variant,
    Win,
    landings,
    parse_steps,
)
from companion.rules.player import SEATS, Player

COLOURS = BAIZE
SETTINGS: dict[Board, tuple[str, ...]] = {
    Board.CAMERA: ("dice", "clock"),
    Board.UNSEEN: ("tracker_dice", "clock"),
    Board.SCREEN: ("clock",),
}
CORRECTING = N_("Choose the point that the camera has wrong.")
CAN_DRAW = False
VARIANTS = {Variant.NACKGAMMON: N_("Nackgammon"), Variant.TAVLA: N_("Tavla")}
PLACES = {"bar": N_("bar"), "off": N_("off")}
MEANINGS = {
    2: N_("Gammon: the loser has borne off nothing."),
    3: N_("Backgammon: the loser also has a checker on the bar or in the winner's home."),
}


def table(view: BackgammonView, marks: Marks, choosing: bool) -> TableScene:
    match, resting = view.match, _cube_in(view.played)
    cube = ShownCube(resting.value, resting.owner) if resting else None
    white, black = (_("{count} pips").format(count=count) for count in view.pips) if view.pips else ("", "")
    button = Button(view.turn) if choosing and view.turn else None
    can_end = button in view.buttons and not (view.options.guided and view.dice_left)
    return TableScene(
        board=checkers.view_picture(view, marks, resting)
        if view.options.board is not Board.UNSEEN and view.points
        else None,
        scores=("", "") if view.options.guided else (str(match.white), str(match.black)),
        notes=(white, black),
        last_move=_last_move(view, marks),
        match=_match_text(view),
        crawford=view.played.crawford,
        outlook=_("The next is the Crawford game.") if view.result and match.crawford else "",
        dice=() if view.result or (view.dice_unseen and not view.dice) else _dice(view),
        throws=view.throws * view.options.electronic_dice,
        cube=ShownCube(view.offered, view.turn, offered=True)
        if view.phase is Phase.DOUBLED and view.offered
        else cube,
        dice_counts=dice_counts(view.rolls, view.options) if view.rolls else (),
        spots=_spots(view) if choosing else (),
        done=Choice(str(view.buttons[button]), Press(button)) if button and can_end else None,
        urgent=view.dice_unseen,  # the players believe that they are being refereed
    )


def correctable(view: BackgammonView) -> tuple[Spot, ...]:
    side = checkers.fixed_numbers(view) or checkers.numbered_for(view, Marks())
    return tuple(
        Spot(place, _point_name(view.layout.point(side, place)), CorrectPoint(place, 0))
        for place in range(BAR_PLACE + 1)
    )


def question_about(spot: Spot) -> Question:
    answers = (
        Choice(str(count), CorrectPoint(spot.place, sign * count), player=player)
        for player, sign in zip(SEATS, (1, -1), strict=True)
        for count in range(CHECKERS + 1)
    )
    return Question(_("How many checkers are there?"), tuple(answers), counts=True)


def wins(options: Options) -> Mapping[int, tuple[str, str]]:
    return {int(win): (_(WINS[win]), _(MEANINGS.get(win, ""))) for win in options.variant.wins}


def worth(view: BackgammonView, winner: Player, times: int) -> str:
    result = view.match.result(winner, Win(times))
    after = view.match.scored(result)
    ending = (
        _("Wins the match")
        if after.winner
        else _("Then {white}–{black}").format(white=after.white, black=after.black)
    )
    return f"{points_text(result.points)}\n{ending}"


def rules_text(options: Options) -> str:
    length = length_text(options.length)
    return f"{_(VARIANTS[options.variant])} · {length}" if options.variant in VARIANTS else length


def diagram_picture(diagram: Diagram) -> BackgammonPicture:
    return checkers.diagram_picture(diagram, Layout(white_bottom=diagram.player is Player.WHITE))


def diagram_places(picture: BackgammonPicture) -> Mapping[int, tuple[int, str]]:
    return {
        point: (picture.layout.place(picture.player, point), _point_name(point)) for point in range(BAR + 1)
    }


def kinds(options: Options) -> tuple[Kind, ...]:
    return Kind.TURN, *(CUBE_ACTIONS.values() if options.variant.has_cube else ()), Kind.RESULT, Kind.GAME


def game_heading(number: int) -> str:
    return _("Game {number}").format(number=number)


def line_picture(line: Line[MatchState]) -> BackgammonPicture | None:
    player, made = line.entry.player or Player.WHITE, line.find(PlayMade)
    if not (position := line.after.position_of(player)):
        return None
    cube = _cube_in((line.before if line.entry.kind is Kind.RESULT else line.after).match)
    marks = Marks(made=parse_steps(made.move) if made else ())
    return checkers.diagram_picture(Diagram(position, player, marks, cube=cube), Layout())


def line_scores(state: MatchState) -> tuple[int, int]:
    return state.match.white, state.match.black


def line_ids(entry: Entry, before: MatchState) -> Mapping[str, str]:
    turn = before.match.doubler or entry.player
    if not turn or entry.kind not in (Kind.TURN, Kind.DOUBLE, Kind.TAKE, Kind.DROP):
        return {}
    if not (position := before.position_of(turn)):
        return {}
    situation = Situation(position, before.match, turn, entry.dice)
    return {"XGID": situation.xgid, "GNU ID": f"{position.id}:{situation.match_id}"}


def _cube_in(match: Match) -> Cube | None:
    """The Crawford game has none, and nor has a game without the cube."""
    return match.cube if match.rules.cube and (match.presumed or not match.crawford) else None


def _match_text(view: BackgammonView) -> str:
    if view.options.guided:
        return _("First game")
    if view.played.presumed:
        return _("Crawford game, unless you double")
    if view.played.crawford:
        return _("Crawford game: no doubling")
    if view.played.post_crawford:
        return _("Post-Crawford · to {length}").format(length=view.match.rules.length)
    return rules_text(view.options)


def _dice(view: BackgammonView) -> tuple[ShownDie, ...]:
    if view.phase is not Phase.MOVE and view.last_dice and not view.dice:  # they lie until the next throw
        return tuple(ShownDie(face, spent=True) for face in view.last_dice)
    following = view.phase is Phase.MOVE and view.position is not None and None not in view.dice
    dice = spending(view.dice, view.dice_left) if following else tuple(map(ShownDie, view.dice))
    # Tavla's opening roll lies until its winner rolls.
    opening = view.phase in (Phase.OPENING, Phase.ROLL) or bool(view.rolls and view.rolls[-1].opening)
    return tuple(
        die._replace(dark=opening and nth == 1 and view.options.electronic_dice)
        for nth, die in enumerate(dice)
    )


def _last_move(view: BackgammonView, marks: Marks) -> str:
    """In the numbers shown on the board. If they are the opponent's it is not notation, so it has arrows."""
    if not view.last:
        return ""
    move = view.last.move
    if checkers.numbered_for(view, marks) is not view.last.player:
        move = re.sub(r"(?<![(\d])\d+", lambda point: str(BAR - int(point[0])), move)
        move = move.replace("/", "→").replace(" ", ", ")
    move = re.sub("bar|off", lambda place: _(PLACES[place[0]]), move) or _("no move")
    return f"{view.options.name(view.last.player)}: {move}"


def _spots(view: BackgammonView) -> tuple[Spot, ...]:
    """First the checkers that can move, farthest from home first, or else where the lifted one may go."""
    (first, second), player, position = view.dice, view.turn, view.position
    assert first and second and player and position
    if view.lifted is None and view.options.guided and not view.dice_left:
        offered = []  # a learner is told to press Done, though the last die might be played in another way
    elif view.lifted is None:
        now = view.lying(player)
        points = (point for point in range(BAR, OFF, -1) if landings(position, (first, second), now, point))
        offered = [view.layout.place(player, point) for point in points]
    else:
        offered = [*view.landings, view.lifted]
    side = checkers.fixed_numbers(view) or player
    return tuple(
        Spot(place, _point_name(view.layout.point(side, place)), Touch(place), place in offered)
        for place in dict.fromkeys([*offered, *range(OFF_PLACE + 1)])
    )


def _point_name(point: int) -> str:
    return {BAR: _("the bar"), OFF: _("the tray")}.get(point) or _("point {number}").format(number=point)
