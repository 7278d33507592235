"""The settings, in sections. One with two values turns over when chosen; others open a list."""

from functools import partial

from companion.language import _
from companion.presenter.settings import NAMES, SECTIONS, SETTINGS, changes_for, in_effect
from companion.screen.pages.guide import Welcome
from companion.screen.pages.name import NamePage
from companion.screen.pages.roster import pick_name
from companion.screen.ui import Ui
from companion.screen.widgets import Item, Menu, Question


def setting(ui: Ui, key: str, icon: str = "") -> Item:
    value = in_effect(ui.state.settings, key)
    if key in NAMES:
        ask = _type if key == "event" else pick_name
        return Item(_(NAMES[key]), partial(ask, ui, key, NAMES[key]), value=value or _("Not set"))
    return Item(
        _(SETTINGS[key].label), partial(_change, ui, key, value), icon, value=SETTINGS[key].name(value)
    )


def _type(ui: Ui, key: str, title: str) -> None:
    def done(text: str) -> None:
        ui.change_settings(**{key: text})
        ui.close()

    ui.open(NamePage(title, getattr(ui.state.settings, key), done))


def section(ui: Ui, name: str) -> Item:
    title, note, icon, _keys = SECTIONS[name]
    return Item(_(title), partial(ui.open, Section(name)), icon, _(note))


def _change(ui: Ui, key: str, now: object) -> None:
    label, values, name, notes = SETTINGS[key]
    if len(values) == 2:
        ui.change_settings(**changes_for(ui.state.settings, key, values[values[0] == now]))
        return

    def choose(value: object) -> None:
        ui.change_settings(**changes_for(ui.state.settings, key, value))
        ui.close()

    answers = [
        Item(name(value), partial(choose, value), "tick" if value == now else "", _(notes.get(value, "")))
        for value in values
    ]
    ui.open(Question(_(label), answers, focus=values.index(now) if now in values else 0))


class Section(Menu):
    def __init__(self, name: str) -> None:
        self._title, _note, _icon, self._keys = SECTIONS[name]

    def title(self, ui: Ui) -> str:
        return _(self._title)

    def items(self, ui: Ui) -> list[Item]:
        return [setting(ui, key) for key in self._keys]

    def footnote(self, ui: Ui) -> str:
        return _("New rules and times apply from the next new game.") if ui.state.game else ""


class SettingsPage(Menu):
    def title(self, ui: Ui) -> str:
        return _("Settings")

    def items(self, ui: Ui) -> list[Item]:
        return [
            *(section(ui, name) for name in SECTIONS),
            setting(ui, "language", "book"),
            setting(ui, "theme", "eye"),
            setting(ui, "speech", "sound"),
            setting(ui, "speech_volume", "sound"),
            setting(ui, "sound", "sound"),
            setting(ui, "rotation", "flip"),
        ]

    def shortcuts(self, ui: Ui) -> list[Item]:
        return [Item(_("First-start guide"), lambda: ui.open(Welcome()))]
