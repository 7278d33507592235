"""The steps that go back: a play is taken back, or a slip is put right after the game has gone on."""

from collections.abc import Iterator

from companion.game import events as e
from companion.referee.backgammon import costs
from companion.referee.backgammon.board import outcomes, pieces_of
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.plays import FITS
from companion.referee.backgammon.table import MatchAccount, Stage, Turn, lawful_pieces, with_turn
from companion.referee.backgammon.throws import Throw
from companion.referee.backgammon.turns import steps_of_turn
from companion.referee.doubts import is_about_a_slip
from companion.referee.follower import Worthwhile
from companion.referee.places import picked
from companion.rules.backgammon import Play, Position
from companion.rules.errors import RulesError

MOST_TAKEN_BACK = 4  # plays
MOST_SINCE_SLIP = 3


def taken_back(account: MatchAccount, seen: Seen, worthwhile: Worthwhile) -> Iterator[MatchAccount]:
    """The board is as before a recent play, or shows another in place of the last. A double bars the way."""
    history = account.history
    # Checkers that were disturbed between turns have been paid for, and this is what became of them.
    account = account.taking(costs.TAKEN_BACK, not account.wrong or account.blameless)
    for number, index in enumerate(history.last_moves(MOST_TAKEN_BACK)):
        play, doubled = (
            history.events[index],
            any(isinstance(each, e.Double) for each in history.events[index:]),
        )
        assert isinstance(play, e.PlayMade)
        stage = Stage.MOVING if history.states[index].electronic else Stage.OPEN_ENDED
        turn = Turn(play.player, Throw.of(play.dice) if account.table.unseen <= number else Throw(), stage)
        back = with_turn(account.back_to(index), turn).taking(costs.FURTHER_BACK, number)
        if doubled or not worthwhile(back.cost):
            return
        if play.move:
            yield back.showing(lawful_pieces(back), seen.places.costs)
        if play.move and number == 0:
            others = steps_of_turn(with_turn(back, turn._replace(stage=Stage.FINISHING)), seen, worthwhile)
            yield from (each for each in others if each.state.last not in (play, back.state.last))


def mended_late(account: MatchAccount, seen: Seen) -> Iterator[MatchAccount]:
    """A legal play takes the place of one that stood, and what has been played since is played again."""
    history, layout, turn = account.history, account.table.layout, account.table.turn
    for index in history.last_moves(MOST_SINCE_SLIP):
        slip, before = history.events[index], history.states[index].position
        if isinstance(slip, e.PlayMade) and slip.stood and before:
            plays, pieces = outcomes(before, slip.dice, slip.player, layout)
            since = lawful_pieces(account) - pieces_of(
                Position.from_id(slip.position_id), slip.player, layout
            )
            table = seen.as_turn_begins[turn.mover] if turn else seen.places.costs
            misfits = picked(account.owed(table), (pieces + since).clip(0, table.shape[1] - 1)).sum(axis=1)
            if misfits.min() < 2 * FITS and (mended := _replayed(account, index, plays[misfits.argmin()])):
                yield mended.taking(costs.MENDED_LATE, 1 + bool(turn and turn.mover is slip.player))


def _replayed(account: MatchAccount, index: int, instead: Play) -> MatchAccount | None:
    history, account = account.history, account.back_to(index)
    for number, (event, t) in enumerate(zip(history.events[index:], history.times[index:], strict=True)):
        state = account.state
        if not isinstance(event, e.PlayMade):
            account = account if is_about_a_slip(event) else account.then(t, event)
            continue
        assert state.position
        try:
            play = state.position.find_play(event.dice, event.move) if number else instead
        except RulesError:
            return None
        account = account.then(t, *state.making(event.player, event.dice, play))
    return account
