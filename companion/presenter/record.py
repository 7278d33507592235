"""What is shown of a stored game's lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.game import events as e
from companion.game.draft import Change, Draft, Row, Verb
from companion.game.lines import Entry, Kind, Line
from companion.game.options import Board
from companion.game.record import Record
from companion.language import N_, _
from companion.presenter.games import PRESENTERS
from companion.presenter.pictures import Picture
from companion.presenter.wording import ENDINGS, WINS, points_text
from companion.rules.player import Player

WORDS = {
    Kind.GAME: N_("A new game begins"),
    Kind.DOUBLE: N_("Doubles the stake"),
    Kind.TAKE: N_("Takes"),
    Kind.DROP: N_("Drops"),
    Kind.BEAVER: N_("Beavers"),
    Kind.FLAG: N_("Loses on time"),
    Kind.POSITION: N_("Plays on from this position"),
    Kind.SCORE: N_("The score is set"),
    Kind.CUBE: N_("The cube is set"),
}
KINDS = {  # as a person chooses among them
    Kind.TURN: N_("Roll and play"),
    Kind.MOVE: N_("Move"),
    Kind.DOUBLE: N_("Double"),
    Kind.TAKE: N_("Take"),
    Kind.DROP: N_("Drop"),
    Kind.BEAVER: N_("Beaver"),
    Kind.RESULT: N_("Result"),
    Kind.GAME: N_("Next game"),
}
PICTURED = {
    e.Roll: N_("Dice"),
    e.PlayMade: N_("Move"),
    e.Move: N_("Move"),
    e.Double: N_("Cube"),
    e.Take: N_("Cube"),
}

Identity = tuple[str, float, Player | None]  # what an event keeps when its line is mended


@dataclass(frozen=True)
class ShownLine:
    entry: Entry
    text: str
    note: str
    board: Picture | None  # after the line, or for a misfit before it
    scores: tuple[int, int] | None
    ids: Mapping[str, str]
    doubts: tuple[str, ...]
    misfit: str
    answers: tuple[tuple[str, Change], ...]  # the likely ones to its doubt or misfit
    changed: bool


def shown_line(draft: Draft, index: int) -> ShownLine:
    row, game, before = draft.rows[index], PRESENTERS[draft.record.game], draft.before(index)
    line = row.line or (Line(row.entry, (), before, before) if before else None)
    number = (
        sum(each.entry.kind is Kind.GAME for each in draft.rows[: index + 1])
        if row.entry.kind is Kind.GAME
        else 0
    )
    return ShownLine(
        row.entry,
        game.game_heading(number) if number else describe(row.entry),
        _note(row),
        game.line_picture(line) if line and draft.start.options.board is not Board.UNSEEN else None,
        game.line_scores(line.after) if line else None,
        game.line_ids(row.entry, before) if before else {},
        tuple(str(doubt.message) for doubt in row.doubts),
        str(row.misfit or ""),
        tuple(
            (_answer(draft, each), each) for each in (draft.likely(index) if row.doubts or row.misfit else ())
        ),
        row.changed,
    )


def moments(draft: Draft) -> list[dict[float, str]]:
    """For each line, the times of which there may be a picture and what each shows, the best first."""
    # Events that were announced together share a time, at which the table showed only the last of them.
    latest = {event.t: event for row in draft.rows for event in row.wanted.events if type(event) in PICTURED}
    doubted, found = _doubted(draft.record), []
    for row in draft.rows:
        settled = [doubted[key] for key in map(_identity, row.wanted.events) if key in doubted and key[1]]
        doubts = {at: _("Doubt") for at in [*(doubt.at for doubt in row.doubts), *settled][:1]}
        shown = (event for event in reversed(row.wanted.events) if latest.get(event.t) is event)
        found.append(doubts | {event.t: _(PICTURED[type(event)]) for event in shown})
    return found


def undone(mended: Record[Any], restored: Record[Any]) -> tuple[int, str]:
    """The first line that an undo has changed, and what to say of it."""
    if mended.start != restored.start:
        return 0, _("Undone: the change of names, date or match")
    pairs = zip(mended.lines, restored.lines, strict=False)
    differing = (
        nth for nth, (a, b) in enumerate(pairs) if (a.entry, len(a.doubts)) != (b.entry, len(b.doubts))
    )
    index = next(differing, min(len(mended.lines), len(restored.lines)))
    lines = restored.lines if index < len(restored.lines) else mended.lines
    return index, _("Undone: the change to “{line}”").format(
        line=describe(lines[min(index, len(lines) - 1)].entry)
    )


def describe(entry: Entry) -> str:
    if entry.kind is Kind.RESULT:
        return (
            _("A draw") if entry.player is None else _("Wins") if entry.times == 1 else _(WINS[entry.times])
        )
    if entry.kind not in (Kind.TURN, Kind.MOVE):
        return _(WORDS[entry.kind])
    if entry.dice is None:
        return entry.move or _("Ends the turn")
    roll = f"{max(entry.dice)}-{min(entry.dice)}"
    return roll if entry.move is None else f"{roll}: " + (entry.move or _("no move"))


def _doubted(record: Record[Any]) -> dict[Identity, float]:
    """The time of each doubt that was ever raised, settled or not, by the event that it followed."""
    times, so_far = dict[Identity, float](), Record[Any]()
    for event in record.events:
        so_far.add(event)
        if isinstance(event, e.Doubt):
            subject = next(
                each for each in reversed(so_far.standing) if not isinstance(each, (*e.REMARKS, e.Doubt))
            )
            times.setdefault(_identity(subject), event.at)
    return times


def _identity(event: e.Event) -> Identity:
    return event.kind, event.t, getattr(event, "player", None)


def _answer(draft: Draft, change: Change) -> str:
    if change.entry is None:
        if change.verb is Verb.STAND:
            return _("It was played so: let it stand")
        doubled = draft.rows[change.index].entry.kind is Kind.DOUBLE
        return _("There was no double") if doubled else _("It did not happen")
    text, player = describe(change.entry), change.entry.player
    return (
        f"{draft.start.options.name(player)}: {text}" if player and change.entry.kind is Kind.RESULT else text
    )


def _note(row: Row) -> str:
    for event in row.line.events if row.line else ():
        match event:
            case e.PlayMade(stood=True) | e.Move(stood=True):
                return _("Not legal, but it stood")
            case e.TurnEnded(written=str()):
                return _("As the file has it, and not checked")
            case e.ScoreSet():
                return "{}–{}".format(*event.score)
            case e.Double() | e.Beaver() | e.CubeSet():
                return _("to {value}").format(value=event.value)
            case e.GameOver():
                points, score = (
                    event.points,
                    event.score if event.white is None else (event.white, event.black),
                )
                won = points_text(points) if points else ""
                parts = won, _(ENDINGS.get(event.ending, "")), "{}–{}".format(*score) if score else ""
                return " · ".join(filter(None, parts))
    return ""
