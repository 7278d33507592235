"""`companion export`: a stored game as a transcript, GGF, PGN, .mat or SGF."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from companion.app.games import Games
from companion.app.store import Store
from companion.cli.output import complain
from companion.cli.stored import write_file
from companion.formats import files
from companion.formats.reversi.transcript import stretches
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
    record = Games(Store(data_folder())).dated(options.id)
    format = options.format or files.format_for(record, options.output)
    text = files.write(record, format)
    if options.output:
        write_file(options.output, text)
    else:
        print(text, end="")
    if format in ("ggf", "pgn") and (parts := len(stretches(record))) > 1:
        complain(f"{format.upper()} holds only legal moves, so the game is written in {parts} parts")
    return 0
