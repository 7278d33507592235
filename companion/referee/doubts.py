"""Doubts: two accounts that differ in the record, and that no later evidence can tell apart."""

from collections.abc import Sequence
from itertools import zip_longest
from math import exp
from typing import Any

from companion.language import N_
from companion.referee import events as e
from companion.referee.account import Account, T
from companion.referee.history import History
from companion.referee.journal import S
from companion.referee.narration import narrate
from companion.referee.options import Options
from companion.referee.text import Text

DOUBTFUL = 0.11  # the odds of all other records together, from which the best is a doubt
REMOTE = 5.0  # nats: a rival that adds nothing to those odds
ENTRIES = (e.Move, e.Play, e.Double, e.Take, e.Drop, e.GameOver, e.Edit)  # what a game's file holds


def with_doubt(accounts: Sequence[Account[S, T]], options: Options) -> Account[S, T]:
    """The first and best of these accounts, with a doubt if close ones have other records."""
    best, *others = accounts
    rivals: dict[tuple[Any, ...], History[S]] = {}
    doubt, odds = None, 0.0
    for other in others:
        if other.cost >= best.cost + REMOTE:
            break
        shared = best.history.shared(other.history)
        mine, theirs = best.history.since(shared), other.history.since(shared)
        flagged = any(isinstance(event, e.Doubt) or getattr(event, "stood", False) for event in mine.events)
        if not flagged and (found := _difference(mine, theirs, options)):
            doubt, odds = doubt or found, odds + exp(best.cost - other.cost)
            # The players can be asked only about the latest entry.
            if len(_entries(mine)) == len(_entries(theirs)) == 1:
                rivals.setdefault(_gist(_entries(theirs)[0][0]), other.history)
    if doubt is None or odds < DOUBTFUL:
        return best
    choices = (best.history, *rivals.values()) if rivals else ()
    return best.then(doubt.at, doubt)._replace(choices=choices)


def _entries(history: History[S]) -> list[tuple[e.Event, float]]:
    return [pair for pair in zip(history.events, history.times, strict=True) if isinstance(pair[0], ENTRIES)]


def _gist(entry: e.Event | None) -> tuple[Any, ...]:
    """Plays that leave the same board with the same dice are the same play."""
    return (
        (entry.player, sorted(entry.dice)[0], max(entry.dice), entry.position_id)
        if isinstance(entry, e.Play)
        else (entry,)
    )


def _difference(mine: History[S], theirs: History[S], options: Options) -> e.Doubt | None:
    for (chosen, at), (other, when) in zip_longest(_entries(mine), _entries(theirs), fillvalue=(None, 0.0)):
        if _gist(chosen) == _gist(other):
            continue
        said = {
            name: narrate(entry, options) or ""
            for name, entry in (("chosen", chosen), ("other", other))
            if entry
        }
        if said.get("chosen") == said.get("other"):  # the same move, whose slip has left no trace
            continue
        if chosen and other:
            return e.Doubt(Text.of(N_("I recorded: {chosen} It may have been: {other}"), **said), at)
        if chosen:
            return e.Doubt(Text.of(N_("This may not have happened: {chosen}"), **said), at)
        return e.Doubt(Text.of(N_("I may have missed this: {other}"), **said), when)
    return None
