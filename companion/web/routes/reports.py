"""That was wrong: saving a report, and downloading those that are saved."""

from aiohttp import web

from companion.app.reports import saved_reports
from companion.language import _
from companion.presenter.wording import REPORT_CONTENTS
from companion.text import phrase
from companion.web.exchange import CONNECTION, HttpError, in_loop, reply

routes = web.RouteTableDef()


@routes.post("/api/reports")
async def save(request: web.Request) -> web.Response:
    path = await in_loop(request, lambda app: app.table.report())
    return reply({"number": path.stem, "contents": _(REPORT_CONTENTS)})


@routes.get("/reports/{number:[0-9]+}.zip")
async def download(request: web.Request) -> web.FileResponse:
    for path in saved_reports(request.app[CONNECTION].folder):
        if path.stem == request.match_info["number"]:
            disposition = f'attachment; filename="report-{path.name}"'
            return web.FileResponse(path, headers={"Content-Disposition": disposition})
    raise HttpError(404, phrase("There is no such report."))
