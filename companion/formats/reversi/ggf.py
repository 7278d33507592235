"""Reversi in SGF and in GGF, the format of the GGS server, NBoard and Edax. GGF is also written."""

import re
from collections.abc import Iterator
from itertools import cycle

from companion.formats.reversi.boards import read_board
from companion.formats.reversi.builder import PASS, GameBuilder
from companion.formats.reversi.result import state_result
from companion.formats.reversi.transcript import early_end, stretches
from companion.formats.sgf import COLOURS, Node, Tree
from companion.formats.text import at_line, one_line, quoted
from companion.game.record import Record
from companion.game.reversi.state import ReversiState
from companion.rules.ending import Ending
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant
from companion.text import phrase

PASSES = {"", "pa", "ps", "pass", "--", "tt"}
SET_UP = {"AB": Player.BLACK, "AW": Player.WHITE, "AE": None}
ENDINGS = {"R": Ending.RESIGNED, "F": Ending.RESIGNED, "T": Ending.TIME, "S": Ending.PLAYED_OUT}  # S: agreed
GGF_TYPE = re.compile(r"s?(\d*)([a-z\d]*)")  # as in s8r20: synchronised, 8x8, 20 random discs


def read_game(tree: Tree) -> GameBuilder:
    root = tree[0]
    with at_line(root.line):
        names = root.first("PW"), root.first("PB")
        builder = GameBuilder(_variant(root), names)
    builder.date(root.first("DT"))
    for node in tree:
        with at_line(node.line):
            _set_up(builder, node)
            for name, (value, *_) in node.properties:
                if name in COLOURS:
                    builder.play(_move(value.partition("/")[0]), COLOURS[name])
    result = root.first("RE").strip().upper()
    if found := re.fullmatch(r"([BW])\+([RTF])[A-Z]*", result):
        builder.end(COLOURS[found[1]], ENDINGS[found[2]])
    elif (found := re.fullmatch(r"([-+]?\d+(?:\.\d*)?):([RTS])", result)) and _ends_early(builder, found):
        winner = None if not (margin := float(found[1])) else Player.BLACK if margin > 0 else Player.WHITE
        builder.end(winner, ENDINGS[found[2]])
    else:
        state_result(builder, root.first("RE"))
    builder.continues = root.first("XC")
    return builder


def _ends_early(game: GameBuilder, result: re.Match[str]) -> bool:
    return not game.position.is_over if result[2] == "S" else bool(float(result[1]))


def _variant(root: Node) -> Variant:
    kind = GGF_TYPE.fullmatch(root.first("TY").strip().lower())
    size = root.first("SZ").strip() or (kind and kind[1]) or "8"
    if not re.fullmatch(r"[0-9]{1,2}", size):
        raise Invalid(phrase("a Reversi board has 6, 8 or 10 squares a side, not {size}", size=quoted(size)))
    return Variant(int(size), reverse=bool(kind and "a" in kind[2]))


def _set_up(builder: GameBuilder, node: Node) -> None:
    position = builder.position
    for name, values in node.properties:
        if name == "BO":
            position = read_board(values[0])
        elif name == "PL" and values[0].upper() in COLOURS:
            position = position.with_turn(COLOURS[values[0].upper()])
        elif name in SET_UP:
            for square in (square for value in values for square in _squares(position, value)):
                position = position.with_disc(square, SET_UP[name])
    # With no word on whose turn it is, the first move tells.
    mover = next((COLOURS[name] for name, _ in node.properties if name in COLOURS), None)
    if mover and not builder.record.moves and not (node.all("BO") or node.all("PL")):
        position = position.with_turn(mover)
    if position != builder.position:
        builder.set_up(position)


def _move(point: str) -> str:
    """Some programs letter the rows too, as in Go."""
    point = point.strip().lower()
    if point in PASSES:
        return PASS
    if re.fullmatch(r"[a-j]{2}", point):
        return f"{point[0]}{ord(point[1]) - ord('a') + 1}"
    return point if re.fullmatch(r"[a-z][0-9]{1,2}", point) else quoted(point)


def _squares(position: Position, points: str) -> Iterator[Square]:
    """One point, or a rectangle given by two corners."""
    corners = [divmod(position.square(_move(point)), position.size) for point in points.split(":")]
    (top, left), (bottom, right) = corners[0], corners[-1]
    for row in range(top, bottom + 1):
        yield from range(row * position.size + left, row * position.size + right + 1)


def write_ggf(record: Record[ReversiState]) -> str:
    """GGF holds only legal moves, so a new game begins from each position that the rules did not lead to."""
    options, parts, games = record.options, stretches(record), []
    white, black = (
        re.sub(r"[\[\]\\]", "", one_line(name)) for name in (options.white_name, options.black_name)
    )
    kind = f"{options.size}{'a' * options.reverse}"
    date = f"DT[{record.start.date.replace('-', '.')}]" if record.start.date else ""
    for number, (brackets, start, moves) in enumerate(parts, 1):
        result = _result(record) if number == len(parts) else "?"
        continues = f"XC[{'/'.join(brackets)}]" * (number > 1)  # ours, which other programs pass over
        rows = " ".join([*start.rows, start.turn[0].upper()]).translate(str.maketrans("BW.", "*O-"))
        colours = cycle("BW" if start.turn is Player.BLACK else "WB")
        played = "".join(f"{next(colours)}[{'PA' if move == PASS else move.upper()}]" for move in moves)
        games.append(
            f"(;GM[Othello]PC[Companion]{date}PB[{black}]PW[{white}]RE[{result}]TI[0]TY[{kind}]"
            f"{continues}BO[{start.size} {rows}]{played};)\n"
        )
    return "".join(games)


def _result(record: Record[ReversiState]) -> str:
    """Black's margin."""
    if over := early_end(record):
        margin = {Player.BLACK: 1, None: 0, Player.WHITE: -1}[over.winner] * record.options.size**2
        return (
            f"{margin:+}.000:" + next(mark for mark, each in ENDINGS.items() if each is over.ending).lower()
        )
    if outcome := record.state.position.outcome:
        black, white = outcome.tournament
        return f"{white - black if outcome.reverse else black - white:+}.000"
    return "?"
