"""Having lost track, and taking a game up from the board as it lies."""

from collections.abc import Iterator

import numpy as np

from companion.game import events as e
from companion.referee.account import Blame, Signal, WrongBoard
from companion.referee.backgammon import costs
from companion.referee.backgammon.between_turns import conceded, handled, is_game, is_start
from companion.referee.backgammon.board import position_of
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.slips import Disturbance
from companion.referee.backgammon.table import MatchAccount, before_the_roll, with_turn
from companion.referee.doubts import JOINED, LOST_TRACK
from companion.referee.layout import LAYOUTS, Layout
from companion.rules.backgammon import OFF, Position
from companion.rules.player import Player
from companion.text import phrase

WHITE = Player.WHITE
PIPS_A_NAT = 40  # checkers gather towards home, so a way of reading the board with more pips is less likely
MOST_FOR_PIPS = 4.0  # nats
UNKNOWN_SET_UP = phrase("I do not know this set-up, and followed the game from it.")


def lost(account: MatchAccount, seen: Seen) -> MatchAccount:
    """The board has come to what it shows in some way that we missed. Any turn in hand may still end."""
    position = account.state.position_of(WHITE)
    assert position
    account = handled(account, seen)
    fault = Disturbance(position, position_of(account.pieces, WHITE, account.table.layout))
    wrong = WrongBoard((account.state.number, Blame.LOST), fault, seen.t, Blame.LOST)
    step = costs.LOST_AGAIN if seen.gap or account.history.is_suspect else costs.LOST_TRACK
    return account._replace(wrong=wrong).taking(step)


def is_unknown_set_up(board: Position) -> bool:
    """Both sides lie alike, as they seldom do once a game has begun."""
    return board.mover == board.opponent and not board.mover[OFF]


def joined(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """A game under way, with no record behind it."""
    account = handled(account, seen)
    if not seen.places.hidden.any() and not is_start(account.pieces):
        unknown = is_unknown_set_up(position_of(account.pieces, WHITE, account.table.layout))
        begun = account.then(seen.t, account.state.next_game(seen.options))
        yield from _each_way(begun, e.Doubt(UNKNOWN_SET_UP if unknown else JOINED, seen.t), seen.t, None)


def rejoined(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The game goes on from a board that we did not see it come to.

    An unclear place may hold what it did before, or what it is read as, and plays will decide.
    """
    yield from _rejoined(account, seen)
    read = np.where(seen.places.hidden, account.pieces, seen.places.read)
    if unclear := int((read != account.pieces).sum()):
        yield from _rejoined(account.taking(costs.HANDLED, unclear).showing(read, seen.places.costs), seen)


def _rejoined(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    assert account.wrong
    since, fault, layout = account.wrong.since, account.wrong.fault, account.table.layout
    doubt, guess = e.Doubt(LOST_TRACK, since), account.history.untried_guess
    state, account = account.state, with_turn(account._replace(wrong=None), None)
    if seen.signal is Signal.PLAYED_ON and state.mover:  # the button tells whose turn it is
        mover = state.mover.opponent if state.dice else state.mover
        yield from (each for each in _each_way(account, doubt, seen.t, layout) if each.state.mover is mover)
        return
    account = before_the_roll(account).taking(costs.VANISHED, _vanished(fault.position, fault.board))
    if guess is not None:  # this guess takes the place of the last
        earlier = account.history.events[guess + 1]
        yield from _each_way(account.back_to(guess), earlier, seen.t, None)
    elif _is_another_game(fault.position, fault.board) and not account.state.opening:
        over = conceded(account, seen, unseen=since)
        yield from _each_way(over.then(seen.t, over.state.next_game(seen.options)), doubt, seen.t, None)
    else:
        yield from _each_way(account, doubt, seen.t, None if account.history.is_suspect else layout)


def _vanished(before: Position, board: Position) -> int:
    """Checkers that have left a side which is not bearing off. More likely a pile hides them."""
    sides = zip((before, before.swapped()), (board, board.swapped()), strict=True)
    return sum(max(now.mover[OFF] - was.mover[OFF], 0) for was, now in sides if not now.all_home)


def _is_another_game(before: Position, board: Position) -> bool:
    """Borne-off checkers are back, and more of them than a miscount would bring."""
    return sum(was[OFF] - now[OFF] for was, now in zip(before, board, strict=True) if was[OFF] > now[OFF]) > 2


def _each_way(
    account: MatchAccount, doubt: e.Event, t: float, known: Layout | None
) -> Iterator[MatchAccount]:
    """The direction, the sides and whose turn it is stay rival accounts until plays decide."""
    boards = {layout: position_of(account.pieces, WHITE, layout) for layout in LAYOUTS}
    fewest = min(sum(board.pips) for board in boards.values())
    for layout, board in boards.items():
        laid = account._replace(table=account.table._replace(layout=layout, turn=None, whole=False))
        if known:
            laid = laid.taking(costs.TURNED, layout != known)
        else:
            laid = laid.costing(min((sum(board.pips) - fewest) / PIPS_A_NAT, MOST_FOR_PIPS))
        if is_game(board):
            yield laid.then(t, e.Edit(board.id, WHITE), doubt)
            yield laid.then(t, e.Edit(board.swapped().id, WHITE.opponent), doubt)
