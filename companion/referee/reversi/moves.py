"""The steps of a game under way: moves, a move in progress, a slip, a slip that stands, and a take-back."""

from collections.abc import Iterator
from itertools import combinations

from companion.language import N_
from companion.referee import events as e
from companion.referee.account import BLAMELESS, Signal, WrongBoard
from companion.referee.follower import Worthwhile
from companion.referee.reversi import costs, slips
from companion.referee.reversi.board import difference, mask, occupied, patched, pieces_of, places_of
from companion.referee.reversi.lines import Line, Reading, Step
from companion.referee.reversi.observation import Seen
from companion.referee.reversi.slips import BadBoard, Finding, Reason
from companion.referee.reversi.table import GameAccount, expected_in, reading_of
from companion.referee.text import Text
from companion.rules.reversi import Position, mask_of, squares_in

MOST_LINES = 3  # followed from one account
MOST_TAKEN_BACK = 12
MOST_BACK_TO_START = 4  # moves; later than this, the start position is a new game
MOST_MISSING = 3  # discs; with more, the board is being cleared
FLIP_SLIPS = (Reason.MISSED_FLIP, Reason.EXTRA_FLIP)


def onward(
    account: GameAccount, seen: Seen, worthwhile: Worthwhile, moving: bool = False
) -> Iterator[GameAccount]:
    """The legal lines that fit best, and the likeliest wrong board. If `moving`, a disc has to be added."""
    reading, position = reading_of(account, seen), account.state.position
    lines = (
        [line for line in reading.lines(position) if line.steps or not moving]
        if account.state.playing
        else [Line(position, (), reading.wrong(position))]
    )
    lawful = sorted(
        (costs.MOVE * len(line.steps) + reading.cost(line.result), n) for n, line in enumerate(lines)
    )
    for cost, n in lawful[:MOST_LINES]:
        if worthwhile(account.cost + cost) and not _unasked(account, lines[n]):
            yield played(account, lines[n], seen).costing(costs.MOVE * len(lines[n].steps))
    # The nearest line may rest on a disc that is only half seen, so the nearest that does not is tried too.
    laid = [line for line in lines if not any(reading.bare >> step.square & 1 for step in line.steps)]
    nearest = sorted(laid, key=lambda line: (_price(line), _stray_discs(line)))
    plain = [line for line in nearest if all(reading.filled >> step.square & 1 for step in line.steps)]
    for line in dict.fromkeys(nearest[:1] + plain[:1]):
        yield from _wrong_boards(account, line, reading, seen, worthwhile)
    if account.state.playing and all(line.wrong for line in lines) and worthwhile(account.cost + costs.SLIP):
        for slip in _unflipped_before_reply(account, reading, seen):
            yield from onward(standing(slip, seen.t), seen, worthwhile, moving=True)


def played(account: GameAccount, line: Line, seen: Seen) -> GameAccount:
    account = _overlooking_astray(_with_moves(account._replace(wrong=None), line.steps, seen.t), seen)
    return account.showing(pieces_of(line.result, account.table.turns), seen.places.costs)


def _overlooking_astray(account: GameAccount, seen: Seen) -> GameAccount:
    astray = _astray(account, seen)
    account = account.costing(costs.ASTRAY * (astray & ~account.table.askew).bit_count())
    return account._replace(table=account.table._replace(askew=astray))


def _with_moves(account: GameAccount, steps: tuple[Step, ...], t: float) -> GameAccount:
    for before, square, after in steps:
        account = account.then(t, *account.state.moving(before.turn, square, after))
    return account


def _astray(account: GameAccount, seen: Seen) -> int:
    return mask(seen.astray[places_of(seen.size, account.table.turns)]) if seen.astray.any() else 0


def _unasked(account: GameAccount, line: Line) -> bool:
    return bool(line.steps) and expected_in(account, line.base) not in (None, line.steps[0].square)


def _price(line: Line) -> float:
    """Of the line's moves, and of the slip that would explain the rest."""
    moves = costs.MOVE * len(line.steps)
    if not line.wrong:
        return moves
    if line.unfinished:
        return moves + costs.UNFINISHED
    squares = costs.EACH_SQUARE * line.wrong.bit_count() + costs.STRAY_DISC * _stray_discs(line)
    return moves + costs.SLIP + min(squares, costs.MOST_SQUARES)


def _stray_discs(line: Line) -> int:
    return (line.wrong & ~occupied(line.result)).bit_count()


def _price_of_change(was: BadBoard, after: Position) -> float:
    """On a board that is wrong already, one more disc is one more slip, and so is the first to be taken."""
    before, laid = was.board, occupied(was.line.base)
    added = after.empties < before.empties
    taken = bool(laid & ~occupied(after)) and not laid & ~occupied(before)
    squares = min(difference(before, after).bit_count(), costs.MOST_SQUARES)
    return costs.EACH_SQUARE * squares + costs.MOVE * added + costs.SLIP * (added or taken)


def _wrong_boards(
    account: GameAccount, line: Line, reading: Reading, seen: Seen, worthwhile: Worthwhile
) -> Iterator[GameAccount]:
    """All but the line's last move were made in full."""
    was: BadBoard | None = account.wrong.fault if account.wrong else None
    if _unasked(account, line):
        line = Line(line.base, line.steps[:1], reading.wrong(line.steps[0].after))
    *whole, last = line.steps or (None,)
    if whole:
        account = _with_moves(account._replace(wrong=None), line.steps[:-1], seen.t).costing(
            costs.MOVE * len(whole)
        )
        line, was = Line(account.state.position, line.steps[-1:], line.wrong), None
    price = _price(line)
    # What was wrong, or was yet to be flipped, is taken to be so while it is out of sight.
    veiled = (last.flips if last else 0) | (difference(was.board, line.result) if was else 0)
    line = line._replace(wrong=line.wrong | veiled & reading.hidden & difference(reading.discs, line.result))
    board = patched(line.result, reading.discs, line.wrong)
    astray = _astray(account, seen) & ~account.table.askew
    if (expected := expected_in(account, line.base)) is not None and last and _unasked(account, line):
        finding, price = (
            Finding(Reason.NOT_COMPANIONS_MOVE, 1 << last.square, line.base.play(expected)),
            costs.SLIP,
        )
    elif line.wrong:
        finding = slips.find(line, board, account.state.last)
        if finding.reason in FLIP_SLIPS:  # which explain no disc astray
            account = _overlooking_astray(account, seen)
    elif astray and not last:
        finding, price = (
            Finding(Reason.KNOCKED_ASIDE, astray, board, slow=0.5),
            costs.SLIP + costs.EACH_SQUARE,
        )
    else:
        return
    if finding.reason is Reason.DISC_FLIPPED and finding.slow:  # some players put the disc down last
        price = costs.UNFINISHED
    paid = was.price if was else 0.0
    cost = max(price - paid, 0)
    if was:
        # A board that stays wrong pays for each change, or it could stand in for the rest of the game.
        cost = max(cost, _price_of_change(was, board))
    if worthwhile(account.cost + cost):
        yield from _gone_wrong(account.costing(cost), BadBoard(board, finding, line, max(price, paid)), seen)


def _gone_wrong(account: GameAccount, fault: BadBoard, seen: Seen) -> Iterator[GameAccount]:
    board, finding, line, price = fault
    was, unseen = account.wrong, seen.blind or account.unseen
    account = account.showing(pieces_of(board, account.table.turns), seen.places.costs)
    if was and (was.fault.board, was.fault.finding) == (board, finding):
        yield account.costing(costs.LINGERING * (seen.signal is Signal.END and _is_overdue_move(was)))
        return
    cleared = (occupied(line.base) & ~occupied(board)).bit_count() > MOST_MISSING or not account.state.playing
    if cleared or (unseen and finding.reason is Reason.BOARD_CHANGED):
        wrong = WrongBoard(line.base, fault, seen.t, BLAMELESS, unseen=unseen)
        yield account._replace(wrong=wrong).costing(
            costs.LINGERING * (occupied(board).bit_count() == 4 + sum(seen.options.corners))
        )
        return
    full_price = costs.MOVE * len(line.steps) + costs.SLIP + costs.EACH_SQUARE
    wrong = WrongBoard(line.base, fault, seen.t, finding.slow, max(full_price - price, 0))
    if line.steps and board.is_over:  # no reply can follow, so it is time alone that lets this stand
        yield standing(account._replace(wrong=wrong), seen.t).costing(costs.LAST_STANDS)
        wrong = wrong._replace(wait=max(wrong.wait, 1.0), debt=wrong.debt + costs.LAST_MENDED)
    yield account._replace(wrong=wrong)


def _unflipped_before_reply(account: GameAccount, reading: Reading, seen: Seen) -> Iterator[GameAccount]:
    """A missed flip that was never seen before the next disc came down."""
    position = account.state.position
    new = occupied(reading.discs) & ~occupied(position)
    for square in position.legal_moves if 2 <= new.bit_count() <= 3 else ():
        if new >> square & 1:
            step = Step(position, square, position.after(square))
            left = squares_in(step.flips & reading.wrong(step.after))
            for missed in {left, *combinations(left, 1), *combinations(left, 2)} - {()}:
                line = Line(position, (step,), mask_of(missed))
                board = patched(step.after, position, line.wrong)
                fault = BadBoard(board, slips.find(line, board, None), line, 0.0)
                cost = costs.MOVE + costs.SLIP + costs.EACH_SQUARE
                yield account._replace(wrong=WrongBoard(position, fault, seen.t)).costing(cost)


def played_past(account: GameAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[GameAccount]:
    """The players go on from a wrong board, or the recording ends with it."""
    wrong = account.wrong
    assert wrong
    fault: BadBoard = wrong.fault
    if occupied(reading_of(account, seen).discs) & ~occupied(fault.board):
        stood = standing(account, seen.t).costing(costs.REBUILT * (account.blameless and not wrong.unseen))
        stood = stood.costing(costs.EDITED * (stood.state.edited and not account.blameless))
        if worthwhile(stood.cost) and stood.state.playing:
            yield from onward(stood, seen, worthwhile, moving=True)
            if stood.state.edited:
                yield from onward(other_mover(stood, seen.t), seen, worthwhile, moving=True)
    elif seen.signal is Signal.END and _is_overdue_move(wrong):
        yield standing(account, seen.t)


def _is_overdue_move(wrong: WrongBoard) -> bool:
    return bool(wrong.fault.line.steps) and not wrong.debt and wrong.wait < BLAMELESS


def standing(account: GameAccount, t: float) -> GameAccount:
    """Go on from a wrong board: as a move where it has one new disc, and else as an edit."""
    wrong = account.wrong
    assert wrong
    if wrong.fault.finding.reason in FLIP_SLIPS and not wrong.fault.line.steps:
        # The last move looked whole before its player had done flipping.
        account = account.back_to(*account.history.last_moves(1))._replace(wrong=wrong)
    state = account.state
    position, board = state.position, wrong.fault.board
    discs = squares_in(occupied(board) & ~occupied(position))
    if len(discs) == 1 and not occupied(position) & ~occupied(board) and (player := board.at(discs[0])):
        events = state.moving(player, discs[0], board)
    else:
        turn = position.turn.opponent if (board.empties - position.empties) % 2 and discs else position.turn
        events = state.editing(board.with_turn(turn)) if difference(board, position) else []
    if account.blameless:
        doubt = e.Doubt(
            Text(N_("I did not see how the board came to this, and went on from it.")), wrong.since
        )
        return account._replace(wrong=None).then(t, *events, doubt)
    if wrong.fault.finding.reason is Reason.KNOCKED_ASIDE and not events:
        account = account._replace(table=account.table._replace(askew=wrong.fault.finding.squares))
    return account.left_standing(t, *events)


def other_mover(account: GameAccount, t: float) -> GameAccount:
    position = account.state.position
    return account.then(t, *account.state.editing(position.with_turn(position.turn.opponent))).costing(
        costs.OTHER_MOVER
    )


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
        cost = (
            costs.MENDED_LATE
            if stood and not gone
            else costs.TAKEN_BACK + costs.EACH_FURTHER_BACK * (back - 1)
        )
        restarted = back > MOST_BACK_TO_START and occupied(base).bit_count() == 4 + sum(seen.options.corners)
        if restarted or not worthwhile(account.cost + cost):
            return
        if stood or (gone and (back <= 2 or not reading.wrong(base))):
            for line in reading.lines(base):
                if not line.wrong and len(line.steps) <= back and line.result != position:
                    yield played(account.back_to(index), line, seen).costing(cost)
