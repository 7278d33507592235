"""A record with changes made to it, checked line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import accumulate, dropwhile, islice, takewhile
from typing import Any

from companion.errors import BadRequest
from companion.game import events as e
from companion.game.backgammon import mending as backgammon
from companion.game.lines import GIVEN, Entry, Kind, Line, lines_of
from companion.game.mending import Mending, Misfit, Wanted
from companion.game.options import Heading
from companion.game.record import Record
from companion.game.reversi import mending as reversi
from companion.text import Text, text_of

MOST_LIKELY = 5
LOOK_AHEAD = 4  # lines within which another play must lead back to the positions that were stored
LONGEST_MOVE = 80
GAMES: dict[str, Mending] = {"backgammon": backgammon, "reversi": reversi}


class Verb(StrEnum):
    CONFIRM = auto()  # its doubts are settled
    REPLACE = auto()
    INSERT = auto()  # before this line
    DELETE = auto()  # a double goes with its take
    STAND = auto()  # keep it as an illegal play
    CUT = auto()  # delete from here to the end of its game
    HEADING = auto()


@dataclass(frozen=True)
class Change:
    verb: Verb
    index: int = 0
    entry: Entry | None = None
    heading: Heading | None = None


@dataclass(frozen=True)
class Row:
    """A wanted line in its place. `line` is what would be saved: a misfit and the rows below it have none."""

    wanted: Wanted
    line: Line[Any] | None = None
    misfit: Text | None = None

    @property
    def entry(self) -> Entry:
        return (self.line or self.wanted).entry

    @property
    def doubts(self) -> list[e.Doubt]:
        return self.wanted.stored.doubts if self.wanted.stored else []

    @property
    def changed(self) -> bool:
        stored = self.wanted.stored
        return self.wanted.typed or not stored or bool(self.line and _gist(self.line) != _gist(stored))


class Draft:
    def __init__(self, record: Record[Any], changes: Sequence[Change] = ()) -> None:
        """Raises BadRequest for a change that makes no sense."""
        self.record, self.start, self._game = record, record.start, GAMES[record.game]
        self.rows = [Row(Wanted(line.entry, line), line) for line in record.lines]
        self._recheck([row.wanted for row in self.rows])
        for change in changes:
            if change.heading:
                options = change.heading.applied_to(self.start.options)
                self.start = record.start_with(e.OptionsChanged(options, change.heading.date))
            self._recheck(_changed([row.wanted for row in self.rows], change))

    @property
    def misfit(self) -> int | None:
        """The first line that no longer fits."""
        return next((index for index, row in enumerate(self.rows) if row.misfit), None)

    def before(self, index: int) -> Any:
        """The state in which this line comes, or None if that is not known."""
        line = self.rows[index - 1].line if 0 < index <= len(self.rows) else None
        return line.after if line else None

    def appendix(self) -> list[e.Event]:
        """The events that make the record say what this draft says."""
        assert self.misfit is None
        return rewriting(
            self.record, Record(each for row in self.rows if row.line for each in row.line.events)
        )

    def moves(self, index: int, entry: Entry) -> list[str]:
        """What the entry's player could legally play in place of this line, or before it."""
        _validate(entry)
        return self._game.moves(state, entry) if (state := self.before(index)) else []

    def likely(self, index: int) -> list[Change]:
        """Answers to a line's doubt or misfit that the rules and the next lines allow."""
        row = self.rows[index]
        if not (state := self.before(index)):
            return []
        entries = (entry for entry in self._game.alternatives(state, row.wanted) if entry != row.entry)
        changes = [Change(Verb.REPLACE, index, entry) for entry in entries]
        if row.entry.kind is Kind.DOUBLE or (row.misfit and not row.wanted.typed):
            changes.append(Change(Verb.DELETE, index))
        elif row.entry.kind is Kind.TAKE and not row.misfit:
            changes.append(Change(Verb.DELETE, index - 1))
        if row.misfit:
            changes += [Change(Verb.INSERT, index, Entry(Kind.GAME)), Change(Verb.STAND, index)]
        return list(islice(filter(self._is_likely, changes), MOST_LIKELY))

    def _is_likely(self, change: Change) -> bool:
        state, kind = self.before(change.index), self.rows[change.index].entry.kind
        nearby = [row.wanted for row in self.rows[change.index - 1 :][: LOOK_AHEAD + 2]]
        lines = _changed(nearby, replace(change, index=1))[1:]
        if change.verb is not Verb.REPLACE or kind not in (Kind.TURN, Kind.MOVE):
            return not any(row.misfit for row in islice(self._check(lines, state), 1))
        unfollowed = True  # no later line has a position that could speak for it or against it
        for row in islice(self._check(lines, state), len(lines)):
            if not row.line:
                return False
            if self._is_trusted(row.wanted, row.line.before):
                return True
            unfollowed &= row.wanted.typed or not row.wanted.stored or not row.wanted.stored.before.position
        return unfollowed

    def _recheck(self, lines: Sequence[Wanted]) -> None:
        first, *rest = lines
        (line,) = Record[Any]([self.start, *first.events[1:]]).lines
        self.rows = [Row(first, line), *self._check(rest, line.after)]

    def _check(self, lines: Sequence[Wanted], state: Any) -> Iterator[Row]:
        lines = [wanted for wanted in lines if not wanted.implied]
        for index, wanted in enumerate(lines):
            yield (row := self._row(wanted, state))
            if not row.line:
                yield from map(Row, lines[index + 1 :])
                return
            state = row.line.after
            result_follows = any(each.entry.kind is Kind.RESULT for each in lines[index + 1 : index + 2])
            if not result_follows and (outcome := self._game.outcome(state)):
                yield (row := self._row(Wanted(outcome, implied=True), state))
                state = row.line.after if row.line else state

    def _row(self, wanted: Wanted, state: Any) -> Row:
        try:
            events = wanted.events if self._is_trusted(wanted, state) else self._rewritten(wanted, state)
        except Misfit as misfit:
            return Row(wanted, misfit=text_of(misfit))
        states = list(accumulate(events, lambda state, event: state.after(event), initial=state))
        return Row(wanted, lines_of(events, states)[0] if events else Line(wanted.entry, (), state, state))

    def _is_trusted(self, wanted: Wanted, state: Any) -> bool:
        """A stored line is kept as it is while nothing under it has changed, even if it broke the rules."""
        stored, footing = wanted.stored, self._game.footing
        if not stored or wanted.typed or wanted.stands:
            return False
        return footing(state, wanted.entry) == footing(stored.before, wanted.entry)

    def _rewritten(self, wanted: Wanted, state: Any) -> tuple[e.Event, ...]:
        entry, outcome = wanted.entry, self._game.outcome(state)
        if state.result and entry.kind is not Kind.GAME:
            raise Misfit("The game is over before this.")
        if entry.kind in GIVEN:
            return wanted.events
        if entry.kind is Kind.RESULT and outcome:
            if wanted.typed and (entry.player, entry.times) != (outcome.player, outcome.times):
                raise Misfit("The line before this settles the result otherwise.")
            wanted = replace(wanted, entry=outcome)
        elif (
            entry.kind is Kind.RESULT and not wanted.typed and wanted.stored and wanted.stored.before.decided
        ):
            raise Misfit("This result no longer follows from the line before it.")
        times = {type(event): event.t for event in wanted.events}  # kept, for the sake of their pictures
        written = [
            replace(event, t=times.get(type(event), 0.0))
            for event in self._game.write(state, wanted, self.start.options)
        ]
        return (*written, *(wanted.stored.doubts if wanted.stored and written else ()))


def rewriting(record: Record[Any], wanted: Record[Any]) -> list[e.Event]:
    """The events after which the record says what `wanted` says. The clocks stay as they are now."""
    pairs = zip(record.standing[1:], wanted.standing[1:], strict=False)
    kept = 1 + sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], pairs))
    events = [event for event in wanted.standing[kept:] if not isinstance(event, e.REMARKS)]
    if kept < len(record.standing):
        events.insert(0, e.Takeback(e.count_moves(record.standing[kept:]), kept))
    if wanted.start != record.start:
        events.append(e.OptionsChanged(wanted.options, wanted.start.date or ""))
    clock = next((event.clock for event in reversed(record.events) if event.clock), None)
    return [*events[:-1], replace(events[-1], clock=clock)] if events else []


def _changed(lines: list[Wanted], change: Change) -> list[Wanted]:
    verb, index, entry = change.verb, change.index, change.entry
    if verb is Verb.HEADING:
        return lines
    first = 0 if verb is Verb.CONFIRM else 1  # the line that begins the record stays, but may have doubts
    if not first <= index < len(lines) + (verb is Verb.INSERT):
        raise BadRequest(f"Line {index} cannot be changed")
    before, rest = lines[:index], lines[index + 1 :]
    if verb is Verb.CONFIRM:
        return [*before, _confirmed(lines[index]), *rest]
    if verb is Verb.STAND:
        return [*before, replace(lines[index], stands=True), *rest]
    if verb is Verb.DELETE:
        answers = (Kind.TAKE, Kind.BEAVER) if lines[index].entry.kind is Kind.DOUBLE else ()
        return before + list(dropwhile(lambda line: line.entry.kind in answers, rest))
    if verb is Verb.CUT:
        return before + list(dropwhile(lambda line: line.entry.kind is not Kind.GAME, rest))
    if entry is None:
        raise BadRequest("The change has no entry")
    _validate(entry)
    if verb is Verb.INSERT:
        return [*before, Wanted(entry, typed=True), *lines[index:]]
    return [*before, Wanted(entry, _confirmed(lines[index]).stored, typed=True), *rest]


def _confirmed(wanted: Wanted) -> Wanted:
    events = tuple(event for event in wanted.events if not isinstance(event, e.Doubt))
    return replace(wanted, stored=replace(wanted.stored, events=events)) if wanted.stored else wanted


def _validate(entry: Entry) -> None:
    sound = entry.times in (1, 2, 3) and all(1 <= die <= 6 for die in entry.dice or ())
    if not sound or entry.kind in GIVEN or len(entry.move or "") > LONGEST_MOVE:
        raise BadRequest("That is no entry of a record")


def _gist(line: Line[Any]) -> object:
    """What a reader of the line would see: not its time, nor the position or the score that it leads to."""
    double, over = line.find(e.Double), line.find(e.GameOver)
    return line.entry, line.stood, double and double.value, over and over.points
