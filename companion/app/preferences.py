"""The settings in force: those that are stored, under this run's flags."""

from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from companion.language import set_language
from companion.settings import Settings, load_settings, save_settings


class Preferences:
    def __init__(self, folder: Path, flags: Mapping[str, Any], *, saving: bool = True) -> None:
        self._folder = folder if saving else None
        self.stored, self.problem = load_settings(folder)
        self.flags, self.settings = flags, replace(self.stored, **flags)
        set_language(self.settings.language)

    def change(self, settings: Settings) -> None:
        """Stores what the players changed, and no flag. Raises SettingsError, with the change in force."""
        new = {field.name: getattr(settings, field.name) for field in fields(Settings)}
        changed = {name: value for name, value in new.items() if value != getattr(self.settings, name)}
        self.settings, self.stored = settings, replace(self.stored, **changed)
        set_language(settings.language)
        if self._folder and changed:
            save_settings(self.stored, self._folder)
