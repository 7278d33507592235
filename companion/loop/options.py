"""From the settings to the options that a game is played by."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.referee.options import Board, Mode, Options
from companion.rules.player import Player
from companion.settings import Settings

SIZES = {"6x6": 6, "10x10": 10}
MONEY_POINTS = 3  # each game for money has the time of a match this long
NAMES = ("white_name", "black_name")
# The options that may change during a game, each with its setting. Rules and clock wait for the next.
AMENDABLE = {
    "white_name": "white_name",
    "black_name": "black_name",
    "event": "event",
    "mode": "mode",
    "patience": "patience",
    "companion": "opponent",
    "electronic_dice": "dice",
}


def chosen_game(settings: Settings) -> str | None:
    return None if settings.game == "auto" else settings.game


def options_for(settings: Settings, game: str, board: Board) -> Options:
    plays = settings.opponent != "none" and board is not Board.UNSEEN
    common = Options(
        mode=Mode(settings.mode),
        board=board,
        white_name=settings.white_name,
        black_name=settings.black_name,
        event=settings.event,
        companion=Player(settings.opponent) if plays else None,
        patience=settings.patience or None,
    )
    if game == "reversi":
        timed = settings.clock or board is Board.UNSEEN  # unseen, the clock is all there is
        return replace(
            common,
            clock=settings.reversi_minutes * 60 * timed,
            size=SIZES.get(settings.variant, 8),
            reverse=settings.variant == "reverse",
            white_starts=settings.variant == "white_starts",
        )
    return replace(
        common,
        clock=settings.minutes_per_point * 60 * (settings.match_length or MONEY_POINTS) * settings.clock,
        delay=settings.delay_seconds,
        electronic_dice=settings.dice == "electronic" or board is not Board.CAMERA,
        length=settings.match_length,
        crawford=settings.crawford,
        jacoby=settings.jacoby,
        beavers=settings.beavers,
        automatic_doubles=int(settings.automatic_doubles),
    )


def amendments(old: Options, new: Options) -> dict[str, Any]:
    """Those differences that may take effect in the middle of a game."""
    return {name: getattr(new, name) for name in AMENDABLE if getattr(new, name) != getattr(old, name)}


def flagged(options: Options, flags: Mapping[str, Any]) -> dict[str, Any]:
    """Those amendable options that a flag has set. A blank name erases none."""
    return {name: getattr(options, name) for name, setting in AMENDABLE.items() if flags.get(setting)}


def same_rules(playing: Options, wanted: Options) -> bool:
    size = playing.size if wanted.board is Board.CAMERA else wanted.size  # the camera tells the size
    return replace(playing, **amendments(playing, wanted)) == replace(wanted, size=size)
