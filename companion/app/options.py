"""From the settings to the options that a game is played by."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.game.options import Board, Mode, Options
from companion.rules.backgammon import Variant
from companion.rules.player import Player
from companion.settings import Settings

SIZES = {"6x6": 6, "10x10": 10}
MONEY_POINTS = 3  # each game for money has the time of a match this long
NAMES = ("white_name", "black_name")
# The settings that may change during a game, each with its option. The rules wait for the next.
AMENDING = {
    "white_name": "white_name",
    "black_name": "black_name",
    "event": "event",
    "mode": "mode",
    "patience": "patience",
    "opponent": "companion",
    "dice": "electronic_dice",
    "tracker_dice": "electronic_dice",
    "clock": "clock",
    "minutes_per_point": "clock",
    "reversi_minutes": "clock",
    "delay_seconds": "delay",
}


def chosen_game(settings: Settings) -> str | None:
    return None if settings.game == "auto" else settings.game


def options_for(settings: Settings, game: str, board: Board) -> Options:
    plays = settings.opponent != "none" and board is not Board.UNSEEN
    common = Options(
        mode=Mode(settings.mode),
        board=board,
        white_name="" if plays and settings.opponent == "white" else settings.white_name,
        black_name="" if plays and settings.opponent == "black" else settings.black_name,
        event=settings.event,
        companion=Player(settings.opponent) if plays else None,
        patience=settings.patience or None,
    )
    if game == "reversi":
        timed = settings.clock or board is Board.UNSEEN  # unseen, the clock is all there is
        given = settings.handicap * (plays and settings.variant != "reverse")  # where a corner is no gift
        return replace(
            common,
            corners=(0, given) if settings.opponent == "white" else (given, 0),
            clock=round(settings.reversi_minutes * 60) * timed,
            size=SIZES.get(settings.variant, 8),
            reverse=settings.variant == "reverse",
            white_starts=settings.variant == "white_starts",
        )
    variant = Variant(settings.backgammon_variant)
    cube = settings.cube and variant.has_cube
    dice = {Board.CAMERA: settings.dice, Board.UNSEEN: settings.tracker_dice}
    return replace(
        common,
        variant=variant,
        clock=round(settings.minutes_per_point * 60)
        * (settings.match_length or MONEY_POINTS)
        * settings.clock,
        delay=settings.delay_seconds,
        electronic_dice=dice.get(board, "electronic") == "electronic",
        length=settings.match_length,
        cube=cube,
        # These are rules of the cube. Without it, Jacoby's would leave no gammon counting.
        crawford=settings.crawford and cube,
        jacoby=settings.jacoby and cube,
        beavers=settings.beavers and cube,
        automatic_doubles=int(settings.automatic_doubles and cube),
    )


@dataclass(frozen=True)
class GuidedOptions:
    """A guided game. It is played by the plainest rules, whatever the settings say."""

    alone: bool  # against the companion, which takes the side that the lessons give the other player

    def options(self, settings: Settings, game: str, board: Board) -> Options:
        opponent: Any = ("white" if game == "reversi" else "black") if self.alone else "none"
        plain = replace(
            settings,
            mode="teach",
            opponent=opponent,
            variant="standard",
            backgammon_variant="standard",
            match_length=0,
            cube=False,
            handicap=0,
            clock=False,
        )
        return replace(options_for(plain, game, board), guided=True)


def amendments(old: Options, new: Options) -> dict[str, Any]:
    """Those differences that may take effect in the middle of a game."""
    return {
        name: getattr(new, name) for name in AMENDING.values() if getattr(new, name) != getattr(old, name)
    }


def flagged(options: Options, flags: Mapping[str, Any]) -> dict[str, Any]:
    """Those amendable options that a flag has set. A blank name erases none."""
    return named(options, [setting for setting, value in flags.items() if value != ""])


def named(options: Options, settings: Collection[str]) -> dict[str, Any]:
    """The amendable options that these settings give."""
    return {name: getattr(options, name) for setting, name in AMENDING.items() if setting in settings}


def same_rules(playing: Options, wanted: Options) -> bool:
    if wanted.board is Board.CAMERA:  # which tells the board's size, and Nackgammon by its set-up
        by_set_up = Variant.TAVLA not in (playing.variant, wanted.variant)
        wanted = replace(wanted, size=playing.size, variant=playing.variant if by_set_up else wanted.variant)
    return replace(playing.from_score(), **amendments(playing, wanted)) == wanted
