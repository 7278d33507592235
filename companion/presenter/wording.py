"""The words for a match, its result and what the camera cannot see."""

from collections.abc import Sequence

from companion.game.events import GameOver
from companion.language import N_, _, ngettext
from companion.rules.ending import Ending
from vision.evidence import Look, Sight

WINS = {1: N_("Single game"), 2: N_("Gammon"), 3: N_("Backgammon")}
ENDINGS = {
    Ending.DROPPED: N_("The double was dropped"),
    Ending.RESIGNED: N_("By resignation"),
    Ending.TIME: N_("On time"),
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
REPORT_CONTENTS = N_(
    "It holds what was seen and pressed in this game, and five minutes of pictures of the board. "
    "Nothing has been sent anywhere."
)


def length_text(length: int) -> str:
    return _("Match to {length}").format(length=length) if length else _("Single games")


def points_text(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def result_lines(result: GameOver) -> list[str]:
    """What there is to say of a result, beyond who won."""
    lines = [_(ENDINGS[result.ending])] if result.ending in ENDINGS else []
    if result.points:
        points = points_text(result.points)
        lines.append(f"{_(WINS[result.times])} · {points}" if result.times in (2, 3) else points)
    elif result.score and result.score != (result.white, result.black):
        lines.append(
            _("Tournament score: {white}–{black}").format(white=result.score[0], black=result.score[1])
        )
    return lines


def camera_advice(sight: Sight | None, look: Look | None, found: Sequence[str]) -> tuple[str, str, str]:
    """For aiming it: an icon, how things stand, and what to do."""
    troubles = [words for trouble, words in TROUBLES.items() if trouble in found]
    if sight is None:
        return "blind", _("No camera"), _("Check its cable. Dice, clock and lessons work without it.")
    if troubles:
        return "warning", _(troubles[0][0]), _(troubles[0][1])
    if look is None:
        return "eye", _("Looking for a board"), _("Set out the pieces under the camera.")
    return "tick", _("I can see the board"), _("Check that the lines lie on it.")


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(max(0, int(seconds)), 60)
    return f"{minutes}:{rest:02}"
