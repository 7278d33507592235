"""The words for a match, its result and what the camera cannot see."""

import re

from companion.language import N_, _, ngettext
from companion.presenter.boards import NO_MARKS, numbered_for
from companion.presenter.host import State
from companion.referee.events import Ending
from companion.referee.options import Options
from companion.referee.view import BackgammonView, ReversiView, View
from companion.rules.backgammon import BAR, Variant
from companion.rules.player import Player
from companion.tutor.views import Marks
from vision.evidence import Sight

SEATS = (Player.WHITE, Player.BLACK)  # left to right, as their buttons are
GAMES = {"reversi": N_("Reversi"), "backgammon": N_("Backgammon")}
VARIANTS = {Variant.NACKGAMMON: N_("Nackgammon"), Variant.TAVLA: N_("Tavla")}
WINS = {1: N_("Single game"), 2: N_("Gammon"), 3: N_("Backgammon")}
PLACES = {"bar": N_("bar"), "off": N_("off")}
ENDINGS = {
    Ending.DROPPED: N_("The double was dropped"),
    Ending.RESIGNED: N_("By resignation"),
    Ending.TIME: N_("Time ran out"),
}
BLIND = {
    Sight.HAND: N_("A hand is over the board"),
    Sight.DARK: N_("It is too dark to see"),
    Sight.NO_BOARD: N_("The board is out of view"),
    None: N_("No camera"),
}
TROUBLES = {
    "dark": (N_("It is too dark"), N_("Switch on a lamp.")),
    "blurred": (
        N_("The picture is blurred"),
        N_("Wipe the lens, and focus it or move the camera further away."),
    ),
    "cut_off": (N_("The board is cut off"), N_("Move the board, or raise the camera until all of it shows.")),
    "no_board": (N_("No board in view"), N_("Point the camera at the whole board, with the pieces set out.")),
    "glare": (N_("There is glare on the board"), N_("Move the lamp to one side, or shade the board.")),
    "steep": (N_("The angle is too steep"), N_("Move the camera so that it looks more straight down.")),
}


def name_of(view: View, player: Player) -> str:
    return str(view.options.name(player))


def score_of(view: View, player: Player) -> int:
    if isinstance(view, ReversiView):
        return view.position.count(player)
    assert isinstance(view, BackgammonView)
    if view.result and view.result.score:
        return view.result.score[SEATS.index(player)]
    return view.match.score(player)


def match_text(view: BackgammonView) -> str:
    if view.options.guided:
        return _("First game")
    if view.match.crawford:
        return _("Crawford game: no doubling")
    if view.match.post_crawford:
        return _("Post-Crawford · to {length}").format(length=view.match.rules.length)
    return rules_text(view.options)


def rules_text(options: Options) -> str:
    """Of backgammon: the match's length, after any variant."""
    length = length_text(options.length)
    return f"{_(VARIANTS[options.variant])} · {length}" if options.variant in VARIANTS else length


def length_text(length: int) -> str:
    return _("Match to {length}").format(length=length) if length else _("Single games")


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


def last_move_text(view: View, marks: Marks = NO_MARKS) -> str:
    """By the numbers that the board bears. Notation is by the mover's own, so the other side's get arrows."""
    if not isinstance(view, ReversiView | BackgammonView) or view.last is None:
        return ""
    move = view.last.move
    if isinstance(view, BackgammonView) and numbered_for(view, marks) is not view.last.player:
        move = re.sub(r"(?<![(\d])\d+", lambda point: str(BAR - int(point[0])), move)
        move = move.replace("/", "→").replace(" ", ", ")
    move = re.sub("bar|off", lambda place: _(PLACES[place[0]]), move)
    return f"{name_of(view, view.last.player)}: {move or _('no move')}"


def camera_advice(state: State) -> tuple[str, str, str]:
    """For aiming it: an icon, how things stand, and what to do."""
    troubles = [words for trouble, words in TROUBLES.items() if trouble in state.troubles]
    if state.sight is None:
        return "blind", _("No camera"), _("Check its cable. Dice, clock and lessons work without it.")
    if troubles:
        return "warning", _(troubles[0][0]), _(troubles[0][1])
    if state.look is None:
        return "eye", _("Looking for a board"), _("Set out the pieces under the camera.")
    return "tick", _("I can see the board"), _("Check that the lines lie on it.")


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(max(0, int(seconds)), 60)
    return f"{minutes}:{rest:02}"
