"""companion review: how well each side played, and every error.

A review that is stored already is printed without importing the rules or the engines.
"""

import argparse
import sys
from pathlib import Path

from companion.analysis.cache import AnalysisCache, Source
from companion.analysis.review import ENGINE_IDS, Mistake, Review, Scorecard, Tally
from companion.cli import flags
from companion.cli.output import complain, print_json, printable
from companion.errors import CompanionError
from companion.language import LANGUAGES, _, number_text, set_language
from companion.rules.player import SEATS
from companion.settings import data_folder

BARS = "▁▂▃▄▅▆▇█"
WIDTH = 72


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="ID|FILE", help="a number from `companion games`, or a game record")
    parser.add_argument("--number", type=int, default=1, metavar="N", help="which game or match of a file")
    flags.add_encoding(parser)
    flags.add_dealt(parser)
    parser.add_argument("--all", action="store_true", help="list every error, and not only the biggest")
    parser.add_argument("--error", type=int, metavar="N", help="show one error of that list on its board")
    parser.add_argument("--step", action="store_true", help="show each error on its board; Enter goes on")
    parser.add_argument("-o", "--output", type=Path, metavar="PNG", help="also draw the review as a picture")
    parser.add_argument(
        "--engine", choices=["auto", "builtin"], default="auto", help="auto: gnubg or gtp-rhino if installed"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    set_language(options.language)
    if options.output:
        from companion.cli.stored import check_writable

        check_writable(options.output)
    review = review_of(
        options.record, options.engine == "auto", options.number, options.encoding, options.dealt
    )
    for note in review.notes:
        complain(f"{options.record}: {note}")
    if len(review.lead) < 2:
        raise CompanionError(f"{options.record}: there are no moves on a board to review")
    if options.error is not None and not 0 < options.error <= len(review.errors):
        raise CompanionError(f"there is no error {options.error}: the review has {len(review.errors)}")
    if options.json:
        print_json(_as_json(review))
    elif options.error:
        _print_error(review, review.errors[options.error - 1], board=True)
    else:
        _print_cards(review)
        _print_errors(review, options.all or options.step, options.step)
    if options.output:
        from companion.screen.review_picture import save  # only this needs pygame

        save(review, options.output)
    return 0


def review_of(
    name: str, outside: bool = True, number: int = 1, encoding: str | None = None, dealt: int | None = None
) -> Review:
    folder, id = data_folder(), int(name) if name.isascii() and name.isdigit() and len(name) < 20 else None
    if id is not None and dealt is not None:
        from companion.app.games import Games
        from companion.app.store import Store

        Games(Store(folder)).set_dealt(id, dealt)
    dealt = dealt or 0
    source = Source.of_file(Path(name), number, encoding, dealt) if id is None else Source.of_game(folder, id)
    with AnalysisCache(folder, outside) as analyses:
        if source and (stored := analyses.review(source)):
            return stored
    from companion.analysis.analysing import analysing, analysing_game
    from companion.cli.stored import load_record

    if id is None:
        record, notes = load_record(name, number, encoding)
        growing = analysing(record, source, folder, outside, tuple(notes), dealt)
    else:
        growing = analysing_game(folder, id, outside)
    for review in growing:
        if sys.stderr.isatty():
            words = _("Looking through the game…"), number_text(review.progress, ".0%")
            told = " ".join(words) if review.progress < 1 else ""
            print(f"\r\x1b[K{told}", end="", file=sys.stderr, flush=True)
    return review


def _print_cards(review: Review) -> None:
    names = [printable(review.name(side)) for side in SEATS]
    for name, card in zip(names, review.cards, strict=True):
        if card.praise:
            print(f"{name}:", *card.praise)
    white, black = (dict(review.figures(card)) for card in review.cards)
    rows = [("", *names), *((label, white.get(label, "–"), black.get(label, "–")) for label in white | black)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for label, left, right in rows:
        print(f"{label:{widths[0]}}  {left:>{widths[1]}}  {right:>{widths[2]}}")
    if review.opening:
        print("\n" + _("Opening: {name}").format(name=review.opening))
    print("\n" + _("Who was ahead (high: White, low: Black)"))
    for start, end in zip((0, *review.starts), (*review.starts, len(review.lead)), strict=True):
        count = min(end - start, WIDTH)
        shown = (review.lead[start + n * (end - start - 1) // max(count - 1, 1)] for n in range(count))
        print("".join(BARS[round((lead + 1) / 2 * (len(BARS) - 1))] for lead in shown))
    if review.dealt:
        print(_("Opening moves that were dealt, and not graded: {count}").format(count=review.dealt))
    if review.stood:
        print(_("Wrong positions that stood, and were not graded: {count}").format(count=len(review.stood)))


def _print_errors(review: Review, every: bool, stepping: bool) -> None:
    for mistake in review.errors if every else review.mistakes:
        if stepping and sys.stdin.isatty():
            print("\n" + _("Press Enter for the next error."), end="", flush=True)
            if not sys.stdin.readline():
                return
        print()
        _print_error(review, mistake, board=stepping)
    print()
    if not review.errors:
        print(_("No mistake worth mentioning. Well played!"))
    elif not every:
        print(_("Errors in all: {count}. --step goes through them.").format(count=len(review.errors)))
    if review.engines:
        print(_("Judged by: {engine}").format(engine=review.judges))


def _print_error(review: Review, mistake: Mistake, board: bool) -> None:
    print(f"{review.errors.index(mistake) + 1}. {printable(review.title(mistake))}")
    if board:
        from companion.analysis.games import SUBJECTS
        from companion.cli.diagrams import diagram_text

        print(diagram_text(SUBJECTS[review.game].decision_of(mistake.position).diagram(mistake.move)))
    print(f"  {mistake.text}\n  {mistake.cost}")
    width = max(len(str(each.label)) for each in mistake.alternatives)
    for each in mistake.alternatives:
        mark, score = "*" if each.move == mistake.move else " ", review.score(mistake, each)
        print(f"  {mark} {each.label!s:{width}}  {score:>6}  {each.chances}".rstrip())
    print(f"  {mistake.position}")


def _as_json(review: Review) -> dict[str, object]:
    outside_first = sorted((ENGINE_IDS[engine] for engine in review.engines), key="builtin".__eq__)
    return {
        "game": review.game,
        "engine": outside_first[0] if outside_first else None,
        "players": [_card_as_json(review.game, card) for card in review.cards],
        "opening": str(review.opening) or None,
        "lead": [round(lead, 3) for lead in review.lead],
        "starts": review.starts,
        "stood": review.stood,
        "dealt": review.dealt,
        "notes": [str(note) for note in review.notes],
        "exact_from": review.exact_from,
        "mistakes": [_error_as_json(review.game, mistake) for mistake in review.mistakes],
        "errors": [_error_as_json(review.game, mistake) for mistake in review.errors],
    }


def _card_as_json(game: str, card: Scorecard) -> dict[str, object]:
    def counted(tally: Tally) -> dict[str, object]:
        rating = {"pr": round(tally.pr, 2)} if game == "backgammon" else {}
        return {"decisions": tally.decisions, "lost": round(tally.lost, 4), **rating}

    parts: dict[str, object] = {"ending": counted(card.ending)}
    if game == "backgammon":
        parts = {"checker": counted(card.moves), "cube": counted(card.cube), "luck": round(card.luck, 4)}
    who = {"name": card.name, "companion": card.companion, "praise": [str(text) for text in card.praise]}
    return who | counted(card.total) | parts


def _error_as_json(game: str, mistake: Mistake) -> dict[str, object]:
    alternatives = [
        {"move": each.move, "score": round(each.score, 4)}
        | ({} if each.wins is None else {"wins": round(each.wins, 4)})
        | ({"gammons": [round(chance, 4) for chance in each.gammons]} if each.gammons else {})
        for each in mistake.alternatives
    ]
    where = {"board": mistake.position, "exact": mistake.exact, "lost_game": mistake.lost_game}
    return {
        "index": mistake.index,
        "game": mistake.game,
        "number": mistake.number,
        "player": mistake.player,
        "move": mistake.move,
        "better": mistake.better.move,
        "loss": round(mistake.loss, 3),
        "message": str(mistake.text),
        "alternatives": alternatives,
        **({"xgid": mistake.position} if game == "backgammon" else where),
    }
