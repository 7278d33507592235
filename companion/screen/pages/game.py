"""The game in progress."""

from functools import partial

from companion.language import _
from companion.presenter.boards import BackgammonPicture, cells
from companion.presenter.controls import buttons, is_unfinished
from companion.presenter.scene import marks_of, moves_on_screen
from companion.referee.commands import Button, Command, MakeMove, Press, Touch
from companion.referee.layout import OFF_PLACE
from companion.referee.options import Board, Mode
from companion.referee.view import BackgammonView, ReversiView, View
from companion.rules.backgammon import BAR, OFF, Position, landings
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.boards.placing import board_of_view, cut_board
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box, Point
from companion.screen.pages.camera import draw_feed, draw_search
from companion.screen.pages.game_menu import GameMenu, choose
from companion.screen.pages.panel import draw_calm, draw_warning, speaks
from companion.screen.pages.players import draw_dice, draw_players, throw_progress
from companion.screen.pages.tracker import draw_tracker
from companion.screen.ui import Act, Control, Page, Ui
from companion.screen.widgets import Item, Question, draw_choices, draw_spot, offer_to_repeat
from companion.tutor.views import Teaching, Topic


class GamePage(Page):
    has_menu = True

    def __init__(self) -> None:
        self._choice: object = None
        self._elsewhere: list[tuple[Box, Command]] = []

    def follow(self, ui: Ui) -> None:
        view = ui.state.game
        self.wants_camera = view is None or (ui.state.recording and view.options.mode is not Mode.TEACH)
        ui.game_was_shown = view is not None
        if isinstance(view, BackgammonView):
            throw_progress(ui, view)  # so that even the first throw is seen as a change
            if (choice := (view.lifted, view.dice_left)) != self._choice:
                self._choice, self.focus = choice, 0

    def draw(self, ui: Ui, area: Box) -> None:
        view = ui.state.game
        self._elsewhere = []
        if view is None:
            draw_search(ui, area)
        elif view.options.board is Board.UNSEEN:
            draw_tracker(ui, area, view)
        else:
            self._draw_table(ui, area, view, ui.state.teaching or Teaching())

    def _draw_table(self, ui: Ui, area: Box, view: View, teaching: Teaching) -> None:
        place, panel = cut_board(area, view.game)
        choosing = moves_on_screen(view, teaching)
        board = board_of_view(place, view, marks_of(view, teaching))
        if isinstance(board, ReversiBoard):
            board.draw(ui.canvas, *ui.animate("discs", board.picture.rows, 0.3))
        else:
            board.draw(ui.canvas)
        players, card = panel.cut_top(92, 11)
        draw_players(ui.canvas, players, view)
        if choosing and isinstance(board, ReversiBoard) and isinstance(view, ReversiView):
            squares = {name: board.area(cell) for name, cell in cells(view.squares).items()}
            self._elsewhere = [(square, MakeMove(name)) for name, square in squares.items()]
            for name in view.position.names(view.position.legal_moves):
                draw_spot(ui, squares[name], name, partial(ui.host.command, MakeMove(name)))
        elif choosing and isinstance(board, BackgammonBoard) and isinstance(view, BackgammonView):
            self._elsewhere = [(board.area(place), Touch(place)) for place in range(OFF_PLACE + 1)]
            card = _offer_checkers(ui, card, board, view)
        crowded = view.warning is not None or speaks(teaching) or card.h < 260
        if self.wants_camera and ui.state.frame is not None and not crowded:
            film, card = card.cut_top(card.h * 0.53, 6)
            draw_feed(ui, film, grid=False)
            crowded = True
        if crowded and isinstance(board, BackgammonBoard) and isinstance(view, BackgammonView):
            draw_dice(ui, Box.around(board.ground.halves[1].centre, board.ground.halves[1].w, 44), view)
        offer_to_repeat(ui, card)
        if view.warning:
            draw_warning(ui, card, view, view.warning)
        else:
            draw_calm(ui, card, view, teaching, with_dice=not crowded)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = {
            button: Control(choice.label, partial(choose, ui, choice.action))
            for button, choice in buttons(ui.state).items()
        }
        if ui.targets:  # the other three pick a square or a checker
            return super().controls(ui) | {Button.HELP: controls[Button.HELP]}
        return controls

    def arrow(self, ui: Ui, dx: int, dy: int) -> None:
        if ui.targets:
            ui.steer(dx, dy)

    def enter(self, ui: Ui) -> None:
        """Enter and the space bar are the button of whoever is waited for."""
        view = ui.state.game
        if ui.targets:
            super().enter(ui)
        elif ui.state.teaching and ui.state.teaching.topic is Topic.RULE:
            ui.host.help()
        elif view and (waiting := [button for button in Button if button.player and button in view.buttons]):
            ui.host.command(
                Press(Button(view.turn) if view.turn and Button(view.turn) in waiting else waiting[0])
            )

    def touched(self, ui: Ui, point: Point) -> None:
        """The referee says why a square or point cannot be played."""
        for place, command in self._elsewhere:
            if place.holds(point):
                ui.host.command(command)

    def back(self, ui: Ui) -> None:
        ui.open(GameMenu())


def switch_game(ui: Ui, yes: str, switch: Act) -> None:
    """Go to another game, after asking if that would leave one unfinished."""

    def to_game(first: Act = lambda: None) -> None:
        first()
        ui.close(1)
        ui.open(GamePage())

    if not is_unfinished(ui.state.game):
        to_game(switch)
    else:
        answers = [Item(_("No, play on"), to_game, "play"), Item(yes, partial(to_game, switch), "plus")]
        footnote = _("It is kept under Past games, and can be resumed from there.")
        ui.open(Question(_("Leave the unfinished game?"), answers, footnote))


def _offer_checkers(ui: Ui, card: Box, board: BackgammonBoard, view: BackgammonView) -> Box:
    """A checker to lift, then where to set it down, and Done. Returns what is left of the card."""
    assert view.turn
    player, button = view.turn, Button(view.turn)
    done = (
        [Item(str(view.buttons[button]), partial(ui.host.command, Press(button)))]
        if button in view.buttons
        else []
    )
    places = _movable(board.picture, view) if view.lifted is None else [*view.landings, view.lifted]
    if not view.dice_left:
        card, done = draw_choices(ui, card, done), []  # first, so that it has the focus
    for place in places:
        name = str(view.layout.point(player, place))
        draw_spot(ui, board.area(place), name, partial(ui.host.command, Touch(place)))
    return draw_choices(ui, card, done)


def _movable(picture: BackgammonPicture, view: BackgammonView) -> list[int]:
    """The places from which a checker can go on, farthest from home first."""
    player, place = picture.player, view.layout.place
    first, second = view.dice
    assert view.position and first and second
    own, other = (
        tuple(picture.count(side, place(side, point)) for point in range(BAR + 1))
        for side in (player, player.opponent)
    )
    points = (point for point in range(BAR, OFF, -1) if own[point])
    return [
        place(player, point)
        for point in points
        if landings(view.position, (first, second), Position(own, other), point)
    ]
