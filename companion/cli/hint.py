"""companion hint: the moves of one position, best first."""

import argparse
import re

from companion.cli.output import print_json
from companion.errors import CompanionError
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.tutor.backgammon.decision import CheckerPlay
from companion.tutor.decision import BUILT_IN, Advice, Decision
from companion.tutor.engines import ENGINE_IDS, Engines
from companion.tutor.reversi.decision import DiscMove

SIDES = {"X": Player.BLACK, "B": Player.BLACK, "O": Player.WHITE, "W": Player.WHITE}
SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # A board often begins with empty squares, `--XXO...`. Only what passes for a negative number is
    # spared being read as an option, and argparse has no public way to say what does.
    parser._negative_number_matcher = re.compile(r"-[-.XOBW]{3}", re.IGNORECASE)
    parser.add_argument("game", choices=["reversi", "backgammon"])
    parser.add_argument(
        "position",
        help="backgammon: a position ID; Reversi: 36, 64 or 100 squares from a1, as X, O and -",
    )
    parser.add_argument("turn", help="backgammon: the roll, such as 31; Reversi: the side to move, X or O")
    parser.add_argument("--reverse", action="store_true", help="Reverse Reversi: the fewest discs win")
    parser.add_argument(
        "--engine", choices=["auto", "builtin"], default="auto", help="auto: gnubg or gtp-rhino if installed"
    )
    parser.add_argument("--json", action="store_true", help="print every legal move, as one JSON object")


def run(options: argparse.Namespace) -> int:
    decision = _reversi(options) if options.game == "reversi" else _backgammon(options)
    with Engines.installed() if options.engine == "auto" else Engines() as engines:
        advice = decision.advice(engines) if decision.moves else Advice(BUILT_IN, ())
    if options.json:
        _print_json(decision, advice)
    elif not advice.choices:
        print("There is no legal move.")
    else:
        print(advice.engine)
        width = max(len(choice.move) for choice in advice.choices[:SHOWN])
        for rank, choice in enumerate(advice.choices[:SHOWN], 1):
            print(f"{rank}. {choice.move:{width}}  {choice.score:+7.{3 if decision.blunder < 1 else 1}f}")
        print(f"{advice.best.move}: {decision.merit(advice.best.move).text}")
    return 0


def _reversi(options: argparse.Namespace) -> Decision:
    side = options.turn.upper().rstrip(";")
    turn = {**SIDES, "BLACK": Player.BLACK, "WHITE": Player.WHITE}.get(side)
    if turn is None:
        raise CompanionError(f"the side to move is X (Black) or O (White), not {options.turn[:20]!r}")
    variant = reversi.Variant(reverse=options.reverse)
    return DiscMove(reversi.Position.from_rows(options.position, turn, variant))


def _backgammon(options: argparse.Namespace) -> Decision:
    position = backgammon.Position.from_id(options.position)
    if position.win or position.swapped().win:
        raise CompanionError(f"the game is over in {options.position}: a player has no checkers left")
    return CheckerPlay(backgammon.Situation(position, dice=backgammon.parse_dice(options.turn)))


def _print_json(decision: Decision, advice: Advice) -> None:
    moves = [{"move": choice.move, "score": round(choice.score, 4)} for choice in advice.choices]
    if isinstance(decision, CheckerPlay):
        for move, choice in zip(moves, advice.choices, strict=True):
            move["position_id"] = decision.plays[choice.move].result.id
    print_json({"engine": ENGINE_IDS[advice.engine], "moves": moves})
