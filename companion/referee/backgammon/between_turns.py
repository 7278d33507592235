"""The steps that are no turn: checkers moved with no dice, a concession, and setting up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from companion.game import events as e
from companion.game.backgammon.state import GAME, MatchState
from companion.game.narration import narrate
from companion.game.state import Phase
from companion.language import N_
from companion.referee.account import Blame, Signal, WrongBoard
from companion.referee.backgammon import costs
from companion.referee.backgammon.board import (
    as_seen,
    displaced,
    for_white,
    pieces_of,
    position_of,
)
from companion.referee.backgammon.concession import CERTAIN, Likely, likely_results
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.slips import Disturbance
from companion.referee.backgammon.table import MatchAccount, before_the_roll, lawful_pieces, with_turn
from companion.referee.layout import LAYOUTS
from companion.referee.places import Pieces, picked
from companion.rules.backgammon import BAR, CHECKERS, OFF, Match, Position, Variant
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import Text, phrase

WHITE = Player.WHITE
FEW = 4  # checkers out of place: more are no slip, but a board that is being cleared or was knocked
SWEPT = 10  # with more, nothing is left of the game
MOST_HANDLED = 4  # places that are charged for in one look: an arm sweeps many at once
PUTTING_BACK = 3.0  # still seconds that checkers moved between turns get before a warning
STILL_OPEN = N_("The game was given up with its result still open. I recorded: {chosen}")
END_UNSEEN = N_("I did not see how this game ended. I recorded: {chosen}")


def is_game(board: Position) -> bool:
    mixed = any(board.mover[point] and board.against(point) for point in range(1, BAR))
    return all(side[OFF] < CHECKERS for side in board) and not mixed


def is_disturbed(account: MatchAccount) -> bool:
    return account.wrong is not None and isinstance(account.wrong.fault, Disturbance)


def handled(account: MatchAccount, seen: Seen) -> MatchAccount:
    """With whatever lies on the board, and charged for each place that has changed."""
    pieces = as_seen(account.pieces, account.owed(seen.places.costs), seen.places)
    changed = min(int((pieces != account.pieces).sum()), MOST_HANDLED)
    return account.taking(costs.HANDLED, changed).showing(pieces, seen.places.costs)


def still_lost(account: MatchAccount, seen: Seen) -> MatchAccount:
    account, wrong = handled(account, seen), account.wrong
    assert wrong
    board = position_of(account.pieces, WHITE, account.table.layout)
    return account._replace(wrong=wrong._replace(fault=Disturbance(wrong.fault.position, board)))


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
    # A race is often conceded, and a drop always begins so.
    ending = moved > FEW or not position.has_contact or state.phase is Phase.DOUBLED
    wrong = WrongBoard((state.number, state.position, Disturbance), Disturbance(position, board), seen.t)
    if ending:
        wrong = wrong._replace(blame=Blame.CLEARING)
    elif seen.gap or account.history.is_suspect:
        return
    else:
        wrong = wrong._replace(wait=PUTTING_BACK, lapse=costs.LEFT_DISTURBED)
    last = account.table.last
    # While the last dice still lie, it is far more likely that turn going on.
    lying = state.phase is Phase.ROLL and bool(last and last.dice and not last.after(seen.look).gone)
    yield account._replace(wrong=wrong).taking(costs.DISTURBED, (was is None) * (1 + lying))


def is_start(pieces: Pieces) -> bool:
    return bool((pieces == _starts()).all(axis=1).any())


@cache
def _starts() -> Pieces:
    return np.array([pieces_of(variant.start, WHITE, layout) for variant in Variant for layout in LAYOUTS])


def is_a_few(account: MatchAccount) -> bool:
    return displaced(account.pieces, lawful_pieces(account)) <= FEW


def played_from(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """The game goes on with a few checkers out of place. They stand, or will be put right."""
    assert account.wrong
    board, mover = account.wrong.fault.board, account.state.mover or WHITE
    account = account.taking(costs.PLAYED_FROM)
    if is_game(board):
        yield account.left_standing(seen.t, e.Edit(for_white(board, mover).id, mover))
    mended = account._replace(wrong=None).taking(costs.LEFT_DISTURBED).taking(costs.MENDED_LATE)
    yield mended.excused(lawful_pieces(account), seen.places.costs)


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
    yield account.taking(costs.UNSETTLED, certain or moved > FEW and ended)
    if certain or moved > FEW and ended:
        yield over


def conceded(account: MatchAccount, seen: Seen, unseen: float | None = None) -> MatchAccount:
    """The game ended with no last play. Where the result was still open, the players have to say.

    If its end was `unseen`, that is when we lost track, and any result is a guess.
    """
    state, account = account.state, with_turn(account._replace(wrong=None), None)
    if state.phase is Phase.DOUBLED:
        drop, ending = state.dropping()
        doubts = [] if unseen is None else [e.Doubt(_recorded(END_UNSEEN, drop, seen), unseen)]
        return account.then(seen.t, drop, ending, *doubts)
    if state.phase is Phase.RESIGNING:
        return account.then(seen.t, state.ending(state.match.accept()))
    assert state.position
    if isinstance(account.history.events[-1], e.Reroll):  # and yet the dice were not thrown again
        unmoved = phrase("The last roll may have been played, but I saw no checker move.")
        account = account.then(seen.t, e.Doubt(unmoved, account.history.times[-1]))
    results = likely_results(state.position, state.mover or WHITE)
    scored = dict.fromkeys(state.match.result(winner, win) for _, winner, win in results)
    endings = [state.ending(replace(result, ending=Ending.RESIGNED)) for result in scored]
    if _chance_of_the_first(results, state.match) >= CERTAIN and unseen is None:
        return account.then(seen.t, endings[0])
    message = _recorded(STILL_OPEN if unseen is None else END_UNSEEN, endings[0], seen)
    doubt = e.Doubt(message, account.history.times[-1] if unseen is None else unseen)
    choices = tuple(account.history.then([ending], seen.t) for ending in endings)
    return account.then(seen.t, endings[0], doubt)._replace(choices=choices)


def _recorded(template: str, event: e.Event, seen: Seen) -> Text:
    return phrase(template, chosen=narrate(event, seen.options) or "")


def _chance_of_the_first(results: list[Likely], match: Match) -> float:
    """With those that score the same, as a gammon and a backgammon do in tavla."""
    first = match.result(results[0].winner, results[0].win)
    return sum(chance for chance, winner, win in results if match.result(winner, win) == first)


def concluded(account: MatchAccount, seen: Seen) -> MatchAccount:
    """The recording has ended. People stop filming as soon as a settled game is given up."""
    if account.lost and account.wrong:
        missing = e.Doubt(phrase("I lost track here, and the rest is missing."), account.wrong.since)
        return next(set_up(account, seen), None) or account.then(seen.t, missing)
    if account.state.phase is Phase.DOUBLED:
        unanswered = phrase("The recording ends before I saw this double answered.")
        return account.then(seen.t, e.Doubt(unanswered, account.history.times[-1]))
    if account.state.phase is not Phase.ROLL or account.table.turn or account.wrong:
        return account
    over = conceded(account, seen) if account.state.position else account
    if over.choices or not over.state.result:
        return account
    message = N_("The recording ends with the game all but decided. I recorded: {chosen}")
    return over.then(seen.t, e.Doubt(_recorded(message, over.state.result, seen), seen.t))


def set_up(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """A start position begins the next game, whichever way it lies. An opening play may be under way."""
    state, owed = account.state, account.owed(seen.places.costs)
    playing = state.match.rules.variant
    # Nackgammon is known by its set-up, and tavla is not.
    variants = [playing] if playing is Variant.TAVLA else [Variant.STANDARD, Variant.NACKGAMMON]
    for variant, layout in product(variants, LAYOUTS):
        pieces = pieces_of(variant.start, WHITE, layout)
        if displaced(as_seen(pieces, owed, seen.places), pieces) > (FEW if seen.thrown else 1):
            continue
        laid = account._replace(table=account.table._replace(layout=layout, turn=None), wrong=None)
        if state.playing and not state.opening:
            unseen = account.wrong.since if account.wrong and account.lost else seen.t if seen.gap else None
            laid = conceded(laid, seen, unseen).taking(costs.UNSETTLED)
            laid = laid.taking(costs.DISTURBED, not is_disturbed(account))
        elif state.playing and variant is playing:
            if layout != account.table.layout or account.lost:
                yield before_the_roll(laid)
            continue
        yield _next_game(laid, variant, seen)


def _next_game(over: MatchAccount, variant: Variant, seen: Seen) -> MatchAccount:
    """Another variant is another match."""

    def begins(state: MatchState) -> e.Event:
        options = replace(seen.options, variant=variant)
        if variant is state.match.rules.variant:
            return state.next_game(options)
        return e.Start(GAME, options.from_score() if state.result else options)

    choices = tuple(each.then([begins(each.state)], seen.t) for each in over.choices)
    table = over.table._replace(whole=over.table.whole or isinstance(begins(over.state), e.Start))
    return over.then(seen.t, begins(over.state))._replace(choices=choices, table=table)


def misfit(account: MatchAccount, seen: Seen) -> float:
    """What the account would have to pay, were the position on the board."""
    return float(picked(account.owed(seen.places.costs), lawful_pieces(account)).sum())
