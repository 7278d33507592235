"""`companion serve`: the phone page, with no camera, screen or pins."""

from argparse import ArgumentParser, Namespace

from companion.cli import flags
from companion.cli.commentary import Commentary


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_listen(parser, default="127.0.0.1:8080")
    flags.add_output(parser)


def run(options: Namespace) -> int:
    from companion.app.assembly import Plan
    from companion.cli.running import run_live

    plan = Plan(source="none", flags=flags.given(options))
    return run_live(plan, Commentary(as_json=options.json), listen=options.listen)
