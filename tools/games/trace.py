"""The truth, the looks and the events round one moment, side by side, to find why a game went wrong."""

from collections.abc import Iterable, Iterator

from companion.app.eye import Glimpse
from tools.games.script import Json, Script
from vision.evidence import BackgammonLook, Look, ReversiLook

BEFORE, AFTER = 10, 6  # seconds


def noting(glimpses: Iterable[Glimpse], notes: list[tuple[float, str]]) -> Iterator[Glimpse]:
    for glimpse in glimpses:
        if glimpse.look:
            notes.append(
                (glimpse.t, f"look   {_sketch(glimpse.look)}{' (unsure)' * (not glimpse.look.sure)}")
            )
        yield glimpse


def trace(script: Script, notes: list[tuple[float, str]], events: list[Json], moment: float) -> str:
    def words(facts: Json) -> str:
        return " ".join(str(value) for key, value in facts.items() if key not in ("t", "done_at", "position"))

    lines = [(move["done_at"], f"TRUTH  {words(move)}") for move in script.moves]
    lines += [(incident["at"], f"SCRIPT {incident['kind']}") for incident in script.disturbances]
    lines += [(t, f"PRESS  {button}") for t, button, _ in script.presses]
    lines += notes + [(event["t"], f"event  {words(event)}") for event in events]
    lines.sort(key=lambda line: line[0])
    return "\n".join(f"{t:6.1f} {text}" for t, text in lines if -BEFORE <= t - moment <= AFTER)


def _sketch(look: Look) -> str:
    if isinstance(look, ReversiLook):
        return "/".join(look.rows)
    assert isinstance(look, BackgammonLook)
    marks = ["?" if count is None else str(count or ".") for count in look.counts]
    points = " ".join([*marks[:12], "/", *marks[12:]])
    return f"{points} bar {look.on_bar} dice {[die.face for die in look.dice]}"
