"""The queue of uploads. Each gets a process of its own, so that it never holds up the game in play."""

import asyncio
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from companion.app.transcription import time_left_text
from companion.app.uploads import UploadReport, bring
from companion.app.worker import Worker
from companion.settings import Settings
from companion.text import phrase
from companion.web.exchange import HttpError
from companion.web.upload import FILES, NOTE, Chosen, Film, FilmDetails, Upload, UploadStage, load, safe_names
from hardware.files import is_video
from hardware.filming_order import in_filming_order

UPLOADS = "uploads"
POLL_SECONDS = 0.1
REMEMBERED = 8  # uploads that have become games


@dataclass(eq=False)
class Job:
    number: int
    folder: Path
    upload: Upload
    worker: Worker[UploadReport] | None = None
    task: "asyncio.Task[None] | None" = None

    @property
    def size(self) -> int:
        return sum(file.size for file in self.upload.chosen)

    @property
    def missing(self) -> int:
        """The bytes that are yet to come."""
        sending = self.upload.stage is UploadStage.SENDING
        return self.size - sum(self.upload.received(self.folder)) if sending else 0

    @property
    def shown(self) -> dict[str, Any]:
        upload, names = self.upload, self.upload.names or ["?"]
        return vars(self.worker.latest if self.worker else UploadReport()) | {
            "time_left": time_left_text(self.worker.latest.seconds_left if self.worker else None),
            "number": self.number,
            "name": names[0] + f" (+{len(names) - 1})" * (len(names) > 1),
            "stage": upload.stage,
            "size": self.size,
            "sent": self.size - self.missing,
            "films": upload.films,
            "played": upload.played,
            "problems": upload.problems,
        }

    def save(self) -> None:
        """Where the disk refuses, a restart takes the upload up from its last stage."""
        with suppress(OSError):
            self.upload.save(self.folder)


class Jobs:
    """Uploads are worked through one at a time, and outlast a restart."""

    def __init__(self, folder: Path) -> None:
        self.all: dict[int, Job] = {}
        self._folder, self._turn = folder.absolute(), asyncio.Lock()
        for path in sorted(self._folder.glob(f"{UPLOADS}/*")):
            if not path.name.isdecimal():
                continue
            if not (path / NOTE).exists():  # it was never begun, or was being deleted
                shutil.rmtree(path, ignore_errors=True)
                continue
            job = self.all[int(path.name)] = Job(int(path.name), path, load(path))
            self.advance(job)
            if job.upload.stage is UploadStage.WORKING:
                self.start(job)

    @property
    def waiting(self) -> int:
        return sum(
            job.upload.stage not in (UploadStage.DONE, UploadStage.FAILED) for job in self.all.values()
        )

    def begin(self, chosen: list[Chosen], played: FilmDetails) -> Job:
        done = [number for number, job in self.all.items() if job.upload.stage is UploadStage.DONE]
        for number in done[:-REMEMBERED]:
            del self.all[number]
        # From the time, so that a page from before a restart cannot send its pieces into another upload.
        number = max(time.time_ns() // 10**6, max(self.all, default=0) + 1)
        job = Job(number, self._folder / UPLOADS / str(number), Upload(chosen, played, safe_names(chosen)))
        try:
            (job.folder / FILES).mkdir(parents=True)
            for name in job.upload.names:
                (job.folder / FILES / name).touch()
            job.upload.save(job.folder)
        except OSError as error:
            _delete(job.folder)
            raise HttpError(
                507, phrase("Cannot keep the upload: {cause}", cause=error.strerror or "")
            ) from error
        self.all[number] = job
        return job

    def advance(self, job: Job) -> None:
        """Go on with it, if all of it has come."""
        if job.upload.stage is UploadStage.SENDING and not (job.task or job.missing):
            job.task = asyncio.create_task(self._sort(job))

    def start(self, job: Job) -> None:
        job.upload.stage, job.upload.problems, job.worker = UploadStage.WORKING, [], None
        job.save()
        job.task = asyncio.create_task(self._run(job))

    async def discard(self, number: int) -> None:
        if job := self.all.pop(number, None):
            if job.task:
                job.task.cancel()
            await asyncio.to_thread(_delete, job.folder)

    async def close(self) -> None:
        tasks = [job.task for job in self.all.values() if job.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _sort(self, job: Job) -> None:
        job.upload.films = await asyncio.to_thread(
            _films, [job.folder / FILES / name for name in job.upload.names]
        )
        if len(job.upload.films) > 1:
            job.upload.stage = UploadStage.ORDERING
            job.save()
        else:
            self.start(job)

    async def _run(self, job: Job) -> None:
        upload, details, files = job.upload, asdict(job.upload.played), job.folder / FILES
        paths, films = [files / name for name in upload.names], [files / film.name for film in upload.films]
        # Nobody was warned at that table, so its slips stand.
        speed, settings = details.pop("speed"), Settings(mode="record", **details)
        async with self._turn:
            job.worker = Worker(
                partial(bring, self._folder, paths, films, settings, speed), UploadReport(0.0)
            )
            try:
                while job.worker.working:
                    await asyncio.sleep(POLL_SECONDS)
            finally:
                job.worker.stop()
        upload.problems = list(job.worker.latest.problems)
        if job.worker.cut_short:
            upload.problems.append(phrase("The work was cut short."))
        if upload.problems:
            upload.stage = UploadStage.FAILED
            job.save()
        else:
            await asyncio.to_thread(_delete, job.folder)
            upload.stage = UploadStage.DONE


def _films(paths: list[Path]) -> list[Film]:
    """Known by their content, as on the command line."""
    films = list(filter(is_video, paths))
    ordered = in_filming_order(films) if len(films) > 1 else [(film, None) for film in films]
    return [Film(path.name, filmed.isoformat() if filmed else None) for path, filmed in ordered]


def _delete(folder: Path) -> None:
    with suppress(OSError):
        (folder / NOTE).unlink()  # first, so that half an upload is never taken up again
    shutil.rmtree(folder, ignore_errors=True)


JOBS = web.AppKey("jobs", Jobs)
