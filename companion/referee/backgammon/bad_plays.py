"""The steps of a turn that ends in a wrong board: the slip, tries at mending it, and its standing."""

from collections.abc import Iterator
from itertools import accumulate
from math import inf

import numpy as np

from companion.game import events as e
from companion.referee.account import WrongBoard
from companion.referee.backgammon import costs, slips
from companion.referee.backgammon.board import accounted_for, as_seen, displaced, outcomes, position_of
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.plays import FITS, Option, in_hand, options_for, played, with_roll
from companion.referee.backgammon.slips import BadPlay
from companion.referee.backgammon.table import MatchAccount, Stage, lawful_pieces, with_turn
from companion.referee.follower import Worthwhile
from companion.rules.backgammon import OFF, ROLLS, Dice, Position, progress
from companion.rules.backgammon.steps import dice_to_play
from vision.evidence import Floats

SMALL = 3  # checkers away from a legal play; people slip in small ways, so more means that we have lost track
MOST_PLACES = 4  # that are charged for
RECOUNT = 2.0  # still seconds before warning of what may be a miscount, which the next look can show


def slipped(
    account: MatchAccount, owed: Floats, seen: Seen, worthwhile: Worthwhile
) -> Iterator[MatchAccount]:
    """The board as it is seen, as a wrong try at each of the nearest legal plays."""
    (position, turn), before = in_hand(account), lawful_pieces(account)
    if turn.in_gap and (seen.gap or not turn.throw.known):
        return
    for option in options_for(account, np.minimum(owed, costs.MISPLAYED.cost), FITS + 0.1, worthwhile)[:2]:
        pieces = as_seen(option.pieces, owed, seen.places)
        pieces, vanished, surplus = accounted_for(pieces, option.pieces, before, owed)
        wrong, board = pieces != option.pieces, position_of(pieces, turn.mover, account.table.layout)
        unasked = turn.wanted not in (None, option.play.result)
        # Dice that are lifted with nothing moved are only thrown again.
        if (
            not (wrong.any() or unasked)
            or (pieces == before).all()
            or displaced(pieces, option.pieces) > SMALL
        ):
            continue
        if not turn.throw.known and _may_be_under_way(position, board):
            continue
        # The opponent's checkers have been charged for while the turn went on.
        own = wrong & seen.explained_by(turn.mover)[np.arange(len(before)), before]
        slip = (
            with_roll(account, seen.t, option.dice).costing(option.dice_cost).taking(costs.SLIP, wrong.any())
        )
        slip = slip.taking(costs.MISPLAYED, min(own.sum(), MOST_PLACES))
        slip = slip.taking(costs.VANISHED, vanished).taking(costs.SURPLUS, surplus > 0)
        yield _misplayed(slip.showing(pieces, seen.as_turn_begins[turn.mover.opponent]), option.dice, seen)


def _may_be_under_way(position: Position, board: Position) -> bool:
    """A checker is in the hand, or some roll allows as much as has been played."""
    lifted, pips = board.mover[OFF] > position.mover[OFF], position.pips[0] - board.pips[0]
    # Searching a roll is slow, and with none borne off its dice must add up to the pips moved.
    rolls = (dice for dice in ROLLS if pips in (*dice, *accumulate(dice_to_play(dice))))
    return lifted or board == position or any(progress(position, dice, board) for dice in rolls)


def being_mended(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The slip is still there, has become another, or is taken back. Checkers are tried as in any turn."""
    assert account.wrong
    (_, turn), costs_now, dice = in_hand(account), seen.places.costs, account.wrong.fault.dice
    tried = seen.during_turn[turn.mover]
    yield account.showing(account.pieces, np.where(seen.explained_by(turn.mover), costs_now, tried))
    pieces = as_seen(account.pieces, account.owed(costs_now), seen.places)
    if (pieces != account.pieces).any():
        later = account.showing(account.pieces, tried).showing(pieces, costs_now)
        if (pieces == lawful_pieces(account)).all():
            yield with_turn(later._replace(wrong=None), turn._replace(stage=Stage.OPEN_ENDED))
        elif not _is_lawful(later, dice):
            yield _misplayed(later, dice, seen)


def _is_lawful(account: MatchAccount, dice: Dice) -> bool:
    """Whether its pieces show a play of these dice, and the one that was asked for."""
    position, turn = in_hand(account)
    plays, pieces = outcomes(position, dice, turn.mover, account.table.layout)
    fits = np.flatnonzero((pieces == account.pieces).all(axis=1))
    return any(turn.wanted in (None, plays[n].result) for n in fits)


def _misplayed(account: MatchAccount, dice: Dice, seen: Seen) -> MatchAccount:
    """With its pieces as a wrong play of these dice. Where the fault may be ours, it is never warned of."""
    position, turn = in_hand(account)
    board = position_of(account.pieces, turn.mover, account.table.layout)
    fault = BadPlay(turn.mover, position, dice, board, turn.wanted, turn.throw.known)
    miscount = board.opponent[OFF] > position.opponent[OFF] or (
        board.mover[OFF] > position.mover[OFF] and not board.all_home
    )
    wait = inf if account.history.is_suspect else RECOUNT * bool(miscount or turn.wanted)
    wrong = WrongBoard((account.state.number, position), fault, seen.t, wait=wait)
    return with_turn(account, turn._replace(stage=Stage.SLIPPED))._replace(wrong=wrong)


def standing(account: MatchAccount, seen: Seen) -> MatchAccount:
    """Go on from a wrong board: as a play where the mover made one, and else as an edit."""
    assert account.wrong
    fault: BadPlay = account.wrong.fault
    finding, board = slips.named(fault), slips.one_colour_a_point(fault.position, fault.board)
    if finding.reason in (slips.BOARD_CHANGED, slips.OUT_OF_TURN):
        return with_turn(account, None).left_standing(seen.t, e.Edit(board.id, fault.mover))
    option = Option(0, 0, fault.dice, slips.as_played(fault.position, board), account.pieces)
    stood = finding.reason != slips.NOT_COMPANIONS_MOVE
    account = played(account, option, seen, stood).left_standing(seen.t)
    return account if board == fault.board else account.excused(lawful_pieces(account), seen.places.costs)
