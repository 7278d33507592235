"""Which of a game's lines a file holds, and how their doubts are written as comments and read back."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from companion.formats.text import one_line
from companion.game import events as e
from companion.game.lines import CUBE_ACTIONS, Kind, Line
from companion.text import verbatim

MOVES = (Kind.MOVE, Kind.TURN, *CUBE_ACTIONS.values())
COMMENT = re.compile(
    r"Doubt(?: at ([0-9]{1,6}):([0-9]{2}))?(?:, after move ([0-9]{1,4})|, (on the result))?"
    r"(?:: (.+)| \((.+)\))"
)
LAST = 10**4  # the place of a doubt on the result


class WrittenDoubt(NamedTuple):
    doubt: e.Doubt
    after: int | None  # so many of the game's moves and cube actions

    @property
    def heading(self) -> str:
        time = " at {}:{:02}".format(*divmod(int(self.doubt.at), 60)) if self.doubt.at else ""
        return f"Doubt{time}, " + ("on the result" if self.after == LAST else f"after move {self.after}")

    @property
    def words(self) -> str:
        return one_line(str(self.doubt.message))


def held(lines: Sequence[Line[Any]]) -> list[Line[Any]]:
    """A file has no place for a turn with no dice, nor for a roll that another took the place of."""
    last = next((line for line in reversed(lines) if line.entry.kind in MOVES), None)
    return [
        line
        for line in lines
        if line.entry.kind is not Kind.TURN or (line.entry.dice and (line is last or not line.unended))
    ]


def with_doubts(lines: Sequence[Line[Any]]) -> Iterator[tuple[Line[Any] | None, list[WrittenDoubt]]]:
    """Each line of one game with its doubts. A line that a file does not hold is None."""
    kept, moves = set(map(id, held(lines))), 0
    for line in lines:
        moves += id(line) in kept and line.entry.kind in MOVES
        after = LAST if line.entry.kind is Kind.RESULT else moves
        yield line if id(line) in kept else None, [WrittenDoubt(doubt, after) for doubt in line.doubts]


def read_doubt(comment: str) -> WrittenDoubt | None:
    if not (found := COMMENT.fullmatch(comment.strip())):
        return None
    doubt = e.Doubt(verbatim(found[5] or found[6]), 60.0 * int(found[1] or 0) + int(found[2] or 0))
    return WrittenDoubt(doubt, LAST if found[4] else int(found[3]) if found[3] else None)


def doubted(lines: Sequence[Line[Any]], written: Sequence[WrittenDoubt]) -> Iterator[e.Event]:
    """One game's events, where the file's own doubts replace any that reading it raised on their lines."""
    places = [lines[0], *(line for line in lines if line.entry.kind in MOVES)]
    stated: dict[int, list[e.Doubt]] = {}
    for doubt, after in written:
        line = places[after] if after is not None and after < len(places) else lines[-1]
        stated.setdefault(id(line), []).append(doubt)
    for line in lines:
        own = stated.get(id(line), [])
        yield from (event for event in line.events if not (own and isinstance(event, e.Doubt)))
        yield from own
