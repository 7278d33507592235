"""Who may ask for what."""

import html
import re
import socket
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from companion.errors import BadRequest, CompanionError, Stale
from companion.language import _, current_language
from companion.settings import SettingsError
from companion.storage.database import StorageError
from companion.storage.log import NoSuchGame
from companion.text import phrase
from companion.web.exchange import CONNECTION, HttpError, reply
from companion.web.keys import GAME_HOURS, Role

PUBLIC = "/static/"  # open to all, since a stranger's error page needs the style sheet
SPECTATORS = {"/watch", "/overlay", "/api/watch", "/api/words"}
# A guest may read one game, with its files, pictures and review.
GUESTS = re.compile(r"(?:/api)?/games/([0-9]+)(?:\.[a-z]+|/[0-9]+\.jpg|/review(?:/[0-9]+)?)?")
ENTRANCES = {"/", "/watch", "/overlay", "/game"}
STATUSES = {NoSuchGame: 404, Stale: 409, StorageError: 503, SettingsError: 503}
TYPES = {".js": "text/javascript", ".ttf": "font/ttf"}  # which Python has out of date, or not at all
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
BLANK_PAGE = '<!doctype html><meta charset="utf-8"><link rel="icon" href="/static/icon.svg"><title></title>'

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
        _check_sender(request)
        if request.path in ENTRANCES and (response := await _enter(request, handler)) is not None:
            return response
        _check_cookie(request)
        return await handler(request)
    except (BadRequest, msgspec.MsgspecError):  # our page sends no such request, so its cause helps nobody
        return _error(request, 400, _("That did not work. Try again."))
    except CompanionError as error:
        status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)
        return _error(request, error.status if isinstance(error, HttpError) else status, str(error))
    except web.HTTPNotFound:
        return _error(request, 404, _("There is no such page."))


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.path.startswith(PUBLIC) else "no-store"
    if response.status == 200 and (kind := TYPES.get(request.rel_url.suffix)):
        response.content_type = kind


def _check_sender(request: web.Request) -> None:
    if not _is_our_host(request):
        raise HttpError(403, phrase("Open this page by the address in its QR code."))
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise HttpError(403, phrase("Another site may not use this page."))


async def _enter(request: web.Request, handler: Handler) -> web.StreamResponse | None:
    """A link's key brings a cookie. Only the owner's leaves the address bar: the others may be passed on."""
    keys, key = request.app[CONNECTION].keys, request.query.get("key", "")
    if request.path == "/game":
        if not (game := keys.game_of(key)):
            raise HttpError(
                403, phrase("This link to the game has expired. Ask the companion's owner for its file.")
            )
        if role_of(request) is Role.OWNER:
            return _redirect(f"/#/games/{game}")
        response, name = await handler(request), _cookie(request, f"game{game}")
        response.set_cookie(name, key, max_age=GAME_HOURS * 3600, httponly=True, samesite="Lax")
        return response
    if not (role := keys.role_of(key)):
        return None
    if role is Role.OWNER:
        response = _redirect(request.path)
    else:
        response = _redirect(f"/watch?key={key}") if request.path == "/" else await handler(request)
    admit(request, response, role)
    return response


def _redirect(location: str) -> web.Response:
    return web.Response(status=303, headers={"Location": location})


def _check_cookie(request: web.Request) -> None:
    role = role_of(request)
    if role is Role.OWNER or request.path.startswith(PUBLIC) or (role and request.path in SPECTATORS):
        return
    games = set(filter(None, map(request.app[CONNECTION].keys.game_of, request.cookies.values())))
    wanted = GUESTS.fullmatch(request.path) if request.method in ("GET", "HEAD") else None
    if (wanted and wanted[1] in map(str, games)) or (games and request.path == "/api/words"):
        return
    if role or games:
        raise HttpError(403, phrase("This link is only for watching."))
    raise HttpError(
        403, phrase("To get in, scan the QR code under Phone, or open the link that was printed.")
    )


def _is_our_host(request: web.Request) -> bool:
    """Any other name may be one that a foreign site has pointed at us."""
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return False
    reached = (request.get_extra_info("sockname") or [""])[0].removeprefix("::ffff:")
    name, listening = socket.gethostname().lower(), request.app[CONNECTION].address.host.lower()
    return host in {reached, listening, name, f"{name}.local", "localhost", "127.0.0.1", "::1"}


def _cookie(request: web.Request, holder: str) -> str:
    """Browsers share cookies between a computer's ports."""
    return f"companion-{holder}-{request.app[CONNECTION].address.port}"


def _error(request: web.Request, status: int, why: str) -> web.Response:
    if request.path.startswith("/api/"):
        return reply({"error": why}, status)
    if request.path == "/overlay":  # it lies over a stream's video, whose viewers can do nothing about it
        return web.Response(text=BLANK_PAGE, status=status, content_type="text/html")
    page = ERROR_PAGE.format(current_language(), _("Tabletop companion"), html.escape(why))
    return web.Response(text=page, status=status, content_type="text/html")
