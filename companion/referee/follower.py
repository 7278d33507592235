"""The follower: a narrow beam of accounts, stepped by each observation. It is the same for both games.

Later evidence mends earlier readings, because an account that was second best can come to lead.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import inf
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from companion.game import events as e
from companion.game.options import Options
from companion.game.state import S
from companion.referee import commands as c
from companion.referee.account import Account, Moment, Observation, Signal, T, WrongBoard
from companion.referee.doubts import vouched_for, with_doubt, with_slips_doubted
from companion.referee.history import History
from companion.referee.places import picked
from companion.referee.view import Slip
from vision.evidence import Confirmed

WIDTH = 11.0  # nats behind the best, past which an account is dropped
MOST_ACCOUNTS = 20
ON_THE_WAY = (e.Roll, e.Double, e.Take, e.Beaver, e.FlagFell)  # these leave the board as it is
RESTORED = 3.0  # nats: a board that fits this well has been put back

Seen = TypeVar("Seen", bound=Observation)
Beliefs = tuple[Account[S, T], ...]  # best first, and that one at no cost
Worthwhile = Callable[[float], bool]  # whether an account of this cost would be kept


class Said(NamedTuple, Generic[S]):
    """A player's command. It is never revised, so the accounts that it rules out are dropped."""

    command: c.Command
    t: float
    told: History[S]  # the record that the player was shown


@dataclass(frozen=True)
class Model(Generic[S, T, Seen]):
    """What the follower needs to know of one game."""

    observe: Callable[[Seen | None, Moment], Seen]
    # The accounts that a record begins with, keeping what an earlier one knew of the table.
    begin: Callable[[History[S], Account[S, T] | None], Iterable[Account[S, T]]]
    steps: Callable[[Account[S, T], Seen, Worthwhile], Iterator[Account[S, T]]]
    # The still seconds after which the account has a step to take with nothing new seen.
    wait: Callable[[Account[S, T], Seen], float]
    # Accounts with the same key will fare alike from now on.
    key: Callable[[Account[S, T]], Hashable]
    # The account, gone on from the board as it is, if that is possible and is anything new.
    accepted: Callable[[Account[S, T], Seen], Account[S, T] | None]
    corrected: Callable[[Beliefs[S, T], Seen | None, Said[S]], tuple[Beliefs[S, T], Seen | None]]
    slip: Callable[[WrongBoard, Options], Slip]
    confirmed: Callable[[Account[S, T], Seen], Confirmed | None]


def follow(model: Model[S, T, Seen], beliefs: Beliefs[S, T], seen: Seen) -> Beliefs[S, T]:
    """After an undo nothing is followed until the board is put back, or a button says to go on."""
    if not (undone := beliefs[0].undone):
        return _stepped(model, beliefs, seen)
    later = _stepped(model, tuple(account._replace(undone=frozenset()) for account in beliefs), seen)
    best = later[0]
    shown = picked(seen.places.costs, best.pieces).sum() < RESTORED and not best.wrong
    put_back = shown and best.state.position not in undone
    return later if put_back or seen.signal in (Signal.DONE, Signal.PLAYED_ON) else beliefs


def _stepped(model: Model[S, T, Seen], beliefs: Beliefs[S, T], seen: Seen) -> Beliefs[S, T]:
    best = inf
    alike: dict[Hashable, list[Account[S, T]]] = {}

    def worthwhile(cost: float) -> bool:
        return cost < best + WIDTH

    for account in beliefs:
        if worthwhile(account.cost):
            for step in model.steps(account, seen, worthwhile):
                if worthwhile(step.cost):
                    best = min(best, step.cost)
                    alike.setdefault(model.key(step), []).append(step)
    groups = sorted((ranked(group, rebased=False) for group in alike.values()), key=lambda g: g[0].cost)
    return ranked(
        with_doubt((with_slips_doubted(first, model.slip, seen), *rivals), seen.options)
        for first, *rivals in groups[:MOST_ACCOUNTS]
    )


def waits(model: Model[S, T, Seen], beliefs: Beliefs[S, T], seen: Seen) -> Iterator[float]:
    """The still seconds at which the mere lapse of time is worth observing."""
    for account in beliefs:
        yield account.wrong.wait if account.wrong and account.wrong.lapse else model.wait(account, seen)


def heed(
    model: Model[S, T, Seen], beliefs: Beliefs[S, T], seen: Seen | None, said: Said[S]
) -> tuple[Beliefs[S, T], Seen | None]:
    """The accounts and the observation, as a player says that they are."""
    best = beliefs[0]
    match said.command:
        case c.Accept() if seen:
            accepted = vouched_for(model.accepted(best, seen) or best)
            return ranked([accepted._replace(choices=(), undone=frozenset())]), seen
        case c.Answer(agreed=True):
            return ranked([best._replace(history=best.choices[0], choices=())]), seen
        case c.Answer():
            return ranked([best._replace(choices=(*best.choices[1:], best.choices[0]))]), seen
    return model.corrected(beliefs, seen, said)


def entered(
    model: Model[S, T, Seen], beliefs: Beliefs[S, T], before: History[S], told: History[S], t: float
) -> Beliefs[S, T]:
    """The accounts once the players or the clock have changed the record from `before` to `told`."""
    events, best = told.events[before.length :], beliefs[0]
    if events and told.begins_with(before) and all(isinstance(event, ON_THE_WAY) for event in events):
        # Accounts that had come to the same point go on, so that their earlier plays can still be mended.
        reached = before.state.phase, before.state.turn
        if level := [each for each in beliefs if (each.state.phase, each.state.turn) == reached]:
            return ranked(account.then(t, *events) for account in level)
    left = {state.position for state in before.states[told.shared(before) :]} | best.undone
    undone = best.undone if told.begins_with(before) else frozenset(left - {told.state.position})
    return restoring(model, best, told, undone)


def restoring(
    model: Model[S, T, Seen], like: Account[S, T], told: History[S], undone: frozenset[Any]
) -> Beliefs[S, T]:
    """The accounts of a record that is known. None among `undone` stands for a board that was no position."""
    unvouched = like.back_to(like.history.shared(told)).unvouched
    return ranked(
        each._replace(undone=undone, unvouched=unvouched, taken=like.taken)
        for each in model.begin(told, like)
    )


def ranked(accounts: Iterable[Account[Any, Any]], rebased: bool = True) -> Beliefs[Any, Any]:
    best, *others = sorted(accounts, key=attrgetter("cost"))
    kept = (best, *(account for account in others if account.cost < best.cost + WIDTH))
    return tuple(account.costing(-best.cost) for account in kept) if rebased else kept
