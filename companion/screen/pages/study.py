"""Studying a position: stepping back and on, trying moves, and playing on from it."""

from functools import partial

from companion.app.studying import study_of
from companion.errors import CompanionError
from companion.language import _
from companion.presenter.choices import Action, Choice, Question
from companion.presenter.study.position import ScoredMove
from companion.presenter.study.scene import LEAP, StudyScene
from companion.referee.commands import Button
from companion.screen.boards.placing import draw_still_dice
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import RIGHT
from companion.screen.kit.theme import CARD, GOLD, MINT, QUIET, SKY
from companion.screen.pages.settings import setting
from companion.screen.pages.table import draw_board
from companion.screen.scores import draw_figure, draw_more, draw_move, draw_sides, showing
from companion.screen.ui import Control, Page, Target, Ui
from companion.screen.widgets import Item, QuestionPage, draw_progress, switch_game, unjoined
from companion.teaching.study.study import Bookmark, Origin, PlayOn, Study

REFRESH = 0.1  # seconds, while the scores are awaited
ROWS, ROW = 6, 33


def open_study(ui: Ui, origin: Origin) -> None:
    study = study_of(origin, ui.app.games)
    ui.open(StudyPage(study, ui.app.studying.scene(study, study.opening)))


class StudyPage(Page):
    """The buttons step through the game until Cube is pressed, and then through the moves."""

    def __init__(self, study: Study, scene: StudyScene) -> None:
        self.study, self.scene = study, scene
        self._choosing = False
        self._first = 0  # of the moves that are listed
        self._shown: ScoredMove | None = None
        self._next_reading = 0.0
        self._slider = Box(0, 0, 0, 0)

    @property
    def stage(self) -> object:
        return self._choosing, self._first, self._choosing and self.scene.mark

    def follow(self, ui: Ui) -> None:
        try:
            ui.app.table.refuse_aid()
        except CompanionError:
            ui.close()
            raise
        if self.scene.thinking and ui.now >= self._next_reading:
            self._next_reading, scene = ui.now + REFRESH, ui.app.studying.scene(self.study, self.scene.mark)
            if not scene.thinking:  # the moves are in another order now
                self.scene, self._choosing, self._first = scene, False, 0
                ui.draw_again()

    def draw(self, ui: Ui, area: Box) -> None:
        canvas, scene, listed = ui.canvas, self.scene, self._listed
        chosen = listed[self.focus] if self._choosing and self.focus < len(listed) else None
        usual = sorted(scene.moves, key=lambda move: (not move.played, not move.best))
        self._shown = shown = chosen or next(iter(usual), None)
        foot, area = area.cut_bottom(26, 4)
        board, panel = draw_board(ui, area, showing(scene.board, shown), scene.colours, flips="study")
        draw_still_dice(canvas, board, scene.dice)
        for move in scene.moves:
            if move.place is not None:
                draw_figure(canvas, board.area(move.place), move, move is chosen)
                ui.shortcuts.append(
                    Target(board.area(move.place), move.label, partial(self.do, ui, move.action))
                )
        status, note = foot.inset(6, 0).cut_right(190, 6)
        canvas.text(shown.note if shown else "", note, 16, GOLD, foreign=True)
        canvas.text(scene.status, status, 14, QUIET, across=RIGHT, foreign=True)
        canvas.rect(panel, CARD)
        self._draw_moves(ui, self._draw_heading(ui, panel.inset(8, 6)))

    def _draw_heading(self, ui: Ui, box: Box) -> Box:
        """Returns what is left below."""
        canvas, scene = ui.canvas, self.scene
        sides, box = box.cut_top(54, 2)
        draw_sides(canvas, sides, scene.cards, scene.colours)
        if scene.match:
            match, box = box.cut_top(19)
            canvas.text(scene.match, match, 15, QUIET)
        self._slider, box = box.cut_top(28 if scene.last else 19)
        canvas.text(scene.where, self._slider.cut_top(19)[0], 15, SKY, foreign=True)
        if scene.last:
            draw_progress(canvas, self._slider.cut_bottom(8)[0].inset(0, 1.5), scene.mark.at / scene.last)
        prompt, box = box.cut_top(24)
        canvas.text(scene.prompt, prompt, 18, bold=True, foreign=True)
        played, box = box.cut_top(20, 2)
        canvas.text(scene.played, played, 15, QUIET, foreign=True)
        return box

    def _draw_moves(self, ui: Ui, box: Box) -> None:
        scene, listed = self.scene, self._listed
        rows = box.cut_top(min(box.h, ROWS * ROW))[0].rows(ROWS)
        for nth, (move, row) in enumerate(zip(listed, rows, strict=False)):
            self._offer(ui, row, move.label, nth)
            draw_move(ui.canvas, row, move, self._choosing and nth == self.focus)
        if len(listed) < len(scene.moves):
            self._offer(ui, rows[-1], _("More"), len(listed))
            count = f"{self._first + 1}–{self._first + len(listed)}/{len(scene.moves)}"
            draw_more(ui.canvas, rows[-1], count, self._choosing and self.focus == len(listed))
        elif scene.verdict:
            ui.canvas.text(scene.verdict, box.cut_top(len(listed) * ROW, 6)[1], 20, MINT, bold=True, down=0)

    def _offer(self, ui: Ui, row: Box, name: str, nth: int) -> None:
        if self._choosing:
            ui.target(row, name, partial(self._choose, ui, nth))
        else:
            ui.shortcuts.append(Target(row, name, partial(self._choose, ui, nth)))

    @property
    def _listed(self) -> tuple[ScoredMove, ...]:
        moves = self.scene.moves
        return moves if len(moves) <= ROWS else moves[self._first :][: ROWS - 1]

    def _choose(self, ui: Ui, nth: int) -> None:
        """A move is first shown, and then made."""
        listed = self._listed
        if nth == len(listed):
            self._first = (self._first + len(listed)) % len(self.scene.moves)
            self.focus = 0
        elif self._choosing and listed[nth] is self._shown:
            self.do(ui, listed[nth].action)
        else:
            self._choosing, self.focus = True, nth

    def controls(self, ui: Ui) -> dict[Button, Control]:
        if self._choosing:
            return super().controls(ui)
        scene = self.scene
        controls = {
            button: Control(choice.label, partial(self.do, ui, choice.action), pause=0)
            for button, choice in ((Button.WHITE, scene.back), (Button.BLACK, scene.onward))
            if choice
        }
        if scene.moves:
            controls[Button.CUBE] = Control(_("Try a move"), partial(self._choose, ui, 0))
        return controls | {Button.HELP: Control(_("Menu"), partial(self._open_menu, ui))}

    def arrow(self, ui: Ui, dx: int, dy: int) -> None:
        if dy and not self._choosing:
            self.do(ui, self.study.skipped(self.scene.mark, dy * LEAP))
        else:
            super().arrow(ui, dx, dy)

    def touched(self, ui: Ui, point: Point) -> None:
        if self.scene.last and self._slider.inset(-8, -4).holds(point):
            share = min(max((point[0] - self._slider.x) / self._slider.w, 0), 1)
            self.do(ui, Bookmark(round(share * self.scene.last)))

    def back(self, ui: Ui) -> None:
        if self._choosing:
            self._choosing = False
        else:
            ui.close()

    def do(self, ui: Ui, action: Action | None) -> None:
        if isinstance(action, Bookmark):
            ui.close(ui.pages.index(self) + 1)
            self.scene = ui.app.studying.scene(self.study, action)
            self._choosing, self._first, self.focus = False, 0, 0
        elif isinstance(action, Question):
            ui.open(StudyQuestion(action, [self._item(ui, each) for each in action.answers]))
        elif isinstance(action, PlayOn):
            begin = partial(ui.app.studying.play_on, self.study, self.scene.mark, action, ui.app.settings)
            switch_game(ui, _("Yes, start a new game"), begin)

    def _item(self, ui: Ui, choice: Choice) -> Item:
        return Item(choice.label, partial(self.do, ui, choice.action), choice.icon, choice.note)

    def _open_menu(self, ui: Ui) -> None:
        scene = self.scene
        items = [self._item(ui, choice) for choice in (scene.play_on, *scene.menu) if choice]
        items.append(Item(_("Leave the study"), partial(ui.close, ui.pages.index(self)), "home"))
        ui.open(QuestionPage(_("Study"), items, unjoined(next(iter(scene.ids.values())))))


class StudyQuestion(QuestionPage):
    def __init__(self, question: Question, answers: list[Item]) -> None:
        super().__init__(question.title, answers, question.footnote)
        self._of_a_game = any(isinstance(each.action, PlayOn) for each in question.answers)

    def items(self, ui: Ui) -> list[Item]:
        return [*super().items(ui), *[setting(ui, "level", "robot")] * self._of_a_game]
