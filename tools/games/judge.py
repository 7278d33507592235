"""Playing a script to the product, and comparing what it reports with the truth."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Eye, Glimpse
from companion.game.codec import to_json
from companion.game.events import Event, Start
from companion.game.record import Record
from companion.referee.commands import Press
from companion.settings import Settings
from tools.games.script import Json, Script

LEEWAY = 0.5  # seconds round a slip in which a warning belongs to it
NEAR = 20.0  # seconds from a wrong entry within which a doubt covers it
WRONG_ENTRIES = ("missed", "invented", "cube missed", "wrong result")


def referee(
    script: Script, glimpses: Iterable[Glimpse], eye: Eye | None = None, steps: Counter[str] | None = None
) -> list[Json]:
    """The `eye` that gives the glimpses hears back from the referee. Its `steps` are added to the count."""
    throws, presses = deque[int](), deque(script.presses)
    dispatcher = Dispatcher(Settings(**script.settings), eye, throw=lambda: throws.popleft() if throws else 1)
    events: list[Event] = []
    for glimpse in glimpses:
        while presses and presses[0].t <= glimpse.t:
            _, button, dice = presses.popleft()
            throws.extend(dice)
            events += dispatcher.do(Press(button), glimpse.t)
            throws.clear()
        events += dispatcher.see(glimpse)
    events += dispatcher.finish(script.seconds)
    if steps is not None and dispatcher.referee:
        steps.update(dispatcher.referee.steps)
    starts = [number for number, event in enumerate(events) if isinstance(event, Start)]
    kept = {
        id(event) for first, end in pairwise([*starts, None]) for event in Record(events[first:end]).standing
    }
    return [to_json(event) | {"revoked": id(event) not in kept} for event in events]


@dataclass
class Verdict:
    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    failures: list[tuple[float, str]] = field(default_factory=list)
    wrong_entries: list[float] = field(default_factory=list)  # their times

    def add(self, other: "Verdict") -> None:
        self.counts.update(other.counts)
        self.delays += other.delays

    def fail(self, count: str, t: float, what: str) -> None:
        self.counts[count] += 1
        self.failures.append((t, what))
        self.wrong_entries += [t] * (count in WRONG_ENTRIES)

    def __str__(self) -> str:
        n, delays = self.counts, sorted(self.delays)
        right, caught = n["moves"] - n["missed"], n["slips"] - n["uncaught"]
        delay = f"{delays[int(len(delays) * 0.95)]:.1f} s" if delays else "unknown"
        return (
            f"{n['perfect']}/{n['scripts']} perfect, {right}/{n['moves']} moves right "
            f"({right / max(n['moves'], 1):.2%}), {n['invented']} invented, "
            f"{caught}/{n['slips']} slips caught, {n['false']} false warnings, {n['stuck']} stuck, "
            f"{n['cube actions'] - n['cube missed']}/{n['cube actions']} cube actions, "
            f"{n['results'] - n['wrong result']}/{n['results']} results, "
            f"{n['doubts']} doubts ({n['owed doubts']} of slips played past), "
            f"{n['silent']} wrong entries with no doubt near, p95 delay {delay}"
        )


def judge(truth: Json, events: list[Json]) -> Verdict:
    """A slip is caught only if it is named rightly while it lasts. Stuck is having no last result."""
    verdict = Verdict(Counter(scripts=1, moves=len(truth["moves"]), slips=len(truth["faults"])))
    _judge_moves(verdict, truth, events)
    warnings = [event for event in events if event["event"] == "illegal"]
    for fault in truth["faults"]:
        during = [w for w in warnings if fault["from"] - LEEWAY <= w["t"] <= fault["to"] + LEEWAY][:2]
        warnings = [warning for warning in warnings if warning not in during]
        if fault["kind"].replace(" ", "_") not in (reasons := [warning["reason"] for warning in during]):
            verdict.fail(
                "uncaught",
                fault["from"],
                f"{fault['kind']} " + (f"called {reasons}" if during else "not caught"),
            )
    for warning in warnings:
        verdict.fail(
            "false",
            warning["t"],
            f"false warning: {warning['reason']}: {warning['message']} {warning['fix']}",
        )
    kept = [event for event in events if not event.get("revoked")]
    _judge_results(verdict, truth, kept)
    _judge_cube(verdict, truth, kept)
    _judge_doubts(verdict, truth, kept)
    verdict.counts["perfect"] = int(not verdict.failures)
    verdict.failures.sort()
    return verdict


def _judge_doubts(verdict: Verdict, truth: Json, events: list[Json]) -> None:
    """A slip that the players played past is owed a doubt. Any other is the referee's own."""
    doubts = [event["at"] for event in events if event["event"] == "doubt"]
    stood = [fault for fault in truth["faults"] if fault.get("stood")]
    owed = sum(any(fault["from"] - NEAR / 4 <= at <= fault["to"] for at in doubts) for fault in stood)
    verdict.counts.update({"doubts": len(doubts), "owed doubts": owed})
    for t in verdict.wrong_entries:
        if all(abs(t - at) > NEAR for at in doubts):
            verdict.counts["silent"] += 1
            verdict.failures.append((t, "no doubt near it"))


def _judge_results(verdict: Verdict, truth: Json, events: list[Json]) -> None:
    results, endings = (
        truth.get("results", [truth["result"]]),
        [e for e in events if e["event"] == "game_over"],
    )
    verdict.counts["results"] = len(results)
    if not endings or endings[-1]["t"] < truth["moves"][-2]["done_at"]:
        verdict.fail("stuck", truth["seconds"], "the last game never ended")
    for result, ending in zip_longest(results, endings):
        if not (result and ending and result.items() <= ending.items()):
            verdict.fail(
                "wrong result", ending["t"] if ending else truth["seconds"], f"{result}, not {ending}"
            )


def _judge_cube(verdict: Verdict, truth: Json, events: list[Json]) -> None:
    true, seen = truth.get("cube", []), [e for e in events if e["event"] in ("double", "take", "drop")]
    verdict.counts["cube actions"] = len(true)
    keys = ([(action["event"], action["player"]) for action in actions] for actions in (true, seen))
    for change, *ends in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
        for action in true[ends[0] : ends[1]] * (change != "equal"):
            verdict.fail("cube missed", action["at"], f"missed {action['player']}'s {action['event']}")
        for event in seen[ends[2] : ends[3]] * (change != "equal"):
            verdict.fail("invented", event["t"], f"invented {event['player']}'s {event['event']}")


def _judge_moves(verdict: Verdict, truth: Json, events: list[Json]) -> None:
    reported: list[Json] = []
    for event in events:
        if event["event"] == "move":
            reported.append(event)
        elif event["event"] == "takeback":
            reported = reported[: max(len(reported) - event["moves"], 0)]
    size = {"6x6": 6, "10x10": 10}.get(truth["settings"].get("variant"), 8)
    true = [_describe(move, size) for move in truth["moves"]]
    # Either player's side of a Reversi board may be taken for the bottom.
    readings = ([_describe(move, size, turned) for move in reported] for turned in (False, True))
    matcher = max(
        (SequenceMatcher(None, true, seen, autojunk=False) for seen in readings), key=SequenceMatcher.ratio
    )
    for change, *ends in matcher.get_opcodes():
        wanted, got = truth["moves"][ends[0] : ends[1]], reported[ends[2] : ends[3]]
        if change == "equal":
            pairs = zip(wanted, got, strict=True)
            verdict.delays += [max(event["t"] - move["done_at"], 0) for move, event in pairs if move["timed"]]
            continue
        for move in wanted:
            verdict.fail("missed", move["done_at"], f"missed {_describe(move, size)}")
        for event in got:
            verdict.fail("invented", event["t"], f"invented {_describe(event, size)}")


def _describe(move: Json, size: int, turned: bool = False) -> str:
    if "position_id" in move:
        return f"{move['player']} {sorted(move['dice'] or ())} {move['position_id']}"
    column, row = ord(move["move"][0]) - ord("a"), int(move["move"][1:]) - 1
    if turned:
        column, row = size - 1 - column, size - 1 - row
    flipped = move["flipped"] if "flipped" in move else len(move["flips"])
    return f"{move['player']} {chr(ord('a') + column)}{row + 1} flipping {flipped}"
