"""Dice, cube, score and clocks, for a board that the companion cannot see."""

from functools import partial

from companion.presenter.pictures import ShownCube
from companion.presenter.scene import Card, Scene
from companion.presenter.shades import darker
from companion.referee.commands import Button
from companion.rules.player import Player
from companion.screen.boards.pieces import draw_cube, draw_die
from companion.screen.kit.box import Box, between
from companion.screen.kit.canvas import MIDDLE
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, GAP, GOLD, INK, PAPER, QUIET, SKY, TEXT
from companion.screen.pages.phone import draw_code
from companion.screen.pages.players import draw_card, draw_dice
from companion.screen.ui import Target, Ui
from companion.screen.widgets import Paragraph, draw_paragraphs

TABLE = (38, 92, 76)


def draw_tracker(ui: Ui, area: Box, scene: Scene) -> None:
    foot, area = area.cut_bottom(62, 4)
    words = scene.remark or (scene.warning.message if scene.warning else scene.prompt)
    ui.canvas.text(words, foot, 32, SKY if scene.remark else TEXT, bold=True, across=MIDDLE)
    if scene.match:
        _draw_match(ui, area, scene)
        return
    for card, box in zip(scene.cards, area.inset(0, 8).columns(2, GAP), strict=True):
        _draw_player(ui, box.fit(1.5), scene, card)


def _draw_player(ui: Ui, box: Box, scene: Scene, card: Card) -> None:
    """The card is also the player's button."""
    draw_card(ui.canvas, box, card, scene.colours)
    ui.shortcuts.append(Target(box, card.player, partial(ui.press, Button(card.player))))


def _draw_match(ui: Ui, area: Box, scene: Scene) -> None:
    canvas = ui.canvas
    rolls = scene.options.electronic_dice  # with no dice to show, the clocks get the room
    top, table = area.cut_top(area.h * (0.37 if rolls or scene.over else 0.58), 12)
    middle = Box.around(top.centre, top.w * (0.25 if rolls or scene.over else 0.17), top.h)
    for card, box in zip(scene.cards, top.columns(2, middle.w + 2 * GAP), strict=True):
        _draw_player(ui, box, scene, card)
    if scene.crawford:
        canvas.rect(middle, SKY)
    canvas.text(scene.match, middle.inset(8), 26, INK if scene.crawford else QUIET, bold=True, across=MIDDLE)

    canvas.rect(table, TABLE, 18)
    canvas.rect(table, darker(TABLE, 0.25), 18, width=3)
    tray = table.inset(130, 14)
    if scene.over:
        if ui.snapshot.phone and ui.snapshot.phone.record:
            code, tray = table.inset(14).cut_right(table.h - 28, GAP)
            draw_code(canvas, code, ui.snapshot.phone.record)
        lines = [Paragraph(line, 34, TEXT, bold=True) for line in scene.result]
        star, below = tray.cut_top(60)
        draw_icon(canvas, "star", star.centre, 52, GOLD)
        draw_paragraphs(canvas, below, lines, across=MIDDLE, down=MIDDLE)
        return
    cube = scene.cube
    if cube and cube.side is None:
        tray = table.inset(130, 10).cut_top(40, 4)[1]
    draw_dice(ui, tray.inset(0, 4), scene)
    if rolls and not scene.dice:
        for place in Box.around(tray.centre, tray.h * 1.8, tray.h).columns(2):
            draw_die(canvas, place.centre, tray.h * 0.74, 0, darker(TABLE, 0.16))
    if cube:
        _draw_cube(ui, table, cube, large=not rolls)


def _draw_cube(ui: Ui, table: Box, cube: ShownCube, large: bool) -> None:
    """It slides to its owner's side, or to the player who must take or drop it."""
    side, offered = cube.side, cube.offered
    before, progress = ui.animate("cube", side, 0.35)
    progress = 1 - (1 - progress) ** 3
    homes = {
        None: (table.centre[0], table.centre[1] if large else table.y + 30),
        Player.WHITE: (table.x + 72, table.centre[1]),
        Player.BLACK: (table.right - 72, table.centre[1]),
    }
    centre, size = between(homes[before], homes[side], progress), 40 if side is None and not large else 92
    draw_cube(ui.canvas, centre, size, cube.value, GOLD if offered else PAPER)
    if offered:
        ui.canvas.circle((centre[0] + 42, centre[1] - 42), 18, CARD)
        draw_icon(ui.canvas, "help", (centre[0] + 42, centre[1] - 42), 22, TEXT)
