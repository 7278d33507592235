"""Adjusting the clocks, the score and the cube."""

from companion.game.options import Options
from companion.language import _
from companion.presenter.choices import Adjustment, Choice, Destination, Question
from companion.referee import commands as c
from companion.referee.view import BackgammonView, GameView
from companion.rules.backgammon import Match
from companion.rules.player import SEATS, Player

TIME_STEPS = {"+1:00": 60, "+0:10": 10, "+0:01": 1, "−1:00": -60, "−0:10": -10, "−0:01": -1}


def adjustments(view: GameView) -> dict[Destination, Adjustment]:
    found = {}
    if c.AddTime in view.allowed:
        steps = tuple(
            tuple(Choice(label, c.AddTime(player, seconds)) for label, seconds in TIME_STEPS.items())
            for player in SEATS
        )
        found[Destination.CLOCKS] = Adjustment(_("Adjust the clocks"), steps)
    if isinstance(view, BackgammonView) and c.SetScore in view.allowed:
        steps = tuple(
            (_score_step(view.match, player, 1), _score_step(view.match, player, -1)) for player in SEATS
        )
        cube = [_cube(view.match, view.options)] * (c.SetCube in view.allowed and not view.match.crawford)
        found[Destination.SCORE] = Adjustment(_("Score and cube"), steps, (*_crawford(view.match), *cube))
    return found


def _score_step(match: Match, player: Player, by: int) -> Choice:
    """One that would end the match, or go below zero, keeps its place and is refused."""
    points = max(match.score(player) + by, 0)
    score = (points, match.black) if player is Player.WHITE else (match.white, points)
    return Choice("+1" if by > 0 else "−1", c.SetScore(score, match.at(score).crawford or not min(score)))


def _crawford(match: Match) -> tuple[Choice, ...]:
    answers = {True: _("This is the Crawford game"), False: _("The Crawford game is over")}
    return tuple(
        Choice(label, c.SetScore((match.white, match.black), now), "tick" if now == match.crawford else "")
        for now, label in answers.items()
        if match.crawford_is_open
    )


def _cube(match: Match, options: Options) -> Choice:
    def answer(cube: c.SetCube) -> Choice:
        return Choice(_where(cube.value, cube.owner, options), cube)

    centred = (
        c.SetCube(1),
        *[c.SetCube(2), c.SetCube(4)] * bool(options.automatic_doubles and not options.length),
    )
    owned = (c.SetCube(value, player) for value in (2, 4, 8, 16) for player in SEATS)
    question = Question(_("Where is the cube?"), tuple(map(answer, (*owned, *centred))))
    return Choice(_("Cube"), question, note=_where(match.cube.value, match.cube.owner, options))


def _where(value: int, owner: Player | None, options: Options) -> str:
    if owner:
        return _("{name} has it at {value}").format(name=options.name(owner), value=value)
    return _("In the middle at {value}").format(value=value)
