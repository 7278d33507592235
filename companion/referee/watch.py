"""Runs the follower on what the camera sees, and writes into the game what the policy announces."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import Any, Generic, NamedTuple

from companion.referee import events as e
from companion.referee.account import Account, Signal, T
from companion.referee.doubts import with_doubt
from companion.referee.follower import Beliefs, Model, Seen, follow, ranked, waited
from companion.referee.game import Game
from companion.referee.history import History
from companion.referee.journal import S
from companion.referee.options import Mode
from companion.referee.places import Places, picked
from companion.referee.policy import Moment, Warnings, close, to_announce
from companion.referee.view import Slip
from vision.evidence import Confirmed, Look, Sight

BLIND = (Sight.DARK, Sight.NO_BOARD)
RESTORED = 3.0  # nats: a board that fits this well has been put back
NOTICE = 0.5  # seconds that vision needs for a second look
UNCOVERING = 1.5  # seconds that a hand may take to leave


class Outset(NamedTuple):
    """How things stood before the latest change was first seen."""

    t: float
    places: Places
    beliefs: Beliefs[Any, Any]
    led_to: Beliefs[Any, Any] = ()

    def holds(self, beliefs: Beliefs[Any, Any], now: float) -> bool:
        """It is recent, and nothing but looks has altered the beliefs since."""
        return beliefs is self.led_to and now - self.t <= UNCOVERING


class Watch(Generic[S, T, Seen]):
    def __init__(self, game: Game[S], model: Model[S, T, Seen]) -> None:
        self.game, self._model = game, model
        self.seen: Seen | None = None
        self.sight = Sight.NO_BOARD
        self.confirmed: Confirmed | None = None  # from the latest look, if that brought the game on
        self.undone: frozenset[Any] = frozenset()  # positions that an undo left, until the board is put back
        self.told = History.of(game.journal)  # what the log holds
        self._heeded = 0  # of the game's fresh events
        self.beliefs: Beliefs[S, T] = ranked(model.begin(self.told, None))
        self._warnings = Warnings(model.slip, resumed=game.journal.warned)
        self.now = self._still_since = 0.0
        self._photo = False
        self._blind = bool(game.journal.events)  # moves may have been made since the last look
        self._signal: Signal | None = None  # waiting for the board to be still
        self._taught: History[S] | None = None
        self._outset: Outset | None = None
        self._disputed_at = -inf  # whatever went wrong until then has had its second look

    @property
    def best(self) -> Account[S, T]:
        return self.beliefs[0]

    @property
    def warning(self) -> Slip | None:
        up = self._warnings.up
        return (
            self._model.slip(up, self.game.options)
            if up and self.game.options.mode is not Mode.RECORD
            else None
        )

    @property
    def still(self) -> bool:
        """The last look is how the table is now."""
        return self._moment.still

    @property
    def acceptable(self) -> bool:
        return self.seen is not None and bool(self._warnings.up or self._model.accepted(self.best, self.seen))

    def disputes(self) -> bool:
        """A warning is about to be given, or dice were lifted with nothing seen to move."""
        wrong, history, cause = self.best.wrong, self.best.history, None
        if wrong and self._moment._replace(now=self.now + NOTICE).overdue(wrong):
            cause = wrong.since
        elif history.length and isinstance(history.events[-1], e.Reroll):
            cause = history.times[-1]
        if cause is None or cause <= self._disputed_at:
            return False
        self._disputed_at = self.now + NOTICE
        return True

    def advance(self, t: float) -> None:
        self.now, self._heeded, self.confirmed = t, 0, None
        self.heed_log()

    def see(self, look: Look, photo: bool) -> None:
        seen = self._model.observe(self.seen, look, self.now, self.game.options, self._blind)
        # A shaking camera gives look after look of a table that lies still.
        if not (self.still and self.seen and seen.places.repeats(self.seen.places)):
            self._still_since = self.now
        self.sight, self._photo = Sight.HAND if look.hidden.any() else Sight.CLEAR, photo
        self._blind = False
        self.step(*self._with_what_it_completes(seen))
        if self._settled and not look.hidden.any() and self._taught is not self.told:
            self.confirmed = self._model.confirmed(self.best, seen)
            self._taught = self.told if self.confirmed else self._taught

    def tick(self, sight: Sight | None) -> None:
        if sight is not None and sight is not self.sight:
            self.sight, self.game.changed = sight, True
        self._blind |= self.sight in BLIND and self.seen is not None
        if self._signal and self.still:
            signal, self._signal = self._signal, None
            self.signal(signal)
        elif self.seen and not self.undone:
            self.beliefs = waited(self.beliefs, self._moment.overdue)
            if not self._settled:
                self._announce()

    def _with_what_it_completes(self, seen: Seen) -> tuple[Seen, Outset | None]:
        """What a leaving hand uncovers bit by bit is judged afresh as a whole, as its parts can mislead."""
        outset, last, changed = self._outset, self.seen, seen.places.changed.any()
        if not (last and outset and outset.holds(self.beliefs, self.now) and seen.completes(last)):
            return seen, Outset(self.now, last.places, self.beliefs) if last and changed else None
        if changed:
            self.beliefs = outset.beliefs
            seen = replace(seen, places=seen.places.since(outset.places), blind=seen.blind or last.blind)
        return seen, outset

    def step(self, seen: Seen, outset: Outset | None = None) -> None:
        """Follow a new observation, or the last one with something that a player has said."""
        self.seen, self.game.changed = seen, True
        beliefs = follow(self._model, self.beliefs, seen)
        best = beliefs[0]
        shown = picked(seen.places.costs, best.pieces).sum() < RESTORED and not best.wrong
        if not self.undone or (shown and best.state.position not in self.undone):
            self.beliefs, self.undone = beliefs, frozenset()
            self._outset = outset and outset._replace(led_to=beliefs)
            self._announce()

    def signal(self, signal: Signal | None) -> None:
        """A button can be pressed before the camera has seen the last checker set down."""
        if signal is Signal.DONE and not self.still:
            self._signal = signal
        elif self.seen:
            self.undone = frozenset() if signal in (Signal.DONE, Signal.PLAYED_ON) else self.undone
            self.step(self.seen.again(self.now, self.game.options, signal))

    def reconsider(self) -> None:
        """Weigh the last look afresh, as the accounts have been corrected."""
        if self.seen:
            seen = self.seen.again(self.now, self.game.options)
            self.step(replace(seen, places=replace(seen.places, changed=~seen.places.hidden)))
        self._announce()

    def hand_over(self) -> None:
        """The opponent is about to roll or double by button, so the turn has to be decided now."""
        self._signal = None
        self.signal(Signal.PLAYED_ON)
        self._write(self.best.history)

    def finish(self) -> None:
        """Nothing more will be seen, so the best account is the record, and a close one is a doubt."""
        self.sight = Sight.CLEAR
        self.signal(Signal.END)
        if self.seen and not self.undone:
            self.adopt(with_doubt(self.beliefs, self.game.options)._replace(choices=()))
            if self.best.stood and not self.best.wrong:
                self._emit(self._warnings.end(e.Stands))

    def accept(self) -> None:
        assert self.seen
        account = self._model.accepted(self.best, self.seen.again(self.now, self.game.options))
        self.undone = frozenset()
        self._emit(self._warnings.end(e.Stands))
        self.adopt((account or self.best)._replace(stood=None, choices=()))

    def adopt(self, account: Account[S, T]) -> None:
        """The players have said how things are, so no other account is left."""
        self.beliefs, self.game.changed = ranked([account]), True
        self._announce()

    def heed_log(self) -> None:
        """Take in what the players or the clock have put in the log. It is never revised."""
        fresh, self._heeded = self.game.fresh[self._heeded :], len(self.game.fresh)
        entered = [event for event in fresh if not isinstance(event, (*e.REMARKS, e.OptionsChanged))]
        if not entered:
            return
        before, self.told = self.told, History.of(self.game.journal)
        if any(isinstance(event, e.Takeback | e.Start) for event in entered):
            kept = self.told.shared(before)
            left = {state.position for state in before.states[kept:]} | self.undone
            self.undone = frozenset(left - {self.told.state.position})
            self.beliefs = ranked(self._model.begin(self.told, self.best))
            ended = self._warnings.end(e.Repaired)
            self._emit(ended if self.game.journal.warned else [])
        else:
            self._enter(before, self.told.events[before.length :])
        if any(isinstance(event, e.GameOver | e.NextGame | e.Edit) for event in entered):
            self._emit(self._warnings.end(e.Stands))
        self.signal(None)

    def _enter(self, before: History[S], events: tuple[e.Event, ...]) -> None:
        """Accounts that had come to the same point go on, so that their earlier plays can still be mended."""
        level = [
            account
            for account in self.beliefs
            if (account.state.phase, account.state.turn) == (before.state.phase, before.state.turn)
        ]
        if level and all(isinstance(event, e.Roll | e.Double | e.Take | e.Beaver) for event in events):
            self.beliefs = ranked(account.then(self.now, *events) for account in level)
        else:
            self.beliefs = ranked(self._model.begin(self.told, self.best))

    @property
    def _settled(self) -> bool:
        """All has been announced, and no mere lapse of time can change it."""
        agreed = len(close(self.beliefs)) == 1 and self.best.history.events == self.told.events
        return agreed and not self.best.wrong and not self._warnings.up

    @property
    def _moment(self) -> Moment:
        hand = self.seen is not None and bool(self.seen.places.hidden.any())
        still = self.sight is Sight.CLEAR or (self.sight is Sight.HAND and hand)
        return Moment(self.now, self._still_since, self.game.options, still, hand, self._photo)

    def _announce(self) -> None:
        moment = self._moment
        wanted = to_announce(self.beliefs, self.told, moment.calm)
        if any(isinstance(event, e.Start | e.NextGame) for event in wanted.events[self.told.length :]):
            self._emit(self._warnings.end(e.Stands))
            self._warnings.forget()
        remarks = self._warnings.about_the_past(self.beliefs, moment)
        self._emit(event for event in remarks if not isinstance(event, e.Doubt))
        self._write(wanted)
        self._emit(self._warnings.about_the_board(self.beliefs, moment))
        if doubts := [event for event in remarks if isinstance(event, e.Doubt)]:
            self.beliefs = tuple(account.then(self.now, *doubts) for account in self.beliefs)

    def _write(self, wanted: History[S]) -> None:
        """Bring the log in line, by a take-back where it has to be."""
        if wanted is self.told or wanted.events == self.told.events:
            return
        shared = wanted.shared(self.told)
        if shared < self.told.length:
            standing = self.game.journal.standing
            places = [index for index, event in enumerate(standing) if not isinstance(event, e.REMARKS)]
            self.game.take_back(places[shared])
        self._emit(wanted.events[shared:])
        starts = [
            index for index in range(shared, wanted.length) if isinstance(wanted.events[index], e.Start)
        ]
        if starts:  # a new record has begun, and there is no going back to the last
            begun = wanted.until(starts[-1] + 1)
            self.beliefs = ranked(
                account._replace(history=account.history.since(starts[-1]), stood=None, choices=())
                for account in self.beliefs
                if account.history.begins_with(begun)
            )
            wanted = wanted.since(starts[-1])
        self.told = wanted

    def _emit(self, events: Iterable[e.Event]) -> None:
        self.game.emit_all(events)
        self._heeded = len(self.game.fresh)
