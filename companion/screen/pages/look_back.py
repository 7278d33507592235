"""The learner's review, after a first game. It is spoken, and the figures are a step further in."""

from functools import partial

from companion.analysis.decision import joined
from companion.game.options import Board
from companion.language import _
from companion.presenter.games import picture_of
from companion.presenter.lesson import dice_of
from companion.presenter.scene import Scene
from companion.screen.boards.placing import draw_still_dice
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.theme import CARD, GOLD, TEXT
from companion.screen.pages.lesson import LessonPage, begin_lesson
from companion.screen.pages.review import ReviewPage
from companion.screen.pages.table import draw_board
from companion.screen.ui import Act, Page, Ui
from companion.screen.widgets import (
    Item,
    Paragraph,
    draw_choices,
    draw_paragraphs,
    offer_to_repeat,
)
from companion.teaching.lessons import Lesson
from companion.teaching.look_back import LookBack, Made, choices_in, teaches_it
from companion.text import Text, phrase

LOOKING = phrase("Wait a little, while I look through your game.")
NOTHING = phrase("No moves were seen in this game.")


class LookBackPage(Page):
    def __init__(self) -> None:
        self._made: tuple[Made, ...] | None = None
        self._looks: list[LookBack] | None = None  # one for each person; the first is shown
        self._said: Text | None = None

    @property
    def stage(self) -> object:
        return self._said

    @property
    def _notice(self) -> Text:
        return LOOKING if self._looks is None else NOTHING

    def follow(self, ui: Ui) -> None:
        if self._looks is None and (referee := ui.app.table.session.dispatcher.referee):
            self._made = choices_in(referee.record) if self._made is None else self._made
            if (looks := ui.app.table.tutor.look_back(referee.game, self._made)) is not None:
                self._looks = list(looks)
                ui.draw_again()
        scene = ui.snapshot.scene
        words = _spoken(self._looks[0], scene) if self._looks and scene else self._notice
        if words != self._said:
            self._said = words
            ui.app.speaking.script.read_page(str(words))

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, scene = ui.canvas, ui.snapshot.scene
        if not (self._looks and scene):
            canvas.text(str(self._notice), area.inset(120, 0), 26, across=MIDDLE)
            return
        look = self._looks[0]
        board, panel = draw_board(ui, area, picture_of(look.diagram), scene.colours)
        draw_still_dice(canvas, board, dice_of(look.diagram))
        card = draw_choices(ui, panel, self._items(ui, look, scene))
        canvas.rect(card, CARD)
        offer_to_repeat(ui, card)
        heading = Paragraph(str(_heading(look, scene)), 26, GOLD, bold=True, foreign=True)
        draw_paragraphs(canvas, card.inset(14, 8), [heading, Paragraph(str(look.praise), 23, TEXT)], gap=4)

    def leave(self, ui: Ui) -> None:
        ui.app.speaking.script.read_page("")

    def _items(self, ui: Ui, look: LookBack, scene: Scene) -> list[Item]:
        def item(label: str, act: Act, icon: str) -> Item:
            def chosen() -> None:
                self.leave(ui)
                act()

            return Item(label, chosen, icon)

        lesson = _("Lesson: {title}").format(title=look.lesson.title)
        items = [
            item(lesson, partial(begin_lesson, ui, look.lesson.name), "book"),
            item(_("The figures"), lambda: ui.open(ReviewPage()), "chart"),
        ]
        if self._looks and len(self._looks) > 1:
            items.insert(1, item(_("The other player"), self._looks.reverse, "person"))
        if look.moment:
            items.insert(0, item(_("Try a moment again"), partial(_try, ui, look.moment, scene), "undo"))
        return items


def _try(ui: Ui, moment: Lesson, scene: Scene) -> None:
    """On the board that the game was played on."""
    camera = scene.options.board is Board.CAMERA and ui.snapshot.sight is not None
    ui.app.table.tutor.take_lesson(moment, camera, ui.snapshot.look)
    ui.open(LessonPage())


def _heading(look: LookBack, scene: Scene) -> Text:
    if scene.options.companion:
        return phrase("Well done!")
    return phrase("Well done, {name}!", name=scene.options.name(look.player))


def _spoken(look: LookBack, scene: Scene) -> Text:
    moment = phrase("Shall we try one moment of the game again?") if look.moment else None
    return joined(_heading(look, scene), look.praise, moment, teaches_it(look.lesson))
