"""Reversi in SGF and in GGF, the format of the GGS server, NBoard and Edax. GGF is also written."""

import re
from collections.abc import Iterator
from itertools import cycle

from companion.records.formats.boards import read_board
from companion.records.formats.sgf import COLOURS, Node, Tree
from companion.records.replay_reversi import Replay
from companion.records.result_reversi import state_result
from companion.records.reversi import PASS, ReversiRecord
from companion.records.text import at_line, one_line, quoted
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, Variant

PASSES = {"", "pa", "ps", "pass", "--", "tt"}
SET_UP = {"AB": Player.BLACK, "AW": Player.WHITE, "AE": None}
GGF_TYPE = re.compile(r"s?(\d*)([a-z\d]*)")  # as in s8r20: synchronised, 8x8, 20 random discs


def read_game(tree: Tree) -> ReversiRecord:
    root = tree[0]
    with at_line(root.line):
        names = root.first("PW"), root.first("PB")
        replay = Replay(ReversiRecord(_variant(root), names=names))
    replay.date(root.first("DT"))
    for node in tree:
        with at_line(node.line):
            _set_up(replay, node)
            for name, (value, *_) in node.properties:
                if name in COLOURS:
                    replay.play(_move(value.partition("/")[0]), COLOURS[name])
    result = root.first("RE").strip().upper()
    if found := re.fullmatch(r"([BW])\+([RTF])[A-Z]*", result):
        replay.forfeit(COLOURS[found[1]].opponent, on_time=found[2] == "T")
    elif (found := re.fullmatch(r"([-+]?\d+(?:\.\d*)?):([RT])", result)) and float(found[1]):
        replay.forfeit(Player.WHITE if float(found[1]) > 0 else Player.BLACK, on_time=found[2] == "T")
    else:
        state_result(replay, root.first("RE"))
    return replay.record


def _variant(root: Node) -> Variant:
    kind = GGF_TYPE.fullmatch(root.first("TY").strip().lower())
    size = root.first("SZ").strip() or (kind and kind[1]) or "8"
    if not re.fullmatch(r"[0-9]{1,2}", size):
        raise Invalid(f"a Reversi board has 6, 8 or 10 squares a side, not {quoted(size)}")
    return Variant(int(size), reverse=bool(kind and "a" in kind[2]))


def _set_up(replay: Replay, node: Node) -> None:
    position = replay.position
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
    if mover and not replay.record.moves and not (node.all("BO") or node.all("PL")):
        position = position.with_turn(mover)
    if position != replay.position:
        replay.set_up(position)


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


def write_ggf(record: ReversiRecord) -> str:
    """GGF holds only legal moves, so a new game begins from each position that the rules did not lead to."""
    white, black = (re.sub(r"[\[\]\\]", "", one_line(name)) for name in record.names)
    kind = f"{record.variant.size}{'a' * record.variant.reverse}"
    date = f"DT[{record.date.replace('-', '.')}]" if record.date else ""
    stretches, games = record.stretches(), []
    for number, (start, moves) in enumerate(stretches, 1):
        result = _result(record) if number == len(stretches) else "?"
        rows = " ".join([*start.rows, start.turn[0].upper()]).translate(str.maketrans("BW.", "*O-"))
        colours = cycle("BW" if start.turn is Player.BLACK else "WB")
        played = "".join(f"{next(colours)}[{'PA' if move == PASS else move.upper()}]" for move in moves)
        games.append(
            f"(;GM[Othello]PC[Companion]{date}PB[{black}]PW[{white}]RE[{result}]TI[0]TY[{kind}]"
            f"BO[{start.size} {rows}]{played};)\n"
        )
    return "".join(games)


def _result(record: ReversiRecord) -> str:
    """Black's margin."""
    if forfeit := record.forfeit:
        sign = "-" if forfeit.loser is Player.BLACK else "+"
        return f"{sign}{record.variant.size**2}.000:{'t' if forfeit.on_time else 'r'}"
    if outcome := record.position.outcome:
        black, white = outcome.tournament
        return f"{white - black if outcome.reverse else black - white:+}.000"
    return "?"
