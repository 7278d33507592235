"""Who may ask for what."""

import html
import socket
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from companion.errors import CompanionError
from companion.language import _, current_language
from companion.records.database import StorageError
from companion.records.log import NoSuchGame
from companion.web.exchange import CONNECTION, Refusal, reply
from companion.web.keys import Role

PUBLIC = "/static/"  # the same for everybody, so a stranger's error page has its looks
SPECTATORS = {"/watch", "/overlay", "/api/watch", "/api/words"}
ENTRANCES = {"/", "/watch", "/overlay"}
COOKIE_SECONDS = 365 * 24 * 3600
POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
ERROR_PAGE = """<!doctype html><html lang="{}"><meta charset="utf-8"><title>{}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/static/icon.svg"><link rel="stylesheet" href="/static/style.css">
<main class="empty"><img src="/static/icon.svg" alt="" width="72"><h2>{}</h2></main>"""

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def role_of(request: web.Request) -> Role | None:
    """The higher of the browser's keys, so that an owner may open the spectators' link too."""
    keys = request.app[CONNECTION].keys
    return next(
        (role for role in Role if keys.role_of(request.cookies.get(_cookie(request, role), "")) is role), None
    )


def admit(request: web.Request, response: web.StreamResponse, role: Role) -> None:
    key = request.app[CONNECTION].keys[role]
    response.set_cookie(_cookie(request, role), key, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return _enter(request) or await handler(request)
    except (CompanionError, msgspec.MsgspecError) as error:
        usual = 404 if isinstance(error, NoSuchGame) else 503 if isinstance(error, StorageError) else 400
        return _error(request, error.status if isinstance(error, Refusal) else usual, str(error))
    except web.HTTPNotFound:
        return _error(request, 404, _("There is no such page."))


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.path.startswith(PUBLIC) else "no-store"


def _enter(request: web.Request) -> web.Response | None:
    """Raises Refusal. A link's key is swapped for a cookie, which keeps it out of the address bar."""
    if not _is_our_host(request):
        raise Refusal(403, _("Open this page by the address in its QR code."))
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise Refusal(403, _("Another site may not use this page."))
    if request.path in ENTRANCES and (
        role := request.app[CONNECTION].keys.role_of(request.query.get("key", ""))
    ):
        path = "/watch" if role is Role.SPECTATOR and request.path == "/" else request.path
        response = web.Response(status=303, headers={"Location": path})
        admit(request, response, role)
        return response
    role = role_of(request)
    if role is None and not request.path.startswith(PUBLIC):
        raise Refusal(403, _("To get in, scan the QR code under Phone, or open the link that was printed."))
    if role is Role.SPECTATOR and request.path not in SPECTATORS and not request.path.startswith(PUBLIC):
        raise Refusal(403, _("This link is only for watching."))
    return None


def _is_our_host(request: web.Request) -> bool:
    """Any other name may be one that a foreign site has pointed at us."""
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return False
    reached = (request.get_extra_info("sockname") or [""])[0].removeprefix("::ffff:")
    name, listening = socket.gethostname().lower(), request.app[CONNECTION].address.host.lower()
    return host in {reached, listening, name, f"{name}.local", "localhost", "127.0.0.1", "::1"}


def _cookie(request: web.Request, role: Role) -> str:
    """Browsers share cookies between a computer's ports."""
    return f"companion-{role}-{request.app[CONNECTION].address.port}"


def _error(request: web.Request, status: int, why: str) -> web.Response:
    if request.path.startswith("/api/"):
        return reply({"error": why}, status)
    page = ERROR_PAGE.format(current_language(), _("Tabletop companion"), html.escape(why))
    return web.Response(text=page, status=status, content_type="text/html")
