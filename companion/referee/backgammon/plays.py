"""The legal plays that could end a turn, and how one is recorded."""

from math import inf, log
from typing import NamedTuple

import numpy as np

from companion.game import events as e
from companion.language import N_
from companion.referee.backgammon.board import outcomes
from companion.referee.backgammon.observation import Seen
from companion.referee.backgammon.table import DICE_UNSEEN, SUREST_HABIT, MatchAccount, Turn
from companion.referee.backgammon.throws import clear_roll
from companion.referee.follower import Worthwhile
from companion.referee.places import Pieces, picked
from companion.rules.backgammon import ROLLS, Dice, Play, Position
from companion.text import Text, phrase
from vision.evidence import Floats

FITS = 2.0  # nats: a board that costs less than this is the one that is there
MISREAD_ROLL = 3.0  # nats: a roll that costs more than this to believe is a doubt
DOUBLES = np.array([high == low for high, low in ROLLS])
NO_DICE = phrase("I cannot see the dice, so from here I work out each roll from its play.")
IN_GAP = phrase("I did not see this turn, and worked it out from the board.")


class Option(NamedTuple):
    cost: float  # of its dice and its board
    dice_cost: float
    dice: Dice
    play: Play
    pieces: Pieces

    def misfit(self, owed: Floats) -> float:
        return self.dice_cost + float(picked(owed, self.pieces).sum())


def in_hand(account: MatchAccount) -> tuple[Position, Turn]:
    """The turn, and the position that it is played from."""
    turn = account.table.turn
    assert turn
    position = account.state.position_of(turn.mover)
    assert position
    return position, turn


def options_for(account: MatchAccount, owed: Floats, reach: float, worthwhile: Worthwhile) -> list[Option]:
    """The legal turns that fit best, best first. Rolls are tried for as long as they could be among them."""
    position, turn = in_hand(account)
    rolls = np.where(DOUBLES & _is_opening_roll(account), inf, turn.rolls)
    options: list[Option] = []
    best = inf if reach > FITS else 0.0
    for index in np.argsort(rolls).tolist():
        dice_cost = float(rolls[index])
        if dice_cost >= best + reach or not worthwhile(account.cost + dice_cost):
            break
        plays, pieces = outcomes(position, ROLLS[index], turn.mover, account.table.layout)
        totals = picked(owed, pieces).sum(axis=1) + dice_cost
        best = min(best, float(totals.min()))
        for n in np.flatnonzero(totals < best + reach).tolist():
            options.append(Option(float(totals[n]), dice_cost, ROLLS[index], plays[n], pieces[n]))
    return sorted(
        (option for option in options if option.cost < best + reach), key=lambda option: option.cost
    )


def with_roll(account: MatchAccount, t: float, dice: Dice | None = None) -> MatchAccount:
    """With its roll in the record, once that is clear. A second roll corrects the first."""
    state, (_, turn), opening = account.state, in_hand(account), _is_opening_roll(account)
    dice = dice or (clear_roll(turn.rolls) if account.table.void(turn.throw) < 0.5 else None)
    if not dice or sorted(state.dice or ()) == sorted(dice) or (opening and dice[0] == dice[1]):
        return account
    return account.then(t, e.Roll(turn.mover, dice, opening=opening))


def played(account: MatchAccount, option: Option, seen: Seen, stood: bool = False) -> MatchAccount:
    _, turn = in_hand(account)
    table, void = account.table.after(turn), min(account.table.void(turn.throw), SUREST_HABIT)
    if table.unseen == DICE_UNSEEN > account.table.unseen:
        account = _doubting_the_last_play(account, NO_DICE)
    account = with_roll(account, seen.t, option.dice)
    dice = account.state.dice or option.dice
    events = account.state.making(turn.mover, dice, option.play, stood)
    guessed = turn.in_gap and not turn.throw.known
    if option.dice_cost > MISREAD_ROLL:
        roll, looked = ("{}-{}".format(*each) for each in (dice, ROLLS[int(turn.rolls.argmin())]))
        message = N_("The dice looked like {looked}, but the play fits {roll}, so I recorded that.")
        events.insert(1, e.Doubt(phrase(message, looked=looked, roll=roll), seen.t))
    elif guessed and not account.guessing:
        events.insert(1, e.Doubt(IN_GAP, seen.t))
    account = account.then(seen.t, *events).costing(option.dice_cost - log(1 - void))
    return account._replace(table=table, guessing=guessed or table.unseen >= DICE_UNSEEN)


def _doubting_the_last_play(account: MatchAccount, message: Text) -> MatchAccount:
    """In place of any doubt about its roll."""
    history = account.history
    for index in history.last_moves(1):
        later = [event for event in history.events[index + 1 :] if not isinstance(event, e.Doubt)]
        doubt = e.Doubt(message, history.times[index])
        return account._replace(history=history.until(index + 1).then([doubt, *later], doubt.at), choices=())
    return account


def _is_opening_roll(account: MatchAccount) -> bool:
    """One die each, and so never a double."""
    return account.state.opening and account.state.match.rules.variant.plays_opening_roll
