"""The card beside the board: a prompt, the tutor's words, a warning or the result."""

from companion.game.options import Board
from companion.presenter.scene import Alarm, Scene, Tip
from companion.screen.boards.examples import draw_example
from companion.screen.boards.pieces import draw_piece
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import BRICK, CARD, GOLD, MINT, NIGHT, QUIET, SKY, TEXT
from companion.screen.pages.phone import draw_code
from companion.screen.pages.players import draw_dice
from companion.screen.ui import Ui
from companion.screen.widgets import Paragraph, draw_paragraphs
from companion.teaching.views import Topic


def draw_warning(ui: Ui, box: Box, scene: Scene, warning: Alarm) -> None:
    canvas = ui.canvas
    canvas.rect(box, BRICK)
    large = canvas.theme.large
    foot, above = box.inset(4).cut_bottom(box.h * (0.31 if large else 0.38), 2)
    icon, words = above.inset(8, 4).cut_top(26 if large else 36)
    draw_icon(canvas, "warning", icon.centre, icon.h * 0.9, TEXT)
    lines = [Paragraph(warning.message, 29, bold=True), Paragraph(warning.fix, 26, GOLD, bold=True)]
    draw_paragraphs(canvas, words, lines, gap=4, across=MIDDLE, down=0.4)
    canvas.rect(foot, NIGHT, 11)
    picture, words = foot.inset(6).cut_left(0 if large else foot.w * 0.37, 8)
    if picture.w:
        draw_example(canvas, picture, scene.game, warning.reason, scene.colours)
    canvas.text(scene.remark or warning.rule, words, 19, SKY if scene.remark else TEXT)


def draw_calm(ui: Ui, box: Box, scene: Scene, with_dice: bool) -> None:
    canvas, tip, phone = ui.canvas, scene.tip, ui.snapshot.phone
    canvas.rect(box, CARD)
    foot, inside = box.inset(14, 8).cut_bottom(26, 2)
    _draw_status(canvas, foot, scene)
    bare = not (scene.status or scene.doubts or scene.options.board is Board.CAMERA)
    if scene.doubts:
        line, inside = inside.cut_bottom(24, 2)
        icon, words = line.cut_left(24, 6)
        draw_icon(canvas, "help", icon.centre, 22, GOLD)
        canvas.text(scene.doubts, words, 17, GOLD)
    if tip and tip.topic in (Topic.RULE, Topic.OFFER):
        _draw_headed(canvas, box.inset(14, 8) if bare else inside, tip, scene)
        return
    if tip and (tip.alone or canvas.theme.large) and not (scene.remark or scene.over):
        _draw_tip(canvas, inside.inset(-8, 0), tip)
        return
    if scene.match:
        banner, inside = inside.cut_top(26, 4)
        if scene.crawford:
            canvas.rect(banner.inset(-6, 0), SKY, 8)
        canvas.text(scene.match, banner, 16, NIGHT if scene.crawford else QUIET, across=MIDDLE)
    if with_dice and scene.dice:
        tray, inside = inside.cut_top(inside.h * 0.42, 4)
        draw_dice(ui, tray.inset(0, 4), scene)
    if tip:
        advice, inside = inside.cut_bottom(inside.h * 0.72, 2)
        _draw_tip(canvas, advice.inset(-8, 0), tip)
    lit = next((card.player for card in scene.cards if card.lit), None)
    if scene.over and phone and phone.record and inside.h > 150:
        code, inside = inside.cut_bottom(min(inside.h * 0.66, 176), 2)
        draw_code(canvas, code, phone.record)
    elif scene.over and inside.h > 150:
        star, inside = inside.cut_top(inside.h * 0.26)
        draw_icon(canvas, "star" if lit else "flag", star.centre, min(56, star.h * 0.8), GOLD)
    elif lit and inside.h > 200 and not (tip or scene.guide):
        disc, inside = inside.cut_top(inside.h * 0.44)
        draw_piece(canvas, disc.at(0.5, 0.6), disc.h * 0.37, (canvas.theme.board or scene.colours).of(lit))
    lines = [
        Paragraph(scene.remark or scene.prompt, 32, SKY if scene.remark else TEXT, bold=True),
        *(Paragraph(line, 20, GOLD) for line in scene.result),
        Paragraph(scene.guide, 19, SKY),
    ]
    draw_paragraphs(canvas, inside, lines, across=MIDDLE, down=MIDDLE)


def _draw_headed(canvas: Canvas, box: Box, tip: Tip, scene: Scene) -> None:
    """The game goes on during a rule, so what to do now stands below it."""
    lines = [
        Paragraph(tip.heading, 26, GOLD, bold=True, foreign=tip.alone),
        Paragraph(tip.text, 22),
        Paragraph(scene.remark or ("" if tip.alone else scene.guide or scene.prompt), 22, SKY, bold=True),
    ]
    draw_paragraphs(canvas, box, lines, gap=6)


def _draw_tip(canvas: Canvas, box: Box, tip: Tip) -> None:
    canvas.rect(box, NIGHT, 11)
    top, words = box.inset(10, 6).cut_top(24, 2)
    corner, line = top.cut_left(22, 6)
    draw_icon(canvas, tip.icon, corner.centre, 20, SKY)
    canvas.text(tip.heading, line, 16, SKY)
    canvas.text(tip.text, words, 22)


def _draw_status(canvas: Canvas, box: Box, scene: Scene) -> None:
    if scene.options.board is Board.CAMERA:
        icon, box = box.cut_left(24, 6)
        draw_icon(canvas, "blind" if scene.blind else "eye", icon.centre, 22, GOLD if scene.blind else MINT)
    notable = scene.blind or scene.paused
    canvas.text(
        scene.status,
        box,
        17,
        GOLD if notable else QUIET,
        across=0 if scene.blind else RIGHT,
        foreign=not notable,
    )
