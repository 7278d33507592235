"""companion puzzles: solve a person's own mistakes, or easy puzzles for a lesson."""

import argparse
import random
import sys
from collections.abc import Iterable

from companion.analysis.backgammon.decision import CheckerPlay
from companion.analysis.decision import Decision
from companion.app.players import Players
from companion.app.store import Store
from companion.cli.diagrams import diagram_text
from companion.cli.output import print_json
from companion.cli.players import analysed
from companion.engines.outside import PATIENCE, Engines
from companion.errors import CompanionError, UsageError
from companion.language import LANGUAGES, _, set_language
from companion.presenter.players import coming_text
from companion.rules.errors import RulesError
from companion.settings import data_folder
from companion.teaching.practice.puzzle import Puzzle
from companion.teaching.practice.themes import THEMES, generated


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", default="", help="whose mistakes; without it, the nameless games'")
    parser.add_argument("--lesson", metavar="GAME/N", help="easy puzzles instead, such as reversi/7")
    parser.add_argument("--count", type=int, default=5, help="at most so many (default 5)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same easy puzzles")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--json", action="store_true", help="ask nothing: print each with its answers")


def run(options: argparse.Namespace) -> int:
    set_language(options.language)
    if options.count < 1:
        raise UsageError("--count must be at least 1")
    with Engines.installed(PATIENCE) as engines:
        if options.lesson:
            lesson, rng = _lesson(options.lesson), random.Random(options.seed)
            easy = (generated(lesson, rng, engines) for _count in range(options.count))
            _set(easy, None, engines, options.json)
            return 0
        players = Players(Store(data_folder()))
        profile = analysed(players, id := players.named(options.name).id)
        _set(profile.due[: options.count], id, engines, options.json)
    if not (profile.due or options.json):
        print(*filter(None, (_("Nothing to solve just now"), coming_text(profile))), sep="\n")
    return 0


def _lesson(asked: str) -> str:
    game, _slash, number = asked.partition("/")
    found = [name for name in THEMES if name == asked or name.startswith(f"{game}/{number.zfill(2)}-")]
    if not found:
        raise CompanionError(f"there is no lesson {asked[:40]!r}; choose among {', '.join(THEMES)}")
    return found[0]


def _set(puzzles: Iterable[Puzzle], person: int | None, engines: Engines, as_json: bool) -> None:
    for puzzle in puzzles:
        if as_json:
            told = {"game": puzzle.game, "position": puzzle.position, "task": str(puzzle.task)}
            print_json(told | {"answers": puzzle.answers, "why": str(puzzle.why)})
        elif not _solve(puzzle, person, engines):
            return


def _solve(puzzle: Puzzle, person: int | None, engines: Engines) -> bool:
    """False once the input has ended. Only the first answer counts, and an empty one gives up."""
    decision = puzzle.decision
    print(f"\n{diagram_text(decision.diagram(puzzle.answers[0]))}")
    print(puzzle.question(decision.player), f"({', '.join(decision.moves)})" * decision.of_cube)
    while True:
        print("> ", end="", flush=True)
        if not (line := sys.stdin.readline()):
            return False
        if (move := _move(decision, line.strip().lower())) is None:
            print(_("That is not a legal move. An empty line shows the answer."))
            continue
        if person is not None:
            Players(Store(data_folder())).note(person, [(puzzle.position, move in puzzle.answers)])
            person = None
        if not move or move in puzzle.answers:
            print(*[_("Right!")] * bool(move), puzzle.why)
            return True
        print(_("Not quite") + ".", puzzle.refutation(engines, move)[0])


def _move(decision: Decision, typed: str) -> str | None:
    if typed and isinstance(decision, CheckerPlay) and decision.situation.dice:
        try:
            return str(decision.situation.position.find_play(decision.situation.dice, typed))
        except RulesError:
            return None
    return {
        "": "",
        **{word: move for move in decision.moves for word in (move, str(decision.label(move)))},
    }.get(typed)
