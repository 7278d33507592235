"""GNU Backgammon, through its text interface."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from companion.rules.backgammon import BAR, OFF, Situation, parse_steps
from companion.rules.errors import RulesError
from companion.tutor.backgammon.cube import CubeEquities
from companion.tutor.decision import Choice
from companion.tutor.process import TIMEOUT, EngineError, Process

GREETING = """\
set player 0 human
set player 1 human
set automatic roll off
set automatic game off
set confirm new off
set output mwc off
set output digits 4
set threads 1
set evaluation chequerplay evaluation plies 2
set evaluation cubedecision evaluation plies 2
"""
LONGEST_MATCH = 64
PLAY = re.compile(r"^ *\d+\. Cube\w+ \d-ply +(.+?) +Eq\.: *([-+]\d+\.\d+).*\n +-?(\d\.\d+) ", re.MULTILINE)
CUBE = re.compile(r"^\d\. (No (?:re)?double|\w+, \w+) +([-+]\d+\.\d+)", re.MULTILINE)
WINS = re.compile(r"cubeless equity.*\n +-?(\d\.\d+) ")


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

    def plays(self, situation: Situation) -> list[Choice]:
        """Every legal play, best first."""
        assert situation.dice
        position, dice = situation.position, situation.dice
        legal = position.legal_plays(dice)
        names = {play.result: str(play) for play in legal}
        found = PLAY.findall(self._hint(situation, len(legal)))
        try:
            moves = [names[position.moved(parse_steps(notation))] for notation, _, _ in found]
        except (RulesError, KeyError) as error:
            raise EngineError("gnubg answered with a play that is not legal") from error
        if sorted(moves) != sorted(names.values()):
            raise EngineError("gnubg did not list the legal plays")
        # It ranks the plays that it looked deeper at above the rest, whatever the rest scored at a glance.
        scores = accumulate((float(equity) for _, equity, _ in found), min)
        leads = (2 * float(wins) - 1 for _, _, wins in found)
        choices = map(Choice, moves, scores, leads)
        # In a game that is decided all plays are equal to it, but a learner should still see checkers go off.
        off = {str(play): play.result.mover[OFF] for play in legal}
        return sorted(choices, key=lambda choice: (-choice.score, -off[choice.move]))

    def cube(self, situation: Situation) -> CubeEquities:
        """For the player on roll, who may double."""
        answer = self._hint(replace(situation, match=replace(situation.match, doubler=None)), 1)
        equities = {action.split(", ")[-1].lower(): float(equity) for action, equity in CUBE.findall(answer)}
        wins = WINS.search(answer)
        hold = equities.get("no double", equities.get("no redouble"))
        take = equities.get("take", equities.get("beaver"))
        if wins is None or hold is None or take is None:
            raise EngineError("gnubg gave no cube analysis")
        return CubeEquities(hold, take, float(wins[1]))

    def _hint(self, situation: Situation, count: int) -> str:
        ids = situation.position.id, situation.match_id
        question = f"set matchid {ids[1]}\nset board {ids[0]}\nclear hint\nhint {count}\nshow prompt\n"
        answer = self.process.ask(question, until="The prompt is")
        # After an ID that it rejects, it goes on to hint on the previous board.
        if re.findall(r"Position ID: (\S+)", answer)[-1:] != [ids[0]]:
            raise EngineError(f"gnubg did not take the position {ids[0]}")
        return answer
