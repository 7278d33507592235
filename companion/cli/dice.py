"""`companion dice`: dice, cube, score and clock, with no camera."""

from argparse import ArgumentParser, Namespace

from companion.cli import flags
from companion.cli.commentary import Commentary
from companion.game.options import Board


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--dice",
        dest="tracker_dice",
        choices=("real", "electronic"),
        help="your own dice, or the companion's",
    )
    flags.add_live(parser)
    flags.add_listen(parser)
    flags.add_variant(parser, "backgammon_variant")
    flags.add_match(parser)
    flags.add_clock(parser, reversi=False)


def run(options: Namespace) -> int:
    from companion.app.assembly import Plan
    from companion.app.session import WantedGame
    from companion.cli.running import run_live, screen

    given = flags.given(options)
    wanted = WantedGame(Board.UNSEEN, "backgammon", same_rules=flags.name_rules(given))
    plan = Plan(
        source="none",
        wanted=wanted,
        flags=given,
        screen=screen(options.fullscreen),
        speak_to=options.speak_to,
    )
    return run_live(plan, Commentary(as_json=options.json), listen=options.listen)
