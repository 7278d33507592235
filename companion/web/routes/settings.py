"""The settings, and the links."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
from aiohttp import web

from companion.app.live import App
from companion.app.reports import saved_reports
from companion.errors import BadRequest
from companion.formats.text import one_line
from companion.language import _
from companion.presenter import settings as words
from companion.presenter.settings import NAMES, PHONE_SECTION, SECTIONS, SETTINGS
from companion.settings import Settings, SettingsError
from companion.storage.roster import LONGEST_NAME
from companion.text import phrase
from companion.web.access import admit
from companion.web.exchange import CONNECTION, body_of, done, in_loop, reply
from companion.web.keys import Role

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Choosing:
    key: str
    value: Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)] | int | float | bool
    this_game: bool = False


@routes.get("/api/settings")
async def settings(request: web.Request) -> web.Response:
    connection, snapshot = request.app[CONNECTION], await in_loop(request, App.snapshot)
    now, scene = snapshot.settings, snapshot.scene
    # A setting that the screen has in several sections is shown here in the last of them.
    homes = {key: title for title, _note, _icon, keys in (*SECTIONS.values(), PHONE_SECTION) for key in keys}
    sections = [
        (_(title), [_field(now, key) for key in keys if homes[key] == title])
        for title, _note, _icon, keys in (*SECTIONS.values(), PHONE_SECTION)
    ]
    this_game = scene and [
        _field(words.of_game(now, scene.options), key) for key in words.game_keys(scene.game, scene.options)
    ]
    watch = snapshot.phone.watch if snapshot.phone else None
    code = watch and ["".join(map(str, row)) for row in watch.modules]
    reports = [path.stem for path in saved_reports(connection.folder)]
    keys = {"own_key": connection.keys[Role.OWNER], "watch_key": connection.keys[Role.SPECTATOR]}
    return reply({"sections": sections, "this_game": this_game, "code": code, "reports": reports, **keys})


def _field(now: Settings, key: str) -> dict[str, object]:
    value = words.in_effect(now, key)
    if key in NAMES:
        return {"key": key, "label": _(NAMES[key]), "value": value}
    label, values, name, _notes = SETTINGS[key]
    choices = [(each, name(each)) for each in (values if value in values else (*values, value))]
    return {"key": key, "label": _(label), "value": value, "choices": choices}


@routes.post("/api/settings")
async def change_setting(request: web.Request) -> web.Response:
    chosen = await body_of(request, Choosing)
    key, value = chosen.key, one_line(chosen.value) if isinstance(chosen.value, str) else chosen.value
    listed = key in SETTINGS and (type(value), value) in ((type(each), each) for each in SETTINGS[key].values)
    if not (listed or (key in NAMES and isinstance(value, str))):
        raise BadRequest(f"{key[:40]} cannot be set to that")

    def save(app: App) -> None:
        scene = app.table.scene if chosen.this_game else None
        now = words.of_game(app.settings, scene.options) if scene else app.settings
        if app.change_settings(words.changes_for(now, key, value), chosen.this_game):
            raise SettingsError(phrase("It is in force, but could not be saved, so a restart will undo it."))

    return await done(request, save)


@routes.post("/api/renew")
async def renew_links(request: web.Request) -> web.Response:
    """Every other browser loses its key, and this one gets the new one."""
    await in_loop(request, lambda app: app.remote.renew_links() if app.remote else None)
    admit(request, response := reply(), Role.OWNER)
    return response
