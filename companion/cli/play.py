"""`companion play`: the live companion."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from companion.cli import flags
from companion.cli.commentary import Commentary
from companion.errors import CompanionError, UsageError
from companion.game.options import Board
from hardware.rig import SOURCES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="S",
        help="auto, picamera, usb:N, none, a video or a folder (default: the rig's camera)",
    )
    parser.add_argument("--fast", action="store_true", help="go through a recording at full speed, then exit")
    parser.add_argument(
        "--record", type=Path, metavar="DIR", help="keep a report, as That was wrong saves one"
    )
    parser.add_argument("--dice", choices=("real", "electronic"), help="your own dice, or the companion's")
    flags.add_live(parser)
    flags.add_listen(parser)
    flags.add_refereeing(parser)
    flags.add_match(parser)
    flags.add_clock(parser, reversi=True)


def run(options: Namespace) -> int:
    source = options.source
    recording = None
    if source not in (None, "none") and not SOURCES.fullmatch(source):
        if not source or (source.startswith("usb:") and not Path(source).exists()):
            raise UsageError(
                "--source must be auto, picamera, usb:N (such as usb:0), none, a video or a folder"
            )
        from hardware.recording import open_recording

        recording = open_recording(Path(source))
        if options.record and options.record.exists() and options.record.samefile(source):
            raise CompanionError(f"Cannot record in {options.record}: it is the source")
    elif options.fast:
        raise UsageError("--fast needs a video or a folder as --source")

    from companion.app.assembly import Plan
    from companion.app.session import WantedGame
    from companion.cli.running import run_live, screen

    given = flags.given(options)
    wanted = WantedGame(
        game=None if options.game == "auto" else options.game, same_rules=flags.name_rules(given)
    )
    plan = Plan(
        source=source,
        wanted=wanted,
        flags=given,
        screen=screen(options.fullscreen),
        record=options.record,
        speak_to=options.speak_to,
    )
    if recording:
        wanted = replace(wanted, board=Board.CAMERA, same_rules=True, recording=True)
        plan = replace(
            plan, source=recording, wanted=wanted, flags=flags.for_recording(options), fast=options.fast
        )
    return run_live(
        plan,
        Commentary(as_json=options.json, photos=bool(recording and recording.settled)),
        listen=options.listen,
    )
