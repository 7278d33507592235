"""`companion export`: a stored game as a transcript or a .mat file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from companion.cli.stored import stored_record, write_file
from companion.records import files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="a number from `companion games`")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead of printing")


def run(options: Namespace) -> int:
    text = files.write(stored_record(options.id))
    if options.output:
        write_file(options.output, text)
    else:
        print(text, end="")
    return 0
