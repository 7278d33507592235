"""The queue of uploads. Each gets a process of its own, so that it never holds up the game in play."""

import asyncio
import json
import re
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from aiohttp import web

from companion.language import _, current_language

UPLOADS = "uploads"
FILMS = re.compile(r"\.(mp4|mov|m4v|mkv|webm|avi|mts|m2ts|3gp|mpe?g|wmv)", re.IGNORECASE)
REMEMBERED = 8  # finished uploads


@dataclass(frozen=True)
class Order:
    """For the worker."""

    folder: str
    upload: str
    names: list[str]  # of the files in `upload`, in the order sent
    settings: dict[str, Any]
    speed: int
    language: str


@dataclass(eq=False)
class Job:
    """`report` gathers what the worker has said: `progress`, `problems`, `added` and the first `games`."""

    report: dict[str, Any] = field(default_factory=lambda: {"progress": None, "done": False, "problems": []})
    task: "asyncio.Task[None] | None" = None

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()


class Jobs:
    """Uploads are worked through one at a time."""

    def __init__(self, folder: Path) -> None:
        self.uploads: dict[int, Job] = {}
        self._folder, self._numbers = folder.absolute(), count(1)
        self._turn = asyncio.Lock()
        shutil.rmtree(folder / UPLOADS, ignore_errors=True)  # left by a power cut

    @property
    def unfinished_uploads(self) -> int:
        return sum(not job.report["done"] for job in self.uploads.values())

    def new_upload(self) -> tuple[int, Path]:
        """Its number, and the folder for its files."""
        for finished in [number for number, job in self.uploads.items() if job.report["done"]][:-REMEMBERED]:
            del self.uploads[finished]
        number = next(self._numbers)
        self.uploads[number] = Job()
        return number, self._folder / UPLOADS / str(number)

    def start_upload(self, number: int, names: list[str], settings: dict[str, Any], speed: int) -> None:
        job, folder = self.uploads[number], self._folder / UPLOADS / str(number)
        job.report |= {"number": number, "name": names[0] + f" (+{len(names) - 1})" * (len(names) > 1)}
        order = Order(str(self._folder), str(folder), names, settings, speed, current_language())
        job.task = asyncio.create_task(self._run(job, order))
        job.task.add_done_callback(lambda _task: shutil.rmtree(folder, ignore_errors=True))

    def drop_upload(self, number: int) -> None:
        self.uploads.pop(number, Job()).cancel()
        shutil.rmtree(self._folder / UPLOADS / str(number), ignore_errors=True)

    async def close(self) -> None:
        tasks = [job.task for job in self.uploads.values() if job.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, job: Job, order: Order) -> None:
        try:
            async with self._turn:
                job.report["progress"] = 0.0
                finished = await _work(job, order)
        except OSError:
            finished = False
        if not finished:
            job.report["problems"] = [*job.report["problems"], _("The work was cut short.")]
        job.report["done"] = True


async def _work(job: Job, order: Order) -> bool:
    command = sys.executable, "-m", "companion.web.worker", json.dumps(vars(order), ensure_ascii=False)
    pipes: dict[str, Any] = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
    # `-m` looks in the working folder first, so that is to be the one that this package lies in.
    worker = await asyncio.create_subprocess_exec(*command, **pipes, cwd=Path(__file__).parents[2])
    assert worker.stdout
    try:
        async for line in worker.stdout:
            job.report |= json.loads(line)
        return await worker.wait() == 0
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()


JOBS = web.AppKey("jobs", Jobs)
