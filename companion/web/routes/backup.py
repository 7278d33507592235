"""The whole data folder as one zip file, streamed as it is made."""

import asyncio
import io
import shutil
import time
import zipfile
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

from aiohttp import web

from companion import settings
from companion.storage import backups, database, pictures
from companion.web.exchange import CONNECTION

STALLED_SECONDS = 30.0
EARLIEST = (1980, 1, 1, 0, 0, 0)  # that a zip file can hold; a Pi's clock may say 1970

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
    with ExitStack() as stack:
        games, pipe = await asyncio.to_thread(stack.enter_context, backups.snapshot(folder)), _Pipe(response)
        await response.prepare(request)
        try:
            await asyncio.to_thread(_zip, folder, games, pipe)
        finally:
            pipe.open = False
    return response


def _zip(folder: Path, games: BinaryIO, pipe: _Pipe) -> None:
    with (
        io.BufferedWriter(pipe, 2**16) as file,
        zipfile.ZipFile(file, "w", strict_timestamps=False) as archive,
    ):
        entry = zipfile.ZipInfo(database.FILE, max(time.localtime()[:6], EARLIEST))
        entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
        with archive.open(entry, "w", force_zip64=True) as zipped:
            shutil.copyfileobj(games, zipped)
        for path in (folder / settings.FILE, *sorted(folder.glob(f"{pictures.FOLDER}/*/*.jpg"))):
            with suppress(FileNotFoundError):
                archive.write(path, path.relative_to(folder))
