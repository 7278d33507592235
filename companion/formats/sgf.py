"""The syntax of SGF, which GGF shares. Only each game's main line is kept."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.formats.text import RecordError, unreadable
from companion.rules.player import Player
from companion.text import phrase

VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+{VALUE})++))", re.DOTALL)
OPENING = re.compile(r"\(\s*+;?\s*+[A-Za-z]{1,12}\[")
NEXT_GAME = re.compile(r"\(\s*+;\s*+(?:GM|FF)\[")
COLOURS = {"W": Player.WHITE, "B": Player.BLACK}
ANALYSIS = {"A", "DA", "GS", "LU"}  # most of an analysed file, and not worth unpacking


class Node(NamedTuple):
    """GGF has a whole game in one node, so a name may come more than once."""

    line: int
    properties: list[tuple[str, list[str]]]

    def all(self, name: str) -> list[str]:
        return [value for found, values in self.properties if found == name for value in values]

    def first(self, name: str) -> str:
        return next(iter(self.all(name)), "")


Tree = list[Node]


def looks_like_sgf(text: str) -> bool:
    return bool(OPENING.match(text.lstrip()) or NEXT_GAME.search(text))


def read_trees(text: str) -> Iterator[Tree | RecordError]:
    """Text between the games is passed over: the archives of GGS count each line's games there."""
    at, line, opening = 0, 1, OPENING
    while found := opening.search(text, at):
        line += text.count("\n", at, found.start())
        try:
            tree, at = _tree(text, found.start(), line)
            yield tree
            opening = OPENING
        except RecordError as error:
            yield error
            at, opening = found.end(), NEXT_GAME  # not one of the broken game's variations
        line += text.count("\n", found.start(), at)
    if opening is OPENING and "[" in text[at:]:
        yield RecordError(unreadable(text[at:]), line)


def _tree(text: str, at: int, line: int) -> tuple[Tree, int]:
    """The tree that opens at `at`, and where it ends."""
    nodes = [Node(line, [])]
    depth, in_main_line = 0, True
    following = NEXT_GAME.search(text, at + 1)
    end = following.start() if following else len(text)  # a game that is cut off must not swallow the next
    while token := TOKEN.match(text, at, end):
        line += text.count("\n", at, token.end())
        at = token.end()
        if token[1] == "(":
            depth += 1
        elif token[1] == ")":
            depth, in_main_line = depth - 1, False
            if not depth:
                return nodes, at
        elif in_main_line and token[1] and nodes[-1].properties:
            nodes.append(Node(line, []))
        elif in_main_line and token[2] and token[2] not in ANALYSIS:
            values = re.findall(VALUE, token[3], re.DOTALL)
            name = re.sub("[a-z]", "", token[2])  # old files spell GM as GaMe
            nodes[-1].properties.append(
                (name, [re.sub(r"\\(.)", r"\1", each, flags=re.S) for each in values])
            )
    rest = text[at : min(at + 200, end)]
    if not rest.strip():
        raise RecordError(phrase("the game is cut off"), line)
    raise RecordError(unreadable(rest), line + rest.count("\n", 0, -len(rest.lstrip())))
