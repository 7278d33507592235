"""The settings, and the links."""

from dataclasses import replace

from aiohttp import web

from companion.errors import CompanionError
from companion.language import _
from companion.loop.controller import Controller
from companion.presenter.settings import NAMES, PHONE_SECTION, SECTIONS, SETTINGS, changes_for, in_effect
from companion.records.text import one_line
from companion.web.access import admit
from companion.web.exchange import CONNECTION, LONGEST_NAME, body_of, in_loop, reply
from companion.web.keys import Role

routes = web.RouteTableDef()


@routes.get("/api/settings")
async def settings(request: web.Request) -> web.Response:
    connection = request.app[CONNECTION]
    now = await in_loop(request, lambda controller: controller.preferences.settings)
    fields: dict[str, object] = {
        key: {"label": _(label), "value": getattr(now, key)} for key, label in NAMES.items()
    }
    for key, (label, values, name, _notes) in SETTINGS.items():
        value = in_effect(now, key)
        choices = [(each, name(each)) for each in (values if value in values else (*values, value))]
        fields[key] = {"label": _(label), "value": value, "choices": choices}
    # A setting that the screen has in several sections is shown here in the last of them.
    homes = {key: title for title, _note, _icon, keys in (*SECTIONS.values(), PHONE_SECTION) for key in keys}
    sections = [
        (_(title), [key for key in keys if homes[key] == title])
        for title, _note, _icon, keys in (*SECTIONS.values(), PHONE_SECTION)
    ]
    status = connection.snapshot.state.phone if connection.snapshot else None
    watch = status.watch if status else None
    code = watch and ["".join(map(str, row)) for row in watch.modules]
    keys = {"own_key": connection.keys[Role.OWNER], "watch_key": connection.keys[Role.SPECTATOR]}
    return reply({"fields": fields, "sections": sections, "code": code, **keys})


@routes.post("/api/settings")
async def change_settings(request: web.Request) -> web.Response:
    changes = await body_of(request, dict[str, str | int | bool])
    for key, value in changes.items():
        if key in NAMES and isinstance(value, str) and len(value) <= LONGEST_NAME:
            changes[key] = one_line(value)
        elif key not in SETTINGS or (type(value), value) not in (
            (type(each), each) for each in SETTINGS[key].values
        ):
            raise CompanionError(f"{key[:40]} cannot be set to that")

    def save(controller: Controller) -> None:
        changed = controller.preferences.settings
        for key, value in changes.items():
            changed = replace(changed, **changes_for(changed, key, value))
        controller.save_settings(changed)

    await in_loop(request, save)
    return reply()


@routes.post("/api/renew")
async def renew_links(request: web.Request) -> web.Response:
    """Every other browser loses its key, and this one gets the new one."""
    await in_loop(request, Controller.renew_links)
    admit(request, response := reply(), Role.OWNER)
    return response
