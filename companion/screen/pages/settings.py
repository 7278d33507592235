"""The settings, in sections. One with two values turns over when chosen; others open a list."""

from collections.abc import Callable
from functools import partial

from companion.language import _
from companion.presenter.settings import NAMES, SECTIONS, SETTINGS, changes_for, game_keys, in_effect, of_game
from companion.screen.pages.guide import Welcome
from companion.screen.pages.name import NamePage
from companion.screen.pages.roster import pick_name
from companion.screen.ui import Ui
from companion.screen.widgets import Item, Menu, QuestionPage


def setting(ui: Ui, key: str, icon: str = "", this_game: bool = False) -> Item:
    settings, scene = ui.snapshot.settings, ui.snapshot.scene
    settings = of_game(settings, scene.options) if scene and this_game else settings
    value = in_effect(settings, key)

    def change(chosen: object) -> None:
        ui.change_settings(this_game, **changes_for(settings, key, chosen))

    if key in NAMES:
        ask = (
            partial(_type, ui, NAMES[key], value, change)
            if key == "event"
            else partial(pick_name, ui, NAMES[key], change)
        )
        return Item(_(NAMES[key]), ask, value=value or _("Not set"))
    return Item(
        _(SETTINGS[key].label),
        partial(_choose, ui, key, value, change),
        icon,
        value=SETTINGS[key].name(value),
    )


def section(ui: Ui, name: str) -> Item:
    title, note, icon, _keys = SECTIONS[name]
    return Item(_(title), partial(ui.open, Section(name)), icon, _(note))


def _closing(ui: Ui, change: Callable[[object], None], value: object) -> None:
    change(value)
    ui.close()


def _type(ui: Ui, title: str, now: str, change: Callable[[object], None]) -> None:
    ui.open(NamePage(title, now, partial(_closing, ui, change)))


def _choose(ui: Ui, key: str, now: object, change: Callable[[object], None]) -> None:
    label, values, name, notes = SETTINGS[key]
    if len(values) == 2:
        change(values[values[0] == now])
        return
    answers = [
        Item(
            name(value),
            partial(_closing, ui, change, value),
            "tick" if value == now else "",
            _(notes.get(value, "")),
        )
        for value in values
    ]
    ui.open(QuestionPage(_(label), answers, focus=values.index(now) if now in values else 0))


class ThisGame(Menu):
    def title(self, ui: Ui) -> str:
        return _("This game")

    def items(self, ui: Ui) -> list[Item]:
        scene = ui.snapshot.scene
        return [
            setting(ui, key, this_game=True)
            for key in (game_keys(scene.game, scene.options) if scene else ())
        ]


class Section(Menu):
    def __init__(self, name: str) -> None:
        self._title, _note, _icon, self._keys = SECTIONS[name]

    def title(self, ui: Ui) -> str:
        return _(self._title)

    def items(self, ui: Ui) -> list[Item]:
        return [setting(ui, key) for key in self._keys]

    def footnote(self, ui: Ui) -> str:
        return (
            _("These apply from the next new game.")
            if ui.snapshot.scene and ui.snapshot.scene.unfinished
            else ""
        )


class SettingsPage(Menu):
    def title(self, ui: Ui) -> str:
        return _("Settings")

    def items(self, ui: Ui) -> list[Item]:
        this_game = Item(_("This game"), lambda: ui.open(ThisGame()), "pencil", _("Names and mode"))
        return [
            *[this_game] * (ui.snapshot.scene is not None),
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
