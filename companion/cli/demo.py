"""`companion demo`: an embedded recording, through the real pipeline and screen. It stores nothing."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from companion.cli import flags
from companion.cli.commentary import Commentary
from companion.game.options import Board

RECORDINGS = Path(__file__).parents[1] / "demo"
LINGER_SECONDS = 6.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("recorded", nargs="?", choices=("reversi", "backgammon"), default="reversi")
    parser.add_argument("--fast", action="store_true", help="go at full speed, and exit at the end")
    parser.add_argument("--mode", choices=("referee", "teach", "record"), help="teach adds help and reasons")
    flags.add_live(parser)


def run(options: Namespace) -> int:
    from companion.app.assembly import Plan
    from companion.app.session import WantedGame
    from companion.cli.running import run_live, screen
    from hardware.recording import open_recording

    plan = Plan(
        source=open_recording(RECORDINGS / f"{options.recorded}.mp4"),
        wanted=WantedGame(Board.CAMERA),
        flags=flags.for_recording(options),
        fast=options.fast,
        screen=screen(options.fullscreen),
        speak_to=options.speak_to,
        dry_run=True,
    )
    return run_live(plan, Commentary(as_json=options.json), LINGER_SECONDS)
