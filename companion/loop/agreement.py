"""From the settings to the options that a game is played by."""

from dataclasses import replace

from companion.referee.options import PATIENCE, Board, Mode, Options
from companion.rules.player import Player
from companion.settings import Settings

SIZES = {"6x6": 6, "10x10": 10}
MONEY_POINTS = 3  # each game for money has the time of a match this long


def chosen_game(settings: Settings) -> str | None:
    return None if settings.game == "auto" else settings.game


def options_for(settings: Settings, game: str, board: Board) -> Options:
    plays = settings.opponent != "none" and board is not Board.UNSEEN
    agreed = Options(
        mode=Mode(settings.mode),
        board=board,
        white_name=settings.white_name,
        black_name=settings.black_name,
        companion=Player(settings.opponent) if plays else None,
        patience=None if settings.patience == PATIENCE else settings.patience,
    )
    if game == "reversi":
        timed = settings.clock or board is Board.UNSEEN  # unseen, the clock is all there is
        return replace(
            agreed,
            clock=settings.reversi_minutes * 60 * timed,
            size=SIZES.get(settings.variant, 8),
            reverse=settings.variant == "reverse",
            white_starts=settings.variant == "white_starts",
        )
    return replace(
        agreed,
        clock=settings.minutes_per_point * 60 * (settings.match_length or MONEY_POINTS) * settings.clock,
        delay=settings.delay_seconds,
        electronic_dice=settings.dice == "electronic" or board is not Board.CAMERA,
        length=settings.match_length,
        crawford=settings.crawford,
        jacoby=settings.jacoby,
        beavers=settings.beavers,
        automatic_doubles=int(settings.automatic_doubles),
    )


def amended(playing: Options, wanted: Options) -> Options:
    """What may change in the middle of a game. The rules and the clock wait for the next."""
    return replace(
        playing,
        mode=wanted.mode,
        white_name=wanted.white_name,
        black_name=wanted.black_name,
        companion=wanted.companion,
        patience=wanted.patience,
        electronic_dice=wanted.electronic_dice,
    )


def same_rules(playing: Options, wanted: Options) -> bool:
    size = playing.size if wanted.board is Board.CAMERA else wanted.size  # the camera tells the size
    return amended(playing, wanted) == replace(wanted, size=size)
