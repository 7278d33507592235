"""What each button and each item of the game's menu does now."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto

from companion.language import N_, _
from companion.presenter.host import Host, State
from companion.presenter.wording import SEATS, WINS, name_of
from companion.referee import commands as c
from companion.referee.options import Board
from companion.referee.view import BackgammonView, View
from companion.rules.player import Player
from companion.tutor.views import Teaching, Topic

TIME_STEPS = {"+1:00": 60, "−1:00": -60, "+0:10": 10, "−0:10": -10}
MEANINGS = {
    2: N_("Gammon: the loser has borne off nothing."),
    3: N_("Backgammon: the loser also has a checker on the bar or in the winner's home."),
}


class Destination(StrEnum):
    """A page, which the screen and the browser each draw in their own way."""

    GAME = auto()
    MENU = auto()
    CORRECT_BOARD = auto()
    CORRECT_DICE = auto()
    CLOCKS = auto()
    LUCK = auto()
    REVIEW = auto()
    CAMERA = auto()


class Tutoring(StrEnum):
    HINT = auto()
    TAKE_BACK = auto()
    PLAY_ON = auto()


@dataclass(frozen=True)
class Question:
    title: str
    answers: tuple[Choice, ...]
    footnote: str = ""


Action = c.Command | Tutoring | Destination | Question


@dataclass(frozen=True)
class Choice:
    label: str
    action: Action
    icon: str = ""
    note: str = ""


def perform(host: Host, action: c.Command | Tutoring) -> None:
    if isinstance(action, c.Command):
        host.command(action)
    elif action is Tutoring.HINT:
        host.help()
    else:
        host.teach(action is Tutoring.TAKE_BACK)


def buttons(state: State) -> dict[c.Button, Choice]:
    """A button with no label is still passed on, so that the referee can say why it does nothing."""
    view, teaching = state.game, state.teaching or Teaching()
    choices = {
        button: Choice(str(view.buttons.get(button, "")), c.Press(button))
        for button in (c.Button.WHITE, c.Button.BLACK, c.Button.CUBE)
        if view
    }
    if teaching.topic is Topic.RULE:
        return dict.fromkeys(c.Button, Choice(_("Go on"), Tutoring.HINT))
    ticking = view and view.clocks and view.clocks.running and not view.clocks.paused
    choices[c.Button.HELP] = Choice(_("Pause") if ticking else _("Menu"), Destination.MENU)
    if teaching.topic is Topic.OFFER:
        choices[c.Button.CUBE] = Choice(_("Take back"), Tutoring.TAKE_BACK)
        choices[c.Button.HELP] = Choice(_("Play on"), Tutoring.PLAY_ON)
    elif teaching.can_hint:
        labels = {Topic.IDEA: _("Show move"), Topic.HINT: _("Hide hint")}
        choices[c.Button.HELP] = Choice(labels.get(teaching.topic or Topic.GUIDE, _("Hint")), Tutoring.HINT)
    elif view and _reviewable(view):
        choices[c.Button.HELP] = Choice(_("Review"), Destination.REVIEW)
    return choices


def game_menu(view: View | None) -> list[Choice]:
    """Every way out of a muddle is one step from it."""
    camera = [Choice(_("Camera"), Destination.CAMERA, "camera")]
    if view is None:
        return camera
    board = Choice(_("Correct the board"), Destination.CORRECT_BOARD, "pencil")
    offers: dict[type[c.Command], Choice] = {
        c.PauseClock: Choice(_("Start the clock"), c.PauseClock(), "play"),
        c.EnterResult: Choice(_("Enter the result"), _who_won(view), "star"),
        c.Undo: Choice(_("Undo"), c.Undo(), "undo"),
        c.Accept: Choice(_("Accept the board"), c.Accept(), "tick"),
        c.CorrectSquare: board,
        c.CorrectPoint: board,
        c.CorrectDie: Choice(_("Correct the dice"), Destination.CORRECT_DICE, "die"),
        c.SwapTurn: Choice(_("Change whose turn it is"), c.SwapTurn(), "flip"),
        c.AddTime: Choice(_("Adjust the clocks"), Destination.CLOCKS, "clock"),
        c.Resign: Choice(
            _("Resign"), Question(_("Who resigns?"), _endings(view, _("{name} resigns"), c.Resign)), "flag"
        ),
        c.NewGame: Choice(_("Start again"), _start_again(), "plus"),
    }
    if view.clocks and not view.clocks.paused:
        offers[c.PauseClock] = Choice(_("Pause the clock"), c.PauseClock(), "pause")
    if view.options.board is not Board.UNSEEN:  # a seen game is seldom ended by hand, so it goes last
        offers[c.EnterResult] = offers.pop(c.EnterResult)
    choices = [choice for command, choice in offers.items() if command in view.allowed]
    if isinstance(view, BackgammonView):
        choices.append(Choice(_("Luck"), Destination.LUCK, "chart"))
    if _reviewable(view):
        choices.append(Choice(_("Review"), Destination.REVIEW, "bulb"))
    return choices + camera if view.options.board is Board.CAMERA else choices


def time_steps(player: Player) -> list[tuple[str, c.Command]]:
    return [(label, c.AddTime(player, seconds)) for label, seconds in TIME_STEPS.items()]


def square_answers(square: str) -> list[tuple[str, c.Command]]:
    discs = {_("A white disc"): Player.WHITE, _("A black disc"): Player.BLACK, _("Nothing"): None}
    return [(label, c.CorrectSquare(square, disc)) for label, disc in discs.items()]


def is_unfinished(view: View | None) -> bool:
    """Leaving such a game needs asking first. Money play may stop after any game."""
    if view is None or c.Undo not in view.allowed:  # with nothing to undo, nothing is played yet
        return False
    return not (view.result and (view.result.final or not view.options.length))


def _reviewable(view: View) -> bool:
    return bool(view.result and view.moves and view.options.board is not Board.UNSEEN)


def _endings(view: View, label: str, command: Callable[[Player, int], c.Command]) -> tuple[Choice, ...]:
    """One for each player and each size of win."""
    sizes = {int(win): WINS[win] for win in view.options.variant.wins}
    wins = sizes if isinstance(view, BackgammonView) else {1: ""}
    return tuple(
        Choice(label.format(name=name_of(view, player)), command(player, times), note=_(win))
        for times, win in wins.items()
        for player in SEATS
    )


def _who_won(view: View) -> Question:
    answers = _endings(view, _("{name} won"), c.EnterResult)
    if not isinstance(view, BackgammonView):
        return Question(_("Who won?"), (*answers, Choice(_("A draw"), c.EnterResult(None))))
    meanings = (_(MEANINGS[win]) for win in view.options.variant.wins if win in MEANINGS)
    return Question(_("Who won?"), answers, "\n".join(meanings))


def _start_again() -> Question:
    answers = (
        Choice(_("No, play on"), Destination.GAME, "play"),
        Choice(_("Yes, start again"), c.NewGame(), "plus"),
    )
    return Question(_("Start again?"), answers, _("What has been played so far is kept under Past games."))
