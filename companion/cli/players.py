"""companion players: who plays here, and how each has done."""

import argparse
import sys
from dataclasses import asdict

from companion.app.players import Players
from companion.app.store import Store
from companion.cli.output import print_json, printable
from companion.errors import CompanionError, UsageError
from companion.language import LANGUAGES, _, set_language
from companion.presenter.listing import GAMES
from companion.presenter.players import Profile, lately_text, name_of, puzzles_text, rating_text
from companion.settings import data_folder
from companion.storage.roster import Person
from companion.storage.seats import spelling


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="show this player's results, rivals and ratings")
    parser.add_argument("--analyse", action="store_true", help="first analyse their games that are not yet")
    edits = parser.add_mutually_exclusive_group()
    edits.add_argument("--rename", metavar="NEW", help="the old spelling still leads to them")
    edits.add_argument("--merge", metavar="OTHER", help="another spelling of the same person")
    edits.add_argument("--free", metavar="OLD", help="a former name, which is to lead to them no more")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--json", action="store_true", help="print one JSON object a player")


def run(options: argparse.Namespace) -> int:
    set_language(options.language)
    editing = options.rename is not None or options.merge is not None or options.free is not None
    if options.name is None and (editing or options.analyse):
        raise UsageError("name the player first: companion players NAME ...")
    players = Players(Store(data_folder()))
    if options.name is None:
        _print_people(players.people(), options.json)
        return 0
    id = players.named(options.name).id
    if options.rename is not None:
        players.rename(id, options.rename)
    if options.merge is not None:
        players.merge(id, players.named(options.merge).id)
    if options.free is not None:
        if spelling(options.free) not in players.profile(id).former_names:
            raise CompanionError(f"{options.free[:60]!r} is no former name of theirs")
        players.free(options.free)
    profile = analysed(players, id) if options.analyse else players.profile(id)
    if options.json:
        print_json(_as_json(profile))
    else:
        _print(profile)
    return 0


def analysed(players: Players, id: int) -> Profile:
    """Once all of their games have been analysed."""
    progress = players.profile(id).progress
    from companion.cli.review import review_of

    for done, game in enumerate(progress.unreviewed):
        if sys.stderr.isatty():
            print(
                _("Games left to analyse: {count}").format(count=len(progress.unreviewed) - done),
                file=sys.stderr,
            )
        review_of(str(game))
    return players.profile(id)


def _print_people(people: list[Person], as_json: bool) -> None:
    for person in people:
        if as_json:
            print_json(asdict(person))
        else:
            print(f"{person.games:>5}  {printable(person.name)}")
    if not (people or as_json):
        print(_("Nobody has a name here yet."))


def _print(profile: Profile) -> None:
    progress = profile.progress
    print(printable(name_of(progress)))
    for form in progress.forms:
        print(f"\n{_(GAMES[form.game])}: {form.score}")
        for rival in form.rivals:
            print(f"  {printable(rival.name)}: {rival.score}")
        print(f"  {lately_text(form)}")
        for rating in form.ratings:
            print(f"  {rating.id:>5}  {rating.date:10}  {rating_text(form, rating.value):>5}")
    print("\n" + _("Puzzles: {count}").format(count=puzzles_text(profile)))
    if progress.unreviewed:
        print(_("Games left to analyse: {count}").format(count=len(progress.unreviewed)), "(--analyse)")


def _as_json(profile: Profile) -> dict[str, object]:
    progress = profile.progress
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
    puzzles = {"due": len(profile.due), "solved": profile.solved}
    return {**asdict(progress.person), **forms, "unanalysed": progress.unreviewed, "puzzles": puzzles}
