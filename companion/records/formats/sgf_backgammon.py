"""Reading GNU Backgammon's SGF: one tree a game. Analysis is passed over."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from companion.records.backgammon import BackgammonRecord, Game
from companion.records.formats.sgf import COLOURS, Node, Tree
from companion.records.replay_backgammon import Replay
from companion.records.scoring import Claims
from companion.records.text import RecordError, at_line, quoted
from companion.rules.backgammon import BAR, OFF, Position, Rules, Step, Variant, parse_dice
from companion.rules.errors import Invalid
from companion.rules.player import Player

VARIANTS = {"Nackgammon": Variant.NACKGAMMON, "Tavla": Variant.TAVLA}  # GNU Backgammon ignores the second


def read_matches(trees: Iterable[Tree]) -> Iterator[BackgammonRecord | RecordError]:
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


def _match(trees: Sequence[Tree]) -> BackgammonRecord:
    root = trees[0][0]
    with at_line(root.line):
        rules = _rules(root)
    scores = [_score(tree[0]) for tree in trees]
    games = (_game(rules, *game) for game in zip(trees, scores, [*scores[1:], None], strict=True))
    names = root.first("PW"), root.first("PB")
    return BackgammonRecord(rules, names, tuple(games), event=root.first("EV")).dated(root.first("DT"))


def _rules(root: Node) -> Rules:
    options = set(root.first("RU").split(":"))
    if strange := options - {"", "Crawford", "CrawfordGame", "Jacoby", "NoCube", *VARIANTS}:
        cause = "only standard backgammon, Nackgammon and tavla are played here"
        raise Invalid(f"{cause}, not {quoted(min(strange))}")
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


def _game(rules: Rules, nodes: Tree, score: tuple[int, int], next_score: tuple[int, int] | None) -> Game:
    replay = Replay(rules, score)
    for node, following in zip(nodes, [*nodes[1:], Node(0, [])], strict=True):
        with replay.at_line(node.line):
            if stood := re.fullmatch(r"([WB])([1-6]{2})", node.first("IP")):  # our own, for an illegal play
                replay.arrive(COLOURS[stood[1]], parse_dice(stood[2]), _board(node))
            elif node.all("AE"):
                replay.set_up(_board(node))
            colour = node.first("PL")
            if node.all("DI") and colour in COLOURS and not following.all(colour):  # rolled, and not played
                replay.roll(COLOURS[colour], parse_dice(node.first("DI")))
            if node.all("CV"):
                replay.set_cube(_number(node.first("CV")))
            for name, values in node.properties:
                if name in COLOURS:
                    _move(replay, COLOURS[name], values[0])
    claims, written = Claims(), nodes[0].first("RE").strip()
    if result := re.fullmatch(r"([WB])\+([0-9]{1,6})?(?:([RT])\w*)?", written.upper()):
        winner, points, ending = COLOURS[result[1]], int(result[2] or 0) or None, result[3]
        claims = Claims(True, winner, points=points, resigned=ending == "R", on_time=ending == "T")
    elif written.lower() not in ("", "?", "void"):
        replay.doubt(f"the result {quoted(written)} is not understood, and is left out")
    return replay.finish(claims, next_score)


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


def _board(node: Node) -> Position:
    white, black = (
        Counter(_place(letter, player) for letter in node.all("A" + name)) for name, player in COLOURS.items()
    )
    return Position.of(white, black).checked()


def _move(replay: Replay, player: Player, move: str) -> None:
    if move in ("double", "take", "drop"):
        getattr(replay, move)(player)
        return
    if not re.fullmatch(r"[1-6]{2}(?:[a-z]{2}){0,4}", move):
        replay.lose_board(f"{quoted(move)} is not a move")
        return
    places = [_place(letter, player) for letter in move[2:]]
    replay.play(player, parse_dice(move[:2]), tuple(map(Step, places[::2], places[1::2])))
