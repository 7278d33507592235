"""The players' cards, the dice, and the words for a match and its result."""

from companion.language import N_, _, ngettext
from companion.referee.events import Ending
from companion.referee.view import BackgammonView, Phase, ReversiView, View
from companion.rules.player import Player
from companion.screen.boards.colours import FELT, legible
from companion.screen.boards.pieces import draw_piece, draw_tumbling_die
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import BRICK, CARD, CORAL, EDGE, GOLD, INK, PAPER, QUIET, TEXT, ink_on, mix
from companion.screen.ui import Ui
from companion.screen.widgets import Paragraph, draw_paragraphs

SEATS = (Player.WHITE, Player.BLACK)  # left to right, as their buttons are
WINS = {1: N_("Single game"), 2: N_("Gammon"), 3: N_("Backgammon")}
ENDINGS = {
    Ending.DROPPED: N_("The double was dropped"),
    Ending.RESIGNED: N_("By resignation"),
    Ending.TIME: N_("Time ran out"),
}
SHORT_OF_TIME = 20


def name_of(view: View, player: Player) -> str:
    return str(view.options.name(player))


def score_of(view: View, player: Player) -> int:
    if isinstance(view, ReversiView):
        return view.position.count(player)
    assert isinstance(view, BackgammonView)
    if view.result and view.result.score:
        return view.result.score[SEATS.index(player)]
    return view.match.score(player)


def clock_text(view: View, player: Player) -> str:
    if view.clocks is None:
        return ""
    minutes, seconds = divmod(max(0, getattr(view.clocks, player)), 60)
    return f"{minutes}:{seconds:02}"


def draw_player(canvas: Canvas, box: Box, view: View, player: Player, figure: str, note: str = "") -> None:
    """A card that lights up, and points at the prompt below it, on the player's turn."""
    winner = view.result is not None and view.result.winner is player
    lit = winner or (view.turn is player and view.phase is not Phase.OVER)
    face, ink, quiet = (GOLD, INK, mix(INK, GOLD, 0.15)) if lit else (CARD, TEXT, QUIET)
    canvas.rect(box, face)
    if lit:
        x, y = box.at(0.5, 1)
        canvas.polygon([(x - 12, y - 1), (x + 12, y - 1), (x, y + 9)], face)
    unit = min(box.h / 92, box.w / 140)
    top, below = box.inset(9 * unit, 4 * unit).cut_top(30 * unit)
    disc, name = top.cut_left(24 * unit, 6 * unit)
    colour = legible(view.palette, FELT).of(player)
    draw_piece(canvas, disc.centre, 12 * unit, colour)
    if winner or view.options.companion is player:
        draw_icon(canvas, "star" if winner else "robot", disc.centre, 14 * unit, ink_on(colour))
    canvas.text(name_of(view, player), name, 21 * unit, ink, bold=True, foreign=True)
    if clocks := view.clocks:
        if clocks.delay > 0 and clocks.running is player:
            note = _("+{count} s").format(count=clocks.delay)
        side, below = below.cut_right(below.w * 0.62 if figure else below.w)
        hurried = getattr(clocks, player) <= SHORT_OF_TIME
        time = Paragraph(
            clock_text(view, player),
            (27 if figure else 48) * unit,
            (BRICK if lit else CORAL) if hurried else ink,
            bold=True,
        )
        lines = [time, Paragraph(note, 15 * unit, quiet)]
        draw_paragraphs(canvas, side, lines, gap=-3, across=RIGHT if figure else MIDDLE, down=MIDDLE)
    elif note:
        foot, below = below.cut_bottom(18 * unit, -2 * unit)
        canvas.text(note, foot, 15 * unit, quiet, across=MIDDLE)
    if figure:
        canvas.text(
            figure, below.inset(0, -5 * unit), (40 if note else 46) * unit, ink, bold=True, across=MIDDLE
        )


def draw_players(canvas: Canvas, box: Box, view: View) -> None:
    pips = view.pips if isinstance(view, BackgammonView) else None
    for seat, (player, card) in enumerate(zip(SEATS, box.columns(2, 8), strict=True)):
        note = _("{count} pips").format(count=pips[seat]) if pips else ""
        draw_player(canvas, card, view, player, str(score_of(view, player)), note)


def throw_progress(ui: Ui, view: BackgammonView) -> float:
    """Real dice have already come to rest by the time that they are read."""
    return ui.animate("throw", view.throws, 0.55)[1] if view.options.electronic_dice else 1


def draw_dice(ui: Ui, box: Box, view: BackgammonView) -> None:
    """The roll, as large as the box allows. A die that is played, or cannot be, is small and dim."""
    progress = throw_progress(ui, view)
    faces, left = list(view.dice), list(view.dice_left)
    following = view.phase is Phase.MOVE and view.position is not None and None not in faces
    if following and len(faces) == 2 and faces[0] == faces[1]:
        faces *= 2
    if not faces:
        return
    size = min(box.h, box.w / (len(faces) * 1.14))
    opening = view.phase is Phase.OPENING or (
        view.phase is Phase.MOVE and view.rolls and view.rolls[-1].opening
    )
    places = Box.around(box.centre, size * 1.14 * len(faces), size).columns(len(faces))
    for nth in reversed(range(len(faces))):
        face, centre = faces[nth], places[nth].centre
        colour = FELT.dark if opening and nth == 1 and view.options.electronic_dice else PAPER
        if following and face not in left:
            draw_tumbling_die(ui.canvas, centre, size * 0.68, face, EDGE, 1, nth)
            continue
        if face in left:
            left.remove(face)
        draw_tumbling_die(ui.canvas, centre, size, face, colour, progress, nth)


def match_text(view: BackgammonView) -> str:
    if view.match.crawford:
        return _("Crawford game: no doubling")
    if view.match.rules.money:
        return _("Money play")
    if view.match.post_crawford:
        return _("Post-Crawford · to {length}").format(length=view.match.rules.length)
    return _("Match to {length}").format(length=view.match.rules.length)


def result_lines(view: View) -> list[str]:
    """What there is to say of a result, beyond who won."""
    result = view.result
    if result is None:
        return []
    lines = [_(ENDINGS[result.ending])] if result.ending in ENDINGS else []
    if result.points is not None:
        points = ngettext("{count} point", "{count} points", result.points).format(count=result.points)
        lines.append(f"{_(WINS[result.times])} · {points}" if result.times in (2, 3) else points)
    elif result.score and result.score != (result.white, result.black):
        lines.append(
            _("Tournament score: {white}–{black}").format(white=result.score[0], black=result.score[1])
        )
    return lines
