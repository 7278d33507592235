"""The card beside the board: a prompt, the tutor's words, a warning or the result."""

from companion.language import N_, _
from companion.presenter.colours import FELT, legible
from companion.presenter.scene import blindness, doubts_text, is_paused, status_of
from companion.presenter.wording import match_text, result_lines
from companion.referee.options import Board
from companion.referee.view import BackgammonView, Slip, View
from companion.screen.boards.examples import draw_example
from companion.screen.boards.pieces import draw_piece
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import BRICK, CARD, CORAL, GOLD, MINT, NIGHT, QUIET, SKY, TEXT
from companion.screen.pages.phone import draw_code
from companion.screen.pages.players import draw_dice
from companion.screen.ui import Ui
from companion.screen.widgets import Paragraph, draw_paragraphs
from companion.tutor.views import Teaching, Topic

TOPICS = {
    Topic.IDEA: ("bulb", N_("Hint")),
    Topic.HINT: ("bulb", N_("Hint")),
    Topic.OFFER: ("undo", N_("A second chance")),
}
SPEAKER = "robot", N_("The companion")


def draw_warning(ui: Ui, box: Box, view: View, slip: Slip) -> None:
    canvas = ui.canvas
    canvas.rect(box, BRICK)
    large = canvas.theme.large
    foot, above = box.inset(4).cut_bottom(box.h * (0.31 if large else 0.38), 2)
    icon, words = above.inset(8, 4).cut_top(26 if large else 36)
    draw_icon(canvas, "warning", icon.centre, icon.h * 0.9, TEXT)
    lines = [Paragraph(str(slip.message), 29, bold=True), Paragraph(str(slip.fix), 26, GOLD, bold=True)]
    draw_paragraphs(canvas, words, lines, gap=4, across=MIDDLE, down=0.4)
    canvas.rect(foot, NIGHT, 11)
    picture, words = foot.inset(6).cut_left(0 if large else foot.w * 0.37, 8)
    if picture.w:
        draw_example(canvas, picture, view.game, slip.reason, view.palette)
    canvas.text(str(view.refusal or slip.rule), words, 19, CORAL if view.refusal else TEXT)


def draw_calm(ui: Ui, box: Box, view: View, teaching: Teaching, with_dice: bool) -> None:
    canvas = ui.canvas
    canvas.rect(box, CARD)
    foot, inside = box.inset(14, 8).cut_bottom(26, 2)
    _draw_status(ui, foot, view, teaching)
    if doubts := doubts_text(view):
        line, inside = inside.cut_bottom(24, 2)
        icon, words = line.cut_left(24, 6)
        draw_icon(canvas, "help", icon.centre, 22, GOLD)
        canvas.text(doubts, words, 17, GOLD)
    if teaching.topic is Topic.RULE:
        rule = [Paragraph(str(teaching.title), 26, GOLD, bold=True), Paragraph(str(teaching.text), 23)]
        draw_paragraphs(canvas, inside, rule, gap=4)
        return
    alone = teaching.topic is Topic.OFFER or (canvas.theme.large and speaks(teaching))
    if alone and not (view.refusal or view.result):  # the prompt can wait
        _draw_advice(canvas, inside.inset(-8, 0), teaching)
        return
    if isinstance(view, BackgammonView):
        banner, inside = inside.cut_top(26, 4)
        if view.match.crawford:
            canvas.rect(banner.inset(-6, 0), SKY, 8)
        canvas.text(match_text(view), banner, 16, NIGHT if view.match.crawford else QUIET, across=MIDDLE)
        if with_dice and view.dice and not view.result:
            tray, inside = inside.cut_top(inside.h * 0.42, 4)
            draw_dice(ui, tray.inset(0, 4), view)
    if view.expected is not None and teaching.topic is Topic.OPPONENT and not view.refusal:
        _draw_advice(canvas, inside.inset(-8, 0), teaching)  # the prompt would only say the same
        return
    if speaks(teaching):
        advice, inside = inside.cut_bottom(inside.h * 0.72, 2)
        _draw_advice(canvas, advice.inset(-8, 0), teaching)
    if view.result and ui.state.phone and ui.state.phone.record and inside.h > 150:
        code, inside = inside.cut_bottom(min(inside.h * 0.66, 176), 2)
        draw_code(canvas, code, ui.state.phone.record)
    elif view.result and inside.h > 150:
        star, inside = inside.cut_top(inside.h * 0.26)
        draw_icon(canvas, "star" if view.result.winner else "flag", star.centre, min(56, star.h * 0.8), GOLD)
    elif view.turn and inside.h > 200 and teaching.text is None:
        disc, inside = inside.cut_top(inside.h * 0.44)
        draw_piece(
            canvas,
            disc.at(0.5, 0.6),
            disc.h * 0.37,
            (canvas.theme.board or legible(view.palette, FELT)).of(view.turn),
        )
    lines = [Paragraph(str(view.refusal or view.prompt), 32, CORAL if view.refusal else TEXT, bold=True)]
    lines += [Paragraph(line, 20, GOLD) for line in result_lines(view)]
    if teaching.topic is Topic.GUIDE:
        lines.append(Paragraph(str(teaching.text), 19, SKY))
    draw_paragraphs(canvas, inside, lines, across=MIDDLE, down=MIDDLE)


def speaks(teaching: Teaching) -> bool:
    return teaching.thinking or (teaching.text is not None and teaching.topic is not Topic.GUIDE)


def _draw_advice(canvas: Canvas, box: Box, teaching: Teaching) -> None:
    canvas.rect(box, NIGHT, 11)
    top, words = box.inset(10, 6).cut_top(24, 2)
    corner, line = top.cut_left(22, 6)
    icon, heading = TOPICS.get(teaching.topic or Topic.GUIDE, SPEAKER)
    draw_icon(canvas, icon, corner.centre, 20, SKY)
    canvas.text(_(heading), line, 16, SKY)
    canvas.text(str(teaching.text or _("Thinking…")), words, 22)


def _draw_status(ui: Ui, box: Box, view: View, teaching: Teaching) -> None:
    canvas, blind = ui.canvas, blindness(view, ui.state.sight)
    if view.options.board is Board.CAMERA:
        icon, box = box.cut_left(24, 6)
        if blind:
            draw_icon(canvas, "blind", icon.centre, 22, GOLD)
            canvas.text(blind, box, 17, GOLD)
            return
        draw_icon(canvas, "eye", icon.centre, 22, MINT)
    paused = is_paused(view)
    canvas.text(
        status_of(view, teaching.marks), box, 17, GOLD if paused else QUIET, across=RIGHT, foreign=not paused
    )
