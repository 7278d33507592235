"""Choosing a lesson, and doing it."""

from functools import partial

from companion.language import N_, _
from companion.presenter.boards import game_of
from companion.presenter.wording import BLIND, GAMES
from companion.referee.commands import Button
from companion.screen.boards.placing import area_of, board_of_diagram, cut_board, draw_diagram_dice
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import RIGHT
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, CORAL, GOLD, MINT, QUIET, SKY, TEXT
from companion.screen.pages.history import ICONS
from companion.screen.pages.roster import who_is_it
from companion.screen.ui import Control, Page, Ui
from companion.screen.widgets import Item, Menu, draw_choices, draw_progress, draw_spot, offer_to_repeat
from companion.tutor.views import Action, Answer, LessonView, Phase, Pick

ACTIONS = {
    Action.NEXT: N_("Next"),
    Action.END_TURN: N_("Done"),
    Action.AGAIN: N_("Put back"),
}
NEXT = {Phase.SET_UP: N_("Use the screen"), Phase.WRONG: N_("Try again"), Phase.DONE: N_("Next lesson")}
PHASES = {
    Phase.INTRO: (N_("Good to know"), "info", SKY),
    Phase.SET_UP: (N_("Set this up"), "camera", SKY),
    Phase.TASK: (N_("Your turn"), "play", GOLD),
    Phase.RIGHT: (N_("Right!"), "tick", MINT),
    Phase.WRONG: (N_("Not quite"), "cross", CORAL),
    Phase.DONE: (N_("Well done!"), "star", GOLD),
}


class ChooseLessons(Menu):
    def title(self, ui: Ui) -> str:
        return _("What would you like to learn?")

    def items(self, ui: Ui) -> list[Item]:
        games = [Item(_(name), partial(ui.open, Lessons(game)), ICONS[game]) for game, name in GAMES.items()]
        return [*games, who_is_it(ui)]

    def footnote(self, ui: Ui) -> str:
        return _("Use your own board under the camera, or play the lessons on the screen.")


class Lessons(Menu):
    def __init__(self, game: str) -> None:
        self.game = game

    def title(self, ui: Ui) -> str:
        return _(GAMES[self.game])

    def items(self, ui: Ui) -> list[Item]:
        from companion.tutor.lessons import titles  # reading them need not delay the first screen

        done = ui.state.settings.lessons_done
        return [
            Item(
                f"{number}. {each.title}", partial(_begin, ui, each.name), "tick" if each.name in done else ""
            )
            for number, each in enumerate(titles(self.game), 1)
        ]


def _begin(ui: Ui, name: str) -> None:
    ui.host.lesson(name)
    ui.open(LessonPage())


class LessonMenu(Menu):
    def title(self, ui: Ui) -> str:
        return str(ui.state.lesson.title) if ui.state.lesson else ""

    def items(self, ui: Ui) -> list[Item]:
        def say_again() -> None:
            ui.close()
            ui.host.say_again()

        items = [Item(_("Go on"), ui.close, "play")]
        items += [Item(_("Say it again"), say_again, "sound")] * ui.state.speaks
        leave = partial(ui.close, len(ui.pages) - 2)
        return [*items, Item(_("Leave the lesson"), leave, "home", _("You can come back to this step"))]


class LessonPage(Page):
    has_menu = True

    def __init__(self) -> None:
        self._stage: object = None
        self._places: dict[int, Box] = {}

    def follow(self, ui: Ui) -> None:
        lesson = ui.state.lesson
        stage = lesson and (lesson.name, lesson.step, lesson.phase, lesson.places)
        if self._stage and not stage:  # the last lesson is over
            ui.close()
        if stage != self._stage:
            self._stage, self.focus = stage, 0

    def draw(self, ui: Ui, area: Box) -> None:
        lesson = ui.state.lesson
        if lesson is None:
            return
        canvas, diagram, give = ui.canvas, lesson.diagram, ui.host.lesson_input
        place, panel = cut_board(area, game_of(diagram))
        look = ui.state.look
        board = board_of_diagram(
            place, diagram, look.palette if look and look.game == game_of(diagram) else None
        )
        if isinstance(board, ReversiBoard):
            board.draw(canvas, *ui.animate(f"{lesson.name} {lesson.step}", board.picture.rows, 0.4))
            places = range(board.shape[0] * board.shape[1])
        else:
            board.draw(canvas)
            draw_diagram_dice(canvas, board, diagram)
            places = range(26)
        self._places = {each: area_of(board, each) for each in places}
        for each in lesson.places:
            draw_spot(ui, self._places[each], str(each), partial(give, Pick(each)))
        options = [Item(str(option), partial(give, Answer(nth))) for nth, option in enumerate(lesson.options)]
        actions = [
            Item(_label(action, lesson), partial(give, action))
            for action in lesson.actions
            if action is not Action.HINT
        ]
        foot, panel = panel.cut_bottom(54 if actions else 0)
        panel = draw_choices(ui, panel, options, 3 if all(len(each.label) < 8 for each in options) else 1)
        draw_choices(ui, foot, actions, columns=3)
        _draw_words(ui, panel.cut_bottom(4)[1], lesson)

    def controls(self, ui: Ui) -> dict[Button, Control]:
        if ui.state.lesson and Action.HINT in ui.state.lesson.actions:
            help = Control(_("Hint"), partial(ui.host.lesson_input, Action.HINT))
        elif ui.state.speaks:
            help = Control(_("Say it again"), ui.host.say_again)
        else:
            help = Control(_("Menu"), partial(self.back, ui))
        return super().controls(ui) | {Button.HELP: help}

    def back(self, ui: Ui) -> None:
        ui.open(LessonMenu())

    def touched(self, ui: Ui, point: Point) -> None:
        for place, box in self._places.items():
            if box.holds(point):
                ui.host.lesson_input(Pick(place))

    def leave(self, ui: Ui) -> None:
        ui.host.lesson(None)


def _label(action: Action, lesson: LessonView) -> str:
    if lesson.phase is Phase.DONE and lesson.last:
        return _("Finish")
    return _(NEXT[lesson.phase] if action is Action.NEXT and lesson.phase in NEXT else ACTIONS[action])


def _draw_words(ui: Ui, card: Box, lesson: LessonView) -> None:
    canvas, (heading, icon, colour) = ui.canvas, PHASES[lesson.phase]
    if lesson.phase is Phase.SET_UP and ui.state.sight in BLIND:
        heading, icon, colour = BLIND[ui.state.sight], "blind", GOLD
    canvas.rect(card, CARD)
    offer_to_repeat(ui, card)
    top, rest = card.inset(12, 6).cut_top(26, 2)
    count, title = top.cut_right(46, 4)
    canvas.text(str(lesson.title), title, 17, QUIET)
    canvas.text(f"{lesson.step}/{lesson.steps}", count, 17, QUIET, across=RIGHT)
    bar, rest = rest.cut_top(5, 6)
    draw_progress(canvas, bar, (lesson.step - (lesson.phase not in (Phase.RIGHT, Phase.DONE))) / lesson.steps)
    if card.h > 240:
        line, rest = rest.cut_top(38, 2)
        corner, words = line.cut_left(28, 8)
        draw_icon(canvas, icon, corner.centre, 26, colour)
        canvas.text(_(heading), words, 26, colour, bold=True)
    canvas.text(str(lesson.text), rest, 23, TEXT, down=0)
