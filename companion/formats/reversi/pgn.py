"""Reversi in PGN, as Edax and the converters of the WTHOR database write it. Black's score comes first."""

import re
import textwrap
from collections.abc import Iterator, Mapping

from companion.formats.reversi.boards import read_board, write_fen
from companion.formats.reversi.builder import GameBuilder
from companion.formats.reversi.result import state_result
from companion.formats.reversi.transcript import comments, early_end, stretches
from companion.formats.reversi.transcript_reader import read_moves
from companion.formats.text import RecordError, at_line, one_line
from companion.game.record import Record
from companion.game.reversi.state import ReversiState
from companion.rules.ending import Ending
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant
from companion.text import phrase

TAG = re.compile(r'\[[ \t]*(\w+)[ \t]+"((?:[^\\\n]|\\.)*?)"[ \t]*\]')
TAGS = re.compile(rf"^[ \t]*((?:{TAG.pattern}\s*)+)", re.MULTILINE)
COMMENT = re.compile(r"\{[^}]*\}|(?:^%|^[ \t]*;|;[ \t]*[^\W\d]{2}|#).*|\$\d+", re.MULTILINE)
VARIATION = re.compile(r"\([^()]*\)")
CHESS = re.compile(r"\b[KQRN]x?[a-h][1-8]\b|O-O")
CLOSING = re.compile(r"(?<!\S)(?:[0-9]{1,3}-[0-9]{1,3}|1/2-1/2)$")  # the result again, after the moves
WINNERS = {"1-0": Player.BLACK, "0-1": Player.WHITE, "1/2-1/2": None}
ENDINGS = {"resignation": Ending.RESIGNED, "time forfeit": Ending.TIME, "adjudication": Ending.PLAYED_OUT}


def read_pgn(text: str) -> Iterator[GameBuilder | RecordError]:
    blocks, line = list(TAGS.finditer(text)), 1
    starts = [block.start() for block in blocks]
    for before, block, end in zip([0, *starts], blocks, [*starts[1:], None], strict=False):
        line += text.count("\n", before, block.start())
        tags = {name.lower(): re.sub(r'\\(["\\])', r"\1", value) for name, value in TAG.findall(block[1])}
        try:
            with at_line(line):
                yield _game(tags, text[block.end() : end])
        except RecordError as error:
            yield error


def _game(tags: dict[str, str], moves: str) -> GameBuilder:
    remarks, moves, count = re.findall(r"\{([^}]*)\}", moves), COMMENT.sub(" ", moves), 1
    while count:
        moves, count = VARIATION.subn(" ", moves)
    if CHESS.search(moves):
        raise Invalid(phrase("this is a game of chess"))
    white, black, event = (tags.get(name, "").strip("?") for name in (*Player, "event"))
    variant = Variant(reverse=bool(re.search("reverse|anti", tags.get("variant", "").lower())))
    builder = GameBuilder(variant, (white, black), event)
    builder.date(tags.get("date") or tags.get("utcdate", ""))
    for name in ("fen", "position", "board", "setup"):
        if len(tags.get(name, "")) > 1:  # SetUp may only say that there is a FEN
            builder.set_up(read_board(tags[name]))
            break
    closing = CLOSING.search(moves.rstrip()[-20:])
    written = closing[0] if closing else ""
    builder = read_moves(moves.rstrip().removesuffix(written), builder)
    ending, result = tags.get("termination", "").lower(), tags.get("result", "")
    if result in WINNERS and ending in ENDINGS:
        builder.end(WINNERS[result], ENDINGS[ending] if WINNERS[result] else Ending.PLAYED_OUT)
    else:
        for each in dict.fromkeys([result, written]):
            state_result(builder, each)
    for remark in remarks:
        builder.comment(" ".join(remark.split()))
    builder.continues = tags.get("continues", "")
    return builder


def write_pgn(record: Record[ReversiState]) -> str:
    """PGN holds only legal moves, so a new game begins from each position that the rules did not lead to."""
    options, parts, over, games = record.options, stretches(record), early_end(record), []
    for number, (brackets, start, moves) in enumerate(parts, 1):
        last = number == len(parts)
        result = _result(record) if last else "*"
        tags = {
            "Event": options.event or "?",
            "Site": "?",
            "Date": ".".join([*(record.start.date or "????").split("-"), "??", "??"][:3]),
            "Round": "?",
            "Black": options.black_name or "?",
            "White": options.white_name or "?",
            "Result": result,
            "Termination": _name_of(ENDINGS, over.ending) if last and over else "",
            "Variant": "Reverse" * options.reverse,
            "Continues": "/".join(brackets) * (number > 1),
            "FEN": write_fen(start)
            if (start.rows, start.turn) != (Position.start().rows, Player.BLACK)
            else "",
        }
        escaped = {
            name: re.sub(r'(["\\])', r"\\\1", one_line(value)) for name, value in tags.items() if value
        }
        words = ["{Play goes on from a position that no legal move led to}"] * (number > 1)
        words += [move if ply % 2 else f"{ply // 2 + 1}. {move}" for ply, move in enumerate(moves)]
        words += [f"{{{comment.replace('}', ')')}}}" for comment in comments(record) if last]
        lines = [f'[{name} "{value}"]' for name, value in escaped.items()]
        games.append(
            "\n".join(
                [*lines, "", *textwrap.wrap(" ".join([*words, result]), 79, break_on_hyphens=False), "", ""]
            )
        )
    return "".join(games)


def _result(record: Record[ReversiState]) -> str:
    if over := early_end(record):
        return _name_of(WINNERS, over.winner)
    outcome = record.state.position.outcome
    return "{}-{}".format(*outcome.tournament) if outcome else "*"


def _name_of(names: Mapping[str, object], value: object) -> str:
    return next(name for name, each in names.items() if each is value)
