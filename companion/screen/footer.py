"""The strip that shows what each button does now. Touching a part of it presses that button."""

from functools import partial

from companion.language import N_, _
from companion.presenter.colours import FELT
from companion.presenter.guard import REACTION
from companion.referee.commands import Button
from companion.screen.boards.pieces import draw_cube, draw_piece
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import CARD, FAINT, GOLD, INK, NIGHT, QUIET, SHELF, SKY, TEXT
from companion.screen.ui import Control, Target, Ui

BUTTON_NAMES = {
    Button.WHITE: N_("White"),
    Button.BLACK: N_("Black"),
    Button.CUBE: N_("Cube"),
    Button.HELP: N_("Help"),
}
KEYS = {Button.WHITE: "w", Button.BLACK: "b", Button.CUBE: "c", Button.HELP: "h"}


def draw_button(canvas: Canvas, button: Button, centre: Point, radius: float) -> None:
    if button.player:
        draw_piece(canvas, centre, radius, FELT.of(button.player))
    elif button is Button.CUBE:
        draw_cube(canvas, centre, radius * 1.9, 64, GOLD)
    else:
        canvas.circle(centre, radius, SKY)
        draw_icon(canvas, "help", centre, radius * 1.3, INK)


def footer_height(canvas: Canvas) -> float:
    return 66 if canvas.theme.large else 58


def draw_footer(ui: Ui, box: Box, extras: dict[str, Control]) -> None:
    """`extras` are icons, by name, at the right-hand end."""
    canvas, controls = ui.canvas, ui.page.controls(ui)
    opens_menu = _("Menu"), _("Pause")
    canvas.rect(box, SHELF, 0)
    box = box.inset(10, 5)
    for icon, (name, act, _pause) in extras.items():
        cell, box = box.cut_right(48, 6)
        canvas.rect(cell, CARD, 10)
        draw_icon(canvas, icon, cell.centre, 24, GOLD if icon == "warning" else TEXT)
        ui.shortcuts.append(Target(cell, name, act))
    for (button, name), cell in zip(BUTTON_NAMES.items(), box.columns(4, 6), strict=True):
        control, caption = controls.get(button), _(name)
        if not ui.snapshot.gpio:
            caption = _("{button} · key {key}").format(button=caption, key=KEYS[button].upper())
        elif button is Button.HELP and "menu" in extras and control and control.label not in opens_menu:
            caption = _("Hold for the menu")
        wait = ui.guard.wait(button, ui.now) if control and control.pause > REACTION else 0
        if wait:  # long enough to be noticed, so it is shown dim meanwhile
            ui.draw_again(wait)
        canvas.rect(cell, CARD if control and control.label and not wait else NIGHT, 10)
        glyph, words = cell.inset(6, 3).cut_left(30, 6)
        draw_button(canvas, button, glyph.centre, 14)
        above, below = words.cut_top(20 if canvas.theme.large else 15)
        if control and control.label:
            canvas.text(caption, above, 12, QUIET)
            canvas.text(control.label, below, 20, FAINT if wait else TEXT, bold=True)
        else:
            canvas.text(caption, words, 12, FAINT)
        if control:
            ui.shortcuts.append(Target(cell.inset(-3, -5), button, partial(ui.press, button)))
