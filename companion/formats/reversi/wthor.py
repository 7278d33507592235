"""The French Othello Federation's WTHOR database: a .wtb file of games, and WTHOR.JOU with the names."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.formats.reversi.builder import GameBuilder
from companion.formats.reversi.result import state_result
from companion.formats.text import RecordError, read_bytes
from companion.rules.errors import Invalid
from companion.text import phrase, text_of

# The century, year, month and day of making; the count of games and of names; their year; the board's size;
# whether it holds puzzles.
HEADER = struct.Struct("<4BIHHBB2x")
# Black's and White's numbers, Black's score, and moves as 10 * row + column.
GAME = struct.Struct("<2xHHBx60s")
NAME_BYTES = 20


def looks_like_wthor(data: bytes) -> bool:
    if len(data) < HEADER.size:
        return False
    century, year, month, day, games, names, _, size, _ = HEADER.unpack_from(data)
    return (
        century in (19, 20)
        and year < 100
        and month <= 12
        and day <= 31
        and size in (0, 8, 10)
        and bool(games or names)
    )


def read_wthor(data: bytes, folder: Path) -> Iterator[GameBuilder | RecordError]:
    *_, count, _, year, size, puzzles = HEADER.unpack_from(data)
    if not count:
        raise RecordError(phrase("this is WTHOR's list of names; import the .wtb files beside it"))
    if puzzles:
        raise RecordError(phrase("this is a WTHOR file of puzzles, which is not read"))
    if size == 10:
        raise RecordError(phrase("this is a WTHOR file of 10x10 games, which is not read"))
    names = _names(folder)
    whole = (len(data) - HEADER.size) // GAME.size
    for index in range(whole):
        black, white, score, moves = GAME.unpack_from(data, HEADER.size + index * GAME.size)
        builder = GameBuilder(names=(names.get(white, ""), names.get(black, "")))
        builder.date(str(year))
        try:
            for move in filter(None, moves):
                builder.play(f"{'?abcdefghi'[move % 10]}{move // 10}")
            state_result(builder, f"{score}-{64 - score}")
            yield builder
        except Invalid as error:
            yield RecordError(phrase("game {number}: {cause}", number=index + 1, cause=text_of(error)))
    if whole < count:
        yield RecordError(
            phrase("the file is cut off after {whole} of its {count} games", whole=whole, count=count)
        )


def _names(folder: Path) -> dict[int, str]:
    with suppress(OSError, RecordError):
        for path in folder.glob("[Ww][Tt][Hh][Oo][Rr].[Jj][Oo][Uu]"):
            entries = read_bytes(path)[HEADER.size :]
            names = (
                entries[at : at + NAME_BYTES].partition(b"\0")[0] for at in range(0, len(entries), NAME_BYTES)
            )
            return {number: name.decode("latin-1").strip(" ?") for number, name in enumerate(names)}
    return {}
