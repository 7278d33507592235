"""The follower: a narrow beam of accounts, stepped by each observation. It is the same for both games.

Later evidence mends earlier readings, because an account that was second best can come to lead.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import inf
from operator import attrgetter
from typing import Any, Generic, TypeVar

from companion.referee.account import Account, Observation, T, WrongBoard
from companion.referee.doubts import with_doubt
from companion.referee.history import History
from companion.referee.journal import S
from companion.referee.options import Options
from companion.referee.view import Slip
from vision.evidence import Confirmed, Look

WIDTH = 11.0  # nats behind the best, past which an account is dropped
MOST_ACCOUNTS = 14

Seen = TypeVar("Seen", bound=Observation)
Beliefs = tuple[Account[S, T], ...]  # best first, and that one at no cost
Worthwhile = Callable[[float], bool]  # whether an account of this cost would be kept


@dataclass(frozen=True)
class Model(Generic[S, T, Seen]):
    """What the follower needs to know of one game."""

    # From the last observation, a look, its time, the options, and whether the camera has been blind.
    observe: Callable[[Seen | None, Look, float, Options, bool], Seen]
    # The accounts that a record begins with, keeping what an earlier one knew of the table.
    begin: Callable[[History[S], Account[S, T] | None], Iterable[Account[S, T]]]
    steps: Callable[[Account[S, T], Seen, Worthwhile], Iterator[Account[S, T]]]
    # Accounts with the same key will fare alike from now on.
    key: Callable[[Account[S, T]], Hashable]
    # The account, gone on from the board as it is, if that is possible and is anything new.
    accepted: Callable[[Account[S, T], Seen], Account[S, T] | None]
    slip: Callable[[WrongBoard, Options], Slip]
    confirmed: Callable[[Account[S, T], Seen], Confirmed | None]


def follow(model: Model[S, T, Seen], beliefs: Beliefs[S, T], seen: Seen) -> Beliefs[S, T]:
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
    return ranked(with_doubt(group, seen.options) for group in groups[:MOST_ACCOUNTS] if group)


def waited(beliefs: Beliefs[S, T], overdue: Callable[[WrongBoard], bool]) -> Beliefs[S, T]:
    """Time is evidence too: a wrong board that has lasted was not something under way."""

    def paid_up(account: Account[S, T]) -> Account[S, T]:
        wrong = account.wrong
        if wrong and wrong.debt and overdue(wrong):
            return account.costing(wrong.debt)._replace(wrong=wrong._replace(debt=0.0))
        return account

    later = [paid_up(account) for account in beliefs]
    return beliefs if all(a is b for a, b in zip(later, beliefs, strict=True)) else ranked(later)


def ranked(accounts: Iterable[Account[Any, Any]], rebased: bool = True) -> Beliefs[Any, Any]:
    best, *others = sorted(accounts, key=attrgetter("cost"))
    kept = (best, *(account for account in others if account.cost < best.cost + WIDTH))
    return tuple(account.costing(-best.cost) for account in kept) if rebased else kept
