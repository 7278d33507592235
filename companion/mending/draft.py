"""A stored record with changes made to it, checked line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import reduce
from itertools import dropwhile, islice, takewhile
from typing import Any, Protocol

from companion.errors import CompanionError
from companion.language import N_
from companion.mending import backgammon, reversi
from companion.mending.lines import Entry, Kind, Line, Misfit, lines_of
from companion.referee import events as e
from companion.referee.options import Options
from companion.referee.text import Text

MOST_LIKELY = 5
LOOK_AHEAD = 4  # lines within which another play must lead back to the positions that were stored


class Rulebook(Protocol):
    """Each game's module in this package."""

    def blank(self, options: Options) -> Any: ...
    def footing(self, state: Any, entry: Entry) -> object: ...
    def outcome(self, state: Any) -> Entry | None: ...
    def write(self, state: Any, line: Line, options: Options) -> list[e.Event]: ...
    def moves(self, state: Any, entry: Entry) -> list[str]: ...
    def alternatives(self, state: Any, line: Line) -> Iterator[Entry]: ...


RULEBOOKS: dict[str, Rulebook] = {"backgammon": backgammon, "reversi": reversi}


class Verb(StrEnum):
    CONFIRM = auto()  # its doubts are settled
    REPLACE = auto()
    INSERT = auto()  # before this line
    DELETE = auto()  # a double goes with its take
    STAND = auto()  # keep it as an illegal play
    CUT = auto()  # delete from here to the end of its game


@dataclass(frozen=True)
class Change:
    verb: Verb
    index: int
    entry: Entry | None = None


@dataclass(frozen=True)
class Step:
    """A line in its place. Those after a misfit are not checked, and have no states."""

    line: Line
    before: Any = None
    after: Any = None
    events: tuple[e.Event, ...] = ()
    misfit: Text | None = None

    @property
    def changed(self) -> bool:
        return self.line.before is None or (
            bool(self.after) and _gist(self.events) != _gist(self.line.events)
        )


class Draft:
    def __init__(self, log: Sequence[e.Event], changes: Sequence[Change] = ()) -> None:
        """`log` is all of one record's events. Raises CompanionError for a change that makes no sense."""
        self.log, start = log, e.start_of(log)
        self.game, self.options, self._rules = start.game, start.options, RULEBOOKS[start.game]
        blank = self._rules.blank(self.options)
        self.steps = list(self._check(lines_of(e.standing(log), blank), blank))
        for change in changes:
            self.steps = list(self._check(_changed([step.line for step in self.steps], change), blank))

    @property
    def misfit(self) -> int | None:
        """The first line that no longer fits."""
        return next((index for index, step in enumerate(self.steps) if step.misfit), None)

    def appendix(self) -> list[e.Event]:
        """The events that make the log say what this draft says."""
        assert self.misfit is None
        return rewriting(self.log, [event for step in self.steps for event in step.events])

    def moves(self, index: int, entry: Entry) -> list[str]:
        """What the entry's player could legally play in place of this line, or before it."""
        _validate(entry)
        state = self.steps[index - 1].after if 0 < index <= len(self.steps) else None
        return self._rules.moves(state, entry) if state else []

    def likely(self, index: int) -> list[Change]:
        """Answers to a line's doubt or misfit that the rules and the next lines allow."""
        step = self.steps[index]
        if step.before is None:
            return []
        entries = (
            entry for entry in self._rules.alternatives(step.before, step.line) if entry != step.line.entry
        )
        changes = [Change(Verb.REPLACE, index, entry) for entry in entries]
        if step.line.entry.kind is Kind.DOUBLE or (step.misfit and step.line.before):
            changes.append(Change(Verb.DELETE, index))
        elif step.line.entry.kind is Kind.TAKE and not step.misfit:
            changes.append(Change(Verb.DELETE, index - 1))
        if step.misfit:
            changes += [Change(Verb.INSERT, index, Entry(Kind.GAME)), Change(Verb.STAND, index)]
        return list(islice(filter(self._is_likely, changes), MOST_LIKELY))

    def _is_likely(self, change: Change) -> bool:
        step = self.steps[change.index]
        nearby = [each.line for each in self.steps[change.index - 1 :][: LOOK_AHEAD + 2]]
        lines = _changed(nearby, replace(change, index=1))[1:]
        if change.verb is not Verb.REPLACE or step.line.entry.kind not in (Kind.TURN, Kind.MOVE):
            return not any(tried.misfit for tried in islice(self._check(lines, step.before), 1))
        for tried in islice(self._check(lines, step.before), len(lines)):
            if tried.misfit:
                return False
            if tried.line.before and self._same_footing(tried.before, tried.line):
                return True
        return len(lines) == 1  # nothing follows that could speak against it

    def _check(self, lines: Sequence[Line], state: Any) -> Iterator[Step]:
        lines = [line for line in lines if not line.implied]
        for index, line in enumerate(lines):
            step = self._step(line, state)
            yield step
            if step.misfit:
                yield from map(Step, lines[index + 1 :])
                return
            state = step.after
            result_follows = any(each.entry.kind is Kind.RESULT for each in lines[index + 1 : index + 2])
            if not result_follows and (outcome := self._rules.outcome(state)):
                step = self._step(Line(outcome, implied=True), state)
                yield step
                state = step.after

    def _step(self, line: Line, state: Any) -> Step:
        try:
            trusted = line.before and not line.stands and self._same_footing(state, line)
            events = line.events if trusted else self._rewritten(line, state)
        except Misfit as misfit:
            return Step(line, state, misfit=misfit.why)
        return Step(line, state, reduce(lambda state, event: state.after(event), events, state), events)

    def _same_footing(self, state: Any, line: Line) -> bool:
        """Then the line is taken on trust: it may be an illegal play that stood, or from other rules."""
        return self._rules.footing(state, line.entry) == self._rules.footing(line.before, line.entry)

    def _rewritten(self, line: Line, state: Any) -> tuple[e.Event, ...]:
        kind, outcome = line.entry.kind, self._rules.outcome(state)
        if state.result and kind is not Kind.GAME:
            raise Misfit(N_("The game is over before this."))
        if kind is Kind.POSITION:
            return line.events
        if kind is Kind.RESULT and outcome:
            if line.before is None and (line.entry.player, line.entry.times) != (
                outcome.player,
                outcome.times,
            ):
                raise Misfit(N_("The line before this settles the result otherwise."))
            line = replace(line, entry=outcome)
        elif kind is Kind.RESULT and line.before and line.before.decided:
            raise Misfit(N_("This result no longer follows from the line before it."))
        times = {type(event): event.t for event in line.events}  # kept, for the sake of their pictures
        written = self._rules.write(state, line, self.options)
        return *(replace(event, t=times.get(type(event), 0.0)) for event in written), *line.doubts


def rewriting(log: Sequence[e.Event], wanted: Sequence[e.Event]) -> list[e.Event]:
    """A take-back and events, after which just the `wanted` ones stand. The clocks stay as they are now."""
    standing = e.standing(log)
    pairs = zip(standing[1:], wanted[1:], strict=False)
    kept = 1 + sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], pairs))
    events = [event for event in wanted[kept:] if not isinstance(event, e.REMARKS)]
    if kept < len(standing):
        events.insert(0, e.Takeback(e.count_moves(standing[kept:]), kept))
    if (options := e.start_of(wanted).options) != e.start_of(log).options:
        events.append(e.OptionsChanged(options))
    clock = next((event.clock for event in reversed(log) if event.clock), None)
    return [*events[:-1], replace(events[-1], clock=clock)] if events else []


def _changed(lines: list[Line], change: Change) -> list[Line]:
    verb, index, entry = change.verb, change.index, change.entry
    if not (verb is not Verb.CONFIRM) <= index < len(lines) + (verb is Verb.INSERT):
        raise CompanionError(f"Line {index} cannot be changed")
    before, rest = lines[:index], lines[index + 1 :]
    if verb is Verb.CONFIRM:
        return [*before, lines[index].confirmed, *rest]
    if verb is Verb.STAND:
        return [*before, replace(lines[index], stands=True), *rest]
    if verb is Verb.DELETE:
        answers = (Kind.TAKE, Kind.BEAVER) if lines[index].entry.kind is Kind.DOUBLE else ()
        return before + list(dropwhile(lambda line: line.entry.kind in answers, rest))
    if verb is Verb.CUT:
        return before + rest[len(list(takewhile(lambda line: line.entry.kind is not Kind.GAME, rest))) :]
    if entry is None:
        raise CompanionError("The change has no entry")
    _validate(entry)
    if verb is Verb.INSERT:
        return [*before, Line(entry), *lines[index:]]
    return [*before, Line(entry, lines[index].confirmed.events), *rest]


def _validate(entry: Entry) -> None:
    sound = entry.times in (1, 2, 3) and all(1 <= die <= 6 for die in entry.dice or ())
    if not sound or entry.kind is Kind.POSITION or len(entry.move or "") > 80:
        raise CompanionError("That is no entry of a record")


def _gist(events: Sequence[e.Event]) -> object:
    """What a reader of the line would see: not its time, nor the position or the score that it leads to."""
    last = [event for event in events if isinstance(event, e.Play | e.Move | e.Double | e.GameOver)][-1:]
    return [
        getattr(event, name, None)
        for event in last
        for name in ("move", "stood", "value", "winner", "points")
    ]
