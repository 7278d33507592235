"""Doubts: about accounts that no later evidence can tell apart, and about slips that were left standing."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from math import exp
from typing import Any

from companion.game import events as e
from companion.game.narration import narrate
from companion.game.options import Mode, Options
from companion.game.state import S
from companion.language import N_
from companion.referee.account import Account, Moment, Signal, T, WrongBoard
from companion.referee.history import History
from companion.referee.view import Slip
from companion.text import Text, phrase

DOUBTFUL = 0.11  # the odds of all other records together, from which the best is a doubt
NEAR = 15.0  # seconds from a doubt, within which an entry needs no other
REMOTE = 5.0  # nats: a rival that adds nothing to those odds
LOST_TRACK = phrase("I did not see how the board came to this, and went on from it.")
JOINED = phrase("I did not see this game begin, and followed it from the board as it lay.")
ABANDONED = phrase("The board was set up afresh while I could not see it, so this game has no end.")
LEFT_STANDING = N_("This was left standing, unless I misread it: {slip}")
LOST_PROMPT = phrase("I have lost track of the game. Play on, and I will follow from here.")
ENTRIES = (e.Move, e.PlayMade, e.Double, e.Take, e.Drop, e.GameOver, e.Edit)  # what a game's file holds


def with_doubt(accounts: Sequence[Account[S, T]], options: Options) -> Account[S, T]:
    """The first and best of these accounts, with a doubt if close ones have other records."""
    best, *others = accounts
    rivals: dict[tuple[Any, ...], History[S]] = {}
    doubt, odds = None, 0.0
    for other in others:
        if other.cost >= best.cost + REMOTE or best.guessing:
            break
        shared = best.history.shared(other.history)
        mine, theirs = best.history.since(shared), other.history.since(shared)
        if (found := _difference(mine, theirs, options)) and not _is_doubted(best, found.at):
            doubt, odds = doubt or found, odds + exp(best.cost - other.cost)
            # The players can be asked only about the latest entry.
            if len(_entries(mine)) == len(_entries(theirs)) == 1:
                rivals.setdefault(_gist(_entries(theirs)[0][0]), other.history)
    if doubt is None or odds < DOUBTFUL:
        return best
    choices = (best.history, *rivals.values()) if rivals else ()
    return best.then(doubt.at, doubt)._replace(choices=choices)


def with_slips_doubted(
    account: Account[S, T], word: Callable[[WrongBoard, Options], Slip], seen: Moment
) -> Account[S, T]:
    """A slip that stands with no player having accepted it has a doubt, since the misreading may be ours.

    In record mode that would give the slip away, so one doubt for them all waits for the game's end.
    """
    if not account.unvouched:
        return account
    history, (first, *others) = account.history, account.unvouched
    place = first.length
    if seen.options.mode is Mode.RECORD:
        ends = (
            n
            for n in range(place - 1, history.length)
            if isinstance(history.events[n], (e.GameOver, e.Start))
        )
        if (end := next(ends, history.length if seen.signal is Signal.END else None)) is None:
            return account
        place = end + (end < history.length and isinstance(history.events[end], e.GameOver))
    slips = word(first.wrong, seen.options).message
    for other in others:
        slips = Text("{first} {second}", {"first": slips, "second": word(other.wrong, seen.options).message})
    doubt = e.Doubt(phrase(LEFT_STANDING, slip=slips), first.wrong.since)
    history, *choices = (each.remarking(place, doubt) for each in (history, *account.choices))
    return account._replace(history=history, choices=tuple(choices), unvouched=())


def vouched_for(account: Account[S, T]) -> Account[S, T]:
    """A player has accepted the slip that stood last, so it needs no doubt."""
    history, stood = account.history, account.stood
    if stood and stood.length < history.length and is_about_a_slip(history.events[stood.length]):
        history = history.without(stood.length)
    unvouched = tuple(each for each in account.unvouched if each is not stood)
    return account._replace(history=history, stood=None, unvouched=unvouched)


def is_about_a_slip(event: e.Event) -> bool:
    return isinstance(event, e.Doubt) and event.message.template == LEFT_STANDING


def _is_doubted(account: Account[S, T], at: float) -> bool:
    """Something about then has a doubt already, or is about to get one."""
    times = [event.at for event in account.history.events if isinstance(event, e.Doubt)]
    return any(abs(t - at) < NEAR for t in (*times, *(stood.wrong.since for stood in account.unvouched)))


def _entries(history: History[S]) -> list[tuple[e.Event, float]]:
    return [pair for pair in zip(history.events, history.times, strict=True) if isinstance(pair[0], ENTRIES)]


def _gist(entry: e.Event | None) -> tuple[Any, ...]:
    """Plays that leave the same board with the same dice are the same play."""
    return (
        (entry.player, sorted(entry.dice)[0], max(entry.dice), entry.position_id)
        if isinstance(entry, e.PlayMade)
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
            return e.Doubt(phrase("I recorded: {chosen} It may have been: {other}", **said), at)
        if chosen:
            return e.Doubt(phrase("This may not have happened: {chosen}", **said), at)
        return e.Doubt(phrase("I may have missed this: {other}", **said), when)
    return None
