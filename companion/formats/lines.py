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
    r"Doubt(?: at ([0-9]{1,6}):([0-9]{2}))?"
    r"(?:,( on the position)? after move ([0-9]{1,4})|, (on the result))?"
    r"(?:: (.+)| \((.+)\))"
)


class WrittenDoubt(NamedTuple):
    doubt: e.Doubt
    after: int | None  # so many of the game's moves and cube actions; None: on its result
    on_position: bool = False  # on the position that was set after those

    @property
    def heading(self) -> str:
        time = " at {}:{:02}".format(*divmod(int(self.doubt.at), 60)) if self.doubt.at else ""
        if self.after is None:
            return f"Doubt{time}, on the result"
        return f"Doubt{time},{' on the position' * self.on_position} after move {self.after}"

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
        after, on_position = (
            None if line.entry.kind is Kind.RESULT else moves,
            line.entry.kind is Kind.POSITION,
        )
        doubts = [WrittenDoubt(doubt, after, on_position) for doubt in line.doubts]
        yield line if id(line) in kept else None, doubts


def read_doubt(comment: str, moves: int) -> WrittenDoubt | None:
    """`moves` came before the comment. Earlier releases did not always write the number."""
    if not (found := COMMENT.fullmatch(comment.strip())):
        return None
    minutes, seconds, on_position, after, on_result, words, bracketed = found.groups()
    doubt = e.Doubt(verbatim(words or bracketed), 60.0 * int(minutes or 0) + int(seconds or 0))
    return WrittenDoubt(doubt, None if on_result else int(after or moves), bool(on_position))


def doubted(lines: Sequence[Line[Any]], written: Sequence[WrittenDoubt]) -> Iterator[e.Event]:
    """One game's events, with the doubts that its file states.

    They replace any that reading it raised on their lines, or up to the next turn, where a gap first shows.
    """
    places: dict[tuple[int | None, bool], Line[Any]] = {(0, False): lines[0]}
    moves = 0
    for line in lines:
        if line.entry.kind in (*MOVES, Kind.POSITION):
            moves += line.entry.kind in MOVES
            places[moves, line.entry.kind is Kind.POSITION] = line
    stated: dict[int, list[e.Doubt]] = {}
    for doubt, after, on_position in written:
        line = places.get((after, on_position)) or places.get((after, False), lines[-1])
        stated.setdefault(id(line), []).append(doubt)
    explained = False
    for line in lines:
        own, is_turn = stated.get(id(line), []), line.entry.kind is Kind.TURN
        replaced = own or (explained and line.entry.kind in MOVES)
        yield from (event for event in line.events if not (replaced and isinstance(event, e.Doubt)))
        yield from own
        explained = bool(own) or (explained and not is_turn)
