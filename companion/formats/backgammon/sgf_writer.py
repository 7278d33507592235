"""Writing a match as GNU Backgammon's SGF: one tree a game."""

import re
from collections.abc import Iterator

from companion.formats.backgammon.games import Lines, kind_after, result_of, score_before
from companion.formats.backgammon.sgf_reader import VARIANTS
from companion.formats.lines import held, with_doubts
from companion.formats.text import one_line
from companion.game.backgammon.plays import play_in
from companion.game.backgammon.state import MatchState
from companion.game.lines import Kind, Line
from companion.game.record import Record
from companion.rules.backgammon import BAR, OFF, Position, parse_steps
from companion.rules.ending import Ending
from companion.rules.player import Player

COLOURS = {Player.WHITE: "W", Player.BLACK: "B"}
ENDINGS = {Ending.RESIGNED: "R", Ending.TIME: "T"}


def write_sgf(record: Record[MatchState]) -> str:
    trees = []
    for number, game in enumerate(record.games):
        nodes, kept, comments = [_root(record, number, game)], held(game), dict[int, list[str]]()
        for line, doubts in with_doubts(game):
            nodes += _nodes(line, kind_after(kept, line)) if line else ()
            comments.setdefault(len(nodes) - 1, []).extend(f"{each.heading}: {each.words}" for each in doubts)
        commented = (node + _text("C", *comments.get(nth, ())) for nth, node in enumerate(nodes))
        trees.append("(;" + "\n;".join(commented) + ")\n")
    return "".join(trees)


def _root(record: Record[MatchState], number: int, game: Lines) -> str:
    options, over = record.options, result_of(game)
    state = game[-1].before if over else game[-1].after
    rules, cube = options.match_rules, game[0].after.match.cube.value
    switches = {
        "NoCube": not rules.cube,
        "Crawford": rules.crawford and not rules.money,
        "CrawfordGame": state.match.crawford,
        "Jacoby": rules.jacoby and rules.money,
    } | {name: rules.variant is variant for name, variant in VARIANTS.items()}
    properties = {
        "PW": options.white_name,
        "PB": options.black_name,
        "DT": record.start.date or "",
        "EV": options.event,
        "RU": ":".join(name for name, holds in switches.items() if holds),
        "CV": str(cube) if cube > 1 else "",
        "RE": f"{COLOURS[over.winner]}+{over.points}{ENDINGS.get(over.ending, '')}"
        if over and over.winner
        else "",
    }
    match = "MI[length:{}][game:{}][ws:{}][bs:{}]".format(rules.length, number, *score_before(game))
    return f"FF[4]GM[6]CA[UTF-8]AP[Companion:1]{match}" + "".join(_text(*pair) for pair in properties.items())


def _nodes(line: Line[MatchState], following: Kind | None) -> Iterator[str]:
    kind, player = line.entry.kind, line.entry.player
    if kind is Kind.CUBE:
        yield f"CV[{line.after.match.cube.value}]" + (f"CP[{COLOURS[player].lower()}]" if player else "")
    elif not player or kind is Kind.RESULT or (kind, following) == (Kind.TAKE, Kind.BEAVER):
        return
    elif kind is Kind.POSITION and line.after.position:
        yield _board(line.after.position, player)
    elif kind is Kind.TURN:
        yield from _turn(line, player)
    else:
        yield f"{COLOURS[player]}[{Kind.DOUBLE if kind is Kind.BEAVER else kind}]"
        if kind is Kind.BEAVER and following not in (Kind.BEAVER, Kind.DROP):
            yield f"{COLOURS[player.opponent]}[take]"


def _turn(line: Line[MatchState], player: Player) -> Iterator[str]:
    colour, roll, made = COLOURS[player], "{}{}".format(*line.entry.dice or ()), play_in(line)
    if made and made.board != line.before.position_of(player):
        yield _board(made.board, player)
    if line.entry.move is None:
        yield f"PL[{colour}]DI[{roll}]"
    elif made and made.fault:  # IP is ours: other programs see only the board that the illegal play left
        yield _board(made.play.result.swapped(), player.opponent) + f"IP[{colour}{roll}]"
    else:
        steps = made.play.steps if made else parse_steps(line.entry.move)
        places = (place for step in steps for place in (step.start, step.end))
        yield f"{colour}[{roll}{''.join(_letter(place, player) for place in places)}]"


def _board(position: Position, turn: Player) -> str:
    properties = f"PL[{COLOURS[turn]}]AE[a:y]"
    for player, side in zip((turn, turn.opponent), position, strict=True):
        checkers = "".join(f"[{_letter(place, player)}]" * side[place] for place in range(1, BAR + 1))
        properties += checkers and f"A{COLOURS[player]}{checkers}"
    return properties


def _letter(place: int, player: Player) -> str:
    point = place if player is Player.WHITE else BAR - place
    return {BAR: "y", OFF: "z"}.get(place, chr(ord("a") + point - 1))


def _text(name: str, *lines: str) -> str:
    escaped = re.sub(r"[\[\]\\]", r"\\\g<0>", "\n".join(map(one_line, lines)))
    return f"{name}[{escaped}]" if escaped else ""
