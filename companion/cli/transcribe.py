"""`companion transcribe`: the referee, on a recording. It stores nothing."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from companion.cli import flags
from companion.cli.commentary import Commentary
from companion.cli.output import Progress, complain, outlive_reader
from companion.errors import CompanionError
from companion.loop.pipeline import follow
from companion.loop.timeline import Timeline
from companion.referee.events import Event, Start, count_moves, standing
from companion.settings import Settings
from hardware.errors import BadRecording
from hardware.folder import Folder
from hardware.recording import open_recording


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recording", type=Path, metavar="VIDEO|FOLDER", help="a film, or a photo of each move"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the transcript or .mat file")
    parser.add_argument("--json", action="store_true", help="print one JSON object an event")
    flags.add_refereeing(parser)
    flags.add_match(parser)


def run(options: Namespace) -> int:
    recording = open_recording(options.recording)
    if options.output:
        _check_output(options.output, options.recording)
    commentary = Commentary(as_json=options.json, photos=recording.settled)
    settings = Settings(**flags.given(options))
    timeline = Timeline(recording.photos) if isinstance(recording, Folder) else None
    games: list[list[Event]] = []
    playing: dict[str, list[Event]] = {}
    status = 0
    try:
        with Progress(recording.length, shown=not options.json) as progress:
            frames = progress.counting(recording)
            for events, referee in follow(frames, settings, settled=recording.settled, timeline=timeline):
                for event in events:
                    if isinstance(event, Start):
                        playing[referee.game] = []
                        games.append(playing[referee.game])
                    playing[referee.game].append(event)
                progress.clear()
                with outlive_reader() if options.output else nullcontext():
                    commentary.tell(events, referee)
    except BadRecording as error:  # what could be read of it is still worth having
        if not games:
            raise
        status = 1
        complain(error)
    if not games:
        wanted = "game" if options.game in (None, "auto") else f"game of {options.game}"
        raise CompanionError(
            f"{options.recording}: no {wanted} was found; try `companion read` on one picture"
        )
    if options.output:
        _write(games, options.output)
        if not options.json:
            print(f"Wrote {options.output}")
    return status


def _check_output(output: Path, recording: Path) -> None:
    from companion.cli.stored import check_writable

    check_writable(output)
    if output.exists() and output.samefile(recording):
        raise CompanionError(f"Cannot write {output}: it is the recording itself")


def _write(games: Iterable[list[Event]], output: Path) -> None:
    """A transcript file holds many games, but a .mat only one match: later ones go beside it."""
    from companion.cli.stored import write_file
    from companion.records.convert import record_of
    from companion.records.files import write
    from companion.records.reversi import ReversiRecord

    games = [events for events in games if count_moves(standing(events))] or games
    records = [record_of(events) for events in games]
    transcripts = "".join(write(record) for record in records if isinstance(record, ReversiRecord))
    first, *later = filter(
        None, [transcripts, *(write(r) for r in records if not isinstance(r, ReversiRecord))]
    )
    write_file(output, first)
    for number, text in enumerate(later, 2):
        beside = output.with_name(f"{output.stem}-{number}.mat")
        if beside.exists():
            raise CompanionError(f"The recording holds another match, but {beside} is already there")
        write_file(beside, text)
        complain(f"the recording holds another match, which is in {beside}")
