"""Reading GNU Backgammon's SGF: one tree a game. Analysis is passed over."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from companion.formats.backgammon.builder import MatchBuilder
from companion.formats.backgammon.scoring import Claims
from companion.formats.sgf import COLOURS, Node, Tree
from companion.formats.text import RecordError, at_line, quoted
from companion.game.backgammon.state import MatchState
from companion.game.record import Record
from companion.rules.backgammon import BAR, OFF, Position, Rules, Step, Variant, parse_dice
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.text import phrase

VARIANTS = {"Nackgammon": Variant.NACKGAMMON, "Tavla": Variant.TAVLA}  # GNU Backgammon ignores the second


def read_matches(trees: Iterable[Tree]) -> Iterator[Record[MatchState] | RecordError]:
    matches: list[list[Tree]] = []
    for tree in trees:
        if not matches or _begins_match(tree[0], matches[-1][0][0]):
            matches.append([])
        matches[-1].append(tree)
    for match in matches:
        try:
            yield _match(match)
        except RecordError as error:
            yield error


def _begins_match(root: Node, first: Node) -> bool:
    """`first` began the match before. Later games need not repeat the names."""
    entries, names = _entries(root), {root.first("PW"), root.first("PB")} - {""}
    return (
        all(entries.get(name, "0") == "0" for name in ("game", "ws", "bs"))
        or entries.get("length") not in (None, _entries(first).get("length"))
        or not names <= {first.first("PW"), first.first("PB")}
    )


def _match(trees: Sequence[Tree]) -> Record[MatchState]:
    root = trees[0][0]
    with at_line(root.line):
        rules = _rules(root)
    scores = [_score(tree[0]) for tree in trees]
    builder = MatchBuilder(rules, (root.first("PW"), root.first("PB")), root.first("EV"), root.first("DT"))
    for tree, score, next_score in zip(trees, scores, [*scores[1:], None], strict=True):
        builder.begin_game(score, tree[0].line, "CrawfordGame" in tree[0].first("RU").split(":"))
        builder.end_game(_read_game(builder, tree), next_score)
    return builder.finish()


def _rules(root: Node) -> Rules:
    options = set(root.first("RU").split(":"))
    if strange := options - {"", "Crawford", "CrawfordGame", "Jacoby", "NoCube", *VARIANTS}:
        variation = min(strange)
        raise Invalid(
            phrase(
                "only standard backgammon, Nackgammon and tavla are played here, not {variation}",
                variation=quoted(variation),
            )
        )
    variant = next((variant for name, variant in VARIANTS.items() if name in options), Variant.STANDARD)
    cube = variant.has_cube and "NoCube" not in options
    if length := _match_info(root, "length"):
        return Rules(length, crawford="Crawford" in options, cube=cube, variant=variant)
    return Rules(jacoby="Jacoby" in options, cube=cube, variant=variant)


def _entries(root: Node) -> dict[str, str]:
    """Such as `MI[length:7]`."""
    return dict(entry.partition(":")[::2] for entry in root.all("MI"))


def _match_info(root: Node, name: str) -> int:
    return _number(_entries(root).get(name, "0"))


def _score(root: Node) -> tuple[int, int]:
    with at_line(root.line):
        return _match_info(root, "ws"), _match_info(root, "bs")


def _read_game(builder: MatchBuilder, nodes: Tree) -> Claims:
    for node, following in zip(nodes, [*nodes[1:], Node(0, [])], strict=True):
        with builder.at_line(node.line):
            if stood := re.fullmatch(r"([WB])([1-6]{2})", node.first("IP")):  # our own, for an illegal play
                builder.arrive(COLOURS[stood[1]], parse_dice(stood[2]), _board(node))
            elif node.all("AE"):
                builder.set_up(_board(node))
            colour = node.first("PL")
            if node.all("DI") and colour in COLOURS and not following.all(colour):  # rolled, and not played
                builder.roll(COLOURS[colour], parse_dice(node.first("DI")))
            if node.all("CV"):
                builder.set_cube(_number(node.first("CV")), COLOURS.get(node.first("CP").upper()))
            for name, values in node.properties:
                if name in COLOURS:
                    _move(builder, COLOURS[name], values[0])
            for comment in node.first("C").splitlines():
                builder.comment(comment)
    claims, written = Claims(), nodes[0].first("RE").strip()
    if result := re.fullmatch(r"([WB])\+([0-9]{1,6})?(?:([RT])\w*)?", written.upper()):
        winner, points, ending = COLOURS[result[1]], int(result[2] or 0) or None, result[3]
        claims = Claims(True, winner, points=points, resigned=ending == "R", on_time=ending == "T")
    elif written.lower() not in ("", "?", "void"):
        builder.doubt(
            phrase("the result {written} is not understood, and is left out", written=quoted(written))
        )
    return claims


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise Invalid(phrase("{text} is not a number", text=quoted(text)))
    return int(text)


def _place(letter: str, player: Player) -> int:
    """Points are lettered from White's ace point; y is the bar and z is off."""
    if not re.fullmatch("[a-z]", letter):
        raise Invalid(phrase("{letter} is not a point", letter=quoted(letter)))
    point = ord(letter) - ord("a") + 1
    return {"y": BAR, "z": OFF}.get(letter, point if player is Player.WHITE else BAR - point)


def _board(node: Node) -> Position:
    white, black = (
        Counter(_place(letter, player) for letter in node.all("A" + name)) for name, player in COLOURS.items()
    )
    return Position.of(white, black).checked()


def _move(builder: MatchBuilder, player: Player, move: str) -> None:
    if move in ("double", "take", "drop"):
        getattr(builder, move)(player)
        return
    if not re.fullmatch(r"[1-6]{2}(?:[a-z]{2}){0,30}", move):
        builder.lose_board(phrase("{move} is not a move", move=quoted(move)))
        return
    places = [_place(letter, player) for letter in move[2:]]
    builder.play(player, parse_dice(move[:2]), tuple(map(Step, places[::2], places[1::2])))
