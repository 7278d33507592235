"""gtp-rhino, which plays standard 8x8 Reversi. It names its move, but gives no scores."""

import re
from collections.abc import Sequence

from companion.rules.player import Player
from companion.rules.reversi import Position, Square
from companion.tutor.process import TIMEOUT, EngineError, Process

PERFECT_FROM = "16"  # empty squares
OPTIONS = ("--level=3", "--book=0", f"--end={PERFECT_FROM}", f"--win={PERFECT_FROM}")


class Rhino:
    name = "gtp-rhino"

    def __init__(self, command: Sequence[str], timeout: float = TIMEOUT) -> None:
        self.process = Process([*command, *OPTIONS], timeout=timeout)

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
        answer = self._ask(position, "grhino-auto_play", "final_score")
        if not (found := re.fullmatch(r"0|([BW])\+(\d\d?)", answer)):
            raise EngineError(f"gtp-rhino answered {answer[:20]!r}, which is not a score")
        return int(found[2] or 0) * (1 if found[1] == player.name[0] else -1)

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
