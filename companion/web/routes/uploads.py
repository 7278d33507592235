"""Films, photos and game files from the owner's phone, in pieces, so that sending can go on after a break."""

import asyncio
import re
import shutil
from dataclasses import dataclass

from aiohttp import web

from companion.errors import BadRequest, CompanionError
from companion.presenter.settings import SETTINGS
from companion.presenter.wording import length_text
from companion.storage.pictures import SPARE_BYTES
from companion.text import phrase
from companion.web.exchange import CONNECTION, HttpError, body_of, reply
from companion.web.jobs import JOBS, Job
from companion.web.upload import FILES, LONGEST_MATCH, Chosen, FilmDetails, UploadStage, write_piece

MOST_BYTES = 8 * 10**9
MOST_FILES = 500
MOST_WAITING = 3
PIECE_BYTES = 2**21
STALLED_SECONDS = 60.0
UPLOAD = r"/api/uploads/{number:[0-9]{1,15}}"

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Beginning:
    files: list[Chosen]
    played: FilmDetails = FilmDetails()


@dataclass(frozen=True)
class Starting:
    films: list[str]  # their names, in order
    played: FilmDetails


def _free(request: web.Request) -> int:
    return shutil.disk_usage(request.app[CONNECTION].folder).free - SPARE_BYTES


def _room(request: web.Request) -> int:
    """For a new upload."""
    return max(
        0, min(MOST_BYTES, _free(request) - sum(job.missing for job in request.app[JOBS].all.values()))
    )


def _job(request: web.Request) -> Job:
    if not (job := request.app[JOBS].all.get(int(request.match_info["number"]))):
        raise HttpError(404, phrase("That upload has been discarded."))
    return job


@routes.get("/api/uploads")
async def uploads(request: web.Request) -> web.Response:
    variants = SETTINGS["backgammon_variant"]
    return reply(
        {
            "jobs": [job.shown for job in reversed(request.app[JOBS].all.values())],
            "lengths": [(length, length_text(length)) for length in range(LONGEST_MATCH + 1)],
            "variants": [(value, variants.name(value)) for value in variants.values],
            "room": _room(request),
        }
    )


@routes.post("/api/uploads")
async def begin(request: web.Request) -> web.Response:
    """The files of an upload that was cut off go on with that one."""
    jobs, wanted = request.app[JOBS], await body_of(request, Beginning)
    sending = (job for job in jobs.all.values() if job.upload.stage is UploadStage.SENDING)
    if job := next((job for job in sending if job.upload.chosen == wanted.files), None):
        if wanted.played != FilmDetails():  # a page that was loaded anew has forgotten them
            job.upload.played = wanted.played
            job.save()
    elif not wanted.files:
        raise CompanionError(phrase("No file was chosen."))
    elif len(wanted.files) > MOST_FILES:
        raise HttpError(413, phrase("An upload may hold {count} files at most.", count=MOST_FILES))
    elif sum(file.size for file in wanted.files) > _room(request):
        raise HttpError(413, phrase("There is no room for so large an upload."))
    elif jobs.waiting >= MOST_WAITING:
        raise HttpError(429, phrase("Wait until one of the earlier uploads is done, or discard one."))
    else:
        job = jobs.begin(wanted.files, wanted.played)
    jobs.advance(job)
    return reply({"number": job.number, "received": job.upload.received(job.folder), "piece": PIECE_BYTES})


@routes.put(UPLOAD + r"/{file:[0-9]{1,4}}")
async def piece(request: web.Request) -> web.Response:
    """Answers with how much of the file is there, which is where its next piece begins."""
    job, index, at = _job(request), int(request.match_info["file"]), request.query.get("at", "")
    length = request.content_length
    if index >= len(job.upload.chosen) or not re.fullmatch(r"[0-9]{1,15}", at) or length is None:
        raise BadRequest("A piece needs its file, its place and its length")
    size = job.upload.chosen[index].size
    if length > PIECE_BYTES or int(at) + length > size:
        raise HttpError(413, phrase("That did not work. Try again."))
    if length > _free(request):
        raise HttpError(507, phrase("There is no room for so large an upload."))
    try:
        data = await asyncio.wait_for(request.content.readexactly(length), STALLED_SECONDS)
        if job.upload.stage is UploadStage.SENDING:  # or else only the answer to the last piece was lost
            size = await asyncio.to_thread(
                write_piece, job.folder / FILES / job.upload.names[index], int(at), data
            )
    except (TimeoutError, asyncio.IncompleteReadError) as error:
        raise HttpError(408, phrase("The upload was cut short.")) from error
    except OSError as error:
        raise HttpError(507, phrase("Cannot keep the upload: {cause}", cause=error.strerror or "")) from error
    request.app[JOBS].advance(job)
    return reply({"received": size})


@routes.post(f"{UPLOAD}/start")
async def start(request: web.Request) -> web.Response:
    """With its films in the owner's order, or once more after a failure."""
    starting, job = await body_of(request, Starting), _job(request)
    films = {film.name: film for film in job.upload.films}
    if job.upload.stage not in (UploadStage.ORDERING, UploadStage.FAILED) or not job.upload.names:
        raise HttpError(409, phrase("That cannot be done just now."))
    if sorted(starting.films) != sorted(films):
        raise BadRequest("Those are not the upload's films")
    job.upload.films, job.upload.played = [films[name] for name in starting.films], starting.played
    request.app[JOBS].start(job)
    return reply()


@routes.delete(UPLOAD)
async def discard(request: web.Request) -> web.Response:
    await request.app[JOBS].discard(int(request.match_info["number"]))
    return reply()
