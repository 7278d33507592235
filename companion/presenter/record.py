"""What is shown of a stored game's lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.language import N_, _, ngettext
from companion.mending.draft import Change, Draft, Step, Verb
from companion.mending.lines import Entry, Kind, Line
from companion.presenter.boards import BackgammonPicture, Picture, picture_of_diagram
from companion.presenter.wording import ENDINGS, WINS
from companion.referee import events as e
from companion.referee.backgammon.state import MatchState
from companion.referee.layout import Layout
from companion.referee.options import Board
from companion.referee.view import Arrow
from companion.rules.backgammon import Situation, parse_steps
from companion.rules.player import Player
from companion.tutor.views import Diagram, Marks

WORDS = {
    Kind.GAME: N_("A new game begins"),
    Kind.DOUBLE: N_("Doubles the stake"),
    Kind.TAKE: N_("Takes"),
    Kind.DROP: N_("Drops"),
    Kind.BEAVER: N_("Beavers"),
    Kind.POSITION: N_("Plays on from this position"),
}
PICTURED = {
    e.Roll: N_("Dice"),
    e.Play: N_("Move"),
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
    ids: dict[str, str]  # of the position that its player faced, by the name of the kind of ID
    doubts: tuple[str, ...]
    misfit: str
    answers: tuple[tuple[str, Change], ...]  # the likely ones to its doubt or misfit
    moments: dict[float, str]  # the times of which there may be a picture, with what each shows
    changed: bool


def lines_of(draft: Draft) -> list[ShownLine]:
    # Events that were announced together share a time, at which the table showed only the last of them.
    latest = {event.t: event for step in draft.steps for event in step.line.events if type(event) in PICTURED}
    shown, number, doubted = [], 0, _doubted(draft.log)
    for index, step in enumerate(draft.steps):
        entry, doubts = step.line.entry, step.line.doubts
        number += entry.kind is Kind.GAME
        likely = draft.likely(index) if doubts or step.misfit else []
        shown.append(
            ShownLine(
                entry,
                _heading(draft, number) if entry.kind is Kind.GAME else describe(entry),
                _note(step),
                None if draft.options.board is Board.UNSEEN else _board(step),
                _ids(step),
                tuple(str(doubt.message) for doubt in doubts),
                str(step.misfit or ""),
                tuple((_answer(draft, change), change) for change in likely),
                _moments(step.line, latest, doubted),
                step.changed,
            )
        )
    return shown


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
    return roll if entry.move is None else f"{roll}: {entry.move or _('no move')}"


def _doubted(log: Sequence[e.Event]) -> dict[Identity, float]:
    """The time of each doubt that was ever raised, settled or not, by the event that it followed."""
    times: dict[Identity, float] = {}
    kept: list[e.Event] = []
    for event in log:
        if isinstance(event, e.Takeback):
            del kept[event.kept :]
        elif not isinstance(event, e.OptionsChanged):
            kept.append(event)
        if isinstance(event, e.Doubt):
            subject = next(each for each in reversed(kept) if not isinstance(each, (*e.REMARKS, e.Doubt)))
            times.setdefault(_identity(subject), event.at)
    return times


def _identity(event: e.Event) -> Identity:
    return event.kind, event.t, getattr(event, "player", None)


def _moments(line: Line, latest: dict[float, e.Event], doubted: dict[Identity, float]) -> dict[float, str]:
    """The first is the one to show first."""
    settled = [doubted[key] for key in map(_identity, line.events) if key in doubted and key[1]]
    doubts = {at: _("Doubt") for at in [*(doubt.at for doubt in line.doubts), *settled][:1]}
    shown = (event for event in reversed(line.events) if latest.get(event.t) is event)
    return doubts | {event.t: _(PICTURED[type(event)]) for event in shown}


def _heading(draft: Draft, number: int) -> str:
    return _("Game {number}").format(number=number) if draft.game == "backgammon" else _("The start")


def _answer(draft: Draft, change: Change) -> str:
    if change.entry is None:
        if change.verb is Verb.STAND:
            return _("It was played so: let it stand")
        doubled = draft.steps[change.index].line.entry.kind is Kind.DOUBLE
        return _("There was no double") if doubled else _("It did not happen")
    text, player = describe(change.entry), change.entry.player
    return f"{draft.options.name(player)}: {text}" if player and change.entry.kind is Kind.RESULT else text


def _note(step: Step) -> str:
    for event in step.events:
        match event:
            case e.Play(stood=True) | e.Move(stood=True):
                return _("Not legal, but it stood")
            case e.Double() | e.Beaver():
                return _("to {value}").format(value=event.value)
            case e.GameOver():
                points, score = (
                    event.points,
                    event.score if event.white is None else (event.white, event.black),
                )
                won = (
                    ngettext("{count} point", "{count} points", points).format(count=points) if points else ""
                )
                parts = won, _(ENDINGS.get(event.ending, "")), "{}–{}".format(*score) if score else ""
                return " · ".join(filter(None, parts))
    return ""


def _board(step: Step) -> Picture | None:
    state, entry = step.after or step.before, step.line.entry
    if state is None or state.position is None:
        return None
    player, made = entry.player or Player.WHITE, step.after and entry.kind in (Kind.TURN, Kind.MOVE)
    if not isinstance(state, MatchState):
        square = (state.position.square(state.last.move),) if made and state.last else ()
        return picture_of_diagram(Diagram(state.position, player, Marks(notice=square)))
    position, layout = state.position_of(player), Layout()
    assert position
    cube = state.match.cube if state.match.rules.cube and not state.match.crawford else None
    picture = picture_of_diagram(Diagram(position, player, cube=cube), layout)
    assert isinstance(picture, BackgammonPicture)
    steps = parse_steps(state.last.move) if made and state.last and entry.move else ()
    trails = (
        Arrow(player, layout.place(player, start), layout.place(player, end)) for start, end, _hit in steps
    )
    return replace(picture, trails=tuple(trails))


def _ids(step: Step) -> dict[str, str]:
    state, entry = step.before, step.line.entry
    if (
        not isinstance(state, MatchState)
        or entry.player is None
        or entry.kind in (Kind.RESULT, Kind.POSITION)
    ):
        return {}
    turn = state.match.doubler or entry.player
    if (position := state.position_of(turn)) is None or entry.kind is Kind.BEAVER:
        return {}
    situation = Situation(position, state.match, turn, entry.dice if entry.kind is Kind.TURN else None)
    return {"XGID": situation.xgid, "GNU ID": f"{position.id}:{situation.match_id}"}
