"""companion players: who plays here, and how each has done."""

import argparse
import sys
from dataclasses import asdict

from companion.cli.output import print_json, printable
from companion.errors import CompanionError, UsageError
from companion.language import LANGUAGES, _, set_language
from companion.presenter.players import lately_text, name_of, puzzles_text, rating_text
from companion.presenter.wording import GAMES
from companion.records.log import Log
from companion.records.roster import Person, Roster
from companion.settings import data_folder
from companion.tutor.analyses import Analyses
from companion.tutor.progress import Progress, progress_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="show this player's results, rivals and ratings")
    parser.add_argument("--analyse", action="store_true", help="first analyse their games that are not yet")
    edits = parser.add_mutually_exclusive_group()
    edits.add_argument("--rename", metavar="NEW", help="the old spelling still leads to them")
    edits.add_argument("--merge", metavar="OTHER", help="another spelling of the same person")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--json", action="store_true", help="print one JSON object a player")


def run(options: argparse.Namespace) -> int:
    set_language(options.language)
    editing = options.rename is not None or options.merge is not None
    if options.name is None and (editing or options.analyse):
        raise UsageError("name the player first: companion players NAME ...")
    with Log(data_folder(), write=editing) as log:
        if options.name is None:
            _print_people(log.roster.people(), options.json)
            return 0
        id = named(log.roster, options.name).id
        if options.rename is not None:
            log.roster.rename(id, options.rename)
        if options.merge is not None:
            log.roster.merge(id, named(log.roster, options.merge).id)
    progress = read_progress(id, options.analyse)
    if options.json:
        print_json(_as_json(progress))
    else:
        _print(progress)
    return 0


def named(roster: Roster, name: str) -> Person:
    if not (person := roster.find(name)):
        raise CompanionError(f"nobody is called {name[:60]!r}; `companion players` lists the names")
    return person


def read_progress(id: int, analysing: bool = False) -> Progress:
    with Log(data_folder()) as log, Analyses(data_folder()) as analyses:
        progress = progress_of(id, log.roster, analyses)
    if not (analysing and progress.unreviewed):
        return progress
    from companion.cli.review import review_of

    for done, game in enumerate(progress.unreviewed):
        if sys.stderr.isatty():
            print(
                _("Games left to analyse: {count}").format(count=len(progress.unreviewed) - done),
                file=sys.stderr,
            )
        review_of(str(game))
    return read_progress(id)


def _print_people(people: list[Person], as_json: bool) -> None:
    for person in people:
        if as_json:
            print_json(asdict(person))
        else:
            print(f"{person.games:>5}  {printable(person.name)}")
    if not (people or as_json):
        print(_("Nobody has a name here yet."))


def _print(progress: Progress) -> None:
    print(printable(name_of(progress)))
    for form in progress.forms:
        print(f"\n{_(GAMES[form.game])}: {form.score}")
        for rival in form.rivals:
            print(f"  {printable(rival.name)}: {rival.score}")
        print(f"  {lately_text(form)}")
        for rating in form.ratings:
            print(f"  {rating.id:>5}  {rating.date:10}  {rating_text(form, rating.value):>5}")
    print("\n" + _("Puzzles: {count}").format(count=puzzles_text(progress)))
    if progress.unreviewed:
        print(_("Games left to analyse: {count}").format(count=len(progress.unreviewed)), "(--analyse)")


def _as_json(progress: Progress) -> dict[str, object]:
    forms = {
        form.game: {
            **asdict(form.score),
            "lately": None if form.lately is None else round(form.lately, 2),
            "rivals": [
                {"name": rival.person and rival.person.name, **asdict(rival.score)} for rival in form.rivals
            ],
            "ratings": [asdict(rating) | {"value": round(rating.value, 2)} for rating in form.ratings],
        }
        for form in progress.forms
    }
    puzzles = {"due": len(progress.due), "solved": progress.solved}
    return {**asdict(progress.person), **forms, "unanalysed": progress.unreviewed, "puzzles": puzzles}
