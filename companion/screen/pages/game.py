"""The game in progress."""

from functools import partial

from companion.language import _
from companion.referee.commands import Button, MakeMove, Press, Touch
from companion.referee.layout import OFF_PLACE
from companion.referee.options import Board as Where
from companion.referee.view import BackgammonView, Phase, ReversiView, View
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.boards.pictures import Board, board_of_view, cells, cut_board
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box
from companion.screen.pages.camera import draw_search
from companion.screen.pages.game_menu import GameMenu
from companion.screen.pages.panel import draw_calm, draw_warning, speaks
from companion.screen.pages.players import draw_dice, draw_players
from companion.screen.pages.review import open_review
from companion.screen.pages.tracker import draw_tracker
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Item, draw_choices, draw_spot
from companion.tutor.views import Teaching, Topic


class GamePage(Page):
    def follow(self, ui: Ui) -> None:
        self.wants_camera = ui.state.game is None
        ui.game_was_shown = ui.state.game is not None

    def draw(self, ui: Ui, area: Box) -> None:
        view = ui.state.game
        if view is None:
            draw_search(ui, area)
        elif view.options.board is Where.UNSEEN:
            draw_tracker(ui, area, view)
        else:
            self._draw_table(ui, area, view, ui.state.teaching or Teaching())

    def _draw_table(self, ui: Ui, area: Box, view: View, teaching: Teaching) -> None:
        place, panel = cut_board(area, view.game)
        board = board_of_view(place, view, teaching.marks)
        if isinstance(board, ReversiBoard):
            board.draw(ui.canvas, *ui.animate("discs", board.picture.rows, 0.3))
        else:
            board.draw(ui.canvas)
        players, card = panel.cut_top(92, 11)
        draw_players(ui.canvas, players, view)
        if _moves_on_screen(view, teaching):
            card = draw_choices(ui, card, _offer_moves(ui, board, view))
        crowded = view.warning is not None or speaks(teaching) or card.h < 260
        if crowded and isinstance(board, BackgammonBoard) and isinstance(view, BackgammonView):
            draw_dice(ui, Box.around(board.ground.halves[1].centre, board.ground.halves[1].w, 44), view)
        if view.warning:
            draw_warning(ui, card, view, view.warning)
        else:
            draw_calm(ui, card, view, teaching, with_dice=not crowded)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        view, teaching = ui.state.game, ui.state.teaching or Teaching()
        controls = {}
        if ui.targets:
            controls = super().controls(ui)
        elif view:
            # A button with no label is still passed on, so that the referee can say why it does nothing.
            for button in (Button.WHITE, Button.BLACK, Button.CUBE):
                controls[button] = Control(
                    str(view.buttons.get(button, "")), partial(ui.host.command, Press(button))
                )
        controls[Button.HELP] = Control(_("Menu"), partial(self.back, ui))
        if teaching.topic is Topic.OFFER:
            controls[Button.CUBE] = Control(_("Take back"), partial(ui.host.teach, True))
            controls[Button.HELP] = Control(_("Play on"), partial(ui.host.teach, False))
        elif teaching.can_hint:
            labels = {Topic.IDEA: _("Show move"), Topic.HINT: _("Hide hint")}
            controls[Button.HELP] = Control(
                labels.get(teaching.topic or Topic.GUIDE, _("Hint")), ui.host.help
            )
        elif view and view.result and view.moves and view.options.board is not Where.UNSEEN:
            controls[Button.HELP] = Control(_("Review"), partial(open_review, ui, None))
        return controls

    def arrow(self, ui: Ui, dx: int, dy: int) -> None:
        if ui.targets:
            ui.steer(dx, dy)

    def enter(self, ui: Ui) -> None:
        """Enter and the space bar are the button of whoever is waited for."""
        view = ui.state.game
        if ui.targets:
            super().enter(ui)
        elif view and (waiting := [button for button in Button if button.player and button in view.buttons]):
            ui.host.command(Press(Button(view.turn) if view.turn in waiting and view.turn else waiting[0]))

    def back(self, ui: Ui) -> None:
        ui.open(GameMenu())


def _moves_on_screen(view: View, teaching: Teaching) -> bool:
    waited_for = view.phase is Phase.MOVE and view.turn is not view.options.companion
    return view.options.board is Where.SCREEN and waited_for and teaching.topic is not Topic.OFFER


def _offer_moves(ui: Ui, board: Board, view: View) -> list[Item]:
    """Makes the board's places targets, and returns what else the player can choose."""
    command = ui.host.command
    if isinstance(board, ReversiBoard) and isinstance(view, ReversiView):
        where = cells(view.squares)
        for name in map(view.position.name, view.position.legal_moves):
            draw_spot(ui, board.area(where[name]), name, partial(command, MakeMove(name)))
        return []
    assert isinstance(board, BackgammonBoard) and isinstance(view, BackgammonView) and view.turn
    player, button = view.turn, Button(view.turn)
    if view.lifted is None:
        places = [place for place in range(OFF_PLACE + 1) if board.picture.count(player, place)]
    else:
        places = [view.lifted, *view.landings]
    for place in sorted(set(places), key=lambda place: -view.layout.point(player, place)):
        name = str(view.layout.point(player, place))
        draw_spot(ui, board.area(place), name, partial(command, Touch(place)))
    return (
        [Item(str(view.buttons[button]), partial(command, Press(button)))] if button in view.buttons else []
    )
