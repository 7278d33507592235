"""`companion export`: a stored game as a transcript, GGF, PGN, .mat or SGF."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from companion.cli.output import complain
from companion.cli.stored import write_file
from companion.records import files
from companion.records.convert import record_of
from companion.records.log import Log
from companion.records.reversi import ReversiRecord
from companion.settings import data_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="a number from `companion games`")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead of printing")
    parser.add_argument(
        "--format",
        choices=[name for formats in files.WRITERS.values() for name in formats],
        help="by default what FILE ends in, or else a transcript or .mat",
    )


def run(options: Namespace) -> int:
    with Log(data_folder()) as log:
        record = replace(record_of(log.events(options.id)), date=log.summary(options.id).date)
    format = options.format or files.format_for(record, options.output)
    text = files.write(record, format)
    if options.output:
        write_file(options.output, text)
    else:
        print(text, end="")
    if (
        isinstance(record, ReversiRecord)
        and format != "transcript"
        and (parts := len(record.stretches())) > 1
    ):
        complain(f"{format.upper()} holds only legal moves, so the game is written in {parts} parts")
    return 0
