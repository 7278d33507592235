"""companion review: who was ahead in a game, and its biggest mistakes."""

import argparse
import sys
from pathlib import Path

from companion.cli.output import print_json
from companion.cli.stored import check_writable, load_record
from companion.errors import CompanionError
from companion.language import LANGUAGES, _, set_language
from companion.tutor.engines import ENGINE_IDS, Engines
from companion.tutor.review import Reviewer
from companion.tutor.views import Review

BARS = "▁▂▃▄▅▆▇█"
WIDTH = 72


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="ID|FILE", help="a number from `companion games`, or a game record")
    parser.add_argument("-o", "--output", type=Path, metavar="PNG", help="also draw the review as a picture")
    parser.add_argument(
        "--engine", choices=["auto", "builtin"], default="auto", help="auto: gnubg or gtp-rhino if installed"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    set_language(options.language)
    if options.output:
        check_writable(options.output)
    reviewer = Reviewer(load_record(options.record))
    if reviewer.review.progress == 1:
        raise CompanionError(f"{options.record}: there are no moves on a board to review")
    with Engines.installed() if options.engine == "auto" else Engines() as engines:
        while (review := reviewer.step(lambda decision: decision.advice(engines))).progress < 1:
            _show_progress(f"{review.progress:4.0%}")
    _show_progress("    ")
    (_print_json if options.json else _print)(review)
    if options.output:
        from companion.screen.review_picture import save  # only this needs pygame

        save(review, options.output)
    return 0


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(text, end="\r", file=sys.stderr, flush=True)


def _print(review: Review) -> None:
    print(_("Who was ahead (high: White, low: Black)"))
    for start, end in zip((0, *review.starts), (*review.starts, len(review.lead)), strict=True):
        count = min(end - start, WIDTH)
        shown = (review.lead[start + n * (end - start - 1) // max(count - 1, 1)] for n in range(count))
        print("".join(BARS[round((lead + 1) / 2 * (len(BARS) - 1))] for lead in shown))
    if review.stood:
        print(_("Wrong positions that stood, and were not graded: {count}").format(count=len(review.stood)))
    for mistake in review.mistakes:
        print(f"\n{mistake.title}\n  {mistake.text}\n  {mistake.cost}")
    if not review.mistakes:
        print(_("No mistake worth mentioning. Well played!"))
    if review.engine:
        print("\n" + _("Judged by: {engine}").format(engine=review.engine))


def _print_json(review: Review) -> None:
    mistakes = [
        {
            "index": mistake.index,
            "player": mistake.player,
            "move": mistake.move,
            "better": mistake.better_move,
            "loss": round(mistake.loss, 3),
            "message": str(mistake.text),
        }
        for mistake in review.mistakes
    ]
    print_json(
        {
            "game": review.game,
            "engine": ENGINE_IDS[review.engine.template] if review.engine else None,
            "lead": [round(lead, 3) for lead in review.lead],
            "starts": review.starts,
            "stood": review.stood,
            "mistakes": mistakes,
        }
    )
