"""What is shown of the game in play."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.language import _, ngettext
from companion.presenter.boards import NO_MARKS, Picture, colours_of, picture_of_view
from companion.presenter.colours import Colours
from companion.presenter.wording import (
    BLIND,
    SEATS,
    clock_text,
    last_move_text,
    match_text,
    name_of,
    result_lines,
    score_of,
)
from companion.referee.options import Board
from companion.referee.view import BackgammonView, Phase, ReversiView, View
from companion.rules.player import Player
from companion.tutor.views import Marks, Teaching, Topic
from vision.evidence import Sight

SHORT_OF_TIME = 20


@dataclass(frozen=True)
class Card:
    """A player's."""

    player: Player
    name: str
    score: str  # empty for a plain Reversi clock
    clock: str  # empty with no clock
    note: str  # what is left of the delay, or else the pip count
    lit: bool  # they are waited for, or have won
    winner: bool
    short_of_time: bool
    companion: bool


class ShownDie(NamedTuple):
    face: int | None  # None is unclear
    spent: bool  # played, or not playable
    dark: bool  # Black's die of the opening roll


@dataclass(frozen=True)
class ShownCube:
    value: int
    side: Player | None  # its owner, or whoever must take or drop it
    offered: bool


@dataclass(frozen=True)
class Scene:
    game: str
    board: Picture | None  # None for a board that is not followed
    colours: Colours
    cards: tuple[Card, ...]
    match: str
    dice: tuple[ShownDie, ...]
    cube: ShownCube | None
    prompt: str
    refusal: str
    warning: tuple[str, str, str] | None  # what is wrong, how to mend it, and the rule
    result: tuple[str, ...]
    status: str
    advice: str
    doubts: str  # that some are open, if any are


def scene_of(view: View, sight: Sight | None, teaching: Teaching | None = None) -> Scene:
    """With no `teaching` it holds no help for the players, as befits spectators."""
    picture, slip = picture_of_view(view, marks_of(view, teaching) if teaching else NO_MARKS), view.warning
    match = view if isinstance(view, BackgammonView) else None
    unseen = view.options.board is Board.UNSEEN or (match and not match.points)
    return Scene(
        view.game,
        None if unseen else picture,
        colours_of(picture, view.palette),
        tuple(card_of(view, player) for player in SEATS),
        match_text(match) if match else "",
        dice_of(match) if match and not view.result else (),
        cube_of(match) if match else None,
        str(view.prompt),
        str(view.refusal or ""),
        (str(slip.message), str(slip.fix), str(slip.rule)) if slip else None,
        tuple(result_lines(view)),
        blindness(view, sight) or status_of(view, teaching.marks if teaching else NO_MARKS),
        str(teaching.text or "") if teaching else "",
        doubts_text(view),
    )


def card_of(view: View, player: Player) -> Card:
    clocks, note = view.clocks, ""
    winner = view.result is not None and view.result.winner is player
    if clocks and clocks.delay > 0 and clocks.running is player:
        note = _("+{count} s").format(count=clocks.delay)
    elif isinstance(view, BackgammonView) and view.pips:
        note = _("{count} pips").format(count=view.pips[SEATS.index(player)])
    plain_clock = isinstance(view, ReversiView) and view.options.board is Board.UNSEEN
    return Card(
        player,
        name_of(view, player),
        "" if plain_clock else str(score_of(view, player)),
        clock_text(getattr(clocks, player)) if clocks else "",
        note,
        lit=winner or (view.turn is player and view.phase is not Phase.OVER),
        winner=winner,
        short_of_time=clocks is not None and getattr(clocks, player) <= SHORT_OF_TIME,
        companion=view.options.companion is player,
    )


def dice_of(view: BackgammonView) -> tuple[ShownDie, ...]:
    """Doubles on a followed board are four dice. Of equal dice, the first are the spent ones."""
    if view.last and view.phase is Phase.ROLL and not view.dice:  # they lie until the next throw
        return tuple(ShownDie(face, spent=True, dark=False) for face in view.last.dice)
    faces, left = list(view.dice), list(view.dice_left)
    following = view.phase is Phase.MOVE and view.position is not None and None not in faces
    if following and len(faces) == 2 and faces[0] == faces[1]:
        faces *= 2
    opening = view.phase in (Phase.OPENING, Phase.ROLL) or (  # tavla's lies until its winner rolls
        view.phase is Phase.MOVE and bool(view.rolls and view.rolls[-1].opening)
    )
    return tuple(
        ShownDie(
            face,
            spent=following and faces[nth:].count(face) > left.count(face or 0),
            dark=opening and nth == 1 and view.options.electronic_dice,
        )
        for nth, face in enumerate(faces)
    )


def cube_of(view: BackgammonView) -> ShownCube | None:
    """The Crawford game has none, and nor has a game without the cube."""
    if view.phase is Phase.DOUBLED and view.offered:
        return ShownCube(view.offered, view.turn, offered=True)
    absent = view.match.crawford or not view.match.rules.cube
    return None if absent else ShownCube(view.match.cube.value, view.match.cube.owner, False)


def moves_on_screen(view: View, teaching: Teaching) -> bool:
    """A person is to choose a move on the drawn board."""
    waited_for = view.phase is Phase.MOVE and view.turn is not view.options.companion
    return (
        view.options.board is Board.SCREEN and waited_for and teaching.topic not in (Topic.OFFER, Topic.RULE)
    )


def marks_of(view: View, teaching: Teaching) -> Marks:
    if isinstance(view, ReversiView) and moves_on_screen(view, teaching):
        return replace(teaching.marks, legal=tuple(view.position.legal_moves))
    return teaching.marks


def blindness(view: View, sight: Sight | None) -> str:
    """Why the camera cannot see the board, if it cannot."""
    return _(BLIND.get(sight, "")) if view.options.board is Board.CAMERA else ""


def doubts_text(view: View) -> str:
    count = view.doubts
    return (
        ngettext("{count} doubt to check", "{count} doubts to check", count).format(count=count)
        if count
        else ""
    )


def is_paused(view: View) -> bool:
    return view.clocks is not None and view.clocks.paused and view.phase is not Phase.OVER


def status_of(view: View, marks: Marks = NO_MARKS) -> str:
    return _("The clock is paused") if is_paused(view) else last_move_text(view, marks)
