"""`companion transcribe`: the referee, on a recording. It stores nothing."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from companion.app.transcription import Transcription, time_left_text
from companion.cli import flags
from companion.cli.commentary import Commentary
from companion.cli.output import ProgressLine, complain, explained, outlive_reader, printable
from companion.errors import CompanionError, UsageError
from companion.game.record import Record
from companion.settings import Settings, data_folder
from companion.storage.lock import is_running

SPEEDS = 0.01, 1000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recordings",
        type=Path,
        nargs="+",
        metavar="VIDEO|FOLDER",
        help="a film, its several files in order, a photo of each move, or a report",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the transcript or .mat file")
    parser.add_argument(
        "--speed", type=_speed, default=1, metavar="N", help="the film is a time-lapse, N times too fast"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object an event")
    flags.add_refereeing(parser)
    flags.add_match(parser)


def run(options: Namespace) -> int:
    settings, alone = Settings(**flags.given(options)), not is_running(data_folder())
    transcription = Transcription(options.recordings, settings, options.speed, spare_cores=alone)
    if transcription.photos and options.speed != 1:
        raise UsageError("--speed is for a film, not for a folder of photos")
    if options.output:
        _check_output(options.output, options.recordings)
    commentary = Commentary(as_json=options.json, photos=transcription.photos)
    with ProgressLine(shown=not options.json) as progress:
        for events, referee in transcription.follow():
            if events and referee:
                progress.clear()
                with outlive_reader() if options.output else nullcontext():
                    commentary.tell(events, referee)
            progress.show(transcription.progress, time_left_text(transcription.seconds_left))
    if not transcription.games and (options.output or not transcription.replayed):
        raise transcription.damage or CompanionError(
            f"{options.recordings[0]}: {explained(transcription.why_no_moves())}"
        )
    if transcription.damage:
        complain(transcription.damage)
    if options.output:
        _write(transcription.games, options.output)
    if not options.json:
        counts = f"{_count(transcription.moves, 'move')}, {_count(transcription.doubts, 'doubt')}"
        if transcription.breaks:
            counts += f", {_count(transcription.breaks, 'position')} that no legal move led to"
        with outlive_reader() if options.output else nullcontext():
            print(printable(f"Wrote {options.output}: {counts}" if options.output else counts))
    return int(transcription.damage is not None)


def _speed(text: str) -> float:
    try:
        speed = float(text)
    except ValueError:
        speed = math.nan
    if not SPEEDS[0] <= speed <= SPEEDS[1]:
        raise ArgumentTypeError("must be a number from {} to {}, such as 15".format(*SPEEDS))
    return speed


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _check_output(output: Path, recordings: Sequence[Path]) -> None:
    from companion.cli.stored import check_writable

    check_writable(output)
    if output.exists() and any(path.exists() and output.samefile(path) for path in recordings):
        raise CompanionError(f"Cannot write {output}: it is the recording itself")


def _write(records: Sequence[Record[Any]], output: Path) -> None:
    """A transcript file holds many games, but a .mat only one match: later ones go beside it."""
    from companion.cli.stored import write_file
    from companion.formats.files import format_for, write

    transcripts = "".join(write(each, format_for(each, output)) for each in records if each.game == "reversi")
    matches = [(format_for(each, output), each) for each in records if each.game != "reversi"]
    first, *later = filter(None, [transcripts, *(write(match, format) for format, match in matches)])
    write_file(output, first)
    for number, text in enumerate(later, 2):
        beside = output.with_name(f"{output.stem}-{number}.{matches[0][0]}")
        if beside.exists():
            raise CompanionError(f"The recording holds another match, but {beside} is already there")
        write_file(beside, text)
        complain(f"the recording holds another match, which is in {beside}")
