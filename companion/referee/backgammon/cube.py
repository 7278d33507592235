"""The steps of the real cube: it is laid on the field to double, and moved to the taker's end to take."""

from collections.abc import Iterator

from companion.language import N_
from companion.referee import events as e
from companion.referee.account import BLAMELESS, WrongBoard
from companion.referee.backgammon import costs
from companion.referee.backgammon.observation import Seen, Zone
from companion.referee.backgammon.slips import BadDouble
from companion.referee.backgammon.table import MatchAccount
from companion.referee.text import Text
from companion.referee.view import Phase
from companion.rules.player import Player


def cube_steps(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """What it may mean that the cube has moved."""
    state, wrong = account.state, account.wrong
    if not (seen.cube_moved and seen.cube and state.playing) or (wrong and wrong.wait == BLAMELESS):
        yield account
    elif wrong and isinstance(wrong.fault, BadDouble):
        put_back = seen.cube.zone is wrong.fault.came_from or wrong.fault.came_from is None
        yield (
            account
            if seen.offered
            else account._replace(wrong=None)
            if put_back
            else account.left_standing(seen.t)
        )
    elif state.match.doubler:
        yield from _answered(account, state.match.doubler.opponent, seen.cube.zone, seen)
    elif seen.offered:
        yield account.costing(min(seen.cube.belief, costs.STRAY_CUBE))
        if not wrong:
            yield _offered(account, seen)
    else:
        taker = next((player for player in Player if account.table.end_of(player) is seen.cube.zone), None)
        idle = taker is not None and taker is not state.match.cube.owner and seen.cube_came_from is not None
        yield account.costing(min(seen.cube.belief, costs.IDLE_CUBE) * idle)
        if idle and taker and not wrong and not account.table.turn and not _refusal(account, taker.opponent):
            doubt = e.Doubt(Text(N_("I saw the cube taken, but not when it was offered.")), seen.t)
            double = state.doubling(taker.opponent)
            yield account.then(seen.t, double, e.Take(taker), doubt).costing(costs.DOUBLE_UNSEEN)


def taken_by_rolling(account: MatchAccount, seen: Seen) -> MatchAccount:
    """A doubler who rolls has had the cube taken, and a roll refuses a resignation."""
    state = account.state
    if account.wrong and isinstance(account.wrong.fault, BadDouble):
        return account.left_standing(seen.t)
    if state.turn and state.phase is Phase.RESIGNING:
        return account.then(seen.t, e.ResignationRefused(state.turn))
    if state.turn and state.phase is Phase.DOUBLED:
        put_back = (
            seen.cube is not None and seen.cube.zone is not Zone.FIELD and seen.cube_came_from is Zone.FIELD
        )
        return account.then(seen.t, e.Take(state.turn)).costing(
            costs.TAKE_BELIED if put_back else costs.TAKE_UNSEEN
        )
    return account


def _refusal(account: MatchAccount, doubler: Player) -> object:
    return account.state.match.why_not_double(doubler, account.state.mover, account.table.turn is not None)


def _offered(account: MatchAccount, seen: Seen) -> MatchAccount:
    state = account.state
    doubler = state.mover or Player.WHITE
    refusal = state.match.why_not_double(doubler, state.mover, rolled=account.table.turn is not None)
    if refusal is None:
        cost = costs.DOUBLE_CLOSED_OUT if state.closed_out else costs.DOUBLE
        return account.then(seen.t, state.doubling(doubler)).costing(cost)
    origin = (state.number, state.position, Zone.FIELD)
    wrong = WrongBoard(origin, BadDouble(doubler, refusal, seen.cube_came_from), seen.t, wait=0.4)
    return account._replace(wrong=wrong).costing(costs.ILLEGAL_DOUBLE)


def _answered(account: MatchAccount, taker: Player, zone: Zone, seen: Seen) -> Iterator[MatchAccount]:
    taken = account.then(seen.t, e.Take(taker))
    if zone is account.table.end_of(taker):
        yield taken
        yield account.costing(costs.IDLE_CUBE)
    elif zone is Zone.FIELD:
        yield account
    else:  # back where it came from: the game is over, as setting up will soon show
        yield account.costing(costs.CUBE_PUT_BACK)
        yield taken.costing(costs.TAKE_BELIED)
