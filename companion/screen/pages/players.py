"""The players' cards and the dice."""

from collections.abc import Sequence

from companion.presenter.colours import FELT, Colours
from companion.presenter.scene import Card, Scene
from companion.presenter.shades import mix
from companion.screen.boards.pieces import draw_piece, draw_tumbling_die
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import BRICK, CARD, CORAL, EDGE, GOLD, INK, PAPER, QUIET, TEXT, ink_on
from companion.screen.ui import Ui
from companion.screen.widgets import Paragraph, draw_paragraphs


def card_height(card: Card) -> float:
    return 92 if card.score or card.clock else 58 if card.note else 40


def draw_card(canvas: Canvas, box: Box, card: Card, colours: Colours) -> None:
    """A card that lights up, and points at the prompt below it, on the player's turn."""
    lit, figure, note = card.lit, card.score, card.note
    face, ink, quiet = (
        (GOLD, INK, INK if canvas.theme.large else mix(INK, GOLD, 0.15)) if lit else (CARD, TEXT, QUIET)
    )
    canvas.rect(box, face)
    if lit:
        x, y = box.at(0.5, 1)
        canvas.polygon([(x - 12, y - 1), (x + 12, y - 1), (x, y + 9)], face)
    unit = min(box.h / card_height(card), box.w / 140)
    top, below = box.inset(9 * unit, 4 * unit).cut_top(30 * unit)
    disc, name = top.cut_left(24 * unit, 6 * unit)
    colour = (canvas.theme.board or colours).of(card.player)
    draw_piece(canvas, disc.centre, 12 * unit, colour)
    if card.winner or card.companion:
        draw_icon(canvas, "star" if card.winner else "robot", disc.centre, 14 * unit, ink_on(colour))
    canvas.text(card.name, name, 21 * unit, ink, bold=True, foreign=True)
    if card.clock:
        side, below = below.cut_right(below.w * 0.62 if figure else below.w)
        time = Paragraph(
            card.clock,
            (27 if figure else 48) * unit,
            (BRICK if lit else CORAL) if card.short_of_time else ink,
            bold=True,
        )
        lines = [time, Paragraph(note, 15 * unit, quiet)]
        draw_paragraphs(canvas, side, lines, gap=-3, across=RIGHT if figure else MIDDLE, down=MIDDLE)
    elif note:
        foot, below = below.cut_bottom((22 if canvas.theme.large else 18) * unit, -2 * unit)
        canvas.text(note, foot, 15 * unit, quiet, across=MIDDLE)
    if figure:
        canvas.text(
            figure, below.inset(0, -5 * unit), (40 if note else 46) * unit, ink, bold=True, across=MIDDLE
        )


def draw_cards(canvas: Canvas, box: Box, cards: Sequence[Card], colours: Colours) -> None:
    for card, half in zip(cards, box.columns(2, 8), strict=True):
        draw_card(canvas, half, card, colours)


def throw_progress(ui: Ui, scene: Scene) -> float:
    return ui.animate("throw", scene.throws, 0.55)[1]


def draw_dice(ui: Ui, box: Box, scene: Scene) -> None:
    """The roll, as large as the box allows. A die that is played, or cannot be, is small and dim."""
    progress, dice = throw_progress(ui, scene), scene.dice
    if not dice:
        return
    size = min(box.h, box.w / (len(dice) * 1.14))
    places = Box.around(box.centre, size * 1.14 * len(dice), size).columns(len(dice))
    for nth, (face, spent, dark) in reversed(list(enumerate(dice))):
        if spent:
            draw_tumbling_die(ui.canvas, places[nth].centre, size * 0.68, face, EDGE, 1, nth)
        else:
            colour = FELT.dark if dark else PAPER
            draw_tumbling_die(ui.canvas, places[nth].centre, size, face, colour, progress, nth)
