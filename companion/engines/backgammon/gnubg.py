"""GNU Backgammon, through its text interface."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.engines.backgammon import builtin
from companion.engines.backgammon.cube import CubeEquities
from companion.engines.backgammon.network import LOSE_GAMMON, WIN, WIN_GAMMON
from companion.engines.candidates import Candidate, ranked
from companion.engines.process import TIMEOUT, EngineError, Process
from companion.rules.backgammon import BAR, OFF, Play, Position, Situation, Win, parse_steps
from companion.rules.errors import RulesError

GREETING = """\
set player 0 human
set player 1 human
set automatic roll off
set automatic game off
set confirm new off
set output mwc off
set output digits 4
set threads 1
"""
LONGEST_MATCH = 64
PLIES = 2
# Which plays get the deep look: so many always, and so many more that are so near the best at 0-ply.
AS_IN_HINTS, AS_IN_ANALYSIS, EVERY_PLAY = "0 8 0.16", "0 16 0.32", "-1 0 0"
CHANCE = r" +-?(\d\.\d+)"
CHANCES = CHANCE * 3 + r"(?: +- +\S+)?" + CHANCE * 2  # in the order of the built-in network's
PLAY = re.compile(r"^ *\d+\. Cube\w+ (\d)-ply +(.+?) +Eq\.: *([-+]\d+\.\d+).*\n" + CHANCES, re.MULTILINE)
CUBE = re.compile(r"^\d\. (No (?:re)?double|\w+, \w+) +([-+]\d+\.\d+)", re.MULTILINE)
CUBELESS = re.compile(r"cubeless equity.*\n" + CHANCES)
EVALUATION = re.compile(r"^(?:static| \d ply):" + CHANCES + r".*?((?: +[-+]\d+\.\d+)+) *$", re.MULTILINE)


class Judgement(NamedTuple):
    wins: float
    gammons: float
    lost_gammons: float
    equity: float


class Gnubg:
    name = "GNU Backgammon"

    def __init__(self, command: Sequence[str], timeout: float = TIMEOUT) -> None:
        # It stops if it cannot make ~/.gnubg. Any folder will do instead, as nothing is read or saved there.
        options = ["--tty", "--quiet", "--no-rc", f"--prefsdir={Path(command[0]).parent}"]
        self.process = Process([*command, *options], GREETING, timeout)

    @staticmethod
    def knows(situation: Situation) -> bool:
        position = situation.position
        shared = any(position.mover[point] and position.against(point) for point in range(1, BAR))
        return situation.match.rules.length <= LONGEST_MATCH and not shared  # a blot was left, and it stood

    def plays(self, situation: Situation, looked_at: str = AS_IN_HINTS) -> list[Candidate]:
        """Every legal play, best first."""
        assert situation.dice
        position, legal = situation.position, situation.position.legal_plays(situation.dice)
        names = {play.result: str(play) for play in legal}
        close = f"set evaluation movefilter {PLIES} 0 {looked_at}"
        found = PLAY.findall(self._ask(situation, PLIES, f"{close}\nhint {len(legal)}"))
        try:
            moves = [names[position.moved(parse_steps(each[1]))] for each in found]
        except (RulesError, KeyError) as error:
            raise EngineError("gnubg answered with a play that is not legal") from error
        if sorted(moves) != sorted(names.values()):
            raise EngineError("gnubg did not list the legal plays")
        choices = [
            _choice(move, _judged(situation, equity, chances), rough=int(plies) < PLIES)
            for move, (plies, _, equity, *chances) in zip(moves, found, strict=True)
        ]
        # In a game that is decided all plays are equal to it, but a learner should still see checkers go off.
        off = {str(play): play.result.mover[OFF] for play in legal}
        return ranked(sorted(choices, key=lambda choice: -off[choice.move]))

    def deepened(self, situation: Situation, play: Play) -> Candidate:
        """One play, judged as deeply as the close ones are."""
        wins, won, lost, equity = self._for_opponent(situation, play.result, PLIES)
        return Candidate(str(play), -equity, 1 - 2 * wins, gammons=(lost, won))

    def cube(self, situation: Situation) -> CubeEquities:
        """For the player on roll, who may double."""
        answer = self._ask(replace(situation, match=replace(situation.match, doubler=None)), PLIES, "hint")
        equities, chances = _cube_actions(answer), CUBELESS.search(answer)
        hold, take = equities.get("no double"), equities.get("take", equities.get("beaver"))
        if chances is None or hold is None or take is None:
            raise EngineError("gnubg gave no cube analysis")
        row = [float(chance) for chance in chances.groups()]
        return CubeEquities(hold, take, row[WIN], (row[WIN_GAMMON], row[LOSE_GAMMON]))

    def at_a_glance(self, situation: Situation) -> float:
        """The 0-ply equity after the roll's best play or, with no dice, the mean of that over all rolls."""
        if situation.dice is None:
            answer = self._ask(situation, 1, "eval")
            actions = _cube_actions(answer) if situation.match.rules.cube else {}
            return actions.get("no double", _evaluation(answer, situation).equity)
        if not situation.position.legal_plays(situation.dice):
            return -self._for_opponent(situation, situation.position, 0).equity
        if not (best := PLAY.search(self._ask(situation, 0, "hint 1"))):
            raise EngineError("gnubg gave no play")
        return _judged(situation, best[3], best.groups()[3:]).equity

    def _for_opponent(self, situation: Situation, position: Position, plies: int) -> Judgement:
        """Once the turn has ended in this position. Its own figure assumes that they do not double."""
        match, opponent = situation.match, situation.turn.opponent
        answering = Situation(position.swapped(), match, opponent)
        judged = _evaluation(answer := self._ask(answering, plies, "eval"), answering)
        take = None if match.why_not_double(opponent, opponent) else _cube_actions(answer).get("take")
        return judged if take is None else judged._replace(equity=max(judged.equity, min(take, 1)))

    def _ask(self, situation: Situation, plies: int, command: str) -> str:
        board, kind = situation.position.id, "chequerplay" if situation.dice else "cubedecision"
        lines = [
            f"set evaluation {kind} evaluation plies {plies}",
            f"set evaluation {kind} evaluation prune {'on' if plies == PLIES else 'off'}",
            f"set evaluation {kind} evaluation cubeful {'on' if situation.match.rules.cube else 'off'}",
            f"set matchid {situation.match_id}\nset board {board}\nclear hint\n{command}\nshow prompt\n",
        ]
        answer = self.process.ask("\n".join(lines), until="The prompt is")
        # After an ID that it rejects, it goes on to hint on the previous board.
        if re.findall(r"Position ID:\s(\S+)", answer)[-1:] != [board]:
            raise EngineError(f"gnubg did not take the position {board}")
        return answer


def _cube_actions(answer: str) -> dict[str, float]:
    found = CUBE.findall(answer.replace("No redouble", "No double"))
    return {action.split(", ")[-1].lower(): float(equity) for action, equity in found}


def _evaluation(answer: str, situation: Situation) -> Judgement:
    """The deepest row's chances and equity. It gives that without the cube, and then with it."""
    if not (rows := EVALUATION.findall(answer)):
        raise EngineError("gnubg gave no evaluation")
    *chances, equities = rows[-1]
    return _judged(situation, equities.split()[-1 if situation.match.rules.cube else 0], chances)


def _judged(situation: Situation, equity: str, chances: Sequence[str]) -> Judgement:
    """It always counts a backgammon as three, so for tavla the equity is worked out from its chances."""
    row = [float(chance) for chance in chances]
    triples = situation.match.rules.variant.best_win is Win.BACKGAMMON
    worth = equity if triples else builtin.equities(np.array(row), situation)
    return Judgement(row[WIN], row[WIN_GAMMON], row[LOSE_GAMMON], float(worth))


def _choice(move: str, judged: Judgement, rough: bool) -> Candidate:
    return Candidate(move, judged.equity, 2 * judged.wins - 1, rough, (judged.gammons, judged.lost_gammons))
