"""The menu over a game: every way out of a muddle is one step from it."""

from collections.abc import Callable
from functools import partial

from companion.language import _
from companion.referee import commands
from companion.referee.options import Board
from companion.referee.view import BackgammonView, View
from companion.rules.player import Player
from companion.screen.pages.camera import CameraPage
from companion.screen.pages.correct import AdjustClocks, CorrectBoard, CorrectDice, order
from companion.screen.pages.luck import LuckPage
from companion.screen.pages.notices import Notices
from companion.screen.pages.players import SEATS, WINS, name_of
from companion.screen.pages.review import open_review
from companion.screen.ui import Ui
from companion.screen.widgets import Item, Menu, Question


class GameMenu(Menu):
    def title(self, ui: Ui) -> str:
        view = ui.state.game
        return _("Menu: the clock is stopped") if view and view.clocks and view.clocks.running else _("Menu")

    def items(self, ui: Ui) -> list[Item]:
        view = ui.state.game
        items = _game_items(ui, view) if view else []
        if view is None or view.options.board is Board.CAMERA:
            items.append(Item(_("Camera"), lambda: ui.open(CameraPage()), "camera"))
        if ui.state.notices:
            items.append(Item(_("Notices"), lambda: ui.open(Notices()), "warning"))
        return [*items, Item(_("Home"), partial(ui.close, 1), "home")]


def _game_items(ui: Ui, view: View) -> list[Item]:
    board = Item(_("Correct the board"), lambda: ui.open(CorrectBoard()), "pencil")
    offers: dict[type[commands.Command], Item] = {
        commands.PauseClock: Item(_("Start the clock"), partial(order, ui, commands.PauseClock()), "play"),
        commands.EnterResult: Item(_("Enter the result"), partial(_ask_result, ui, view), "star"),
        commands.Undo: Item(_("Undo"), partial(order, ui, commands.Undo()), "undo"),
        commands.Accept: Item(_("Accept the board"), partial(order, ui, commands.Accept()), "tick"),
        commands.CorrectSquare: board,
        commands.CorrectPoint: board,
        commands.CorrectDie: Item(_("Correct the dice"), lambda: ui.open(CorrectDice()), "die"),
        commands.SwapTurn: Item(
            _("Change whose turn it is"), partial(order, ui, commands.SwapTurn()), "flip"
        ),
        commands.AddTime: Item(_("Adjust the clocks"), lambda: ui.open(AdjustClocks()), "clock"),
        commands.Resign: Item(_("Resign"), partial(_ask_resignation, ui, view), "flag"),
        commands.NewGame: Item(_("Start again"), partial(_ask_new_game, ui), "plus"),
    }
    if view.options.board is not Board.UNSEEN:  # a seen game is seldom ended by hand, so it goes last
        offers[commands.EnterResult] = offers.pop(commands.EnterResult)
    items = [item for command, item in offers.items() if command in view.allowed]
    if isinstance(view, BackgammonView):
        items.append(Item(_("Luck"), lambda: ui.open(LuckPage()), "chart"))
    if view.result and view.moves and view.options.board is not Board.UNSEEN:
        items.append(Item(_("Review"), partial(open_review, ui, None), "bulb"))
    return items


def _endings(
    ui: Ui, view: View, label: str, command: Callable[[Player, int], commands.Command]
) -> list[Item]:
    """One for each player and each size of win."""
    wins = WINS if isinstance(view, BackgammonView) else {1: ""}
    return [
        Item(
            label.format(name=name_of(view, player)), partial(order, ui, command(player, times)), note=_(win)
        )
        for times, win in wins.items()
        for player in SEATS
    ]


def _ask_result(ui: Ui, view: View) -> None:
    answers = _endings(ui, view, _("{name} won"), commands.EnterResult)
    footnote = _(
        "Gammon: the loser has borne off nothing.\n"
        "Backgammon: the loser also has a checker on the bar or in the winner's home."
    )
    if not isinstance(view, BackgammonView):
        answers.append(Item(_("A draw"), partial(order, ui, commands.EnterResult(None))))
        footnote = ""
    ui.open(Question(_("Who won?"), answers, footnote))


def _ask_resignation(ui: Ui, view: View) -> None:
    ui.open(Question(_("Who resigns?"), _endings(ui, view, _("{name} resigns"), commands.Resign)))


def _ask_new_game(ui: Ui) -> None:
    answers = [
        Item(_("No, play on"), partial(ui.close, 2), "play"),
        Item(_("Yes, start again"), partial(order, ui, commands.NewGame()), "plus"),
    ]
    ui.open(Question(_("Start again?"), answers, _("What has been played so far is kept under Past games.")))
