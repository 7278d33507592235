"""The settings that players can choose, with their values' names, in sections."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from companion.game.options import Board, Options
from companion.language import LANGUAGES, N_, _
from companion.presenter.games import PRESENTERS
from companion.presenter.wording import length_text
from companion.rules.backgammon import Variant
from companion.settings import Settings

Names = Callable[[Any], str]


class Setting(NamedTuple):
    label: str
    values: tuple[object, ...]
    name: Names
    notes: Mapping[object, str] = {}


def _named(label: str, names: Mapping[Any, str], *notes: str) -> Setting:
    return Setting(label, tuple(names), lambda value: _(names[value]), dict(zip(names, notes, strict=False)))


def _switch(label: str) -> Setting:
    return _named(label, {True: N_("On"), False: N_("Off")})


def _numbers(label: str, unit: str, *values: int) -> Setting:
    return Setting(label, values, lambda value: _(unit).format(count=value))


def _times(label: str, *minutes: float) -> Setting:
    def name(value: float) -> str:
        whole, seconds = divmod(round(value * 60), 60)
        parts = {_("{count} min"): whole, _(_SECONDS): seconds}
        return " ".join(unit.format(count=count) for unit, count in parts.items() if count)

    return Setting(label, minutes, name)


_HELP = {"none": N_("No help"), "hints": N_("Hints"), "moves": N_("Legal moves"), "full": N_("All the help")}
_HELP_NOTES = (
    N_("Only warnings"),
    N_("When Help is pressed"),
    N_("Hints, and moves are marked"),
    N_("Also offers to take back a blunder"),
)
_DICE = {"real": N_("Your own"), "electronic": N_("On the screen")}
_SECONDS = N_("{count} s")

SETTINGS = {
    "game": _named(
        N_("Game"),
        {"auto": N_("Whichever is set out"), "reversi": N_("Reversi"), "backgammon": N_("Backgammon")},
    ),
    "mode": _named(
        N_("Mode"),
        {"referee": N_("Referee"), "teach": N_("Teach"), "record": N_("Record")},
        N_("Warns of slips until they are mended"),
        N_("Also shows legal moves and explains"),
        N_("Stays silent and writes the game down"),
    ),
    "opponent": _named(
        N_("Opponent"),
        {
            "none": N_("Another person"),
            "white": N_("The companion plays White"),
            "black": N_("The companion plays Black"),
        },
    ),
    "level": _named(
        N_("The companion's level"),
        {
            1: N_("1 Beginner"),
            2: N_("2 Easy"),
            3: N_("3 Middling"),
            4: N_("4 Strong"),
            5: N_("5 Its very best"),
            0: N_("Keeps it close"),
        },
    ),
    "handicap": Setting(
        N_("Corners from the companion"), (0, 1, 2, 3, 4), lambda count: str(count) if count else _("None")
    ),
    "white_help": _named(N_("Help for White"), _HELP, *_HELP_NOTES),
    "black_help": _named(N_("Help for Black"), _HELP, *_HELP_NOTES),
    "variant": _named(
        N_("Variant"),
        {
            "standard": N_("Standard"),
            "reverse": N_("Fewest discs wins"),
            "white_starts": N_("White starts"),
            "6x6": N_("6×6 board"),
            "10x10": N_("10×10 board"),
        },
    ),
    "patience": Setting(
        N_("Time to flip the discs"),
        (0, 2, 4, 6, 10, 20, 30, 60, 120),
        lambda count: _(_SECONDS).format(count=count) if count else _("By the mode"),
    ),
    "backgammon_variant": _named(
        N_("Backgammon variant"),
        {"standard": N_("Standard"), "nackgammon": N_("Nackgammon"), "tavla": N_("Tavla")},
        "",
        N_("Four back checkers each"),
        N_("No cube, and no triple win"),
    ),
    "dice": _named(N_("Dice under the camera"), _DICE),
    "tracker_dice": _named(N_("Dice with no camera"), _DICE),
    "match_length": Setting(
        N_("Match length"),
        (0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 17, 19, 21, 25),
        length_text,
        {0: N_("Money play")},
    ),
    "cube": _named(N_("Doubling cube"), {True: N_("On"), False: N_("No cube")}),
    "crawford": _switch(N_("Crawford rule")),
    "jacoby": _switch(N_("Jacoby rule")),
    "beavers": _switch(N_("Beavers")),
    "automatic_doubles": _switch(N_("Automatic doubles")),
    "clock": _switch(N_("Play with a clock")),
    "reversi_minutes": _times(N_("Reversi: time each"), 0.5, 1, 1.5, 2, 3, 5, 10, 15, 20, 25, 30, 40, 60),
    "minutes_per_point": _times(
        N_("Backgammon: time a point"),
        10 / 60,
        0.25,
        20 / 60,
        0.5,
        40 / 60,
        0.75,
        1,
        1.25,
        1.5,
        2,
        2.5,
        3,
        4,
        5,
        10,
    ),
    "delay_seconds": _numbers(
        N_("Backgammon: delay"), _SECONDS, 0, 3, 5, 6, 8, 10, 11, 12, 13, 14, 15, 20, 30
    ),
    "language": Setting(N_("Language"), tuple(LANGUAGES), LANGUAGES.__getitem__),
    "sound": _switch(N_("Beeps")),
    "speech": _named(
        N_("Speech"),
        {
            "off": N_("Off"),
            "warnings": N_("Only warnings"),
            "usual": N_("What you need"),
            "everything": N_("Everything"),
        },
        "",
        N_("What is wrong, and how to mend it"),
        N_("Also dice, cube, teaching and results"),
        N_("Also every move, and whose turn it is"),
    ),
    "speech_volume": _numbers(N_("Volume"), "{count}%", 100, 80, 60, 40, 20),
    "theme": _named(N_("Display"), {"standard": N_("Standard"), "large": N_("Large and clear")}),
    "show_chances": _switch(N_("Spectators see the winning chances")),
    "rotation": _numbers(N_("Turn the screen"), "{count}°", 0, 90, 180, 270),
}
NAMES = {"white_name": N_("White's name"), "black_name": N_("Black's name"), "event": N_("Event")}
CUBE_RULES = ("crawford", "jacoby", "beavers", "automatic_doubles")
SECTIONS = {
    "play": (
        N_("Game and mode"),
        N_("Referee, teach or record"),
        "play",
        ("game", "mode", "opponent", "level"),
    ),
    "players": (
        N_("Players"),
        N_("Names, help and level"),
        "person",
        (*NAMES, "white_help", "black_help", "opponent", "level"),
    ),
    "reversi": (
        N_("Reversi rules"),
        N_("Variant and clock"),
        "discs",
        ("variant", "handicap", "patience", "clock", "reversi_minutes"),
    ),
    "backgammon": (
        N_("Backgammon rules"),
        N_("Dice, match and cube"),
        "die",
        ("backgammon_variant", "dice", "tracker_dice", "match_length", "cube", *CUBE_RULES, "clock"),
    ),
    "clock": (
        N_("Clock"),
        N_("Time and delay"),
        "clock",
        ("clock", "reversi_minutes", "minutes_per_point", "delay_seconds"),
    ),
}
# The phone page's last section. The screen has tiles of its own for these.
PHONE_SECTION = (
    N_("Other"),
    "",
    "",
    ("language", "speech", "speech_volume", "sound", "theme", "rotation", "show_chances"),
)
HELP = ("white_help", "black_help")


def of_game(settings: Settings, options: Options) -> Settings:
    """With the values that the game in play has, which need not be those for the next."""
    values: dict[str, Any] = {
        "mode": options.mode.value,
        "opponent": options.companion.value if options.companion else "none",
        "tracker_dice" if options.board is Board.UNSEEN else "dice": "electronic"
        if options.electronic_dice
        else "real",
        "clock": bool(options.clock),
        "patience": int(options.patience or 0),
    }
    return replace(settings, **values, **{key: getattr(options, key) for key in NAMES})


def game_keys(game: str, options: Options) -> tuple[str, ...]:
    """The settings that can change in the middle of this game."""
    playing = ("mode", "opponent", *HELP) if options.board is not Board.UNSEEN else ()
    return *NAMES, *playing, *PRESENTERS[game].SETTINGS[options.board]


def in_effect(settings: Settings, key: str) -> Any:
    """A setting's value as the players meet it: only the mode Teach gives help, and tavla has no cube."""
    if key == "cube":
        return settings.cube and Variant(settings.backgammon_variant).has_cube
    return "none" if key in HELP and settings.mode != "teach" else getattr(settings, key)


def changes_for(settings: Settings, key: str, value: object) -> dict[str, Any]:
    """What it takes for a choice to be in effect, and for nothing else to change with it."""
    if key in HELP and settings.mode != "teach" and value != "none":
        return {"mode": "teach", **dict.fromkeys(HELP, "none"), key: value}
    if key == "cube" and value and not Variant(settings.backgammon_variant).has_cube:
        return {"backgammon_variant": "standard", key: value}
    return {key: value}
