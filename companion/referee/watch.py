"""Hands the follower what the camera sees and the players say, and logs what the policy announces."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from math import inf
from typing import Generic, Self

from companion.game import events as e
from companion.game.options import Mode
from companion.game.state import S
from companion.referee import commands as c
from companion.referee import follower
from companion.referee.account import Account, Moment, Signal, T
from companion.referee.doubts import with_doubt
from companion.referee.follower import Beliefs, Model, Said, Seen, ranked
from companion.referee.game import Game
from companion.referee.history import History
from companion.referee.lull import Lull
from companion.referee.policy import Warnings, close, to_announce
from companion.referee.view import Slip
from vision.evidence import Confirmed, Look, Sight

BLIND = (Sight.DARK, Sight.NO_BOARD)
ENTERED = (e.Move, e.PlayMade, e.Edit, e.Start)  # the last of these is how a slip that stood is in the log
NOTICE = 0.5  # seconds that vision needs for a second look


class Watch(Generic[S, T, Seen]):
    """Its attributes are for reading. Only looks, time, signals and commands change them."""

    def __init__(self, game: Game[S], model: Model[S, T, Seen]) -> None:
        self.game, self._model = game, model
        self.seen: Seen | None = None
        self.lull = Lull()
        self.told = History.of(game.record)  # what the log holds
        self.beliefs: Beliefs[S, T] = ranked(model.begin(self.told, None))
        self._warnings = Warnings(model.slip, resumed=game.record.warned)
        self._gap = bool(game.record.events) and not game.record.warned  # since the last look
        self._now = 0.0
        self._heeded = 0  # of the game's fresh events
        self._taught: History[S] | None = None  # the record when vision last had a look confirmed
        self._disputed_at = -inf  # whatever went wrong until then has had its second look
        self._acceptable: tuple[object, object, bool] = None, None, False

    def copy(self, game: Game[S]) -> Self:
        other = copy(self)
        other.game, other._warnings = game, self._warnings.copy()
        return other

    @property
    def best(self) -> Account[S, T]:
        return self.beliefs[0]

    @property
    def sight(self) -> Sight:
        return self.lull.sight

    @property
    def warning(self) -> Slip | None:
        up, options = self._warnings.up, self.game.options
        return self._model.slip(up, options) if up and options.mode is not Mode.RECORD else None

    @property
    def acceptable(self) -> bool:
        """It can cost a whole step, so a press finds it as it was worked out for the view."""
        if self.seen is None or self._warnings.up:
            return self.seen is not None
        beliefs, seen, answer = self._acceptable
        if beliefs is not self.beliefs or seen is not self.seen:
            answer = self._model.accepted(self.best, self.seen) is not None
            self._acceptable = self.beliefs, self.seen, answer
        return answer

    def disputes(self) -> bool:
        """A warning is about to be given, or dice were lifted with nothing seen to move."""
        wrong, history, cause = self.best.wrong, self.best.history, None
        if wrong and self.lull.later(NOTICE).lasts(wrong.wait):
            cause = wrong.since
        elif history.length and isinstance(history.events[-1], e.Reroll):
            cause = history.times[-1]
        if cause is None or cause <= self._disputed_at:
            return False
        self._disputed_at = self._now + NOTICE
        return True

    def advance(self, t: float) -> None:
        self.lull, self._now, self._heeded = self.lull.later(max(t - self._now, 0.0)), t, 0
        self.heed_log()

    def see(self, look: Look, photo: bool) -> Confirmed | None:
        """Returns what the look really showed, if that is known and has brought the game on."""
        hand = bool(look.hidden.any())
        self.lull = self.lull._replace(sight=Sight.HAND if hand else Sight.CLEAR, hand=hand, photo=photo)
        seen = self._observe(look, gap=self._gap)
        self._gap = seen.gap and hand  # what happened in it may come to light only as the hand leaves
        self._step(seen)
        if not self._settled or hand or self._taught is self.told:
            return None
        if confirmed := self._model.confirmed(self.best, seen):
            self._taught = self.told
        return confirmed

    def has_work(self, t: float, sight: Sight) -> bool:
        """Whether a tick would change the view, or step the follower."""
        return sight is not self.sight or self._is_due(self.lull.later(max(t - self._now, 0.0)))

    def _is_due(self, lull: Lull) -> bool:
        return bool(
            self.seen and any(map(lull.reaches, follower.waits(self._model, self.beliefs, self.seen)))
        )

    def tick(self, sight: Sight | None) -> None:
        if sight is not None and sight is not self.sight:
            self.lull, self.game.changed = self.lull._replace(sight=sight), True
        if not self.seen:
            return
        self._gap = self.sight in BLIND or (self._gap and not self.lull.lasts(0))
        if self._is_due(self.lull):
            self._step(self._observe(self.seen.look))
        elif not self._settled:
            self._announce()

    def signal(self, signal: Signal) -> None:
        if self.seen:
            seen = self._observe(self.seen.look, signal=signal)
            self.lull = self.lull.broken() if signal is Signal.DONE else self.lull
            self._step(seen)
        if (
            signal is Signal.PLAYED_ON
        ):  # a roll or a double follows at once, so the turn has to be decided now
            self._write(self.best.history)

    def hear(self, command: c.Command) -> None:
        seen = self.seen and self._observe(self.seen.look)
        if isinstance(command, c.Accept):
            self._emit(self._warnings.end(e.Stands))
        self.beliefs, seen = follower.heed(
            self._model, self.beliefs, seen, Said(command, self._now, self.told)
        )
        self.game.changed = True
        if seen and not isinstance(command, c.Accept | c.Answer):
            self._step(seen)
        self._announce()

    def undo_slip(self) -> None:
        """Take back the move that is warned of, and no earlier one. It is logged only if they played on."""
        best, up = self.best, self._warnings.up
        if up and best.stood and best.stood.wrong.origin == up.origin and not best.wrong:
            events = self.told.events[: best.stood.length]
            self._take_back(max(n for n, event in enumerate(events) if isinstance(event, ENTERED)))
        else:
            self._emit(self._warnings.end(e.Repaired))
            self.beliefs = follower.restoring(self._model, best, self.told, frozenset([None]))

    def finish(self) -> None:
        """Nothing more will be seen, so the best account is the record, and a close one is a doubt."""
        self.lull = self.lull._replace(sight=Sight.CLEAR)
        self.signal(Signal.END)
        if self.seen and not self.best.undone:
            self.beliefs = ranked([with_doubt(self.beliefs, self.game.options)._replace(choices=())])
            self._announce()
            if self.best.stood and not self.best.wrong:
                self._emit(self._warnings.end(e.Stands))

    def heed_log(self) -> None:
        """Take in what the players or the clock have put in the log. It is never revised."""
        fresh, self._heeded = self.game.fresh[self._heeded :], len(self.game.fresh)
        entered = [event for event in fresh if not isinstance(event, (*e.REMARKS, e.OptionsChanged))]
        if not entered and (not fresh or self.told.state == self.game.state):  # new options may change it
            return
        before, self.told = self.told, History.of(self.game.record)
        self.beliefs = follower.entered(self._model, self.beliefs, before, self.told, self._now)
        if any(isinstance(event, e.Takeback | e.Start) for event in entered):
            ended = self._warnings.end(e.Repaired)
            self._emit(ended if self.game.record.warned else [])
        elif any(isinstance(event, e.GameOver | e.NextGame | e.Edit) for event in entered):
            self._emit(self._warnings.end(e.Stands))
        if self.seen:
            self._step(self._observe(self.seen.look))

    def _observe(self, look: Look, gap: bool = False, signal: Signal | None = None) -> Seen:
        now = Moment(
            t=self._now, look=look, options=self.game.options, lull=self.lull, gap=gap, signal=signal
        )
        if not (seen := self._model.observe(self.seen, now)).stirred:
            return seen
        self.lull = self.lull.broken()
        return replace(seen, lull=self.lull)

    def _step(self, seen: Seen) -> None:
        self.seen, self.game.changed = seen, True
        self.beliefs = follower.follow(self._model, self.beliefs, seen)
        self.lull = self.lull._replace(weighed=self.lull.seconds)
        self._announce()

    @property
    def _settled(self) -> bool:
        """All has been announced, and no mere lapse of time can change it."""
        agreed = len(close(self.beliefs)) == 1 and self.best.history.events == self.told.events
        return agreed and not self.best.wrong and not self._warnings.up

    def _announce(self) -> None:
        if self.best.undone:
            return
        options, warnings = self.game.options, self._warnings
        wanted = to_announce(self.beliefs, self.told, self.lull.calm)
        if any(isinstance(event, e.Start | e.NextGame) for event in wanted.events[self.told.length :]):
            self._emit(warnings.end(e.Stands))
            warnings.forget()
        self._emit(warnings.about_the_past(self.beliefs, options))
        self._write(wanted)
        self._emit(warnings.about_the_board(self.beliefs, options, self.lull))

    def _write(self, wanted: History[S]) -> None:
        """Bring the log in line, by a take-back where it has to be."""
        if wanted is self.told or wanted.events == self.told.events:
            return
        shared = wanted.shared(self.told)
        if shared < self.told.length:
            self._take_back(shared)
        self._emit(wanted.events[shared:])
        starts = [n for n in range(shared, wanted.length) if isinstance(wanted.events[n], e.Start)]
        if starts:  # a new record has begun, and there is no going back to the last
            begun = wanted.until(starts[-1] + 1)
            self.beliefs = ranked(
                account._replace(history=account.history.since(starts[-1]), stood=None, choices=())
                for account in self.beliefs
                if account.history.begins_with(begun)
            )
            wanted = wanted.since(starts[-1])
        self.told = wanted

    def _take_back(self, kept: int) -> None:
        standing = self.game.record.standing
        self.game.take_back([n for n, event in enumerate(standing) if not isinstance(event, e.REMARKS)][kept])

    def _emit(self, events: Iterable[e.Event]) -> None:
        self.game.emit_all(events)
        self._heeded = len(self.game.fresh)
