"""Flags that several commands share. Each that is named after a setting overrides it for one run."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.analysis.review import MOST_DEALT
from companion.errors import UsageError
from companion.settings import Settings

GAMES = ("auto", "reversi", "backgammon")
VARIANTS = {  # the one flag serves each game's setting
    "variant": ("standard", "reverse", "6x6", "10x10", "white_starts"),
    "backgammon_variant": ("standard", "nackgammon", "tavla"),
}
RULES = (*VARIANTS, "match_length", "cube", "crawford", "jacoby", "beavers", "automatic_doubles")
TIMES = ("minutes_per_point", "delay_seconds", "reversi_minutes")
# What a recording takes from the stored settings: how things are shown, and nothing of how they are played.
PERSONAL = (
    "language",
    "sound",
    "speech",
    "speech_volume",
    "theme",
    "rotation",
    "first_start_done",
    "lessons_done",
)


def add_board(parser: ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, help="auto, the default, tells from the picture")
    parser.add_argument(
        "--corners",
        type=_corners,
        metavar="x,y,...",
        help="the playing field's corners in pixels, clockwise from the top left, if it is not found unaided",
    )


def add_refereeing(parser: ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument(
        "--mode",
        choices=("referee", "teach", "record"),
        help="referee, the default, warns of slips; teach adds help; record lets them stand",
    )
    add_variant(parser, *VARIANTS)
    reversi = parser.add_argument_group("Reversi")
    reversi.add_argument(
        "--patience", type=_within(1, 600), metavar="SECONDS", help="before unflipped discs bring a warning"
    )


def add_variant(parser: ArgumentParser, *settings: str) -> None:
    choices = dict.fromkeys(variant for setting in settings for variant in VARIANTS[setting])
    parser.add_argument("--variant", dest="any_variant", choices=list(choices), help="the game's variant")


def add_match(parser: ArgumentParser) -> None:
    parser.add_argument("--white", dest="white_name", metavar="NAME", help="who has the lighter pieces")
    parser.add_argument("--black", dest="black_name", metavar="NAME", help="who has the darker pieces")
    parser.add_argument("--event", metavar="NAME", help="the tournament or club night, for the game's file")
    match = parser.add_argument_group("backgammon")
    match.add_argument(
        "--length", dest="match_length", type=_within(0, 99), metavar="POINTS", help="0 is money play"
    )
    match.add_argument(
        "--score", type=_score, metavar="W-B", help="the match begins at this score, White's first"
    )
    match.add_argument(
        "--crawford-game",
        action=BooleanOptionalAction,
        help="whether that is the Crawford game; by default it is, unless somebody doubles",
    )
    match.add_argument("--cube", action=BooleanOptionalAction, help="the doubling cube; on by default")
    match.add_argument("--crawford", action=BooleanOptionalAction, help="in a match; on by default")
    for rule in ("--jacoby", "--beavers", "--automatic-doubles"):
        match.add_argument(rule, action=BooleanOptionalAction, help="in money play; off by default")


def add_clock(parser: ArgumentParser, *, reversi: bool) -> None:
    clock = parser.add_argument_group("clock", "giving a time switches it on")
    clock.add_argument("--clock", action=BooleanOptionalAction, help="play with a clock")
    clock.add_argument(
        "--minutes-per-point",
        type=_minutes(60),
        metavar="M[:SS]",
        help="backgammon: for each point of the match",
    )
    clock.add_argument(
        "--delay",
        dest="delay_seconds",
        type=_within(0, 60),
        metavar="SECONDS",
        help="backgammon: free each turn",
    )
    if reversi:
        clock.add_argument("--reversi-minutes", type=_minutes(180), metavar="M[:SS]", help="for each player")


def add_live(parser: ArgumentParser) -> None:
    add_output(parser)
    parser.add_argument(
        "--fullscreen", action="store_true", help="fill the display instead of opening a window"
    )
    parser.add_argument("--theme", choices=("standard", "large"), help="large is for weak eyes")
    parser.add_argument(
        "--speech", choices=("off", "warnings", "usual", "everything"), help="how much is said"
    )
    parser.add_argument(
        "--speak-to", type=Path, metavar="DIR", help="write speech there as WAV files, in place of saying it"
    )


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=("en", "nb"), help="English or Norwegian")
    parser.add_argument("--json", action="store_true", help="print one JSON object an event")


def add_listen(parser: ArgumentParser, default: str | None = None) -> None:
    meaning = "serve the phone page here: 0.0.0.0:8080 is for the whole network, and port 0 picks a free one"
    meaning += f" (default: {default})" * bool(default)
    parser.add_argument("--listen", type=_address, default=default, metavar="HOST:PORT", help=meaning)


def add_encoding(parser: ArgumentParser) -> None:
    meaning = "the file's encoding, such as windows-1251, where the guess is wrong"
    parser.add_argument("--encoding", type=_encoding, metavar="NAME", help=meaning)


def add_dealt(parser: ArgumentParser) -> None:
    meaning = "the first N moves were dealt, as in XOT, and are not graded; a stored game remembers it"
    parser.add_argument("--dealt", type=_within(0, MOST_DEALT), metavar="N", help=meaning)


def given(options: Namespace) -> dict[str, Any]:
    """The settings that the flags name."""
    flags = {
        name: value for name in asdict(Settings()) if (value := getattr(options, name, None)) is not None
    }
    variant = getattr(options, "any_variant", None)
    flags |= {setting: variant for setting, variants in VARIANTS.items() if variant in variants}
    flags |= {"phone": True} if getattr(options, "listen", None) else {}
    if 0 < flags.get("match_length", 0) <= max(flags.get("score", (0,))):
        raise UsageError("--score must be less than --length on both sides")
    return flags if flags.keys().isdisjoint(TIMES) else {"clock": True} | flags


def name_rules(flags: dict[str, Any]) -> bool:
    return not flags.keys().isdisjoint(RULES)


def for_recording(options: Namespace) -> dict[str, Any]:
    """A recording is of somebody else's table, so only the flags say how it is played."""
    return {name: value for name, value in asdict(Settings()).items() if name not in PERSONAL} | given(
        options
    )


def _within(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return number


def _minutes(most: int) -> Callable[[str], float]:
    def minutes(text: str) -> float:
        found = re.fullmatch(r"([0-9]{1,3})(?::([0-5][0-9]))?", text)
        if not (found and 0 < (total := int(found[1]) + int(found[2] or 0) / 60) <= most):
            raise ArgumentTypeError(f"must be minutes, or minutes and seconds such as 1:30, up to {most}")
        return total

    return minutes


def _score(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r" *([0-9]{1,3}) *[-–:] *([0-9]{1,3}) *", text)):
        raise ArgumentTypeError("must be White's points and Black's, such as 3-2")
    return int(found[1]), int(found[2])


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError("must name a text encoding, such as utf-8 or windows-1251") from None
    return name


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+)):([0-9]{1,5})", text)
    if not found or int(found[3]) > 65535:
        raise ArgumentTypeError("must be HOST:PORT, such as 127.0.0.1:8080 or 0.0.0.0:8080")
    return found[1] or found[2], int(found[3])


def _corners(text: str) -> tuple[tuple[float, float], ...]:
    try:
        numbers = [float(part) for part in text.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) != 8 or not all(math.isfinite(number) and abs(number) < 10**6 for number in numbers):
        raise ArgumentTypeError("must be eight numbers: x,y for each of the four corners")
    corners = list(zip(numbers[::2], numbers[1::2], strict=True))
    turns = [
        (bx - ax) * (cy - by) - (by - ay) * (cx - bx)
        for (ax, ay), (bx, by), (cx, cy) in ((corners * 2)[first : first + 3] for first in range(4))
    ]
    if all(turn < 0 for turn in turns):  # anticlockwise, which would mirror the board
        return (corners[0], *corners[:0:-1])
    if not all(turn > 0 for turn in turns):
        raise ArgumentTypeError("must go round the board: top left, top right, bottom right, bottom left")
    return tuple(corners)
