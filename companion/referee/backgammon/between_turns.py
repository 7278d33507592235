"""The steps that are no turn: checkers moved with no dice, a concession, and setting up."""

from collections.abc import Iterator

from companion.language import N_
from companion.referee import events as e
from companion.referee.account import BLAMELESS, Signal, WrongBoard
from companion.referee.backgammon import costs
from companion.referee.backgammon.board import (
    as_seen,
    checkers,
    displaced,
    for_white,
    pieces_of,
    position_of,
)
from companion.referee.backgammon.concession import CERTAIN, likely_results
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.slips import Disturbance
from companion.referee.backgammon.state import START
from companion.referee.backgammon.table import MatchAccount, lawful_pieces, with_turn
from companion.referee.layout import LAYOUTS
from companion.referee.narration import narrate
from companion.referee.places import Pieces, picked
from companion.referee.text import Text
from companion.referee.view import Phase
from companion.rules.backgammon import CHECKERS, OFF, Position
from companion.rules.player import Player

WHITE = Player.WHITE
FEW = 4  # checkers out of place: more are no slip, but a board that is being cleared or was knocked
SWEPT = 10  # with more, nothing is left of the game


def is_game(board: Position) -> bool:
    return all(side[OFF] < CHECKERS for side in board)


def is_disturbed(account: MatchAccount) -> bool:
    return account.wrong is not None and isinstance(account.wrong.fault, Disturbance)


def handled(account: MatchAccount, seen: Seen) -> MatchAccount:
    """With whatever lies on the board, and charged for each place that has changed."""
    pieces = as_seen(account.pieces, account.owed(seen.places.costs), seen.places)
    cost = costs.HANDLED * int((pieces != account.pieces).sum())
    cost = min(cost, costs.OUT_OF_SIGHT) if seen.blind else cost
    return account.costing(cost).showing(pieces, seen.places.costs)


def disturbed(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """Checkers have been moved with no dice, or more of them have. A board that is set up is not this."""
    state, layout, lawful = account.state, account.table.layout, lawful_pieces(account)
    was, account = account.wrong, handled(account._replace(wrong=None), seen)
    moved = displaced(account.pieces, lawful)
    board, position = position_of(account.pieces, WHITE, layout), state.position_of(WHITE)
    assert position
    if not moved or is_start(account.pieces):
        return
    if was and was.fault.board == board:
        yield account._replace(wrong=was)
        return
    unseen = seen.blind or bool(was and was.unseen)
    # A race is often conceded, and a drop always begins so.
    ending = not position.has_contact or state.phase is Phase.DOUBLED
    wait = BLAMELESS if moved > FEW or unseen or ending else 0.75
    lost = any(checkers(account.pieces, side).sum() != checkers(lawful, side).sum() for side in Player)
    debt = costs.LEFT_DISTURBED + costs.MISPLAYED * lost if wait < BLAMELESS else 0.0
    origin = state.number, state.position, Disturbance
    wrong = WrongBoard(origin, Disturbance(position, board), seen.t, wait, debt, unseen)
    last, latest = account.table.last, seen.floor.throw
    lying = bool(last and last[0].dice and last[0].number == latest.number and not latest.gone)
    yield account._replace(wrong=wrong).costing(
        (costs.DISTURBED + costs.BESIDE_THE_DICE * lying) * (was is None)
    )


def is_start(pieces: Pieces) -> bool:
    return any((pieces == pieces_of(START, WHITE, layout)).all() for layout in LAYOUTS)


def rebuilt(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The game goes on from a disturbed board. That is a slip if little has moved, and else a doubt."""
    wrong, state = account.wrong, account.state
    assert wrong
    fault: Disturbance = wrong.fault
    if not is_game(fault.board):
        return
    moved, mover = displaced(account.pieces, lawful_pieces(account)), state.mover or WHITE
    account = account.costing(costs.REBUILT)
    if moved <= FEW and not wrong.unseen:
        yield account.left_standing(seen.t, e.Edit(for_white(fault.board, mover).id, mover))
        mended = account._replace(wrong=None).excused(lawful_pieces(account), seen.places.costs)
        yield mended.costing(wrong.debt + costs.TO_BE_MENDED)
    else:
        doubt = e.Doubt(
            Text(N_("I did not see how the board came to this, and went on from it.")), wrong.since
        )
        edit = e.Edit(for_white(fault.board, mover).id, mover)
        yield (
            account._replace(wrong=None)
            .then(seen.t, edit, doubt)
            .costing(costs.MISPLAYED * (not wrong.unseen) * min(moved, SWEPT))
        )


def other_mover(account: MatchAccount, t: float) -> MatchAccount:
    state = account.state
    assert state.position and state.mover
    return account.then(t, e.Edit(state.position.swapped().id, state.mover.opponent)).costing(
        costs.OTHER_MOVER
    )


def cleared_away(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """A board that is being cleared: a drop as soon as that is plain, and a concession once it is swept."""
    state = account.state
    moved = displaced(handled(account, seen).pieces, lawful_pieces(account))
    already = displaced(account.pieces, lawful_pieces(account))
    ended = seen.signal is Signal.END and moved > 0
    due = FEW - 1 if state.phase is Phase.DOUBLED else SWEPT
    if not (already <= due < moved or ended) or state.opening:
        yield account
        return
    over = conceded(account, seen)
    certain = not over.choices
    yield account.costing(costs.UNSETTLED * (certain or moved > FEW and ended))
    if certain or moved > FEW and ended:
        yield over


def conceded(account: MatchAccount, seen: Seen) -> MatchAccount:
    """The game ended with no last play. Where the result was still open, the players have to say."""
    state, account = account.state, with_turn(account._replace(wrong=None), None)
    if state.phase is Phase.DOUBLED:
        return account.then(seen.t, *state.dropping())
    if state.phase is Phase.RESIGNING:
        return account.then(seen.t, state.ending(state.match.accept(), e.Ending.RESIGNED))
    assert state.position
    if isinstance(account.history.events[-1], e.Reroll):  # and yet the dice were not thrown again
        unseen = Text(N_("The last roll may have been played, but I saw no checker move."))
        account = account.then(seen.t, e.Doubt(unseen, account.history.times[-1]))
    results = likely_results(state.position, state.mover or WHITE)
    endings = [state.ending(state.match.result(winner, win), e.Ending.RESIGNED) for _, winner, win in results]
    if results[0].chance >= CERTAIN:
        return account.then(seen.t, endings[0])
    chosen = narrate(endings[0], seen.options) or ""
    message = Text.of(
        N_("The game was given up with its result still open. I recorded: {chosen}"), chosen=chosen
    )
    choices = tuple(account.history.then([ending], seen.t) for ending in endings)
    return account.then(seen.t, endings[0], e.Doubt(message, account.history.times[-1]))._replace(
        choices=choices
    )


def concluded(account: MatchAccount, seen: Seen) -> MatchAccount:
    """The recording has ended. People stop filming as soon as a settled game is given up."""
    if account.state.phase is not Phase.ROLL or account.table.turn or account.wrong:
        return account
    over = conceded(account, seen) if account.state.position else account
    if over.choices or not over.state.result:
        return account
    message = N_("The recording ends with the game all but decided. I recorded: {chosen}")
    chosen = narrate(over.state.result, seen.options) or ""
    return over.then(seen.t, e.Doubt(Text.of(message, chosen=chosen), seen.t))


def set_up(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The start position begins the next game, whichever way it lies. An opening play may be under way."""
    state = account.state
    owed = account.owed(seen.places.costs)
    for layout in LAYOUTS:
        pieces = pieces_of(START, WHITE, layout)
        if displaced(as_seen(pieces, owed, seen.places), pieces) > (FEW if seen.thrown else 1):
            continue
        laid = account._replace(table=account.table._replace(layout=layout, turn=None), wrong=None)
        if not state.playing:
            yield laid.then(seen.t, state.next_game(seen.options))
        elif state.opening:
            if layout != account.table.layout:
                yield laid
        else:
            yield _next_after_conceding(laid, seen).costing(
                costs.DISTURBED * (not is_disturbed(account)) + costs.UNSETTLED
            )


def _next_after_conceding(account: MatchAccount, seen: Seen) -> MatchAccount:
    over = conceded(account, seen)
    choices = tuple(each.then([each.state.next_game(seen.options)], seen.t) for each in over.choices)
    return over.then(seen.t, over.state.next_game(seen.options))._replace(choices=choices)


def joined(account: MatchAccount, seen: Seen) -> MatchAccount | None:
    """A game that is under way, with no record behind it."""
    account = handled(account, seen)
    # Checkers gather towards home, so the true way of reading the board is that with the fewest pips.
    layout = min(LAYOUTS, key=lambda layout: sum(position_of(account.pieces, WHITE, layout).pips))
    board = position_of(account.pieces, WHITE, layout)
    if not is_game(board) or seen.places.hidden.any():
        return None
    account = account._replace(table=account.table._replace(layout=layout))
    return account.then(seen.t, account.state.next_game(seen.options), e.Edit(board.id, WHITE))


def misfit(account: MatchAccount, seen: Seen) -> float:
    """What the account would have to pay, were the position on the board."""
    return float(picked(account.owed(seen.places.costs), lawful_pieces(account)).sum())
