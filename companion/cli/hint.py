"""companion hint: the moves of one position, best first."""

import argparse
import re
from dataclasses import replace

from companion.analysis.analysing import scored
from companion.analysis.backgammon.decision import CheckerPlay, Doubling, decision_in
from companion.analysis.decision import Advice, Decision
from companion.analysis.reversi.decision import DiscMove
from companion.analysis.review import ENGINE_IDS
from companion.cli.output import print_json
from companion.engines.outside import PATIENCE, Engines
from companion.errors import CompanionError
from companion.formats.pasted import backgammon_situation, reversi_position
from companion.language import number_text

SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # A board often begins with empty squares, `--XXO...`. Only what passes for a negative number is
    # spared being read as an option, and argparse has no public way to say what does.
    parser._negative_number_matcher = re.compile(r"-[-.XOBW*]{3}|-.{25}:", re.IGNORECASE)
    parser.add_argument("game", choices=["reversi", "backgammon"])
    parser.add_argument(
        "position",
        help="backgammon: an XGID, or a position ID with or without :MATCH_ID; "
        "Reversi: the squares from a1 as X, O and -, or the moves so far",
    )
    turn = parser.add_argument(
        "turn", help="unless the position says it: the roll, such as 31, or the side to move, X or O"
    )
    turn.required = False  # with nargs="?" it could not come after a flag
    parser.add_argument("--reverse", action="store_true", help="Reverse Reversi: the fewest discs win")
    parser.add_argument(
        "--engine", choices=["auto", "builtin"], default="auto", help="auto: gnubg or gtp-rhino if installed"
    )
    parser.add_argument("--json", action="store_true", help="print every legal move, as one JSON object")


def run(options: argparse.Namespace) -> int:
    decision = _reversi(options) if options.game == "reversi" else _backgammon(options)
    with Engines.installed(PATIENCE) if options.engine == "auto" else Engines() as engines:
        advice = scored(decision, engines)
    if options.json:
        _print_json(decision, advice)
    elif not advice.choices:
        print("There is no legal move.")
    else:
        exactness = "" if options.game == "backgammon" else ", exact" if advice.exact else ", estimates"
        print(advice.engine + exactness)
        width = max(len(choice.move) for choice in advice.choices[:SHOWN])
        for rank, choice in enumerate(advice.choices[:SHOWN], 1):
            score = number_text(choice.score, "+.0f" if options.game == "reversi" else "+.3f")
            wins = (
                "" if (chance := decision.wins(choice)) is None else f"  wins {number_text(chance, '.1%'):>5}"
            )
            print(f"{rank}. {choice.move:{width}}  {score:>6}{wins}")
        if cube := advice.cube:
            equities = (number_text(equity, "+.3f") for equity in (cube.hold, cube.take, 1))
            print("{}: no double {}, take {}, pass {}".format(cube.verdict, *equities))
        print(f"{advice.best.move}: {decision.why(advice)}")
    return 0


def _reversi(options: argparse.Namespace) -> Decision:
    position = reversi_position(options.position, options.turn)
    reverse = options.reverse or position.variant.reverse
    return DiscMove(replace(position, variant=replace(position.variant, reverse=reverse)))


def _backgammon(options: argparse.Namespace) -> Decision:
    situation = backgammon_situation(options.position, options.turn)
    decision, refusal = decision_in(situation), situation.match.why_not_double(situation.turn, situation.turn)
    if isinstance(decision, Doubling) and refusal:
        cause = refusal.replace("_", " ")
        raise CompanionError(f"the player on roll may not double ({cause}): add the roll, such as 31")
    return decision


def _print_json(decision: Decision, advice: Advice) -> None:
    moves = [{"move": choice.move, "score": round(choice.score, 4)} for choice in advice.choices]
    for move, choice in zip(moves, advice.choices, strict=True):
        if (wins := decision.wins(choice)) is not None:
            move["wins"] = round(wins, 4)
        if choice.gammons:
            move["gammons"] = [round(chance, 4) for chance in choice.gammons]
        if isinstance(decision, CheckerPlay):
            move["position_id"] = decision.plays[choice.move].result.id
    print_json({"engine": ENGINE_IDS[advice.engine], "exact": advice.exact, "moves": moves})
