"""`companion import`: replay game records through the rules, and store them."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

from companion.cli import flags
from companion.cli.output import complain, outlive_reader, print_json, printable
from companion.records import backups, reserve
from companion.records.backgammon import BackgammonRecord
from companion.records.convert import events_of
from companion.records.files import Record, read_file
from companion.records.log import Brought, Log, StorageError
from companion.records.reversi import ReversiRecord
from companion.records.text import RecordError
from companion.rules.backgammon import Variant
from companion.rules.player import Player
from companion.settings import data_folder

BATCH = 50  # records in one transaction: few enough that a game in play need not wait to store its move


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a transcript, .mat, SGF, GGF, PGN, WTHOR, JSON or CSV"
    )
    parser.add_argument("--dry-run", action="store_true", help="check them, but store nothing")
    flags.add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a record")


def run(options: Namespace) -> int:
    failed, log = False, None
    with ExitStack() as stack:
        for name in options.files:
            notes: list[str] = []
            met: Counter[str] = Counter()
            found = read_file(Path(name), options.encoding, notes.append)
            while batch := list(islice(found, BATCH)):
                records = [record for record in batch if not isinstance(record, RecordError)]
                brought: list[Brought] = []
                if records and not options.dry_run:
                    log = log or stack.enter_context(Log(data_folder(), write=True))
                    brought = log.add_once([events_of(record) for record in records], met)
                for record in batch:
                    if isinstance(record, RecordError):
                        failed = True
                        complain(f"{name}: {record}")
                    else:
                        with outlive_reader():
                            _report(name, record, brought.pop(0) if brought else None, notes, options.json)
            for note in notes:
                complain(f"{name}: {note}")
    if log:
        reserve.keep(data_folder())
        with suppress(StorageError):  # the games are stored, and the companion tries again at its start
            backups.keep(data_folder())
    return int(failed)


def _report(name: str, record: Record, stored: Brought | None, notes: list[str], as_json: bool) -> None:
    doubts = [doubt.message for doubt in record.doubts]
    if as_json:
        about = {
            "names": record.names,
            "date": record.date or None,
            "doubts": doubts,
            "notes": notes,
            "file": name,
        }
        print_json({**record.summary, **about, **(stored._asdict() if stored else {})})
    else:
        _tell(name, record, stored)
    for doubt in doubts:
        complain(f"{name}: {doubt}")


def _tell(name: str, record: Record, stored: Brought | None) -> None:
    told = _reversi(record) if isinstance(record, ReversiRecord) else _backgammon(record)
    kept = f" {'Stored' if stored.new else 'Already stored'} as game {stored.id}." if stored else ""
    print(f"{name}: {told}{' (unfinished)' * (not record.finished)}.{kept}")
    if isinstance(record, BackgammonRecord):
        for number, turn in record.illegal_plays():
            where = f"game {number}, line {turn.line}" if turn.line else f"game {number}"
            play = f"{turn.dice[0]}{turn.dice[1]}: {str(turn.play) or 'no move'}"
            print(f"  Illegal play in {where}: {play} ({str(turn.fault).replace('_', ' ')}). It stands.")


def _reversi(record: ReversiRecord) -> str:
    sides = zip(record.names, Player, strict=True)
    white, black = (
        f"{printable(name or player.title())} {record.position.count(player)}" for name, player in sides
    )
    ending = f"; {record.forfeit}" if record.forfeit else ""
    return f"Reversi, {_many(len(record.moves), 'move')}, {black}, {white}{ending}"


def _backgammon(record: BackgammonRecord) -> str:
    kind = f"match to {record.rules.length}" if record.rules.length else "for money"
    sides = zip(record.names, ("White", "Black"), record.score, strict=True)
    score = ", ".join(f"{printable(name or colour)} {points}" for name, colour, points in sides)
    game = record.game if record.rules.variant is Variant.STANDARD else record.rules.variant
    return f"{game} {kind}, {_many(len(record.games), 'game')}, {score}"


def _many(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
