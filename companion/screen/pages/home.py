"""The home page, starting a game, and switching off."""

from functools import partial

from companion.game.options import Board
from companion.language import _
from companion.presenter.choices import Destination
from companion.presenter.colours import FELT
from companion.referee.commands import Button
from companion.screen.boards.pieces import draw_die, draw_piece
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import GAP, GOLD, QUIET
from companion.screen.pages.camera import CameraPage
from companion.screen.pages.choose_study import ChooseStudy
from companion.screen.pages.evenings import open_evenings
from companion.screen.pages.first_game import ChooseFirstGame
from companion.screen.pages.game import GamePage
from companion.screen.pages.game_menu import PAGES
from companion.screen.pages.history import PastGames
from companion.screen.pages.lessons import ChooseLessons
from companion.screen.pages.notices import Notices
from companion.screen.pages.phone import PhonePage
from companion.screen.pages.puzzles import ChoosePuzzles
from companion.screen.pages.roster import open_roster
from companion.screen.pages.settings import SettingsPage, section, setting
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import (
    Item,
    Menu,
    Paragraph,
    QuestionPage,
    draw_paragraphs,
    draw_tile,
    draw_tiles,
    switch_game,
)


class Home(Page):
    def follow(self, ui: Ui) -> None:
        """Setting out the pieces is enough to begin."""
        if ui.snapshot.scene and not ui.game_was_shown:
            ui.open(GamePage())

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, state = ui.canvas, ui.snapshot
        head, area = area.cut_top(66, 4)
        corner, head = head.cut_right(220, GAP)
        emblem, words = head.inset(6, 0).cut_left(122, GAP)
        draw_piece(canvas, emblem.at(0.19, 0.48), 22, FELT.dark)
        draw_piece(canvas, emblem.at(0.45, 0.48), 22, FELT.light)
        draw_die(canvas, emblem.at(0.8, 0.48), 40, 5, GOLD, -14)
        lines = [
            Paragraph(_("Tabletop companion"), 30, bold=True),
            Paragraph(_("Reversi and backgammon"), 17, QUIET),
        ]
        draw_paragraphs(canvas, words, lines, gap=0, down=MIDDLE)
        row, area = area.cut_bottom(58)
        # Every tile has its own place, so that none moves when another comes or goes.
        tiles = [
            Item(_("New game"), lambda: ui.open(NewGameMenu()), "plus", _("On your own board")),
            Item(_("First game"), lambda: ui.open(ChooseFirstGame()), "star", _("Learn as you play")),
            Item(_("Dice and clock"), lambda: ui.open(NewTracker()), "die", _("No camera needed")),
            Item(_("Learn"), lambda: ui.open(ChooseLessons()), "book", _("Lessons from the start")),
            Item(_("Puzzles"), lambda: ui.open(ChoosePuzzles()), "bulb", _("Easy ones, and your own")),
            Item(_("Players"), partial(open_roster, ui), "person", _("Results and progress")),
            Item(_("Past games"), lambda: ui.open(PastGames()), "clock", _("Replay and review")),
            Item(_("Study"), lambda: ui.open(ChooseStudy()), "chart", _("Any position, with scores")),
        ]
        draw_tiles(ui, area, tiles)
        wide, row = row.inset(4).cut_left(180, GAP)
        small = [
            Item(_("Settings"), lambda: ui.open(SettingsPage()), "sliders"),
            Item(_("Switch off") if state.can_shut_down else _("Quit"), partial(_ask_to_stop, ui), "power"),
            Item(_("Camera"), lambda: ui.open(CameraPage()), "camera"),
            Item(_("Phone"), lambda: ui.open(PhonePage()), "phone") if state.phone else None,
            Item(_("Notices"), lambda: ui.open(Notices()), "warning") if state.notices else None,
            Item(_("Play on"), lambda: ui.open(GamePage()), "play") if state.scene else None,
        ]
        for box, item in zip([wide, *row.columns(4, GAP), corner.inset(4)], small, strict=True):
            if item:
                draw_tile(ui, box, item, 20)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        controls = super().controls(ui)
        del controls[Button.HELP]
        if ui.snapshot.scene:
            controls[Button.HELP] = Control(_("Play on"), lambda: ui.open(GamePage()))
        return controls


def _start(ui: Ui, board: Board, game: str | None) -> None:
    switch_game(ui, _("Yes, start a new game"), partial(ui.app.table.begin, board, game))


def _start_from_score(ui: Ui, board: Board) -> None:
    begin = partial(ui.app.table.begin, board, "backgammon")
    switch_game(ui, _("Yes, start a new game"), begin, then=PAGES[Destination.SCORE])


class NewGameMenu(Menu):
    def title(self, ui: Ui) -> str:
        return _("New game")

    def items(self, ui: Ui) -> list[Item]:
        game = None if ui.snapshot.settings.game == "auto" else ui.snapshot.settings.game
        games = [
            Item(_("Reversi"), partial(_start, ui, Board.SCREEN, "reversi")),
            Item(_("Backgammon"), partial(_start, ui, Board.SCREEN, "backgammon")),
        ]
        on_screen = (
            partial(_start, ui, Board.SCREEN, game)
            if game
            else partial(ui.open, QuestionPage(_("Which game?"), games))
        )
        return [
            Item(
                _("Start"),
                partial(_start, ui, Board.CAMERA, game),
                "play",
                _("The camera follows your board"),
            ),
            Item(_("Play on the screen"), on_screen, "play", _("No board needed")),
            Item(
                _("Start from a score"),
                partial(_start_from_score, ui, Board.CAMERA),
                "pencil",
                _("Backgammon"),
            ),
            *(setting(ui, name) for name in ("game", "mode", "opponent")),
            *(section(ui, name) for name in ("players", "reversi", "backgammon", "clock")),
        ]


class NewTracker(Menu):
    def title(self, ui: Ui) -> str:
        return _("Dice and clock")

    def items(self, ui: Ui) -> list[Item]:
        return [
            Item(
                _("Start backgammon"),
                partial(_start, ui, Board.UNSEEN, "backgammon"),
                "play",
                _("Dice, cube and score"),
            ),
            Item(
                _("Start a Reversi clock"),
                partial(_start, ui, Board.UNSEEN, "reversi"),
                "play",
                _("Just the clock"),
            ),
            Item(
                _("Start from a score"),
                partial(_start_from_score, ui, Board.UNSEEN),
                "pencil",
                _("Backgammon"),
            ),
            *(setting(ui, name) for name in ("tracker_dice", "white_name", "black_name", "match_length")),
            *(section(ui, name) for name in ("backgammon", "clock")),
            Item(_("Events"), partial(open_evenings, ui), "chart", value=ui.snapshot.settings.event),
        ]


def _ask_to_stop(ui: Ui) -> None:
    def switch_off() -> None:
        ui.open(SwitchingOff(ui))
        ui.app.shut_down()

    stop = (
        Item(_("Switch off"), switch_off, "power")
        if ui.snapshot.can_shut_down
        else Item(_("Quit"), ui.app.quit, "power")
    )
    question = _("Switch off?") if ui.snapshot.can_shut_down else _("Quit?")
    ui.open(
        QuestionPage(
            question,
            [Item(_("Not now"), ui.close, "undo"), stop],
            _("A saved game goes on next time."),
        )
    )


class SwitchingOff(Page):
    def __init__(self, ui: Ui) -> None:
        self._notices = ui.snapshot.notices

    def follow(self, ui: Ui) -> None:
        if any(notice not in self._notices for notice in ui.snapshot.notices):  # it failed, and says why
            ui.close(1)

    def draw(self, ui: Ui, area: Box) -> None:
        icon, words = area.inset(80, 70).cut_top(90, GAP)
        draw_icon(ui.canvas, "power", icon.centre, 72, GOLD)
        lines = [
            Paragraph(_("Switching off…"), 36, bold=True),
            Paragraph(
                _("Wait until the Pi's green light has stopped blinking before you pull the plug."), 22, QUIET
            ),
        ]
        draw_paragraphs(ui.canvas, words, lines, across=MIDDLE)
