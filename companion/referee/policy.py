"""The policy: when an account is announced, when a wrong board becomes a warning, and when it stands."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from companion.game import events as e
from companion.game.options import Mode, Options
from companion.game.state import S
from companion.referee.account import Account, WrongBoard
from companion.referee.follower import Beliefs
from companion.referee.history import History
from companion.referee.lull import Lull
from companion.referee.view import Slip

MARGIN = 1.4  # nats: accounts this close to the best must agree with it
LAST_WORD = 0.3  # the margin once nothing more is coming
UNTRIED = 5.0  # and for a guess at how a game stands, until a move has borne it out
PLAYED_ON = 2  # moves after a slip, with which both players have let it stand
MENDING = 4.0  # still seconds before a warning is reworded: a board that is being mended passes through slips


def close(beliefs: Beliefs[S, Any], margin: float = MARGIN) -> Beliefs[S, Any]:
    return tuple(account for account in beliefs if account.cost < margin)


def to_announce(beliefs: Beliefs[S, Any], told: History[S], calm: bool) -> History[S]:
    """What the log should hold. What it does hold stays for as long as a close account bears it out."""
    loyal = [account for account in close(beliefs) if account.history.begins_with(told)] or close(beliefs)
    leader, margin = loyal[0], LAST_WORD if calm else MARGIN
    if leader.history.untried_guess is not None:
        loyal, margin = (
            [account for account in beliefs if account.history.begins_with(told)] or loyal,
            UNTRIED,
        )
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

    def copy(self) -> "Warnings":
        return replace(self, _reported=self._reported.copy())

    def forget(self) -> None:
        self._reported.clear()

    def end(self, how: type[e.Repaired | e.Stands]) -> list[e.Event]:
        was_up, self.up, self.resumed = self.up or self.resumed, None, False
        return [how()] if was_up else []

    def about_the_past(self, beliefs: Beliefs[Any, Any], options: Options) -> list[e.Event]:
        """The events that come before the moves which they concern."""
        best, events = beliefs[0], []
        if self.resumed and best.wrong:
            self.up, self.resumed = best.wrong, False
        elif self.resumed:
            stood = any(getattr(best.history.events[n], "stood", False) for n in best.history.last_moves(2))
            events += self.end(e.Stands if stood else e.Repaired)
        if best.stood and all(best.stood.wrong.origin in _origins(account) for account in close(beliefs)):
            played_on = e.count_moves(best.history.events[best.stood.length :]) >= PLAYED_ON
            if (
                not played_on and best.stood.wrong.origin not in self._reported
            ):  # before it could be warned of
                events += self.end(e.Stands) + self._warn(best.stood.wrong, options)
            over = options.mode is Mode.RECORD or played_on
            if over and self.up and self.up.origin == best.stood.wrong.origin:
                events += self.end(e.Stands)
        if self.up and best.blameless:
            events += self.end(e.Stands)
        if self.up and not any(self.up.origin in _origins(account) for account in close(beliefs)):
            self._reported.discard(self.up.origin)
            events += self.end(e.Repaired)
        return events

    def about_the_board(self, beliefs: Beliefs[Any, Any], options: Options, lull: Lull) -> list[e.Event]:
        wrong, rivals = beliefs[0].wrong, close(beliefs, LAST_WORD if lull.calm else MARGIN)
        if wrong is None or not all(account.wrong and not account.blameless for account in rivals):
            return []
        if self.up and self.up.origin == wrong.origin:
            if self.word(self.up, options).reason == self.word(wrong, options).reason:
                self.up = wrong
                return []
            return self._warn(wrong, options) if lull.lasts(max(wrong.wait, MENDING)) else []
        return self.end(e.Stands) + self._warn(wrong, options) if lull.lasts(wrong.wait) else []

    def _warn(self, wrong: WrongBoard, options: Options) -> list[e.Event]:
        self.up, slip = wrong, self.word(wrong, options)
        self._reported.add(wrong.origin)
        return [e.Illegal(slip.reason, slip.message, slip.fix, slip.player)]


def _origins(account: Account[Any, Any]) -> list[Hashable]:
    return [wrong.origin for wrong in (account.wrong, account.stood and account.stood.wrong) if wrong]
