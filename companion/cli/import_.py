"""`companion import`: replay game records through the rules, and store them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from companion.app.games import Games
from companion.app.store import Store
from companion.cli import flags
from companion.cli.output import complain, explained, outlive_reader, print_json, printable
from companion.formats.files import read_file
from companion.formats.reversi.transcript import early_end, ending_words
from companion.formats.text import RecordError
from companion.game.backgammon.plays import MadePlay, play_in
from companion.game.backgammon.state import MatchState
from companion.game.lines import Kind
from companion.game.record import Record
from companion.game.reversi.state import ReversiState
from companion.rules.backgammon import Variant
from companion.rules.player import SEATS, Player
from companion.settings import data_folder
from companion.storage.log import Brought
from companion.text import Text

Told = tuple[Mapping[str, object], str, list[str]]  # for JSON, as a line, and the lines below that


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a transcript, .mat, SGF, GGF, PGN, WTHOR, JSON or CSV"
    )
    parser.add_argument("--dry-run", action="store_true", help="check them, but store nothing")
    flags.add_encoding(parser)
    flags.add_dealt(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a record")


def run(options: Namespace) -> int:
    games, failed, stored = Games(Store(data_folder())), False, False
    for name in options.files:
        notes: list[Text] = []
        found = read_file(Path(name), options.encoding, notes.append)
        for each in found if options.dry_run else games.add(found):
            if isinstance(each, RecordError):
                failed = True
                complain(f"{name}: {explained(each)}")
                continue
            record, brought = each if isinstance(each, tuple) else (each, None)
            stored |= brought is not None
            if brought and options.dealt is not None:
                games.set_dealt(brought.id, options.dealt)
            with outlive_reader():
                _report(name, record, brought, notes, options.json)
        for note in notes:
            complain(f"{name}: {note}")
    if stored:
        games.back_up()
    return int(failed)


def _report(name: str, record: Record[Any], stored: Brought | None, notes: list[Text], as_json: bool) -> None:
    facts, line, below = (_reversi if record.game == "reversi" else _backgammon)(record)
    doubts = [str(doubt.message) for doubt in record.doubts]
    if as_json:
        about = {
            "finished": record.finished,
            "names": (record.options.white_name, record.options.black_name),
            "date": record.start.date or None,
            "doubts": doubts,
            "notes": list(map(str, notes)),
            "file": name,
        }
        print_json({"game": record.game, **facts, **about, **(stored._asdict() if stored else {})})
    else:
        kept = f" {'Stored' if stored.new else 'Already stored'} as game {stored.id}." if stored else ""
        print(f"{name}: {printable(line)}{' (unfinished)' * (not record.finished)}.{kept}", *below, sep="\n")
    for doubt in doubts:
        complain(f"{name}: {doubt}")


def _reversi(record: Record[ReversiState]) -> Told:
    discs = {player: record.state.position.count(player) for player in (Player.BLACK, Player.WHITE)}
    score = ", ".join(f"{record.options.name(player)} {count}" for player, count in discs.items())
    ending = f"; {ending_words(over)}" if (over := early_end(record)) else ""
    facts = {"moves": record.moves, **{player.value: count for player, count in discs.items()}}
    return facts, f"Reversi, {_many(record.moves, 'move')}, {score}{ending}", []


def _backgammon(record: Record[MatchState]) -> Told:
    options, match, games = record.options, record.state.match, len(record.games)
    illegal = [
        f"  Illegal play in {where}: {str(made.play) or 'no move'} "
        f"({str(made.fault).replace('_', ' ')}). It stands."
        for where, made in _illegal_plays(record)
    ]
    facts = {
        "variant": options.variant.value,
        "length": options.length,
        "games": games,
        "score": [match.white, match.black],
        "illegal_plays": len(illegal),
    }
    game = record.game if options.variant is Variant.STANDARD else options.variant
    kind = f"match to {options.length}" if options.length else "for money"
    score = ", ".join(f"{options.name(player)} {match.score(player)}" for player in SEATS)
    return facts, f"{game} {kind}, {_many(games, 'game')}, {score}", illegal


def _illegal_plays(record: Record[MatchState]) -> Iterator[tuple[str, MadePlay]]:
    for game, lines in enumerate(record.games, 1):
        for turn, line in enumerate((line for line in lines if line.entry.kind is Kind.TURN), 1):
            if line.stood and (made := play_in(line)):
                yield "game {}, turn {}: {}{}".format(game, turn, *line.entry.dice or ()), made


def _many(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
