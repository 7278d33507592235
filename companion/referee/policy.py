"""The policy: when an account is announced, when a wrong board becomes a warning, and when it stands."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from companion.language import N_
from companion.referee import events as e
from companion.referee.account import Account, WrongBoard
from companion.referee.follower import Beliefs
from companion.referee.history import History
from companion.referee.journal import S
from companion.referee.options import Mode, Options
from companion.referee.text import Text
from companion.referee.view import Slip

MARGIN = 1.4  # nats: accounts this close to the best must agree with it
LAST_WORD = 0.3  # the margin once nothing more is coming
CALM = 2.0  # seconds of a still and open board, after which nothing more is
GRACE = 0.8  # still seconds before any warning: a hand that only paused will move again by then
PLAYED_ON = 2  # moves after a slip, with which both players have let it stand


class Moment(NamedTuple):
    """How the table has lain."""

    now: float
    still_since: float  # the first look at the table as it lies
    options: Options
    still: bool  # the last look is how the table is now
    hand: bool  # it hides some of the board
    photo: bool  # it stands for a table that has lain still for some time

    @property
    def calm(self) -> bool:
        return self.still and not self.hand and (self.photo or self.now - self.still_since >= CALM)

    def overdue(self, wrong: WrongBoard, wait: float = 0.0) -> bool:
        seconds = max(max(wrong.wait, wait) * self.options.still_seconds, 0.0 if self.photo else GRACE)
        return self.still and self.now >= max(wrong.since + seconds, self.still_since + CALM * self.hand)


def close(beliefs: Beliefs[S, Any], margin: float = MARGIN) -> Beliefs[S, Any]:
    return tuple(account for account in beliefs if account.cost < margin)


def to_announce(beliefs: Beliefs[S, Any], told: History[S], calm: bool) -> History[S]:
    """What the log should hold. What it does hold stays for as long as a close account bears it out."""
    loyal = [account for account in close(beliefs) if account.history.begins_with(told)] or close(beliefs)
    leader, margin = loyal[0], LAST_WORD if calm else MARGIN
    rivals = [account.history for account in loyal if account.cost < leader.cost + margin]
    agreed = min(leader.history.shared(history) for history in (*rivals, *leader.choices))
    moves = leader.history.last_moves(2)
    if len(moves) == 2 and moves[1] >= told.length:  # a difference that lasts must not hold the game up
        agreed = max(agreed, moves[1] + 1)
    return leader.history.until(agreed)


@dataclass
class Warnings:
    """Says which warnings begin and end. At most one is up."""

    word: Callable[[WrongBoard, Options], Slip]
    up: WrongBoard | None = None
    resumed: bool = False  # one was up at a restart, and nothing has been seen since
    _reported: set[Hashable] = field(default_factory=set)  # by origin
    _led_since: float = inf  # an account with a slip has been the best since then

    def forget(self) -> None:
        self._reported.clear()

    def end(self, how: type[e.Repaired | e.Stands]) -> list[e.Event]:
        was_up, self.up, self.resumed = self.up or self.resumed, None, False
        return [how()] if was_up else []

    def about_the_past(self, beliefs: Beliefs[Any, Any], moment: Moment) -> list[e.Event]:
        """The events that come before the moves which they concern."""
        best, events = beliefs[0], []
        if self.resumed:
            self.up, self.resumed = best.wrong, not best.wrong
            stood = any(getattr(best.history.events[n], "stood", False) for n in best.history.last_moves(2))
            events += [] if self.up else self.end(e.Stands if stood else e.Repaired)
        if best.stood and all(best.stood.wrong.origin in _origins(account) for account in close(beliefs)):
            played_on = e.count_moves(best.history.events[best.stood.length :]) >= PLAYED_ON
            events += self._report(best.stood.wrong, moment, late=played_on)
            over = moment.options.mode is Mode.RECORD or played_on or best.blameless
            if over and self.up and self.up.origin == best.stood.wrong.origin:
                events += self.end(e.Stands)
        if self.up and best.blameless:
            events += self.end(e.Stands)
        if self.up and not any(self.up.origin in _origins(account) for account in close(beliefs)):
            self._reported.discard(self.up.origin)
            events += self.end(e.Repaired)
        return events

    def about_the_board(self, beliefs: Beliefs[Any, Any], moment: Moment) -> list[e.Event]:
        wrong, rivals = beliefs[0].wrong, close(beliefs, LAST_WORD if moment.calm else MARGIN)
        if wrong is None or beliefs[0].blameless:
            self._led_since = inf
            return []
        self._led_since = min(self._led_since, moment.now)
        if not all(account.wrong for account in rivals):
            return []
        # An account that has only just come to lead may lose the lead as soon.
        led = wrong._replace(since=max(wrong.since, self._led_since))
        if self.up and self.up.origin == wrong.origin:
            reasons = (self.word(each, moment.options).reason for each in (self.up, wrong))
            if len(set(reasons)) == 1:
                self.up = wrong
                return []
            # On the way to mending one slip, the board passes through others.
            return self._warn(wrong, moment) if moment.overdue(led, wait=1.0) else []
        return self.end(e.Stands) + self._warn(wrong, moment) if moment.overdue(led) else []

    def _report(self, stood: WrongBoard, moment: Moment, late: bool) -> list[e.Event]:
        """A slip that was played past before it could be warned of."""
        if stood.origin in self._reported:
            return []
        if not late:
            return self.end(e.Stands) + self._warn(stood, moment)
        self._reported.add(stood.origin)
        slip = self.word(stood, moment.options).message
        return [e.Doubt(Text.of(N_("This seems to have been left standing: {slip}"), slip=slip), stood.since)]

    def _warn(self, wrong: WrongBoard, moment: Moment) -> list[e.Event]:
        self.up, slip = wrong, self.word(wrong, moment.options)
        self._reported.add(wrong.origin)
        return [e.Illegal(slip.reason, slip.message, slip.fix, slip.player)]


def _origins(account: Account[Any, Any]) -> list[Hashable]:
    return [wrong.origin for wrong in (account.wrong, account.stood and account.stood.wrong) if wrong]
