"""Writing a match as GNU Backgammon's SGF: one tree a game."""

import re
from collections.abc import Iterator

from companion.records.backgammon import Action, BackgammonRecord, Call, CubeAction, Edit, Game, Turn
from companion.records.formats.sgf_backgammon import VARIANTS
from companion.records.text import one_line
from companion.rules.backgammon import BAR, OFF, Ending, Match, Position
from companion.rules.player import Player

COLOURS = {Player.WHITE: "W", Player.BLACK: "B"}
ENDINGS = {Ending.RESIGNED: "R", Ending.TIME: "T"}


def write_sgf(record: BackgammonRecord) -> str:
    trees, crawford = [], False
    for number, game in enumerate(record.games or (Game(),)):
        nodes = [_root(record, number, game, crawford), *_nodes(game)]
        trees.append("(;" + "\n;".join(nodes) + ")\n")
        crawford = bool(game.result and Match(record.rules, *game.score).scored(game.result).crawford)
    return "".join(trees)


def _root(record: BackgammonRecord, number: int, game: Game, crawford: bool) -> str:
    rules, result = record.rules, game.result
    options = {
        "NoCube": not rules.cube,
        "Crawford": rules.crawford and not rules.money,
        "CrawfordGame": crawford,
        "Jacoby": rules.jacoby and rules.money,
    } | {name: rules.variant is variant for name, variant in VARIANTS.items()}
    properties = {
        "PW": record.names[0],
        "PB": record.names[1],
        "DT": record.date,
        "EV": record.event,
        "RU": ":".join(name for name, holds in options.items() if holds),
        "CV": str(game.cube) if game.cube > 1 else "",
        "RE": f"{COLOURS[result.winner]}+{result.points}{ENDINGS.get(result.ending, '')}" if result else "",
    }
    match = "MI[length:{}][game:{}][ws:{}][bs:{}]".format(rules.length, number, *game.score)
    named = "".join(_text(name, value) for name, value in properties.items())
    return f"FF[4]GM[6]CA[UTF-8]AP[Companion:1]{match}{named}{_doubts(game, 0)}"


def _nodes(game: Game) -> Iterator[str]:
    for done, action in enumerate(game.actions, 1):
        yield _node(action) + _doubts(game, done)
        answered = any(isinstance(each, CubeAction) for each in game.actions[done : done + 1])
        if isinstance(action, CubeAction) and action.call is Call.BEAVER and not answered:
            yield f"{COLOURS[action.player.opponent]}[take]"


def _node(action: Action) -> str:
    if isinstance(action, Edit):
        return _board(action.position, action.turn)
    colour = COLOURS[action.player]
    if not isinstance(action, Turn):
        return f"{colour}[{Call.DOUBLE if action.call is Call.BEAVER else action.call}]"
    roll = "{}{}".format(*action.dice)
    if action.play is None:
        return f"PL[{colour}]DI[{roll}]"
    if action.fault:  # IP is ours: other programs see only the board that the illegal play left
        return _board(action.play.result.swapped(), action.player.opponent) + f"IP[{colour}{roll}]"
    places = (place for step in action.play.steps for place in (step.start, step.end))
    return f"{colour}[{roll}{''.join(_letter(place, action.player) for place in places)}]"


def _board(position: Position, turn: Player) -> str:
    properties = f"PL[{COLOURS[turn]}]AE[a:y]"
    for player, side in zip((turn, turn.opponent), position, strict=True):
        checkers = "".join(f"[{_letter(place, player)}]" * side[place] for place in range(1, BAR + 1))
        properties += checkers and f"A{COLOURS[player]}{checkers}"
    return properties


def _letter(place: int, player: Player) -> str:
    point = place if player is Player.WHITE else BAR - place
    return {BAR: "y", OFF: "z"}.get(place, chr(ord("a") + point - 1))


def _doubts(game: Game, done: int) -> str:
    due = (doubt for doubt in game.doubts if min(doubt.after, len(game.actions)) == done)
    return _text("C", " ".join(f"{doubt.heading}: {doubt.message}" for doubt in due))


def _text(name: str, value: str) -> str:
    escaped = re.sub(r"[\[\]\\]", r"\\\g<0>", one_line(value))
    return f"{name}[{escaped}]" if escaped else ""
