"""Reversi in PGN, as Edax and the converters of the WTHOR database write it. Black's score comes first."""

import re
import textwrap
from collections.abc import Iterator

from companion.records.formats.boards import read_board, write_fen
from companion.records.formats.transcript_reader import read_moves
from companion.records.replay_reversi import Replay
from companion.records.result_reversi import state_result
from companion.records.reversi import ReversiRecord
from companion.records.text import RecordError, at_line, one_line
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import Position, Variant

TAG = re.compile(r'\[[ \t]*(\w+)[ \t]+"((?:[^\\\n]|\\.)*?)"[ \t]*\]')
TAGS = re.compile(rf"^[ \t]*((?:{TAG.pattern}\s*)+)", re.MULTILINE)
COMMENT = re.compile(r"\{[^}]*\}|(?:^%|^[ \t]*;|;[ \t]*[^\W\d]{2}|#).*|\$\d+", re.MULTILINE)
VARIATION = re.compile(r"\([^()]*\)")
CHESS = re.compile(r"\b[KQRN]x?[a-h][1-8]\b|O-O")
CLOSING = re.compile(r"(?<!\S)(?:[0-9]{1,3}-[0-9]{1,3}|1/2-1/2)$")  # the result again, after the moves
LOSERS = {"1-0": Player.WHITE, "0-1": Player.BLACK}
ENDINGS = {"resignation": False, "time forfeit": True}  # is it a loss on time?


def read_pgn(text: str) -> Iterator[ReversiRecord | RecordError]:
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


def _game(tags: dict[str, str], moves: str) -> ReversiRecord:
    moves, count = COMMENT.sub(" ", moves), 1
    while count:
        moves, count = VARIATION.subn(" ", moves)
    if CHESS.search(moves):
        raise Invalid("this is a game of chess")
    white, black, event = (tags.get(name, "").strip("?") for name in (*Player, "event"))
    variant = Variant(reverse=bool(re.search("reverse|anti", tags.get("variant", "").lower())))
    replay = Replay(ReversiRecord(variant, names=(white, black), event=event))
    replay.date(tags.get("date") or tags.get("utcdate", ""))
    for name in ("fen", "position", "board", "setup"):
        if len(tags.get(name, "")) > 1:  # SetUp may only say that there is a FEN
            replay.set_up(read_board(tags[name]))
            break
    closing = CLOSING.search(moves.rstrip()[-20:])
    written = closing[0] if closing else ""
    replay = Replay(read_moves(moves.rstrip().removesuffix(written), replay.record))
    ending, loser = tags.get("termination", "").lower(), LOSERS.get(tags.get("result", ""))
    if loser and ending in ENDINGS:
        replay.forfeit(loser, ENDINGS[ending])
    else:
        for result in dict.fromkeys([tags.get("result", ""), written]):
            state_result(replay, result)
    return replay.record


def write_pgn(record: ReversiRecord) -> str:
    """PGN holds only legal moves, so a new game begins from each position that the rules did not lead to."""
    stretches, games = record.stretches(), []
    for number, (start, moves) in enumerate(stretches, 1):
        last = number == len(stretches)
        result = _result(record) if last else "*"
        tags = {
            "Event": record.event or "?",
            "Site": "?",
            "Date": ".".join([*(record.date or "????").split("-"), "??", "??"][:3]),
            "Round": "?",
            "Black": record.names[1] or "?",
            "White": record.names[0] or "?",
            "Result": result,
            "Termination": ("time forfeit" if record.forfeit.on_time else "resignation")
            if last and record.forfeit
            else "",
            "Variant": "Reverse" * record.variant.reverse,
            "FEN": write_fen(start)
            if (start.rows, start.turn) != (Position.start().rows, Player.BLACK)
            else "",
        }
        escaped = {
            name: re.sub(r'(["\\])', r"\\\1", one_line(value)) for name, value in tags.items() if value
        }
        words = ["{Play goes on from a position that no legal move led to}"] * (number > 1)
        words += [move if ply % 2 else f"{ply // 2 + 1}. {move}" for ply, move in enumerate(moves)]
        words += [
            f"{{{doubt.heading}: {one_line(doubt.message).replace('}', ')')}}}"
            for doubt in record.doubts
            if last
        ]
        lines = [f'[{name} "{value}"]' for name, value in escaped.items()]
        games.append("\n".join([*lines, "", *textwrap.wrap(" ".join([*words, result]), 79), "", ""]))
    return "".join(games)


def _result(record: ReversiRecord) -> str:
    if record.forfeit:
        return next(result for result, loser in LOSERS.items() if loser is record.forfeit.loser)
    outcome = record.position.outcome
    return "{}-{}".format(*outcome.tournament) if outcome else "*"
