"""The game in progress."""

from functools import partial

from companion.game.options import Mode
from companion.language import _
from companion.presenter.choices import Destination
from companion.presenter.scene import Scene
from companion.referee.commands import Button
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.kit.box import Box
from companion.screen.pages.camera import draw_search
from companion.screen.pages.feed import draw_feed
from companion.screen.pages.game_menu import GameMenu, choose
from companion.screen.pages.panel import draw_calm, draw_warning
from companion.screen.pages.players import card_height, draw_cards, draw_dice, throw_progress
from companion.screen.pages.table import draw_board, offer_spots
from companion.screen.pages.tracker import draw_tracker
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Item, draw_choices, offer_to_repeat


class GamePage(Page):
    has_menu = True

    def __init__(self) -> None:
        self._offered: object = None

    @property
    def stage(self) -> object:
        return self._offered

    def follow(self, ui: Ui) -> None:
        scene = ui.snapshot.scene
        self.wants_camera = scene is None or (ui.snapshot.recording and scene.options.mode is not Mode.TEACH)
        ui.game_was_shown = scene is not None
        if scene:
            throw_progress(ui, scene)  # so that even the first throw is seen as a change
            if (offered := (scene.spots, scene.dice)) != self._offered:
                self._offered, self.focus = offered, 0

    def draw(self, ui: Ui, area: Box) -> None:
        if not (scene := ui.snapshot.scene):
            draw_search(ui, area)
        elif not scene.board:
            draw_tracker(ui, area, scene)
        else:
            _draw_table(ui, area, scene, self.wants_camera)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        if not (scene := ui.snapshot.scene):
            return {Button.HELP: Control(_("Menu"), partial(choose, ui, 0, Destination.MENU))}
        controls = {
            button: Control(choice.label, partial(choose, ui, scene.number, choice.action), choice.pause)
            for button, choice in scene.buttons.items()
        }
        if not ui.targets:
            return controls
        # The other three pick a square or a checker. With none left, a player's own button says Done too.
        picking = any(spot.offered for spot in scene.spots)
        return ({} if picking else controls) | super().controls(ui) | {Button.HELP: controls[Button.HELP]}

    def arrow(self, ui: Ui, dx: int, dy: int) -> None:
        if ui.targets:
            ui.steer(dx, dy)

    def enter(self, ui: Ui) -> None:
        """Enter and the space bar are the button of whoever is waited for."""
        if ui.targets:
            super().enter(ui)
        elif scene := ui.snapshot.scene:
            waited_for = (Button(card.player) for card in sorted(scene.cards, key=lambda card: not card.lit))
            if button := next((each for each in waited_for if scene.buttons[each].label), None):
                ui.press(button)

    def back(self, ui: Ui) -> None:
        ui.open(GameMenu())


def _draw_table(ui: Ui, area: Box, scene: Scene, with_film: bool) -> None:
    assert scene.board
    board, panel = draw_board(ui, area, scene.board, scene.colours, flips="discs")
    players, card = panel.cut_top(card_height(scene.cards[0]), 11)
    draw_cards(ui.canvas, players, scene.cards, scene.colours)
    offer_spots(ui, board, scene.spots, lambda spot: choose(ui, scene.number, spot.action))
    if scene.done:
        card = draw_choices(
            ui, card, [Item(scene.done.label, partial(choose, ui, scene.number, scene.done.action))]
        )
    crowded = bool(scene.warning or scene.tip) or card.h < 260
    if with_film and ui.snapshot.frame is not None and not crowded:
        film, card = card.cut_top(card.h * 0.53, 6)
        draw_feed(ui, film, grid=False)
        crowded = True
    if crowded and isinstance(board, BackgammonBoard):
        draw_dice(ui, Box.around(board.ground.halves[1].centre, board.ground.halves[1].w, 44), scene)
    offer_to_repeat(ui, card)
    if scene.warning:
        draw_warning(ui, card, scene, scene.warning)
    else:
        draw_calm(ui, card, scene, with_dice=not crowded)
