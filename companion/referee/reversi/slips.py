"""Naming what is wrong with a Reversi board, and saying how to mend it."""

from enum import StrEnum
from typing import NamedTuple

from companion.game.events import Move
from companion.game.options import Options
from companion.language import N_
from companion.referee.account import WrongBoard
from companion.referee.reversi.board import difference, occupied
from companion.referee.reversi.lines import LineToFlip
from companion.referee.view import Slip
from companion.rules.player import Player
from companion.rules.reversi import Position, mask_of, squares_in
from companion.rules.reversi import Reason as Why
from companion.text import Text, phrase

MOST_NAMED = 5


class SlipKind(StrEnum):
    ILLEGAL_SQUARE = "illegal_square"
    WRONG_COLOUR = "wrong_colour"
    OUT_OF_TURN = "out_of_turn"
    MISSED_FLIP = "missed_flip"
    EXTRA_FLIP = "extra_flip"
    DISC_FLIPPED = "disc_flipped"
    DISC_REMOVED = "disc_removed"
    KNOCKED_ASIDE = "knocked_aside"
    BOARD_CHANGED = "board_changed"
    NOT_COMPANIONS_MOVE = "not_companions_move"


WHY_ILLEGAL = {
    Why.OCCUPIED: N_("There is already a disc on {square}."),
    Why.NOT_ADJACENT: N_("A disc on {square} touches none of the opponent's discs."),
    Why.NOTHING_CAPTURED: N_("A disc on {square} captures nothing."),
    Why.GAME_OVER: N_("The game is over."),
}
STAYS = N_("A disc stays on its square for the whole game.")
WORDS = {  # the message, and the rule
    SlipKind.ILLEGAL_SQUARE: (
        WHY_ILLEGAL[Why.NOTHING_CAPTURED],
        N_("A new disc must trap the opponent's discs in a line with one of yours."),
    ),
    SlipKind.WRONG_COLOUR: (
        N_("The disc on {square} has the wrong side up."),
        N_("Put each new disc down with your own colour up."),
    ),
    SlipKind.OUT_OF_TURN: (
        N_("{name} played out of turn."),
        N_("You move twice in a row only when your opponent cannot move."),
    ),
    SlipKind.MISSED_FLIP: (
        N_("{name} did not flip {squares}."),
        N_("Flip every disc that the new disc traps, in every direction."),
    ),
    SlipKind.EXTRA_FLIP: (
        N_("{name} flipped too much: {squares}."),
        N_("Flip only the discs trapped in a straight line from the new disc."),
    ),
    SlipKind.DISC_FLIPPED: (
        N_("No move has flipped {squares}."),
        N_("Discs are flipped only when a new disc traps them."),
    ),
    SlipKind.DISC_REMOVED: (N_("There is no longer a disc on {squares}."), STAYS),
    SlipKind.KNOCKED_ASIDE: (N_("A disc has been knocked aside at {squares}."), STAYS),
    SlipKind.BOARD_CHANGED: (N_("The board is not as I last saw it."), STAYS),
    SlipKind.NOT_COMPANIONS_MOVE: (
        N_("That is not the move I chose."),
        N_("Make my move on the board just as it is shown."),
    ),
}


class Finding(NamedTuple):
    reason: SlipKind
    squares: int
    target: Position  # the board, mended
    player: Player | None = None
    slow: float = 0.0  # the share of the patience to allow, as this may be a take-back under way
    half_made: bool = False  # it may be a move under way, which gets all the patience


class BadBoard(NamedTuple):
    board: Position
    finding: Finding
    line: LineToFlip  # the nearest legal way there, of at most one move


def find(line: LineToFlip, table: Position, last: Move | None) -> Finding:
    """Name the slip on a table that differs from the best line's result."""
    target, wrong = line.result, line.wrong
    stray, missing = wrong & ~occupied(target), wrong & ~occupied(table)
    undone = (
        SlipKind.DISC_REMOVED if wrong == missing else SlipKind.MISSED_FLIP
    )  # or in the hand, being turned
    if line.unfinished:
        return Finding(undone, wrong, target, line.steps[-1].before.turn, half_made=True)
    if last and not line.steps and not wrong & ~mask_of(map(target.square, last.flips)):
        # The move looked whole while a hand hid its flips.
        return Finding(undone, wrong, target, last.player, half_made=True)
    if stray.bit_count() > 2 or missing.bit_count() > 3:
        return Finding(SlipKind.BOARD_CHANGED, wrong, target)
    if missing:
        base = line.base
        moved = (occupied(table) & ~occupied(base)).bit_count() == missing.bit_count()
        knocked = moved and not difference(base, table) & occupied(base) & ~missing
        taking_back = last is not None and missing == 1 << base.square(last.move)
        reason = SlipKind.KNOCKED_ASIDE if knocked else SlipKind.DISC_REMOVED
        return Finding(
            reason, missing, base if knocked else target, slow=0.6 if taking_back else 0.5 * (not knocked)
        )
    for step in line.steps:
        if wrong >> step.square & 1 and step is line.steps[-1]:
            return Finding(SlipKind.WRONG_COLOUR, 1 << step.square, target, step.before.turn)
        unflipped = wrong & step.flips & table.discs(step.before.turn.opponent)
        if unflipped and (stray or step is not line.steps[-1]):
            return Finding(SlipKind.MISSED_FLIP, unflipped, target, step.before.turn)
    if stray:
        return _stray_disc(target, table, stray & -stray)
    if line.steps:
        step = line.steps[-1]
        extra = wrong & ~step.flips
        own = not extra & ~table.discs(step.before.turn)
        return Finding(SlipKind.EXTRA_FLIP if own else SlipKind.DISC_FLIPPED, extra, target, step.before.turn)
    return _flips_alone(target, table, wrong, last)


def _stray_disc(position: Position, table: Position, disc: int) -> Finding:
    (square,) = squares_in(disc)
    turn = position.turn
    if table.at(square) is turn:
        return Finding(SlipKind.ILLEGAL_SQUARE, disc, position, turn)
    flipped = table.discs(turn.opponent) & position.discs(turn)
    if position.flips(square) and not flipped and not position.with_turn(turn.opponent).flips(square):
        return Finding(SlipKind.WRONG_COLOUR, disc, position.play(square), turn)
    return Finding(SlipKind.OUT_OF_TURN, disc, position, turn.opponent)


def _flips_alone(position: Position, table: Position, wrong: int, last: Move | None) -> Finding:
    # Some players flip first, and put the disc down last.
    early = any(not wrong & ~mask_of(position.flips(square)) for square in position.legal_moves)
    if last and not wrong & ~table.discs(last.player) and not early:
        return Finding(SlipKind.EXTRA_FLIP, wrong, position, last.player)
    return Finding(SlipKind.DISC_FLIPPED, wrong, position, half_made=early)


def listed(position: Position, squares: int) -> str:
    names = position.names(squares_in(squares))
    return ", ".join(names[:MOST_NAMED]) + " …" * (len(names) > MOST_NAMED)


def worded(wrong: WrongBoard, options: Options) -> Slip:
    finding, table = wrong.fault.finding, wrong.fault.board
    message, rule = WORDS[finding.reason]
    target, first = finding.target, squares_in(finding.squares)[0]
    if finding.reason is SlipKind.ILLEGAL_SQUARE:
        message = WHY_ILLEGAL[target.why_illegal(first) or Why.NOTHING_CAPTURED]
    values: dict[str, str | Text] = {"square": target.name(first), "squares": listed(target, finding.squares)}
    if finding.player:
        values["name"] = options.name(finding.player)
    return Slip(
        finding.reason.value, phrase(message, **values), _fix(table, target), Text(rule), finding.player
    )


def _fix(table: Position, target: Position) -> Text:
    wrong = difference(table, target)
    off, on = wrong & ~occupied(target), wrong & ~occupied(table)
    flip = wrong & ~off & ~on
    if not wrong:
        template = N_("Push the disc back inside its square.")
    elif (
        on
        and off
        and not flip
        and on.bit_count() == 1
        and table.count(Player.BLACK) == target.count(Player.BLACK)
    ):
        template = N_("Move the disc from {off} to {on}.")
    elif on.bit_count() == 1 and wrong == on:
        template = N_("Put a black disc on {on}.") if on & target.black else N_("Put a white disc on {on}.")
    elif on or wrong.bit_count() > 2 * MOST_NAMED:
        template = N_("Make the board match the picture, or accept it as it is.")
    elif off:
        template = N_("Clear {off} and flip {flip}.") if flip else N_("Take the disc off {off}.")
    else:
        template = N_("Flip {flip}.")
    return phrase(template, off=listed(table, off), on=listed(table, on), flip=listed(table, flip))
