"""The `companion` command.

Each command is a module here with `add_arguments(parser)` and `run(options) -> int`. Only the one asked
for is imported, so that none pays for another's libraries.
"""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion.cli.output import complain, expected_errors, silence
from companion.errors import UsageError

COMMANDS = {
    "demo": "watch an embedded recording go through the real referee and screen",
    "play": "the live companion",
    "dice": "dice, cube and score tracker with no camera",
    "serve": "the phone page, with no camera or screen",
    "read": "say what is on the board in each photo",
    "transcribe": "follow the game in a video or a folder of photos",
    "import": "check and store game records",
    "games": "list the stored games",
    "export": "write a stored game as a transcript, GGF, PGN, .mat or SGF",
    "review": "show how well each side played, and every error",
    "hint": "rank the moves in a position",
    "players": "list the players, or show how one has done",
    "puzzles": "solve your own mistakes, or easy puzzles for a lesson",
    "doctor": "check camera, screen, pins, storage, engines and speed",
}
INTERRUPTED = 130  # what a shell reports for Ctrl-C


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    prepare_process()
    try:
        if not arguments:
            _parser("").print_help(sys.stderr)
            return 2
        options = _parser(arguments[0]).parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has what it wanted, as with `companion games | head`
        silence()
        return 0
    except expected_errors() as error:
        complain(error)
        return 2 if isinstance(error, UsageError) else 1
    except Exception as error:
        if os.environ.get("COMPANION_DEBUG"):
            raise
        complain(f"a fault in the program: {error!r}. Please report it; COMPANION_DEBUG=1 shows where")
        return 1
    return status


def prepare_process() -> None:
    """Call before numpy, OpenCV or Pygame is imported."""
    # Thread pools spin while they wait: on pictures this small they cost more CPU than they save.
    for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(pool, "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would go to standard output
    # A full collection of garbage would stop a Pi for half a second, so it waits for a game's end.
    gc.set_threshold(2000, 5, 10_000)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a name with æøå on an ASCII terminal


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="companion",
        description="A camera referee, teacher and dice tracker for real Reversi and backgammon boards.",
        epilog="New here? Try: companion demo",
    )
    if wanted not in COMMANDS:
        parser.add_argument("--version", action="version", version=_version())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == wanted:
            module = import_module(f"companion.cli.{'import_' if name == 'import' else name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return f"companion {version('tabletop-companion')}"
    except PackageNotFoundError:
        return "companion (not installed)"
