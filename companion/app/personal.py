"""Settings that belong to a person, and so follow their name.

`Settings` holds those in force: the help of whoever sits on each side, and the rest for `Settings.person`.
"""

from dataclasses import replace
from typing import Any

from companion.app.options import NAMES
from companion.game.options import Options
from companion.schema import read_fields
from companion.settings import Settings
from companion.storage.roster import Roster
from companion.storage.seats import GUEST, spelling

PERSONAL = ("lessons_done", "lesson_steps", "level", "handicap", "language", "theme", "speech")
# For each setting that holds a name: that person's settings, and what the roster calls them.
OWNERS = {
    "person": {key: key for key in PERSONAL},
    "white_name": {"white_help": "help"},
    "black_name": {"black_help": "help"},
}


def concerns_people(old: Settings, new: Settings) -> bool:
    keys = ("opponent", *OWNERS, *(key for owned in OWNERS.values() for key in owned))
    return any(getattr(old, key) != getattr(new, key) for key in keys)


def changed(old: Settings, new: Settings, roster: Roster) -> Settings:
    """`new`, with the settings of each person who has just been named. Raises StorageError."""
    new = _reseated(old, new)
    _remember(old, roster)
    new = recalled(old, new, roster)
    _remember(new, roster)
    return new


def recalled(old: Settings, new: Settings, roster: Roster) -> Settings:
    """What was set together with a name is left as it was set."""
    values: dict[str, Any] = {}
    for owner, owned in OWNERS.items():
        name = getattr(new, owner)
        if spelling(name) != spelling(getattr(old, owner)) and (name or owner == "person"):
            kept = _first_lessons(old, roster) | (
                roster.preferences(person.id) if (person := roster.find(name)) else {}
            )
            values |= {key: kept[as_kept] for key, as_kept in owned.items() if as_kept in kept}
    fitting, _mistakes = read_fields(Settings, values)
    return replace(
        new, **{key: value for key, value in fitting.items() if getattr(old, key) == getattr(new, key)}
    )


def respelt(settings: Settings, roster: Roster) -> dict[str, Any]:
    """The changes that follow when people are renamed, merged or removed."""
    people = {owner: roster.find(getattr(settings, owner)) for owner in OWNERS}
    done = roster.preferences(person.id if (person := people["person"]) else GUEST).get("lessons_done", ())
    names: dict[str, Any] = {owner: person.name if person else "" for owner, person in people.items()}
    return names | {"lessons_done": tuple(dict.fromkeys((*settings.lessons_done, *done)) if person else done)}


def respelt_seats(options: Options, roster: Roster) -> dict[str, str]:
    """The names in a game, as its players are called now."""
    seated = {key: roster.find(name) for key in NAMES if (name := getattr(options, key))}
    return {key: person.name for key, person in seated.items() if person}


def _first_lessons(old: Settings, roster: Roster) -> dict[str, Any]:
    """The lessons done before anybody had a name go to the first who has one. Others begin with none."""
    first = not old.person and not any(
        "lessons_done" in roster.preferences(each.id) for each in roster.people()
    )
    return {} if first else {"lessons_done": (), "lesson_steps": ()}


def _reseated(old: Settings, new: Settings) -> Settings:
    """The companion takes nobody's seat, and whoever plays against it is the person at the screen."""
    if new.opponent == "none":
        return new
    taken, free = ("white_name", "black_name")[:: 1 if new.opponent == "white" else -1]
    if new.opponent != old.opponent and getattr(new, taken) and not getattr(new, free):
        swapped: dict[str, Any] = {free: getattr(new, taken), taken: ""}
        new = replace(new, **swapped)
    name = getattr(new, free)
    return (
        replace(new, person=name)
        if name and (name, new.opponent) != (getattr(old, free), old.opponent)
        else new
    )


def _remember(settings: Settings, roster: Roster) -> None:
    for owner, owned in OWNERS.items():
        if (name := getattr(settings, owner)) or owner == "person":
            values = {as_kept: getattr(settings, key) for key, as_kept in owned.items()}
            roster.keep_preferences((roster.find(name) or roster.enrol(name)).id, values)
