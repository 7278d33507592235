"""The steps of a game under way: moves, a move in progress, a slip, a slip that stands, and a take-back."""

from collections.abc import Iterator
from itertools import combinations
from math import inf

from companion.game import events as e
from companion.referee.account import Blame, Signal, WrongBoard
from companion.referee.doubts import LOST_TRACK
from companion.referee.follower import Worthwhile
from companion.referee.reversi import costs, slips
from companion.referee.reversi.board import difference, mask, occupied, patched, pieces_of, places_of
from companion.referee.reversi.lines import LineToFlip, Ply, Reading
from companion.referee.reversi.observation import Seen
from companion.referee.reversi.slips import BadBoard, Finding, SlipKind
from companion.referee.reversi.table import GameAccount, expected_in, reading_of
from companion.rules.reversi import mask_of, squares_in
from companion.text import phrase
from vision.evidence import Flags

MOST_LINES = 3  # followed from one account
MOST_TAKEN_BACK = 12
MOST_BACK_TO_START = 4  # moves; later than this, the start position is a new game
MOST_SQUARES = 8  # that are charged for at once, so that a cleared board costs no more
MOST_MISSING = 3  # discs; with more, the board is being cleared
FLIP_SLIPS = (SlipKind.MISSED_FLIP, SlipKind.EXTRA_FLIP)
IN_GAP = phrase("I did not see these moves, and worked them out from the board.")


def onward(
    account: GameAccount, seen: Seen, worthwhile: Worthwhile, moving: bool = False
) -> Iterator[GameAccount]:
    """The legal lines that fit best, and the likeliest wrong board. If `moving`, a disc has to be added."""
    reading, position = reading_of(account, seen), account.state.position
    lines = (
        [line for line in reading.lines(position) if line.steps or not moving]
        if account.state.playing
        else [LineToFlip(position, (), reading.wrong(position))]
    )
    lawful = sorted(
        (costs.MOVE.cost * len(line.steps) + reading.cost(line.result), n) for n, line in enumerate(lines)
    )
    for cost, n in lawful[:MOST_LINES]:
        if worthwhile(account.cost + cost) and not _unasked(account, lines[n]):
            yield played(account, lines[n], seen).taking(costs.MOVE, len(lines[n].steps))
    # The nearest line may rest on a disc that is only half seen, so the nearest that does not is tried too.
    laid = [line for line in lines if not any(reading.bare >> step.square & 1 for step in line.steps)]
    nearest = sorted(laid, key=lambda line: (_explained(account, line).cost, _stray_discs(line)))
    plain = [line for line in nearest if all(reading.filled >> step.square & 1 for step in line.steps)]
    for line in dict.fromkeys(nearest[:1] + plain[:1]):
        yield from _wrong_boards(account, line, reading, seen, worthwhile)
    if (
        account.state.playing
        and all(line.wrong for line in lines)
        and worthwhile(account.cost + costs.SLIP.cost)
    ):
        for slip in _unflipped_before_reply(account, reading, seen):
            yield from onward(standing(slip, seen.t), seen, worthwhile, moving=True)


def played(account: GameAccount, line: LineToFlip, seen: Seen) -> GameAccount:
    account = _overlooking_astray(_with_moves(account._replace(wrong=None), line, seen), seen)
    return account.showing(pieces_of(line.result, account.table.turns), seen.places.costs)


def _overlooking_astray(account: GameAccount, seen: Seen) -> GameAccount:
    astray = _astray(account, seen)
    account = account.taking(costs.ASTRAY, (astray & ~account.table.askew).bit_count())
    return account._replace(table=account.table._replace(askew=astray))


def _with_moves(account: GameAccount, line: LineToFlip, seen: Seen, most: int | None = None) -> GameAccount:
    """The same moves in another order can leave the same board, and a gap does not show which it was."""
    if (
        seen.gap
        and sum(each.result == line.result for each in reading_of(account, seen).lines(line.base)) > 1
    ):
        account = account.then(seen.t, e.Doubt(IN_GAP, seen.t))
    for before, square, after in line.steps[:most]:
        account = account.then(seen.t, *account.state.moving(before.turn, square, after))
    return account


def _astray(account: GameAccount, seen: Seen) -> int:
    return _squares(account, seen, seen.astray)


def _squares(account: GameAccount, seen: Seen, places: Flags) -> int:
    return mask(places[places_of(seen.size, account.table.turns)]) if places.any() else 0


def _unasked(account: GameAccount, line: LineToFlip) -> bool:
    return bool(line.steps) and expected_in(account, line.base) not in (None, line.steps[0].square)


def _explained(account: GameAccount, line: LineToFlip, half_made: bool = False) -> GameAccount:
    """Charged for the line's moves, and for what would explain the rest."""
    account = account.taking(costs.MOVE, len(line.steps))
    if line.unfinished or half_made:
        return account.taking(costs.UNDER_WAY)
    squares = min(line.wrong.bit_count(), MOST_SQUARES)
    account = account.taking(costs.SLIP, squares > 0).taking(costs.EACH_SQUARE, squares)
    return account.taking(costs.STRAY_DISC, min(_stray_discs(line), (MOST_SQUARES - squares) // 2))


def _stray_discs(line: LineToFlip) -> int:
    return (line.wrong & ~occupied(line.result)).bit_count()


def _changed(account: GameAccount, was: BadBoard, now: BadBoard) -> GameAccount:
    """Charged for going from one wrong board to another, or one could stand in for the rest of the game."""
    before, after, laid = was.board, now.board, occupied(was.line.base)
    added = bool(occupied(after) & ~occupied(before) & ~laid)
    if was.finding.half_made and now.finding.half_made:
        return account.taking(costs.MOVE, added)
    taken = bool(laid & ~occupied(after)) and not laid & ~occupied(before)
    account = account.taking(costs.EACH_SQUARE, min(difference(before, after).bit_count(), MOST_SQUARES))
    return account.taking(costs.MOVE, added).taking(costs.SLIP, added or taken or was.finding.half_made)


def _wrong_boards(
    account: GameAccount, line: LineToFlip, reading: Reading, seen: Seen, worthwhile: Worthwhile
) -> Iterator[GameAccount]:
    """All but the line's last move were made in full."""
    was: BadBoard | None = account.wrong.fault if account.wrong else None
    if _unasked(account, line):
        line = LineToFlip(line.base, line.steps[:1], reading.wrong(line.steps[0].after))
    *whole, last = line.steps or (None,)
    if whole:
        account = _with_moves(account._replace(wrong=None), line, seen, len(whole)).taking(
            costs.MOVE, len(whole)
        )
        line, was = LineToFlip(account.state.position, line.steps[-1:], line.wrong), None
    plainly = line
    # What was wrong, or was yet to be flipped, is taken to be so while it is out of sight.
    veiled = (last.flips if last else 0) | (difference(was.board, line.result) if was else 0)
    line = line._replace(wrong=line.wrong | veiled & reading.hidden & difference(reading.discs, line.result))
    board = patched(line.result, reading.discs, line.wrong)
    astray = _astray(account, seen) & ~account.table.askew
    if (expected := expected_in(account, line.base)) is not None and last and _unasked(account, line):
        finding = Finding(SlipKind.NOT_COMPANIONS_MOVE, 1 << last.square, line.base.play(expected))
        charged = account.taking(costs.SLIP)
    elif line.wrong:
        finding = slips.find(line, board, account.state.last)
        if finding.reason in FLIP_SLIPS:  # which explain no disc astray
            account = _overlooking_astray(account, seen)
        charged = _explained(account, plainly, finding.half_made and bool(plainly.wrong))
    elif astray and not last:
        finding = Finding(SlipKind.KNOCKED_ASIDE, astray, board, slow=0.5)
        charged = account.taking(costs.SLIP).taking(costs.EACH_SQUARE)
    else:
        return
    fault = BadBoard(board, finding, line)
    charged = _changed(account, was, fault) if was else charged
    if worthwhile(charged.cost):
        yield from _gone_wrong(charged, fault, seen)


def _gone_wrong(account: GameAccount, fault: BadBoard, seen: Seen) -> Iterator[GameAccount]:
    (board, finding, line), was, patience = fault, account.wrong, seen.options.still_seconds
    account = account.showing(pieces_of(board, account.table.turns), seen.places.costs)
    unchecked = _squares(account, seen, seen.places.hidden) & (
        account.table.unchecked if account.lost else -1
    )
    account = account._replace(table=account.table._replace(unchecked=unchecked))
    if was and (was.fault.board, was.fault.finding) == (board, finding):
        yield account.taking(costs.LINGERING, seen.signal is Signal.END and _is_overdue_move(was))
        return
    blame = _blame(account, fault, seen)
    since = was.since if was and was.blame is blame is Blame.LOST else seen.t
    wrong = WrongBoard(line.base, fault, since, blame, finding.slow * patience)
    if blame is Blame.CLEARING and was and was.lapse:  # what seemed under way was never finished
        account = account.taking(was.lapse)
    if blame is not Blame.SLIP:
        at_start = occupied(board).bit_count() == 4 + sum(seen.options.corners)
        yield account._replace(wrong=wrong).taking(costs.LINGERING, at_start)
        return
    if finding.half_made:
        wrong = wrong._replace(
            wait=inf if account.history.is_suspect else patience, lapse=costs.LEFT_HALF_MADE
        )
    if line.steps and board.is_over:  # no reply can follow, so it is time alone that lets this stand
        yield standing(account._replace(wrong=wrong), seen.t).taking(costs.LAST_STANDS)
        wrong = wrong._replace(wait=patience, lapse=costs.LAST_MENDED)
    yield account._replace(wrong=wrong)


def _blame(account: GameAccount, fault: BadBoard, seen: Seen) -> Blame:
    """Only a small slip is a player's, and only where we have been following the game well."""
    missing = (occupied(fault.line.base) & ~occupied(fault.board)).bit_count()
    unsure = seen.gap or account.lost
    if (missing > MOST_MISSING and not unsure) or not account.state.playing:
        return Blame.CLEARING
    if fault.finding.half_made or fault.finding.reason is SlipKind.NOT_COMPANIONS_MOVE:
        return Blame.SLIP
    jumped = fault.finding.reason is SlipKind.BOARD_CHANGED
    return Blame.LOST if unsure or jumped or account.history.is_suspect else Blame.SLIP


def _unflipped_before_reply(account: GameAccount, reading: Reading, seen: Seen) -> Iterator[GameAccount]:
    """A missed flip that was never seen before the next disc came down."""
    position = account.state.position
    new = occupied(reading.discs) & ~occupied(position)
    for square in position.legal_moves if 2 <= new.bit_count() <= 3 else ():
        if new >> square & 1:
            step = Ply(position, square, position.after(square))
            left = squares_in(step.flips & reading.wrong(step.after))
            for missed in {left, *combinations(left, 1), *combinations(left, 2)} - {()}:
                line = LineToFlip(position, (step,), mask_of(missed))
                board = patched(step.after, position, line.wrong)
                wrong = WrongBoard(position, BadBoard(board, slips.find(line, board, None), line), seen.t)
                slip = account._replace(wrong=wrong._replace(blame=Blame.LOST) if seen.gap else wrong)
                yield slip.taking(costs.MOVE).taking(costs.SLIP).taking(costs.EACH_SQUARE)


def played_past(account: GameAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[GameAccount]:
    """The players go on from a wrong board, or the recording ends with it."""
    wrong = account.wrong
    assert wrong
    if wrong.wait == inf:  # it was never warned of, since the fault may be ours
        account = account._replace(wrong=(wrong := wrong._replace(blame=Blame.LOST)))
    fault: BadBoard = wrong.fault
    laid = occupied(fault.board) | occupied(fault.line.base) * fault.finding.half_made
    uncovered = account.lost and account.table.unchecked & _squares(account, seen, seen.places.changed)
    if occupied(reading_of(account, seen).discs) & ~laid and not uncovered:
        stood = standing(account, seen.t).taking(costs.LOST_TRACK, wrong.blame is Blame.CLEARING)
        stood = stood.taking(costs.EDITED, stood.state.edited and not account.blameless)
        if worthwhile(stood.cost) and stood.state.playing:
            yield from onward(stood, seen, worthwhile, moving=True)
            if stood.state.edited:
                yield from onward(other_mover(stood, seen.t), seen, worthwhile, moving=True)
    elif seen.signal is Signal.END and _is_overdue_move(wrong):
        yield standing(account, seen.t)


def _is_overdue_move(wrong: WrongBoard) -> bool:
    return bool(wrong.fault.line.steps) and not wrong.lapse and wrong.blame is Blame.SLIP


def standing(account: GameAccount, t: float) -> GameAccount:
    """Go on from a wrong board: as a move where a player has put down one disc, and else as an edit."""
    wrong = account.wrong
    assert wrong
    if wrong.fault.finding.reason in FLIP_SLIPS and not wrong.fault.line.steps and not account.blameless:
        # The last move looked whole before its player had done flipping.
        account = account.back_to(*account.history.last_moves(1))._replace(wrong=wrong)
    state = account.state
    position, board = state.position, wrong.fault.board
    discs = squares_in(occupied(board) & ~occupied(position))
    one_disc = len(discs) == 1 and not occupied(position) & ~occupied(board)
    if one_disc and not account.blameless and (player := board.at(discs[0])):
        events = state.moving(player, discs[0], board)
    else:
        turn = position.turn.opponent if (board.empties - position.empties) % 2 and discs else position.turn
        events = state.editing(board.with_turn(turn)) if difference(board, position) else []
    if account.blameless:
        doubt: e.Event = e.Doubt(LOST_TRACK, wrong.since)
        history, guess = account.history, account.history.untried_guess
        if events and guess is not None:  # this guess replaces the last
            account, doubt = account.back_to(guess), history.events[guess + 1]
        return account._replace(wrong=None).then(t, *events[:1], doubt, *events[1:])
    if wrong.fault.finding.reason is SlipKind.KNOCKED_ASIDE and not events:
        account = account._replace(table=account.table._replace(askew=wrong.fault.finding.squares))
    return account.left_standing(t, *events)


def other_mover(account: GameAccount, t: float) -> GameAccount:
    """The guess at whose turn it is was wrong. Its doubt goes with the edit that replaces it."""
    position, guess = account.state.position, account.history.guess
    edit, *ending = account.state.editing(position.with_turn(position.turn.opponent))
    doubts = () if guess is None else account.history.events[guess + 1 : guess + 2]
    account = account if guess is None else account.back_to(guess)
    return account.then(t, edit, *doubts, *ending).taking(costs.OTHER_MOVER)


def taken_back(account: GameAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[GameAccount]:
    """A take-back shows by a disc's absence. Without one, any slip could be told as moves in another order.

    A slip that was left standing may also be mended a move or two later.
    """
    history, reading = account.history, reading_of(account, seen)
    position = history.state.position
    wrong = reading.wrong(position)
    gone = wrong & occupied(position) & ~occupied(reading.discs)
    indices = history.last_moves(MOST_TAKEN_BACK if gone else 3) if wrong else []
    for back, index in enumerate(indices, 1):
        base, stood = history.states[index].position, getattr(history.events[index], "stood", False)
        if stood and not gone:
            undone = account.back_to(index).taking(costs.MENDED_LATE)
        else:
            undone = account.back_to(index).taking(costs.TAKEN_BACK).taking(costs.FURTHER_BACK, back - 1)
        restarted = back > MOST_BACK_TO_START and occupied(base).bit_count() == 4 + sum(seen.options.corners)
        if restarted or not worthwhile(undone.cost):
            return
        if stood or (gone and (back <= 2 or not reading.wrong(base))):
            for line in reading.lines(base):
                if not line.wrong and len(line.steps) <= back and line.result != position:
                    yield played(undone, line, seen)
