"""gtp-rhino, which solves the endings of standard 8x8 Reversi. It gives a score only by playing one out."""

import re
from collections.abc import Sequence
from functools import lru_cache

from companion.engines.process import TIMEOUT, EngineError, Process
from companion.rules.player import Player
from companion.rules.reversi import Position, Square

PERFECT_FROM, WINS_FROM = 16, 20  # empty squares: it finds the best margin, and a win if there is one
OPTIONS = ("--level=3", "--book=0", f"--end={PERFECT_FROM}", f"--win={WINS_FROM}")


class Rhino:
    name = "gtp-rhino"

    def __init__(self, command: Sequence[str], timeout: float = TIMEOUT) -> None:
        self.process = Process([*command, *OPTIONS], timeout=timeout)
        self._played_out = lru_cache(16)(self._play_out)  # what one move left, the next starts from

    @staticmethod
    def knows(position: Position) -> bool:
        return position.size == 8 and not position.variant.reverse

    def best(self, position: Position) -> Square:
        answer = self._ask(position, f"genmove {position.turn}").lower()
        if answer not in position.names(position.legal_moves):
            raise EngineError(f"gtp-rhino answered {answer[:20]!r}, which is not a legal move")
        return position.square(answer)

    def margin(self, position: Position, player: Player) -> int:
        """By how many discs the player wins when it plays both sides to the end."""
        return self._played_out(position) * (1 if player is Player.BLACK else -1)

    def _play_out(self, position: Position) -> int:
        if outcome := position.outcome:
            return outcome.tournament[0] - outcome.tournament[1]
        answer = self._ask(position, "grhino-auto_play", "final_score")
        if not (found := re.fullmatch(r"0|([BW])\+(\d\d?)", answer)):
            raise EngineError(f"gtp-rhino answered {answer[:20]!r}, which is not a score")
        return int(found[2] or 0) * (1 if found[1] == "B" else -1)

    def _ask(self, position: Position, *commands: str) -> str:
        squares = "".join(position.rows).translate(str.maketrans("BW.", "XO-"))
        side = "X" if position.turn is Player.BLACK else "O"
        lines = [f"grhino-setup_board {squares} {side}", *commands]
        # A numbered command that says nothing marks the end of the answer.
        answers = self.process.ask("\n".join([*lines, "1 komi 0\n"]), until="=1").split("\n")
        answers = [answer for answer in answers if answer.strip()]
        if len(answers) != len(lines) or not all(answer.startswith("=") for answer in answers):
            raise EngineError(f"gtp-rhino did not take the position: {' '.join(answers)[:60]!r}")
        return answers[-1][1:].strip()
