"""Films, photos and game files from the owner's phone, streamed to disk."""

import asyncio
import re
import shutil
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from aiohttp import BodyPartReader, web

from companion.errors import CompanionError
from companion.language import _
from companion.presenter.wording import length_text
from companion.records.pictures import SPARE_BYTES
from companion.web.exchange import CONNECTION, Heading, Refusal, reply
from companion.web.jobs import FILMS, JOBS
from hardware.folder import SUFFIXES

MOST_BYTES = 8 * 10**9
MOST_FILES = 500
MOST_WAITING = 3
STALLED_SECONDS = 30.0
LONGEST_MATCH = 25
CHUNK = 2**18

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Played(Heading):
    """What a film cannot tell. It comes in the query, and all but `speed` are settings."""

    match_length: Annotated[int, msgspec.Meta(ge=0, le=LONGEST_MATCH)] = 0
    game: Literal["auto", "reversi", "backgammon"] = "auto"
    speed: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1


def _room(request: web.Request) -> int:
    free = shutil.disk_usage(request.app[CONNECTION].folder).free
    return max(0, min(MOST_BYTES, free - SPARE_BYTES))


@routes.get("/api/uploads")
async def uploads(request: web.Request) -> web.Response:
    jobs = [job.report for job in reversed(request.app[JOBS].uploads.values()) if job.task]
    lengths = [(length, length_text(length)) for length in range(LONGEST_MATCH + 1)]
    recordings = f"{FILMS.pattern}|{SUFFIXES.pattern}"
    # A browser that is refused while it sends shows no reason, so the page holds the limits itself too.
    limits = {"room": _room(request), "most_files": MOST_FILES, "most_waiting": MOST_WAITING}
    return reply({"jobs": jobs, "lengths": lengths, "recordings": recordings, **limits})


@routes.delete(r"/api/uploads/{number:[0-9]{1,9}}")
async def cancel(request: web.Request) -> web.Response:
    jobs, number = request.app[JOBS], int(request.match_info["number"])
    if number in jobs.uploads and jobs.uploads[number].task:
        jobs.drop_upload(number)
    return reply()


@routes.post("/api/uploads")
async def upload(request: web.Request) -> web.Response:
    jobs, played = request.app[JOBS], msgspec.convert(dict(request.query), Played, strict=False)
    if request.content_length is None or request.content_type != "multipart/form-data":
        raise CompanionError("An upload is a form of files, with its length")
    if request.content_length > _room(request):
        raise Refusal(413, _("There is no room for so large an upload."))
    if jobs.unfinished_uploads >= MOST_WAITING:
        raise Refusal(429, _("Wait until one of the earlier uploads is done."))
    number, folder = jobs.new_upload()
    try:
        names = await _receive(request, folder)
    except BaseException:
        jobs.drop_upload(number)
        raise
    settings = asdict(played)
    jobs.start_upload(number, names, settings, speed=settings.pop("speed"))
    return reply({"number": number})


async def _receive(request: web.Request, folder: Path) -> list[str]:
    names: list[str] = []
    try:
        folder.mkdir(parents=True)
        parts = await request.multipart()
        while (part := await asyncio.wait_for(parts.next(), STALLED_SECONDS)) is not None:
            if not isinstance(part, BodyPartReader) or len(names) == MOST_FILES:
                raise Refusal(413, _("An upload may hold {count} files at most.").format(count=MOST_FILES))
            path = _free_path(folder, part.filename or "")
            with path.open("wb") as file:
                while chunk := await asyncio.wait_for(part.read_chunk(CHUNK), STALLED_SECONDS):
                    if _room(request) < len(chunk):  # another upload has taken it meanwhile
                        raise Refusal(413, _("There is no room for so large an upload."))
                    await asyncio.to_thread(file.write, chunk)
            names.append(path.name)
    except (ValueError, AssertionError, TimeoutError) as error:
        raise CompanionError(_("The upload was cut short.")) from error
    except OSError as error:
        raise Refusal(507, f"Cannot keep the upload: {error.strerror}") from error
    if not names:
        raise CompanionError(_("No file was chosen."))
    return names


def _free_path(folder: Path, given: str) -> Path:
    """The name is kept as far as is safe, since it orders photos. A phone may give them all the same one."""
    name = Path(
        re.sub(r"[^\w .()-]", "_", given.replace("\\", "/").rpartition("/")[2])[-50:].lstrip(". ") or "file"
    )
    paths = (folder / (f"{name.stem} ({n}){name.suffix}" if n > 1 else name) for n in count(1))
    return next(path for path in paths if not path.exists())
