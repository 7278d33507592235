"""The whole data folder as one zip file, streamed as it is made."""

import asyncio
import io
import tempfile
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from aiohttp import web

from companion import settings
from companion.records import database, pictures
from companion.records.log import Log
from companion.web.exchange import CONNECTION

STALLED_SECONDS = 30.0

routes = web.RouteTableDef()


class _Pipe(io.RawIOBase):
    """A file for another thread, which waits while the browser takes each piece."""

    def __init__(self, response: web.StreamResponse) -> None:
        self._response, self._loop = response, asyncio.get_running_loop()
        self.open = True

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if not self.open:
            raise ConnectionResetError
        asyncio.run_coroutine_threadsafe(self._response.write(bytes(data)), self._loop).result(
            STALLED_SECONDS
        )
        return len(data)


@routes.get("/backup.zip", allow_head=False)
async def backup(request: web.Request) -> web.StreamResponse:
    """The links' keys are left out, so a backup that goes astray opens nothing."""
    folder, name = request.app[CONNECTION].folder, f"companion-{date.today()}.zip"
    headers = {"Content-Type": "application/zip", "Content-Disposition": f'attachment; filename="{name}"'}
    response = web.StreamResponse(headers=headers)
    with tempfile.TemporaryDirectory() as scratch:
        games, pipe = Path(scratch) / database.FILE, _Pipe(response)
        await asyncio.to_thread(_copy_games, folder, games)
        await response.prepare(request)
        try:
            await asyncio.to_thread(_zip, folder, games, pipe)
        finally:
            pipe.open = False
    return response


def _copy_games(folder: Path, copy: Path) -> None:
    with Log(folder) as log:
        log.copy_to(copy)


def _zip(folder: Path, games: Path, pipe: _Pipe) -> None:
    with (
        io.BufferedWriter(pipe, 2**16) as file,
        zipfile.ZipFile(file, "w", strict_timestamps=False) as archive,
    ):
        archive.write(games, games.name, zipfile.ZIP_DEFLATED)
        for path in (folder / settings.FILE, *sorted(folder.glob(f"{pictures.FOLDER}/*/*.jpg"))):
            with suppress(FileNotFoundError):
                archive.write(path, path.relative_to(folder))
