"""The steps of the real cube: it is laid on the field to double, and moved to the taker's end to take."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import events as e
from companion.game.state import Phase
from companion.referee.account import WrongBoard
from companion.referee.backgammon import costs
from companion.referee.backgammon.observation import CubeSpot, Seen, Zone
from companion.referee.backgammon.slips import BadDouble
from companion.referee.backgammon.table import MatchAccount
from companion.rules.backgammon import Match, Refusal
from companion.rules.player import Player
from companion.text import phrase

PUTTING_BACK = 1.6  # still seconds before an illegal double is warned of: it may be a drop being set up


def cube_steps(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """What it may mean that the cube has moved."""
    state, wrong = account.state, account.wrong
    misused = wrong is not None and isinstance(wrong.fault, BadDouble)
    nudged = seen.offered and (misused or state.match.doubler)
    if not (seen.cube_moved and seen.cube and state.playing) or account.blameless or nudged:
        yield account
    elif misused:
        yield account._replace(wrong=None) if _is_put_back(account, seen) else _gone_along_with(account, seen)
    elif state.match.doubler:
        yield from _answered(account, state.match.doubler.opponent, seen.cube.zone, seen)
    elif seen.offered:
        yield _stray(account, seen.cube)
        guessed = account.table.turn and not account.table.turn.throw.known  # nobody is blamed on a guess
        if not wrong and not guessed:
            yield _offered(account._replace(table=account.table._replace(cube_lay=seen.cube_came_from)), seen)
    else:
        yield from _taken_unseen(account, seen.cube, seen)


def taken_by_rolling(account: MatchAccount, seen: Seen) -> MatchAccount:
    """A doubler who rolls has had the cube taken, and a roll refuses a resignation."""
    state = account.state
    if account.wrong and isinstance(account.wrong.fault, BadDouble):
        return _gone_along_with(account, seen)
    if state.turn and state.phase is Phase.RESIGNING:
        return account.then(seen.t, e.ResignationRefused(state.turn))
    if state.turn and state.phase is Phase.DOUBLED:
        belied = seen.cube_came_from is Zone.FIELD and _is_put_back(account, seen)
        unmoved = costs.TAKE_ASKEW if seen.cube else costs.TAKE_UNSEEN
        # Checkers that move with no dice are more likely being set up after a drop.
        step = costs.TAKE_BELIED if belied or not seen.thrown else unmoved
        return account.then(seen.t, e.Take(state.turn)).taking(step)
    return account


def _stray(account: MatchAccount, cube: CubeSpot) -> MatchAccount:
    return account.taking(costs.STRAY_CUBE).costing(cube.belief(account.state.match.cube.value * 2))


def _gone_along_with(account: MatchAccount, seen: Seen) -> MatchAccount:
    doubt = e.Doubt(phrase("The cube was turned against the rules, so I have not recorded it."), seen.t)
    return (
        account.left_standing(seen.t, doubt)._replace(unvouched=account.unvouched).taking(costs.ILLEGAL_TAKE)
    )


def _is_put_back(account: MatchAccount, seen: Seen) -> bool:
    """The cube has left the field for where it was, or for the centre, as it does for the next game."""
    return seen.cube is not None and seen.cube.zone in (Zone.CENTRE, account.table.cube_lay)


def _refusal(account: MatchAccount, doubler: Player) -> Refusal | None:
    """Where part of the match was missed, we know neither whose the cube is nor the score."""
    match = account.state.match
    match = match if account.table.whole else Match(replace(match.rules, length=0))
    return match.why_not_double(doubler, account.state.mover, account.table.turn is not None)


def _offered(account: MatchAccount, seen: Seen) -> MatchAccount:
    state = account.state
    doubler = state.mover or Player.WHITE
    refusal = _refusal(account, doubler)
    if refusal is None:
        out_of_step = state.closed_out or isinstance(account.history.events[-1], e.Reroll)
        doubled = account.then(seen.t, state.doubling(doubler)).taking(costs.DOUBLE)
        return doubled.taking(costs.DOUBLE_OUT_OF_STEP, out_of_step)
    origin = (state.number, state.position, Zone.FIELD)
    wrong = WrongBoard(origin, BadDouble(doubler, refusal), seen.t, wait=PUTTING_BACK)
    return account._replace(wrong=wrong).taking(costs.ILLEGAL_DOUBLE)


def _answered(account: MatchAccount, taker: Player, zone: Zone, seen: Seen) -> Iterator[MatchAccount]:
    taken = account.then(seen.t, e.Take(taker))
    if _is_put_back(account, seen):  # the game is over, as setting up will soon show
        yield account.taking(costs.PUT_BACK)
        yield taken.taking(costs.TAKE_BELIED)
    else:
        yield taken.taking(costs.TAKE_ASKEW, zone is not account.table.end_of(taker))
        yield account.taking(costs.NO_ANSWER)


def _taken_unseen(account: MatchAccount, cube: CubeSpot, seen: Seen) -> Iterator[MatchAccount]:
    """The cube has gone from one place beside the field to another."""
    state = account.state
    taker = next((player for player in Player if account.table.end_of(player) is cube.zone), None)
    if taker in (None, state.match.cube.owner) or seen.cube_came_from is None or not account.table.whole:
        yield account
        return
    yield _stray(account, cube)
    if taker and not account.wrong and not _refusal(account, taker.opponent):
        doubt = e.Doubt(phrase("I saw the cube taken, but not when it was offered."), seen.t)
        yield account.then(seen.t, state.doubling(taker.opponent), e.Take(taker), doubt).taking(
            costs.DOUBLE_UNSEEN
        )
