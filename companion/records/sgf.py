"""Reading GNU Backgammon's SGF: one tree a game. Analysis and variations are passed over."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.records.backgammon import BackgammonRecord, Game
from companion.records.scribe import Scribe
from companion.records.text import RecordError, at_line, quoted
from companion.rules.backgammon import BAR, OFF, Position, Rules, Step, parse_dice
from companion.rules.errors import Invalid
from companion.rules.player import Player

VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+{VALUE})++))", re.DOTALL)
PLAYERS = {"W": Player.WHITE, "B": Player.BLACK}
CALLS = {"double": Scribe.double, "take": Scribe.take, "drop": Scribe.drop}
WANTED = {"GM", "MI", "PW", "PB", "RU", "RE", "W", "B", "AE", "AW", "AB", "CV"}


class _Node(NamedTuple):
    line: int
    values: dict[str, list[str]]

    def first(self, name: str, default: str = "") -> str:
        return self.values.get(name, [default])[0]

    def number(self, name: str) -> int:
        """An entry of the match information, such as `MI[length:7]`."""
        entries = dict(entry.partition(":")[::2] for entry in self.values.get("MI", []))
        return _number(entries.get(name, "0"))


def looks_like_sgf(text: str) -> bool:
    return bool(re.match(r"\s*+\(\s*+;", text))


def read_sgf(text: str) -> BackgammonRecord:
    trees = list(_main_lines(text))
    root = trees[0][0]
    with at_line(root.line):
        options = set(root.first("RU").split(":"))
        if root.first("GM") != "6":
            raise Invalid("this SGF file is not of backgammon")
        if strange := options - {"", "Crawford", "CrawfordGame", "Jacoby", "NoCube"}:
            raise Invalid(f"only standard backgammon is played here, not {quoted(min(strange))}")
        length = root.number("length")
        rules = Rules(length, crawford="Crawford" in options) if length else Rules(jacoby="Jacoby" in options)
    return BackgammonRecord(
        rules, (root.first("PW"), root.first("PB")), tuple(_game(rules, tree) for tree in trees)
    )


def _main_lines(text: str) -> Iterator[list[_Node]]:
    nodes: list[_Node] = []
    depth, at, line, in_main_line = 0, 0, 1, True
    text = text.rstrip()
    while at < len(text):
        token = TOKEN.match(text, at)
        if not token or (token[1] != "(" and not depth) or (token[1] in (None, ")") and not nodes):
            rest = text[at : at + 200]
            raise RecordError(f"cannot read {quoted(rest)}", line + rest.count("\n", 0, -len(rest.lstrip())))
        line += text.count("\n", at, token.end())
        at = token.end()
        if token[1] == "(":
            depth += 1
        elif token[1] == ")":
            depth, in_main_line = depth - 1, False
            if not depth:
                yield nodes
                nodes, in_main_line = [], True
        elif in_main_line and token[1] == ";":
            nodes.append(_Node(line, {}))
        elif in_main_line and token[2] in WANTED:
            values = re.findall(VALUE, token[3], re.DOTALL)
            nodes[-1].values[token[2]] = [re.sub(r"\\(.)", r"\1", value, flags=re.DOTALL) for value in values]
    if depth:
        raise RecordError("the file ends in the middle of a game", line)


def _game(rules: Rules, nodes: list[_Node]) -> Game:
    root = nodes[0]
    with at_line(root.line):
        scribe = Scribe(rules, (root.number("ws"), root.number("bs")))
    for node in nodes:
        with at_line(node.line):
            if "AE" in node.values:
                scribe.set_up(_board(node))
            if "CV" in node.values:
                scribe.set_cube(_number(node.first("CV")))
            for name in PLAYERS.keys() & node.values.keys():
                _move(scribe, PLAYERS[name], node.first(name), node.line)
    if result := re.fullmatch(r"([WB])\+([0-9]{1,6})(R\w*)?", root.first("RE")):
        with at_line(root.line):
            scribe.win(PLAYERS[result[1]], int(result[2]), resigned=bool(result[3]))
    return scribe.game


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise Invalid(f"{quoted(text)} is not a number")
    return int(text)


def _place(letter: str, player: Player) -> int:
    """Points are lettered from White's ace point; y is the bar and z is off."""
    if not re.fullmatch("[a-z]", letter):
        raise Invalid(f"{quoted(letter)} is not a point")
    point = ord(letter) - ord("a") + 1
    return {"y": BAR, "z": OFF}.get(letter, point if player is Player.WHITE else BAR - point)


def _board(node: _Node) -> Position:
    white, black = (
        Counter(_place(letter, player) for letter in node.values.get("A" + name, []))
        for name, player in PLAYERS.items()
    )
    return Position.of(white, black).checked()


def _move(scribe: Scribe, player: Player, move: str, line: int) -> None:
    if move in CALLS:
        CALLS[move](scribe, player)
        return
    if not re.fullmatch(r"[1-6]{2}(?:[a-z]{2}){0,4}", move):
        raise Invalid(f"{quoted(move)} is not a move")
    places = [_place(letter, player) for letter in move[2:]]
    scribe.play(player, parse_dice(move[:2]), tuple(map(Step, places[::2], places[1::2])), line)
